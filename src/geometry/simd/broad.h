/* Kernels that find the boxes along a block of rays. */
#ifndef RP_GEOMETRY_SIMD_BROAD_H
#define RP_GEOMETRY_SIMD_BROAD_H

#include "geometry/simd/store.h"

/* The rounding allowed for, as a share of the size of the coordinates. */
#define ROUNDING 1e-6f

/* What a probe holds for one axis. */
typedef struct axis_lanes {
    lane_mask forwards;
    lanes entering, leaving, pace;
} axis_lanes;

LANE_INLINE axis_lanes axis_of(lanes origin, lanes direction, lanes reach) {
    lanes seen_from_low = add(reach, origin);
    lanes seen_from_high = subtract(reach, origin);
    lane_mask forwards = at_most(splat(0.0f), direction);
    return (axis_lanes){ forwards, choose(forwards, seen_from_low, seen_from_high),
                         choose(forwards, seen_from_high, seen_from_low),
                         divide(splat(1.0f), add(absolute(direction), splat(TINY))) };
}

LANE_INLINE void prepare_axis(probe_block *probes, uint32_t first, int axis, axis_lanes along) {
    store(&probes->entering[axis][first], along.entering);
    store(&probes->leaving[axis][first], along.leaving);
    store(&probes->pace[axis][first], along.pace);
    store(&probes->side[axis][first],
          choose(along.forwards, splat(WHOLE_NUMBER_BASE), splat(WHOLE_NUMBER_BASE + SIDE_STRIDE)));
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
        prepare_axis(probes, first, 0, axis_of(ray.origin.x, ray.direction.x, reach));
        prepare_axis(probes, first, 1, axis_of(ray.origin.y, ray.direction.y, reach));
        prepare_axis(probes, first, 2, axis_of(ray.origin.z, ray.direction.z, reach));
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

/* How far rays go before they enter, and before they leave, the slabs of boxes along each axis. */
typedef struct slab_lanes {
    lanes enter[3], leave[3];
} slab_lanes;

LANE_INLINE void cross_slab(slab_lanes *slabs, size_t axis, axis_lanes along, lanes low, lanes negated_high) {
    slabs->enter[axis] = multiply(subtract(choose(along.forwards, low, negated_high), along.entering), along.pace);
    slabs->leave[axis] = multiply(subtract(along.leaving, choose(along.forwards, negated_high, low)), along.pace);
}

LANE_INLINE uint32_t boxes_met(const slab_lanes *slabs, lanes start, lanes stop) {
    lanes last_in = maximum(maximum(slabs->enter[0], slabs->enter[1]), maximum(slabs->enter[2], start));
    lanes first_out = minimum(minimum(slabs->leave[0], slabs->leave[1]), minimum(slabs->leave[2], stop));
    return mask_bits(at_most(last_in, first_out));
}

/* A bit for each entry of a node that a ray meets. It is cross_slab, choosing sides by address. */
LANE_INLINE uint32_t entries_met(const tree_node *node, const probe_block *probes, size_t ray, lanes start) {
    uint32_t bits = 0;
    for (uint32_t first = 0; first < TREE_WIDTH; first += LANES) {
        slab_lanes slabs;
        for (size_t axis = 0; axis < 3; axis++) {
            const char *sides = (const char *)&node->least[axis][SIDE_LOW][first];
            size_t side = probe_side(probes, ray, axis);
            lanes pace = splat(probes->pace[axis][ray]);
            lanes front = load((const float *)(sides + side));
            lanes back = load((const float *)(sides + (side ^ SIDE_STRIDE)));
            slabs.enter[axis] = multiply(subtract(front, splat(probes->entering[axis][ray])), pace);
            slabs.leave[axis] = multiply(subtract(splat(probes->leaving[axis][ray]), back), pace);
        }
        bits |= boxes_met(&slabs, start, splat(probes->stop[ray])) << first;
    }
    return bits;
}

/* The other way about: a bit for each ray, in the lanes from `first`, that meets one entry. */
LANE_INLINE uint32_t rays_meeting(const tree_node *node, uint32_t entry, const probe_block *probes, size_t first,
                                  lanes start) {
    slab_lanes slabs;
    for (size_t axis = 0; axis < 3; axis++) {
        axis_lanes along = { at_most(load(&probes->side[axis][first]), splat(WHOLE_NUMBER_BASE)),
                             load(&probes->entering[axis][first]), load(&probes->leaving[axis][first]),
                             load(&probes->pace[axis][first]) };
        cross_slab(&slabs, axis, along, splat(node->least[axis][SIDE_LOW][entry]),
                   splat(node->least[axis][SIDE_HIGH][entry]));
    }
    return boxes_met(&slabs, start, load(&probes->stop[first]));
}

static uint32_t keep_subjects_met(const probe_block *probes, subject *subjects, const bounds *boxes, uint32_t count) {
    cast casts[SUBJECT_BLOCK];
    for (uint32_t index = 0; index < count; index++) {
        uint32_t ray = subjects[index].ray;
        casts[index] = probes->casts[ray];
        casts[index].length = probes->stop[ray];
        casts[index].radius = probes->reach[ray];
    }
    uint32_t met[SUBJECT_BLOCK + TREE_WIDTH];
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        lanes fields[8];
        lanes sides[8];
        load_structs(fields, casts + first, sizeof *casts, count - first);
        load_structs(sides, boxes + first, sizeof *boxes, count - first);
        cast_lanes ray = cast_from_fields(fields);
        slab_lanes slabs;
        for (size_t axis = 0; axis < 3; axis++) {
            cross_slab(&slabs, axis, axis_of(fields[axis], fields[axis + 4], ray.radius), sides[axis], sides[axis + 4]);
        }
        uint32_t real = (1U << block_size(first, count, LANES)) - 1;
        kept += append_lanes(met + kept, boxes_met(&slabs, splat(0.0f), ray.length) & real, first, 1);
    }
    for (uint32_t index = 0; index < kept; index++) {
        subjects[index] = subjects[met[index]];
    }
    return kept;
}

/* A queue of meetings. It is aligned to its size, because a store across two pages is slow. */
enum { QUEUE_ROOM = 512, QUEUE_FULL = QUEUE_ROOM - TREE_WIDTH };
typedef struct meeting_queue {
    _Alignas(QUEUE_ROOM * sizeof(meeting)) meeting at[QUEUE_ROOM];
} meeting_queue;

static uint64_t descend(const tree_walk *walk, uint32_t tier, const meeting *meetings, uint32_t count);

/* Passes on meetings with the entries of a tier. */
LANE_INLINE uint64_t pass_down(const tree_walk *walk, uint32_t tier, const meeting *meetings, uint32_t count) {
    if (count > 0 && tier == 0) {
        walk->visit(walk->context, meetings, count);
    }
    return count > 0 && tier > 0 ? descend(walk, tier - 1, meetings, count) : 0;
}

static uint64_t descend(const tree_walk *walk, uint32_t tier, const meeting *meetings, uint32_t count) {
    const tree_node *nodes = walk->tree->tiers[tier];
    const probe_block *probes = walk->probes;
    uint64_t tested = count;
    for (const meeting *next = meetings; next < meetings + count;) {
        const lanes start = splat(walk->start);
        meeting_queue below;
        uint32_t found = 0;
        for (; next < meetings + count && found <= QUEUE_FULL; next++) {
            uint32_t node = meeting_index(*next);
            uint32_t bits = entries_met(&nodes[node], probes, meeting_ray(*next), start);
            found += append_lanes(below.at + found, bits, (*next - node) | node * TREE_WIDTH, 1);
        }
        tested += pass_down(walk, tier, below.at, found);
    }
    return tested;
}

/* Every ray meets the top node, and it is seldom full, so here the rays fill the lanes. */
static uint64_t descend_together(const tree_walk *walk, uint32_t count) {
    const tree *searched = walk->tree;
    uint32_t entries = tree_top_entries(searched);
    meeting_queue below;
    uint64_t tested = 1;
    uint32_t found = 0;
    for (uint32_t entry = 0; entry < entries; entry++) {
        for (uint32_t first = 0; first < count; first += TREE_WIDTH) {
            uint32_t size = block_size(first, count, TREE_WIDTH);
            uint32_t bits = 0;
            for (uint32_t lane = 0; lane < size; lane += LANES) {
                bits |=
                    rays_meeting(searched->tiers[searched->top], entry, walk->probes, first + lane, splat(walk->start))
                    << lane;
            }
            found += append_lanes(below.at + found, bits & ((1U << size) - 1), first << MEETING_SHIFT | entry,
                                  1U << MEETING_SHIFT);
        }
        if (found > QUEUE_FULL - PROBE_BLOCK || entry == entries - 1) {
            tested += pass_down(walk, searched->top, below.at, found);
            found = 0;
        }
    }
    return tested;
}

static uint64_t search_stretch(tree_walk *walk, uint32_t count, float start, float end) {
    probe_block *probes = walk->probes;
    walk->start = float_max(start, 0);
    if (count >= TREE_WIDTH && !walk->in_order) {
        uint32_t finished = (1U << LANES) - 1;
        for (uint32_t first = 0; first < count; first += LANES) {
            lanes limit = load(&probes->limit[first]);
            lane_mask done = either(at_most(limit, splat(start)), at_most(splat((float)count), lane_indices(first)));
            store(&probes->stop[first], choose(done, splat(SKIP_RAY), minimum(limit, splat(end))));
            finished &= mask_bits(done);
        }
        return finished == (1U << LANES) - 1 ? 0 : descend_together(walk, count);
    }
    meeting roots[PROBE_BLOCK];
    uint32_t active = 0;
    for (uint32_t ray = 0; ray < count; ray++) {
        probes->stop[ray] = float_min(probes->limit[ray], end);
        roots[active] = ray << MEETING_SHIFT;
        active += probes->limit[ray] > start;
    }
    return descend(walk, walk->tree->top, roots, active);
}

#endif
