/* A journal: the calls that a world was given, as a sequence of CBOR entries. A replay is a header and a journal, and a
 * sync test keeps a journal of the last few ticks. docs/saves-and-replays.md describes the format. */
#ifndef RP_REPLAY_JOURNAL_H
#define RP_REPLAY_JOURNAL_H

#include "base/cbor.h"
#include "state/world.h"

typedef ARRAY(uint8_t) byte_array;

/* Beside the kinds of call. Each comment says what `data` is; that of CALL_RESTORE and CALL_LOAD is a save. */
enum {
    ENTRY_HEADER = CALL_KIND_COUNT, /* a replay_header, then the level's boxes and triangles */
    ENTRY_RULES,                    /* a pack, for the state that comes next */
    ENTRY_KEYFRAME,                 /* a save of the state that playing should have reached */
    ENTRY_END,                      /* nothing; `hash` is that of all the entries before */
    ENTRY_PAST_POSES,               /* for the keyframe that comes next */
    ENTRY_KIND_COUNT
};

typedef struct entry {
    uint64_t kind;
    uint64_t count;      /* of a call's subjects; or the tick of a save */
    uint64_t each;       /* of a call's poses; or how many events were pending with a save */
    cbor_string data;    /* a call's subjects, poses and rest pose, packed */
    cbor_string answers; /* of the hooks; or those events, packed */
    uint64_t hash;       /* of the state afterwards, or 0 */
} entry;

#define REPLAY_MARK "\156riposte replay" /* as CBOR text */
constexpr int REPLAY_VERSION = 1;
constexpr int END_ENTRY_SIZE = 15;

enum { HOOKED_TRACE = 1, HOOKED_MODIFY_HIT = 2, HOOKED_CUSTOM_ACTION = 4 };

typedef struct replay_header {
    uint32_t version, input_size, command_size;
    uint32_t flags, tick_rate, history_ticks, axes;
    float units_per_metre;
    uint32_t hooks;
    uint32_t own_level; /* not the rules' */
    uint32_t box_count, triangle_count;
} replay_header;

static inline cbor_string string_of(const byte_array *bytes) {
    return (cbor_string){ bytes->at, bytes->count };
}

/* Each of these three adds to `out`, or returns false if memory runs out. */
bool rpi_entry_write(const rp_allocator *allocator, byte_array *out, const entry *written);
bool rpi_call_pack(const rp_allocator *allocator, byte_array *out, const api_call *call);

/* Structs of the public API, without their many zero words. */
bool rpi_words_pack(const rp_allocator *allocator, byte_array *out, const void *words, size_t size);

/* Takes them off the front of `packed`. False if it is too short. */
bool rpi_words_unpack(cbor_string *packed, void *words, size_t size);

/* The same into `room`, for `count` structs that may be hostile. */
rp_status rpi_structs_unpack(const rp_allocator *allocator, cbor_string *packed, uint64_t count, size_t size,
                             byte_array *room);

/* False at the end, and after a fault. */
bool rpi_entry_read(cbor_reader *in, entry *read);

/* Where a call's arguments are unpacked to. */
typedef struct call_room {
    byte_array subjects, poses, rest;
} call_room;

/* Makes a recorded step, command or pose again. A refusal counts as RP_OK. */
rp_status rpi_entry_play(rp_world *world, const entry *played, call_room *room);
void rpi_call_room_free(const rp_allocator *allocator, call_room *room);

/* What an answer is filed under. A world that was loaded may ask in another order, or ask what makes no difference. */
uint32_t rpi_ray_key(const rp_ray *ray);

static inline uint32_t event_key(const rp_event *event) {
    return (uint32_t)hash_mix(hash_mix(event->id ^ event->name, event->actor), (uint64_t)event->time + event->source);
}

#endif
