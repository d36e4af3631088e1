/* A block of rays, with everything that the stages of a query would otherwise work out again for each box. */
#ifndef RP_GEOMETRY_PROBE_H
#define RP_GEOMETRY_PROBE_H

#include <string.h>

#include "geometry/bounds.h"

enum { PROBE_BITS = 6, PROBE_BLOCK = 1 << PROBE_BITS };

/* Further than any two points in range are apart. */
#define LONGEST_CAST (10 * RP_MAX_COORDINATE)

/* Shrinks the distance at which a ray enters a box by more than rounding can have added. */
#define ENTRY_MARGIN 0.99999f

/* A limit that leaves a ray out of a search. */
#define SKIP_RAY (-1.0f)

/* Lanes hold only floats, so the sides are written as two floats that differ in their lowest bit. */
#define SIDE_LOW_NUMBER 0x1p23f
#define SIDE_HIGH_NUMBER (0x1p23f + 1)

/* The first eight numbers of an rp_ray, with a direction of unit length and a length of at most LONGEST_CAST. */
typedef struct cast {
    rp_vec3 origin;
    float length;
    rp_vec3 direction;
    float radius;
} cast;

typedef struct probe_block {
    cast casts[PROBE_BLOCK];
    float limit[PROBE_BLOCK]; /* nothing further matters; lowered as hits are found */
    float stop[PROBE_BLOCK];  /* where the current stretch of a sweep ends */

    /* For boxes, by axis: the origin as seen from the side that the ray enters and from the side that it leaves, both
     * moved out by the radius, and the distance travelled for each metre along the axis. */
    float entering[3][PROBE_BLOCK], leaving[3][PROBE_BLOCK], pace[3][PROBE_BLOCK];
    float side[3][PROBE_BLOCK]; /* the side that it enters, in the lowest bit */

    /* The view along the ray: two axes, of which the first is level, and where the origin lies on each. */
    float right_x[PROBE_BLOCK], right_z[PROBE_BLOCK], right_origin[PROBE_BLOCK];
    float up[3][PROBE_BLOCK], up_origin[PROBE_BLOCK];
    float view_radius[PROBE_BLOCK]; /* widened by the rounding of that view */
} probe_block;

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The side of a box through which a ray enters. */
static inline uint32_t probe_side(const probe_block *probes, uint32_t ray, uint32_t axis) {
    return float_bits(probes->side[axis][ray]) & 1;
}

/* The test that a tree makes of each box, for one box. */
static inline bool probe_meets(const probe_block *probes, uint32_t ray, const bounds *box) {
    float enter = 0;
    float leave = probes->stop[ray];
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t side = probe_side(probes, ray, axis);
        float pace = probes->pace[axis][ray];
        enter = float_max(enter, (box->least[side][axis] - probes->entering[axis][ray]) * pace);
        leave = float_min(leave, (probes->leaving[axis][ray] - box->least[side ^ 1][axis]) * pace);
    }
    return enter * ENTRY_MARGIN <= leave;
}

/* How many of `count` rays go in the block that starts at `first`. */
static inline uint32_t probe_block_size(uint32_t first, uint32_t count) {
    return count - first < PROBE_BLOCK ? count - first : PROBE_BLOCK;
}

#endif
