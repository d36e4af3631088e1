/* The snapshot and rollback rows: what a rollback game pays on each frame, in the battle of 64. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "support/battle.h"

constexpr int BOTS = 64;
constexpr int WARM_UP_TICKS = 900;
constexpr int ROLLBACK_TICKS = 8;
constexpr int MOMENTS = 31; /* of the fight, a second apart, since its state grows and shrinks */
constexpr int CAPACITY = 1 << 22;

typedef struct rollback {
    rp_world *world;
    void *snapshot;
    size_t size;
    rp_input inputs[ROLLBACK_TICKS][BOTS];
    uint32_t counts[ROLLBACK_TICKS];
} rollback;

static void save_and_restore(void *context) {
    rollback *frames = context;
    frames->size = rp_world_snapshot(frames->world, frames->snapshot, CAPACITY);
    bench_require(rp_world_restore(frames->world, frames->snapshot, frames->size) == RP_OK, "a restore failed");
}

static void restore_and_step(void *context) {
    rollback *frames = context;
    bench_require(rp_world_restore(frames->world, frames->snapshot, frames->size) == RP_OK, "a restore failed");
    for (uint32_t tick = 0; tick < ROLLBACK_TICKS; tick++) {
        rp_world_step(frames->world, frames->inputs[tick], frames->counts[tick]);
    }
}

static void play_and_remember(battle *fight, rollback *frames) {
    for (uint32_t tick = 0; tick < ROLLBACK_TICKS; tick++) {
        const rp_input *inputs = rp_bots_think(fight->bots, fight->world, &frames->counts[tick]);
        memcpy(frames->inputs[tick], inputs, frames->counts[tick] * sizeof *inputs);
        rp_world_step(fight->world, inputs, frames->counts[tick]);
    }
}

static void report(const char *name, double *samples, double budget, const char *note) {
    if (bench_wants(name)) {
        bench_report(&(bench_row){ name, bench_median(samples, MOMENTS), "us", .budget = budget, .note = note });
    }
}

void bench_state() {
    if (!bench_wants("snapshot/64") && !bench_wants("rollback/64")) {
        return;
    }
    battle fight = battle_create(SOURCE_DIRECTORY, BOTS, nullptr);
    rollback frames = { fight.world, bench_allocate(CAPACITY, 1) };
    double snapshots[MOMENTS];
    double rollbacks[MOMENTS];
    for (int moment = 0; moment < MOMENTS; moment++) {
        for (int tick = 0; tick < (moment == 0 ? WARM_UP_TICKS : 60 - ROLLBACK_TICKS); tick++) {
            battle_step(&fight);
        }
        snapshots[moment] = bench_time(save_and_restore, &frames, 51);
        play_and_remember(&fight, &frames);
        uint64_t hash = rp_world_hash(fight.world);
        rollbacks[moment] = bench_time(restore_and_step, &frames, 11);
        bench_require(rp_world_hash(fight.world) == hash, "a rollback ended in another state");
    }
    char note[64];
    snprintf(note, sizeof note, "%zu KB", frames.size / 1000);
    report("snapshot/64", snapshots, 10, note);
    report("rollback/64", rollbacks, 400, nullptr);
    free(frames.snapshot);
    battle_destroy(&fight);
}
