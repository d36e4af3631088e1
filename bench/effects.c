/* The rows effects/N/MODE and idle/N. */
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "bench.h"

enum { WARM_TICKS = 600, TIMED_TICKS = 600 };

static const char rules_text[] =
    "include: games/reference/game.yaml\n"
    "actors:\n"
    "  unit:\n"
    "    attributes: {max_health: 1000000, health: {max: max_health}, attack: 10, armor: 5, speed: 6, haste: 0,\n"
    "                 luck: 1, power: 20}\n"
    "    effects: [training, gear, blessing, talent]\n"
    "effects:\n"
    "  training: {duration: forever, modifiers: {attack: {add: 2}, speed: {add: 0.5}}}\n"
    "  gear: {duration: forever, modifiers: {armor: {add: 10}, max_health: {percent: 10}}}\n"
    "  blessing: {duration: forever, modifiers: {luck: {multiply: 2}, attack: {percent: 15}}}\n"
    "  talent: {duration: forever, modifiers: {haste: {add: 5}, power: {percent: 20}}}\n"
    "  steady: {duration: 5s, stacks: {limit: 3}, grants: state.buffed, modifiers: {attack: {add: 3}, speed: {percent: "
    "10}}}\n"
    "  churn: {extends: steady, duration: 7t}\n"
    "  bleed: {duration: 3s, every: 0.5s, do: {damage: 2}}\n"
    "  blow: {do: {damage: source.attack}}\n";

typedef struct workload {
    rp_world *world;
    rp_actor *actors;
    rp_command *commands;
    double *speeds;
    uint32_t count;
    rp_name buff, bleed, blow, speed;
    uint64_t seed;
    uint64_t events, hits, deaths;
    double total_speed;
} workload;

static uint32_t draw(workload *work, uint32_t below) {
    work->seed = hash_mix(work->seed, 0);
    return (uint32_t)((work->seed >> 32) * below >> 32);
}

static void apply_to_some(workload *work, rp_name effect, uint32_t count) {
    for (rp_command *command = work->commands; command < work->commands + count; command++) {
        uint32_t target = draw(work, work->count);
        uint32_t source = draw(work, work->count - 1);
        command->kind = RP_COMMAND_APPLY;
        command->name = effect;
        command->actor = work->actors[target];
        command->source = work->actors[source + (source >= target)];
    }
    bench_require(rp_world_commands(work->world, work->commands, count) == RP_OK, "%s", rp_world_error(work->world));
}

static void step_and_read(void *context) {
    workload *work = context;
    bench_require(rp_world_step(work->world, nullptr, 0) == RP_OK, "the step failed");
    uint32_t count;
    const rp_event *events = rp_world_events(work->world, &count);
    for (uint32_t index = 0; index < count; index++) {
        work->hits += events[index].kind == RP_EVENT_DAMAGE;
        work->deaths += events[index].kind == RP_EVENT_DEATH;
    }
    work->events += count;
}

static void effects_tick(void *context) {
    workload *work = context;
    apply_to_some(work, work->buff, work->count / 10);
    apply_to_some(work, work->bleed, work->count / 20);
    apply_to_some(work, work->blow, work->count / 4);
    step_and_read(work);
    rp_actors_attribute(work->world, work->actors, work->count, work->speed, work->speeds);
    for (uint32_t index = 0; index < work->count; index++) {
        work->total_speed += work->speeds[index];
    }
}

static workload populate(const rp_rules *rules, const char *type, uint32_t count) {
    workload work = { .world = rp_world_create(rules, nullptr, nullptr),
                      .actors = bench_allocate(count, sizeof(rp_actor)),
                      .commands = bench_allocate(count, sizeof(rp_command)),
                      .speeds = bench_allocate(count, sizeof(double)),
                      .count = count,
                      .bleed = rp_name_of("bleed"),
                      .blow = rp_name_of("blow"),
                      .speed = rp_name_of("speed") };
    for (uint32_t index = 0; index < count; index++) {
        rp_actor_desc desc = { .type = rp_name_of(type),
                               .position = { (float)(index % 100) * 5, 0, (float)index / 20 } };
        work.actors[index] = rp_actor_spawn(work.world, &desc);
        bench_require(work.actors[index] != 0, "%s", rp_world_error(work.world));
    }
    return work;
}

static void disband(workload *work) {
    rp_world_destroy(work->world);
    free(work->actors);
    free(work->commands);
    free(work->speeds);
}

static void run_effects(const rp_rules *rules, uint32_t count, const char *mode, double budget) {
    char name[64];
    (void)snprintf(name, sizeof name, "effects/%u/%s", count, mode);
    if (!bench_wants(name)) {
        return;
    }
    workload work = populate(rules, "unit", count);
    work.buff = rp_name_of(mode);
    for (int tick = 1; tick < WARM_TICKS; tick++) {
        effects_tick(&work);
    }
    double time = bench_time(effects_tick, &work, TIMED_TICKS);
    double ticks = WARM_TICKS + TIMED_TICKS;
    bench_require(work.deaths == 0 && (double)work.hits > ticks * count / 2 && work.total_speed > 6.5 * ticks * count,
                  "%s did not do its work", name);
    char note[96];
    (void)snprintf(note, sizeof note, "%.0f events a tick, %.1f KB an actor", (double)work.events / ticks,
                   (double)rp_world_snapshot(work.world, nullptr, 0) / count / 1000);
    bench_report(&(bench_row){ .name = name, .ours = time, .unit = "us", .budget = budget, .note = note });
    disband(&work);
}

static void run_idle(const rp_rules *rules) {
    if (bench_wants("idle/10000")) {
        workload work = populate(rules, "soldier", 10000);
        double time = bench_time(step_and_read, &work, TIMED_TICKS);
        bench_report(&(bench_row){ .name = "idle/10000", .ours = time, .unit = "us", .budget = 20 });
        disband(&work);
    }
}

void bench_effects() {
    rp_error error;
    rp_rules *rules =
        rp_rules_compile(rules_text, strlen(rules_text), SOURCE_DIRECTORY "/effects.yaml", nullptr, &error);
    bench_require(rules != nullptr, "%s", error.message);
    run_effects(rules, 1000, "steady", 50);
    run_effects(rules, 1000, "churn", 50);
    run_effects(rules, 10000, "steady", 800);
    run_effects(rules, 10000, "churn", 800);
    run_idle(rules);
    rp_rules_destroy(rules);
}
