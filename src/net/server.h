/* The server's parts. Whatever several peers need, an image, a delta or an event, is made once and shared. */
#ifndef RP_NET_SERVER_H
#define RP_NET_SERVER_H

#include "net/protocol.h"

typedef struct entity {
    uint64_t key;
    image *row;
    rp_actor actor; /* itself, or a projectile's source */
    uint32_t side;
    rp_vec3 position;
} entity;

/* Everything that anybody may be sent of one tick. */
typedef struct capture {
    struct capture *next_free;
    uint32_t references;
    uint64_t tick;
    ARRAY(entity) entities;
    /* For each entity of the newest capture, the delta to it from this one, or from nothing if this is the newest. */
    ARRAY(bit_run) deltas;
    uint64_t deltas_tick;
} capture;

typedef ARRAY(uint64_t) word_array;
typedef ARRAY(rp_peer_event) peer_event_array;

/* A whole update that a peer was sent. */
typedef struct sent_update {
    capture *source;    /* nullptr for none */
    word_array members; /* the set of its entities that were in it */
    uint64_t number;    /* among the peer's updates */
} sent_update;

typedef struct timed_input {
    rp_input input;
    uint64_t next_tick; /* 1 + its own */
} timed_input;

constexpr int SENT_UPDATES = 32;

/* All that starts afresh when a peer connects again. */
typedef struct session {
    uint32_t id;
    uint32_t newest_report, echo; /* sequences */
    uint32_t awaited;             /* bit n: the report n before the newest has not come */
    float loss;
    uint64_t echo_tick;

    timed_input inputs[INPUT_WINDOW];
    uint64_t next_input;   /* the tick after the newest */
    rp_input held;         /* the last, to go on with while none comes */
    uint64_t late_presses; /* of inputs that missed their tick */
    uint32_t starved;      /* ticks since the last that was on time */
    float latency;         /* ticks from the newest update that it has to the input that it makes then */

    ARRAY(timed_command) commands; /* waiting */
    uint64_t commands_run;

    sent_update baseline, sent[SENT_UPDATES];
    uint64_t updates, wholes; /* how many were sent */
    bool is_delivering;       /* a long update */
    bool must_resend;         /* the stream */
    bool is_disturbed;        /* somebody else has done something to its actor since the last */

    bit_writer update; /* the last, which is kept while it is being delivered in bursts */
    uint64_t update_tick;
    uint32_t first_missing, next_fragment;
    uint64_t arrived;

    ARRAY(uint8_t) stream;      /* events that it has not acknowledged */
    uint64_t stream_start;      /* how many bytes came before those */
    uint64_t unsent, last_sent; /* where the next update's new events start, and where the last's did */
    uint64_t resent_tick, lossy_until, block_tick;
    uint64_t strands[STRANDS / 64]; /* the set of those whose last event it was sent */
    strand_order order;
} session;

typedef struct peer {
    rp_peer_info info;
    bool has_joined;
    uint32_t offered; /* the session that its next report may open */
    uint64_t heard_tick;
    uint32_t allowance; /* how many more datagrams it may send */
    word_array hidden;  /* the set of the places of actors that it may not see */
    session link;
} peer;

/* An event since the last update. */
typedef struct news {
    rp_event event;
    bool is_private;
    bool is_instant; /* the start or the end of an ability that took no time */
    image *row;
    uint32_t strands[STRAND_KINDS];
    bit_run after_last[STRAND_KINDS], alone; /* its deltas from the last of each strand, and from nothing */
} news;

/* A packet that belongs to no update. */
typedef struct reply {
    uint64_t peer;
    uint32_t session;
    uint32_t reason; /* 0 for a welcome */
} reply;

constexpr int REMEMBERED_CLOSES = 64;

struct rp_server {
    rp_world *world;
    rp_server_desc desc; /* with its defaults filled in, and distances in metres */
    terms offer;         /* whose `tick` is where the last step left the world */
    uint64_t rules_hash;
    codec images;

    ARRAY(peer *) peers;
    peer_event_array peer_events, next_peer_events;
    ARRAY(reply) replies;
    reply closes[REMEMBERED_CLOSES]; /* to tell a peer again that missed it */
    uint32_t close_count, session_count;
    ARRAY(rp_datagram) datagrams;
    ARRAY(rp_input) inputs;

    capture *newest, *free_captures;
    word_array keys;
    ARRAY(news) fresh_news;
    image *strands[STRANDS];
    bit_writer deltas; /* the runs of this update */
    bit_writer packet;
};

static inline const rp_allocator *allocator_of(const rp_server *server) {
    return &server->world->desc.allocator;
}

/* Makes a set hold `count` places, of which the new ones are not members. */
static inline bool set_extend(const rp_allocator *allocator, word_array *set, uint32_t count) {
    if (!array_reserve(allocator, set, count / 64 + 1)) {
        return false;
    }
    while (set->count <= count / 64) {
        set->at[set->count++] = 0;
    }
    return true;
}

static inline bool is_whole_tick(const rp_server *server) {
    return server->offer.tick / server->offer.interval % RP_WHOLE_UPDATE_EVERY == 0;
}

static inline bool is_hidden(const peer *viewer, rp_actor actor) {
    return place_of(actor) / 64 < viewer->hidden.count && set_has(viewer->hidden.at, place_of(actor));
}

/* ---- server.c ---- */

/* Makes a datagram of the server's `packet`, to which more may be added. With no memory it is lost, and nullptr. */
rp_datagram *rpi_server_send(rp_server *server, uint64_t id);

/* ---- server_peers.c ---- */

peer *rpi_server_peer(const rp_server *server, uint64_t id);

/* Closing tells the peer and the game, and takes it off the list. Freeing does neither. */
void rpi_peer_close(rp_server *server, peer *gone, uint32_t reason);
void rpi_peer_free(rp_server *server, peer *gone);

/* After a load, a restore or a reload, nothing that a client has is worth building on, so this closes them all. */
void rpi_peers_notice_replacement(rp_server *server);

/* Once a tick each: times peers out, and sends the welcomes and farewells. */
void rpi_peers_watch(rp_server *server);
void rpi_peers_reply(rp_server *server);

/* ---- server_capture.c ---- */

/* Captures the world as it stands, for the caller to release. nullptr if there is no memory. */
capture *rpi_capture(rp_server *server, const capture *before);
void rpi_capture_release(rp_server *server, capture *source);

/* Drops the newest capture, and the news since. */
void rpi_captures_forget(rp_server *server);

/* ---- server_relevance.c ---- */

/* Where a peer looks from. */
typedef struct viewpoint {
    const peer *viewer;
    rp_actor actor; /* or 0 */
    uint32_t side;
    rp_vec3 eye, aim;
} viewpoint;

/* Also works out which actors are hidden from it now. Returns false if there is no memory. */
bool rpi_look_around(rp_server *server, peer *viewer, const capture *source, viewpoint *view);

bool rpi_may_see(const rp_server *server, const viewpoint *view, const entity *seen);
bool rpi_may_hear(const rp_server *server, const viewpoint *view, const news *heard);

/* Whether every update should bring news of it, and not only the whole ones. */
bool rpi_is_urgent(const rp_server *server, const viewpoint *view, const entity *seen);

/* ---- server_reports.c ---- */

void rpi_report_read(rp_server *server, peer *sender, bit_reader *in);

/* Runs the peer's commands that are due, and returns its input for this tick. */
rp_input rpi_peer_play(rp_server *server, peer *player);

/* ---- server_events.c ---- */

/* Keeps the last step's events for the next update. */
void rpi_news_gather(rp_server *server);

/* In this order, for each update. Appending returns false if the peer cannot be kept up with. */
void rpi_news_encode(rp_server *server);
bool rpi_news_append(rp_server *server, peer *receiver, const viewpoint *view);
void rpi_news_clear(rp_server *server);

void rpi_stream_acknowledge(const rp_server *server, session *link, const receipt *got);

/* ---- server_updates.c ---- */

/* Sends the peer what it lacks of the newest capture. Returns false if there is no memory. */
bool rpi_update_send(rp_server *server, peer *receiver, const viewpoint *view);

void rpi_update_acknowledge(rp_server *server, session *link, const receipt *got);

/* Frees all that a session holds, and zeroes it. */
void rpi_session_free(rp_server *server, session *link);

#endif
