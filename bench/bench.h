/* The benchmark harness. A suite is a function in a file of its own, declared here and listed in main.c. */
#ifndef RP_BENCH_H
#define RP_BENCH_H

#include "base/error.h"
#include "base/memory.h"

typedef struct bench_row {
    const char *name;
    double ours;
    const char *unit; /* "us" and "ms" are times, and a budget in them is scaled to this CPU */
    double peer;      /* in the same unit, where there is a peer */
    const char *peer_name;
    double target;       /* the ratio to the peer that is aimed for, or 0 */
    double budget;       /* what `ours` should stay within, or 0 */
    bool more_is_better; /* for rates */
    const char *note;    /* evidence that the work was real, or nullptr */
} bench_row;

/* Whether the command line asks for this row. */
bool bench_wants(const char *row);

/* The CPU time that this thread has used, in microseconds. */
double bench_now();

/* Sorts the samples. */
double bench_median(double *samples, size_t count);

/* The median time of `passes` calls, in microseconds, after one call to warm up. */
double bench_time(void (*pass)(void *context), void *context, size_t passes);

void bench_report(const bench_row *row);

/* Budgets were set on one CPU. This says how many times longer the same work takes on this one. */
void bench_scale_budgets(double scale);

/* Ends the run with a message unless `holds`: a wrong result has no speed. */
PRINTF_LIKE(2) void bench_require(bool holds, const char *format, ...);

/* Zeroed, and never nullptr. */
void *bench_allocate(size_t count, size_t size);

void bench_hits();
void bench_net();
void bench_effects();
void bench_battle();
void bench_inventory();
void bench_state();
void bench_compile();
void bench_stress();
void bench_programs();

#endif
