/* Recording, playing, seeking, and replays that are cut short or wrong. */
#include <stdlib.h>
#include <string.h>

#include "replay/journal.h"
#include "support/scenes.h"

enum { TICKS = 200, KEYFRAME_TICKS = 50 };

typedef struct recording {
    blob file;
    uint64_t hashes[TICKS + 1];
    uint32_t event_counts[TICKS + 1];
    uint64_t pasts[TICKS + 1];
} recording;

static void take(rp_recorder *recorder, blob *file) {
    size_t size;
    const void *bytes = rp_recorder_take(recorder, &size);
    blob_append(file, bytes, size);
}

static void close_recording(rp_recorder *recorder, blob *file) {
    assert_int_equal(rp_recorder_finish(recorder), RP_OK);
    take(recorder, file);
    rp_recorder_destroy(recorder);
}

/* Of all the hitboxes that an input could rewind to. */
static uint64_t hash_past(rp_world *world) {
    uint64_t hash = 0;
    for (uint32_t body = 1; body < world->state.actors.count; body++) {
        for (uint32_t back = 1; back <= world->desc.history_ticks; back++) {
            rp_hitbox seen[32];
            uint32_t count = rp_hitscene_hitboxes(world->scene, body, (float)back + 0.5f * (float)(back % 2), seen, 32);
            for (const rp_hitbox *shape = seen; shape < seen + count; shape++) {
                const float numbers[] = { shape->position.x + 0.0f, shape->extent.z + 0.0f, shape->rotation.y + 0.0f,
                                          shape->rotation.w + 0.0f };
                hash = rpi_hash_bytes(hash, numbers, sizeof numbers);
            }
        }
    }
    return hash;
}

/* Starts in mid-fight. Nothing of the game outlives the call. */
static recording record(uint32_t scene, rp_world_desc desc, uint32_t start) {
    recording made = {};
    rp_rules *rules = scene_rules(scene);
    rp_world *world = scene_world(rules, desc);
    scene_play(world, start);
    rp_recorder *recorder = rp_recorder_create(world, &(rp_recorder_desc){ KEYFRAME_TICKS }, nullptr);
    made.hashes[0] = rp_world_hash(world);
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        scene_play(world, 1);
        made.hashes[tick] = rp_world_hash(world);
        made.pasts[tick] = hash_past(world);
        rp_world_events(world, &made.event_counts[tick]);
        take(recorder, &made.file);
    }
    close_recording(recorder, &made.file);
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return made;
}

static rp_replay *open_replay(blob file) {
    rp_error error;
    rp_replay *replay = rp_replay_create(file.bytes, file.size, nullptr, &error);
    if (!replay) {
        fail_msg("%s", error.message);
    }
    return replay;
}

static rp_status play_to_the_end(rp_replay *replay, uint32_t *steps) {
    rp_status status;
    for (*steps = 0; (status = rp_replay_step(replay, nullptr)) == RP_OK;) {
        ++*steps;
    }
    return status;
}

static void assert_at(rp_replay *replay, const recording *made, uint32_t tick) {
    uint32_t events;
    rp_world_events(rp_replay_world(replay), &events);
    assert_int_equal(rp_world_hash(rp_replay_world(replay)), made->hashes[tick]);
    assert_true(tick == 0 || hash_past(rp_replay_world(replay)) == made->pasts[tick]);
    assert_true(tick == 0 || events == made->event_counts[tick]);
}

static void a_replay_plays_and_seeks_without_the_game(void **) {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rp_world_desc desc = { .history_ticks = scene == 3 ? 4 : 0, .hooks = scene % 2 ? (rp_hooks){} : scene_hooks() };
        recording made = record(scene, desc, 100);
        rp_replay *replay = open_replay(made.file);
        rp_replay_info info;
        rp_replay_read(replay, &info);
        assert_memory_equal(&info, (&(rp_replay_info){ 100, 100 + TICKS, 2 + TICKS / KEYFRAME_TICKS }), sizeof info);
        for (uint32_t tick = 1; tick <= TICKS; tick++) {
            assert_int_equal(rp_replay_step(replay, nullptr), RP_OK);
            assert_at(replay, &made, tick);
        }
        assert_int_equal(rp_replay_step(replay, nullptr), RP_ENDED);
        static const uint32_t stops[] = { 75, 76, 0, TICKS, 50, 51, 51, 149, 1 };
        for (size_t stop = 0; stop < COUNT_OF(stops); stop++) {
            assert_int_equal(rp_replay_seek(replay, 100 + stops[stop], nullptr), RP_OK);
            assert_at(replay, &made, stops[stop]);
        }
        assert_int_equal(rp_replay_seek(replay, 99, nullptr), RP_ERROR_ARGUMENT);
        rp_replay_destroy(replay);
        free(made.file.bytes);
    }
}

/* The first step is spoilt, so a seek that went by way of it would fail. */
static void a_seek_among_past_poses_starts_from_the_last_keyframe(void **) {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        recording made = record(scene, (rp_world_desc){ .history_ticks = 4 + 15 * scene }, 100);
        cbor_reader in = cbor_open(made.file.bytes + sizeof REPLAY_MARK - 1, made.file.size - sizeof REPLAY_MARK + 1);
        for (entry read = { ENTRY_HEADER }; read.kind != CALL_STEP;) {
            assert_true(rpi_entry_read(&in, &read));
        }
        made.file.bytes[in.at - made.file.bytes - 1] ^= 1;
        rp_replay *replay = open_replay(made.file);
        assert_int_equal(rp_replay_seek(replay, 100 + KEYFRAME_TICKS, nullptr), RP_ERROR_DIVERGED);
        for (uint32_t stop = TICKS - KEYFRAME_TICKS + 2; stop > KEYFRAME_TICKS; stop -= KEYFRAME_TICKS / 2) {
            assert_int_equal(rp_replay_seek(replay, 100 + stop, nullptr), RP_OK);
            assert_at(replay, &made, stop);
        }
        rp_replay_destroy(replay);
        free(made.file.bytes);
    }
}

static void a_replay_follows_restores_reloads_and_custom_actions(void **) {
#define RITUAL(health)                                                                                                 \
    "actors: {monk: {attributes: {health: {max: " #health "}}, abilities: pray}}\n"                                    \
    "abilities: {pray: {input: pray, do: [{custom: omen}]}}"
    game played = game_begin(RITUAL(100), &(rp_world_desc){ .axes = RP_AXES_UNREAL, .hooks = scene_hooks() });
    game patched = game_begin(RITUAL(50), nullptr);
    rp_recorder *recorder = rp_recorder_create(played.world, nullptr, nullptr);
    rp_actor monk = game_spawn(&played, "monk", 1, 1, 2);
    blob snapshot = blob_written(rp_world_snapshot, played.world);
    game_wait(&played, 5);
    assert_ok(played.world, rp_world_restore(played.world, snapshot.bytes, snapshot.size));
    assert_ok(played.world, rp_world_reload(played.world, patched.rules));
    for (int prayer = 0; prayer < 4; prayer++) {
        game_press(&played, monk, "pray");
    }
    assert_true(game_attribute(&played, monk, "health") < 50);
    blob file = {};
    close_recording(recorder, &file);

    rp_replay *replay = open_replay(file);
    uint32_t steps;
    assert_int_equal(play_to_the_end(replay, &steps), RP_ENDED);
    assert_int_equal(steps, 9);
    assert_int_equal(rp_world_hash(rp_replay_world(replay)), rp_world_hash(played.world));
    rp_replay_destroy(replay);
    free(file.bytes);
    free(snapshot.bytes);
    game_end(&played);
    game_end(&patched);
}

static void a_recording_that_was_cut_plays_up_to_the_cut(void **) {
    recording made = record(0, (rp_world_desc){}, 0);
    uint32_t most_steps = 0;
    for (size_t size = made.file.size / 4; size < made.file.size; size += made.file.size / 23) {
        rp_replay *replay = open_replay((blob){ made.file.bytes, size });
        rp_replay_info info;
        rp_replay_read(replay, &info);
        uint32_t steps;
        assert_int_equal(play_to_the_end(replay, &steps), RP_ENDED);
        assert_true(info.cut_short && steps == info.last_tick && steps >= most_steps);
        most_steps = steps;
        rp_replay_destroy(replay);
    }
    assert_true(most_steps > TICKS * 3 / 4);
    assert_null(rp_replay_create(made.file.bytes, 100, nullptr, nullptr));
    free(made.file.bytes);
}

/* Damage to the last entry can look like a cut. */
static void no_damaged_replay_passes(void **) {
    recording made = record(0, (rp_world_desc){}, 0);
    for (size_t index = 0; index < made.file.size - END_ENTRY_SIZE; index += made.file.size / 61) {
        made.file.bytes[index] ^= 4;
        rp_replay *replay = rp_replay_create(made.file.bytes, made.file.size, nullptr, nullptr);
        uint32_t steps;
        assert_true(!replay || play_to_the_end(replay, &steps) != RP_ENDED);
        rp_replay_destroy(replay);
        made.file.bytes[index] ^= 4;
    }
    free(made.file.bytes);
}

static void a_divergence_is_found_at_its_tick_and_named_at_the_next_keyframe(void **) {
    game played = game_begin("include: games/reference/game.yaml", nullptr);
    rp_actor hero = game_spawn(&played, "soldier", 1, 0, 0);
    rp_recorder *recorder = rp_recorder_create(played.world, &(rp_recorder_desc){ 10 }, nullptr);
    game_wait(&played, 12);
    LIST_AT(actor_state, played.world, played.world->state.actors)[1].kills = 3; /* behind the recorder's back */
    game_wait(&played, 30);
    blob file = {};
    close_recording(recorder, &file);

    rp_replay *replay = open_replay(file);
    rp_error error;
    assert_int_equal(rp_replay_seek(replay, 15, &error), RP_ERROR_DIVERGED);
    assert_string_equal(error.message, "the replay diverges at tick 13");
    rp_difference difference;
    assert_int_equal(rp_replay_diff(replay, &difference), 1);
    assert_true(difference.tick == 20 && difference.actor == hero);
    assert_string_equal(difference.field, "actors[1].kills");
    assert_string_equal(difference.first, "3");
    assert_int_equal(rp_replay_seek(replay, 30, nullptr), RP_OK);
    rp_replay_destroy(replay);
    free(file.bytes);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_plays_and_seeks_without_the_game),
        cmocka_unit_test(a_seek_among_past_poses_starts_from_the_last_keyframe),
        cmocka_unit_test(a_replay_follows_restores_reloads_and_custom_actions),
        cmocka_unit_test(a_recording_that_was_cut_plays_up_to_the_cut),
        cmocka_unit_test(no_damaged_replay_passes),
        cmocka_unit_test(a_divergence_is_found_at_its_tick_and_named_at_the_next_keyframe),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
