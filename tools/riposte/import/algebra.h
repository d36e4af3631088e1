/* Vectors, since the library keeps its own private; and affine maps, since models hold scale and shear. */
#ifndef RIPOSTE_IMPORT_ALGEBRA_H
#define RIPOSTE_IMPORT_ALGEBRA_H

#include <math.h>

#include "cli.h"

constexpr float PI = 3.14159265F;

static inline rp_vec3 add(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline rp_vec3 subtract(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline rp_vec3 scaled(rp_vec3 v, float factor) {
    return (rp_vec3){ v.x * factor, v.y * factor, v.z * factor };
}

static inline rp_vec3 add_scaled(rp_vec3 a, rp_vec3 b, float factor) {
    return add(a, scaled(b, factor));
}

static inline rp_vec3 blend(rp_vec3 a, rp_vec3 b, float share) {
    return add_scaled(a, subtract(b, a), share);
}

static inline float dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec3 cross(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline float length(rp_vec3 v) {
    return sqrtf(dot(v, v));
}

static inline float distance(rp_vec3 a, rp_vec3 b) {
    return length(subtract(a, b));
}

/* Zero stays zero. */
static inline rp_vec3 unit(rp_vec3 v) {
    float size = length(v);
    return size > 1e-30F ? scaled(v, 1 / size) : v;
}

/* These compile to one instruction, which fminf and fmaxf do not. */
static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return least(most(value, low), high);
}

/* The fraction of `index` golden ratios: from 0 to 1, and evenly spread however many are taken. */
static inline float spread(uint32_t index) {
    return (float)((index * 2654435769U) >> 8) / 16777216;
}

/* Some unit vector at right angles to a unit vector. */
rp_vec3 perpendicular(rp_vec3 direction);

/* From a point to a capsule's surface; negative inside. */
float capsule_distance(rp_capsule capsule, rp_vec3 point);

/* A weighted mean in the making. */
typedef struct mean {
    rp_vec3 sum;
    float weight;
} mean;

static inline void mean_add(mean *total, rp_vec3 value, float weight) {
    total->sum = add_scaled(total->sum, value, weight);
    total->weight += weight;
}

static inline rp_vec3 mean_value(mean total) {
    return total.weight > 0 ? scaled(total.sum, 1 / total.weight) : total.sum;
}

typedef struct bounds {
    rp_vec3 low, high;
} bounds;

bounds bounds_of(const rp_vec3 *points, size_t count);

/* Its longest side. */
float bounds_size(bounds box);

/* Where the three axes and the origin go. */
typedef struct affine {
    rp_vec3 x, y, z, origin;
} affine;

constexpr affine AFFINE_IDENTITY = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

static inline rp_vec3 map_vector(const affine *map, rp_vec3 v) {
    return add_scaled(add_scaled(scaled(map->x, v.x), map->y, v.y), map->z, v.z);
}

static inline rp_vec3 map_point(const affine *map, rp_vec3 point) {
    return add(map->origin, map_vector(map, point));
}

/* Negative for a mirror. */
double affine_determinant(const affine *map);

/* `inner`, then `outer`. */
affine affine_multiply(const affine *outer, const affine *inner);

/* A map that flattens space gives one that only undoes its offset. */
affine affine_inverse(const affine *map);

affine affine_scaled(const affine *map, float factor);
affine affine_compose(rp_vec3 position, rp_quat rotation, rp_vec3 scale);

/* The map without its scale and shear. */
rp_transform affine_rigid(const affine *map);

/* `map` is rigid. */
rp_capsule map_capsule(const affine *map, rp_capsule capsule);

/* The mean of some points, and their directions of most, middling and least variance. */
typedef struct principal_axes {
    rp_vec3 centre;
    rp_vec3 axes[3];
    float variances[3];
} principal_axes;

principal_axes principal_axes_of(const rp_vec3 *points, size_t count);

#endif
