/* A client of enet_server. A bot stands in for the player, and printing stands in for drawing.
 * Usage: enet_client RULES PORT SECONDS [ADDRESS] */
#include <enet/enet.h>
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAME_MILLISECONDS = 8, CONNECT_MILLISECONDS = 5000 };

static double now(void) {
    return enet_time_get() / 1000.0;
}

/* Waits out the rest of a frame. */
static void receive(ENetHost *host, rp_client *client) {
    ENetEvent event;
    for (enet_uint32 wait = FRAME_MILLISECONDS; enet_host_service(host, &event, wait) > 0; wait = 0) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            rp_client_receive(client, event.packet->data, event.packet->dataLength, now());
            enet_packet_destroy(event.packet);
        }
    }
}

static void send_reports(ENetPeer *server, const rp_client *client) {
    uint32_t count;
    const rp_datagram *datagrams = rp_client_datagrams(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        ENetPacket *packet = enet_packet_create(datagrams[i].bytes, datagrams[i].size, ENET_PACKET_FLAG_UNSEQUENCED);
        if (packet && enet_peer_send(server, 0, packet) < 0) {
            enet_packet_destroy(packet);
        }
    }
    enet_host_flush(server->host);
}

/* A game plays each event's sound and effect at once, and takes back those that are cancelled. */
static void present(rp_client *client) {
    const rp_rules *rules = rp_world_rules(rp_client_world(client));
    uint32_t count;
    const rp_event *events = rp_client_events(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RP_EVENT_DEATH) {
            printf("actor %u fell to %s\n", (unsigned)events[i].actor, rp_rules_text(rules, events[i].name));
        }
    }
    const rp_verdict *verdicts = rp_client_verdicts(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (verdicts[i].event.kind == RP_EVENT_ABILITY_STARTED) {
            printf("%s was %s\n", rp_rules_text(rules, verdicts[i].event.name),
                   verdicts[i].confirmed ? "confirmed" : "cancelled");
        }
    }
}

static rp_client_info play(ENetPeer *server, rp_client *client, rp_bots *player, double seconds) {
    uint64_t jump = rp_rules_button(rp_world_rules(rp_client_world(client)), "jump");
    rp_client_info info = { 0 };
    for (double start = now(); now() - start < seconds && info.state != RP_CLIENT_CLOSED;) {
        receive(server->host, client);

        uint32_t count = 0;
        const rp_input *thought = rp_bots_think(player, rp_client_world(client), &count);
        rp_input input = count > 0 ? *thought : (rp_input){ 0 };
        input.buttons |= (int)(now() - start) % 2 ? jump : 0;
        rp_client_update(client, &input, now());
        send_reports(server, client);
        present(client);

        rp_actor former = info.actor;
        rp_client_read(client, &info);
        if (info.actor != former) {
            rp_bots_remove(player, former);
            rp_bots_add(player, info.actor, NULL);
        }
    }
    rp_client_leave(client);
    send_reports(server, client);
    receive(server->host, client); /* so that the goodbye arrives before ENet hangs up */
    return info;
}

static ENetPeer *connect_to(ENetHost *host, const ENetAddress *address) {
    ENetEvent event;
    ENetPeer *server = enet_host_connect(host, address, 1, 0);
    return server && enet_host_service(host, &event, CONNECT_MILLISECONDS) > 0 && event.type == ENET_EVENT_TYPE_CONNECT
               ? server
               : NULL;
}

int main(int count, char **words) {
    ENetAddress address = { .port = (enet_uint16)(count > 2 ? strtoul(words[2], NULL, 10) : 0) };
    if (count < 4 || enet_initialize() < 0 || enet_address_set_host_ip(&address, count > 4 ? words[4] : "127.0.0.1")) {
        (void)fprintf(stderr, "usage: enet_client RULES PORT SECONDS [ADDRESS]\n");
        return 2;
    }
    rp_error error = { .message = "the server does not answer" };
    rp_rules *rules = rp_rules_open(words[1], &error);
    rp_client *client = rules ? rp_client_create(rules, NULL, &error) : NULL;
    rp_bots *player = client ? rp_bots_create(1, NULL, &error) : NULL;
    ENetHost *host = player ? enet_host_create(NULL, 1, 1, 0, 0) : NULL;
    ENetPeer *server = host ? connect_to(host, &address) : NULL;
    if (!server) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    rp_client_info info = play(server, client, player, strtod(words[3], NULL));
    if (info.state == RP_CLIENT_PLAYING) {
        printf("played actor %u among %u, at %.0f ms\n", (unsigned)info.actor,
               (unsigned)rp_world_actors(rp_client_world(client), NULL, 0), info.round_trip * 1000);
    } else {
        printf("%s\n", rp_close_text(info.reason));
    }
    enet_peer_disconnect_now(server, 0);
    enet_host_destroy(host);
    enet_deinitialize();
    rp_bots_destroy(player);
    rp_client_destroy(client);
    rp_rules_destroy(rules);
    return info.state == RP_CLIENT_PLAYING ? 0 : 1;
}
