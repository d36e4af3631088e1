/* What servers and clients say to each other. docs/multiplayer.md tells how it fits together.
 *
 * A client says hello until it is welcomed into a session, and then sends a report each tick: what it has received, and
 * every command and input that the server has yet to acknowledge. The server sends updates. Each is a delta against a
 * whole update that the client has acknowledged, followed by a stretch of that client's reliable stream of events. */
#ifndef RP_NET_PROTOCOL_H
#define RP_NET_PROTOCOL_H

#include <riposte/net.h>

#include "net/image.h"
#include "world/commands.h"

enum packet_type { PACKET_HELLO, PACKET_CLOSE, PACKET_WELCOME, PACKET_REPORT, PACKET_UPDATE, PACKET_FRAGMENT };

/* Counters go as their low bits. */
enum {
    TYPE_BITS = 3,
    SESSION_BITS = 13,
    TICK_BITS = 16,
    SEQUENCE_BITS = 10,
    COMMAND_BITS = 10,
    STREAM_BITS = 18,
    FRAGMENT_BITS = 12,
    LOSS_BITS = 5,
    REASON_BITS = 8
};

enum {
    FRAGMENT_SIZE = RP_MAX_DATAGRAM - (TYPE_BITS + SESSION_BITS + TICK_BITS + 2 * FRAGMENT_BITS) / 8,
    MAX_FRAGMENTS = 1024,
    /* A longer update is sent this many at a time, again and again, and none follows it until it has arrived. */
    BURST_FRAGMENTS = 4,
    FRAGMENT_WINDOW = 64,
    MAX_PLACES = 65536, /* actors in higher places are not sent */
    KEPT_UPDATES = 128, /* by a client, so a baseline is never older */
    INPUT_WINDOW = 128, /* ticks that an input may be early */
    MAX_REPORT_INPUTS = 32,
    BRIEF_REPORT_INPUTS = 6, /* in the second report of a tick: only those that could still be on time */
    MAX_WAITING_COMMANDS = 128
};

constexpr uint32_t MOVEMENT_COMMANDS = 1U << RP_COMMAND_PLACE | 1U << RP_COMMAND_LAND;

/* For a call that gives a pointer and a count. */
static inline const void *array_out(const void *first, uint32_t size, uint32_t *count) {
    if (count) {
        *count = size;
    }
    return first;
}

/* ---- The handshake ---- */

/* Empties the writer and starts a packet. Session 0 is none. */
void rpi_packet_begin(bit_writer *out, enum packet_type type, uint32_t session);

/* Copies a packet that was written soundly into a datagram. */
void rpi_packet_finish(const bit_writer *packet, uint64_t peer, rp_datagram *datagram);

void rpi_hello_write(bit_writer *out, const rp_world *world);

/* Returns the RP_CLOSE_ why its sender cannot play in this world, or 0. */
uint32_t rpi_hello_read(bit_reader *in, const rp_world *world);

/* What a welcome tells a client. Times are in ticks. */
typedef struct terms {
    uint64_t tick;
    uint32_t interval; /* between updates */
    uint32_t max_rewind, timeout;
    uint32_t commands; /* the set of kinds that it may send */
} terms;

void rpi_terms_write(bit_writer *out, const terms *offer);
terms rpi_terms_read(bit_reader *in);

/* The furthest behind its newest update that a client shows the others, in ticks. */
static inline uint32_t longest_view_delay(const terms *offer, uint32_t tick_rate) {
    return 3 * offer->interval + tick_rate / 8;
}

/* ---- Reports: a receipt, commands from the oldest, and inputs from the newest ---- */

typedef struct receipt {
    uint32_t sequence;
    bool has_update, has_whole;
    uint64_t update, whole; /* the ticks of the newest */
    uint64_t stream;        /* how many bytes of events it has */
    bool has_gap;           /* the newest update's events start beyond those */
    bool has_fragments;     /* of a long update */
    uint64_t fragments_tick;
    uint32_t first_missing;
    uint64_t arrived; /* a bit for each fragment from that one on */
} receipt;

void rpi_receipt_write(bit_writer *out, const receipt *got);

/* `tick` and `stream` are the reader's own counts. */
receipt rpi_receipt_read(bit_reader *in, uint64_t tick, uint64_t stream);

/* Between the host's axes and those of the wire. */
rp_input rpi_input_in(const rp_world *world, rp_input input);
rp_input rpi_input_out(const rp_world *world, rp_input input);
rp_command rpi_command_in(const rp_world *world, rp_command command);

/* Whether a client may send the command, given the set of kinds that it is trusted with. */
bool rpi_command_is_allowed(const rp_command *command, uint32_t kinds);

/* How many commands from the first are one change. 0 if a transaction has no end among them. */
uint32_t rpi_change_length(const timed_command *commands, uint32_t count);

/* Runs one change, of up to RP_MAX_TICK_COMMANDS, as server and client both must. */
rp_status rpi_change_run(rp_world *world, const timed_command *commands, uint32_t count, rp_actor actor);

/* ---- Updates: a heading, edits to the baseline's entities, and events ---- */

typedef struct heading {
    bool is_whole;     /* it has news of every entity, and can be a baseline */
    bool is_personal;  /* it has news of the kinds before ROW_ACTOR, from which the client predicts */
    uint64_t baseline; /* how many ticks older that is, or 0 for none */
    uint32_t echo;     /* the sequence of the last report */
    uint64_t waited;   /* ticks since that arrived */
    uint32_t loss;     /* of reports, in hundredths */
    uint64_t inputs;   /* the tick after the last that the server has */
    uint64_t commands; /* how many it has run; sent only in a personal update */
    uint64_t stream;   /* where the events start */
} heading;

void rpi_heading_write(bit_writer *out, const heading *head, uint64_t tick);
heading rpi_heading_read(bit_reader *in, uint64_t tick, uint64_t commands, uint64_t stream);

/* Each edit is a case. Entities that are left when they end are kept. */
enum edit {
    EDIT_CHANGE, /* a delta */
    EDIT_KEEP,   /* how many, less one */
    EDIT_END,
    EDIT_REMOVE,
    EDIT_ADD /* its kind and id, and a delta from nothing */
};
enum { KIND_BITS = 3, ID_ORDER = 6 };

/* Entities are in the order of their keys. The id is an actor's place, a projectile's instance or an item's id. */
static inline uint64_t entity_key(enum row_kind kind, uint32_t id) {
    return (uint64_t)kind << 32 | id;
}

static inline enum row_kind kind_of_key(uint64_t key) {
    return (enum row_kind)(key >> 32);
}

static inline delta_times times_between(const rp_world *world, uint64_t baseline, uint64_t tick) {
    uint64_t length = (uint64_t)world->tick_length;
    return (delta_times){ (moment)(tick * length), (moment)((tick - baseline) * length) };
}

/* ---- Events. The stream has a block for each update that had any: the ticks since the last, and then a case before
 * each event ---- */

/* An actor's events of one kind and name are much alike, so each is a delta against the last of its strand; or against
 * the last of anybody's, which is in a common strand. And one strand tends to follow another as it did before: a shot,
 * its impact, its damage. */
enum { STRAND_BITS = 13, STRANDS = 1 << STRAND_BITS, BLOCK_ORDER = 2 };

/* What the delta builds on. */
enum event_case {
    EVENT_AS_BEFORE,  /* the strand that came next last time */
    EVENT_OF_STRAND,  /* a strand, which follows, as does whether an id comes after the delta */
    EVENT_AS_EARLIER, /* the strand that came next before that */
    EVENT_END,
    EVENT_ALONE /* nothing. Whether an id comes after the delta follows */
};

typedef struct strand_order {
    uint16_t last;
    uint16_t next[STRANDS][2]; /* the latest first */
} strand_order;

static inline void follow_strand(strand_order *order, uint32_t strand) {
    uint16_t *next = order->next[order->last];
    next[1] = next[0] == strand ? next[1] : next[0];
    next[0] = (uint16_t)strand;
    order->last = (uint16_t)strand;
}

enum { OWN_STRAND, COMMON_STRAND, STRAND_KINDS };

static inline uint32_t strand_of(const rp_event *event, uint32_t kind) {
    rp_actor doer = event->source ? event->source : event->actor;
    return (uint32_t)hash_mix(event->name + event->kind, kind == OWN_STRAND ? doer : 0) % STRANDS;
}

/* Only its actor's player may hear of it. */
bool rpi_event_is_private(const rp_world *world, const rp_event *event);

/* Such an event is predicted, and so is sent with its id. */
static inline bool concerns(const rp_event *event, bool is_private, rp_actor player) {
    return player && (event->actor == player || (event->source == player && !is_private));
}

#endif
