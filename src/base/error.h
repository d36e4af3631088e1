#ifndef RP_BASE_ERROR_H
#define RP_BASE_ERROR_H

#include <riposte/base.h>

#include "base/hints.h"

#define PRINTF_LIKE(format_index) [[gnu::format(printf, format_index, (format_index) + 1)]]

/* Fills in `error`, if there is one, and returns `status`. */
PRINTF_LIKE(3) RARE rp_status rpi_fail(rp_error *error, rp_status status, const char *format, ...);

#endif
