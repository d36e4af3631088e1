/* Kernels that test hitboxes. A cast first looks along its ray at all of a body's capsules, which is cheap, and then
 * solves for the few that cover the ray, packed into lanes with those of other rays. */
#ifndef RP_GEOMETRY_SIMD_NARROW_H
#define RP_GEOMETRY_SIMD_NARROW_H

#include "geometry/simd/suspects.h"

/* ---- Casts ---- */

/* A probe's view, in every lane. */
typedef struct view_lanes {
    lanes right_x, right_z, right_origin;
    lanes3 up;
    lanes up_origin, reach;
} view_lanes;

LANE_INLINE view_lanes view_along(const probe_block *probes, size_t ray) {
    return (view_lanes){
        splat(probes->right_x[ray]),      splat(probes->right_z[ray]),
        splat(probes->right_origin[ray]), splat3(vec3(probes->up[0][ray], probes->up[1][ray], probes->up[2][ray])),
        splat(probes->up_origin[ray]),    splat(probes->reach[ray])
    };
}

/* Whether each capsule, seen along a ray, covers it. */
LANE_INLINE lane_mask covers_ray(view_lanes view, capsule_lanes capsule) {
    lanes run = add(multiply(capsule.extent.x, view.right_x), multiply(capsule.extent.z, view.right_z));
    lanes rise = dot3(capsule.extent, view.up);
    lanes x = subtract(view.right_origin,
                       add(multiply(capsule.start.x, view.right_x), multiply(capsule.start.z, view.right_z)));
    lanes y = subtract(view.up_origin, dot3(capsule.start, view.up));

    /* The usual distance to a segment, multiplied through by its squared length to avoid a division. The factor of a
     * little over two allows for rounding. */
    lanes squared_length = add(add(square(run), splat(1e-10f)), square(rise));
    lanes along = add(multiply(x, run), multiply(y, rise));
    lanes clamped = clamp(along, splat(0.0f), squared_length);
    lanes past_start = add(subtract(square(x), square(add(capsule.radius, view.reach))), square(y));
    return at_most(multiply(past_start, squared_length),
                   multiply(clamped, subtract(multiply(along, splat(2.000002f)), clamped)));
}

/* A bit for each capsule that covers the ray, in the block that starts at `column`. */
LANE_INLINE uint32_t block_covering(view_lanes view, const subject *seen, size_t column, uint32_t length) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < length; lane += LANES) {
        bits |= mask_bits(covers_ray(view, load_columns(seen, column + lane, length))) << lane;
    }
    return bits & ((1U << length) - 1);
}

/* The two halves are separate loops, because the CPU overlaps short chains of arithmetic but not long ones. */
static void solve_capsules(suspect_pack *pack, uint32_t count) {
    approach_lanes approaches[SUSPECT_ROOM / LANES];
    cast_lanes rays[SUSPECT_ROOM / LANES];
    for (uint32_t first = 0; first < count; first += LANES) {
        rays[first / LANES] = pack_rays(pack, first, count);
        approaches[first / LANES] = approach_capsule(rays[first / LANES], pack_capsules(pack, first));
    }
    for (uint32_t first = 0; first < count; first += LANES) {
        pack_contacts(pack, first,
                      enter_capsule(rays[first / LANES], pack_capsules(pack, first), approaches[first / LANES]));
    }
}

static void solve_boxes(suspect_pack *pack, const subject *subjects, const uint32_t *suspects, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const subject *seen = &subjects[suspects[index] >> SUSPECT_SHIFT];
        if (subject_has_box(seen, suspect_hitbox(suspects[index]))) {
            rp_hitbox box = subject_hitbox(seen, suspect_hitbox(suspects[index]));
            rp_hit hit = { .distance = INFINITY };
            rpi_box_cast(&box, &pack->casts[index], &hit);
            pack->contacts[index] = (contact){ hit.distance, hit.point, hit.normal };
        }
    }
}

static void solve(probe_block *probes, const subject *subjects, const uint32_t *suspects, uint32_t count,
                  rp_hit *answers) {
    suspect_pack pack;
    bool has_boxes = pack_suspects(&pack, probes, subjects, suspects, count);
    solve_capsules(&pack, count);
    if (has_boxes) {
        solve_boxes(&pack, subjects, suspects, count);
    }

    /* Whether a contact wins cannot be predicted, so the winners are listed without a branch and copied afterwards. */
    uint32_t winners[SUSPECT_ROOM];
    size_t winner_count = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t *best = &probes->rank[pack.names[index].ray];
        uint64_t rank = hit_rank(pack.contacts[index].distance, pack.names[index].body);
        winners[winner_count] = (uint32_t)index;
        winner_count += rank < *best;
        *best = rank < *best ? rank : *best;
    }
    for (const uint32_t *winner = winners; winner < winners + winner_count; winner++) {
        uint32_t ray = pack.names[*winner].ray;
        unpack_hit(&pack, *winner, &answers[ray]);
        probes->limit[ray] = pack.contacts[*winner].distance;
    }
}

/* A block of a subject's hitboxes, and which of them cover its ray. */
typedef struct covering {
    uint32_t first_suspect, bits;
} covering;

static void solve_coverings(probe_block *probes, const subject *subjects, const covering *coverings, size_t count,
                            rp_hit *answers) {
    for (size_t next = 0; next < count;) {
        _Alignas(SUSPECT_ROOM * sizeof(uint32_t)) uint32_t suspects[SUSPECT_ROOM];
        uint32_t found = 0;
        for (; next < count && found <= SUSPECT_QUEUE; next++) {
            found += append_lanes(suspects + found, coverings[next].bits, coverings[next].first_suspect, 1);
        }
        solve(probes, subjects, suspects, found, answers);
    }
}

static void cast_at_subjects(probe_block *probes, const subject *subjects, uint32_t count, rp_hit *answers) {
    enum { QUEUE = 128 };
    covering coverings[QUEUE];
    size_t found = 0;
    for (uint32_t index = 0; index < count; index++) {
        const subject *seen = &subjects[index];
        prefetch_rows(subjects, index + PREFETCH_AHEAD, count);
        view_lanes view = view_along(probes, seen->ray);
        for (uint32_t first = 0; first < seen->frame.count; first += FRAME_BLOCK) {
            uint32_t left = seen->frame.count - first;
            uint32_t bits =
                left >= FRAME_BLOCK
                    ? block_covering(view, seen, frame_short_size(seen->frame.count) + first * ROW_COUNT, FRAME_BLOCK)
                    : block_covering(view, seen, 0, left);
            coverings[found] = (covering){ index << SUSPECT_SHIFT | first, bits };
            found += bits != 0;
            if (found == QUEUE) {
                solve_coverings(probes, subjects, coverings, found, answers);
                found = 0;
            }
        }
    }
    solve_coverings(probes, subjects, coverings, found, answers);
}

/* ---- Overlaps ---- */

LANE_INLINE float least_lane(lanes value) {
    float least[4];
    store_least(least, value, value, value);
    return least[0];
}

/* In each lane, the nearest of the capsules that pass through it. */
typedef struct nearest_lanes {
    lanes gap, hitbox;
} nearest_lanes;

LANE_INLINE nearest_lanes nearest_capsules(const subject *seen, rp_vec3 point) {
    nearest_lanes nearest = { splat(INFINITY), splat(0.0f) };
    FOR_LANES_BACKWARDS (first, seen->frame.count) {
        capsule_lanes capsule = load_rows(seen, first);
        lanes3 away = away_from_segment(subtract3(splat3(point), capsule.start), capsule.extent);
        lanes gap = maximum(subtract(square_root(dot3(away, away)), capsule.radius), splat(0.0f));
        lanes indices = lane_indices(first);
        lane_mask nearer = both(at_most(gap, nearest.gap), at_most(indices, splat((float)(seen->frame.count - 1))));
        nearest = (nearest_lanes){ choose(nearer, gap, nearest.gap), choose(nearer, indices, nearest.hitbox) };
    }
    return nearest;
}

/* As in solve_capsules, two loops are faster than one. */
static void find_nearest_capsules(const probe_block *probes, const subject *subjects, uint32_t count,
                                  uint32_t *suspects) {
    nearest_lanes found[SUBJECT_BLOCK];
    for (uint32_t index = 0; index < count; index++) {
        prefetch_rows(subjects, index + PREFETCH_AHEAD, count);
        found[index] = nearest_capsules(&subjects[index], probes->casts[subjects[index].ray].origin);
    }
    for (uint32_t index = 0; index < count; index++) {
        lane_mask least = at_most(found[index].gap, splat(least_lane(found[index].gap)));
        suspects[index] =
            index << SUSPECT_SHIFT | (uint32_t)least_lane(choose(least, found[index].hitbox, splat(INFINITY)));
    }
}

static rp_hit nearest_hitbox(const subject *seen, rp_vec3 point) {
    rp_hit nearest = { .distance = INFINITY };
    for (uint32_t index = 0; index < seen->frame.count; index++) {
        rp_hitbox hitbox = subject_hitbox(seen, index);
        rp_hit hit = { seen->body, index };
        rpi_hitbox_measure(&hitbox, point, &hit);
        nearest = hit.distance < nearest.distance ? hit : nearest;
    }
    return nearest;
}

static void measure_subjects(const probe_block *probes, const subject *subjects, uint32_t count, rp_hit *hits) {
    uint32_t suspects[SUSPECT_ROOM];
    find_nearest_capsules(probes, subjects, count, suspects);
    suspect_pack pack;
    pack_suspects(&pack, probes, subjects, suspects, count);
    for (uint32_t first = 0; first < count; first += LANES) {
        lanes3 center = pack_rays(&pack, first, count).origin;
        capsule_lanes capsule = pack_capsules(&pack, first);
        lanes3 away = away_from_segment(subtract3(center, capsule.start), capsule.extent);
        pack_contacts(&pack, first, contact_from_point(center, away, capsule.radius));
    }
    for (uint32_t index = 0; index < count; index++) {
        unpack_hit(&pack, index, &hits[index]);
        if (subjects[index].frame.box_pattern != 0) {
            hits[index] = nearest_hitbox(&subjects[index], pack.casts[index].origin);
        }
    }
}

#endif
