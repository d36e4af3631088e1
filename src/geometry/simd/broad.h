/* Kernels that find the boxes along a block of rays. */
#ifndef RP_GEOMETRY_SIMD_BROAD_H
#define RP_GEOMETRY_SIMD_BROAD_H

#include "geometry/simd/store.h"

/* The rounding allowed for, as a share of the size of the coordinates. */
#define ROUNDING 1e-6f

LANE_INLINE void prepare_axis(probe_block *probes, uint32_t first, int axis, lanes origin, lanes direction,
                              lanes reach) {
    lanes seen_from_low = add(reach, origin);
    lanes seen_from_high = subtract(reach, origin);
    lane_mask forwards = at_most(splat(0.0f), direction);
    store(&probes->entering[axis][first], choose(forwards, seen_from_low, seen_from_high));
    store(&probes->leaving[axis][first], choose(forwards, seen_from_high, seen_from_low));
    store(&probes->side[axis][first],
          choose(forwards, splat(WHOLE_NUMBER_BASE), splat(WHOLE_NUMBER_BASE + SIDE_STRIDE)));
    store(&probes->pace[axis][first], divide(splat(1.0f), add(absolute(direction), splat(TINY))));
}

LANE_INLINE void prepare_view(probe_block *probes, uint32_t first, cast_lanes ray) {
    lanes3 along = ray.direction;
    lanes level = square_root(add(square(along.x), square(along.z)));
    lane_mask upright = at_most(level, splat(1e-10f));
    lanes scale = divide(splat(1.0f), add(level, splat(TINY)));
    lanes right_x = choose(upright, splat(1.0f), multiply(along.z, scale));
    lanes right_z = choose(upright, splat(0.0f), negate(multiply(along.x, scale)));
    lanes3 up = { multiply(along.y, right_z), level, negate(multiply(along.y, right_x)) };
    store(&probes->right_x[first], right_x);
    store(&probes->right_z[first], right_z);
    store(&probes->right_origin[first], add(multiply(ray.origin.x, right_x), multiply(ray.origin.z, right_z)));
    store(&probes->up[0][first], up.x);
    store(&probes->up[1][first], up.y);
    store(&probes->up[2][first], up.z);
    store(&probes->up_origin[first], dot3(ray.origin, up));
}

static void prepare_probes(probe_block *probes, const rp_ray *rays, uint32_t count) {
    for (uint32_t first = 0; first < count; first += LANES) {
        lanes fields[8];
        load_structs(fields, rays + first, sizeof *rays, count - first);
        cast_lanes ray = normalize_cast(cast_from_fields(fields));
        store_structs(&probes->casts[first],
                      (const lanes[8]){ ray.origin.x, ray.origin.y, ray.origin.z, ray.length, ray.direction.x,
                                        ray.direction.y, ray.direction.z, ray.radius });
        store(&probes->limit[first], ray.length);

        lanes size = add(add(absolute(ray.origin.x), absolute(ray.origin.y)), add(absolute(ray.origin.z), ray.radius));
        size = add(size, minimum(ray.length, splat(1e4f)));
        lanes reach = add(add(ray.radius, splat(1e-4f)), multiply(size, splat(ROUNDING)));
        prepare_axis(probes, first, 0, ray.origin.x, ray.direction.x, reach);
        prepare_axis(probes, first, 1, ray.origin.y, ray.direction.y, reach);
        prepare_axis(probes, first, 2, ray.origin.z, ray.direction.z, reach);
        prepare_view(probes, first, ray);
        store(&probes->reach[first], reach);
    }
}

static void node_bounds(const tree_node *node, bounds *box) {
    for (int side = 0; side < 2; side++) {
        lanes3 least = no_bounds().low;
        for (int first = 0; first < TREE_WIDTH; first += LANES) {
            least = minimum3(least, (lanes3){ load(&node->least[0][side][first]), load(&node->least[1][side][first]),
                                              load(&node->least[2][side][first]) });
        }
        store_least(box->least[side], least.x, least.y, least.z);
    }
}

/* A bit for each entry of a node that a ray meets: probe_meets, sixteen times. */
LANE_INLINE uint32_t entries_met(const tree_node *node, const probe_block *probes, size_t ray, lanes start) {
    uint32_t bits = 0;
    for (uint32_t first = 0; first < TREE_WIDTH; first += LANES) {
        lanes enter[3];
        lanes leave[3];
        for (size_t axis = 0; axis < 3; axis++) {
            const char *sides = (const char *)&node->least[axis][SIDE_LOW][first];
            size_t side = probe_side(probes, ray, axis);
            lanes pace = splat(probes->pace[axis][ray]);
            lanes front = load((const float *)(sides + side));
            lanes back = load((const float *)(sides + (side ^ SIDE_STRIDE)));
            enter[axis] = multiply(subtract(front, splat(probes->entering[axis][ray])), pace);
            leave[axis] = multiply(subtract(splat(probes->leaving[axis][ray]), back), pace);
        }
        lanes last_in = maximum(maximum(enter[0], enter[1]), maximum(enter[2], start));
        lanes first_out = minimum(minimum(leave[0], leave[1]), minimum(leave[2], splat(probes->stop[ray])));
        bits |= mask_bits(at_most(last_in, first_out)) << first;
    }
    return bits;
}

static uint64_t descend(const tree_walk *walk, uint32_t tier, const meeting *meetings, uint32_t count) {
    enum { ROOM = 512, QUEUE = ROOM - TREE_WIDTH };
    const tree_node *nodes = walk->tree->tiers[tier];
    const probe_block *probes = walk->probes;
    uint64_t tested = count;
    for (const meeting *next = meetings; next < meetings + count;) {
        const lanes start = splat(walk->start);
        _Alignas(ROOM * sizeof(meeting)) meeting below[ROOM]; /* a store across two pages is slow */
        uint32_t found = 0;
        for (; next < meetings + count && found <= QUEUE; next++) {
            uint32_t node = meeting_index(*next);
            uint32_t bits = entries_met(&nodes[node], probes, meeting_ray(*next), start);
            found += append_lanes(below + found, bits, (*next - node) | node * TREE_WIDTH);
        }
        if (found == 0) {
            break;
        }
        if (tier > 0) {
            tested += descend(walk, tier - 1, below, found);
        } else {
            walk->visit(walk->context, below, found);
        }
    }
    return tested;
}

#endif
