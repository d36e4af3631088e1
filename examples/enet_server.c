/* A dedicated server over ENet. Bots play every place in the match that no client has taken.
 * Usage: enet_server RULES PORT [ADDRESS]. Port 0 picks a free one. ENet has no encryption, so unless it is given an
 * address it listens only to this machine. */
#include <enet/enet.h>
#include <riposte/riposte.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_PLAYERS = 32 };

static volatile sig_atomic_t stopping;

static void stop(int signal_number) {
    stopping = signal_number;
}

/* A peer's id is its place among ENet's, which vouches for who sent each packet. */
static void receive(ENetHost *host, rp_server *server, enet_uint32 milliseconds) {
    ENetEvent event;
    /* An oversized datagram makes this fail, which harms nothing. */
    if (enet_host_service(host, &event, milliseconds) <= 0) {
        return;
    }
    uint64_t peer = (uint64_t)(event.peer - host->peers);
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        if (rp_server_receive(server, peer, event.packet->data, event.packet->dataLength) == RP_ERROR_FORMAT) {
            enet_peer_disconnect(event.peer, 0);
        }
        enet_packet_destroy(event.packet);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        rp_server_drop(server, peer);
    }
}

static void send_updates(ENetHost *host, const rp_server *server) {
    uint32_t count;
    const rp_datagram *datagrams = rp_server_datagrams(server, &count);
    for (uint32_t i = 0; i < count; i++) {
        ENetPacket *packet = enet_packet_create(datagrams[i].bytes, datagrams[i].size, ENET_PACKET_FLAG_UNSEQUENCED);
        if (packet && enet_peer_send(&host->peers[datagrams[i].peer], 0, packet) < 0) {
            enet_packet_destroy(packet);
        }
    }
    enet_host_flush(host);
}

static void seat_players(rp_server *server, rp_world *world) {
    uint32_t count;
    const rp_peer_event *events = rp_server_peer_events(server, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RP_PEER_JOINED) {
            rp_server_assign(server, events[i].peer, rp_match_join(world, 0, 0));
            printf("peer %u joined\n", (unsigned)events[i].peer);
        } else {
            rp_match_leave(world, events[i].actor);
            printf("peer %u is gone: %s\n", (unsigned)events[i].peer, rp_close_text(events[i].reason));
        }
        (void)fflush(stdout);
    }
}

static rp_status serve(ENetHost *host, rp_server *server, rp_world *world, rp_bots *bots) {
    uint32_t tick_rate = rp_rules_tick_rate(rp_world_rules(world));
    enet_uint32 start = enet_time_get();
    rp_status status = RP_OK;
    for (uint64_t tick = 1; !stopping && status == RP_OK; tick++) {
        enet_uint32 due = start + (enet_uint32)(tick * 1000 / tick_rate);
        do {
            int32_t left = (int32_t)(due - enet_time_get());
            receive(host, server, left > 0 ? (enet_uint32)left : 0);
        } while ((int32_t)(due - enet_time_get()) > 0);

        uint32_t count;
        rp_bots_fill(bots, world, NULL);
        const rp_input *inputs = rp_bots_think(bots, world, &count);
        status = rp_server_step(server, inputs, count);
        send_updates(host, server);
        seat_players(server, world);
    }
    return status;
}

int main(int count, char **words) {
    ENetAddress address = { .port = (enet_uint16)(count > 2 ? strtoul(words[2], NULL, 10) : 0) };
    if (count < 3 || enet_initialize() < 0 || enet_address_set_host_ip(&address, count > 3 ? words[3] : "127.0.0.1")) {
        (void)fprintf(stderr, "usage: enet_server RULES PORT [ADDRESS]\n");
        return 2;
    }
    rp_error error = { .message = "the port cannot be opened" };
    rp_rules *rules = rp_rules_open(words[1], &error);
    rp_world *world = rules ? rp_world_create(rules, &(rp_world_desc){ .flags = RP_WORLD_MATCH }, &error) : NULL;
    rp_server *server = world ? rp_server_create(world, &(rp_server_desc){ .max_peers = MAX_PLAYERS }, &error) : NULL;
    rp_bots *bots = server ? rp_bots_create(1, NULL, &error) : NULL;
    ENetHost *host = bots ? enet_host_create(&address, MAX_PLAYERS, 1, 0, 0) : NULL;
    if (!host) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    host->maximumPacketSize = RP_MAX_DATAGRAM;
    (void)signal(SIGINT, stop);
    (void)signal(SIGTERM, stop);
    printf("listening on port %u\n", (unsigned)host->address.port);
    (void)fflush(stdout);

    rp_status status = serve(host, server, world, bots);
    enet_host_destroy(host);
    enet_deinitialize();
    rp_bots_destroy(bots);
    rp_server_destroy(server);
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return status == RP_OK ? 0 : 1;
}
