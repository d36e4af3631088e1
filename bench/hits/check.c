/* Compares a tick's answers with the brute force of the tests. */
#include "geometry/vector.h"
#include "hits/workload.h"
#include "support/brute_force.h"

/* No part of a character is further than this from the start of its first capsule. */
constexpr float CHARACTER_REACH = 1.3f;

/* Distances this close are equal. */
constexpr double TIE = 1e-6;

static rp_hitbox as_hitbox(const rp_capsule *capsule) {
    return (rp_hitbox){ capsule->start, capsule->radius, vec3_sub(capsule->end, capsule->start) };
}

static bool passes_within(const rp_ray *ray, rp_vec3 point, float reach) {
    rp_vec3 offset = vec3_sub(point, ray->origin);
    float along = float_clamp(vec3_dot(offset, ray->direction), 0, ray->length);
    return vec3_length(vec3_add_scaled(offset, ray->direction, -along)) <= reach + ray->radius;
}

static double nearest_body(const workload *work, const rp_ray *ray, double margin) {
    const rp_capsule *capsules = workload_poses(work, (uint32_t)ray->filter.rewind);
    double nearest = INFINITY;
    for (uint32_t body = 1; body <= work->count; body++, capsules += CAPSULES) {
        if (body != ray->filter.ignore && passes_within(ray, capsules->start, CHARACTER_REACH)) {
            for (int bone = 0; bone < CAPSULES; bone++) {
                rp_hitbox hitbox = as_hitbox(&capsules[bone]);
                nearest = fmin(nearest, brute_cast(&hitbox, ray, margin));
            }
        }
    }
    return nearest;
}

static double nearest_wall(const workload *work, const rp_ray *ray) {
    double nearest = INFINITY;
    for (const rp_level_triangle *wall = work->triangles; wall && wall < work->triangles + work->triangle_count;
         wall++) {
        if (passes_within(ray, wall->a, vec3_distance(wall->a, wall->b) + vec3_distance(wall->a, wall->c))) {
            nearest = fmin(nearest, brute_cast_triangle(wall, ray, 0));
        }
    }
    return nearest;
}

/* Hitboxes that share a joint can tie, so the one that is named is right if the brute force puts it nearest too. */
static void check_cast(const workload *work, const rp_ray *ray, const rp_hit *hit, double margin, accuracy *tally) {
    double wall = nearest_wall(work, ray);
    double nearest = fmin(nearest_body(work, ray, -margin), wall);
    double named = hit->wall ? wall : INFINITY;
    if (wall == 0) {
        return; /* starting in a wall, where peers have other rules */
    }
    if (hit->body != 0) {
        rp_hitbox hitbox =
            as_hitbox(&workload_poses(work, (uint32_t)ray->filter.rewind)[(hit->body - 1) * CAPSULES + hit->hitbox]);
        named = brute_cast(&hitbox, ray, margin);
    }
    bool missed = hit->body == 0 && !hit->wall;
    bool right = missed ? isinf(nearest) : named - nearest <= margin + TIE;
    tally->checked++;
    tally->hits += hit->body != 0;
    tally->wrong += !right;
    if (right && !missed) {
        tally->worst_distance = fmax(tally->worst_distance, fabs(hit->distance - named));
    }
}

static uint32_t count_overlaps(const workload *work, const rp_sphere *sphere, double margin) {
    const rp_capsule *capsules = workload_poses(work, 0);
    uint32_t count = 0;
    for (uint32_t body = 0; body < work->count; body++, capsules += CAPSULES) {
        bool near = vec3_distance(capsules->start, sphere->center) <= sphere->radius + CHARACTER_REACH;
        bool touches = false;
        for (int bone = 0; near && bone < CAPSULES; bone++) {
            rp_hitbox hitbox = as_hitbox(&capsules[bone]);
            touches |= brute_gap(&hitbox, sphere->center) <= sphere->radius + margin;
        }
        count += touches;
    }
    return count;
}

void workload_check(const workload *work, uint32_t step, double margin, accuracy *tally) {
    for (uint32_t index = 0; index < work->count + work->cast_count; index += step) {
        check_cast(work, &work->rays[index], &work->hits[index], margin, tally);
    }
    for (uint32_t index = 0; index < work->overlap_count; index += step) {
        tally->checked++;
        tally->wrong += work->overlap_counts[index] < count_overlaps(work, &work->spheres[index], -margin) ||
                        work->overlap_counts[index] > count_overlaps(work, &work->spheres[index], margin);
    }
}
