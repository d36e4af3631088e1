/* The stress rows: lopsided jobs, each timed at two sizes. A row says how many times longer the job took when it was
 * ten times as large, so about 10 is linear and 100 is quadratic. */
#include <inttypes.h>
#include <math.h>
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

constexpr int TICKS = 30;
constexpr float SPACING = 3.0f;
constexpr int GROWTH_BUDGET = 30; /* the larger job also falls out of the cache */

typedef struct scene {
    rp_world *world;
    rp_input *inputs; /* one for each actor */
    uint32_t size, count;
    uint64_t events;
} scene;

static void require(const scene *stage, rp_status status) {
    bench_require(status == RP_OK, "%s", rp_world_error(stage->world));
}

static void spawn(scene *stage, const char *type, rp_vec3 position) {
    rp_actor_desc desc = { rp_name_of(type), 1 + stage->count % 2, RP_DRIVE_ALL, position };
    stage->inputs[stage->count].actor = rp_actor_spawn(stage->world, &desc);
    bench_require(stage->inputs[stage->count++].actor != 0, "%s", rp_world_error(stage->world));
}

static void spread(scene *stage, const char *type, float spacing) {
    uint32_t columns = (uint32_t)sqrt(stage->size);
    for (uint32_t index = 0; index < stage->size; index++) {
        uint32_t row = index / columns;
        spawn(stage, type, (rp_vec3){ spacing * (float)(index % columns), 0, spacing * (float)row });
    }
}

static void play(scene *stage, const char *button, uint32_t ticks) {
    for (uint32_t index = 0; index < stage->count; index++) {
        stage->inputs[index].buttons = button ? rp_rules_button(rp_world_rules(stage->world), button) : 0;
    }
    for (uint32_t count; ticks > 0; ticks--) {
        require(stage, rp_world_step(stage->world, stage->inputs, button ? stage->count : 0));
        rp_world_events(stage->world, &count);
        stage->events += count;
    }
}

/* ---- Scenes ---- */

static void empty(scene *) {
}

static void field(scene *stage) {
    spread(stage, "gunner", SPACING);
}

static void army(scene *stage) {
    spread(stage, "soldier", SPACING);
}

static void one_spot(scene *stage) {
    spread(stage, "gunner", 0);
}

static void chasers_on_one_spot(scene *stage) {
    spread(stage, "chaser", 0);
}

static void field_with_giant(scene *stage) {
    field(stage);
    spawn(stage, "giant", (rp_vec3){});
}

static void loner(scene *stage) {
    spawn(stage, "gunner", (rp_vec3){});
}

/* ---- Jobs ---- */

static void snapshot(scene *stage) {
    size_t size = rp_world_snapshot(stage->world, nullptr, 0);
    void *bytes = bench_allocate(size, 1);
    for (int pass = 0; pass < 10; pass++) {
        require(stage, rp_world_restore(stage->world, bytes, rp_world_snapshot(stage->world, bytes, size)));
    }
    free(bytes);
}

static void save(scene *stage) {
    size_t size = rp_world_save(stage->world, nullptr, 0);
    void *bytes = bench_allocate(size, 1);
    require(stage, rp_world_load(stage->world, bytes, rp_world_save(stage->world, bytes, size)));
    free(bytes);
}

static void remove_all(scene *stage) {
    for (uint32_t index = 0; index < stage->count; index++) {
        rp_command command = { .kind = RP_COMMAND_REMOVE, .actor = stage->inputs[index].actor };
        require(stage, rp_world_command(stage->world, &command));
    }
}

static void shoot(scene *stage) {
    play(stage, "primary", TICKS);
}

static void lob(scene *stage) {
    play(stage, "secondary", TICKS);
}

static void scan(scene *stage) {
    play(stage, "use", TICKS);
}

static void chop(scene *stage) {
    play(stage, "jump", TICKS);
}

static void chop_alone(scene *stage) {
    stage->count = 1;
    chop(stage);
}

/* They start on different ticks, so they end on different ticks too. */
static void pile_up(scene *stage, const char *effect) {
    for (uint32_t index = 1; index <= stage->size; index++) {
        rp_command command = { .kind = RP_COMMAND_APPLY, .actor = stage->inputs[0].actor, .name = rp_name_of(effect) };
        require(stage, rp_world_command(stage->world, &command));
        play(stage, nullptr, index % (stage->size / 10) == 0);
    }
    play(stage, nullptr, 60);
    bench_require(rp_actor_effects(stage->world, stage->inputs[0].actor, nullptr, 0) == 0, "an effect never ended");
}

static void bleed(scene *stage) {
    pile_up(stage, "bleed");
}

static void haste(scene *stage) {
    pile_up(stage, "haste");
}

static void replay(scene *stage) {
    spawn(stage, "gunner", (rp_vec3){});
    spawn(stage, "gunner", (rp_vec3){ 0, 0, SPACING });
    rp_recorder *recorder = rp_recorder_create(stage->world, nullptr, nullptr);
    play(stage, "primary", stage->size);
    require(stage, rp_recorder_finish(recorder));
    size_t size;
    const void *bytes = rp_recorder_take(recorder, &size);
    rp_replay *played = rp_replay_create(bytes, size, nullptr, nullptr);
    while (rp_replay_step(played, nullptr) == RP_OK) {
    }
    bench_require(rp_world_hash(rp_replay_world(played)) == rp_world_hash(stage->world), "the replay ended otherwise");
    for (uint32_t back = 1000; back < stage->size; back += 1000) {
        require(stage, rp_replay_seek(played, stage->size - back, nullptr));
    }
    rp_replay_destroy(played);
    rp_recorder_destroy(recorder);
}

typedef struct trial {
    const char *row;
    uint32_t size; /* the larger */
    void (*prepare)(scene *stage);
    void (*job)(scene *stage);
} trial;

static const trial trials[] = {
    { "stress/spawn", 20000, empty, army },
    { "stress/snapshot", 20000, army, snapshot },
    { "stress/save", 10000, army, save },
    { "stress/remove", 20000, army, remove_all },
    { "stress/shots", 20000, field, shoot },
    { "stress/projectiles", 10000, field, lob },
    { "stress/finds", 10000, field, scan },
    { "stress/strikes", 10000, field, chop },
    { "stress/giant/shots", 10000, field_with_giant, shoot },
    { "stress/giant/finds", 2000, field_with_giant, scan },
    { "stress/giant/strikes", 2000, field_with_giant, chop },
    { "stress/one_spot/shots", 2000, one_spot, shoot },
    { "stress/one_spot/strike", 20000, one_spot, chop_alone },
    { "stress/one_spot/locks", 1000, chasers_on_one_spot, shoot },
    { "stress/effects/periodic", 10000, loner, bleed },
    { "stress/effects/modifiers", 5000, loner, haste },
    { "stress/replay", 100000, empty, replay },
};

/* In milliseconds. */
static double time_trial(const rp_rules *rules, const trial *test, uint32_t size, uint64_t *events) {
    scene stage = { rp_world_create(rules, nullptr, nullptr), bench_allocate(size + 1, sizeof(rp_input)), size };
    test->prepare(&stage);
    require(&stage, rp_world_step(stage.world, nullptr, 0));
    double start = bench_now();
    test->job(&stage);
    double time = (bench_now() - start) / 1000;
    *events = stage.events;
    rp_world_destroy(stage.world);
    free(stage.inputs);
    return time;
}

void bench_stress() {
    rp_error error;
    rp_rules *rules = rp_rules_open(SOURCE_DIRECTORY "/bench/stress.yaml", &error);
    bench_require(rules != nullptr, "%s", error.message);
    for (const trial *test = trials; test < trials + COUNT_OF(trials); test++) {
        if (!bench_wants(test->row)) {
            continue;
        }
        uint64_t events;
        double small = time_trial(rules, test, test->size / 10, &events);
        double large = time_trial(rules, test, test->size, &events);
        char note[96];
        snprintf(note, sizeof note, "%.1f ms for %" PRIu32 ", with %" PRIu64 " events", large, test->size, events);
        bench_report(&(bench_row){ test->row, large / small, "times", .budget = GROWTH_BUDGET, .note = note });
    }
    rp_rules_destroy(rules);
}
