/* What can watch a match as it is played: a recording, and a sync test. */
#ifndef RIPOSTE_WATCH_H
#define RIPOSTE_WATCH_H

#include "cli.h"

constexpr uint32_t SYNC_TEST_TICKS = 8;

typedef struct watch {
    const char *path;
    FILE *file;
    rp_recorder *recorder;
    rp_sync_test *sync_test;
} watch;

/* Each prints what went wrong and returns false on failure. `path` may be nullptr. Close it either way. */
bool open_watch(watch *opened, rp_world *world, const char *path, bool sync_test);
bool watch_step(watch *watching);
bool close_watch(watch *watching);

#endif
