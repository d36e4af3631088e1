#include "geometry/kernels.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#define LANES 4
typedef __m128 lanes;
typedef __m128 lane_mask;

#define splat _mm_set1_ps
#define load _mm_loadu_ps
#define store _mm_storeu_ps
#define add _mm_add_ps
#define subtract _mm_sub_ps
#define multiply _mm_mul_ps
#define divide _mm_div_ps
#define square_root _mm_sqrt_ps
#define absolute(value) _mm_andnot_ps(splat(-0.0f), value)
#define minimum _mm_min_ps
#define maximum _mm_max_ps
#define at_most _mm_cmple_ps
#define both _mm_and_ps
#define either _mm_or_ps
#define mask_bits(mask) ((uint32_t)_mm_movemask_ps(mask))
#define interleave_low _mm_unpacklo_ps
#define interleave_high _mm_unpackhi_ps

static inline lanes choose(lane_mask mask, lanes yes, lanes no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

#include "geometry/simd/quads.h"
#include "geometry/simd/table.h"

const kernels rpi_kernels_sse2 = KERNEL_TABLE(RP_SIMD_SSE2);
#else
const kernels rpi_kernels_sse2 = { RP_SIMD_AUTO };
#endif
