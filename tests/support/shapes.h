/* Random shapes and rays for the tests of hit detection, and an allocator that runs out when told to. */
#ifndef RP_TESTS_SHAPES_H
#define RP_TESTS_SHAPES_H

#include <stdlib.h>

#include "geometry/vector.h"
#include "support/brute_force.h"
#include "support/testing.h"

#define assert_ok(call) assert_int_equal(call, RP_OK)
#define assert_vec3(actual, x, y, z) assert_near(vec3_distance(actual, vec3(x, y, z)), 0, 1e-4)

static inline float random_float(uint64_t *seed, double low, double high) {
    return (float)random_between(seed, low, high);
}

static inline rp_vec3 random_vec3(uint64_t *seed, double low, double high) {
    float x = random_float(seed, low, high);
    float y = random_float(seed, low, high);
    return vec3(x, y, random_float(seed, low, high));
}

static inline rp_quat random_quat(uint64_t *seed) {
    rp_vec3 axis = vec3_normalize(random_vec3(seed, -1, 1));
    return quat_from_axis_angle(axis, random_float(seed, -3, 3));
}

/* Of one of the first `shapes` shapes, with its unused fields filled in as well. */
static inline rp_hitbox random_hitbox(uint64_t *seed, rp_vec3 near, uint32_t shapes) {
    rp_hitbox hitbox = { .shape = random_below(seed, shapes) };
    hitbox.position = vec3_add(near, random_vec3(seed, -0.7, 0.7));
    hitbox.radius = random_float(seed, 0.02, 0.3);
    hitbox.extent = random_vec3(seed, hitbox.shape == RP_SHAPE_BOX ? 0.02 : -0.5, 0.5);
    hitbox.rotation = random_quat(seed);
    return hitbox;
}

/* From up to `range` away, roughly at a target. Half have a radius, and some have no length. */
static inline rp_ray random_ray(uint64_t *seed, rp_vec3 target, double range) {
    rp_ray ray = { .origin = vec3_add(target, random_vec3(seed, -range, range)) };
    ray.direction = vec3_sub(vec3_add(target, random_vec3(seed, -0.5, 0.5)), ray.origin);
    ray.length = random_below(seed, 10) == 0 ? 0 : random_float(seed, 0, range * 4);
    ray.radius = random_below(seed, 2) == 0 ? 0 : random_float(seed, 0.01, 0.5);
    return ray;
}

typedef struct rationed_memory {
    uint32_t allowed; /* allocations that will still succeed */
    uint32_t blocks;  /* in use */
} rationed_memory;

static inline void *resize_rationed(void *context, void *block, size_t size) {
    rationed_memory *memory = context;
    if (size == 0) {
        memory->blocks--;
        free(block);
        return nullptr;
    }
    if (memory->allowed == 0) {
        return nullptr;
    }
    memory->allowed--;
    memory->blocks += block == nullptr;
    return realloc(block, size);
}

#endif
