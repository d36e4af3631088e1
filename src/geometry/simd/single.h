/* A cast of one ray at the present. A lone ray cannot hide one stage's waiting behind another ray's work, so this takes
 * the steps of a batch with the ray held in registers, and with as few branches as it can. */
#ifndef RP_GEOMETRY_SIMD_SINGLE_H
#define RP_GEOMETRY_SIMD_SINGLE_H

#include "geometry/scene.h"
#include "geometry/simd/broad.h"
#include "geometry/simd/cover.h"

/* A ray that finds more nodes, slots or suspects than this is left to the queues of a batch. */
enum { SINGLE_FULL = 96, SINGLE_ROOM = SINGLE_FULL + 2 * FRAME_BLOCK };

/* Entries of one node, to be left out of a search. */
typedef struct left_out {
    uint32_t node, bits;
} left_out;

/* Lists the entries that a ray meets in some nodes. Stops once the list is past full. */
LANE_INLINE size_t list_entries(const tree_node *tier, const uint32_t *nodes, size_t count, const slab_ray *ray,
                                left_out skipped, uint32_t *entries) {
    size_t found = 0;
    for (const uint32_t *node = nodes; node < nodes + count && found <= SINGLE_FULL; node++) {
        uint32_t bits = entries_met(&tier[*node], ray) & ~(skipped.bits & (0U - (*node == skipped.node)));
        found += append_lanes(entries + found, bits, *node * TREE_WIDTH, 1);
    }
    return found;
}

/* It is quicker to test a few nodes at once than to wait and hear from the one above them. */
LANE_INLINE size_t list_slots(scene_index *index, const slab_ray *ray, left_out skipped, uint32_t *slots) {
    static const uint32_t first_nodes[] = { 0, 1, 2, 3 };
    const tree *searched = &index->tree;
    uint32_t tier = searched->top;
    size_t count = 1;
    if (tier > 0 && tree_top_entries(searched) <= COUNT_OF(first_nodes)) {
        count = tree_top_entries(searched);
        tier--;
    }
    uint32_t lists[2][SINGLE_ROOM];
    const uint32_t *nodes = first_nodes;
    for (; tier > 0; nodes = lists[tier-- % 2]) {
        index->work += count;
        count = list_entries(searched->tiers[tier], nodes, count, ray, (left_out){}, lists[tier % 2]);
        if (count > SINGLE_FULL) {
            return count;
        }
    }
    index->work += count;
    for (size_t next = 0; tier_is_cold(searched, 0) && next < count; next++) {
        prefetch_node(&searched->tiers[0][nodes[next]]);
        __builtin_prefetch(&searched->items.at[(size_t)nodes[next] * TREE_WIDTH]);
    }
    return list_entries(searched->tiers[0], nodes, count, ray, skipped, slots);
}

typedef struct single_suspects {
    uint32_t suspects[SINGLE_ROOM];
    uint32_t ids[SINGLE_ROOM]; /* by subject, as are the rows */
    const float *rows[SINGLE_ROOM];
} single_suspects;

/* Adds the suspects of one subject to a list that holds `found`, and returns the new count. */
LANE_INLINE size_t add_suspects(uint32_t *suspects, size_t found, view_lanes along, const subject *seen,
                                uint32_t index) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < FRAME_HEAD && (lane == 0 || lane < seen->frame.count); lane += LANES) {
        lane_mask covering = covers_ray(along, load_columns(seen, false, lane, FRAME_HEAD));
        bits |= mask_bits(both(covering, lanes_below(FRAME_HEAD))) << lane;
    }
    found += append_lanes(suspects + found, bits, suspect_of(index, 0), 1);
    for (uint32_t first = FRAME_HEAD; first < seen->frame.count && found <= SINGLE_FULL; first += FRAME_BLOCK) {
        found += append_lanes(suspects + found, block_covering(along, seen, false, first), suspect_of(index, first), 1);
    }
    return found;
}

/* Up to a register of suspects. The last fills the lanes that are left over. */
LANE_INLINE capsule_lanes gather_capsules(const single_suspects *list, const uint32_t *suspects, uint32_t count) {
    lanes rows[ROW_COUNT];
    for (size_t row = 0; row < ROW_COUNT; row++) {
        rows[row] = splat(0.0f);
    }
    lanes place = splat(0.0f);
    for (uint32_t lane = 0; lane < count; lane++, place = add(place, splat(1.0f))) {
        uint32_t hitbox = suspect_hitbox(suspects[lane]);
        const float *column = list->rows[suspects[lane] >> SUSPECT_SHIFT] + frame_column(hitbox);
        for (size_t row = 0; row < ROW_COUNT; row++) {
            rows[row] =
                choose(at_most(place, lane_indices(0)), splat(column[row * frame_row_length(hitbox)]), rows[row]);
        }
    }
    return capsule_from_fields(rows);
}

/* No branch waits for the answer, so that the caller can be on its way to the next ray. */
LANE_INLINE void solve_single(cast_lanes ray, const single_suspects *list, const uint32_t *suspects, uint32_t count,
                              rp_hit *hit) {
    capsule_lanes capsule = gather_capsules(list, suspects, count);
    contact_lanes met = enter_capsule(ray, capsule, approach_capsule(ray, capsule));
    const lanes fields[] = { met.distance, met.point.x,  met.point.y, met.point.z,
                             met.normal.x, met.normal.y, met.normal.z };
    float rows[COUNT_OF(fields)][LANES];
    for (size_t row = 0; row < COUNT_OF(fields); row++) {
        store(rows[row], fields[row]);
    }
    const uint64_t before = hit_rank(float_abs(hit->distance), hit->body); /* a length may be -0 */
    uint64_t best = before;
    uint32_t winner = 0;
    NOT_UNROLLED
    for (uint32_t lane = 0; lane < count; lane++) {
        uint64_t rank = hit_rank(rows[0][lane], list->ids[suspects[lane] >> SUSPECT_SHIFT]);
        winner = rank < best ? lane : winner;
        best = rank < best ? rank : best;
    }
    rp_hit loser;
    rp_hit *const places[] = { &loser, hit };
    *places[best < before] = (rp_hit){ (uint32_t)best + 1,
                                       suspect_hitbox(suspects[winner]),
                                       rows[0][winner],
                                       { rows[1][winner], rows[2][winner], rows[3][winner] },
                                       { rows[4][winner], rows[5][winner], rows[6][winner] } };
}

static bool cast_single(rp_hitscene *scene, const rp_ray *given, float start, float end, rp_hit *hit) {
    scene_index *index = &scene->indices[INDEX_PRESENT];
    const rp_filter filter = given->filter;
    const cast_lanes ray = normalize_cast(
        (cast_lanes){ splat3(given->origin), splat3(given->direction), splat(given->length), splat(given->radius) });
    const lanes reach = reach_of(ray);
    const slab_ray slabs = slab_ray_of(ray, reach, start, end);
    uint32_t ignored = filter.ignore < scene->bodies.count ? index->slots.at[filter.ignore] - 1 : UINT32_MAX;
    uint32_t slots[SINGLE_ROOM];
    size_t count = list_slots(index, &slabs, (left_out){ ignored / TREE_WIDTH, 1U << ignored % TREE_WIDTH }, slots);
    if (count == 0 || count > SINGLE_FULL) {
        return count == 0;
    }

    enum { CACHED_BODIES = 512 }; /* those of a larger scene are waited for together */
    for (size_t next = 0; index->tree.items.count > CACHED_BODIES && next < count; next++) {
        prefetch_rows(scene->newest.at[index->tree.items.at[slots[next]]].rows);
    }
    const view_lanes along = view_of(ray, reach);
    single_suspects list;
    size_t found = 0;
    for (uint32_t next = 0; next < count; next++) {
        uint32_t id = index->tree.items.at[slots[next]];
        const subject seen = { scene->newest.at[id] };
        list.ids[next] = id;
        list.rows[next] = seen.frame.rows;
        if (filter_accepts(&filter, id, &scene->bodies.at[id])) {
            found = add_suspects(list.suspects, found, along, &seen, next);
        }
        if (found > SINGLE_FULL || seen.frame.box_pattern != 0) {
            return false;
        }
    }
    for (uint32_t first = 0; first < found; first += LANES) {
        solve_single(ray, &list, list.suspects + first, block_size(first, (uint32_t)found, LANES), hit);
    }
    return true;
}

#endif
