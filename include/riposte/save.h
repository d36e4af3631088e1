/* Copies of a world's state. A snapshot is a fast copy for rollback, good for one build and one set of rules. A save is
 * portable, validated and keyed by name, so it outlives a patch. Make either between steps and commands.
 *
 * Each call that writes one returns its size, and has written it if that is at most `capacity`. It returns 0 from
 * inside a hook, for a stale actor, and for a world that ran out of memory. */
#ifndef RIPOSTE_SAVE_H
#define RIPOSTE_SAVE_H

#include <riposte/world.h>

/* ---- Snapshots ---- */

/* Allocates nothing. The buffer needs no alignment, and may be NULL to ask for the size. */
RP_API size_t rp_world_snapshot(const rp_world *world, void *buffer, size_t capacity);

/* Goes back, or forward, to a snapshot of this world or of another with the same rules and tick rate. Forgets pending
 * events and the poses of later ticks, and revives a world that ran out of memory. Only the header is checked, so never
 * restore bytes from a file or from the network: load a save. */
RP_API rp_status rp_world_restore(rp_world *world, const void *snapshot, size_t size);

/* ---- Comparing ---- */

/* A hash of all that a save holds. Worlds in the same state have the same hash on every platform. */
RP_API uint64_t rp_world_hash(const rp_world *world);

typedef struct rp_difference {
    uint64_t tick;
    rp_actor actor; /* 0 if the field is not an actor's */
    uint32_t padding;
    char field[160];            /* such as "actors[3].attributes[health].base" */
    char first[80], second[80]; /* its two values, as text */
} rp_difference;

/* Returns 0 if two worlds with the same rules are in the same state. Otherwise returns 1, and describes the first field
 * that differs. `difference` may be NULL. */
RP_API uint32_t rp_world_diff(const rp_world *first, const rp_world *second, rp_difference *difference);

/* ---- Saves ---- */

RP_API size_t rp_world_save(const rp_world *world, void *buffer, size_t capacity);

/* Replaces the world's state, whole or not at all. Actors keep their handles. Under the rules and tick rate that it was
 * saved with, the world goes on bit for bit; under others, it is migrated by name. rp_world_error explains a failure.
 */
RP_API rp_status rp_world_load(rp_world *world, const void *save, size_t size);

/* One actor, with its gear, effects and cooldowns. */
RP_API size_t rp_actor_save(const rp_world *world, rp_actor actor, void *buffer, size_t capacity);

/* Adds a saved actor to any world, whole or not at all, and sets `*actor` to its new handle. Its effects and cooldowns
 * have as long left as they had, its items get new ids, and it forgets the actors of the world that it came from. */
RP_API rp_status rp_actor_load(rp_world *world, const void *save, size_t size, rp_actor *actor);

/* Live reload: swaps the world's rules and migrates its state as a load would. The new rules must outlive the world;
 * once this has succeeded, the old may be destroyed. On failure the world stands as it was. */
RP_API rp_status rp_world_reload(rp_world *world, const rp_rules *rules);

/* Something in a save that the rules lack. An item is kept aside until they know it again; the rest is left out. */
typedef struct rp_missing {
    rp_name name;
    uint32_t kind;  /* an RP_KIND_; RP_KIND_NAME for a slot group or a cooldown */
    uint32_t count; /* how many times the save names it */
    char text[112]; /* the name, cut short if need be */
} rp_missing;

enum { RP_MAX_MISSING = 1024 };

/* What the last successful load or reload found missing, once each. Valid until the next. */
RP_API const rp_missing *rp_world_missing(const rp_world *world, uint32_t *count);

/* ---- Checking determinism ---- */

/* A sync test proves that a game can roll back. It follows every input, command and pose that its world is given. */
typedef struct rp_sync_test rp_sync_test;

/* `ticks` is how far to roll back [8]. Destroy the test before its world. NULL on failure. */
RP_API rp_sync_test *rp_sync_test_create(rp_world *world, uint32_t ticks, rp_error *error);
RP_API void rp_sync_test_destroy(rp_sync_test *test);

/* Call it after each step, before reading the events. Rolls the world back and plays those ticks again, hooks included.
 * Returns RP_ERROR_DIVERGED if any ends in another state or with other events, and describes the first difference, with
 * the original value first. `difference` may be NULL. */
RP_API rp_status rp_sync_test_check(rp_sync_test *test, rp_difference *difference);

/* Plays a built-in scene on every SIMD path that the CPU has, and compares it with the result on the platforms that are
 * tested. RP_ERROR_DIVERGED means that this compiler or CPU gives other bits. It needs no files. */
RP_API rp_status rp_self_test(rp_error *error);

#endif
