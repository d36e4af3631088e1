/* The faults found in a document or in rules. Work goes on after a fault, so that all are listed, until `stopped`. */
#ifndef RP_COMPILER_LOG_H
#define RP_COMPILER_LOG_H

#include <riposte/compiler.h>
#include <stdarg.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct source_place {
    const char *file;
    uint32_t line, column;
} source_place;

static inline source_place place_of(const rp_node *node) {
    return (source_place){ node->file, node->line, node->column };
}

typedef struct logged_fault {
    source_place place;
    rp_status status; /* RP_OK for a warning */
    char message[484];
} logged_fault;

typedef struct fault_log {
    rp_compile_options options;
    ARRAY(logged_fault) faults; /* by file, line and column */
    rp_status status;           /* of the first error, or of what stopped the work */
    uint32_t attempts;          /* repeats included */
    bool at_once;               /* each fault goes to `options.report` as it is found */
    bool stopped;               /* out of memory, past a limit, or too many errors */
} fault_log;

/* A fault that is already there is dropped, since aliases and `extends` lead to the same text many times. */
PRINTF_LIKE(4) void rpi_log(fault_log *log, rp_status status, source_place place, const char *format, ...);
void rpi_log_list(fault_log *log, rp_status status, source_place place, const char *format, va_list arguments);

/* Stops the work if `block` is nullptr or false, and returns whether it was not. */
bool rpi_log_memory(fault_log *log, bool block);

/* Adds an element to an array and is true, unless memory runs out. */
#define LOGGED_PUSH(log, array, ...)                                                                                   \
    (rpi_log_memory(log, array_reserve(&(log)->options.allocator, array, (array)->count + 1)) &&                       \
     ((array)->at[(array)->count++] = __VA_ARGS__, true))

/* Hands every fault to `options.report`. */
void rpi_log_report(const fault_log *log);

/* Fills in `error` if there were errors, and returns the status. */
rp_status rpi_log_result(const fault_log *log, rp_error *error);

/* The nearest so far of the candidates for a misspelt word. */
typedef struct suggestion {
    const char *word;
    const char *best;
    size_t distance;
    char text[300];
} suggestion;

void rpi_consider(suggestion *search, const char *candidate);

/* "; did you mean 'x'?", or "". */
const char *rpi_did_you_mean(suggestion *search);

#endif
