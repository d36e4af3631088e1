#include "geometry/kernels.h"

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

#define LANES 4
typedef float32x4_t lanes;
typedef uint32x4_t lane_mask;

#define splat vdupq_n_f32
#define load vld1q_f32
#define store vst1q_f32
#define add vaddq_f32
#define subtract vsubq_f32
#define multiply vmulq_f32
#define divide vdivq_f32
#define square_root vsqrtq_f32
#define absolute vabsq_f32
#define at_most vcleq_f32
#define both vandq_u32
#define either vorrq_u32
#define choose vbslq_f32
#define interleave_low vzip1q_f32
#define interleave_high vzip2q_f32

/* The instructions for these two order -0 and 0, which no other back end does. */
static inline lanes minimum(lanes a, lanes b) {
    return choose(vcltq_f32(a, b), a, b);
}

static inline lanes maximum(lanes a, lanes b) {
    return choose(vcgtq_f32(a, b), a, b);
}

static inline uint32_t mask_bits(lane_mask mask) {
    static const uint32_t bits[LANES] = { 1, 2, 4, 8 };
    return vaddvq_u32(both(mask, vld1q_u32(bits)));
}

#include "geometry/simd/quads.h"
#include "geometry/simd/table.h"

const kernels rpi_kernels_neon = KERNEL_TABLE(RP_SIMD_NEON);
#else
const kernels rpi_kernels_neon = { RP_SIMD_AUTO };
#endif
