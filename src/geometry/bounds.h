/* An axis-aligned box. Its high corner is kept negated, so that joining two boxes is one minimum of eight numbers. */
#ifndef RP_GEOMETRY_BOUNDS_H
#define RP_GEOMETRY_BOUNDS_H

#include "geometry/vector.h"

enum { SIDE_LOW, SIDE_HIGH };

typedef struct bounds {
    float least[2][4]; /* by side and axis; the fourth of each side only fills a SIMD register */
} bounds;

static inline bounds bounds_between(rp_vec3 low, rp_vec3 high) {
    return (bounds){ { { low.x, low.y, low.z, 0 }, { -high.x, -high.y, -high.z, 0 } } };
}

static inline bounds bounds_empty() {
    return bounds_between(vec3(FLT_MAX, FLT_MAX, FLT_MAX), vec3(-FLT_MAX, -FLT_MAX, -FLT_MAX));
}

static inline bool bounds_is_empty(const bounds *box) {
    return box->least[SIDE_LOW][0] == FLT_MAX;
}

static inline rp_vec3 bounds_low(const bounds *box) {
    return vec3(box->least[SIDE_LOW][0], box->least[SIDE_LOW][1], box->least[SIDE_LOW][2]);
}

static inline rp_vec3 bounds_high(const bounds *box) {
    return vec3(-box->least[SIDE_HIGH][0], -box->least[SIDE_HIGH][1], -box->least[SIDE_HIGH][2]);
}

static inline bounds bounds_join(const bounds *a, const bounds *b) {
    bounds joined;
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < 4; axis++) {
            joined.least[side][axis] = float_min(a->least[side][axis], b->least[side][axis]);
        }
    }
    return joined;
}

#endif
