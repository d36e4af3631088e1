#include "watch.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool cannot_write(const watch *watching) {
    fail("cannot write %s: %s", watching->path, strerror(errno));
    return false;
}

/* A recording is written in place and flushed on every tick, so that a crash leaves all but the last. */
static bool write_recorded(watch *watching) {
    size_t size = 0;
    const void *bytes = rp_recorder_take(watching->recorder, &size);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Stream): there is a recorder only if the file opened */
    bool written = size == 0 || (fwrite(bytes, 1, size, watching->file) == size && fflush(watching->file) == 0);
    return written || cannot_write(watching);
}

bool open_watch(watch *opened, rp_world *world, const char *path, bool sync_test) {
    *opened = (watch){ path, path ? fopen(path, "wb") : nullptr };
    if (path && !opened->file) {
        return cannot_write(opened);
    }
    opened->recorder = path ? or_exit(rp_recorder_create(world, nullptr, nullptr)) : nullptr;
    opened->sync_test = sync_test ? or_exit(rp_sync_test_create(world, SYNC_TEST_TICKS, nullptr)) : nullptr;
    return write_recorded(opened);
}

bool watch_step(watch *watching) {
    rp_difference difference;
    rp_status status = watching->sync_test ? rp_sync_test_check(watching->sync_test, &difference) : RP_OK;
    if (status == RP_ERROR_DIVERGED) {
        fail("the sync test failed at tick %" PRIu64 ": %s was %s, and after a rollback is %s", difference.tick,
             difference.field, difference.first, difference.second);
    } else if (status != RP_OK) {
        fail("the sync test stopped: %s", rp_status_text(status));
    }
    return write_recorded(watching) && status == RP_OK;
}

bool close_watch(watch *watching) {
    bool sound = !watching->file || !ferror(watching->file);
    if (sound && watching->recorder) {
        rp_status status = rp_recorder_finish(watching->recorder);
        sound = write_recorded(watching) && status == RP_OK;
        if (status != RP_OK) {
            fail("%s is cut short: %s", watching->path, rp_status_text(status));
        }
    }
    rp_sync_test_destroy(watching->sync_test);
    rp_recorder_destroy(watching->recorder);
    bool closed = !watching->file || fclose(watching->file) == 0;
    return sound && (closed || cannot_write(watching));
}
