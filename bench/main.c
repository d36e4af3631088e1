/* Runs the benchmarks, prints a table, and writes the same rows as JSON. */
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

/* Hits come first, since they measure the CPU for the budgets of the rest. */
static void (*const suites[])(void) = {
    bench_hits,  bench_effects, bench_battle, bench_net,      bench_inventory,
    bench_state, bench_compile, bench_stress, bench_programs,
};

static const char *prefix = "";
static double budget_scale = 1;
static json_t *results;

bool bench_wants(const char *row) {
    return strncmp(row, prefix, strlen(prefix)) == 0;
}

double bench_now() {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare_samples(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare_samples);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

double bench_time(void (*pass)(void *context), void *context, size_t passes) {
    double *samples = bench_allocate(passes, sizeof *samples);
    pass(context);
    for (size_t index = 0; index < passes; index++) {
        double start = bench_now();
        pass(context);
        samples[index] = bench_now() - start;
    }
    double median = bench_median(samples, passes);
    free(samples);
    return median;
}

void bench_scale_budgets(double scale) {
    budget_scale = scale;
}

void bench_require(bool holds, const char *format, ...) {
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        fputs("riposte-bench: ", stderr);
        vfprintf(stderr, format, arguments);
        fputs("\n", stderr);
        va_end(arguments);
        exit(EXIT_FAILURE);
    }
}

void *bench_allocate(size_t count, size_t size) {
    void *block = rpi_allocate(nullptr, count, size);
    bench_require(block != nullptr, "out of memory");
    return block;
}

static void print_budget(const bench_row *row) {
    bool is_time = strcmp(row->unit, "us") == 0 || strcmp(row->unit, "ms") == 0;
    bool is_rate = strcmp(row->unit, "a second") == 0;
    double budget = row->budget * (is_time ? budget_scale : is_rate ? 1 / budget_scale : 1);
    bool met = row->more_is_better ? row->ours >= budget : row->ours <= budget;
    printf("  budget %.4g: %s", budget, met ? "met" : "missed");
}

void bench_report(const bench_row *row) {
    json_t *result = json_pack("{s:s, s:f, s:s}", "row", row->name, "ours", row->ours, "unit", row->unit);
    printf("%-28s %10.2f %-7s", row->name, row->ours, row->unit);
    if (row->peer_name) {
        double ratio = row->more_is_better ? row->ours / row->peer : row->peer / row->ours;
        json_object_update_new(
            result, json_pack("{s:f, s:s, s:f}", "peer", row->peer, "peer_name", row->peer_name, "ratio", ratio));
        printf(" %10.2f %-13s %6.2fx", row->peer, row->peer_name, ratio);
        if (row->target > 0) {
            printf("  target %.4g: %s", row->target, ratio >= row->target ? "met" : "missed");
        }
    }
    if (row->budget > 0) {
        print_budget(row);
    }
    printf("%s%s\n", row->note ? "  " : "", row->note ? row->note : "");
    fflush(stdout);
    bench_require(json_array_append_new(results, result) == 0, "%s has no finite result", row->name);
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("usage: riposte-bench [PREFIX]\nRuns the rows whose names start with PREFIX, such as hits/field.\n",
              stderr);
        return 2;
    }
    prefix = argc == 2 ? argv[1] : "";
    results = json_array();
    printf("%-28s %10s %-7s %10s %-13s %7s\n", "row", "ours", "", "peer", "", "ratio");
    for (size_t suite = 0; suite < COUNT_OF(suites); suite++) {
        suites[suite]();
    }
    bench_require(json_array_size(results) > 0, "no row starts with '%s'", prefix);
    bench_require(json_dump_file(results, RESULTS_FILE, JSON_INDENT(2) | JSON_REAL_PRECISION(5)) == 0,
                  "cannot write %s", RESULTS_FILE);
    printf("Wrote %s\n", RESULTS_FILE);
    json_decref(results);
    return 0;
}
