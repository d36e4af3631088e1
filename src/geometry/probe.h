/* A block of rays, with everything that the stages of a query would otherwise work out again for each box. */
#ifndef RP_GEOMETRY_PROBE_H
#define RP_GEOMETRY_PROBE_H

#include <string.h>

#include "geometry/bounds.h"

enum { PROBE_BLOCK = 128 };

/* In a tree's node, the bytes from the low sides of its boxes to their high sides. */
enum { SIDE_STRIDE = 64 };

/* Further than any two points in range are apart. */
constexpr float LONGEST_CAST = 10 * RP_MAX_COORDINATE;

/* A limit that leaves a ray out of a search. */
constexpr float SKIP_RAY = -1.0f;

/* Lanes hold only floats. A small whole number that is added to this one can be read from the low bits of the sum. */
constexpr float WHOLE_NUMBER_BASE = 0x1p23f;

/* A ray of a block, and the index of a node, slot or body whose box it crosses. */
typedef uint32_t meeting;
enum { MEETING_INDICES = 1 << 24 };

static inline meeting meeting_of(uint32_t ray, uint32_t index) {
    return ray * MEETING_INDICES + index;
}

static inline uint32_t meeting_ray(meeting met) {
    return met / MEETING_INDICES;
}

static inline uint32_t meeting_index(meeting met) {
    return met % MEETING_INDICES;
}

/* The first eight numbers of an rp_ray, with a direction of unit length and a length of at most LONGEST_CAST. */
typedef struct cast {
    rp_vec3 origin;
    float length;
    rp_vec3 direction;
    float radius;
} cast;

/* Looking along a ray: two axes, of which the first is level, and where the origin lies on each. */
typedef struct view {
    float right_x, right_z, right_origin;
    float reach; /* the radius, widened by more than any rounding */
    rp_vec3 up;
    float up_origin;
} view;

typedef struct probe_block {
    alignas(64) cast casts[PROBE_BLOCK];
    float limit[PROBE_BLOCK];   /* nothing further matters; lowered as hits are found */
    uint64_t rank[PROBE_BLOCK]; /* of the best hit on a body so far */
    float stop[PROBE_BLOCK];    /* where the current stretch of a sweep ends */

    /* For boxes, by axis: the origin as seen from the side that the ray enters (negated) and from the side that it
     * leaves, both moved out by the reach, and the distance travelled for each metre along the axis. */
    float entering[3][PROBE_BLOCK], leaving[3][PROBE_BLOCK], pace[3][PROBE_BLOCK];
    float direction[3][PROBE_BLOCK];

    /* The sides by which a ray enters and leaves: WHOLE_NUMBER_BASE, with a byte for each axis that is SIDE_STRIDE for
     * the high side. */
    float front_sides[PROBE_BLOCK], back_sides[PROBE_BLOCK];

    view views[PROBE_BLOCK];
} probe_block;

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Orders hits by distance and then by body, with no body last. Of equals, the first to be found stays. */
static inline uint64_t hit_rank(float distance, uint32_t body) {
    return (uint64_t)float_bits(distance) << 32 | (uint32_t)(body - 1);
}

/* In a heap of bodies a ray starts inside many. Once it has hit one at no distance, only a lower id can win, so this
 * keeps the meetings whose `lowest` ids still could. It looks no further if the first ray has no such hit. */
static inline uint32_t keep_contenders(const probe_block *probes, meeting *meetings, uint32_t count,
                                       const uint32_t *lowest) {
    if (probes->limit[meeting_ray(meetings[0])] > 0) {
        return count;
    }
    uint32_t kept = 0;
    for (const meeting *met = meetings; met < meetings + count; met++) {
        meetings[kept] = *met;
        kept += hit_rank(0, lowest[meeting_index(*met)]) < probes->rank[meeting_ray(*met)];
    }
    return kept;
}

/* How many of `count` things go in the block of at most `most` that starts at `first`. */
static inline uint32_t block_size(uint32_t first, uint32_t count, uint32_t most) {
    return count - first < most ? count - first : most;
}

#endif
