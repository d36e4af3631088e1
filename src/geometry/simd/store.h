/* Kernels that take poses in. */
#ifndef RP_GEOMETRY_SIMD_STORE_H
#define RP_GEOMETRY_SIMD_STORE_H

#include "geometry/kernels.h"
#include "geometry/simd/capsule.h"

/* Screens spans that start `step` bytes apart, backwards: the end was written last, and the start will be read next.
 * It is plain integer code, which compilers widen to the instruction set of the file that includes it. */
LANE_INLINE bool spans_pass(const char *bytes, size_t count, size_t step, const uint32_t *mask, const uint32_t *limit) {
    uint32_t highest[SCREEN_WORDS] = {};
    while (count-- > 0) {
        for (size_t index = 0; index < SCREEN_WORDS; index++) {
            uint32_t word;
            memcpy(&word, bytes + count * step + index * sizeof word, sizeof word);
            word &= mask[index];
            highest[index] = word > highest[index] ? word : highest[index];
        }
    }
    uint32_t failed = 0;
    for (size_t index = 0; index < SCREEN_WORDS; index++) {
        failed |= highest[index] > limit[index];
    }
    return !failed;
}

static bool screen_words(const void *structs, size_t size, const word_screen *screen) {
    const size_t span = SCREEN_WORDS * sizeof(uint32_t);
    const size_t step = screen->step * sizeof(uint32_t);
    return size >= span && spans_pass(structs, (size - span) / step + 1, step, screen->mask, screen->limit) &&
           spans_pass((const char *)structs + size - span, 1, 0, screen->mask + screen->last_field,
                      screen->limit + screen->last_field);
}

typedef struct bounds_lanes {
    lanes3 low, negated_high;
} bounds_lanes;

LANE_INLINE bounds_lanes no_bounds() {
    lanes3 far = splat3(vec3(FLT_MAX, FLT_MAX, FLT_MAX));
    return (bounds_lanes){ far, far };
}

LANE_INLINE bounds_lanes segment_bounds(lanes3 start, lanes3 end, lanes radius) {
    lanes3 negated_radius = { negate(radius), negate(radius), negate(radius) };
    return (bounds_lanes){ add3(minimum3(start, end), negated_radius),
                           subtract3(negated_radius, maximum3(start, end)) };
}

LANE_INLINE bounds_lanes capsule_bounds(capsule_lanes capsule) {
    return segment_bounds(capsule.start, add3(capsule.start, capsule.extent), capsule.radius);
}

LANE_INLINE bounds_lanes join_lanes(bounds_lanes a, bounds_lanes b) {
    return (bounds_lanes){ minimum3(a.low, b.low), minimum3(a.negated_high, b.negated_high) };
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

/* The capsules from `first` on, in world space, and their bounds. Where fewer are `left` than there are lanes, some
 * repeat. */
LANE_INLINE capsule_lanes read_capsules(pose_source source, size_t first, uint32_t left, bounds_lanes *box) {
    lanes fields[8];
    if (!source.is_root) {
        load_structs(fields, source.capsules + first, sizeof(rp_capsule), left);
        capsule_lanes capsule = capsule_from_fields(fields);
        *box = segment_bounds(capsule.start, capsule.extent, capsule.radius);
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
    *box = capsule_bounds(capsule);
    return capsule;
}

/* A frame is taken a register at a time, and none of them holds both some of the head and some of a block. */
LANE_INLINE uint32_t register_end(uint32_t first) {
    return first + (first < FRAME_HEAD && LANES > FRAME_HEAD ? FRAME_HEAD : LANES);
}

/* Fills a register's worth of columns, and returns their bounds. */
LANE_INLINE bounds_lanes store_columns(float *column, bool in_head, pose_source source, uint32_t first, uint32_t left) {
    bounds_lanes box;
    capsule_lanes capsule = read_capsules(source, first, left, &box);
    lanes rows[ROW_COUNT] = { capsule.start.x,  capsule.start.y,  capsule.start.z, capsule.radius,
                              capsule.extent.x, capsule.extent.y, capsule.extent.z };
    const bool has_idle_lanes = first + left < register_end(first);
    for (size_t row = 0; has_idle_lanes && row < ROW_COUNT; row++) {
        rows[row] = choose(lanes_below(left), rows[row], splat(row == ROW_HEIGHT ? NOWHERE : 0.0f));
    }
    for (size_t row = 0; row < ROW_COUNT; row++) {
        if (in_head) {
            store_first_group(column + row * FRAME_HEAD, rows[row]);
        } else {
            store(column + row * FRAME_BLOCK, rows[row]);
        }
    }
    return box;
}

LANE_INLINE void store_frame(pose_target target, uint32_t count, pose_source source) {
    if (count == 0) {
        *target.box = bounds_empty();
        return;
    }
    const uint32_t in_head = block_size(0, count, FRAME_HEAD);
    bounds_lanes all = store_columns(target.rows, true, source, 0, in_head);
    for (uint32_t lane = LANES; lane < in_head; lane += LANES) {
        all = join_lanes(all, store_columns(target.rows + lane, true, source, lane, in_head - lane));
    }
    uint32_t first = FRAME_HEAD;
    for (; first + LANES <= count; first += LANES) {
        all = join_lanes(all, store_columns(target.rows + frame_column(first), false, source, first, LANES));
    }
    if (first < count) {
        const uint32_t left = (count - first) % LANES; /* which tells the compiler that it is less than a register */
        all = join_lanes(all, store_columns(target.rows + frame_column(first), false, source, first, left));
    }
    store_bounds(target.box, all);
}

/* These lines hold a humanoid; the CPU follows on by itself through a larger rig. */
LANE_INLINE void prefetch_rows(const float *rows) {
    for (size_t line = 0; line < (HEAD_SIZE + BLOCK_SIZE) * sizeof(float) / CACHE_LINE; line++) {
        /* Past the end of a small rig, so not pointer arithmetic. NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)rows + line * CACHE_LINE));
    }
}

static void store_capsules(const pose_target *targets, uint32_t count, const rp_capsule *capsules, uint32_t each,
                           bool cold) {
    enum { AHEAD = 6 };
    for (const pose_target *target = targets; target < targets + count; target++, capsules += each) {
        if (cold && targets + count - target > AHEAD) {
            prefetch_rows(target[AHEAD].rows);
        }
        store_frame(*target, each, (pose_source){ .capsules = capsules });
    }
}

static void store_root(const frame *into, const rp_root_pose *pose, rp_vec3 facing, bounds *box) {
    store_frame((pose_target){ into->rows, box }, into->count, (pose_source){ true, pose, facing });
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
    return load_columns(seen, subject_blends(seen), frame_column(first), frame_row_length(first));
}

static void frame_bounds(const frame *of, bounds *box) {
    const subject seen = { .frame = *of };
    bounds_lanes all = no_bounds();
    for (uint32_t first = 0; first < of->count; first = register_end(first)) {
        lane_mask real = lanes_below(block_size(first, of->count, register_end(first) - first));
        bounds_lanes grown = join_lanes(all, capsule_bounds(load_rows(&seen, first)));
        all = (bounds_lanes){ choose3(real, grown.low, all.low), choose3(real, grown.negated_high, all.negated_high) };
    }
    store_bounds(box, all);
}

#endif
