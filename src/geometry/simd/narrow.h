/* Kernels that test hitboxes. A cast first looks along its ray at all of a body's capsules, which is cheap, and then
 * solves for the few that cover the ray, packed into lanes with those of other rays. */
#ifndef RP_GEOMETRY_SIMD_NARROW_H
#define RP_GEOMETRY_SIMD_NARROW_H

#include "geometry/simd/store.h"

/* A suspect is a subject's index, above the index of one of its hitboxes. */
enum { SUSPECT_SHIFT = 16, SUSPECT_QUEUE = 64, SUSPECT_ROOM = SUSPECT_QUEUE + FRAME_BLOCK };
_Static_assert(RP_MAX_HITBOXES <= 1 << SUSPECT_SHIFT, "a suspect must hold any hitbox's index");

typedef struct contact {
    float distance;
    rp_vec3 point, normal;
    float padding;
} contact;

LANE_INLINE uint32_t suspect_hitbox(uint32_t suspect) {
    return suspect & ((1U << SUSPECT_SHIFT) - 1);
}

/* Whether each capsule, seen along a ray, covers it. */
LANE_INLINE lane_mask covers_ray(const probe_block *probes, uint32_t ray, capsule_lanes capsule) {
    lanes right_x = splat(probes->right_x[ray]);
    lanes right_z = splat(probes->right_z[ray]);
    lanes3 up = splat3(vec3(probes->up[0][ray], probes->up[1][ray], probes->up[2][ray]));
    lanes x = subtract(splat(probes->right_origin[ray]),
                       add(multiply(capsule.start.x, right_x), multiply(capsule.start.z, right_z)));
    lanes y = subtract(splat(probes->up_origin[ray]), dot3(capsule.start, up));
    lanes run = add(multiply(capsule.extent.x, right_x), multiply(capsule.extent.z, right_z));
    lanes rise = dot3(capsule.extent, up);
    lanes share = divide(add(multiply(x, run), multiply(y, rise)), add(add(square(run), splat(TINY)), square(rise)));
    share = clamp(share, splat(0.0f), splat(1.0f));
    lanes gap_squared = add(square(subtract(x, multiply(run, share))), square(subtract(y, multiply(rise, share))));
    return at_most(gap_squared, square(add(capsule.radius, splat(probes->view_radius[ray]))));
}

static void solve_capsules(const probe_block *probes, const subject *subjects, const uint32_t *suspects, uint32_t count,
                           contact *contacts) {
    cast casts[SUSPECT_ROOM];
    float capsules[ROW_COUNT][SUSPECT_ROOM];
    for (int row = 0; row < ROW_COUNT; row++) {
        store(&capsules[row][(count - 1) / LANES * LANES], splat(0.0f));
    }
    for (uint32_t index = 0; index < count; index++) {
        const subject *seen = &subjects[suspects[index] >> SUSPECT_SHIFT];
        casts[index] = probes->casts[seen->ray];
        subject_capsule(seen, suspect_hitbox(suspects[index]), (float *)capsules + index, SUSPECT_ROOM);
    }
    for (uint32_t first = 0; first < count; first += LANES) {
        lanes fields[8];
        lanes rows[ROW_COUNT];
        load_structs(fields, casts + first, sizeof(cast), count - first);
        for (int row = 0; row < ROW_COUNT; row++) {
            rows[row] = load(&capsules[row][first]);
        }
        contact_lanes met = cast_at_capsule(cast_from_fields(fields), capsule_from_fields(rows));
        store_structs(contacts + first, (const lanes[8]){ met.distance, met.point.x, met.point.y, met.point.z,
                                                          met.normal.x, met.normal.y, met.normal.z, met.distance });
    }
}

static contact solve_box(const cast *ray, const subject *seen, uint32_t hitbox) {
    rp_hitbox box = subject_hitbox(seen, hitbox);
    rp_hit hit;
    return rpi_box_cast(&box, ray, &hit) ? (contact){ hit.distance, hit.point, hit.normal } : (contact){ INFINITY };
}

/* Orders hits by distance and then by body, with no body last. A body's hitboxes come in order, so the first stays. */
LANE_INLINE uint64_t hit_rank(float distance, uint32_t body) {
    return (uint64_t)float_bits(distance) << 32 | (uint32_t)(body - 1);
}

static void solve(probe_block *probes, const subject *subjects, const uint32_t *suspects, uint32_t count,
                  rp_hit *answers) {
    contact contacts[SUSPECT_ROOM];
    solve_capsules(probes, subjects, suspects, count, contacts);

    /* Whether a contact wins cannot be predicted, so the winners are listed without a branch and copied afterwards. */
    uint32_t winners[SUSPECT_ROOM];
    uint32_t winner_count = 0;
    uint32_t last_answer = UINT32_MAX;
    uint64_t best = 0;
    for (uint32_t index = 0; index < count; index++) {
        const subject *seen = &subjects[suspects[index] >> SUSPECT_SHIFT];
        if (subject_has_box(seen, suspect_hitbox(suspects[index]))) {
            contacts[index] = solve_box(&probes->casts[seen->ray], seen, suspect_hitbox(suspects[index]));
        }
        uint64_t held = hit_rank(answers[seen->answer].distance, answers[seen->answer].body);
        uint64_t rank = hit_rank(contacts[index].distance, seen->body);
        best |= 0 - (uint64_t)(seen->answer != last_answer);
        best = held < best ? held : best;
        winners[winner_count] = index;
        winner_count += rank < best;
        best = rank < best ? rank : best;
        last_answer = seen->answer;
    }
    for (uint32_t winner = 0; winner < winner_count; winner++) {
        uint32_t suspect = suspects[winners[winner]];
        const subject *seen = &subjects[suspect >> SUSPECT_SHIFT];
        const contact *met = &contacts[winners[winner]];
        answers[seen->answer] = (rp_hit){ seen->body, suspect_hitbox(suspect), met->distance, met->point, met->normal };
        probes->limit[seen->ray] = met->distance;
    }
}

/* Subjects that share an answer are next to each other. */
static void cast_at_subjects(probe_block *probes, const subject *subjects, uint32_t count, rp_hit *answers) {
    uint32_t suspects[SUSPECT_ROOM];
    uint32_t found = 0;
    for (uint32_t index = 0; index < count; index++) {
        const subject seen = subjects[index];
        for (uint32_t block = 0; block < seen.frame.count; block += FRAME_BLOCK) {
            uint32_t length = frame_row_length(seen.frame.count, block);
            uint32_t bits = 0;
            for (uint32_t lane = 0; lane < length; lane += LANES) {
                bits |= mask_bits(covers_ray(probes, seen.ray, load_rows(&seen, block + lane))) << lane;
            }
            found += append_lanes(suspects + found, bits & ((1U << length) - 1), index << SUSPECT_SHIFT | block);
            if (found > SUSPECT_QUEUE) {
                solve(probes, subjects, suspects, found, answers);
                found = 0;
            }
        }
    }
    if (found > 0) {
        solve(probes, subjects, suspects, found, answers);
    }
}

LANE_INLINE float least_lane(lanes value) {
    float least[4];
    store_least(least, value, value, value);
    return least[0];
}

static uint32_t nearest_capsule(const subject *seen, rp_vec3 point) {
    lanes least = splat(INFINITY);
    lanes nearest = splat(0.0f);
    FOR_LANES_BACKWARDS(first, seen->frame.count) {
        capsule_lanes capsule = load_rows(seen, first);
        lanes3 away = away_from_segment(subtract3(splat3(point), capsule.start), capsule.extent);
        lanes gap = maximum(subtract(square_root(dot3(away, away)), capsule.radius), splat(0.0f));
        lanes indices = lane_indices(first);
        lane_mask nearer = both(at_most(gap, least), at_most(indices, splat((float)(seen->frame.count - 1))));
        least = choose(nearer, gap, least);
        nearest = choose(nearer, indices, nearest);
    }
    return (uint32_t)least_lane(choose(at_most(least, splat(least_lane(least))), nearest, splat(INFINITY)));
}

#endif
