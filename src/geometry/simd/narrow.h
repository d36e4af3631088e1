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

static void solve_boxes(suspect_pack *pack, const subject *subjects) {
    for (uint32_t index = 0; index < pack->count; index++) {
        const subject *seen = &subjects[pack->suspects[index] >> SUSPECT_SHIFT];
        if (subject_has_box(seen, suspect_hitbox(pack->suspects[index]))) {
            rp_hitbox box = subject_hitbox(seen, suspect_hitbox(pack->suspects[index]));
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

typedef struct casting {
    suspect_pack pack;
    probe_block *probes;
    const subject *subjects;
    rp_hit *answers;
    bool blends;
} casting;

static void solve_pack(casting *state) {
    suspect_pack *pack = &state->pack;
    solve_capsules(pack, pack->count);
    if (pack->box_patterns != 0) {
        solve_boxes(pack, state->subjects);
    }
    keep_nearest(state->probes, pack, pack->count, state->answers);
    empty_pack(pack);
}

LANE_INLINE void queue_suspects(casting *state, const uint32_t *suspects, uint32_t count) {
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = block_size(first, count, SUSPECT_ROOM - state->pack.count);
        pack_suspects(&state->pack, state->probes, state->subjects, suspects + first, size, state->blends);
        if (state->pack.count == SUSPECT_ROOM) {
            solve_pack(state);
        }
    }
}

static void cast_at_further_blocks(casting *state, uint32_t index) {
    const subject *seen = &state->subjects[index];
    for (uint32_t first = COVER_FIRST; first < seen->frame.count; first += FRAME_BLOCK) {
        uint32_t suspects[FRAME_BLOCK];
        uint32_t bits = block_covering(splat_view(&state->probes->views[meeting_ray(seen->met)]), seen, true, first);
        queue_suspects(state, suspects, (uint32_t)append_lanes(suspects, bits, suspect_of(index, first), 1));
    }
}

/* Each body's hitboxes are solved in order, so the lowest wins a tie. */
static void cast_at_subjects(probe_block *probes, subject *subjects, uint32_t count, bool blends, rp_hit *answers) {
    static const float no_hitboxes[HEAD_SIZE] = { [ROW_HEIGHT * FRAME_HEAD] = NOWHERE, NOWHERE, NOWHERE, NOWHERE };
    casting state;
    state.probes = probes;
    state.subjects = subjects;
    state.answers = answers;
    state.blends = blends;
    empty_pack(&state.pack);
    prefetch_first(subjects, count);
    for (uint32_t spare = count; count > 0 && spare < count + GROUPS - 1; spare++) {
        subjects[spare] = (subject){ { (float *)no_hitboxes } };
    }
    for (uint32_t first = 0; first < count; first += COVER_RUN) {
        uint32_t end = first + block_size(first, count, COVER_RUN);
        cover_run run;
        list_suspects(&run, probes->views, subjects, first, end, count, blends);
        queue_suspects(&state, run.suspects, run.found);
        for (uint32_t index = first; run.has_more && index < end; index++) {
            cast_at_further_blocks(&state, index);
        }
    }
    if (state.pack.count > 0) {
        solve_pack(&state);
    }
}

/* ---- Overlaps ---- */

/* Gives the least lane of each of `count` values, which must be followed by two more. */
LANE_INLINE void least_of_each(float *least, const lanes *values, uint32_t count) {
    for (size_t index = 0; index < count; index += 3) {
        store_least(least + index, values[index], values[index + 1], values[index + 2]);
    }
}

/* In each lane, the nearest of the capsules that pass through it. */
typedef struct nearest_lanes {
    lanes gap, hitbox;
} nearest_lanes;

LANE_INLINE lanes gap_to_capsules(lanes3 point, capsule_lanes capsule) {
    lanes3 away = away_from_segment(subtract3(point, capsule.start), capsule.extent);
    return maximum(subtract(square_root(dot3(away, away)), capsule.radius), splat(0.0f));
}

LANE_INLINE nearest_lanes nearest_capsules(const subject *seen, lanes3 point) {
    lanes gap = gap_to_capsules(point, load_rows(seen, 0));
    nearest_lanes nearest = { choose(lanes_below(FRAME_HEAD), gap, splat(INFINITY)), lane_indices(0) };
    for (uint32_t first = register_end(0); first < seen->frame.count; first += LANES) {
        gap = gap_to_capsules(point, load_rows(seen, first));
        nearest.hitbox = choose(at_most(nearest.gap, gap), nearest.hitbox, lane_indices(first));
        nearest.gap = minimum(nearest.gap, gap);
    }
    return nearest;
}

/* As in solve_capsules, several loops are faster than one. */
static void find_nearest_capsules(const probe_block *probes, const subject *subjects, uint32_t count,
                                  uint32_t *suspects) {
    enum { RUN = 24 };
    prefetch_first(subjects, count);
    for (uint32_t first = 0; first < count; first += RUN) {
        const uint32_t size = block_size(first, count, RUN);
        lanes gaps[RUN + 2];
        lanes hitboxes[RUN + 2];
        for (uint32_t index = 0; index < size; index++) {
            const subject *seen = &subjects[first + index];
            if (first + index + PREFETCH_AHEAD < count) {
                prefetch_subject(seen + PREFETCH_AHEAD, true);
            }
            nearest_lanes nearest = nearest_capsules(seen, splat3(probes->casts[meeting_ray(seen->met)].origin));
            gaps[index] = nearest.gap;
            hitboxes[index] = nearest.hitbox;
        }
        gaps[size] = gaps[size + 1] = hitboxes[size] = hitboxes[size + 1] = splat(0.0f);
        float least[RUN + 1];
        least_of_each(least, gaps, size);
        for (uint32_t index = 0; index < size; index++) {
            hitboxes[index] = choose(at_most(gaps[index], splat(least[index])), hitboxes[index], splat(INFINITY));
        }
        least_of_each(least, hitboxes, size);
        for (uint32_t index = 0; index < size; index++) {
            suspects[first + index] = suspect_of(first + index, (uint32_t)least[index]);
        }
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
    empty_pack(&pack);
    pack_suspects(&pack, probes, subjects, suspects, count, true);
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
