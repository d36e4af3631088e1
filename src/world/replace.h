/* What restoring, loading, reloading and replays share: each replaces the state from outside. */
#ifndef RP_WORLD_REPLACE_H
#define RP_WORLD_REPLACE_H

#include "state/world.h"

/* Refuses a null argument, and a call from inside a hook. */
rp_status rpi_check_replaceable(rp_world *world, const void *source);

/* Empties every queue, and forgets that the world failed. */
void rpi_forget_work(rp_world *world);

/* Copies in a snapshot that is known to be sound, and that the world has room for. Events and poses are left alone. */
void rpi_snapshot_read(rp_world *world, const void *snapshot);

/* Loads a world's save under `rules`. CALL_RESTORE keeps past poses and pending events, and CALL_LOAD does not. */
rp_status rpi_world_replace(rp_world *world, const rp_rules *rules, const void *save, size_t size, enum call_kind kind);

#endif
