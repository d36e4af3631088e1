/* Poses from the host, past poses, and blades that the host swings. */
#include "geometry/shape.h"
#include "support/game.h"

enum { HITBOXES = 19, PARTS = 20 };

static const char rules[] =
    "rigs:\n"
    "  crate: {hitboxes: [{name: lid, box: {center: [1, 1, 0], size: [1, 2, 3], rotation: [10, 20, 30]}}]}\n"
    "actors:\n"
    "  person: {rig: humanoid, attributes: {health: {max: 100}}, abilities: [cut, jab]}\n"
    "  crate: {rig: crate}\n"
    "abilities:\n"
    "  cut: {input: cut, do: [{at: 0s, until: 1s, strike: {damage: 10, blade: blade}}]}\n"
    "  jab: {input: jab, do: [{strike: {damage: 1, reach: 1.3, reach_to: center, arc: 20}}]}\n";

static uint64_t snapshot[8192];

static rp_world_hit cast(const game *played, rp_vec3 origin, float rewind) {
    rp_world_ray ray = { .origin = origin, .direction = { 0, 0, 1 }, .length = 100, .rewind = rewind };
    rp_world_hit hit;
    assert_int_equal(rp_world_cast(played->world, &ray, 1, &hit), RP_OK);
    return hit;
}

static void place(const game *played, rp_actor actor, float x, float z) {
    game_command(played, (rp_command){ .kind = RP_COMMAND_PLACE, .actor = actor, .point = { x, 0, z } });
}

static void read_shapes(const game *played, rp_actor actor, rp_hitbox shapes[PARTS]) {
    rp_part parts[PARTS];
    assert_int_equal(rp_actor_hitboxes(played->world, actor, parts, HITBOXES), HITBOXES);
    assert_int_equal(rp_actor_sockets(played->world, actor, parts + HITBOXES, 1), 1);
    for (int part = 0; part < PARTS; part++) {
        shapes[part] = parts[part].shape;
    }
}

static void a_host_pose_is_state_until_it_is_handed_back(void **) {
    game played = game_begin(rules, nullptr);
    game other = { played.rules, rp_world_create(played.rules, nullptr, nullptr) };
    rp_actor actor = game_spawn(&played, "person", 1, 0, 5);
    rp_capsule capsules[HITBOXES] = { [4] = { .start = { 3, 1, 5 }, .end = { 3, 1, 5 }, .radius = 0.5f } };
    assert_int_equal(rp_actors_pose_capsules(played.world, &actor, 1, capsules, HITBOXES), RP_OK);
    game_wait(&played, 3);

    size_t size = rp_world_snapshot(played.world, snapshot, sizeof snapshot);
    assert_int_equal(rp_world_restore(other.world, snapshot, size), RP_OK);
    rp_world_hit hit = cast(&other, vec3(3, 1, 0), 0);
    assert_true(hit.actor == actor && hit.bone == rp_name_of("head") && hit.zone == rp_name_of("head"));
    assert_near(hit.distance, 4.5, 1e-5);
    assert_int_equal(cast(&other, vec3(0, 1.3f, 0), 0).actor, 0);

    assert_int_equal(rp_actors_pose_capsules(other.world, &actor, 1, nullptr, 0), RP_OK);
    assert_true(cast(&other, vec3(0, 1.35f, 0), 0).bone == rp_name_of("chest"));
    rp_world_destroy(other.world);
    game_end(&played);
}

static void a_bad_pose_changes_nobody(void **) {
    game played = game_begin(rules, nullptr);
    rp_actor actors[] = { game_spawn(&played, "person", 1, 0, 5), game_spawn(&played, "person", 1, 2, 5) };
    uint64_t before = rp_world_hash(played.world);
    rp_capsule capsules[2 * HITBOXES] = { [2 * HITBOXES - 1] = { .radius = NAN } };
    rp_transform bones[2 * HITBOXES] = { [2 * HITBOXES - 1] = { .rotation = { NAN } } };
    assert_int_equal(rp_actors_pose_capsules(played.world, actors, 2, capsules, HITBOXES), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_actors_pose_bones(played.world, actors, 2, bones, nullptr, HITBOXES), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_actors_pose_capsules(played.world, actors, 2, capsules, 3), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_actors_pose_capsules(played.world, actors, 2, nullptr, HITBOXES), RP_ERROR_ARGUMENT);
    actors[1] = 99;
    assert_int_equal(rp_actors_pose_capsules(played.world, actors, 2, capsules, HITBOXES), RP_ERROR_STALE);
    assert_true(rp_world_hash(played.world) == before);
    game_end(&played);
}

/* Whatever the axes, a box that its bone has moved is where the host's own arithmetic puts it. */
static void bones_move_shapes_in_the_hosts_axes(void **) {
    rp_transform rest = { { 30, -20, 10 }, quat_from_degrees(vec3(40, 50, 60)) };
    rp_transform motion = { { 100, 200, 300 }, quat_from_degrees(vec3(-70, 15, 110)) };
    rp_transform bone = transform_multiply(motion, rest);
    for (uint32_t axes = 0; axes < RP_AXES_COUNT; axes++) {
        game played = game_begin(rules, &(rp_world_desc){ .axes = axes, .units_per_metre = 100 });
        rp_actor crate = game_spawn(&played, "crate", 1, 0, 0);
        rp_part part;
        rp_actor_hitboxes(played.world, crate, &part, 1);
        rp_hitbox expected = rpi_hitbox_transform(&part.shape, motion);
        assert_int_equal(rp_actors_pose_bones(played.world, &crate, 1, &bone, &rest, 1), RP_OK);

        rp_world_ray ray = { .origin = { 900, 800, 700 }, .length = 5000 };
        ray.direction = vec3_sub(expected.position, ray.origin);
        rp_world_hit hit;
        rp_hit wanted;
        assert_int_equal(rp_world_cast(played.world, &ray, 1, &hit), RP_OK);
        assert_true(rpi_hitbox_cast(&expected, &(rp_ray){ ray.origin, ray.length, ray.direction }, &wanted));
        assert_near(hit.distance, wanted.distance, 0.05);
        assert_near(vec3_dot(hit.normal, wanted.normal), 1, 1e-4);
        game_end(&played);
    }
}

/* Step n puts the runner at x = n. Looking between steps must not disturb what was recorded. */
static void a_rewind_counts_steps_and_survives_a_rollback(void **) {
    game played = game_begin(rules, &(rp_world_desc){ .history_ticks = 6 });
    rp_actor runner = game_spawn(&played, "person", 1, 0, 5);
    size_t size = 0;
    for (int step = 1; step <= 10; step++) {
        place(&played, runner, (float)step, 5);
        assert_int_equal(cast(&played, vec3((float)step, 1.3f, 0), 0).actor, runner);
        game_wait(&played, 1);
        size = step == 8 ? rp_world_snapshot(played.world, snapshot, sizeof snapshot) : size;
    }
    for (int rewind = 0; rewind <= 6; rewind++) {
        assert_int_equal(cast(&played, vec3((float)(10 - rewind), 1.68f, 0), (float)rewind).actor, runner);
    }
    assert_int_equal(cast(&played, vec3(7.5f, 1.68f, 0), 2.5f).actor, runner);
    assert_int_equal(cast(&played, vec3(4, 1.68f, 0), 50).actor, runner);

    assert_int_equal(rp_world_restore(played.world, snapshot, size), RP_OK);
    assert_int_equal(cast(&played, vec3(8, 1.68f, 0), 0).actor, runner);
    game_wait(&played, 1);
    assert_int_equal(cast(&played, vec3(6, 1.68f, 0), 3).actor, runner);
    game_end(&played);
}

static void a_strike_tests_the_position_that_its_player_saw(void **) {
    for (int rewind = 0; rewind < 6; rewind++) {
        game played = game_begin(rules, &(rp_world_desc){ .history_ticks = 8 });
        rp_actor attacker = game_spawn(&played, "person", 1, 0, 0);
        rp_actor runner = game_spawn(&played, "person", 2, 0, 0);
        for (int step = -3; step < 3; step++) {
            place(&played, runner, (float)step, 1.2f);
            game_wait(&played, 1);
        }
        place(&played, runner, 3, 1.2f);
        rp_input jab = { .actor = attacker, .pressed = rp_rules_button(played.rules, "jab"), .rewind = (float)rewind };
        assert_int_equal(rp_world_step(played.world, &jab, 1), RP_OK);
        assert_amount(game_attribute(&played, runner, "health"), rewind == 3 ? 99 : 100);
        game_end(&played);
    }
}

static void a_newborn_has_no_past(void **) {
    game played = game_begin(rules, &(rp_world_desc){ .history_ticks = 8 });
    rp_actor first = game_spawn(&played, "person", 1, 0, 5);
    game_wait(&played, 5);
    game_command(&played, (rp_command){ .kind = RP_COMMAND_REMOVE, .actor = first });
    game_spawn(&played, "person", 1, 9, 5);
    game_wait(&played, 1);
    assert_int_equal(cast(&played, vec3(0, 1.3f, 0), 3).actor, 0);
    game_end(&played);
}

/* A rollback leaves the hit scene with vacant places, which must not lengthen its past. */
static void ticks_with_nobody_in_them_are_part_of_the_past(void **) {
    game played = game_begin(rules, &(rp_world_desc){ .history_ticks = 8 });
    size_t size = rp_world_snapshot(played.world, snapshot, sizeof snapshot);
    for (int pass = 0; pass < 2; pass++) {
        game_wait(&played, 3);
        rp_actor first = game_spawn(&played, "person", 1, 0, 5);
        game_wait(&played, 2);
        assert_int_equal(cast(&played, vec3(0, 1.3f, 0), 1).actor, first);
        assert_int_equal(cast(&played, vec3(0, 1.3f, 0), 3).actor, 0);
        assert_int_equal(rp_world_restore(played.world, snapshot, size), RP_OK);
    }
    game_end(&played);
}

/* The blade turns 120 degrees in a tick, and the straight line between its two poses is well short of the target. */
static void a_hosts_blade_follows_its_arc(void **) {
    game played = game_begin(rules, &(rp_world_desc){ .tick_rate = 30 });
    rp_actor attacker = game_spawn(&played, "person", 1, 0, 0);
    rp_actor target = game_spawn(&played, "person", 2, 0, 1.7f);
    rp_hitbox shapes[PARTS];
    read_shapes(&played, attacker, shapes);
    game_press(&played, attacker, "cut");
    for (int tick = 0; tick < 4; tick++) {
        rp_transform turn = { .rotation = quat_from_degrees(vec3(0, tick % 2 ? 60 : -60, 0)) };
        shapes[HITBOXES] = rpi_hitbox_transform(&(rp_hitbox){ { 0, 1.68f, 1.5f }, 0, { 0, 0, 0.2f } }, turn);
        assert_int_equal(rp_actors_pose_hitboxes(played.world, &attacker, 1, shapes, PARTS), RP_OK);
        game_wait(&played, 1);
        const rp_event *damage = game_event(&played, RP_EVENT_DAMAGE);
        assert_true(tick == 1 ? damage && damage->bone == rp_name_of("head") && damage->direction.x > 0.9f : !damage);
    }
    assert_amount(game_attribute(&played, target, "health"), 90);
    game_end(&played);
}

/* The scenarios' rotor sweeps half a disc of 2 m in a tenth of a second. */
static void a_fast_blade_hits_all_within_its_arc_and_nothing_else(void **) {
    static const uint32_t tick_rates[] = { 10, 30, 64, 120 };
    uint64_t seed = 1;
    for (int round = 0; round < 4; round++) {
        game played =
            game_begin("include: tests/scenarios/melee.yaml", &(rp_world_desc){ .tick_rate = tick_rates[round] });
        rp_actor rotor = game_spawn(&played, "rotor", 1, 0, 0);
        rp_actor wrists[300];
        rp_vec3 places[300];
        for (int index = 0; index < 300; index++) {
            places[index].x = (float)random_between(&seed, -2.2, 2.2);
            places[index].z = (float)random_between(&seed, -0.2, 2.2);
            wrists[index] = game_spawn(&played, "wrist", 2, places[index].x, places[index].z);
        }
        game_press(&played, rotor, "primary");
        game_wait(&played, 20);
        for (int index = 0; index < 300; index++) {
            float outside = float_max(vec3_length(vec3(places[index].x, 0, places[index].z)) - 2, -places[index].z);
            if (float_abs(outside - 0.025f) > 0.01f) {
                assert_amount(game_attribute(&played, wrists[index], "health"), outside < 0.025f ? 995 : 1000);
            }
        }
        game_end(&played);
    }
}

/* A restore poses everybody again, so the crate has two equal poses to blend where it had one. */
static void a_box_at_rest_is_the_same_after_a_rollback(void **) {
    game played = game_begin(rules, &(rp_world_desc){ .history_ticks = 8 });
    game_spawn(&played, "crate", 1, 0, 5);
    game_wait(&played, 2);
    size_t size = rp_world_snapshot(played.world, snapshot, sizeof snapshot);
    rp_world_hit hits[2][16];
    for (int pass = 0; pass < 2; pass++) {
        game_wait(&played, 1);
        for (int part = 0; part < 16; part++) {
            hits[pass][part] = cast(&played, vec3(1, 1, 0), (float)part / 17);
        }
        assert_int_equal(rp_world_restore(played.world, snapshot, size), RP_OK);
    }
    assert_memory_equal(hits[0], hits[1], sizeof hits[0]);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_pose_is_state_until_it_is_handed_back),
        cmocka_unit_test(a_bad_pose_changes_nobody),
        cmocka_unit_test(bones_move_shapes_in_the_hosts_axes),
        cmocka_unit_test(a_rewind_counts_steps_and_survives_a_rollback),
        cmocka_unit_test(a_strike_tests_the_position_that_its_player_saw),
        cmocka_unit_test(a_box_at_rest_is_the_same_after_a_rollback),
        cmocka_unit_test(a_newborn_has_no_past),
        cmocka_unit_test(ticks_with_nobody_in_them_are_part_of_the_past),
        cmocka_unit_test(a_hosts_blade_follows_its_arc),
        cmocka_unit_test(a_fast_blade_hits_all_within_its_arc_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
