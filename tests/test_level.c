#include "support/shapes.h"

#include <string.h>

#include "geometry/vicinity.h"

enum { STONE = 11, WOOD = 12, BOX_TRIANGLES = 12 };

static rp_wall_hit trace(const rp_level *level, rp_vec3 origin, rp_vec3 direction, float radius) {
    rp_wall_hit hit;
    assert_ok(rp_level_trace(level, &(rp_ray){ origin, 20, direction, radius, .flags = RP_RAY_THICKNESS }, 1, &hit));
    return hit;
}

static void triangulate(const rp_level_box *box, rp_level_triangle *triangles) {
    static const int faces[6][4] = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 },
                                     { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } };
    rp_vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        rp_vec3 half = box->half_size;
        rp_vec3 offset = { corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                           corner & 4 ? half.z : -half.z };
        corners[corner] = vec3_add(box->center, quat_rotate(box->rotation, offset));
    }
    for (int index = 0; index < BOX_TRIANGLES; index++) {
        const int *face = faces[index / 2];
        triangles[index] = (rp_level_triangle){ corners[face[0]], corners[face[1 + index % 2]],
                                                corners[face[2 + index % 2]], 0, box->surface };
    }
}

/* The same walls, as boxes or as their triangles. */
static rp_level *level_of(const rp_level_box *boxes, uint32_t count, bool as_triangles, uint32_t simd) {
    rp_level_triangle *triangles = test_calloc(count * BOX_TRIANGLES, sizeof *triangles);
    for (uint32_t index = 0; index < count; index++) {
        triangulate(&boxes[index], triangles + index * BOX_TRIANGLES);
    }
    rp_level *level = rp_level_create(
        &(rp_level_desc){ boxes, triangles, as_triangles ? 0 : count, as_triangles ? count * BOX_TRIANGLES : 0, simd },
        nullptr);
    assert_non_null(level);
    test_free(triangles);
    return level;
}

static void a_trace_gives_distance_normal_surface_and_thickness(void **) {
    const rp_level_box walls[] = { { { 0, 0, 5 }, { 4, 4, 0.25f }, .surface = STONE },
                                   { { 0, 0, 8 }, { 4, 4, 1 }, .surface = WOOD } };
    for (int as_triangles = 0; as_triangles < 2; as_triangles++) {
        rp_level *level = level_of(walls, 2, as_triangles, RP_SIMD_AUTO);
        rp_wall_hit hit = trace(level, vec3(0, 0, 0), vec3(0, 0, 3), 0);
        assert_true(hit.hit && hit.surface == STONE);
        assert_near(hit.distance, 4.75, 1e-5);
        assert_near(hit.thickness, 0.5, 1e-5);
        assert_vec3(hit.normal, 0, 0, -1);

        hit = trace(level, vec3(-4, 0, 0), vec3(3, 0, 4), 0.75f);
        assert_near(hit.distance, 5, 1e-5);
        assert_near(hit.thickness, 0.625, 1e-5);

        hit = trace(level, vec3(0, 0, 5.25f), vec3(0, 0, 1), 0); /* onwards from the far side */
        assert_true(hit.hit && hit.surface == WOOD);
        assert_near(hit.thickness, 2, 1e-5);

        assert_false(trace(level, vec3(0, 0, 0), vec3(0, 1, 0), 0).hit);
        assert_ok(rp_level_trace(level, &(rp_ray){ .direction = { 0, 0, 1 }, .length = FLT_MAX }, 1, &hit));
        assert_true(hit.hit && hit.thickness == 0);
        assert_true(rp_level_visible(level, &(rp_vec3){ 0, 0, 0 }, &(rp_vec3){ 1, 1, 4.75f }));
        assert_true(rp_level_visible(level, &(rp_vec3){ 1, 1, 4.75f }, &(rp_vec3){ 0, 0, 0 }));
        assert_true(rp_level_visible(level, &(rp_vec3){ 1, 1, 1 }, &(rp_vec3){ 1, 1, 1 }));
        assert_false(rp_level_visible(level, &(rp_vec3){ 0, 0, 0 }, &(rp_vec3){ 1, 1, 6 }));
        rp_level_destroy(level);
    }
}

static void a_cast_from_within_a_box_hits_at_once(void **) {
    rp_level *level = level_of(&(rp_level_box){ .half_size = { 4, 1, 4 } }, 1, false, RP_SIMD_AUTO);
    rp_wall_hit hit = trace(level, vec3(0, 0.5f, 0), vec3(1, 0, 0), 0);
    assert_true(hit.hit && hit.distance == 0);
    assert_vec3(hit.normal, 0, 1, 0);
    assert_near(hit.thickness, 4, 1e-5);
    rp_level_destroy(level);
}

static void a_lone_triangle_blocks_both_ways_and_has_no_thickness(void **) {
    rp_level_triangle triangles[2 + BOX_TRIANGLES] = { { { -1, -1, 0 }, { 0, 1, 0 }, { 1, -1, 0 } },
                                                       { { 0, 0, -1 }, { 0, 0, -1 }, { 0, 0, 1 } } };
    triangulate(&(rp_level_box){ { 0, 0, 9 }, { 1, 1, 1 } }, triangles + 2);
    rp_level *level =
        rp_level_create(&(rp_level_desc){ .triangles = triangles, .triangle_count = 2 + BOX_TRIANGLES }, nullptr);
    for (int side = -1; side <= 1; side += 2) {
        rp_wall_hit hit = trace(level, vec3(0, 0, 2 * (float)side), vec3(0, 0, (float)-side), 0);
        assert_near(hit.distance, 2, 1e-6);
        assert_vec3(hit.normal, 0, 0, (float)side);
        assert_amount(hit.thickness, 0);
    }
    rp_level_destroy(level);
}

/* On a tilted floor of flush tiles, from wherever an earlier cast came to rest. */
static void a_resting_cast_slides_and_leaves_but_cannot_sink(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        rp_transform floor = { random_vec3(&seed, -40, 40), round % 4 < 2 ? (rp_quat){} : random_quat(&seed) };
        rp_level_box tiles[25];
        for (int tile = 0; tile < 25; tile++) {
            rp_vec3 center =
                transform_point(floor, vec3((float)(tile % 5) * 2 - 4, -0.5f, (float)(tile - tile % 5) * 0.4f - 4));
            tiles[tile] = (rp_level_box){ center, { 1, 0.5f, 1 }, floor.rotation };
        }
        rp_level *level = level_of(tiles, 25, round % 2, RP_SIMD_AUTO);
        rp_vec3 up = quat_rotate(floor.rotation, vec3(0, 1, 0));
        for (int drop = 0; drop < 20; drop++) {
            float radius = drop % 4 == 0 ? 0 : random_float(&seed, 0.05, 0.6);
            rp_vec3 spot = random_vec3(&seed, -3, 3);
            rp_vec3 above = transform_point(floor, vec3(spot.x, 3, spot.z));
            rp_wall_hit landing = trace(level, above, vec3_scale(up, -1), radius);
            assert_near(landing.distance, 3 - radius, 1e-4);
            rp_vec3 rest = vec3_add_scaled(above, up, -landing.distance);
            rp_vec3 along = vec3_normalize(vec3_cross(up, random_vec3(&seed, -1, 1)));
            bool meets_buried_edges = round % 2 && radius == 0; /* of the triangles between the tiles */
            assert_true(meets_buried_edges || !trace(level, rest, along, radius).hit);
            assert_false(trace(level, rest, vec3_add_scaled(along, up, random_float(&seed, 0.01, 2)), radius).hit);
            rp_wall_hit sinking = trace(level, rest, vec3_add_scaled(along, up, -random_float(&seed, 0.02, 2)), radius);
            assert_true(sinking.hit && sinking.distance < 2e-3);
            assert_true(vec3_dot(sinking.normal, up) > 0.999f);
        }
        rp_level_destroy(level);
    }
}

static void no_ray_slips_between_triangles(void **) {
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        rp_level_box room = { random_vec3(&seed, -100, 100), random_vec3(&seed, 1, 8), random_quat(&seed) };
        rp_level_triangle triangles[BOX_TRIANGLES];
        triangulate(&room, triangles);
        rp_level *level = level_of(&room, 1, true, RP_SIMD_AUTO);
        for (int shot = 0; shot < 120; shot++) {
            const rp_level_triangle *target = &triangles[shot % BOX_TRIANGLES];
            rp_vec3 on_edge = vec3_lerp(target->a, target->c, shot < 24 ? 0 : random_float(&seed, 0, 1));
            rp_vec3 origin = vec3_add(room.center, random_vec3(&seed, -0.5, 0.5));
            assert_near(trace(level, origin, vec3_sub(on_edge, origin), 0).distance, vec3_distance(origin, on_edge),
                        1e-3);
        }
        rp_level_destroy(level);
    }
}

enum { WALLS = 400, RAYS = 400 };

static double brute_trace(const rp_level_box *boxes, const rp_level_triangle *triangles, const rp_ray *ray,
                          double margin) {
    double nearest = INFINITY;
    for (int index = 0; index < WALLS; index++) {
        rp_hitbox box = { boxes[index].center, 0, boxes[index].half_size, RP_SHAPE_BOX, boxes[index].rotation };
        nearest =
            fmin(nearest, fmin(brute_cast(&box, ray, margin), brute_cast_triangle(&triangles[index], ray, margin)));
    }
    return nearest;
}

static void random_levels_agree_with_the_brute_force_on_every_path(void **) {
    uint64_t seed = 3;
    rp_level_box boxes[WALLS];
    rp_level_triangle triangles[WALLS];
    rp_ray rays[RAYS];
    for (uint32_t index = 0; index < WALLS; index++) {
        rp_hitbox box = random_hitbox(&seed, random_vec3(&seed, -15, 15), 1);
        boxes[index] = (rp_level_box){ box.position, vec3_abs(vec3_scale(box.extent, 3)), box.rotation, index };
        rp_vec3 corner = random_vec3(&seed, -15, 15);
        triangles[index] = (rp_level_triangle){ corner, vec3_add(corner, random_vec3(&seed, -3, 3)), .surface = index };
        triangles[index].c = vec3_add(corner, random_vec3(&seed, -3, 3));
        rays[index] = random_ray(&seed, index % 2 ? box.position : corner, 6);
        rays[index].flags = RP_RAY_THICKNESS;
    }
    rp_wall_hit expected[RAYS];
    rp_wall_hit hits[RAYS];
    for (uint32_t simd = RP_SIMD_SCALAR; rp_simd_name(simd); simd++) {
        rp_level *level = rp_level_create(&(rp_level_desc){ boxes, triangles, WALLS, WALLS, simd }, nullptr);
        assert_int_equal(level != nullptr, rp_simd_available(simd));
        for (uint32_t index = 0; simd == RP_SIMD_SCALAR && index < RAYS; index++) {
            assert_ok(rp_level_trace(level, &rays[index], 1, &expected[index]));
        }
        if (level) {
            assert_ok(rp_level_trace(level, rays, RAYS, hits));
            assert_memory_equal(hits, expected, sizeof hits);
        }
        rp_level_destroy(level);
    }
    uint32_t hit_count = 0;
    for (uint32_t index = 0; index < RAYS; index++) {
        double earliest = brute_trace(boxes, triangles, &rays[index], 2e-4);
        double distance = hits[index].hit ? hits[index].distance : INFINITY;
        if (earliest > 0) { /* the others start in a wall */
            assert_true(distance >= earliest && distance <= brute_trace(boxes, triangles, &rays[index], -2e-4) + 1e-4);
            hit_count += hits[index].hit;
        }
    }
    assert_true(hit_count > RAYS / 3);
}

/* As triangles, the same walls are often too many for a vicinity to list. */
static void a_vicinity_finds_what_the_level_does(void **) {
    uint64_t seed = 5;
    rp_level_box boxes[WALLS];
    for (uint32_t index = 0; index < WALLS; index++) {
        rp_hitbox box = random_hitbox(&seed, random_vec3(&seed, -20, 20), 1);
        boxes[index] = (rp_level_box){ box.position, vec3_abs(vec3_scale(box.extent, 3)), box.rotation, index };
    }
    for (int as_triangles = 0; as_triangles < 2; as_triangles++) {
        rp_level *level = level_of(boxes, WALLS, as_triangles, RP_SIMD_AUTO);
        vicinity near = {};
        rp_vec3 place = {};
        uint32_t hit_count = 0;
        for (uint32_t step = 0; step < 20000; step++) {
            place = step % 100 ? vec3_add(place, random_vec3(&seed, -0.5, 0.5)) : random_vec3(&seed, -20, 20);
            rp_ray rays[2] = { { place, 1.5f, { 0, -1, 0 } },
                               { place, 0.5f, vec3_normalize(random_vec3(&seed, -1, 1)), 0.4f } };
            uint32_t count = 1 + step % 2;
            rp_wall_hit expected[2];
            rp_wall_hit hits[2];
            assert_ok(rp_level_trace(level, rays, count, expected));
            rpi_vicinity_trace(level, &near, rays, count, hits);
            assert_memory_equal(hits, expected, count * sizeof *hits);
            hit_count += hits[count - 1].hit;
        }
        assert_true(hit_count > 100);
        rp_level_destroy(level);
    }
}

static void a_scene_stops_at_its_level(void **) {
    rp_level *level =
        level_of(&(rp_level_box){ { 0, 0, 5 }, { 4, 4, 0.5f }, .surface = STONE }, 1, false, RP_SIMD_AUTO);
    rp_hitscene *scene = rp_hitscene_create(nullptr, nullptr);
    const rp_capsule balls[] = { { { 0, 0, 2 }, 0.5f, { 0, 0, 2 } }, { { 0, 0, 9 }, 0.5f, { 0, 0, 9 } } };
    assert_ok(rp_hitscene_pose_capsules(scene, (uint32_t[]){ 1, 2 }, 2, balls, 1));
    assert_ok(rp_hitscene_set_level(scene, level));
    rp_ray rays[3] = { { .direction = { 0, 0, 1 }, .length = 20, .radius = 0.1f } };
    rays[1] = rays[0];
    rays[1].filter.ignore = 1;
    rays[2] = rays[1];
    rays[2].flags = RP_RAY_THROUGH_WALLS;
    rp_hit hits[3];
    assert_ok(rp_hitscene_cast(scene, rays, 3, hits));
    assert_true(hits[0].body == 1 && !hits[0].wall);
    assert_true(hits[1].body == 0 && hits[1].wall && hits[1].surface == STONE);
    assert_vec3(hits[1].point, 0, 0, 4.5f);
    assert_int_equal(hits[2].body, 2);
    for (int ray = 0; ray < 3; ray++) {
        const rp_hit *all;
        uint32_t count;
        assert_ok(rp_hitscene_cast_all(scene, &rays[ray], &all, &count));
        assert_int_equal(count, ray != 1);
    }
    rp_hitscene_destroy(scene);
    rp_level_destroy(level);
}

static void bad_walls_and_lack_of_memory_are_errors(void **) {
    rp_error error;
    rp_level_box boxes[2] = { { .half_size = { 1, 1, 1 } }, { .half_size = { 1, -1, 1 } } };
    assert_null(rp_level_create(&(rp_level_desc){ .boxes = boxes, .box_count = 2 }, &error));
    assert_non_null(strstr(error.message, "box 1"));
    assert_null(rp_level_create(
        &(rp_level_desc){ .triangles = &(rp_level_triangle){ { NAN, 0, 0 } }, .triangle_count = 1 }, &error));
    assert_non_null(strstr(error.message, "triangle 0"));
    assert_null(rp_level_create(nullptr, nullptr));

    rp_level *level = rp_level_create(&(rp_level_desc){}, nullptr);
    rp_wall_hit hit;
    assert_false(trace(level, vec3(0, 0, 0), vec3(1, 0, 0), 1).hit);
    assert_int_equal(rp_level_trace(level, &(rp_ray){ .length = INFINITY }, 1, &hit), RP_ERROR_ARGUMENT);
    rp_level_destroy(level);

    level = nullptr;
    for (uint32_t allowed = 0; !level; allowed++) {
        rationed_memory memory = { allowed };
        level = rp_level_create(
            &(rp_level_desc){ .boxes = boxes, .box_count = 1, .allocator = { resize_rationed, &memory } }, &error);
        assert_true(level || error.status == RP_ERROR_MEMORY);
        rp_level_destroy(level);
        assert_int_equal(memory.blocks, 0);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_gives_distance_normal_surface_and_thickness),
        cmocka_unit_test(a_cast_from_within_a_box_hits_at_once),
        cmocka_unit_test(a_lone_triangle_blocks_both_ways_and_has_no_thickness),
        cmocka_unit_test(a_resting_cast_slides_and_leaves_but_cannot_sink),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(random_levels_agree_with_the_brute_force_on_every_path),
        cmocka_unit_test(a_vicinity_finds_what_the_level_does),
        cmocka_unit_test(a_scene_stops_at_its_level),
        cmocka_unit_test(bad_walls_and_lack_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
