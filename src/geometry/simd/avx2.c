#include "geometry/kernels.h"

#ifdef __AVX2__
#include <immintrin.h>

#define LANES 8
typedef __m256 lanes;
typedef __m256 lane_mask;

#define splat _mm256_set1_ps
#define load _mm256_loadu_ps
#define store _mm256_storeu_ps
#define add _mm256_add_ps
#define subtract _mm256_sub_ps
#define multiply _mm256_mul_ps
#define divide _mm256_div_ps
#define square_root _mm256_sqrt_ps
#define absolute(value) _mm256_andnot_ps(splat(-0.0f), value)
#define minimum _mm256_min_ps
#define maximum _mm256_max_ps
#define at_most(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define both _mm256_and_ps
#define either _mm256_or_ps
#define choose(mask, yes, no) _mm256_blendv_ps(no, yes, mask)
#define mask_bits(mask) ((uint32_t)_mm256_movemask_ps(mask))
#define interleave_low _mm256_unpacklo_ps
#define interleave_high _mm256_unpackhi_ps

#define HAS_GROUPS
#define spread(value, lane) _mm256_permute_ps(value, _MM_SHUFFLE(lane, lane, lane, lane))
#define store_first_group(to, value) _mm_storeu_ps(to, _mm256_castps256_ps128(value))
#define load_groups(from, offset) _mm256_loadu2_m128((from)[1] + (offset), (from)[0] + (offset))

#include "geometry/simd/quads.h"

static inline void load_structs(lanes fields[8], const void *first, size_t stride, uint32_t count) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        const float *low = struct_at(first, stride, count, lane);
        const float *high = struct_at(first, stride, count, lane + 4);
        fields[lane] = _mm256_loadu2_m128(high, low);
        fields[lane + 4] = _mm256_loadu2_m128(high + 4, low + 4);
    }
    transpose(fields);
    transpose(fields + 4);
}

static inline void store_structs(void *first, const lanes fields[8]) {
    lanes front[4] = { fields[0], fields[1], fields[2], fields[3] };
    lanes back[4] = { fields[4], fields[5], fields[6], fields[7] };
    transpose(front);
    transpose(back);
    for (size_t lane = 0; lane < 4; lane++) {
        store((float *)first + lane * 8, _mm256_permute2f128_ps(front[lane], back[lane], 0x20));
        store((float *)first + lane * 8 + 32, _mm256_permute2f128_ps(front[lane], back[lane], 0x31));
    }
}

static inline void store_least(float least[4], lanes x, lanes y, lanes z) {
    lanes groups = least_of_groups(x, y, z);
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(groups), _mm256_extractf128_ps(groups, 1)));
}

#include "geometry/simd/table.h"

const kernels rpi_kernels_avx2 = KERNEL_TABLE(RP_SIMD_AVX2);
#else
const kernels rpi_kernels_avx2 = { RP_SIMD_AUTO };
#endif
