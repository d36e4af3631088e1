/* One lane: the back end that every CPU has, and the definition of what the others must do, bit for bit. */
#ifndef RP_GEOMETRY_SIMD_SCALAR_H
#define RP_GEOMETRY_SIMD_SCALAR_H

#include <string.h>

#include "geometry/vector.h"

#define LANES 1
typedef float lanes;
typedef bool lane_mask;

#define splat(value) (value)
#define load(from) (*(from))
#define store(to, value) (*(to) = (value))
#define add(a, b) ((a) + (b))
#define subtract(a, b) ((a) - (b))
#define multiply(a, b) ((a) * (b))
#define divide(a, b) ((a) / (b))
#define square_root sqrtf
#define absolute fabsf
#define minimum float_min
#define maximum float_max
#define at_most(a, b) ((a) <= (b))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define choose(mask, yes, no) ((mask) ? (yes) : (no))
#define mask_bits(mask) ((uint32_t)(mask))

/* Reads the first eight floats of `count` structs, `stride` bytes apart, one struct to a lane. Where there are fewer
 * structs than lanes, the other lanes repeat some of them. */
static inline void load_structs(lanes fields[8], const void *first, size_t, uint32_t) {
    for (size_t field = 0; field < 8; field++) {
        memcpy(&fields[field], (const char *)first + field * sizeof(float), sizeof(float));
    }
}

/* Writes a struct of eight floats for every lane. */
static inline void store_structs(void *first, const lanes fields[8]) {
    for (size_t field = 0; field < 8; field++) {
        memcpy((char *)first + field * sizeof(float), &fields[field], sizeof(float));
    }
}

/* The least lane of each of three values. The fourth result repeats the third. */
static inline void store_least(float least[4], lanes x, lanes y, lanes z) {
    least[0] = x;
    least[1] = y;
    least[2] = z;
    least[3] = z;
}

#endif
