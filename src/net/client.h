/* The client's parts. Its world holds two times at once: the player's actor, its projectiles and the ground are
 * predicted ahead of the server, and everything else is a proxy that is shown behind it. */
#ifndef RP_NET_CLIENT_H
#define RP_NET_CLIENT_H

#include "net/clock.h"
#include "state/actors.h"

/* The latest that is known of an entity. */
typedef struct sighting {
    uint64_t key;
    uint64_t tick; /* at which it was so */
    image *row;
} sighting;

/* What was known once an update had arrived. */
typedef struct frame {
    uint64_t tick;
    uint64_t commands_run;
    bool is_whole;
    ARRAY(sighting) entities;
} frame;

/* What a predicted tick needs to be played again, and to be checked. */
typedef struct past_tick {
    uint64_t tick;
    image *input;
    double view;
    image *outcome; /* the player's actor at its end, or nullptr */
    bool has_projectiles;
} past_tick;

constexpr int PAST_TICKS = 256;

typedef struct past_command {
    timed_command wish;
    uint64_t number; /* among those that were sent, from 1; 0 for one that stays here */
    rp_actor actor;
} past_command;

/* An event that concerns the player, and that the game has been told of. */
typedef struct told_event {
    rp_event event; /* with the id that the game knows it by */
    uint64_t id;    /* as the world gave it */
    uint64_t tick;
    bool is_final;
} told_event;

typedef struct heard_event {
    rp_event event;
    bool has_id;
} heard_event;

/* A long update that is arriving. */
typedef struct assembly {
    uint64_t tick;
    uint32_t count, missing; /* of its fragments */
    uint32_t size;
    uint64_t arrived[MAX_FRAGMENTS / 64];
    ARRAY(uint8_t) bytes;
} assembly;

constexpr int CANCELLED_IDS = 256;

/* All that starts afresh on connecting again. */
typedef struct connection {
    uint32_t session; /* 0 until it is welcomed */
    terms offer;
    client_clock clock;
    double heard_at, spoke_at; /* local times */
    bool has_spoken;
    receipt got;
    assembly arriving;

    frame frames[KEPT_UPDATES]; /* a ring */
    uint64_t first_frame, end_frame;
    uint64_t oldest_baseline; /* the tick before which the server will name none */
    frame truth;              /* the newest personal frame's kinds before ROW_ACTOR */
    bool is_truth_new, ground_changed;

    past_tick past[PAST_TICKS];
    uint64_t acknowledged_input; /* the tick after the last that the server has */
    ARRAY(past_command) commands;
    uint64_t commands_sent, commands_reported, commands_run; /* how many were given, in a report, and run */

    image *strands[STRANDS];
    strand_order order;
    uint64_t block_tick;      /* of the stream's last */
    uint64_t heard_tick;      /* it has every event from before this */
    ARRAY(heard_event) heard; /* that wait for the view to reach them */
} connection;

struct rp_client {
    rp_world *world;
    rp_client_info info;
    codec images;
    connection link;
    moment epoch; /* the world's time at tick 0 */

    rp_input wish;                /* for the next tick */
    double wish_view;             /* what was on the screen when it was made */
    ARRAY(image *) shown;         /* by place, what each proxy was last made from */
    double posed_view;            /* where they stand */
    rp_vec3 last_position, error; /* of the player's actor: a tick ago, and what corrections have yet to smooth out */

    ARRAY(told_event) told;
    uint64_t cancelled[CANCELLED_IDS]; /* the latest, which the world may well use again */
    uint32_t cancelled_count;
    ARRAY(rp_event) events;
    ARRAY(rp_verdict) verdicts;

    bit_writer packet;
    rp_datagram datagrams[2];
    uint32_t datagram_count;
    uint32_t fault; /* the RP_CLOSE_ why it cannot go on, once something has gone wrong */
};

static inline const rp_allocator *client_allocator(const rp_client *client) {
    return &client->world->desc.allocator;
}

/* Notes the first fault, unless something holds. Returns whether all is still well. */
static inline bool client_require(rp_client *client, bool holds_true, uint32_t reason) {
    client->fault = client->fault || holds_true ? client->fault : reason;
    return !client->fault;
}

#define CLIENT_PUSH(client, array)                                                                                     \
    (client_require(client, array_reserve(client_allocator(client), array, (array)->count + 1), RP_CLOSE_MEMORY)       \
         ? &(array)->at[(array)->count++]                                                                              \
         : nullptr)

static inline frame *frame_at(rp_client *client, uint64_t number) {
    return &client->link.frames[number % KEPT_UPDATES];
}

static inline bool has_frames(const rp_client *client) {
    return client->link.end_frame > 0;
}

static inline frame *newest_frame(rp_client *client) {
    return frame_at(client, client->link.end_frame - 1);
}

/* Walks a frame's entities of one kind. */
#define FOR_SIGHTINGS(seen, source, kind)                                                                              \
    for (const sighting *seen = rpi_frame_seek(source, entity_key(kind, 0));                                           \
         (seen) && (seen) < (source)->entities.at + (source)->entities.count && kind_of_key((seen)->key) == (kind);    \
         (seen)++)

/* ---- client.c ---- */

/* Refuses a null client, a call from a hook and a time that is no number. */
rp_status rpi_client_check(rp_client *client, double now);

/* ---- client_updates.c ---- */

/* Each reads a packet from after its session. */
void rpi_update_read(rp_client *client, bit_reader *in, double local);
void rpi_fragment_read(rp_client *client, bit_reader *in, double local);

/* The first entity whose key is no lower, or nullptr; and the one with that very key, or nullptr. */
const sighting *rpi_frame_seek(const frame *source, uint64_t key);
const sighting *rpi_frame_find(const frame *source, uint64_t key);

/* The same, for an entity of another frame. */
const sighting *rpi_frame_find_again(const frame *other, const frame *source, const sighting *seen);

void rpi_frame_clear(rp_client *client, frame *source);

/* ---- client_events.c ---- */

/* Reads the rest of an update, which is the stream from `start` on. */
void rpi_stream_read(rp_client *client, bit_reader *in, uint64_t start, uint64_t tick);

/* Tells the game of the last step's events, unless it knows of them. */
void rpi_events_predicted(rp_client *client);

/* Gives the verdicts that are in, and the server's events that the view has reached. */
void rpi_events_deliver(rp_client *client);

/* Cancels every prediction that waits for a verdict. */
void rpi_events_abandon(rp_client *client);

/* ---- client_mirror.c: received state, put into the world and checked as a save is ---- */

void rpi_mirror_clear(rp_client *client);

/* The match and the like, from a frame of that tick. It sets the epoch, and leaves the world's clock alone. */
void rpi_mirror_world(rp_client *client, const sighting *seen);

/* Takes the world back to the truth, but for the proxies. */
void rpi_mirror_truth(rp_client *client);

/* With no row, the place is vacated. */
void rpi_mirror_proxy(rp_client *client, uint32_t place, image *row);

/* Others' projectiles are made anew for each view. Adding returns nullptr on a fault. */
void rpi_mirror_drop_projectiles(rp_client *client);
projectile_state *rpi_mirror_projectile(rp_client *client, const image *row);

/* ---- client_view.c ---- */

/* Makes the proxies all that they were at a tick. */
void rpi_view_show(rp_client *client, double view);

/* Only moves and poses them, for a prediction to aim at. */
void rpi_view_pose(rp_client *client, double view);

/* ---- client_prediction.c ---- */

/* Checks the prediction against a new truth, and plays it again from there if need be. */
void rpi_reconcile(rp_client *client);

/* Predicts the ticks up to the input clock. Returns how many ticks ago the first of them fell due, or -1 for none. */
double rpi_predict(rp_client *client);

static inline past_tick *past_at(rp_client *client, uint64_t tick) {
    past_tick *past = &client->link.past[tick % PAST_TICKS];
    return past->input && past->tick == tick ? past : nullptr;
}

#endif
