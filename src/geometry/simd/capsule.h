/* Rays and points against capsules, one pair to a lane. */
#ifndef RP_GEOMETRY_SIMD_CAPSULE_H
#define RP_GEOMETRY_SIMD_CAPSULE_H

#include "geometry/probe.h"
#include "geometry/simd/lanes.h"

typedef struct cast_lanes {
    lanes3 origin, direction;
    lanes length, radius;
} cast_lanes;

typedef struct view_lanes {
    lanes right_x, right_z, right_origin, reach;
    lanes3 up;
    lanes up_origin;
} view_lanes;

typedef struct capsule_lanes {
    lanes3 start, extent;
    lanes radius;
} capsule_lanes;

typedef struct contact_lanes {
    lanes distance; /* infinite for a miss */
    lanes3 point, normal;
} contact_lanes;

/* From the first eight floats of an rp_ray or a cast. */
LANE_INLINE cast_lanes cast_from_fields(const lanes fields[8]) {
    return (cast_lanes){ from_fields(fields), from_fields(fields + 4), fields[3], fields[7] };
}

/* From the rows of a frame, or the first seven floats of an rp_hitbox. */
LANE_INLINE capsule_lanes capsule_from_fields(const lanes *fields) {
    return (capsule_lanes){ from_fields(fields), from_fields(fields + 4), fields[3] };
}

/* A direction that is already of unit length keeps its bits. A ray with none points down, and goes nowhere. */
LANE_INLINE cast_lanes normalize_cast(cast_lanes ray) {
    lanes squared = dot3(ray.direction, ray.direction);
    lane_mask unit = at_most(absolute(subtract(squared, splat(1.0f))), splat(5e-7f));
    ray.length = clamp(ray.length, splat(0.0f), splat(LONGEST_CAST));
    if (mask_bits(unit) != (1U << LANES) - 1) {
        lane_mask none = at_most(squared, splat(1e-30f));
        lanes scale = divide(splat(1.0f), choose(either(unit, none), splat(1.0f), square_root(squared)));
        ray.direction = choose3(none, splat3(vec3(0, -1, 0)), scale3(ray.direction, scale));
        ray.length = choose(none, splat(0.0f), ray.length);
    }
    return ray;
}

/* The extent over its squared length: its dot product with an offset is a share of the way along the capsule. */
LANE_INLINE lanes3 share_axis(lanes3 extent) {
    return scale3(extent, divide(splat(1.0f), add(dot3(extent, extent), splat(TINY))));
}

/* From the nearest point of a capsule's segment to a point, which is given as an offset from its start. */
LANE_INLINE lanes3 away_from_segment(lanes3 offset, lanes3 extent) {
    lanes share = clamp(dot3(offset, share_axis(extent)), splat(0.0f), splat(1.0f));
    return subtract3(offset, scale3(extent, share));
}

/* The surface that is `radius` out from a core, as seen from a point that is `away` from that core. */
LANE_INLINE contact_lanes contact_from_point(lanes3 point, lanes3 away, lanes radius) {
    const lanes zero = splat(0.0f);
    lanes apart = square_root(dot3(away, away));
    lanes gap = maximum(subtract(apart, radius), zero);
    lanes3 normal = scale3(away, choose(at_most(gap, zero), zero, divide(splat(1.0f), add(apart, splat(TINY)))));
    return (contact_lanes){ gap, subtract3(point, scale3(normal, gap)), normal };
}

/* A capsule is a row of spheres, and a ray enters it by the one nearest to where it enters the endless cylinder. */
typedef struct approach_lanes {
    lanes3 offset; /* from the capsule's start to a point of the ray that is near it */
    lanes skipped; /* from the origin to that point: solving from afar would lose the capsule in rounding */
    lanes share;   /* of the way along the capsule at which the ray enters the cylinder */
    lanes depth;   /* negative if it does not */
} approach_lanes;

LANE_INLINE approach_lanes approach_capsule(cast_lanes ray, capsule_lanes capsule) {
    lanes3 offset = subtract3(ray.origin, capsule.start);
    lanes3 to_middle = subtract3(scale3(capsule.extent, splat(0.5f)), offset);
    lanes skipped = clamp(dot3(to_middle, ray.direction), splat(0.0f), ray.length);
    offset = add3(offset, scale3(ray.direction, skipped));

    lanes3 axis = share_axis(capsule.extent);
    lanes share = dot3(offset, axis);
    lanes share_a_metre = dot3(ray.direction, axis);
    lanes3 across = subtract3(offset, scale3(capsule.extent, share));
    lanes3 drift = subtract3(ray.direction, scale3(capsule.extent, share_a_metre));
    lanes slowness = divide(splat(1.0f), add(dot3(drift, drift), splat(TINY)));
    lanes past_nearest = multiply(dot3(across, drift), slowness);
    lanes3 nearest = subtract3(across, scale3(drift, past_nearest));
    lanes depth = subtract(square(add(capsule.radius, ray.radius)), dot3(nearest, nearest));
    lanes past_entry = add(past_nearest, square_root(multiply(maximum(depth, splat(0.0f)), slowness)));
    return (approach_lanes){ offset, skipped, subtract(share, multiply(share_a_metre, past_entry)), depth };
}

LANE_INLINE contact_lanes enter_capsule(cast_lanes ray, capsule_lanes capsule, approach_lanes approach) {
    const lanes zero = splat(0.0f);
    const lanes one = splat(1.0f);
    lanes reach = add(capsule.radius, ray.radius);
    lanes3 center = scale3(capsule.extent, clamp(approach.share, zero, one));
    lanes3 offset = subtract3(approach.offset, center);
    lanes past_nearest = dot3(offset, ray.direction);
    lanes3 nearest = subtract3(offset, scale3(ray.direction, past_nearest));
    lanes depth = subtract(square(reach), dot3(nearest, nearest));
    lanes half_chord = square_root(maximum(depth, zero));

    lanes3 away = away_from_segment(subtract3(ray.origin, capsule.start), capsule.extent);
    lane_mask inside = at_most(dot3(away, away), square(reach));

    /* A ray that is nearly parallel to the side only grazes its sphere, where rounding could make it miss. */
    lane_mask by_side =
        both(at_most(zero, approach.depth), both(at_most(splat(TINY), approach.share), at_most(approach.share, one)));
    lanes middle = subtract(approach.skipped, past_nearest);
    lanes distance = maximum(subtract(middle, half_chord), zero);
    lane_mask hit =
        both(either(by_side, at_most(zero, depth)), both(at_most(zero, middle), at_most(distance, ray.length)));

    lane_mask head_on = either(inside, at_most(reach, splat(1e-4f)));
    lanes3 normal = scale3(subtract3(nearest, scale3(ray.direction, half_chord)), divide(one, add(reach, splat(TINY))));
    normal = choose3(head_on, scale3(ray.direction, splat(-1.0f)), normal);
    lanes3 point = add3(add3(center, scale3(normal, capsule.radius)), capsule.start);
    return (contact_lanes){ choose(inside, zero, choose(hit, distance, splat(INFINITY))),
                            choose3(inside, ray.origin, point), normal };
}

#endif
