#include "support/shapes.h"

#include "base/sort.h"
#include "geometry/shape.h"

static void angles_agree_with_the_maths_library(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 100000; round++) {
        float angle = random_float(&seed, -1, 1) * (round % 2 ? 7.0f : 1e5f);
        assert_near(rpi_sin(angle), sin((double)angle), 1e-7);
        assert_near(rpi_cos(angle), cos((double)angle), 1e-7);
        rp_vec3 point = random_vec3(&seed, -10, 10);
        assert_near(rpi_atan2(point.y, point.x), atan2((double)point.y, (double)point.x), 2e-7);
    }
    assert_amount(rpi_sin(0), 0);
    assert_amount(rpi_cos(0), 1);
    assert_amount(rpi_atan2(0, 0), 0);
    assert_amount(rpi_atan2(0, -1), PI);
    assert_true(float_abs(rpi_sin(FLT_MAX)) <= 1);
}

static void rotations_compose_and_match_facings(void **) {
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        rp_quat first = random_quat(&seed);
        rp_quat second = random_quat(&seed);
        rp_vec3 v = random_vec3(&seed, -1, 1);
        rp_vec3 turned = quat_rotate(second, quat_rotate(first, v));
        assert_vec3(quat_rotate(quat_multiply(second, first), v), turned.x, turned.y, turned.z);
        assert_vec3(quat_rotate(quat_inverse(first), quat_rotate(first, v)), v.x, v.y, v.z);
        rp_vec3 facing = round == 0 ? vec3(0, 0, -1) : vec3_normalize(vec3(v.x, 0, v.z));
        turned = vec3_face(v, facing);
        assert_vec3(vec3_face(vec3(0, 0, 1), facing), facing.x, 0, facing.z);
        assert_vec3(quat_rotate(quat_from_facing(facing), v), turned.x, turned.y, turned.z);
    }
    assert_vec3(quat_rotate(quat_from_axis_angle(vec3(0, 1, 0), PI / 2), vec3(0, 0, 1)), 1, 0, 0);
    assert_vec3(quat_rotate((rp_quat){}, vec3(1, 2, 3)), 1, 2, 3);
    assert_vec3(vec3_normalize(vec3(0, 0, 0)), 0, 0, 0);
}

static void single_shapes_agree_with_the_brute_force(void **) {
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        rp_hitbox hitbox = random_hitbox(&seed, vec3(0, 0, 0), 3);
        rp_ray ray = random_ray(&seed, hitbox.position, 2);
        rp_hit hit = { .distance = INFINITY };
        rpi_hitbox_cast(&hitbox, &ray, &hit);
        assert_true(hit.distance >= brute_cast(&hitbox, &ray, 1e-5) &&
                    hit.distance <= brute_cast(&hitbox, &ray, -1e-5));
        assert_near(vec3_distance(rpi_hitbox_nearest(&hitbox, ray.origin), ray.origin),
                    fmax(brute_gap(&hitbox, ray.origin), 0), 1e-5);

        rp_transform move = { random_vec3(&seed, -3, 3), random_quat(&seed) };
        rp_hitbox moved = rpi_hitbox_transform(&hitbox, move);
        assert_near(brute_gap(&moved, transform_point(move, ray.origin)), brute_gap(&hitbox, ray.origin), 1e-5);

        /* A sphere that is swept along a segment touches the hitbox if it is wider than the gap, and only then. */
        rp_vec3 nearest;
        rp_vec3 path = round % 5 == 0 ? hitbox.extent : round % 5 == 1 ? vec3(0, 0, 0) : ray.direction;
        float gap = rpi_hitbox_segment_distance(&hitbox, ray.origin, vec3_add(ray.origin, path), &nearest);
        rp_ray sweep = { ray.origin, vec3_length(path), path, gap };
        assert_true(isfinite(brute_cast(&hitbox, &sweep, 1e-4)));
        assert_true(gap == 0 || isinf(brute_cast(&hitbox, &sweep, -1e-4)));
        assert_true(brute_gap(&hitbox, nearest) < 1e-5);
    }
}

static void keys_are_sorted(void **) {
    uint64_t seed = 4;
    for (uint32_t count = 0; count < 200; count++) {
        uint64_t keys[200];
        uint64_t spare[200];
        uint64_t sum = 0;
        for (uint32_t index = 0; index < count; index++) {
            keys[index] = (uint64_t)random_below(&seed, UINT32_MAX) << (8 + count % 25) | index;
            sum += keys[index];
        }
        rpi_sort_keys(keys, spare, count);
        for (uint32_t index = 0; index < count; index++) {
            assert_true(index == 0 || keys[index - 1] < keys[index]);
            sum -= keys[index];
        }
        assert_int_equal(sum, 0);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_agree_with_the_maths_library),
        cmocka_unit_test(rotations_compose_and_match_facings),
        cmocka_unit_test(single_shapes_agree_with_the_brute_force),
        cmocka_unit_test(keys_are_sorted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
