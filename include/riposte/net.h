/* Multiplayer: an authoritative server and predicting clients, as bytes in and bytes out. They open no socket and read
 * no clock. Any transport will do that carries datagrams of RP_MAX_DATAGRAM bytes, unaltered or not at all, and vouches
 * for who sent them. They may be lost, repeated or reordered. Nothing here is encrypted. */
#ifndef RIPOSTE_NET_H
#define RIPOSTE_NET_H

#include <riposte/save.h>

enum {
    RP_MAX_DATAGRAM = 1200,
    RP_MAX_TICK_COMMANDS = 16, /* from one client, for one tick */
    RP_WHOLE_UPDATE_EVERY = 3  /* the updates in between carry only what the player is facing or is near */
};

typedef struct rp_datagram {
    uint64_t peer; /* whom a server's is for; 0 for a client's */
    uint32_t size;
    uint32_t padding;
    uint8_t bytes[RP_MAX_DATAGRAM];
} rp_datagram;

/* Why a connection ended. */
enum {
    RP_CLOSE_NONE,
    RP_CLOSE_LEFT,    /* the client said goodbye */
    RP_CLOSE_KICKED,  /* by rp_server_drop */
    RP_CLOSE_FULL,    /* the server has no room */
    RP_CLOSE_VERSION, /* the two speak different protocols */
    RP_CLOSE_RULES,   /* the two have different rules or tick rates, as after the server reloads its rules */
    RP_CLOSE_INVALID, /* one sent what no honest peer would */
    RP_CLOSE_MEMORY,
    RP_CLOSE_TIMEOUT, /* after this and the next, a client connects again by itself */
    RP_CLOSE_RESET,   /* the server does not know the client, or its world was loaded or restored */
    RP_CLOSE_COUNT
};

/* A sentence for a player, in static storage. */
RP_API const char *rp_close_text(uint32_t reason);

/* ---- The server ---- */

typedef struct rp_server rp_server;

typedef struct rp_server_desc {
    uint32_t max_peers; /* [64] */
    uint32_t send_rate; /* updates a second, rounded to whole ticks apart [30] */
    float max_rewind;   /* seconds; negative turns lag compensation off [0.4] */
    float timeout;      /* seconds of silence after which a peer has left [5] */
    /* Distances, in the host's units, from the player's eye. */
    float relevance;    /* what is further is not sent to it; a peer with no actor gets all [no limit] */
    float earshot;      /* nor are others' passing events, such as shots, damage and cues [80 m] */
    float origin_reach; /* an input's `origin` that is further, or behind a wall, is ignored [2 m] */
    float target_reach; /* a `point` or a target that is further is ignored [100 m] */
    /* A client may always send RP_COMMAND_MOVE within its own actor, _DROP, _SELECT, _SORT, _USE and _PICK_UP. Set
     * 1 << kind to trust it with _START, _CANCEL, _ADVANCE, _PLACE or _LAND too. It can never send another. */
    uint32_t trusted_commands;
    uint32_t padding;
    /* Optional. Returns 0 to keep an actor, and its events, from a peer: for fog of war or stealth. */
    uint32_t (*is_relevant)(void *context, uint64_t peer, rp_actor actor);
    void *context;
} rp_server_desc;

/* Serves a world, which must outlive the server, and lengthens its `history_ticks` to cover `max_rewind`. The game goes
 * on reading the world and giving it commands, and steps it only through rp_server_step. `desc` may be NULL. NULL on
 * failure. */
RP_API rp_server *rp_server_create(rp_world *world, const rp_server_desc *desc, rp_error *error);
RP_API void rp_server_destroy(rp_server *server);

/* Takes a datagram from `peer`, which is any id that the transport vouches for. RP_ERROR_FORMAT means that it was
 * malformed, and the peer is dropped; RP_ERROR_LIMIT, that the peer sends too often, and it was ignored. */
RP_API rp_status rp_server_receive(rp_server *server, uint64_t peer, const void *bytes, size_t size);

/* One tick, which is the server's clock: runs the clients' commands, steps the world with their inputs and with
 * `inputs`, such as those of bots, and writes their updates. */
RP_API rp_status rp_server_step(rp_server *server, const rp_input *inputs, uint32_t count);

/* What to send after a step. Valid until the next. */
RP_API const rp_datagram *rp_server_datagrams(const rp_server *server, uint32_t *count);

enum { RP_PEER_JOINED = 1, RP_PEER_LEFT };

typedef struct rp_peer_event {
    uint64_t peer;
    uint32_t kind;   /* an RP_PEER_ */
    uint32_t reason; /* the RP_CLOSE_ why it left */
    rp_actor actor;  /* that it had when it left, which stays in the world */
    uint32_t padding;
} rp_peer_event;

/* Who joined and left, up to the last step. Valid until the next, and safe to assign and drop from. A peer that
 * connects again before it has timed out keeps its actor, and raises nothing. */
RP_API const rp_peer_event *rp_server_peer_events(const rp_server *server, uint32_t *count);

/* Gives a peer the actor that it plays. With 0, as when it joins, it only watches. An actor has one peer at most. */
RP_API rp_status rp_server_assign(rp_server *server, uint64_t peer, rp_actor actor);

/* Sends a peer away, or notes that the transport has lost it. */
RP_API rp_status rp_server_drop(rp_server *server, uint64_t peer);

typedef struct rp_peer_info {
    uint64_t peer;
    uint64_t bytes_sent, bytes_received;
    rp_actor actor;
    float round_trip;        /* seconds */
    float rewind;            /* seconds, granted to its last input */
    uint32_t buffered_ticks; /* of inputs that wait for their tick */
    uint32_t missed_inputs;  /* ticks for which its input came late or never */
    uint32_t padding;
} rp_peer_info;

/* Returns how many peers there are, and writes the first `capacity`. */
RP_API uint32_t rp_server_peers(const rp_server *server, rp_peer_info *peers, uint32_t capacity);

/* ---- The client ---- */

typedef struct rp_client rp_client;

/* Makes a client with a world of its own, and starts to connect. `desc`, which may be NULL, gives that world's axes,
 * level, hooks and allocator; its tick rate must be the server's. The rules must outlive it. NULL on failure. */
RP_API rp_client *rp_client_create(const rp_rules *rules, const rp_world_desc *desc, rp_error *error);
RP_API void rp_client_destroy(rp_client *client);

/* What to draw: the player's actor as predicted, and all else as it was a moment ago. Read it, cast rays in it and pose
 * its actors; never step it or give it commands. */
RP_API rp_world *rp_client_world(rp_client *client);

/* Takes a datagram from the server. `now` is in seconds, on any clock that never goes back. RP_ERROR_FORMAT means that
 * it was malformed, and the client has closed. */
RP_API rp_status rp_client_receive(rp_client *client, const void *bytes, size_t size, double now);

/* Call it once a frame, at any frame rate, with what the player did on seeing the last frame; then draw. It predicts
 * the ticks that are due and moves the others on. It fills in the input's `actor`, `rewind` and `lock`, and keeps
 * presses until a tick takes them. `input` may be NULL. */
RP_API rp_status rp_client_update(rp_client *client, const rp_input *input, double now);

/* What to send after an update, or after leaving. Valid until the next update. */
RP_API const rp_datagram *rp_client_datagrams(const rp_client *client, uint32_t *count);

/* Runs commands on the player's actor at once, as rp_world_commands does, and sends them. `actor` may be left 0. A kind
 * that the server does not take is an error, but for RP_COMMAND_PLACE and _LAND on an actor that the host moves: those
 * stay on this machine. RP_REFUSED is a prediction too. See rp_world_error of the client's world. */
RP_API rp_status rp_client_commands(rp_client *client, const rp_command *commands, uint32_t count);

/* The events that the last update found, each for the first and only time. One with the flag RP_EVENT_PREDICTED gets a
 * verdict later; the others are the server's word. Valid until the next update. */
RP_API const rp_event *rp_client_events(const rp_client *client, uint32_t *count);

typedef struct rp_verdict {
    rp_event event;     /* with the id that was predicted; if it is confirmed, with the server's amounts */
    uint32_t confirmed; /* 0 if it never happened, and should be taken back */
    uint32_t padding;
} rp_verdict;

/* The verdicts that the last update found. Valid until the next. */
RP_API const rp_verdict *rp_client_verdicts(const rp_client *client, uint32_t *count);

/* Says goodbye and closes. */
RP_API void rp_client_leave(rp_client *client);

enum { RP_CLIENT_CONNECTING, RP_CLIENT_PLAYING, RP_CLIENT_CLOSED };

typedef struct rp_client_info {
    double view_tick; /* the server's tick at which the others are shown */
    uint64_t bytes_sent, bytes_received;
    uint32_t state;       /* an RP_CLIENT_ */
    uint32_t reason;      /* the RP_CLOSE_ why its last connection ended */
    rp_actor actor;       /* the player's, or 0 */
    uint32_t corrections; /* how often the server's word on it differed from the prediction, unless placed here */
    float round_trip;     /* seconds */
    float loss;           /* the share of its datagrams that the server missed of late */
    rp_vec3 draw_offset;  /* add it to the actor and the camera, to move smoothly between ticks and over corrections */
    uint32_t padding;
} rp_client_info;

RP_API void rp_client_read(const rp_client *client, rp_client_info *info);

/* ---- Testing ---- */

/* Returns 0 if a client's world holds all that the server may show `peer`, after rounding, and nothing else. Otherwise
 * returns 1 and describes the first difference, with the server's value first. The others are shown in the past, so
 * stop the server on a whole update, and let the client catch up. `difference` may be NULL. */
RP_API uint32_t rp_client_diff(rp_client *client, rp_server *server, uint64_t peer, rp_difference *difference);

/* A simulated network, in one direction. The same seed and calls give the same faults. */
typedef struct rp_link rp_link;

typedef struct rp_link_faults {
    float delay;       /* seconds: half of the round trip */
    float jitter;      /* each datagram takes up to this much more or less, which reorders them */
    float loss;        /* each of these is a chance, from 0 to 1 */
    float duplication; /* of arriving twice */
    float reordering;  /* of being held up for a further 50 ms */
} rp_link_faults;

/* It starts with no faults. `allocator` may be NULL. NULL on failure. */
RP_API rp_link *rp_link_create(uint64_t seed, const rp_allocator *allocator, rp_error *error);
RP_API void rp_link_destroy(rp_link *link);

/* For what is sent from now on. */
RP_API rp_status rp_link_set_faults(rp_link *link, const rp_link_faults *faults);

RP_API rp_status rp_link_send(rp_link *link, const rp_datagram *datagrams, uint32_t count, double now);

/* The next datagram that has arrived by `now`, or NULL. Valid until the next call on the link. */
RP_API const rp_datagram *rp_link_receive(rp_link *link, double now);

#endif
