/* What a game that drives its own actors gives a world, and reads back. */
#include "support/game.h"

#include <string.h>

static const char rules[] =
    "rigs:\n"
    "  ball: {hitboxes: {name: core, sphere: {center: [0, 1, 0], radius: 0.5}, bone: {position: [0, 1, 0]}}}\n"
    "actors:\n"
    "  mage: {rig: ball, attributes: {health: {max: 100}}, abilities: [shoot, meteor, throw]}\n"
    "effects:\n"
    "  burn: {duration: 1s, every: 0.5s, do: {damage: 1}}\n"
    "abilities:\n"
    "  shoot: {input: shoot, do: {hitscan: {damage: 10}}}\n"
    "  meteor: {input: meteor, do: {explode: {damage: 30, radius: 2, inner: 1}}}\n"
    "  throw: {input: throw, do: {projectile: {damage: 1, speed: 6}}}\n";

static const rp_world_desc unreal = { .axes = RP_AXES_UNREAL, .units_per_metre = 100 };

static rp_actor mage_at(const game *played, uint32_t team, rp_vec3 position) {
    return rp_actor_spawn(played->world, &(rp_actor_desc){ .type = rp_name_of("mage"), team, .position = position });
}

static void cast(const game *played, const char *button, rp_input input) {
    input.pressed = rp_rules_button(played->rules, button);
    assert_int_equal(rp_world_step(played->world, &input, 1), RP_OK);
}

static void an_origin_and_a_point_count_only_with_their_flags(void **) {
    game played = game_begin(rules, &unreal);
    rp_actor foe = mage_at(&played, 2, (rp_vec3){ 900, 300, 0 });
    rp_input input = { .actor = mage_at(&played, 1, (rp_vec3){}),
                       .origin = { 0, 300, 100 },
                       .point = { 900, 300, 100 } };
    cast(&played, "shoot", input);
    cast(&played, "meteor", input);
    assert_amount(game_attribute(&played, foe, "health"), 100);

    input.flags = RP_INPUT_ORIGIN;
    cast(&played, "shoot", input);
    assert_near(game_event(&played, RP_EVENT_DAMAGE)->point.x, 850, 0.01);
    input.flags = RP_INPUT_POINT;
    cast(&played, "meteor", input);
    assert_near(game_event(&played, RP_EVENT_EXPLOSION)->point.y, 300, 0.01);
    assert_amount(game_attribute(&played, foe, "health"), 60);
    game_end(&played);
}

static void projectiles_are_listed_in_the_hosts_axes(void **) {
    game played = game_begin(rules, &unreal);
    rp_actor mage = mage_at(&played, 1, (rp_vec3){});
    game_press(&played, mage, "throw");
    uint32_t instance = game_event(&played, RP_EVENT_PROJECTILE_LAUNCHED)->instance;
    game_wait(&played, 28);
    game_press(&played, mage, "throw");

    rp_projectile_info oldest;
    assert_int_equal(rp_world_projectiles(played.world, &oldest, 1), 2);
    assert_true(oldest.cause == rp_name_of("throw") && oldest.source == mage && oldest.instance == instance);
    assert_near(oldest.position.x, 300, 0.01);
    assert_near(oldest.position.z, 100, 0.01);
    assert_near(oldest.velocity.x, 600, 0.01);
    game_end(&played);
}

static void a_crowds_batches_do_what_single_calls_do(void **) {
    enum { CROWD = 5000 };
    static rp_actor actors[CROWD];
    static rp_command commands[CROWD];
    static double healths[CROWD];
    game batched = game_begin(rules, nullptr);
    game single = game_begin(rules, nullptr);
    for (uint32_t index = 0; index < CROWD; index++) {
        actors[index] = game_spawn(&batched, "mage", 0, (float)index, 0);
        game_spawn(&single, "mage", 0, (float)index, 0);
    }
    uint64_t seed = 1;
    for (uint32_t index = 0; index < CROWD; index++) {
        commands[index] = (rp_command){ .kind = index % 2 ? RP_COMMAND_APPLY : RP_COMMAND_DAMAGE,
                                        .actor = actors[random_below(&seed, CROWD)],
                                        .source = actors[index],
                                        .name = rp_name_of("burn"),
                                        .amount = 40 };
        game_command(&single, commands[index]);
    }
    assert_int_equal(rp_world_commands(batched.world, commands, CROWD), RP_OK);
    assert_non_null(game_event(&batched, RP_EVENT_DEATH));
    assert_int_equal(rp_world_hash(batched.world), rp_world_hash(single.world));
    rp_actors_attribute(batched.world, actors, CROWD, rp_name_of("health"), healths);
    for (uint32_t index = 0; index < CROWD; index++) {
        assert_amount(healths[index], game_attribute(&single, actors[index], "health"));
    }
    game_end(&batched);
    game_end(&single);
}

static void a_replay_holds_poses_from_capsules_and_from_bones(void **) {
    game played = game_begin(rules, &unreal);
    rp_actor mage = mage_at(&played, 1, (rp_vec3){});
    rp_actor foe = mage_at(&played, 2, (rp_vec3){ 0, 900, 0 });
    rp_recorder *recorder = rp_recorder_create(played.world, nullptr, nullptr);
    rp_capsule capsule = { .start = { 500, 0, 0 }, .end = { 500, 0, 200 }, .radius = 20 };
    assert_int_equal(rp_actors_pose_capsules(played.world, &foe, 1, &capsule, 1), RP_OK);
    game_press(&played, mage, "shoot");
    rp_transform bone = { .position = { 700, 0, 0 } };
    assert_int_equal(rp_actors_pose_bones(played.world, &foe, 1, &bone, &(rp_transform){}, 1), RP_OK);
    game_press(&played, mage, "shoot");
    assert_amount(game_attribute(&played, foe, "health"), 80);
    assert_int_equal(rp_recorder_finish(recorder), RP_OK);

    size_t size;
    const void *bytes = rp_recorder_take(recorder, &size);
    rp_replay *replay = rp_replay_create(bytes, size, nullptr, nullptr);
    assert_int_equal(rp_replay_seek(replay, 2, nullptr), RP_OK);
    assert_int_equal(rp_world_hash(rp_replay_world(replay)), rp_world_hash(played.world));
    rp_replay_destroy(replay);
    rp_recorder_destroy(recorder);
    game_end(&played);
}

static void assert_difference(rp_command ours, rp_command theirs, const char *field, const char *first_value,
                              const char *second_value) {
    game first = game_begin(rules, nullptr);
    game second = game_begin(rules, nullptr);
    ours.actor = game_spawn(&first, "mage", 1, 0, 0);
    theirs.actor = game_spawn(&second, "mage", 1, 0, 0);
    game_command(&first, ours);
    game_command(&second, theirs);
    rp_difference difference;
    assert_true(rp_world_diff(first.world, second.world, &difference));
    assert_string_equal(difference.field, field);
    assert_string_equal(difference.first, first_value);
    assert_string_equal(difference.second, second_value);
    game_end(&first);
    game_end(&second);
}

static void a_diff_shows_both_values(void **) {
    assert_difference((rp_command){ RP_COMMAND_PLACE, .point = { 1, 0, 0 } },
                      (rp_command){ RP_COMMAND_PLACE, .point = { 1.5f, 0, 2 } }, "actors[1].position", "[1, 0, 0]",
                      "[1.5, 0, 2]");
    assert_difference((rp_command){ RP_COMMAND_SET, .name = rp_name_of("health"), .amount = 90 },
                      (rp_command){ RP_COMMAND_SET, .name = rp_name_of("health"), .amount = 0.25 },
                      "actors[1].attributes[health].current", "90", "0.25");
}

/* A wall that is a metre further away each time that it is asked about. */
static void trace_receding_wall(void *context, const rp_ray *, uint32_t count, rp_wall_hit *hits) {
    float *distance = context;
    for (uint32_t index = 0; index < count; index++) {
        hits[index] = (rp_wall_hit){ .hit = 1, .distance = ++*distance, .normal = { 0, 0, -1 } };
    }
}

static void the_sync_test_finds_a_hook_that_changes_only_events(void **) {
    float distance = 0;
    game played = game_begin(rules, &(rp_world_desc){ .hooks = { &distance, trace_receding_wall } });
    rp_actor mage = game_spawn(&played, "mage", 1, 0, 0);
    rp_sync_test *test = rp_sync_test_create(played.world, 1, nullptr);
    game_wait(&played, 1);
    rp_difference difference;
    assert_int_equal(rp_sync_test_check(test, &difference), RP_OK);
    game_press(&played, mage, "shoot");
    assert_int_equal(rp_sync_test_check(test, &difference), RP_ERROR_DIVERGED);
    assert_string_equal(difference.first, "shot of 1");
    assert_string_equal(difference.second, "shot of 2");
    rp_sync_test_destroy(test);
    game_end(&played);
}

static void a_world_that_cannot_be_made_says_why(void **) {
    const struct {
        rp_world_desc desc;
        const char *cause;
    } cases[] = {
        { { .axes = RP_AXES_COUNT }, "axes" },
        { { .units_per_metre = -1 }, "units_per_metre" },
        { { .tick_rate = 7 }, "144" },
    };
    game played = game_begin(rules, nullptr);
    rp_error error;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_null(rp_world_create(played.rules, &cases[index].desc, &error));
        assert_int_equal(error.status, RP_ERROR_ARGUMENT);
        assert_non_null(strstr(error.message, cases[index].cause));
    }
    assert_null(rp_world_create(nullptr, nullptr, &error));
    assert_non_null(strstr(error.message, "rules"));
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_origin_and_a_point_count_only_with_their_flags),
        cmocka_unit_test(projectiles_are_listed_in_the_hosts_axes),
        cmocka_unit_test(a_crowds_batches_do_what_single_calls_do),
        cmocka_unit_test(a_replay_holds_poses_from_capsules_and_from_bones),
        cmocka_unit_test(a_diff_shows_both_values),
        cmocka_unit_test(the_sync_test_finds_a_hook_that_changes_only_events),
        cmocka_unit_test(a_world_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
