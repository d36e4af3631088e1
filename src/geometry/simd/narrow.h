/* Kernels that test hitboxes. A cast first looks along its ray at all of a body's capsules, which is cheap, and then
 * solves for the few that cover the ray, packed into lanes with those of other rays. */
#ifndef RP_GEOMETRY_SIMD_NARROW_H
#define RP_GEOMETRY_SIMD_NARROW_H

#include "geometry/simd/cover.h"

/* ---- Casts ---- */

/* The two halves are separate loops, because the CPU overlaps short chains of arithmetic but not long ones. */
LANE_LOOP void solve_capsules(suspect_pack *pack, uint32_t count) {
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

/* Whether a contact wins cannot be predicted, so the winners are listed without a branch and copied afterwards. */
LANE_LOOP void keep_nearest(probe_block *probes, const suspect_pack *pack, uint32_t count, rp_hit *answers) {
    uint32_t winners[SUSPECT_ROOM];
    size_t winner_count = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t *best = &probes->rank[meeting_ray(pack->meetings[index])];
        uint64_t rank = hit_rank(pack->contacts[index].distance, meeting_index(pack->meetings[index]));
        winners[winner_count] = (uint32_t)index;
        winner_count += rank < *best;
        *best = rank < *best ? rank : *best;
    }
    for (const uint32_t *winner = winners; winner < winners + winner_count; winner++) {
        uint32_t ray = meeting_ray(pack->meetings[*winner]);
        unpack_hit(pack, *winner, &answers[ray]);
        probes->limit[ray] = pack->contacts[*winner].distance;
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
    keep_nearest(probes, &pack, count, answers);
}

LANE_LOOP void solve_pass(probe_block *probes, cover_pass *pass, rp_hit *answers) {
    size_t real = 0;
    for (size_t index = 0; index < pass->found; index++) {
        uint32_t suspect = pass->suspects[index];
        pass->suspects[real] = suspect;
        real += suspect_hitbox(suspect) < pass->subjects[suspect >> SUSPECT_SHIFT].frame.count;
    }
    pass->found = 0;
    if (real > 0) {
        solve(probes, pass->subjects, pass->suspects, (uint32_t)real, answers);
    }
}

LANE_INLINE void solve_if_full(probe_block *probes, cover_pass *pass, rp_hit *answers) {
    if (pass->found > SUSPECT_QUEUE) {
        solve_pass(probes, pass, answers);
    }
}

/* Every subject's first block, then every second, and last the tails: flat loops, and each body's hitboxes in order. */
static void cast_at_subjects(probe_block *probes, subject *subjects, uint32_t count, bool blends, rp_hit *answers) {
    cover_pass pass;
    pass.views = probes->views;
    pass.subjects = subjects;
    pass.count = count;
    pass.most = 0;
    pass.found = 0;
    prefetch_first(subjects, count);
    for (uint32_t first = 0; first == 0 || first + FRAME_TAIL < pass.most; first += FRAME_BLOCK) {
        for (pass.done = 0; pass.done < count; solve_if_full(probes, &pass, answers)) {
            list_blocks(&pass, blends, first);
        }
    }
    for (uint32_t spare = count; count > 0 && spare < count + GROUPS - 1; spare++) {
        subjects[spare] = (subject){ { subjects[0].frame.rows } }; /* with no hitboxes */
    }
    for (pass.done = 0; pass.done < count; solve_if_full(probes, &pass, answers)) {
        list_tails(&pass, blends);
    }
    solve_pass(probes, &pass, answers);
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
    for (uint32_t first = (seen->frame.count - 1) / LANES * LANES; first < seen->frame.count; first -= LANES) {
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
    nearest_lanes found[MEASURE_BLOCK];
    prefetch_first(subjects, count);
    for (uint32_t index = 0; index < count; index++) {
        prefetch_ahead(subjects + index, subjects + count, true);
        found[index] = nearest_capsules(&subjects[index], probes->casts[meeting_ray(subjects[index].met)].origin);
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
        rp_hit hit = { meeting_index(seen->met), index };
        rpi_hitbox_measure(&hitbox, point, &hit);
        nearest = hit.distance < nearest.distance ? hit : nearest;
    }
    return nearest;
}

static void measure_subjects(const probe_block *probes, const subject *subjects, uint32_t count, rp_hit *hits) {
    uint32_t suspects[SUSPECT_ROOM];
    suspects[0] = 0; /* or GCC fears that none is set */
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
