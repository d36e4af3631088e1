/* Compiles rules with many items and as many effects, from text to a validated pack. */
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

typedef struct workload {
    char *text;
    size_t size;
    uint32_t count;
} workload;

static workload write_rules(uint32_t count) {
    workload work = { bench_allocate(count + 1, 512), 0, count };
    char *end = work.text;
    end += sprintf(end, "actors:\n  hero: {attributes: {health: {max: 100}, attack: 10, speed: 6}}\nitems:\n");
    for (uint32_t index = 0; index < count; index++) {
        end += sprintf(end,
                       "  item_%u:\n    tags: item.kind_%u\n    attributes: {wear: {max: %u}}\n"
                       "    equipped: {modifiers: {attack: {add: %u}}, effects: effect_%u}\n",
                       index, index % 100, 50 + index % 50, index % 30, index);
    }
    end += sprintf(end, "effects:\n");
    for (uint32_t index = 0; index < count; index++) {
        end +=
            sprintf(end,
                    "  effect_%u:\n    values: {power: %u}\n    duration: 5s\n    every: 1s\n"
                    "    modifiers: {speed: {percent: -power}}\n    do:\n      - damage: power * source.attack / 10\n",
                    index, index % 20);
    }
    work.size = (size_t)(end - work.text);
    return work;
}

static void compile(void *context) {
    const workload *work = context;
    rp_error error;
    rp_rules *rules = rp_rules_compile(work->text, work->size, "many.yaml", nullptr, &error);
    bench_require(rules != nullptr, "%s", error.message);
    bench_require(rp_rules_names(rules, RP_KIND_ITEM, nullptr, 0) == work->count, "items went missing");
    rp_rules_destroy(rules);
}

static double milliseconds_for(uint32_t count) {
    workload work = write_rules(count);
    double time = bench_time(compile, &work, 5) / 1000;
    free(work.text);
    return time;
}

void bench_compile() {
    if (bench_wants("compile/10000")) {
        double time = milliseconds_for(10000);
        char note[64];
        (void)snprintf(note, sizeof note, "%.1f times as long as a tenth as many", time / milliseconds_for(1000));
        bench_report(&(bench_row){ .name = "compile/10000", .ours = time, .unit = "ms", .budget = 500, .note = note });
    }
}
