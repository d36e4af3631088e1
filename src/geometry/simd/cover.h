/* The cheap half of a cast: looks along each ray at all of a body's capsules, and finds the few that cover it. */
#ifndef RP_GEOMETRY_SIMD_COVER_H
#define RP_GEOMETRY_SIMD_COVER_H

#include "geometry/simd/suspects.h"

typedef struct view_lanes {
    lanes right_x, right_z, right_origin, reach;
    lanes3 up;
    lanes up_origin;
} view_lanes;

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
LANE_INLINE uint32_t block_covering(const view *views, const subject *seen, bool blends, size_t first) {
    const view_lanes along = splat_view(&views[meeting_ray(seen->met)]);
    uint32_t bits = 0;
    for (size_t lane = 0; lane < FRAME_BLOCK && (lane == 0 || first + lane < seen->frame.count); lane += LANES) {
        capsule_lanes capsule =
            load_columns(seen, blends && subject_blends(seen), first * ROW_COUNT + lane, FRAME_BLOCK);
        bits |= mask_bits(covers_ray(along, capsule)) << lane;
    }
    return bits;
}

/* A subject that does not blend is mixed with itself. */
LANE_INLINE void blend_tails(lanes rows[ROW_COUNT], const subject *seen, size_t lane) {
    const float *later[GROUPS];
    lanes blend = splat(0.0f);
    for (size_t group = 0; group < GROUPS; group++) {
        later[group] = subject_blends(&seen[group]) ? seen[group].later_rows : seen[group].frame.rows;
        later[group] += (size_t)frame_tail(seen[group].frame.count) * ROW_COUNT;
        blend = choose(at_most(splat((float)(group * FRAME_TAIL)), lane_indices(0)), splat(seen[group].blend), blend);
    }
    for (size_t row = 0; row < ROW_COUNT; row++) {
        rows[row] = mix(rows[row], load_groups(later, row * FRAME_TAIL + lane), blend);
    }
}

/* A tail would leave most lanes idle, so GROUPS subjects share a register. Gives four bits for each. */
LANE_INLINE uint32_t tails_covering(const view *views, const subject *seen, bool blends) {
    const float *tails[GROUPS];
    const float *sights[GROUPS];
    for (size_t group = 0; group < GROUPS; group++) {
        tails[group] = seen[group].frame.rows + (size_t)frame_tail(seen[group].frame.count) * ROW_COUNT;
        sights[group] = (const float *)&views[meeting_ray(seen[group].met)];
    }
    uint32_t bits = 0;
    for (size_t lane = 0; lane < FRAME_TAIL; lane += LANES) {
        lanes fields[8];
        splat_groups(fields, sights, 0);
        splat_groups(fields + 4, sights, 4);
        const view_lanes along = { fields[0], fields[1], fields[2], fields[3], from_fields(fields + 4), fields[7] };
        lanes rows[ROW_COUNT];
        for (size_t row = 0; row < ROW_COUNT; row++) {
            rows[row] = load_groups(tails, row * FRAME_TAIL + lane);
        }
        if (blends) {
            blend_tails(rows, seen, lane);
        }
        bits |= mask_bits(covers_ray(along, capsule_from_fields(rows))) << lane;
    }
    return bits;
}

/* A pass over some subjects, which stops whenever the list of suspects is full. It may list hitboxes past a subject's
 * last. */
typedef struct cover_pass {
    const view *views;
    const subject *subjects;
    uint32_t count, done;
    uint32_t most; /* no fewer than the hitboxes of any subject so far */
    uint32_t found;
    _Alignas(SUSPECT_ROOM * sizeof(uint32_t)) uint32_t suspects[SUSPECT_ROOM];
} cover_pass;

LANE_INLINE void cover_blocks(cover_pass *pass, bool blends, uint32_t first) {
    const view *views = pass->views;
    const subject *seen = pass->subjects + pass->done;
    const subject *end = pass->subjects + pass->count;
    uint32_t suspect = pass->done << SUSPECT_SHIFT | first;
    uint32_t most = pass->most;
    size_t found = pass->found;
    for (; seen < end && found <= SUSPECT_QUEUE; seen++, suspect += 1U << SUSPECT_SHIFT) {
        prefetch_ahead(seen, end, blends);
        most |= seen->frame.count;
        if (seen->frame.count > first + FRAME_TAIL) {
            found += append_lanes(pass->suspects + found, block_covering(views, seen, blends, first), suspect, 1);
        }
    }
    pass->done = suspect >> SUSPECT_SHIFT;
    pass->most = most;
    pass->found = (uint32_t)found;
}

/* Reads up to GROUPS - 1 subjects past the last. */
LANE_INLINE void cover_tails(cover_pass *pass, bool blends) {
    const view *views = pass->views;
    const subject *subjects = pass->subjects;
    uint32_t done = pass->done;
    size_t found = pass->found;
    for (const subject *seen = subjects + done; done < pass->count && found <= SUSPECT_QUEUE;
         done += GROUPS, seen += GROUPS) {
        found += append_lanes(pass->suspects + found, tails_covering(views, seen, blends), done * FRAME_TAIL, 1);
    }
    for (uint32_t *suspect = pass->suspects + pass->found; suspect < pass->suspects + found; suspect++) {
        uint32_t index = *suspect / FRAME_TAIL;
        *suspect = index << SUSPECT_SHIFT | (frame_tail(subjects[index].frame.count) + *suspect % FRAME_TAIL);
    }
    pass->done = done;
    pass->found = (uint32_t)found;
}

/* Each is built twice, so that the commonest case has the tightest loop. */
LANE_LOOP void list_blocks(cover_pass *pass, bool blends, uint32_t first) {
    if (blends || first > 0) {
        cover_blocks(pass, true, first);
    } else {
        cover_blocks(pass, false, 0);
    }
}

LANE_LOOP void list_tails(cover_pass *pass, bool blends) {
    if (blends) {
        cover_tails(pass, true);
    } else {
        cover_tails(pass, false);
    }
}

#endif
