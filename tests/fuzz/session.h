/* What the fuzzers of the two packet decoders share. A client plays in a brawl, and the fuzzer's bytes are a script of
 * what is done to the real packets of one side, so no corpus is needed and every one is read against real baselines. */
#ifndef RP_FUZZ_SESSION_H
#define RP_FUZZ_SESSION_H

#include <string.h>

#include "brawl.h"

constexpr int SESSION_TICKS = 48;

typedef struct script {
    const uint8_t *at;
    size_t left;
} script;

typedef struct session {
    rp_world *world;
    rp_server *server;
    rp_client *clients[2]; /* by peer id */
    script moves;
    double now;
    /* Each gives a datagram to its receiver. */
    void (*up)(struct session *played, rp_datagram datagram);
    void (*down)(struct session *played, rp_datagram datagram);
} session;

static inline uint32_t take(script *moves, uint32_t bytes) {
    uint32_t value = 0;
    for (; bytes > 0 && moves->left > 0; bytes--, moves->left--) {
        value = value << 8 | *moves->at++;
    }
    return value;
}

/* Flips bits of it, cuts it short, or writes over its tail. */
static inline void tamper(script *moves, rp_datagram *datagram) {
    for (uint32_t move; datagram->size > 0 && (move = take(moves, 1) % 16) >= 12;) {
        uint32_t place = take(moves, 2) % datagram->size;
        if (move == 12) {
            datagram->size = place;
        } else if (move == 13) {
            for (uint32_t count = take(moves, 1); count > 0 && place < RP_MAX_DATAGRAM; count--) {
                datagram->bytes[place++] = (uint8_t)take(moves, 1);
            }
            datagram->size = place > datagram->size ? place : datagram->size;
        } else {
            datagram->bytes[place] ^= (uint8_t)(1U << take(moves, 1) % 8);
        }
    }
}

/* From a block of its exact size, so that reading past its end is caught. */
static inline rp_status deliver(session *played, const rp_datagram *datagram, bool to_server) {
    uint8_t *bytes = malloc(datagram->size + !datagram->size);
    require(bytes != nullptr);
    memcpy(bytes, datagram->bytes, datagram->size);
    rp_status status = to_server
                           ? rp_server_receive(played->server, datagram->peer, bytes, datagram->size)
                           : rp_client_receive(played->clients[datagram->peer], bytes, datagram->size, played->now);
    free(bytes);
    return status;
}

static inline void send_up(session *played, rp_datagram datagram) {
    deliver(played, &datagram, true);
}

static inline void send_down(session *played, rp_datagram datagram) {
    deliver(played, &datagram, false);
}

static inline void play_client(session *played, uint32_t peer, uint32_t tick) {
    rp_client *client = played->clients[peer];
    rp_input input = { .flags = tick % 4, .buttons = tick / 3, .aim = { 1, 0, (float)tick }, .move_forward = 1 };
    rp_command command = { tick % 8 ? RP_COMMAND_SELECT : RP_COMMAND_PICK_UP, .index = RP_SELECT_NEXT };
    rp_client_commands(client, &command, tick % 4 == 0);
    rp_client_update(client, &input, played->now);
    uint32_t count = 0;
    const rp_datagram *reports = rp_client_datagrams(client, &count);
    for (uint32_t index = 0; index < count; index++) {
        rp_datagram report = reports[index];
        report.peer = peer;
        played->up(played, report);
    }
}

/* Plays with one client or both. `after_tick` may be nullptr. Free the session afterwards. */
static inline void play_session(session *played, uint32_t clients, void (*after_tick)(session *played)) {
    static rp_world_desc desc;
    desc.level = desc.level ? desc.level : rpi_brawl_level(RP_SIMD_AUTO, nullptr);
    played->world = brawl_world(&desc, take(&played->moves, 1) % 32 + 8);
    played->server =
        rp_server_create(played->world, &(rp_server_desc){ .trusted_commands = 1 << RP_COMMAND_PLACE }, nullptr);
    rp_actor actors[2] = {};
    rp_world_actors(played->world, actors, 2);
    for (uint32_t peer = 0; peer < clients; peer++) {
        played->clients[peer] = rp_client_create(rp_world_rules(played->world), &desc, nullptr);
    }
    for (uint32_t tick = 0; tick < SESSION_TICKS; tick++) {
        played->now = (double)tick / rp_rules_tick_rate(rp_world_rules(played->world));
        for (uint32_t peer = 0; peer < clients; peer++) {
            play_client(played, peer, tick);
            rp_server_assign(played->server, peer, actors[peer]);
        }
        require(rp_server_step(played->server, nullptr, 0) == RP_OK);
        uint32_t count = 0;
        const rp_datagram *updates = rp_server_datagrams(played->server, &count);
        for (uint32_t index = 0; index < count; index++) {
            played->down(played, updates[index]);
        }
        if (after_tick) {
            after_tick(played);
        }
    }
}

static inline void free_session(session *played) {
    rp_client_destroy(played->clients[0]);
    rp_client_destroy(played->clients[1]);
    rp_server_destroy(played->server);
    rp_world_destroy(played->world);
}

#endif
