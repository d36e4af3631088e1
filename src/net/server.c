/* The server's peers, from hello to goodbye, and its tick: read rp_server_step. */
#include "net/server.h"

#include "motion/motion.h"
#include "world/inputs.h"

/* A client sends a datagram a tick, and a stall on the way lets a second's worth arrive at once. */
#define DATAGRAMS_PER_TICK 4
#define DATAGRAM_BURST 128
#define ASSUMED_LOSS 0.05f /* until it has been measured */
#define MOST_PEERS 65536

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
    return desc->max_peers > MOST_PEERS ? "`max_peers` must be at most 65536" : NULL;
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
    rp_server_desc settings = desc ? *desc : (rp_server_desc){ 0 };
    const char *fault = fault_in(world, &settings);
    if (fault) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    rp_server *server = rpi_allocate(&world->desc.allocator, 1, sizeof *server);
    if (!server) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    server->world = world;
    server->deltas.allocator = allocator_of(server);
    server->packet.allocator = allocator_of(server);
    rpi_codec_open(&server->images, world, SIZE_MAX);
    settle_terms(server, settings);
    if (!rpi_poses_keep_history(world, server->offer.max_rewind, error)) {
        rp_server_destroy(server);
        return NULL;
    }
    return server;
}

static void free_peer(rp_server *server, peer *gone) {
    rpi_session_free(server, &gone->link);
    rpi_array_free(allocator_of(server), &gone->hidden);
    rpi_free(allocator_of(server), gone);
}

static void forget_captures(rp_server *server) {
    rpi_news_clear(server);
    rpi_capture_release(server, server->newest);
    server->newest = NULL;
}

void rp_server_destroy(rp_server *server) {
    if (!server) {
        return;
    }
    const rp_allocator *allocator = allocator_of(server);
    while (server->peers.count > 0) {
        free_peer(server, server->peers.at[--server->peers.count]);
    }
    forget_captures(server);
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

/* ---- Peers ---- */

peer *rpi_server_peer(const rp_server *server, uint64_t id) {
    for (uint32_t index = 0; server && index < server->peers.count; index++) {
        if (server->peers.at[index]->info.peer == id) {
            return server->peers.at[index];
        }
    }
    return NULL;
}

/* Each peer gets one a tick, and strangers only so many between them. */
static void answer(rp_server *server, reply said) {
    for (uint32_t index = 0; index < server->replies.count; index++) {
        if (server->replies.at[index].peer == said.peer) {
            server->replies.at[index] = said;
            return;
        }
    }
    bool has_room = !said.reason || server->replies.count < 2 * server->desc.max_peers;
    reply *added = has_room ? array_push(allocator_of(server), &server->replies) : NULL;
    if (added) {
        *added = said;
    }
}

static void announce(rp_server *server, const peer *subject, uint32_t kind, uint32_t reason) {
    rp_peer_event *event = array_push(allocator_of(server), &server->next_peer_events);
    if (event) {
        *event = (rp_peer_event){ subject->info.peer, kind, reason, subject->info.actor };
    }
}

static void close_peer(rp_server *server, peer *gone, uint32_t reason) {
    reply farewell = { gone->info.peer, gone->has_joined ? gone->link.id : gone->offered, reason };
    server->closes[server->close_count++ % REMEMBERED_CLOSES] = farewell;
    answer(server, farewell);
    if (gone->has_joined) {
        announce(server, gone, RP_PEER_LEFT, reason);
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < server->peers.count; index++) {
        server->peers.at[kept] = server->peers.at[index];
        kept += server->peers.at[index] != gone;
    }
    server->peers.count = kept;
    free_peer(server, gone);
}

/* After a load, a restore or a reload, nothing that a client has is worth building on. */
static void notice_replacement(rp_server *server) {
    const rp_world *world = server->world;
    bool rules_differ = world->rules->hash != server->rules_hash;
    if (!rules_differ && world->state.tick == server->offer.tick) {
        return;
    }
    while (server->peers.count > 0) {
        close_peer(server, server->peers.at[0], rules_differ ? RP_CLOSE_RULES : RP_CLOSE_RESET);
    }
    forget_captures(server);
    server->rules_hash = world->rules->hash;
    server->offer.tick = world->state.tick;
}

static uint32_t next_session(rp_server *server) {
    return ++server->session_count % ((1U << SESSION_BITS) - 1) + 1;
}

static peer *add_peer(rp_server *server, uint64_t id) {
    const rp_allocator *allocator = allocator_of(server);
    peer *added = array_reserve(allocator, &server->peers, server->peers.count + 1)
                      ? rpi_allocate(allocator, 1, sizeof *added)
                      : NULL;
    if (added) {
        added->info.peer = id;
        added->offered = next_session(server);
        added->heard_tick = server->offer.tick;
        added->allowance = DATAGRAM_BURST;
        server->peers.at[server->peers.count++] = added;
    }
    return added;
}

/* A hello only offers a session, so one that was held up on the way does no harm. */
static void greet(rp_server *server, peer *known, uint64_t id, bit_reader *in) {
    uint32_t refusal = rpi_hello_read(in, server->world);
    if (in->failed) {
        return;
    }
    if (!refusal && !known) {
        bool has_room = server->peers.count < server->desc.max_peers;
        known = has_room ? add_peer(server, id) : NULL;
        refusal = known ? RP_CLOSE_NONE : has_room ? RP_CLOSE_MEMORY : RP_CLOSE_FULL;
    }
    answer(server, (reply){ id, refusal ? 0 : known->offered, refusal });
}

static void open_session(rp_server *server, peer *sender) {
    rpi_session_free(server, &sender->link);
    sender->link.id = sender->offered;
    sender->link.loss = ASSUMED_LOSS;
    sender->link.echo_tick = server->offer.tick;
    sender->offered = next_session(server);
    if (!sender->has_joined) {
        announce(server, sender, RP_PEER_JOINED, RP_CLOSE_NONE);
    }
    sender->has_joined = true;
}

static void turn_away(rp_server *server, uint64_t id, uint32_t session_id) {
    reply farewell = { id, session_id, RP_CLOSE_RESET };
    for (const reply *past = server->closes; past < server->closes + REMEMBERED_CLOSES; past++) {
        farewell = past->peer == id && past->session == session_id ? *past : farewell;
    }
    answer(server, farewell);
}

static void read_packet(rp_server *server, peer *sender, uint64_t id, bit_reader *in) {
    uint64_t type = rpi_bits_get(in, TYPE_BITS);
    uint32_t session_id = (uint32_t)rpi_bits_get(in, SESSION_BITS);
    if (type == PACKET_HELLO) {
        greet(server, sender, id, in);
        return;
    }
    if (!bits_require(in, (type == PACKET_REPORT || type == PACKET_CLOSE) && session_id)) {
        return;
    }
    if (!sender || (session_id != sender->link.id && session_id != sender->offered)) {
        if (type == PACKET_REPORT) {
            turn_away(server, id, session_id);
        }
    } else if (type == PACKET_CLOSE) {
        close_peer(server, sender, RP_CLOSE_LEFT);
    } else {
        if (session_id == sender->offered) {
            open_session(server, sender);
        }
        sender->heard_tick = server->offer.tick;
        rpi_report_read(server, sender, in);
    }
}

rp_status rp_server_receive(rp_server *server, uint64_t peer_id, const void *bytes, size_t size) {
    if (!server || (!bytes && size > 0)) {
        return RP_ERROR_ARGUMENT;
    }
    if (server->world->busy) {
        return RP_ERROR_STATE;
    }
    notice_replacement(server);
    peer *sender = rpi_server_peer(server, peer_id);
    if (sender && sender->allowance == 0) {
        return RP_ERROR_LIMIT;
    }
    if (sender) {
        sender->allowance--;
        sender->info.bytes_received += size;
    }
    bit_reader in = { bytes, size, .failed = size > RP_MAX_DATAGRAM };
    server->images.failed = false;
    read_packet(server, sender, peer_id, &in);
    if (in.failed && server->images.failed) {
        return RP_ERROR_MEMORY;
    }
    if (in.failed && sender) {
        close_peer(server, sender, RP_CLOSE_INVALID);
    }
    return in.failed ? RP_ERROR_FORMAT : RP_OK;
}

rp_status rp_server_assign(rp_server *server, uint64_t peer_id, rp_actor actor) {
    peer *player = rpi_server_peer(server, peer_id);
    if (!player || (actor && !find_actor(server->world, actor))) {
        return server ? RP_ERROR_STALE : RP_ERROR_ARGUMENT;
    }
    for (uint32_t index = 0; actor && index < server->peers.count; index++) {
        if (server->peers.at[index] != player && server->peers.at[index]->info.actor == actor) {
            return RP_ERROR_ARGUMENT;
        }
    }
    if (place_of(actor) >= MAX_PLACES) {
        return RP_ERROR_LIMIT;
    }
    player->info.actor = actor;
    player->link.is_disturbed = true;
    return RP_OK;
}

rp_status rp_server_drop(rp_server *server, uint64_t peer_id) {
    peer *gone = rpi_server_peer(server, peer_id);
    if (!gone) {
        return server ? RP_ERROR_STALE : RP_ERROR_ARGUMENT;
    }
    if (server->world->busy) {
        return RP_ERROR_STATE;
    }
    close_peer(server, gone, RP_CLOSE_KICKED);
    return RP_OK;
}

/* ---- A tick ---- */

rp_datagram *rpi_server_send(rp_server *server, uint64_t id) {
    rp_datagram *datagram = server->packet.failed ? NULL : array_push(allocator_of(server), &server->datagrams);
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

static void watch_peers(rp_server *server) {
    for (uint32_t index = server->peers.count; index-- > 0;) {
        peer *watched = server->peers.at[index];
        watched->allowance += watched->allowance < DATAGRAM_BURST ? DATAGRAMS_PER_TICK : 0;
        if (server->offer.tick - watched->heard_tick > server->offer.timeout) {
            close_peer(server, watched, RP_CLOSE_TIMEOUT);
        }
    }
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
            close_peer(server, receiver, RP_CLOSE_RESET);
        } else if (server->deltas.failed || !rpi_update_send(server, receiver, &view)) {
            close_peer(server, receiver, RP_CLOSE_MEMORY);
        }
    }
    rpi_news_clear(server);
}

static void send_replies(rp_server *server) {
    for (uint32_t index = 0; index < server->replies.count; index++) {
        const reply *said = &server->replies.at[index];
        rpi_packet_begin(&server->packet, said->reason ? PACKET_CLOSE : PACKET_WELCOME, said->session);
        if (said->reason) {
            bits_put(&server->packet, said->reason, REASON_BITS);
        } else {
            rpi_terms_write(&server->packet, &server->offer);
        }
        rpi_server_send(server, said->peer);
    }
    server->replies.count = 0;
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
    notice_replacement(server);
    server->datagrams.count = 0;
    status = step_world(server, inputs, count);
    watch_peers(server);
    if (status == RP_OK && server->peers.count > 0) {
        rpi_news_gather(server);
        if (server->offer.tick % server->offer.interval == 0) {
            send_updates(server);
        }
    } else {
        rpi_news_clear(server);
    }
    send_replies(server);
    publish_peer_events(server);
    return status;
}

/* ---- Reading ---- */

const rp_datagram *rp_server_datagrams(const rp_server *server, uint32_t *count) {
    return array_out(server ? server->datagrams.at : NULL, server ? server->datagrams.count : 0, count);
}

const rp_peer_event *rp_server_peer_events(const rp_server *server, uint32_t *count) {
    return array_out(server ? server->peer_events.at : NULL, server ? server->peer_events.count : 0, count);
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
