#ifndef RP_BASE_ERROR_H
#define RP_BASE_ERROR_H

#include <riposte/base.h>

#include "base/hints.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* Fills in `error`, if there is one, and returns `status`. */
RARE rp_status rpi_fail(rp_error *error, rp_status status, const char *format, ...) PRINTF_LIKE(3);

#endif
