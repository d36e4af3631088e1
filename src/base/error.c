#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

rp_status rpi_fail(rp_error *error, rp_status status, const char *format, ...) {
    if (error) {
        error->status = status;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

const char *rp_status_text(rp_status status) {
    static const char *const texts[] = {
        [RP_OK] = "ok",
        [RP_ERROR_ARGUMENT] = "an argument is null, not finite or out of range",
        [RP_ERROR_STALE] = "the handle names something that is gone",
        [RP_ERROR_NAME] = "the rules define no such name",
        [RP_ERROR_MEMORY] = "out of memory",
        [RP_ERROR_FILE] = "the file could not be read",
        [RP_ERROR_FORMAT] = "the data is malformed",
        [RP_ERROR_LIMIT] = "past a limit",
        [RP_ERROR_STATE] = "called from a hook, or on a world that ran out of memory",
        [RP_ERROR_DIVERGED] = "the same ticks gave another result",
        [RP_ENDED] = "the replay has ended",
        [RP_REFUSED] = "refused by the rules",
    };
    return (uint32_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

const char *rp_version() {
    return RP_VERSION;
}
