/* Rows that time another program: the bindings by their CPU time, and `riposte balance` by the wall clock. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"
#include "support/battle.h"

enum { WARM_SECONDS = 60, TIMED_SECONDS = 201, DUELS = 3000 };

#define QUOTED(path) "'" path "'"

static void play_a_second(void *fight) {
    for (int tick = 0; tick < 60; tick++) {
        battle_step(fight);
    }
}

static void write_pack(const rp_rules *rules) {
    size_t size = rp_rules_pack(rules, nullptr, 0);
    void *pack = bench_allocate(size, 1);
    rp_rules_pack(rules, pack, size);
    FILE *file = fopen(BUILD_DIRECTORY "/battle.pack", "wb");
    bench_require(file && fwrite(pack, 1, size, file) == size && fclose(file) == 0, "cannot write battle.pack");
    free(pack);
}

/* The same ticks in C and through the binding, which must end in the same state. */
static void time_binding(const char *row, const char *built, const char *target, const char *program, double budget) {
    if (!bench_wants(row)) {
        return;
    }
    if (access(built, R_OK) != 0) {
        printf("%s is left out until `make %s` has been run\n", row, target);
        return;
    }
    battle fight = battle_create(SOURCE_DIRECTORY, 64, nullptr);
    write_pack(fight.rules);
    for (int second = 1; second < WARM_SECONDS; second++) {
        play_a_second(&fight);
    }
    double native = bench_time(play_a_second, &fight, TIMED_SECONDS) / 60;

    char line[1024];
    snprintf(line, sizeof line, "%s " QUOTED(BUILD_DIRECTORY "/battle.pack") " %d %d", program, WARM_SECONDS,
             TIMED_SECONDS);
    FILE *output = popen(line, "r");
    bench_require(output && fgets(line, sizeof line, output) && pclose(output) == 0, "%s did not run", row);
    char *rest;
    double time = strtod(line, &rest);
    bench_require(strtoull(rest, &rest, 10) == fight.hits && strtoull(rest, nullptr, 16) == rp_world_hash(fight.world),
                  "%s played another battle than C did", row);
    snprintf(line, sizeof line, "%.1f us a tick against %.1f in C, to the same hash", time, native);
    bench_report(&(bench_row){ .name = row, .ours = time / native, .unit = "times C", .budget = budget, .note = line });
    battle_destroy(&fight);
}

static double duels_a_second(int threads) {
    char command[1024];
    snprintf(command, sizeof command,
             QUOTED(BUILD_DIRECTORY
                    "/riposte") " balance --loadouts soldier --seconds 10 --fights %d --threads %d >/dev/null",
             DUELS, threads);
    double rates[3];
    for (size_t pass = 0; pass < COUNT_OF(rates); pass++) {
        struct timespec start;
        struct timespec end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        bench_require(system(command) == 0, "riposte balance did not run");
        clock_gettime(CLOCK_MONOTONIC, &end);
        rates[pass] = DUELS / ((double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9);
    }
    return bench_median(rates, COUNT_OF(rates));
}

void bench_programs() {
    if (bench_wants("balance/duels")) {
        double alone = duels_a_second(1);
        bench_report(&(bench_row){
            .name = "balance/duels", .ours = alone, .unit = "a second", .budget = 1000, .more_is_better = true });
        bench_report(&(bench_row){ .name = "balance/duels/2",
                                   .ours = duels_a_second(2) / alone,
                                   .unit = "times",
                                   .budget = 1.8,
                                   .more_is_better = true,
                                   .note = "two threads over one" });
    }
    time_binding("js/battle/64", SOURCE_DIRECTORY "/bindings/js/dist/index.js", "js",
                 "node " QUOTED(SOURCE_DIRECTORY "/bindings/js/bench.ts"), 2.5);
    time_binding("csharp/battle/64", BUILD_DIRECTORY "/csharp/Battle.exe", "csharp",
                 "LD_LIBRARY_PATH=" QUOTED(BUILD_DIRECTORY) " mono " QUOTED(BUILD_DIRECTORY "/csharp/Battle.exe"), 1.3);
}
