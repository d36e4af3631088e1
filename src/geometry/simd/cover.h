/* The cheap half of a cast: looks along each ray at all of a body's capsules, and finds the few that cover it. */
#ifndef RP_GEOMETRY_SIMD_COVER_H
#define RP_GEOMETRY_SIMD_COVER_H

#include "geometry/simd/suspects.h"

LANE_INLINE view_lanes splat_view(const view *of) {
    return (view_lanes){ splat(of->right_x), splat(of->right_z), splat(of->right_origin),
                         splat(of->reach),   splat3(of->up),     splat(of->up_origin) };
}

/* Whether each capsule, seen along a ray, covers it. */
LANE_INLINE lane_mask covers_ray(view_lanes along, capsule_lanes capsule) {
    lanes run = add(multiply(capsule.extent.x, along.right_x), multiply(capsule.extent.z, along.right_z));
    lanes rise = dot3(capsule.extent, along.up);
    lanes x = subtract(along.right_origin,
                       add(multiply(capsule.start.x, along.right_x), multiply(capsule.start.z, along.right_z)));
    lanes y = subtract(along.up_origin, dot3(capsule.start, along.up));

    /* The usual distance to a segment, multiplied through by its squared length to avoid a division. The factor of a
     * little over two allows for rounding. */
    lanes squared_length = add(add(square(run), splat(1e-10f)), square(rise));
    lanes past = add(multiply(x, run), multiply(y, rise));
    lanes clamped = clamp(past, splat(0.0f), squared_length);
    lanes past_start = add(subtract(square(x), square(add(capsule.radius, along.reach))), square(y));
    return at_most(multiply(past_start, squared_length),
                   multiply(clamped, subtract(multiply(past, splat(2.000002f)), clamped)));
}

/* A bit for each capsule that covers a subject's ray, in the block that starts at hitbox `first`. */
LANE_INLINE uint32_t block_covering(view_lanes along, const subject *seen, bool blends, uint32_t first) {
    uint32_t left = seen->frame.count - first;
    uint32_t bits = 0;
    for (size_t lane = 0; lane < FRAME_BLOCK && (lane == 0 || lane < left); lane += LANES) {
        capsule_lanes capsule =
            load_columns(seen, blends && subject_blends(seen), frame_column(first) + lane, FRAME_BLOCK);
        bits |= mask_bits(covers_ray(along, capsule)) << lane;
    }
    return bits;
}

/* A subject that does not blend is mixed with itself. */
LANE_INLINE void blend_heads(lanes rows[ROW_COUNT], const subject *seen, size_t lane) {
    const float *later[GROUPS];
    lanes blend = splat(0.0f);
    for (size_t group = 0; group < GROUPS; group++) {
        later[group] = subject_blends(&seen[group]) ? seen[group].later_rows : seen[group].frame.rows;
        blend = choose(at_most(splat((float)(group * FRAME_HEAD)), lane_indices(0)), splat(seen[group].blend), blend);
    }
    for (size_t row = 0; row < ROW_COUNT; row++) {
        rows[row] = mix(rows[row], load_groups(later, row * FRAME_HEAD + lane), blend);
    }
}

/* A head would leave most lanes idle, so GROUPS subjects share a register. Gives four bits for each. */
LANE_INLINE uint32_t heads_covering(const view *views, const subject *seen, bool blends) {
    const float *heads[GROUPS];
    const float *sights[GROUPS];
    for (size_t group = 0; group < GROUPS; group++) {
        heads[group] = seen[group].frame.rows;
        sights[group] = (const float *)&views[meeting_ray(seen[group].met)];
    }
    uint32_t bits = 0;
    for (size_t lane = 0; lane < FRAME_HEAD && (lane == 0 || lane < seen->frame.count); lane += LANES) {
        lanes fields[8];
        splat_groups(fields, sights, 0);
        splat_groups(fields + 4, sights, 4);
        const view_lanes along = { fields[0], fields[1], fields[2], fields[3], from_fields(fields + 4), fields[7] };
        lanes rows[ROW_COUNT];
        for (size_t row = 0; row < ROW_COUNT; row++) {
            rows[row] = load_groups(heads, row * FRAME_HEAD + lane);
        }
        if (blends) {
            blend_heads(rows, seen, lane);
        }
        bits |= mask_bits(covers_ray(along, capsule_from_fields(rows))) << lane;
    }
    return bits;
}

/* The rows of this many subjects are still in the nearest cache when their suspects are packed. */
enum { COVER_RUN = 32, COVER_FIRST = FRAME_HEAD + FRAME_BLOCK };

typedef struct cover_run {
    uint32_t suspects[COVER_RUN * COVER_FIRST + FRAME_BLOCK];
    uint32_t found;
    bool has_more; /* whether any subject has further hitboxes */
} cover_run;

/* Which of the first COVER_FIRST hitboxes of GROUPS subjects cover their rays. */
typedef struct covering_bits {
    uint32_t heads, blocks[GROUPS];
} covering_bits;

/* Returns whether any of the subjects has further hitboxes. */
LANE_INLINE bool cover_group(covering_bits *bits, const view *views, const subject *seen, bool blends) {
    bool has_more = false;
    bits->heads = heads_covering(views, seen, blends);
    UNROLLED
    for (size_t group = 0; group < GROUPS; group++, seen++) {
        if (seen->frame.count <= FRAME_HEAD) {
            bits->blocks[group] = 0;
            continue;
        }
        const view_lanes along = splat_view(&views[meeting_ray(seen->met)]);
        bits->blocks[group] = block_covering(along, seen, blends, FRAME_HEAD);
        has_more |= seen->frame.count > COVER_FIRST;
    }
    return has_more;
}

/* Lists the suspects of the subjects from `first` to `end`, of `count`, and reads up to GROUPS - 1 subjects further.
 * The listing is a loop of its own, so that the arithmetic does not wait for it. */
LANE_INLINE void cover_subjects(cover_run *run, const view *views, const subject *subjects, uint32_t first,
                                uint32_t end, uint32_t count, bool blends) {
    covering_bits covering[COVER_RUN / GROUPS];
    covering_bits *bits = covering;
    bool has_more = false;
    for (size_t index = first; index < end; index += GROUPS, bits++) {
        for (size_t group = 0; index + PREFETCH_AHEAD < count && group < GROUPS; group++) {
            prefetch_subject(&subjects[index + PREFETCH_AHEAD + group], blends);
        }
        has_more |= cover_group(bits, views, &subjects[index], blends);
    }
    size_t found = 0;
    for (bits = covering; first < end; first += GROUPS, bits++) {
        const uint32_t heads = bits->heads & ((1U << 4 * GROUPS) - 1); /* so that the compiler drops unused groups */
        found += append_groups(run->suspects + found, heads, suspect_of(first, 0), 1, suspect_of(1, 0));
        for (uint32_t group = 0; group < GROUPS; group++) {
            found += append_lanes(run->suspects + found, bits->blocks[group], suspect_of(first + group, FRAME_HEAD), 1);
        }
    }
    run->found = (uint32_t)found;
    run->has_more = has_more;
}

/* It is built twice, so that the commonest case has the tightest loop. */
LANE_LOOP void list_suspects(cover_run *run, const view *views, const subject *subjects, uint32_t first, uint32_t end,
                             uint32_t count, bool blends) {
    if (blends) {
        cover_subjects(run, views, subjects, first, end, count, true);
    } else {
        cover_subjects(run, views, subjects, first, end, count, false);
    }
}

#endif
