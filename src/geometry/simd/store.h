/* Kernels that take poses in. */
#ifndef RP_GEOMETRY_SIMD_STORE_H
#define RP_GEOMETRY_SIMD_STORE_H

#include "geometry/kernels.h"
#include "geometry/simd/capsule.h"

/* Plain integer code, which compilers widen to the instruction set of the file that includes it. */
LANE_INLINE void screen_span(uint32_t *failed, const char *bytes, const uint32_t *mask, const uint32_t *limit) {
    for (size_t index = 0; index < SCREEN_WORDS; index++) {
        uint32_t word;
        memcpy(&word, bytes + index * sizeof word, sizeof word);
        word &= mask[index];
        failed[index] |= word | (limit[index] - word);
    }
}

static bool screen_words(const void *structs, size_t size, const word_screen *screen) {
    const size_t span = SCREEN_WORDS * sizeof(uint32_t);
    if (size < span) {
        return false;
    }
    uint32_t failed[SCREEN_WORDS] = { 0 };
    for (size_t start = 0; start + span < size; start += screen->step * sizeof(uint32_t)) {
        screen_span(failed, (const char *)structs + start, screen->mask, screen->limit);
    }
    screen_span(failed, (const char *)structs + size - span, screen->mask + screen->last_field,
                screen->limit + screen->last_field);
    uint32_t any = 0;
    for (size_t index = 0; index < SCREEN_WORDS; index++) {
        any |= failed[index];
    }
    return any >> 31 == 0;
}

typedef struct bounds_lanes {
    lanes3 low, negated_high;
} bounds_lanes;

LANE_INLINE bounds_lanes no_bounds(void) {
    lanes3 far = splat3(vec3(FLT_MAX, FLT_MAX, FLT_MAX));
    return (bounds_lanes){ far, far };
}

LANE_INLINE void enclose_axis(lanes *low, lanes *negated_high, lanes start, lanes extent, lanes radius) {
    lanes end = add(start, extent);
    *low = minimum(*low, subtract(minimum(start, end), radius));
    *negated_high = minimum(*negated_high, subtract(negate(radius), maximum(start, end)));
}

LANE_INLINE void enclose(bounds_lanes *all, capsule_lanes capsule) {
    enclose_axis(&all->low.x, &all->negated_high.x, capsule.start.x, capsule.extent.x, capsule.radius);
    enclose_axis(&all->low.y, &all->negated_high.y, capsule.start.y, capsule.extent.y, capsule.radius);
    enclose_axis(&all->low.z, &all->negated_high.z, capsule.start.z, capsule.extent.z, capsule.radius);
}

LANE_INLINE void store_bounds(bounds *box, bounds_lanes all) {
    store_least(box->least[SIDE_LOW], all.low.x, all.low.y, all.low.z);
    store_least(box->least[SIDE_HIGH], all.negated_high.x, all.negated_high.y, all.negated_high.z);
}

/* Lanes past the end of a short row spill into the rows after it. So rows are written in order, and hitboxes from the
 * last lanes to the first, and whatever spills is then overwritten. */
#define FOR_LANES_BACKWARDS(first, count)                                                                              \
    for (uint32_t first = ((count)-1) / LANES * LANES; (first) < (count); (first) -= LANES)

LANE_INLINE void store_rows(frame into, uint32_t first, capsule_lanes capsule, bounds_lanes *all) {
    float *column = into.rows + frame_column(into.count, first);
    size_t length = frame_row_length(into.count, first);
    const lanes rows[ROW_COUNT] = { capsule.start.x,  capsule.start.y,  capsule.start.z, capsule.radius,
                                    capsule.extent.x, capsule.extent.y, capsule.extent.z };
    for (size_t row = 0; row < ROW_COUNT; row++) {
        store(column + row * length, rows[row]);
    }
    enclose(all, capsule);
}

static void store_capsules(const frame *into, const rp_capsule *capsules, bounds *box) {
    const frame target = *into;
    bounds_lanes all = no_bounds();
    FOR_LANES_BACKWARDS (first, target.count) {
        lanes fields[8];
        load_structs(fields, capsules + first, sizeof *capsules, target.count - first);
        capsule_lanes capsule = capsule_from_fields(fields);
        capsule.extent = subtract3(capsule.extent, capsule.start);
        store_rows(target, first, capsule, &all);
    }
    store_bounds(box, all);
}

/* As vec3_face. */
LANE_INLINE lanes3 face(lanes3 v, lanes3 facing) {
    return (lanes3){ add(multiply(v.x, facing.z), multiply(v.z, facing.x)), v.y,
                     subtract(multiply(v.z, facing.z), multiply(v.x, facing.x)) };
}

static void store_root(const frame *into, const rp_root_pose *pose, rp_vec3 facing, bounds *box) {
    const frame target = *into;
    bounds_lanes all = no_bounds();
    FOR_LANES_BACKWARDS (first, target.count) {
        lanes fields[8];
        load_structs(fields, pose->from + first, sizeof(rp_hitbox), target.count - first);
        if (pose->to) {
            lanes later[8];
            load_structs(later, pose->to + first, sizeof(rp_hitbox), target.count - first);
            for (int row = 0; row < ROW_COUNT; row++) {
                fields[row] = mix(fields[row], later[row], splat(pose->blend));
            }
        }
        capsule_lanes capsule = capsule_from_fields(fields);
        capsule.start = add3(face(capsule.start, splat3(facing)), splat3(pose->position));
        capsule.extent = face(capsule.extent, splat3(facing));
        store_rows(target, first, capsule, &all);
    }
    store_bounds(box, all);
}

/* The indices of the hitboxes in the lanes that start at `first`. */
LANE_INLINE lanes lane_indices(uint32_t first) {
    static const float numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    return add(load(numbers), splat((float)first));
}

/* The capsules whose first numbers are at `column`, in rows of `length`. Lanes past the row's end hold nonsense. */
LANE_INLINE capsule_lanes load_columns(const subject *seen, size_t column, size_t length) {
    lanes rows[ROW_COUNT];
    for (size_t row = 0; row < ROW_COUNT; row++) {
        rows[row] = load(seen->frame.rows + column + row * length);
    }
    if (subject_blends(seen)) {
        for (size_t row = 0; row < ROW_COUNT; row++) {
            rows[row] = mix(rows[row], load(seen->later_rows + column + row * length), splat(seen->blend));
        }
    }
    return capsule_from_fields(rows);
}

LANE_INLINE capsule_lanes load_rows(const subject *seen, uint32_t first) {
    return load_columns(seen, frame_column(seen->frame.count, first), frame_row_length(seen->frame.count, first));
}

static void frame_bounds(const frame *of, bounds *box) {
    const subject seen = { .frame = *of };
    bounds_lanes all = no_bounds();
    for (uint32_t first = 0; first < of->count; first += LANES) {
        lane_mask real = at_most(lane_indices(first), splat((float)(of->count - 1)));
        bounds_lanes grown = all;
        enclose(&grown, load_rows(&seen, first));
        all = (bounds_lanes){ choose3(real, grown.low, all.low), choose3(real, grown.negated_high, all.negated_high) };
    }
    store_bounds(box, all);
}

#endif
