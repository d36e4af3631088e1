/* Moves between structs and lanes for back ends whose registers are made of groups of four lanes. The back end gives
 * interleave_low and interleave_high, which zip the first or last two lanes of each group of two values. */
#ifndef RP_GEOMETRY_SIMD_QUADS_H
#define RP_GEOMETRY_SIMD_QUADS_H

/* Transposes each group of four lanes across four values. */
static inline void transpose(lanes values[4]) {
    lanes even_low = interleave_low(values[0], values[2]);
    lanes even_high = interleave_high(values[0], values[2]);
    lanes odd_low = interleave_low(values[1], values[3]);
    lanes odd_high = interleave_high(values[1], values[3]);
    values[0] = interleave_low(even_low, odd_low);
    values[1] = interleave_high(even_low, odd_low);
    values[2] = interleave_low(even_high, odd_high);
    values[3] = interleave_high(even_high, odd_high);
}

/* Within each group: the least lane of x, of y, of z, and of z again. */
static inline lanes least_of_groups(lanes x, lanes y, lanes z) {
    lanes even = minimum(interleave_low(x, z), interleave_high(x, z));
    lanes odd = minimum(interleave_low(y, z), interleave_high(y, z));
    return minimum(interleave_low(even, odd), interleave_high(even, odd));
}

/* A struct past the last is read as the first. */
static inline const float *struct_at(const void *first, size_t stride, uint32_t count, uint32_t index) {
    return (const float *)((const char *)first + (index < count ? index * stride : 0));
}

#ifdef HAS_GROUPS
/* A back end of several groups gives load_groups, and `spread`, which copies one lane of each group to all four. */
static inline void splat_groups(lanes fields[4], const float *const *from, size_t offset) {
    lanes four = load_groups(from, offset);
    fields[0] = spread(four, 0);
    fields[1] = spread(four, 1);
    fields[2] = spread(four, 2);
    fields[3] = spread(four, 3);
}
#endif

#if LANES == 4
static inline void load_structs(lanes fields[8], const void *first, size_t stride, uint32_t count) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        fields[lane] = load(struct_at(first, stride, count, lane));
        fields[lane + 4] = load(struct_at(first, stride, count, lane) + 4);
    }
    transpose(fields);
    transpose(fields + 4);
}

static inline void store_structs(void *first, const lanes fields[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        lanes values[4] = { fields[half], fields[half + 1], fields[half + 2], fields[half + 3] };
        transpose(values);
        for (size_t lane = 0; lane < 4; lane++) {
            store((float *)first + lane * 8 + half, values[lane]);
        }
    }
}

static inline void store_least(float least[4], lanes x, lanes y, lanes z) {
    store(least, least_of_groups(x, y, z));
}
#endif

#endif
