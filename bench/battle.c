/* The battle rows: whole ticks of bots that fight in the arena, with their thinking and the reading of every event. */
#include <inttypes.h>
#include <stdio.h>

#include "bench.h"
#include "support/battle.h"

/* Long enough for the first wave to meet, die and come back. */
constexpr int WARM_UP_TICKS = 900;
constexpr int TICKS_IN_PASS = 60;

static void play_a_second(void *fight) {
    for (int tick = 0; tick < TICKS_IN_PASS; tick++) {
        battle_step(fight);
    }
}

/* Returns microseconds a tick, or 0 if the row was not asked for. */
static double measure(uint32_t bot_count, size_t passes, double budget) {
    char name[32];
    snprintf(name, sizeof name, "battle/%" PRIu32, bot_count);
    if (!bench_wants(name)) {
        return 0;
    }
    battle fight = battle_create(SOURCE_DIRECTORY, bot_count, nullptr);
    for (int tick = 0; tick < WARM_UP_TICKS; tick += TICKS_IN_PASS) {
        play_a_second(&fight);
    }
    battle before = fight;
    double time = bench_time(play_a_second, &fight, passes) / TICKS_IN_PASS;
    bench_require(fight.hits > before.hits && fight.deaths > before.deaths, "nobody fought in %s", name);

    char note[96];
    double seconds = (double)passes + 1;
    snprintf(note, sizeof note, "each second: %.0f shots, %.0f hits, %.1f deaths",
             (double)(fight.shots - before.shots) / seconds, (double)(fight.hits - before.hits) / seconds,
             (double)(fight.deaths - before.deaths) / seconds);
    bench_report(&(bench_row){ .name = name, .ours = time, .unit = "us", .budget = budget, .note = note });
    battle_destroy(&fight);
    return time;
}

void bench_battle() {
    measure(64, 201, 40);
    double thousand = measure(1000, 21, 0);
    double ten_thousand = measure(10000, 7, 8000);
    if (thousand > 0 && ten_thousand > 0) {
        bench_report(&(bench_row){ .name = "battle/growth",
                                   .ours = ten_thousand / thousand,
                                   .unit = "times",
                                   .budget = 13,
                                   .note = "battle/10000 over battle/1000" });
    }
}
