#include "geometry/kernels.h"

#if defined(__AVX512DQ__) && defined(__AVX512VL__)
#include <immintrin.h>

#define LANES 16
typedef __m512 lanes;
typedef __mmask16 lane_mask;

#define splat _mm512_set1_ps
#define load _mm512_loadu_ps
#define store _mm512_storeu_ps
#define add _mm512_add_ps
#define subtract _mm512_sub_ps
#define multiply _mm512_mul_ps
#define divide _mm512_div_ps
#define square_root _mm512_sqrt_ps
#define absolute _mm512_abs_ps
#define minimum _mm512_min_ps
#define maximum _mm512_max_ps
#define at_most(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ)
#define both _kand_mask16
#define either _kor_mask16
#define choose(mask, yes, no) _mm512_mask_blend_ps(mask, no, yes)
#define mask_bits _cvtmask16_u32
#define interleave_low _mm512_unpacklo_ps
#define interleave_high _mm512_unpackhi_ps

#define HAS_GROUPS
#define spread(value, lane) _mm512_permute_ps(value, _MM_SHUFFLE(lane, lane, lane, lane))
#define store_first_group(to, value) _mm_storeu_ps(to, _mm512_castps512_ps128(value))

static inline lanes load_groups(const float *const from[4], size_t offset) {
    lanes all = _mm512_broadcast_f32x4(_mm_loadu_ps(from[0] + offset));
    all = _mm512_insertf32x4(all, _mm_loadu_ps(from[1] + offset), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps(from[2] + offset), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps(from[3] + offset), 3);
}

#include "geometry/simd/quads.h"

/* Eight structs from `index` on. Afterwards value n holds fields n and n + 4 of four structs, then of the next four. */
static inline void load_eight(lanes values[4], const void *first, size_t stride, uint32_t count, uint32_t index) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        __m256 low = _mm256_loadu_ps(struct_at(first, stride, count, index + lane));
        __m256 high = _mm256_loadu_ps(struct_at(first, stride, count, index + lane + 4));
        values[lane] = _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
    }
    transpose(values);
}

static inline void load_structs(lanes fields[8], const void *first, size_t stride, uint32_t count) {
    lanes front[4];
    lanes back[4];
    if (count <= 4) {
        for (uint32_t lane = 0; lane < 4; lane++) {
            fields[lane] = _mm512_broadcast_f32x4(_mm_loadu_ps(struct_at(first, stride, count, lane)));
            fields[lane + 4] = _mm512_broadcast_f32x4(_mm_loadu_ps(struct_at(first, stride, count, lane) + 4));
        }
        transpose(fields);
        transpose(fields + 4);
        return;
    }
    if (count >= LANES) { /* the same calls, with every address a constant offset */
        load_eight(front, first, stride, LANES, 0);
        load_eight(back, first, stride, LANES, 8);
    } else if (count >= 12) {
        load_eight(front, first, stride, LANES, 0);
        load_eight(back, first, stride, count, 8);
    } else {
        load_eight(front, first, stride, count, 0);
        load_eight(back, first, stride, count, 8);
    }
    for (int field = 0; field < 4; field++) {
        fields[field] = _mm512_shuffle_f32x4(front[field], back[field], _MM_SHUFFLE(2, 0, 2, 0));
        fields[field + 4] = _mm512_shuffle_f32x4(front[field], back[field], _MM_SHUFFLE(3, 1, 3, 1));
    }
}

static inline void store_structs(void *first, const lanes fields[8]) {
    __m512i zip = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    for (size_t half = 0; half < 2; half++) {
        lanes values[4];
        for (int field = 0; field < 4; field++) {
            __m512d low = _mm512_castps_pd(fields[field]);
            values[field] = _mm512_castpd_ps(_mm512_permutex2var_pd(low, zip, _mm512_castps_pd(fields[field + 4])));
        }
        transpose(values);
        for (size_t lane = 0; lane < 4; lane++) {
            float *to = (float *)first + (half * 8 + lane) * 8;
            _mm256_storeu_ps(to, _mm512_castps512_ps256(values[lane]));
            _mm256_storeu_ps(to + 32, _mm512_extractf32x8_ps(values[lane], 1));
        }
        zip = _mm512_add_epi64(zip, _mm512_set1_epi64(4));
    }
}

static inline void store_least(float least[4], lanes x, lanes y, lanes z) {
    lanes groups = least_of_groups(x, y, z);
    __m256 half = _mm256_min_ps(_mm512_castps512_ps256(groups), _mm512_extractf32x8_ps(groups, 1));
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps(half, 1)));
}

#define HAS_APPEND_GROUPS
static inline size_t append_groups(uint32_t *list, uint32_t bits, uint32_t first, uint32_t step, uint32_t group_step) {
    uint32_t offsets[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        offsets[lane] = lane % 4 * step + lane / 4 * group_step;
    }
    __m512i numbers = _mm512_add_epi32(_mm512_loadu_si512(offsets), _mm512_set1_epi32((int)first));
    _mm512_storeu_si512(list, _mm512_mask_compress_epi32(numbers, (lane_mask)bits, numbers));
    return (uint32_t)_mm_popcnt_u32(bits);
}

#include "geometry/simd/table.h"

const kernels rpi_kernels_avx512 = KERNEL_TABLE(RP_SIMD_AVX512);
#else
const kernels rpi_kernels_avx512 = { RP_SIMD_AUTO };
#endif
