/* Watching all that comes into a world from outside: how a recorder and a sync test learn what to play again. */
#ifndef RP_STATE_OBSERVER_H
#define RP_STATE_OBSERVER_H

#include <riposte/base.h>

/* Replays hold these numbers. */
enum call_kind {
    CALL_STEP,
    CALL_COMMANDS,
    CALL_POSE_CAPSULES,
    CALL_POSE_HITBOXES,
    CALL_POSE_BONES,
    CALL_RESTORE, /* the state, and perhaps the rules, have just been replaced */
    CALL_LOAD,    /* likewise, and past poses were forgotten */
    CALL_KIND_COUNT
};

/* The arguments of a public function, as the host gave them. */
typedef struct api_call {
    enum call_kind kind;
    uint32_t count;
    const void *subjects; /* inputs, commands, or the actors to pose */
    uint32_t each;
    const void *poses;
    const rp_transform *rest;
} api_call;

typedef struct observer {
    void (*begin)(struct observer *self, const api_call *call);
    /* Follows each call that changed the world, refusals included, and no other. */
    void (*end)(struct observer *self, enum call_kind kind);
} observer;

enum { OBSERVER_RECORDER, OBSERVER_SYNC_TEST, OBSERVER_COUNT };

struct rp_world;

/* Allocates `size` zeroed bytes that start with an observer, and puts that in a slot. nullptr on failure. */
void *rpi_observer_create(struct rp_world *world, uint32_t slot, size_t size, rp_error *error);

void rpi_call_begin(struct rp_world *world, const api_call *call);

/* Returns `status`, which is the call's. */
rp_status rpi_call_end(struct rp_world *world, enum call_kind kind, rp_status status);

/* Both at once, for a call that has succeeded. */
void rpi_call_made(struct rp_world *world, const api_call *call);

#endif
