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

/* For each byte, the places of its set bits, a byte each and lowest first. Each macro doubles the table by one bit. */
#define WITH_BIT_0(higher) (higher), (higher) << 8
#define WITH_BIT_1(higher) WITH_BIT_0(higher), WITH_BIT_0((higher) << 8 | 1)
#define WITH_BIT_2(higher) WITH_BIT_1(higher), WITH_BIT_1((higher) << 8 | 2)
#define WITH_BIT_3(higher) WITH_BIT_2(higher), WITH_BIT_2((higher) << 8 | 3)
#define WITH_BIT_4(higher) WITH_BIT_3(higher), WITH_BIT_3((higher) << 8 | 4)
#define WITH_BIT_5(higher) WITH_BIT_4(higher), WITH_BIT_4((higher) << 8 | 5)
#define WITH_BIT_6(higher) WITH_BIT_5(higher), WITH_BIT_5((higher) << 8 | 6)
#define WITH_BIT_7(higher) WITH_BIT_6(higher), WITH_BIT_6((higher) << 8 | 7)
static const uint64_t set_bits[256] = { WITH_BIT_7(0ULL) };

typedef uint32_t whole_lanes [[gnu::vector_size(32)]];

#define HAS_APPEND_GROUPS
static inline size_t append_groups(uint32_t *list, uint32_t bits, uint32_t first, uint32_t step, uint32_t group_step) {
    size_t count = 0;
    whole_lanes firsts = (whole_lanes)_mm256_set1_epi32((int)first);
    for (uint32_t half = 0; half < 2; half++, firsts += 2 * group_step) {
        uint64_t byte = (uint8_t)(bits >> half * 8);
        whole_lanes places = (whole_lanes)_mm256_cvtepu8_epi32(_mm_loadu_si64(&set_bits[byte]));
        whole_lanes numbers = firsts + places * step + (places >> 2) * (group_step - 4 * step);
        memcpy(list + count, &numbers, sizeof numbers);
        count += (uint32_t)_mm_popcnt_u32((uint32_t)byte);
    }
    return count;
}

#include "geometry/simd/table.h"

const kernels rpi_kernels_avx2 = KERNEL_TABLE(RP_SIMD_AVX2);
#else
const kernels rpi_kernels_avx2 = { RP_SIMD_AUTO };
#endif
