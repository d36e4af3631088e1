#include "support/shapes.h"

#include <string.h>

#include "base/memory.h"

static rp_hitscene *scene_with_history(uint32_t history) {
    rp_hitscene *scene = rp_hitscene_create(&(rp_hitscene_desc){ .history = history }, nullptr);
    assert_non_null(scene);
    return scene;
}

/* Makes a body a ball of radius 0.5 on the Z axis. */
static rp_status place(rp_hitscene *scene, uint32_t body, float z) {
    rp_hitbox ball = { { 0, 0, z }, 0.5f, .shape = RP_SHAPE_SPHERE };
    return rp_hitscene_pose(scene, &(rp_pose){ &ball, 1, body }, 1);
}

static rp_hit shoot(rp_hitscene *scene, rp_filter filter) {
    rp_hit hit;
    assert_ok(
        rp_hitscene_cast(scene, &(rp_ray){ .direction = { 0, 0, 1 }, .length = 1000, .filter = filter }, 1, &hit));
    return hit;
}

/* Where the nearest ball was, or 0 if there was none. */
static float seen_at(rp_hitscene *scene, float rewind) {
    rp_hit hit = shoot(scene, (rp_filter){ .rewind = rewind });
    return hit.body != 0 ? hit.distance + 0.5f : 0;
}

static void walk(rp_hitscene *scene, uint64_t from_tick, uint64_t to_tick) {
    for (uint64_t tick = from_tick; tick <= to_tick; tick++) {
        assert_ok(rp_hitscene_set_tick(scene, tick));
        assert_ok(place(scene, 1, (float)tick));
    }
}

static void hits_describe_the_surface(void **) {
    rp_hitscene *scene = scene_with_history(0);
    assert_amount(shoot(scene, (rp_filter){}).distance, 1000);
    const rp_hitbox rig[] = { { { 0, -1, 5 }, 0.5f, { 0, 2, 0 } },
                              { { 3, 0, 5 }, 0, { 1, 1, 1 }, RP_SHAPE_BOX, quat_from_axis_angle(vec3(0, 0, 1), 1) },
                              { { -3, 0, 5 }, 0, .shape = RP_SHAPE_SPHERE } };
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ rig, 3, 7 }, 1));
    const struct {
        rp_ray ray;
        uint32_t hitbox;
        float distance, point_z;
    } cases[] = {
        { { { 0, 0, 0 }, 9, { 0, 0, 2 } }, 0, 4.5f, 4.5f },
        { { { 0, 0, 0 }, 4.5f, { 0, 0, 1 } }, 0, 4.5f, 4.5f },
        { { { 0, 0, 0 }, FLT_MAX, { 0, 0, 1 }, 1 }, 0, 3.5f, 4.5f },
        { { { 0, 0, 5.25f }, 0, { 0, 0, 1 } }, 0, 0, 5.25f },
        { { { 3, 0, 0 }, 9, { 0, 0, 1 } }, 1, 4, 4 },
        { { { 3, 0, 5 }, 9, { 0, 0, 1 } }, 1, 0, 5 },
        { { { -3, 0, 0 }, 9, { 0, 0, 1 } }, 2, 5, 5 },
        { { { -3, 0, 0 }, 9, { 0, 0, 1 }, 0.25f }, 2, 4.75f, 5 },
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        rp_hit hit;
        assert_ok(rp_hitscene_cast(scene, &cases[index].ray, 1, &hit));
        assert_int_equal(hit.body, 7);
        assert_int_equal(hit.hitbox, cases[index].hitbox);
        assert_near(hit.distance, cases[index].distance, 1e-5);
        assert_vec3(hit.point, cases[index].ray.origin.x, 0, cases[index].point_z);
        assert_vec3(hit.normal, 0, 0, -1);
    }
    rp_hit hits[2];
    assert_ok(rp_hitscene_cast(scene, (rp_ray[]){ { { 0, 0, 5 }, 9 }, { { 0, 3, 5 }, 9 } }, 2, hits));
    assert_true(hits[0].body == 7 && hits[1].body == 0); /* with no direction, only the origin counts */
    rp_hitscene_destroy(scene);
}

static void ties_go_to_the_lower_body_and_hitbox(void **) {
    rp_hitscene *scene = scene_with_history(0);
    rp_hitbox same[40];
    for (size_t index = 0; index < COUNT_OF(same); index++) {
        same[index] = (rp_hitbox){ { 0.1f, 0, index < 3 ? 9.0f : 5.0f }, 0.5f };
    }
    for (uint32_t body = 90; body > 4; body--) {
        assert_ok(rp_hitscene_pose(scene, &(rp_pose){ same, COUNT_OF(same), body }, 1));
    }
    rp_hit hit = shoot(scene, (rp_filter){});
    assert_true(hit.body == 5 && hit.hitbox == 3);
    const rp_hit *hits;
    uint32_t counts[3];
    assert_ok(rp_hitscene_overlap(scene, (rp_sphere[]){ { { 0, 0, 0 }, 1 }, { { 0, 0, 0 }, 5 }, { { 0, 0, 9 }, 0 } }, 3,
                                  &hits, counts));
    assert_true(counts[0] == 0 && counts[1] == 86 && counts[2] == 86);
    for (uint32_t index = 0; index < 2 * 86; index++) {
        assert_true(hits[index].body == 5 + index % 86 && hits[index].hitbox == (index < 86 ? 3 : 0));
    }
    rp_hitscene_destroy(scene);
}

/* Each newcomer has the lowest id yet, and the last place in the index. */
static void a_ray_from_within_a_heap_hits_the_lowest_body(void **) {
    enum { BODIES = 1500 };
    rp_hitscene *scene = scene_with_history(0);
    assert_ok(place(scene, BODIES + 1, 0));
    for (uint32_t body = BODIES; body > 0; body--) {
        assert_ok(place(scene, body, (float)(body * 7 % 11) / 40));
        assert_int_equal(shoot(scene, (rp_filter){}).body, body);
        assert_int_equal(shoot(scene, (rp_filter){ .ignore = body }).body, body + 1);
    }
    rp_hitscene_destroy(scene);
}

static void filters_pass_through_bodies(void **) {
    rp_hitscene *scene = scene_with_history(0);
    assert_ok(rp_hitscene_classify(scene, 2, 8, 2));
    assert_ok(rp_hitscene_classify(scene, 3, 9, 6));
    for (uint32_t body = 1; body <= 3; body++) {
        assert_ok(place(scene, body, (float)body * 2));
    }
    assert_int_equal(shoot(scene, (rp_filter){ .layers = 1 }).body, 1);
    assert_int_equal(shoot(scene, (rp_filter){ .ignore = 1 }).body, 2);
    assert_int_equal(shoot(scene, (rp_filter){ .ignore = 1, .skip_group = 8 }).body, 3);
    assert_int_equal(shoot(scene, (rp_filter){ .layers = 4 }).body, 3);
    assert_int_equal(shoot(scene, (rp_filter){ .layers = 8 }).body, 0);
    assert_ok(rp_hitscene_remove(scene, 2));
    assert_ok(place(scene, 2, 1));
    assert_int_equal(shoot(scene, (rp_filter){ .skip_group = 8, .layers = 1 }).body, 2);
    rp_hitscene_destroy(scene);
}

static void the_past_blends_and_is_clamped(void **) {
    rp_hitscene *scene = scene_with_history(4);
    walk(scene, 10, 12);
    assert_amount(seen_at(scene, 100), 10);
    walk(scene, 13, 20);
    assert_amount(seen_at(scene, -1), 20);
    assert_amount(seen_at(scene, 1.25f), 18.75);
    assert_amount(seen_at(scene, 100), 16);

    assert_ok(rp_hitscene_set_tick(scene, 23)); /* it stood still, and moves only in the last tick */
    assert_ok(place(scene, 1, 30));
    assert_amount(seen_at(scene, 0.5f), 25);
    assert_amount(seen_at(scene, 1.5f), 20);
    assert_amount(seen_at(scene, 3.5f), 19.5);

    assert_ok(place(scene, 2, 5));
    assert_amount(seen_at(scene, 0), 5);
    assert_amount(seen_at(scene, 1), 20);
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ .body = 1 }, 1));
    assert_int_equal(shoot(scene, (rp_filter){ .ignore = 2 }).body, 0);
    assert_amount(seen_at(scene, 1), 20);
    assert_ok(rp_hitscene_remove(scene, 1));
    assert_amount(seen_at(scene, 1), 0);
    rp_hitscene_destroy(scene);
}

static void the_past_never_blends_across_a_cut_or_a_change_of_rig(void **) {
    rp_hitscene *scene = scene_with_history(8);
    walk(scene, 1, 2);
    assert_ok(rp_hitscene_cut(scene, 1));
    assert_ok(place(scene, 1, 2));
    assert_ok(rp_hitscene_set_tick(scene, 3));
    assert_ok(rp_hitscene_cut(scene, 1));
    walk(scene, 3, 4);
    assert_amount(seen_at(scene, 2.25f), 1);
    assert_amount(seen_at(scene, 1.25f), 2);
    assert_amount(seen_at(scene, 0.25f), 3.75);

    rp_hitbox rig[50] = { { { 0, 0, 50 }, 0, { 0.5f, 0.5f, 0.5f }, RP_SHAPE_BOX } };
    assert_ok(rp_hitscene_set_tick(scene, 5));
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ rig, 1, 1 }, 1));
    assert_ok(rp_hitscene_set_tick(scene, 6));
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ rig, 50, 1 }, 1));
    assert_amount(seen_at(scene, 1.5f), 4);
    assert_amount(seen_at(scene, 0.5f), 50);
    assert_int_equal(rp_hitscene_hitboxes(scene, 1, 0.5f, nullptr, 0), 1);
    assert_int_equal(rp_hitscene_hitboxes(scene, 1, 0, rig, 2), 50);
    rp_hitscene_destroy(scene);
}

static void going_back_drops_later_poses(void **) {
    rp_hitscene *scene = scene_with_history(6);
    walk(scene, 1, 20);
    assert_ok(place(scene, 2, 1));
    assert_amount(seen_at(scene, 0), 1);
    assert_ok(rp_hitscene_set_tick(scene, 17));
    assert_amount(seen_at(scene, 0), 17);
    assert_amount(seen_at(scene, 100), 14);
    assert_ok(rp_hitscene_set_tick(scene, 19));
    assert_amount(seen_at(scene, 0.5f), 17);

    assert_ok(rp_hitscene_set_tick(scene, 3)); /* before all that is kept */
    assert_amount(seen_at(scene, 0), 0);
    walk(scene, 3, 4);
    assert_amount(seen_at(scene, 100), 3);
    assert_ok(rp_hitscene_reset(scene, 50));
    assert_amount(seen_at(scene, 1), 0);
    rp_hitscene_destroy(scene);
}

static void root_poses_blend_turn_and_move(void **) {
    rp_hitscene *scene = scene_with_history(0);
    const rp_hitbox from[] = { { { 0, 1, 0 }, 0.1f, { 0, 0, 1 } }, { { 1, 0, 0 }, 0, { 1, 2, 3 }, RP_SHAPE_BOX } };
    const rp_hitbox to[] = { { { 0, 1, 4 }, 0.5f, { 0, 0, 5 } }, { { 5, 0, 0 }, 0, { 1, 2, 3 }, RP_SHAPE_BOX } };
    assert_ok(rp_hitscene_pose_roots(scene, &(rp_root_pose){ from, to, 2, 1, 0.25f, { 10, 0, 0 }, { 3, 1, 0 } }, 1));
    rp_hitbox posed[2];
    assert_int_equal(rp_hitscene_hitboxes(scene, 1, 0, posed, 2), 2);
    assert_vec3(posed[0].position, 11, 1, 0);
    assert_vec3(posed[0].extent, 2, 0, 0);
    assert_near(posed[0].radius, 0.2, 1e-6);
    assert_vec3(posed[1].position, 10, 0, -2);
    assert_vec3(quat_rotate(posed[1].rotation, vec3(0, 0, 1)), 1, 0, 0);
    rp_hitscene_destroy(scene);
}

/* Spoils each number of each struct in turn, in arrays long enough to be checked in bulk. */
static void bad_numbers_are_refused_and_change_nothing(void **) {
    enum { COUNT = 23 };
    const float spoilers[] = { NAN, INFINITY, -INFINITY };
    const uint32_t body = 1;
    rp_hitscene *scene = scene_with_history(2);
    assert_ok(place(scene, 1, 5));
    for (uint32_t round = 0; round < COUNT * 8 * 3; round++) {
        uint32_t index = round % COUNT;
        uint32_t field = round / COUNT % 8;
        const float *spoiler = &spoilers[round / COUNT / 8];
        rp_ray rays[COUNT] = {};
        rp_capsule capsules[COUNT] = {};
        rp_hitbox hitboxes[COUNT] = {};
        rp_hit hits[COUNT] = { { 99 } };
        memcpy((float *)&rays[index] + field, spoiler, sizeof *spoiler);
        memcpy((float *)&capsules[index] + field % 7, spoiler, sizeof *spoiler);
        memcpy((float *)&hitboxes[index] + field, spoiler, sizeof *spoiler);
        assert_int_equal(rp_hitscene_cast(scene, rays, COUNT, hits), RP_ERROR_ARGUMENT);
        assert_int_equal(rp_hitscene_cast(scene, rays + index, 1, hits), RP_ERROR_ARGUMENT);
        rays[index] = (rp_ray){ .filter.rewind = *spoiler };
        assert_int_equal(rp_hitscene_cast(scene, rays, COUNT, hits), RP_ERROR_ARGUMENT);
        assert_int_equal(hits[0].body, 99);
        assert_int_equal(rp_hitscene_pose_capsules(scene, &body, 1, capsules, COUNT), RP_ERROR_ARGUMENT);
        assert_int_equal(rp_hitscene_pose(scene, (rp_pose[]){ { nullptr, 0, 1 }, { hitboxes, COUNT, 2 } }, 2),
                         RP_ERROR_ARGUMENT);
    }
    const rp_hitbox ball = { .radius = 1 };
    const rp_hit *hits;
    uint32_t count;
    assert_int_equal(rp_hitscene_overlap(scene, &(rp_sphere){ .radius = -1 }, 1, &hits, &count), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_hitscene_pose_roots(scene, &(rp_root_pose){ &ball, &ball, 1, 1, NAN }, 1), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_hitscene_pose(scene, &(rp_pose){ &ball, RP_MAX_HITBOXES + 1, 1 }, 1), RP_ERROR_LIMIT);
    assert_int_equal(place(scene, 0, 1), RP_ERROR_ARGUMENT);
    assert_int_equal(place(scene, RP_MAX_BODY + 1, 1), RP_ERROR_ARGUMENT);
    assert_int_equal(place(scene, 1, 2 * RP_MAX_COORDINATE), RP_ERROR_ARGUMENT);
    assert_amount(seen_at(scene, 0), 5);
    rp_hitscene_destroy(scene);

    rp_error error;
    assert_null(rp_hitscene_create(&(rp_hitscene_desc){ .history = RP_MAX_HISTORY + 1 }, &error));
    assert_int_equal(error.status, RP_ERROR_LIMIT);
    assert_null(rp_hitscene_create(&(rp_hitscene_desc){ .simd = 99 }, &error));
    assert_non_null(strstr(error.message, "99"));
}

static rp_status busy_tick(rp_hitscene *scene, uint64_t tick) {
    const rp_hit *hits;
    uint32_t count = 0;
    rp_status status = rp_hitscene_set_tick(scene, tick);
    for (uint32_t body = 1; body <= 40 && status == RP_OK; body++) {
        status = place(scene, body, (float)((body + tick) % 40));
    }
    rp_ray ray = { .direction = { 0, 0, 1 }, .length = 100, .filter.rewind = 1 };
    status = status == RP_OK ? rp_hitscene_cast_all(scene, &ray, &hits, &count) : status;
    status = status == RP_OK ? rp_hitscene_overlap(scene, &(rp_sphere){ .radius = 100 }, 1, &hits, &count) : status;
    assert_true(status == RP_ERROR_MEMORY || count == 40);
    return status;
}

static void memory_may_run_out_and_a_steady_scene_needs_none(void **) {
    rp_status status = RP_ERROR_MEMORY;
    for (uint32_t allowed = 1; status != RP_OK; allowed++) {
        rationed_memory memory = { allowed };
        rp_hitscene *scene =
            rp_hitscene_create(&(rp_hitscene_desc){ 3, .allocator = { resize_rationed, &memory } }, nullptr);
        status = busy_tick(scene, 1);
        status = status == RP_OK ? busy_tick(scene, 2) : status;
        memory.allowed = UINT32_MAX;
        assert_ok(busy_tick(scene, 2));
        assert_ok(busy_tick(scene, 3));
        memory.allowed = 0;
        for (uint64_t tick = 4; tick < (status == RP_OK ? 9000 : 10); tick++) {
            assert_ok(busy_tick(scene, tick));
        }
        rp_hitscene_destroy(scene);
        assert_int_equal(memory.blocks, 0);
    }
}

/* Any of these would take minutes if it were quadratic. */
static void huge_and_degenerate_scenes_work(void **) {
    enum { BODIES = 100000 };
    rp_hitscene *scene = scene_with_history(0);
    rp_hitbox giant = { { 0, -5000, 0 }, 4999, .shape = RP_SHAPE_SPHERE };
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ &giant, 1, BODIES + 1 }, 1));
    for (uint32_t body = 1; body <= BODIES; body++) { /* a query between every two changes */
        rp_hit hit;
        assert_ok(place(scene, body, (float)body));
        assert_ok(rp_hitscene_cast(scene, &(rp_ray){ { 0, 3, (float)body }, 9, { 0, -1, 0 } }, 1, &hit));
        assert_int_equal(hit.body, body);
    }
    rp_ray *rays = test_calloc(BODIES, sizeof *rays);
    rp_hit *found = test_calloc(BODIES, sizeof *found);
    for (uint32_t body = 1; body <= BODIES; body++) { /* everybody teleports, and then comes one huge call */
        float z = (float)(body * 7919 % BODIES);
        assert_ok(place(scene, body, z));
        rays[body - 1] = (rp_ray){ { 0, 3, z }, 9, { 0, -1, 0 } };
    }
    assert_ok(rp_hitscene_cast(scene, rays, BODIES, found));
    for (uint32_t body = 1; body <= BODIES; body++) {
        assert_int_equal(found[body - 1].body, body);
    }
    test_free(rays);
    test_free(found);

    assert_ok(rp_hitscene_reset(scene, 0));
    for (uint32_t body = 1; body <= BODIES; body++) {
        assert_ok(place(scene, body, 5));
    }
    for (int round = 0; round < 10; round++) {
        const rp_hit *hits;
        uint32_t count;
        assert_int_equal(shoot(scene, (rp_filter){ .ignore = 1 }).body, 2);
        assert_ok(rp_hitscene_overlap(scene, &(rp_sphere){ .radius = 5 }, 1, &hits, &count));
        assert_true(count == BODIES && hits[BODIES - 1].body == BODIES);
    }

    rp_hitbox *rig = test_calloc(RP_MAX_HITBOXES, sizeof *rig);
    for (uint32_t index = 0; index < RP_MAX_HITBOXES; index++) {
        rig[index] = (rp_hitbox){ { 0, 0, (float)(RP_MAX_HITBOXES - index) }, 0.25f };
    }
    assert_ok(rp_hitscene_pose(scene, &(rp_pose){ rig, RP_MAX_HITBOXES, 9 }, 1));
    assert_int_equal(shoot(scene, (rp_filter){}).hitbox, RP_MAX_HITBOXES - 1);
    test_free(rig);
    rp_hitscene_destroy(scene);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_describe_the_surface),
        cmocka_unit_test(ties_go_to_the_lower_body_and_hitbox),
        cmocka_unit_test(a_ray_from_within_a_heap_hits_the_lowest_body),
        cmocka_unit_test(filters_pass_through_bodies),
        cmocka_unit_test(the_past_blends_and_is_clamped),
        cmocka_unit_test(the_past_never_blends_across_a_cut_or_a_change_of_rig),
        cmocka_unit_test(going_back_drops_later_poses),
        cmocka_unit_test(root_poses_blend_turn_and_move),
        cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(memory_may_run_out_and_a_steady_scene_needs_none),
        cmocka_unit_test(huge_and_degenerate_scenes_work),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
