/* Random scenes against the brute force, and every SIMD path and way of asking against one another. */
#include "support/shapes.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

enum { BODIES = 300, MOST_HITBOXES = 40, RAYS = 150 };
constexpr double MARGIN = 2e-4;

typedef struct crowd {
    rp_hitbox hitboxes[BODIES][MOST_HITBOXES];
    rp_pose poses[BODIES];
    rp_ray rays[RAYS];
} crowd;

static uint32_t group_of(uint32_t body) {
    return body % 3;
}

static uint32_t layers_of(uint32_t body) {
    return body % 7;
}

static bool sees(const rp_filter *filter, uint32_t body) {
    return body != filter->ignore && (filter->skip_group == 0 || group_of(body) != filter->skip_group) &&
           (filter->layers == 0 || (filter->layers & layers_of(body)) != 0);
}

static crowd *random_crowd(uint64_t seed, rp_vec3 middle, double spread) {
    crowd *made = test_calloc(1, sizeof *made);
    for (uint32_t body = 0; body < BODIES; body++) {
        rp_vec3 center = vec3_add(middle, random_vec3(&seed, -spread, spread));
        uint32_t count = 1 + random_below(&seed, body % 8 == 0 ? MOST_HITBOXES : 4);
        for (uint32_t index = 0; index < count; index++) {
            made->hitboxes[body][index] = random_hitbox(&seed, center, 1 + body % 3);
        }
        made->poses[body] = (rp_pose){ made->hitboxes[body], count, body + 1 };
    }
    for (uint32_t index = 0; index < RAYS; index++) {
        uint32_t target = random_below(&seed, BODIES);
        made->rays[index] = random_ray(&seed, made->hitboxes[target][0].position, index % 2 ? 0.6 : 30);
        if (index % 3 == 0) {
            made->rays[index].filter = (rp_filter){ index % 4 ? 0 : target + 1, index % 5, index % 8 };
        }
    }
    return made;
}

static rp_hitscene *scene_of(const crowd *bodies, uint32_t simd) {
    rp_hitscene *scene = rp_hitscene_create(&(rp_hitscene_desc){ .history = 4, .simd = simd }, nullptr);
    assert_ok(rp_hitscene_pose(scene, bodies->poses, BODIES));
    for (uint32_t body = 1; body <= BODIES; body++) {
        assert_ok(rp_hitscene_classify(scene, body, group_of(body), layers_of(body)));
    }
    return scene;
}

static double brute_cast_body(const rp_pose *pose, const rp_ray *ray, double margin) {
    double nearest = INFINITY;
    for (uint32_t index = 0; sees(&ray->filter, pose->body) && index < pose->count; index++) {
        nearest = fmin(nearest, brute_cast(&pose->hitboxes[index], ray, margin));
    }
    return nearest;
}

static void check_hit(const crowd *bodies, const rp_ray *ray, const rp_hit *hit) {
    const rp_pose *pose = &bodies->poses[hit->body - 1];
    const rp_hitbox *hitbox = &pose->hitboxes[hit->hitbox];
    assert_true(sees(&ray->filter, hit->body));
    assert_true(hit->distance >= brute_cast(hitbox, ray, MARGIN));
    assert_true(hit->distance <= brute_cast_body(pose, ray, -MARGIN));
    assert_near(vec3_length(hit->normal), 1, 1e-5);
    if (hit->distance > 0) {
        rp_vec3 center = vec3_add_scaled(ray->origin, vec3_normalize(ray->direction), hit->distance);
        assert_near(brute_gap(hitbox, hit->point), 0, MARGIN);
        assert_near(vec3_distance(vec3_add_scaled(hit->point, hit->normal, ray->radius), center), 0, 2 * MARGIN);
        assert_near(brute_gap(hitbox, vec3_add_scaled(hit->point, hit->normal, 0.1f)), 0.1, MARGIN);
    }
}

static uint32_t check_casts(const crowd *bodies, rp_hitscene *scene, const rp_ray *ray) {
    const rp_hit *all;
    uint32_t count;
    bool listed[BODIES] = { false };
    assert_ok(rp_hitscene_cast_all(scene, ray, &all, &count));
    for (uint32_t index = 0; index < count; index++) {
        check_hit(bodies, ray, &all[index]);
        assert_false(listed[all[index].body - 1]);
        listed[all[index].body - 1] = true;
        assert_true(index == 0 || all[index - 1].distance < all[index].distance ||
                    (all[index - 1].distance == all[index].distance && all[index - 1].body < all[index].body));
    }
    for (uint32_t body = 0; body < BODIES; body++) {
        assert_true(listed[body] || isinf(brute_cast_body(&bodies->poses[body], ray, -MARGIN)));
    }
    rp_hit nearest;
    const rp_hit miss = { .distance = ray->length };
    assert_ok(rp_hitscene_cast(scene, ray, 1, &nearest));
    assert_memory_equal(&nearest, count > 0 ? all : &miss, sizeof nearest);
    return count;
}

static uint32_t check_overlap(const crowd *bodies, rp_hitscene *scene, const rp_sphere *sphere) {
    const rp_hit *hits;
    uint32_t count;
    uint32_t next = 0;
    assert_ok(rp_hitscene_overlap(scene, sphere, 1, &hits, &count));
    for (const rp_pose *pose = bodies->poses; pose < bodies->poses + BODIES; pose++) {
        double gap = INFINITY;
        for (uint32_t index = 0; sees(&sphere->filter, pose->body) && index < pose->count; index++) {
            gap = fmin(gap, fmax(brute_gap(&pose->hitboxes[index], sphere->center), 0));
        }
        if (next == count || hits[next].body != pose->body) {
            assert_true(gap > sphere->radius - MARGIN);
            continue;
        }
        const rp_hit *hit = &hits[next++];
        assert_true(hit->distance <= sphere->radius);
        assert_near(hit->distance, gap, MARGIN);
        assert_near(vec3_distance(hit->point, sphere->center), gap, MARGIN);
        assert_true(brute_gap(&pose->hitboxes[hit->hitbox], hit->point) < MARGIN);
    }
    assert_int_equal(next, count);
    return count;
}

static void queries_agree_with_the_brute_force(void **) {
    const double spreads[] = { 0, 4, 12, 60 };
    for (uint32_t round = 0; round < 8; round++) {
        crowd *bodies = random_crowd(round, round < 4 ? vec3(0, 0, 0) : vec3(900, -20, 300), spreads[round % 4]);
        rp_hitscene *scene = scene_of(bodies, RP_SIMD_AUTO);
        uint32_t hits = 0;
        uint32_t overlaps = 0;
        for (uint32_t index = 0; index < (round % 4 == 0 ? 10 : RAYS); index++) {
            const rp_ray *ray = &bodies->rays[index];
            hits += check_casts(bodies, scene, ray);
            overlaps += check_overlap(bodies, scene, &(rp_sphere){ ray->origin, ray->radius * 10, ray->filter });
        }
        assert_true(hits > 30 && overlaps > 30);
        rp_hitscene_destroy(scene);
        test_free(bodies);
    }
}

/* Rays along a capsule's axis, a hair off it, and skimming its side. */
static void parallel_and_grazing_rays_agree_with_the_brute_force(void **) {
    uint64_t seed = 9;
    rp_hitscene *scene = rp_hitscene_create(nullptr, nullptr);
    for (uint32_t round = 0; round < 20000; round++) {
        rp_hitbox hitbox = random_hitbox(&seed, vec3(0, 0, 0), 1);
        hitbox.extent = round % 5 == 0 ? vec3(0, 1, 0) : vec3_scale(hitbox.extent, round % 7 == 0 ? 20.0f : 1.0f);
        rp_vec3 along = vec3_normalize(hitbox.extent);
        rp_vec3 out = vec3_normalize(vec3_cross(along, random_vec3(&seed, -1, 1)));
        rp_ray ray = { .length = 200, .direction = round % 2 ? along : vec3_cross(along, out) };
        float tilt = round % 3 == 0 ? 0 : powf(10, random_float(&seed, -8, -2));
        ray.direction = vec3_add_scaled(ray.direction, random_vec3(&seed, -1, 1), tilt);
        float off = round % 4 < 2 ? random_float(&seed, 0, 1) : 1 + random_float(&seed, -1e-3, 1e-3);
        rp_vec3 passing =
            vec3_add_scaled(vec3_add_scaled(hitbox.position, hitbox.extent, 0.5f), out, hitbox.radius * off);
        ray.origin = vec3_add_scaled(passing, ray.direction, random_float(&seed, -100, 1));
        rp_hit hit;
        assert_ok(rp_hitscene_pose(scene, &(rp_pose){ &hitbox, 1, 1 }, 1));
        assert_ok(rp_hitscene_cast(scene, &ray, 1, &hit));
        double distance = hit.body ? hit.distance : INFINITY;
        assert_true(distance >= brute_cast(&hitbox, &ray, 5e-5) && distance <= brute_cast(&hitbox, &ray, -5e-5));
    }
    rp_hitscene_destroy(scene);
}

static uint64_t hash_answers(rp_hitscene *scene, const crowd *bodies, uint32_t batch, uint64_t hash) {
    rp_hit hits[RAYS];
    for (uint32_t first = 0; first < RAYS; first += batch) {
        assert_ok(rp_hitscene_cast(scene, bodies->rays + first, batch, hits + first));
    }
    for (uint32_t index = 0; index < RAYS; index++) {
        const rp_hit *near;
        uint32_t count;
        assert_ok(rp_hitscene_overlap(scene, &(rp_sphere){ bodies->rays[index].origin, 3, bodies->rays[index].filter },
                                      1, &near, &count));
        hash = rpi_hash_bytes(hash, near, count * sizeof *near);
    }
    return rpi_hash_bytes(hash, hits, sizeof hits);
}

/* Walks a crowd about for some ticks, and hashes what rays into the present and the past find. */
static uint64_t hash_of_a_walk(uint32_t simd, uint32_t batch, bool backwards) {
    crowd *bodies = random_crowd(5, vec3(0, 0, 0), 8);
    rp_hitscene *scene = scene_of(bodies, simd);
    uint64_t hash = 0;
    for (uint32_t tick = 1; tick < 10; tick++) {
        assert_ok(rp_hitscene_set_tick(scene, tick));
        for (uint32_t turn = 0; turn < BODIES; turn++) {
            const rp_pose *pose = &bodies->poses[backwards ? BODIES - 1 - turn : turn];
            uint64_t seed = pose->body * 100 + tick;
            rp_root_pose root = { pose->hitboxes, pose->hitboxes, pose->count, pose->body, 0.25f };
            root.position = random_vec3(&seed, -1, 1);
            root.facing = vec3(random_float(&seed, -0.1, 0.1), 0, 1);
            assert_ok(rp_hitscene_pose_roots(scene, &root, random_below(&seed, 4) > 0));
            if (backwards && turn % 10 == 0) { /* queries between poses wear the index in another way */
                rp_hit hits[RAYS];
                assert_ok(rp_hitscene_cast(scene, bodies->rays, RAYS, hits));
            }
        }
        for (uint32_t index = 0; index < RAYS; index++) {
            bodies->rays[index].filter.rewind = (float)(index % tick) * 0.75f;
        }
        hash = hash_answers(scene, bodies, batch, hash);
    }
    rp_hitscene_destroy(scene);
    test_free(bodies);
    return hash;
}

static void no_path_batch_or_order_changes_a_bit(void **) {
    const uint64_t expected = hash_of_a_walk(RP_SIMD_SCALAR, RAYS, false);
    for (uint32_t simd = RP_SIMD_SCALAR; rp_simd_name(simd); simd++) {
        if (rp_simd_available(simd)) {
            assert_int_equal(hash_of_a_walk(simd, RAYS, false), expected);
            assert_int_equal(hash_of_a_walk(simd, 1, false), expected);
            assert_int_equal(hash_of_a_walk(simd, 5, true), expected);
        }
    }
}

/* No boxes, rigs of every size, and nonsense in the fields that a sphere does not use. Some rays are upright, and one
 * has a length of -0. */
static crowd *rounded_crowd(double spread) {
    crowd *made = random_crowd(7, vec3(0, 0, 0), spread);
    uint64_t seed = 8;
    for (uint32_t body = 0; body < BODIES; body++) {
        rp_vec3 center = made->hitboxes[body][0].position;
        made->poses[body].count = 1 + body % MOST_HITBOXES;
        for (uint32_t index = 0; index < made->poses[body].count; index++) {
            rp_hitbox *hitbox = &made->hitboxes[body][index];
            *hitbox = random_hitbox(&seed, center, 2);
            hitbox->extent = hitbox->shape == RP_SHAPE_SPHERE ? vec3(0, -1e10f, 0) : hitbox->extent;
        }
    }
    for (uint32_t index = 0; index < RAYS; index += 5) {
        made->rays[index] = (rp_ray){ vec3(0, -100, 0), index ? FLT_MAX : -0.0f, vec3(0, 1, 0), (float)index / 5 };
    }
    return made;
}

static void a_lone_ray_finds_what_a_batch_does(void **) {
    const double spreads[] = { 0, 6, 40 };
    for (uint32_t round = 0; round < COUNT_OF(spreads); round++) {
        crowd *bodies = rounded_crowd(spreads[round]);
        for (uint32_t simd = RP_SIMD_SCALAR; rp_simd_name(simd); simd++) {
            if (!rp_simd_available(simd)) {
                continue;
            }
            rp_hitscene *scene = scene_of(bodies, simd);
            rp_hit hits[RAYS];
            assert_ok(rp_hitscene_cast(scene, bodies->rays, RAYS, hits));
            for (uint32_t index = 0; index < RAYS; index++) {
                rp_hit alone;
                assert_ok(rp_hitscene_cast(scene, &bodies->rays[index], 1, &alone));
                assert_memory_equal(&alone, &hits[index], sizeof alone);
                assert_true(alone.body == 0 || alone.hitbox < bodies->poses[alone.body - 1].count);
            }
            rp_hitscene_destroy(scene);
        }
        test_free(bodies);
    }
}

/* Whatever is posed, cut, removed and rolled back, a rewound ray finds what a new scene with those poses would. */
static void rewound_rays_find_the_poses_that_read_back(void **) {
    crowd *bodies = random_crowd(6, vec3(0, 0, 0), 10);
    crowd *past = random_crowd(6, vec3(0, 0, 0), 10);
    rp_hitscene *scene = scene_of(bodies, RP_SIMD_AUTO);
    uint64_t seed = 3;
    uint64_t tick = 0;
    for (uint32_t round = 0; round < 150; round++) {
        tick = round % 9 == 8 ? tick - 2 : tick + 1;
        assert_ok(rp_hitscene_set_tick(scene, tick));
        for (uint32_t change = random_below(&seed, round % 2 ? 8 : 600); change > 0; change--) {
            uint32_t body = 1 + random_below(&seed, BODIES);
            const rp_pose *pose = &bodies->poses[change % 11 ? body - 1 : change % BODIES];
            rp_root_pose root = { pose->hitboxes, nullptr, change % 13 ? pose->count : 0,
                                  body,           0,       random_vec3(&seed, -1, 1) };
            assert_ok(change % 17 ? rp_hitscene_pose_roots(scene, &root, 1) : rp_hitscene_remove(scene, body));
            assert_ok(change % 7 ? RP_OK : rp_hitscene_cut(scene, body));
        }
        float rewind = (float)random_below(&seed, 11) / 2;
        for (uint32_t body = 0; body < BODIES; body++) {
            past->poses[body].count =
                rp_hitscene_hitboxes(scene, body + 1, rewind, past->hitboxes[body], MOST_HITBOXES);
        }
        rp_hitscene *fresh = scene_of(past, RP_SIMD_AUTO);
        for (uint32_t index = 0; index < RAYS; index++) {
            rp_ray ray = bodies->rays[index];
            rp_hit hit;
            rp_hit expected;
            ray.filter = (rp_filter){ .rewind = rewind };
            assert_ok(rp_hitscene_cast(scene, &ray, 1, &hit));
            assert_ok(rp_hitscene_cast(fresh, &ray, 1, &expected));
            assert_int_equal(hit.body, expected.body);
            assert_near(hit.distance, expected.distance, 1e-3);
        }
        rp_hitscene_destroy(fresh);
    }
    rp_hitscene_destroy(scene);
    test_free(bodies);
    test_free(past);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_the_brute_force),
        cmocka_unit_test(parallel_and_grazing_rays_agree_with_the_brute_force),
        cmocka_unit_test(no_path_batch_or_order_changes_a_bit),
        cmocka_unit_test(a_lone_ray_finds_what_a_batch_does),
        cmocka_unit_test(rewound_rays_find_the_poses_that_read_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
