/* Making a server, and its tick: read rp_server_step. */
#include "net/server.h"

#include "motion/motion.h"
#include "world/inputs.h"

constexpr int MOST_PEERS = 65536;

/* ---- Making one ---- */

static uint32_t ticks_in(const rp_world *world, float seconds) {
    return (uint32_t)number_round((double)seconds * world->desc.tick_rate);
}

static float metres_or(const rp_world *world, float distance, float fallback) {
    return distance > 0 ? distance / world->desc.units_per_metre : fallback;
}

static const char *fault_in(const rp_world *world, const rp_server_desc *desc) {
    if (!is_at_rest(world)) {
        return "a server needs a world, and may not be made from a hook";
    }
    if (!(desc->relevance >= 0 && desc->earshot >= 0 && desc->origin_reach >= 0 && desc->target_reach >= 0)) {
        return "`relevance`, `earshot`, `origin_reach` and `target_reach` cannot be negative";
    }
    if (!(desc->timeout >= 0 && desc->timeout <= 60) || !(desc->max_rewind <= 2)) {
        return "`timeout` must be from 0 to 60 seconds, and `max_rewind` at most 2";
    }
    if (desc->trusted_commands & ~(PLAYER_COMMANDS | ABILITY_COMMANDS | MOVEMENT_COMMANDS)) {
        return "`trusted_commands` may hold only RP_COMMAND_START, _CANCEL, _ADVANCE, _PLACE and _LAND";
    }
    return desc->max_peers > MOST_PEERS ? "`max_peers` must be at most 65536" : nullptr;
}

static void settle_terms(rp_server *server, rp_server_desc desc) {
    const rp_world *world = server->world;
    uint32_t send_rate = desc.send_rate ? desc.send_rate : 30;
    uint32_t interval = (uint32_t)((world->desc.tick_rate + send_rate / 2ULL) / send_rate);
    desc.max_peers = desc.max_peers ? desc.max_peers : 64;
    desc.relevance = metres_or(world, desc.relevance, 0);
    desc.earshot = metres_or(world, desc.earshot, 80);
    desc.origin_reach = metres_or(world, desc.origin_reach, 2);
    desc.target_reach = metres_or(world, desc.target_reach, 100);
    server->desc = desc;
    server->rules_hash = world->rules->hash;
    server->offer = (terms){ .tick = world->state.tick,
                             .interval = interval ? interval : 1,
                             .max_rewind = ticks_in(world, desc.max_rewind != 0 ? float_max(desc.max_rewind, 0) : 0.4f),
                             .timeout = ticks_in(world, desc.timeout > 0 ? desc.timeout : 5) + 1,
                             .commands = PLAYER_COMMANDS | desc.trusted_commands };
}

rp_server *rp_server_create(rp_world *world, const rp_server_desc *desc, rp_error *error) {
    rp_server_desc settings = desc ? *desc : (rp_server_desc){};
    const char *fault = fault_in(world, &settings);
    if (fault) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "%s", fault);
        return nullptr;
    }
    rp_server *server = rpi_allocate(&world->desc.allocator, 1, sizeof *server);
    if (!server) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    server->world = world;
    server->deltas.allocator = allocator_of(server);
    server->packet.allocator = allocator_of(server);
    rpi_codec_open(&server->images, world, SIZE_MAX);
    settle_terms(server, settings);
    if (!rpi_poses_keep_history(world, server->offer.max_rewind, error)) {
        rp_server_destroy(server);
        return nullptr;
    }
    return server;
}

void rp_server_destroy(rp_server *server) {
    if (!server) {
        return;
    }
    const rp_allocator *allocator = allocator_of(server);
    while (server->peers.count > 0) {
        rpi_peer_free(server, server->peers.at[--server->peers.count]);
    }
    rpi_captures_forget(server);
    for (capture *spare; (spare = server->free_captures);) {
        server->free_captures = spare->next_free;
        rpi_array_free(allocator, &spare->entities);
        rpi_array_free(allocator, &spare->deltas);
        rpi_free(allocator, spare);
    }
    for (uint32_t strand = 0; strand < STRANDS; strand++) {
        rpi_image_release(&server->images, server->strands[strand]);
    }
    rpi_codec_close(&server->images);
    void *arrays[] = { &server->peers,       &server->peer_events, &server->next_peer_events,
                       &server->replies,     &server->datagrams,   &server->inputs,
                       &server->keys,        &server->fresh_news,  &server->deltas.words,
                       &server->packet.words };
    for (size_t index = 0; index < COUNT_OF(arrays); index++) {
        rpi_array_free(allocator, arrays[index]);
    }
    rpi_free(allocator, server);
}

/* ---- A tick ---- */

rp_datagram *rpi_server_send(rp_server *server, uint64_t id) {
    rp_datagram *datagram = server->packet.failed ? nullptr : array_push(allocator_of(server), &server->datagrams);
    if (datagram) {
        rpi_packet_finish(&server->packet, id, datagram);
    }
    return datagram;
}

static rp_status step_world(rp_server *server, const rp_input *inputs, uint32_t count) {
    if (!array_reserve(allocator_of(server), &server->inputs, (uint64_t)count + server->peers.count)) {
        return rpi_fail(&server->world->error, RP_ERROR_MEMORY, "out of memory");
    }
    server->inputs.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        server->inputs.at[server->inputs.count++] = inputs[index];
    }
    for (uint32_t index = 0; index < server->peers.count; index++) {
        rp_input input = rpi_peer_play(server, server->peers.at[index]);
        if (input.actor) {
            server->inputs.at[server->inputs.count++] = input;
        }
    }
    rp_status status = rp_world_step(server->world, server->inputs.at, server->inputs.count);
    server->offer.tick = server->world->state.tick;
    return status;
}

/* With no memory for a capture, the news waits for the next. */
static void send_updates(rp_server *server) {
    capture *made = rpi_capture(server, server->newest);
    if (!made) {
        return;
    }
    rpi_capture_release(server, server->newest);
    server->newest = made;
    bits_clear(&server->deltas);
    rpi_news_encode(server);
    for (uint32_t index = server->peers.count; index-- > 0;) {
        peer *receiver = server->peers.at[index];
        viewpoint view;
        if (!receiver->has_joined) {
            continue;
        }
        if (!rpi_look_around(server, receiver, made, &view) || !rpi_news_append(server, receiver, &view)) {
            rpi_peer_close(server, receiver, RP_CLOSE_RESET);
        } else if (server->deltas.failed || !rpi_update_send(server, receiver, &view)) {
            rpi_peer_close(server, receiver, RP_CLOSE_MEMORY);
        }
    }
    rpi_news_clear(server);
}

static void publish_peer_events(rp_server *server) {
    peer_event_array spent = server->peer_events;
    server->peer_events = server->next_peer_events;
    server->next_peer_events = spent;
    server->next_peer_events.count = 0;
}

rp_status rp_server_step(rp_server *server, const rp_input *inputs, uint32_t count) {
    rp_status status = server ? rpi_check_inputs(server->world, inputs, count) : RP_ERROR_ARGUMENT;
    if (status != RP_OK || !is_at_rest(server->world)) {
        return status != RP_OK ? status : rpi_world_enter(server->world);
    }
    rpi_peers_notice_replacement(server);
    server->datagrams.count = 0;
    status = step_world(server, inputs, count);
    rpi_peers_watch(server);
    if (status == RP_OK && server->peers.count > 0) {
        rpi_news_gather(server);
        if (server->offer.tick % server->offer.interval == 0) {
            send_updates(server);
        }
    } else {
        rpi_news_clear(server);
    }
    rpi_peers_reply(server);
    publish_peer_events(server);
    return status;
}

/* ---- Reading ---- */

const rp_datagram *rp_server_datagrams(const rp_server *server, uint32_t *count) {
    return array_out(server ? server->datagrams.at : nullptr, server ? server->datagrams.count : 0, count);
}

const rp_peer_event *rp_server_peer_events(const rp_server *server, uint32_t *count) {
    return array_out(server ? server->peer_events.at : nullptr, server ? server->peer_events.count : 0, count);
}

uint32_t rp_server_peers(const rp_server *server, rp_peer_info *peers, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t index = 0; server && index < server->peers.count; index++) {
        const peer *listed = server->peers.at[index];
        rp_peer_info info = listed->info;
        uint64_t next_input = listed->link.next_input;
        info.buffered_ticks = next_input > server->offer.tick ? (uint32_t)(next_input - server->offer.tick) : 0;
        if (listed->has_joined) {
            LIST_OUT(peers, capacity, count, info);
        }
    }
    return count;
}
