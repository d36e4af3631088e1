/* Fails every allocation in turn: nothing crashes or leaks, and what fails is either undone or restored from. */
#include <stdlib.h>

#include "replay/brawl.h"
#include "state/world.h"
#include "support/scenes.h"

typedef struct budget {
    uint32_t calls;
    uint32_t failing; /* the number of the call that fails, from 1 */
    bool and_later;
    int blocks;
} budget;

static void *resize(void *data, void *block, size_t size) {
    budget *memory = data;
    if (size == 0) {
        memory->blocks--;
        free(block);
        return nullptr;
    }
    memory->calls++;
    if (memory->failing && (memory->and_later ? memory->calls >= memory->failing : memory->calls == memory->failing)) {
        return nullptr;
    }
    memory->blocks += !block;
    return realloc(block, size);
}

static rp_rules *rules;
static rp_rules *other_rules;
static blob world_save;
static blob actor_save;
static blob replay_file;

static int set_up(void **) {
    rules = scene_rules(0);
    other_rules = scene_rules(2);
    rp_world *world = scene_world(rules, (rp_world_desc){ .hooks = scene_hooks() });
    rp_recorder *recorder = rp_recorder_create(world, &(rp_recorder_desc){ 10 }, nullptr);
    scene_play(world, 40);
    rp_actor first;
    rp_world_actors(world, &first, 1);
    world_save = blob_written(rp_world_save, world);
    actor_save = blob_of_actor(world, first);
    rp_world_reload(world, other_rules);
    rp_recorder_finish(recorder);
    size_t size;
    const void *bytes = rp_recorder_take(recorder, &size);
    blob_append(&replay_file, bytes, size);
    rp_recorder_destroy(recorder);
    rp_world_destroy(world);
    return 0;
}

static int tear_down(void **) {
    free(world_save.bytes);
    free(actor_save.bytes);
    free(replay_file.bytes);
    rp_rules_destroy(rules);
    rp_rules_destroy(other_rules);
    return 0;
}

/* Runs the trial until it makes too few allocations to reach the one that fails. */
static void fail_each_allocation(void (*trial)(budget *memory, uint32_t failing, int variant), int variant) {
    for (int and_later = 0; and_later < 2; and_later++) {
        budget memory;
        uint32_t failing = 0;
        do {
            memory = (budget){ .and_later = and_later };
            trial(&memory, ++failing, variant);
            assert_int_equal(memory.blocks, 0);
        } while (memory.calls >= failing);
    }
}

static void arm(budget *memory, uint32_t failing) {
    memory->calls = 0;
    memory->failing = failing;
}

static rp_world_desc desc_of(budget *memory, uint32_t history_ticks) {
    return (rp_world_desc){ .flags = RP_WORLD_EXPLAIN,
                            .history_ticks = history_ticks,
                            .level = scene_level(),
                            .allocator = { resize, memory } };
}

/* A failed tick is played again from a snapshot, and the game ends as if nothing had happened. */
static void play(budget *memory, uint32_t failing, int history_ticks) {
    static uint64_t endings[2];
    arm(memory, failing);
    rp_error error;
    rp_world_desc desc = desc_of(memory, (uint32_t)history_ticks);
    rp_world *world = rp_world_create(rules, &desc, &error);
    if (!world) {
        assert_int_equal(error.status, RP_ERROR_MEMORY);
        return;
    }
    for (int tick = 0; tick < 60; tick++) {
        blob before = blob_written(rp_world_snapshot, world);
        if (rpi_brawl_tick(world) != RP_OK) {
            memory->failing = 0;
            assert_ok(world, rp_world_restore(world, before.bytes, before.size));
            scene_play(world, 1);
        }
        free(before.bytes);
    }
    uint64_t *ending = &endings[history_ticks > 0];
    *ending = *ending ? *ending : rp_world_hash(world);
    assert_int_equal(rp_world_hash(world), *ending);
    rp_world_destroy(world);
}

static void a_world_recovers_from_any_failed_tick(void **) {
    fail_each_allocation(play, 0);
    fail_each_allocation(play, 4);
}

/* From BULK on, a command's work has no bound that could be reserved, and it may fail the world as a step does. */
enum {
    LOAD,
    LOAD_ACTOR,
    RELOAD,
    RESTORE,
    SPAWN,
    GIVE,
    DAMAGE,
    APPLY,
    RESPAWN,
    REMOVE,
    BULK,
    EXPLODE,
    START,
    CHANGE_COUNT
};

static rp_status make_change(rp_world *world, int change, rp_actor actor, blob snapshot) {
    rp_command commands[CHANGE_COUNT] = {
        [SPAWN] = { RP_COMMAND_SPAWN, .name = rp_name_of("duelist") },
        [GIVE] = { RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("sword"), .count = 10 },
        [BULK] = { RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("sword"), .count = 2000 },
        [DAMAGE] = { RP_COMMAND_DAMAGE, .actor = actor, .amount = 1000 },
        [EXPLODE] = { RP_COMMAND_EXPLODE, .amount = 1000, .radius = 50, .point.y = 1 },
        [APPLY] = { RP_COMMAND_APPLY, .actor = actor, .source = actor, .name = rp_name_of("link") },
        [START] = { RP_COMMAND_START, .actor = actor, .name = rp_name_of("shoot") },
        [RESPAWN] = { RP_COMMAND_RESPAWN, RP_COMMAND_FRESH_ITEMS, actor },
        [REMOVE] = { RP_COMMAND_REMOVE, .actor = actor },
    };
    switch (change) {
    case LOAD:
        return rp_world_load(world, world_save.bytes, world_save.size);
    case LOAD_ACTOR:
        return rp_actor_load(world, actor_save.bytes, actor_save.size, nullptr);
    case RELOAD:
        return rp_world_reload(world, other_rules);
    case RESTORE:
        return rp_world_restore(world, snapshot.bytes, snapshot.size);
    default:
        return rp_world_command(world, &commands[change]);
    }
}

static void change_world(budget *memory, uint32_t failing, int change) {
    rp_world *source = scene_world(rules, (rp_world_desc){});
    rp_world *world = scene_world(rules, desc_of(memory, 4));
    rp_actor actor = 0;
    for (uint32_t index = 0; index < 110; index++) {
        actor = rp_actor_spawn(index < 10 ? world : source, &(rp_actor_desc){ rp_name_of("soldier") });
    }
    rp_world_actors(world, &actor, 1);
    blob snapshot = blob_written(rp_world_snapshot, source);
    uint64_t hash = rp_world_hash(world);
    uint32_t events = world->pending.events.count;

    arm(memory, failing);
    rp_status status = make_change(world, change, actor, snapshot);
    memory->failing = 0;
    uint32_t calls = memory->calls;
    if (status != RP_OK) {
        assert_int_equal(status, RP_ERROR_MEMORY);
        if (change >= BULK && world->failed) {
            assert_int_equal(rp_world_save(world, nullptr, 0), 0);
            assert_int_equal(rp_world_step(world, nullptr, 0), RP_ERROR_STATE);
            assert_ok(world, rp_world_restore(world, snapshot.bytes, snapshot.size));
        } else if (rp_world_hash(world) != hash || world->pending.events.count != events || world->rules != rules) {
            fail_msg("change %d was half made when allocation %u failed", change, failing);
        }
        assert_ok(world, make_change(world, change, actor, snapshot));
    }
    scene_play(world, 2);
    memory->calls = calls;
    free(snapshot.bytes);
    rp_world_destroy(world);
    rp_world_destroy(source);
}

static void a_change_is_made_whole_or_not_at_all(void **) {
    for (int change = 0; change < CHANGE_COUNT; change++) {
        fail_each_allocation(change_world, change);
    }
}

static void observe(budget *memory, uint32_t failing, int) {
    rp_world_desc desc = desc_of(memory, 0);
    desc.hooks = scene_hooks();
    rp_world *world = scene_world(rules, desc);
    arm(memory, failing);
    rp_recorder *recorder = rp_recorder_create(world, &(rp_recorder_desc){ 5 }, nullptr);
    rp_sync_test *test = rp_sync_test_create(world, 2, nullptr);
    for (int tick = 0; tick < 12 && rpi_brawl_tick(world) == RP_OK; tick++) {
        assert_int_not_equal(rp_sync_test_check(test, nullptr), RP_ERROR_DIVERGED);
    }
    if (recorder) {
        rp_recorder_finish(recorder);
        size_t size;
        const void *bytes = rp_recorder_take(recorder, &size);
        rp_replay *replay = rp_replay_create(bytes, size, nullptr, nullptr);
        rp_error error;
        while (rp_replay_step(replay, &error) == RP_OK) {
        }
        assert_int_equal(error.status, RP_ENDED);
        rp_replay_destroy(replay);
    }
    rp_sync_test_destroy(test);
    rp_recorder_destroy(recorder);
    rp_world_destroy(world);
}

static void what_was_recorded_before_memory_ran_out_still_plays(void **) {
    fail_each_allocation(observe, 0);
}

static void play_replay(budget *memory, uint32_t failing, int) {
    arm(memory, failing);
    rp_error error;
    rp_replay_desc desc = { .allocator = { resize, memory } };
    rp_replay *replay = rp_replay_create(replay_file.bytes, replay_file.size, &desc, &error);
    while (replay && rp_replay_step(replay, &error) == RP_OK) {
    }
    assert_true(error.status == RP_ENDED || error.status == RP_ERROR_MEMORY);
    rp_replay_destroy(replay);
}

static void a_replay_says_that_memory_ran_out(void **) {
    fail_each_allocation(play_replay, 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_recovers_from_any_failed_tick),
        cmocka_unit_test(a_change_is_made_whole_or_not_at_all),
        cmocka_unit_test(what_was_recorded_before_memory_ran_out_still_plays),
        cmocka_unit_test(a_replay_says_that_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
