/* Kernels that find the boxes along a block of rays. */
#ifndef RP_GEOMETRY_SIMD_BROAD_H
#define RP_GEOMETRY_SIMD_BROAD_H

#include "geometry/simd/store.h"

/* The rounding allowed for, as a share of the size of the coordinates. */
constexpr float ROUNDING = 1e-6f;

/* What a probe holds for one axis. */
typedef struct axis_lanes {
    lane_mask forwards;
    lanes entering, leaving, pace;
} axis_lanes;

LANE_INLINE axis_lanes axis_of(lanes origin, lanes direction, lanes reach) {
    lanes seen_from_low = add(reach, origin);
    lanes seen_from_high = subtract(reach, origin);
    lane_mask forwards = at_most(splat(0.0f), direction);
    return (axis_lanes){ forwards, negate(choose(forwards, seen_from_low, seen_from_high)),
                         choose(forwards, seen_from_high, seen_from_low),
                         divide(splat(1.0f), add(absolute(direction), splat(TINY))) };
}

/* Returns the axis's part of the probes' `sides`. */
LANE_INLINE lanes prepare_axis(probe_block *probes, uint32_t first, int axis, lanes origin, lanes direction,
                               lanes reach) {
    axis_lanes along = axis_of(origin, direction, reach);
    store(&probes->entering[axis][first], along.entering);
    store(&probes->leaving[axis][first], along.leaving);
    store(&probes->pace[axis][first], along.pace);
    store(&probes->direction[axis][first], direction);
    return choose(along.forwards, splat(0.0f), splat((float)(SIDE_STRIDE << axis * 8)));
}

LANE_INLINE lanes reach_of(cast_lanes ray) {
    lanes size = add(add(absolute(ray.origin.x), absolute(ray.origin.y)), add(absolute(ray.origin.z), ray.radius));
    size = add(size, minimum(ray.length, splat(1e4f)));
    return add(add(ray.radius, splat(1e-4f)), multiply(size, splat(ROUNDING)));
}

LANE_INLINE view_lanes view_of(cast_lanes ray, lanes reach) {
    lanes3 along = ray.direction;
    lanes level = square_root(add(square(along.x), square(along.z)));
    lane_mask upright = at_most(level, splat(1e-10f));
    lanes scale = divide(splat(1.0f), add(level, splat(TINY)));
    lanes right_x = choose(upright, splat(1.0f), multiply(along.z, scale));
    lanes right_z = choose(upright, splat(0.0f), negate(multiply(along.x, scale)));
    lanes3 up = { multiply(along.y, right_z), level, negate(multiply(along.y, right_x)) };
    lanes right_origin = add(multiply(ray.origin.x, right_x), multiply(ray.origin.z, right_z));
    return (view_lanes){ right_x, right_z, right_origin, reach, up, dot3(ray.origin, up) };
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

        lanes reach = reach_of(ray);
        lanes x = prepare_axis(probes, first, 0, ray.origin.x, ray.direction.x, reach);
        lanes y = prepare_axis(probes, first, 1, ray.origin.y, ray.direction.y, reach);
        lanes z = prepare_axis(probes, first, 2, ray.origin.z, ray.direction.z, reach);
        lanes sides = add(add(x, y), z);
        store(&probes->front_sides[first], add(splat(WHOLE_NUMBER_BASE), sides));
        store(&probes->back_sides[first], subtract(splat(WHOLE_NUMBER_BASE + SIDE_STRIDE * 0x10101), sides));

        view_lanes along = view_of(ray, reach);
        store_structs(&probes->views[first], (const lanes[8]){ along.right_x, along.right_z, along.right_origin, reach,
                                                               along.up.x, along.up.y, along.up.z, along.up_origin });
    }
}

static void join_bounds(bounds *box, const bounds *others, size_t stride, uint32_t count) {
    float joined[TREE_WIDTH];
    for (size_t first = 0; first < sizeof *box / sizeof(float); first += LANES) {
        lanes least = load((const float *)others + first);
        for (size_t index = 1; index < count; index++) {
            least = minimum(least, load((const float *)((const char *)others + index * stride) + first));
        }
        store(joined + first, least);
    }
    memcpy(box, joined, sizeof *box);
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

static void fill_slots(tree_node *nodes, const bounds *boxes, const uint32_t *items, uint32_t node_count) {
    for (tree_node *node = nodes; node < nodes + node_count; node++, items += TREE_WIDTH) {
        bounds gathered[TREE_WIDTH];
        for (size_t entry = 0; entry < TREE_WIDTH; entry++) {
            gathered[entry] = boxes[items[entry]];
        }
        for (size_t first = 0; first < TREE_WIDTH; first += LANES) {
            lanes sides[8];
            load_structs(sides, gathered + first, sizeof *gathered, LANES);
            for (size_t axis = 0; axis < 3; axis++) {
                store(&node->least[axis][SIDE_LOW][first], sides[axis]);
                store(&node->least[axis][SIDE_HIGH][first], sides[axis + 4]);
            }
        }
    }
}

/* How far rays go before they enter, and before they leave, the slabs of boxes along each axis. */
typedef struct slab_lanes {
    lanes enter[3], leave[3];
} slab_lanes;

LANE_INLINE void cross_slab(slab_lanes *slabs, size_t axis, axis_lanes along, lanes low, lanes negated_high) {
    slabs->enter[axis] = multiply(add(choose(along.forwards, low, negated_high), along.entering), along.pace);
    slabs->leave[axis] = multiply(subtract(along.leaving, choose(along.forwards, negated_high, low)), along.pace);
}

/* The part of a ray that is being searched. If `once`, a box that the ray came to before its start does not count. */
typedef struct stretch_lanes {
    lanes start, stop;
    bool once;
} stretch_lanes;

/* A slot is visited only in the stretch where the ray comes to it. The stop is left to be set for each ray. */
LANE_INLINE stretch_lanes stretch_of(const tree_walk *walk, uint32_t tier) {
    return (stretch_lanes){ .start = splat(float_max(walk->start, 0)), .once = tier == 0 && walk->start >= 0 };
}

LANE_INLINE uint32_t boxes_met(const slab_lanes *slabs, stretch_lanes part) {
    lanes entry = maximum(maximum(slabs->enter[0], slabs->enter[1]), slabs->enter[2]);
    lanes first_out = minimum(minimum(slabs->leave[0], slabs->leave[1]), minimum(slabs->leave[2], part.stop));
    lane_mask met = at_most(maximum(entry, part.start), first_out);
    return mask_bits(part.once ? both(at_most(part.start, entry), met) : met);
}

/* A stretch of one ray, in every lane. */
typedef struct slab_ray {
    lanes entering[3], leaving[3], pace[3];
    size_t front[3], back[3]; /* the sides through which it enters and leaves a box, times SIDE_STRIDE */
    stretch_lanes part;
} slab_ray;

LANE_INLINE slab_ray slab_ray_of(cast_lanes ray, lanes reach, float start, float end) {
    const axis_lanes along[3] = { axis_of(ray.origin.x, ray.direction.x, reach),
                                  axis_of(ray.origin.y, ray.direction.y, reach),
                                  axis_of(ray.origin.z, ray.direction.z, reach) };
    slab_ray made = { .part = { splat(start), minimum(ray.length, splat(end)) } };
    for (size_t axis = 0; axis < 3; axis++) {
        made.entering[axis] = along[axis].entering;
        made.leaving[axis] = along[axis].leaving;
        made.pace[axis] = along[axis].pace;
        made.back[axis] = (size_t)(mask_bits(along[axis].forwards) & 1) * SIDE_STRIDE;
        made.front[axis] = SIDE_STRIDE - made.back[axis];
    }
    return made;
}

LANE_INLINE slab_ray probe_slab_ray(const probe_block *probes, size_t ray, stretch_lanes part) {
    slab_ray made = { .part = part };
    made.part.stop = splat(probes->stop[ray]);
    for (size_t axis = 0; axis < 3; axis++) {
        made.entering[axis] = splat(probes->entering[axis][ray]);
        made.leaving[axis] = splat(probes->leaving[axis][ray]);
        made.pace[axis] = splat(probes->pace[axis][ray]);
        made.front[axis] = ((const uint8_t *)&probes->front_sides[ray])[axis];
        made.back[axis] = ((const uint8_t *)&probes->back_sides[ray])[axis];
    }
    return made;
}

/* A bit for each entry of a node that a ray meets. It is cross_slab, choosing sides by address. */
LANE_INLINE uint32_t entries_met(const tree_node *node, const slab_ray *ray) {
    uint32_t bits = 0;
    for (uint32_t first = 0; first < TREE_WIDTH; first += LANES) {
        slab_lanes slabs;
        for (size_t axis = 0; axis < 3; axis++) {
            const char *sides = (const char *)&node->least[axis][SIDE_LOW][first];
            lanes front = load((const float *)(sides + ray->front[axis]));
            lanes back = load((const float *)(sides + ray->back[axis]));
            slabs.enter[axis] = multiply(add(front, ray->entering[axis]), ray->pace[axis]);
            slabs.leave[axis] = multiply(subtract(ray->leaving[axis], back), ray->pace[axis]);
        }
        bits |= boxes_met(&slabs, ray->part) << first;
    }
    return bits;
}

LANE_INLINE axis_lanes load_axis(const probe_block *probes, size_t first, size_t axis) {
    return (axis_lanes){ at_most(splat(0.0f), load(&probes->direction[axis][first])),
                         load(&probes->entering[axis][first]), load(&probes->leaving[axis][first]),
                         load(&probes->pace[axis][first]) };
}

/* The other way about: for each entry in use, a bit for each ray that meets it, of sixteen from `first`. */
LANE_INLINE void rays_meeting(const tree_walk *walk, uint32_t first, uint32_t count, uint32_t bits[TREE_WIDTH]) {
    const probe_block *probes = walk->probes;
    const tree_node *node = walk->tree->tiers[walk->tree->top];
    const uint32_t entries = tree_top_entries(walk->tree);
    stretch_lanes part = stretch_of(walk, walk->tree->top);
    for (uint32_t lane = 0; lane < count; lane += LANES) {
        const axis_lanes along[3] = { load_axis(probes, first + lane, 0), load_axis(probes, first + lane, 1),
                                      load_axis(probes, first + lane, 2) };
        part.stop = load(&probes->stop[first + lane]);
        for (size_t entry = 0; entry < entries; entry++) {
            slab_lanes slabs;
            for (size_t axis = 0; axis < 3; axis++) {
                cross_slab(&slabs, axis, along[axis], splat(node->least[axis][SIDE_LOW][entry]),
                           splat(node->least[axis][SIDE_HIGH][entry]));
            }
            bits[entry] = (lane > 0 ? bits[entry] : 0) | boxes_met(&slabs, part) << lane;
        }
    }
}

static uint32_t list_boxes_met(const probe_block *probes, const meeting *meetings, const bounds *boxes, uint32_t count,
                               uint32_t *met) {
    cast casts[SUBJECT_BLOCK];
    for (uint32_t index = 0; index < count; index++) {
        casts[index] = probes->casts[meeting_ray(meetings[index])];
    }
    size_t kept = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        lanes fields[8];
        lanes sides[8];
        load_structs(fields, casts + first, sizeof *casts, count - first);
        load_structs(sides, boxes + first, sizeof *boxes, count - first);
        cast_lanes ray = cast_from_fields(fields);
        slab_lanes slabs;
        for (size_t axis = 0; axis < 3; axis++) {
            cross_slab(&slabs, axis, axis_of(fields[axis], fields[axis + 4], reach_of(ray)), sides[axis],
                       sides[axis + 4]);
        }
        lanes stop = choose(lanes_below(count - first), ray.length, splat(SKIP_RAY));
        kept += append_lanes(met + kept, boxes_met(&slabs, (stretch_lanes){ splat(0.0f), stop }), first, 1);
    }
    return (uint32_t)kept;
}

/* A queue of meetings, with room for the entries of one more run of nodes once it is full. It is aligned because a
 * store across two pages is slow. */
enum { NODE_RUN = 32, QUEUE_FULL = 512, QUEUE_ROOM = QUEUE_FULL + NODE_RUN * TREE_WIDTH };
typedef struct meeting_queue {
    alignas(QUEUE_FULL * sizeof(meeting)) meeting at[QUEUE_ROOM];
} meeting_queue;

static uint64_t descend(const tree_walk *walk, uint32_t tier, meeting *meetings, uint32_t count);

/* Passes on meetings with the entries of a tier. */
LANE_INLINE uint64_t pass_down(const tree_walk *walk, uint32_t tier, meeting *meetings, size_t count) {
    if (count > 0 && tier == 0) {
        walk->visit(walk->context, meetings, (uint32_t)count);
    }
    return count > 0 && tier > 0 ? descend(walk, tier - 1, meetings, (uint32_t)count) : 0;
}

/* Whether a tier is too large to stay in the nearer caches. */
LANE_INLINE bool tier_is_cold(const tree *of, uint32_t tier) {
    enum { CACHED_ENTRIES = 4096 };
    return of->items.count >> tier * TREE_BITS > CACHED_ENTRIES;
}

LANE_INLINE void prefetch_node(const tree_node *node) {
    for (size_t line = 0; line < sizeof *node; line += CACHE_LINE) {
        __builtin_prefetch((const char *)node + line);
    }
}

/* For each of `count` meetings with nodes of a tier, the entries that its ray meets. The nodes of the first `cold`
 * meetings, which may be more than `count`, are asked for ahead. */
LANE_INLINE void test_nodes(const tree_walk *walk, uint32_t tier, const meeting *meetings, size_t count, size_t cold,
                            stretch_lanes part, uint32_t *bits) {
    enum { AHEAD = 6 };
    const tree_node *nodes = walk->tree->tiers[tier];
    const probe_block *probes = walk->probes;
    for (size_t index = 0; index < count; index++) {
        if (index + AHEAD < cold) {
            prefetch_node(&nodes[meeting_index(meetings[index + AHEAD])]);
        }
        const slab_ray slabs = probe_slab_ray(probes, meeting_ray(meetings[index]), part);
        bits[index] = entries_met(&nodes[meeting_index(meetings[index])], &slabs);
    }
}

/* Queues the entries met in the first `count` of `left` nodes, and returns how many. All are tested before any is
 * queued: a place in the queue waits on all of a test's arithmetic, and the CPU overlaps only short chains. */
LANE_LOOP size_t queue_entries(const tree_walk *walk, uint32_t tier, const meeting *meetings, size_t count, size_t left,
                               meeting *queue) {
    const stretch_lanes part = stretch_of(walk, tier);
    uint32_t bits[NODE_RUN];
    meeting firsts[NODE_RUN];
    for (size_t index = 0; index < count; index++) {
        firsts[index] = meeting_of(meeting_ray(meetings[index]), meeting_index(meetings[index]) * TREE_WIDTH);
    }
    /* The test is built twice, so that a tier that is in the cache has the tightest loop. */
    if (tier_is_cold(walk->tree, tier)) {
        test_nodes(walk, tier, meetings, count, left, part, bits);
    } else {
        test_nodes(walk, tier, meetings, count, 0, part, bits);
    }
    meeting *end = queue;
    for (size_t index = 0; index < count; index++) {
        end += append_lanes(end, bits[index], firsts[index], 1);
    }
    return (size_t)(end - queue);
}

static uint64_t descend(const tree_walk *walk, uint32_t tier, meeting *meetings, uint32_t count) {
    const probe_block *probes = walk->probes;
    uint64_t tested = count;
    for (meeting *next = meetings, *end = meetings + count; next < end;) {
        if (tier == 0 && walk->lowest) {
            end = next + keep_contenders(probes, next, (uint32_t)(end - next), walk->lowest);
        }
        meeting_queue below;
        size_t found = 0;
        for (uint32_t size = 0; next < end && found <= QUEUE_FULL; next += size) {
            size = block_size(0, (uint32_t)(end - next), NODE_RUN);
            found += queue_entries(walk, tier, next, size, (size_t)(end - next), below.at + found);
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
    size_t found = 0;
    for (uint32_t first = 0; first < count; first += TREE_WIDTH) {
        uint32_t size = block_size(first, count, TREE_WIDTH);
        uint32_t bits[TREE_WIDTH];
        rays_meeting(walk, first, size, bits);
        for (uint32_t entry = 0; entry < entries; entry++) {
            found += append_lanes(below.at + found, bits[entry] & ((1U << size) - 1), meeting_of(first, entry),
                                  meeting_of(1, 0));
        }
        if (found > QUEUE_FULL || first + size == count) {
            tested += pass_down(walk, searched->top, below.at, found);
            found = 0;
        }
    }
    return tested;
}

static uint64_t search_stretch(tree_walk *walk, uint32_t count, float start, float end) {
    probe_block *probes = walk->probes;
    walk->start = start;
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
        roots[active] = meeting_of(ray, 0);
        active += probes->limit[ray] > start;
    }
    return descend(walk, walk->tree->top, roots, active);
}

#endif
