/* Snapshots, hashes, diffs and the sync test. */
#include <stdlib.h>
#include <string.h>

#include "state/actors.h"
#include "support/scenes.h"

#define REFERENCE "include: games/reference/game.yaml"

static void restoring_into_another_world_on_every_tick_changes_nothing(void **) {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rp_rules *rules = scene_rules(scene);
        rp_world *steady = scene_world(rules, (rp_world_desc){ .seed = 3 });
        rp_world *relay[] = { scene_world(rules, (rp_world_desc){ .seed = 3 }), scene_world(rules, (rp_world_desc){}) };
        for (uint32_t tick = 0; tick < 600; tick++) {
            scene_play(steady, 1);
            scene_play(relay[tick % 2], 1);
            assert_same_state(steady, relay[tick % 2]);
            assert_same_events(steady, relay[tick % 2]);
            copy_by_snapshot(relay[tick % 2], relay[1 - tick % 2]);
        }
        rp_world_destroy(steady);
        rp_world_destroy(relay[0]);
        rp_world_destroy(relay[1]);
        rp_rules_destroy(rules);
    }
}

static void every_scene_passes_the_sync_test(void **) {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rp_rules *rules = scene_rules(scene);
        rp_world_desc desc = { .history_ticks = scene % 2 ? 0 : 12, .hooks = scene < 2 ? scene_hooks() : (rp_hooks){} };
        rp_world *tested = scene_world(rules, desc);
        rp_world *plain = scene_world(rules, desc);
        rp_sync_test *test = rp_sync_test_create(tested, 0, nullptr);
        for (uint32_t tick = 0; tick < 300; tick++) {
            scene_play(tested, 1);
            scene_play(plain, 1);
            rp_difference difference;
            if (rp_sync_test_check(test, &difference) != RP_OK) {
                fail_msg("scene %u, tick %u: %s was %s, then %s", scene, (unsigned)difference.tick, difference.field,
                         difference.first, difference.second);
            }
            assert_same_state(tested, plain);
            assert_same_events(tested, plain);
        }
        rp_sync_test_destroy(test);
        rp_world_destroy(tested);
        rp_world_destroy(plain);
        rp_rules_destroy(rules);
    }
}

static double count_calls(void *calls, const rp_event *blow) {
    return blow->amount + (*(int *)calls)++;
}

static void the_sync_test_names_what_an_impure_hook_changed(void **) {
    int calls = 0;
    game played = game_begin(REFERENCE, &(rp_world_desc){ .hooks = { &calls, .modify_hit = count_calls } });
    game_spawn(&played, "soldier", 1, 0, 0);
    rp_actor victim = game_spawn(&played, "soldier", 2, 0, 5);
    rp_sync_test *test = rp_sync_test_create(played.world, 0, nullptr);
    rp_error error;
    assert_null(rp_sync_test_create(played.world, 0, &error));
    assert_int_equal(error.status, RP_ERROR_STATE);
    game_wait(&played, 3);
    assert_int_equal(rp_sync_test_check(test, nullptr), RP_OK);

    game_command(&played, (rp_command){ RP_COMMAND_DAMAGE, .actor = victim, .amount = 10 });
    game_wait(&played, 2);
    uint64_t hash = rp_world_hash(played.world);
    rp_difference difference;
    assert_int_equal(rp_sync_test_check(test, &difference), RP_ERROR_DIVERGED);
    assert_int_equal(difference.tick, 4);
    assert_int_equal(difference.actor, victim);
    assert_string_equal(difference.field, "actors[2].attributes[health].current");
    assert_string_equal(difference.first, "90");
    assert_string_equal(difference.second, "89");
    assert_int_equal(rp_world_hash(played.world), hash);
    rp_sync_test_destroy(test);
    game_end(&played);
}

static void a_hash_sees_saved_fields_and_nothing_else(void **) {
    game played = game_begin(REFERENCE, nullptr);
    actor_state *actor = find_actor(played.world, game_spawn(&played, "soldier", 1, 0, 0));
    rp_world *copy = scene_world(played.rules, (rp_world_desc){});
    copy_by_snapshot(played.world, copy);
    actor->position.x = -0.0f;
    actor->watches = UINT64_MAX;
    actor->flags |= ACTOR_HEARD;
    assert_same_state(played.world, copy);

    item_in_hand(played.world, actor)->count = 2;
    rp_difference difference;
    assert_int_equal(rp_world_diff(played.world, copy, &difference), 1);
    assert_string_equal(difference.field, "actors[1].groups[hands].slots[0].count");
    assert_int_not_equal(rp_world_hash(played.world), rp_world_hash(copy));
    rp_world_destroy(copy);
    game_end(&played);
}

static void a_snapshot_of_other_rules_or_cut_short_changes_nothing(void **) {
    game played = game_begin(REFERENCE, nullptr);
    game other = game_begin(REFERENCE "\nfriendly_fire: true", nullptr);
    rp_world *slower = scene_world(played.rules, (rp_world_desc){ .tick_rate = 30 });
    scene_play(played.world, 20);
    blob snapshot = blob_written(rp_world_snapshot, played.world);
    scene_play(played.world, 1);
    uint64_t hash = rp_world_hash(played.world);
    assert_int_equal(rp_world_restore(other.world, snapshot.bytes, snapshot.size), RP_ERROR_FORMAT);
    assert_int_equal(rp_world_restore(slower, snapshot.bytes, snapshot.size), RP_ERROR_FORMAT);
    assert_int_equal(rp_world_restore(played.world, snapshot.bytes, snapshot.size - 1), RP_ERROR_FORMAT);
    assert_int_equal(rp_world_restore(played.world, snapshot.bytes, 3), RP_ERROR_FORMAT);
    assert_int_equal(rp_world_restore(played.world, snapshot.bytes + 1, snapshot.size - 1), RP_ERROR_FORMAT);
    assert_int_equal(rp_world_restore(played.world, nullptr, 0), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_world_hash(played.world), hash);
    free(snapshot.bytes);
    rp_world_destroy(slower);
    game_end(&other);
    game_end(&played);
}

static void a_snapshot_is_as_large_as_what_is_alive(void **) {
    enum { CROWD = 10000 };
    game played = game_begin(REFERENCE, nullptr);
    assert_in_range(rp_world_snapshot(played.world, nullptr, 0), 1, 1000);
    static rp_actor crowd[CROWD];
    for (uint32_t index = 0; index < CROWD; index++) {
        crowd[index] = game_spawn(&played, "soldier", 1, (float)index, 0);
        game_command(&played, (rp_command){ RP_COMMAND_DAMAGE, .actor = crowd[index], .amount = 1 });
    }
    blob full = blob_written(rp_world_snapshot, played.world);
    uint64_t full_hash = rp_world_hash(played.world);
    for (uint32_t index = 0; index < CROWD; index++) {
        if (index % 1000 != 999) {
            game_command(&played, (rp_command){ RP_COMMAND_REMOVE, .actor = crowd[index] });
        }
    }
    game_wait(&played, 1);
    assert_in_range(rp_world_snapshot(played.world, nullptr, 0), 1, full.size / 100);

    rp_world *copy = scene_world(played.rules, (rp_world_desc){});
    assert_ok(copy, rp_world_restore(copy, full.bytes, full.size));
    assert_int_equal(rp_world_hash(copy), full_hash);
    copy_by_snapshot(played.world, copy);
    assert_same_state(played.world, copy);
    assert_int_not_equal(rp_actor_spawn(copy, &(rp_actor_desc){ rp_name_of("soldier") }), crowd[0]);
    game_wait(&played, 200);
    assert_amount(game_attribute(&played, crowd[CROWD - 1], "health"), 100);
    free(full.bytes);
    rp_world_destroy(copy);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_into_another_world_on_every_tick_changes_nothing),
        cmocka_unit_test(every_scene_passes_the_sync_test),
        cmocka_unit_test(the_sync_test_names_what_an_impure_hook_changed),
        cmocka_unit_test(a_hash_sees_saved_fields_and_nothing_else),
        cmocka_unit_test(a_snapshot_of_other_rules_or_cut_short_changes_nothing),
        cmocka_unit_test(a_snapshot_is_as_large_as_what_is_alive),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
