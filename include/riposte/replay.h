/* Replays: all that a world was given, with its rules, its level and the answers of its hooks, so that it can be played
 * again without the game's code. A replay is for the version of Riposte that recorded it, on any platform. */
#ifndef RIPOSTE_REPLAY_H
#define RIPOSTE_REPLAY_H

#include <riposte/save.h>

/* ---- Recording ---- */

typedef struct rp_recorder rp_recorder;

typedef struct rp_recorder_desc {
    uint32_t keyframe_ticks; /* how often to keep the whole state, for seeking and for diffs [10 seconds' worth] */
    uint32_t hash_ticks;     /* how often to keep the state's hash, which finds a divergence [1] */
} rp_recorder_desc;

/* Records from the world's present state on, restores, loads and reloads included. The world forgets its past poses,
 * which the replay would lack. It can have one recorder at a time, which must be destroyed before it is. `desc` may be
 * NULL. NULL on failure. */
RP_API rp_recorder *rp_recorder_create(rp_world *world, const rp_recorder_desc *desc, rp_error *error);
RP_API void rp_recorder_destroy(rp_recorder *recorder);

/* The bytes recorded since the last take, valid until the world or the recorder is next used. Append them to a file
 * after each step, and a crash leaves a replay that plays up to there. */
RP_API const void *rp_recorder_take(rp_recorder *recorder, size_t *size);

/* Stops, and records the ending, which is then to be taken. RP_ERROR_MEMORY means that recording stopped earlier, and
 * the replay is cut short there; the world never notices. */
RP_API rp_status rp_recorder_finish(rp_recorder *recorder);

/* ---- Playing ---- */

typedef struct rp_replay rp_replay;

typedef struct rp_replay_desc {
    uint32_t simd;  /* an RP_SIMD_ path [the widest that the CPU has] */
    uint32_t flags; /* RP_WORLD_EXPLAIN, or 0 */
    rp_allocator allocator;
} rp_replay_desc;

/* Stands at the replay's start. The bytes, which may be hostile, must outlive it. `desc` may be NULL. NULL on failure.
 */
RP_API rp_replay *rp_replay_create(const void *bytes, size_t size, const rp_replay_desc *desc, rp_error *error);
RP_API void rp_replay_destroy(rp_replay *replay);

/* The world that it plays in, for reading events and state. To go on from there by other means, save it. */
RP_API rp_world *rp_replay_world(rp_replay *replay);

typedef struct rp_replay_info {
    uint64_t first_tick, last_tick;
    uint32_t keyframes;
    uint32_t cut_short; /* 1 if the recording was never finished */
} rp_replay_info;

RP_API void rp_replay_read(const rp_replay *replay, rp_replay_info *info);

/* Plays up to and including the next step. Returns RP_ENDED when there is none, RP_ERROR_DIVERGED if the state is not
 * the recorded one, and RP_ERROR_FORMAT where the bytes are damaged; it then returns the same until a seek. */
RP_API rp_status rp_replay_step(rp_replay *replay, rp_error *error);

/* Goes forward or back to the end of a tick, from the nearest keyframe before it. Fails as a step does. */
RP_API rp_status rp_replay_seek(rp_replay *replay, uint64_t tick, rp_error *error);

/* After a divergence, plays on to the next keyframe that differs. Returns 1 and describes the first field that does,
 * with the recorded value first; or 0 if there is no such keyframe. */
RP_API uint32_t rp_replay_diff(rp_replay *replay, rp_difference *difference);

#endif
