/* What the kernels build on a back end's operations, which scalar.h defines. Include a back end first. */
#ifndef RP_GEOMETRY_SIMD_LANES_H
#define RP_GEOMETRY_SIMD_LANES_H

#include "geometry/vector.h"

/* A call would pass whole registers through memory, so helpers are LANE_INLINE. A hot loop is a LANE_LOOP of its own:
 * a compiler that runs short of integer registers parks them in vector ones, where they wait on all the arithmetic. */
#define LANE_INLINE [[gnu::always_inline]] static inline
#define LANE_LOOP [[gnu::noinline]] static
#define UNROLLED _Pragma("GCC unroll 4")
#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* Added to a divisor that may be zero. */
constexpr float TINY = 1e-20f;

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

LANE_INLINE lanes square(lanes value) {
    return multiply(value, value);
}

LANE_INLINE lanes negate(lanes value) {
    return multiply(value, splat(-1.0f));
}

LANE_INLINE lanes clamp(lanes value, lanes low, lanes high) {
    return maximum(minimum(value, high), low);
}

LANE_INLINE lanes mix(lanes from, lanes to, lanes blend) {
    return add(from, multiply(subtract(to, from), blend));
}

LANE_INLINE lanes3 splat3(rp_vec3 v) {
    return (lanes3){ splat(v.x), splat(v.y), splat(v.z) };
}

LANE_INLINE lanes3 from_fields(const lanes *fields) {
    return (lanes3){ fields[0], fields[1], fields[2] };
}

LANE_INLINE lanes3 add3(lanes3 a, lanes3 b) {
    return (lanes3){ add(a.x, b.x), add(a.y, b.y), add(a.z, b.z) };
}

LANE_INLINE lanes3 subtract3(lanes3 a, lanes3 b) {
    return (lanes3){ subtract(a.x, b.x), subtract(a.y, b.y), subtract(a.z, b.z) };
}

LANE_INLINE lanes3 scale3(lanes3 v, lanes scale) {
    return (lanes3){ multiply(v.x, scale), multiply(v.y, scale), multiply(v.z, scale) };
}

LANE_INLINE lanes3 minimum3(lanes3 a, lanes3 b) {
    return (lanes3){ minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z) };
}

LANE_INLINE lanes3 maximum3(lanes3 a, lanes3 b) {
    return (lanes3){ maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z) };
}

LANE_INLINE lanes3 choose3(lane_mask mask, lanes3 yes, lanes3 no) {
    return (lanes3){ choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z) };
}

LANE_INLINE lanes dot3(lanes3 a, lanes3 b) {
    return add(add(multiply(a.x, b.x), multiply(a.y, b.y)), multiply(a.z, b.z));
}

/* The numbers from `first` on, one to a lane. */
LANE_INLINE lanes lane_indices(uint32_t first) {
    static const float numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
    return add(load(numbers), splat((float)first));
}

LANE_INLINE lane_mask lanes_below(uint32_t count) {
    return at_most(lane_indices(1), splat((float)count));
}

/* A register has GROUPS groups of four lanes, or else part of one. */
enum { GROUPS = (LANES + 3) / 4 };

#ifndef HAS_GROUPS
/* Fills each group from its own array. */
LANE_INLINE lanes load_groups(const float *const from[GROUPS], size_t offset) {
    return load(from[0] + offset);
}

/* Gives each group four floats of its own array, with each float in all the lanes of that group of one field. */
LANE_INLINE void splat_groups(lanes fields[4], const float *const from[GROUPS], size_t offset) {
    for (size_t field = 0; field < 4; field++) {
        fields[field] = splat(from[0][offset + field]);
    }
}

#define store_first_group store
#endif

#ifndef HAS_APPEND_GROUPS
/* Writes a number for each of sixteen bits that is set, and returns how many; it may write sixteen. The numbers rise
 * from `first` by `step` within a group of four bits, and by `group_step` from one group to the next. */
LANE_INLINE size_t append_groups(uint32_t *list, uint32_t bits, uint32_t first, uint32_t step, uint32_t group_step) {
    static const uint32_t set_bits[16][4] = {
        {},    {},       { 1 },    { 0, 1 },    { 2 },    { 0, 2 },    { 1, 2 },    { 0, 1, 2 },
        { 3 }, { 0, 3 }, { 1, 3 }, { 0, 1, 3 }, { 2, 3 }, { 0, 2, 3 }, { 1, 2, 3 }, { 0, 1, 2, 3 },
    };
    static const uint8_t counts[16] = { 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4 };
    size_t count = 0;
    for (uint32_t group = 0; group < 4; group++) {
        uint32_t nibble = bits >> group * 4 & 15;
        for (size_t index = 0; index < 4; index++) {
            list[count + index] = first + group * group_step + set_bits[nibble][index] * step;
        }
        count += counts[nibble];
    }
    return count;
}
#endif

/* Writes `first` + n * `step` for each bit n that is set. */
LANE_INLINE size_t append_lanes(uint32_t *list, uint32_t bits, uint32_t first, uint32_t step) {
    return append_groups(list, bits, first, step, 4 * step);
}

#endif
