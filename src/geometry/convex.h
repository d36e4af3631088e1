/* Casts at boxes and triangles, each in its own space. */
#ifndef RP_GEOMETRY_CONVEX_H
#define RP_GEOMETRY_CONVEX_H

#include "geometry/probe.h"

typedef struct touch {
    float distance;
    rp_vec3 normal;
} touch;

/* From the nearest point of a convex shape to `point`: zero from inside. */
typedef rp_vec3 (*away_function)(const void *shape, rp_vec3 point);

/* Moves a sphere until it touches a convex shape, which may be at once. The gap is a convex function of the distance
 * travelled, so Newton's method never steps past the contact, and lands on a flat face in one step. */
static inline bool convex_sweep(away_function away_from, const void *shape, cast ray, touch *found) {
    enum { MOST_STEPS = 24 };
    *found = (touch){ 0, vec3_scale(ray.direction, -1) };
    for (int step = 0; step < MOST_STEPS; step++) {
        rp_vec3 away = away_from(shape, ray.origin);
        float apart = vec3_length(away);
        if (apart <= (step > 0 ? ray.radius / 2 : 1e-10f)) {
            break; /* too near to give a direction, so the last normal stands */
        }
        found->normal = vec3_scale(away, 1 / apart);
        float gap = apart - ray.radius;
        if (gap <= ray.radius * 2e-7f) {
            break;
        }
        float closing = -vec3_dot(found->normal, ray.direction);
        if (gap > closing * (ray.length - found->distance)) {
            return false;
        }
        rp_vec3 next = vec3_add_scaled(ray.origin, ray.direction, gap / closing);
        found->distance = float_min(found->distance + gap / closing, ray.length);
        if (vec3_equal(next, ray.origin)) {
            break;
        }
        ray.origin = next;
    }
    return true;
}

/* `half_size` is the rp_vec3 of a box around the origin. */
static inline rp_vec3 away_from_box(const void *half_size, rp_vec3 point) {
    rp_vec3 half = *(const rp_vec3 *)half_size;
    return vec3_sub(point, vec3_max(vec3_min(point, half), vec3_scale(half, -1)));
}

/* Where a line enters and leaves a box around the origin. It misses if `enter` is past `leave`. */
typedef struct box_span {
    float enter, leave;
    rp_vec3 normal; /* where it enters */
} box_span;

static inline void clip_to_slab(box_span *span, float half, float origin, float direction, rp_vec3 axis) {
    if (float_abs(direction) < 1e-20f) {
        span->leave = float_abs(origin) <= half ? span->leave : -INFINITY;
        return;
    }
    float side = direction > 0 ? -1.0f : 1.0f;
    float enter = (side * half - origin) / direction;
    span->leave = float_min(span->leave, (-side * half - origin) / direction);
    if (enter > span->enter) {
        span->enter = enter;
        span->normal = vec3_scale(axis, side);
    }
}

static inline box_span span_of_box(rp_vec3 half, rp_vec3 origin, rp_vec3 direction) {
    box_span span = { -FLT_MAX, FLT_MAX };
    clip_to_slab(&span, half.x, origin.x, direction.x, vec3(1, 0, 0));
    clip_to_slab(&span, half.y, origin.y, direction.y, vec3(0, 1, 0));
    clip_to_slab(&span, half.z, origin.z, direction.z, vec3(0, 0, 1));
    return span;
}

/* For a cast that starts clear of a box around the origin. */
static inline bool box_sweep(rp_vec3 half, cast ray, touch *found) {
    if (ray.radius > 0) {
        return convex_sweep(away_from_box, &half, ray, found);
    }
    box_span span = span_of_box(half, ray.origin, ray.direction);
    *found = (touch){ float_max(span.enter, 0), span.normal };
    return found->distance <= float_min(span.leave, ray.length);
}

static inline cast cast_into_box(const cast *ray, rp_vec3 center, rp_quat rotation) {
    cast local = { vec3_sub(ray->origin, center), ray->length, ray->direction, ray->radius };
    if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0) {
        local.origin = quat_rotate(quat_inverse(rotation), local.origin);
        local.direction = quat_rotate(quat_inverse(rotation), local.direction);
    }
    return local;
}

#endif
