/* The server's peers, from hello to goodbye. */
#include "net/server.h"

/* A client sends a datagram a tick, and a stall on the way lets a second's worth arrive at once. */
constexpr int DATAGRAMS_PER_TICK = 4;
constexpr int DATAGRAM_BURST = 128;
constexpr float ASSUMED_LOSS = 0.05f; /* until it has been measured */

void rpi_peer_free(rp_server *server, peer *gone) {
    rpi_session_free(server, &gone->link);
    rpi_array_free(allocator_of(server), &gone->hidden);
    rpi_free(allocator_of(server), gone);
}

peer *rpi_server_peer(const rp_server *server, uint64_t id) {
    for (uint32_t index = 0; server && index < server->peers.count; index++) {
        if (server->peers.at[index]->info.peer == id) {
            return server->peers.at[index];
        }
    }
    return nullptr;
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
    reply *added = has_room ? array_push(allocator_of(server), &server->replies) : nullptr;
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

void rpi_peer_close(rp_server *server, peer *gone, uint32_t reason) {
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
    rpi_peer_free(server, gone);
}

void rpi_peers_notice_replacement(rp_server *server) {
    const rp_world *world = server->world;
    bool rules_differ = world->rules->hash != server->rules_hash;
    if (!rules_differ && world->state.tick == server->offer.tick) {
        return;
    }
    while (server->peers.count > 0) {
        rpi_peer_close(server, server->peers.at[0], rules_differ ? RP_CLOSE_RULES : RP_CLOSE_RESET);
    }
    rpi_captures_forget(server);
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
                      : nullptr;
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
        known = has_room ? add_peer(server, id) : nullptr;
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
        rpi_peer_close(server, sender, RP_CLOSE_LEFT);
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
    rpi_peers_notice_replacement(server);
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
        rpi_peer_close(server, sender, RP_CLOSE_INVALID);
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
    rpi_peer_close(server, gone, RP_CLOSE_KICKED);
    return RP_OK;
}

void rpi_peers_watch(rp_server *server) {
    for (uint32_t index = server->peers.count; index-- > 0;) {
        peer *watched = server->peers.at[index];
        watched->allowance += watched->allowance < DATAGRAM_BURST ? DATAGRAMS_PER_TICK : 0;
        if (server->offer.tick - watched->heard_tick > server->offer.timeout) {
            rpi_peer_close(server, watched, RP_CLOSE_TIMEOUT);
        }
    }
}

void rpi_peers_reply(rp_server *server) {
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
