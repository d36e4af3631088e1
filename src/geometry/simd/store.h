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
    /* Backwards: the end was written last, and the start will be read next. */
    const size_t step = screen->step * sizeof(uint32_t);
    for (size_t start = (size - span) / step * step; start < size; start -= step) {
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

/* As vec3_face. */
LANE_INLINE lanes3 face(lanes3 v, lanes3 facing) {
    return (lanes3){ add(multiply(v.x, facing.z), multiply(v.z, facing.x)), v.y,
                     subtract(multiply(v.z, facing.z), multiply(v.x, facing.x)) };
}

/* What a frame is filled from: a root pose, or else capsules. */
typedef struct pose_source {
    bool is_root;
    const rp_root_pose *root;
    rp_vec3 facing;
    const rp_capsule *capsules;
} pose_source;

/* The capsules from `first` on, in world space. Where fewer are `left` than there are lanes, some repeat. */
LANE_INLINE capsule_lanes read_capsules(pose_source source, size_t first, uint32_t left) {
    lanes fields[8];
    if (!source.is_root) {
        load_structs(fields, source.capsules + first, sizeof(rp_capsule), left);
        capsule_lanes capsule = capsule_from_fields(fields);
        capsule.extent = subtract3(capsule.extent, capsule.start);
        return capsule;
    }
    load_structs(fields, source.root->from + first, sizeof(rp_hitbox), left);
    if (source.root->to) {
        lanes later[8];
        load_structs(later, source.root->to + first, sizeof(rp_hitbox), left);
        for (int row = 0; row < ROW_COUNT; row++) {
            fields[row] = mix(fields[row], later[row], splat(source.root->blend));
        }
    }
    capsule_lanes capsule = capsule_from_fields(fields);
    capsule.start = add3(face(capsule.start, splat3(source.facing)), splat3(source.root->position));
    capsule.extent = face(capsule.extent, splat3(source.facing));
    return capsule;
}

LANE_INLINE void store_columns(float *column, bool in_tail, capsule_lanes capsule, bounds_lanes *all) {
    const lanes rows[ROW_COUNT] = { capsule.start.x,  capsule.start.y,  capsule.start.z, capsule.radius,
                                    capsule.extent.x, capsule.extent.y, capsule.extent.z };
    for (size_t row = 0; row < ROW_COUNT; row++) {
        if (in_tail) {
            store_first_group(column + row * FRAME_TAIL, rows[row]);
        } else {
            store(column + row * FRAME_BLOCK, rows[row]);
        }
    }
    enclose(all, capsule);
}

LANE_INLINE void store_frame(pose_target target, uint32_t count, pose_source source) {
    bounds_lanes all = no_bounds();
    float *block = target.rows;
    uint32_t left = count;
    for (; left >= FRAME_BLOCK; left -= FRAME_BLOCK, block += BLOCK_SIZE) {
        for (uint32_t lane = 0; lane < FRAME_BLOCK; lane += LANES) {
            store_columns(block + lane, false, read_capsules(source, count - left + lane, LANES), &all);
        }
    }
    if (left > FRAME_TAIL) {
        for (uint32_t lane = 0; lane < left; lane += LANES) {
            store_columns(block + lane, false, read_capsules(source, count - left + lane, left - lane), &all);
        }
    } else {
        for (uint32_t lane = 0; lane < left; lane += LANES) {
            store_columns(block + lane, true, read_capsules(source, count - left + lane, left - lane), &all);
        }
    }
    store_bounds(target.box, all);
}

static void store_capsules(const pose_target *targets, uint32_t count, const rp_capsule *capsules, uint32_t each) {
    for (const pose_target *target = targets; target < targets + count; target++, capsules += each) {
        store_frame(*target, each, (pose_source){ .capsules = capsules });
    }
}

static void store_root(const frame *into, const rp_root_pose *pose, rp_vec3 facing, bounds *box) {
    store_frame((pose_target){ into->rows, box }, into->count, (pose_source){ true, pose, facing });
}

/* The indices of the hitboxes in the lanes that start at `first`. */
LANE_INLINE lanes lane_indices(uint32_t first) {
    static const float numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    return add(load(numbers), splat((float)first));
}

/* The capsules whose first numbers are at `column`, in rows of `length`. Lanes past the row's end hold nonsense. */
LANE_INLINE capsule_lanes load_columns(const subject *seen, bool blends, size_t column, size_t length) {
    lanes rows[ROW_COUNT];
    const float *from = seen->frame.rows + column;
    for (size_t row = 0; row < ROW_COUNT; row++) {
        rows[row] = load(from + row * length);
    }
    if (blends) {
        const float *to = seen->later_rows + column;
        for (size_t row = 0; row < ROW_COUNT; row++) {
            rows[row] = mix(rows[row], load(to + row * length), splat(seen->blend));
        }
    }
    return capsule_from_fields(rows);
}

LANE_INLINE capsule_lanes load_rows(const subject *seen, uint32_t first) {
    return load_columns(seen, subject_blends(seen), frame_column(first), frame_row_length(seen->frame.count, first));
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
