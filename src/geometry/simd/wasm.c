#include "geometry/kernels.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define LANES 4
typedef v128_t lanes;
typedef v128_t lane_mask;

#define splat wasm_f32x4_splat
#define load wasm_v128_load
#define store wasm_v128_store
#define add wasm_f32x4_add
#define subtract wasm_f32x4_sub
#define multiply wasm_f32x4_mul
#define divide wasm_f32x4_div
#define square_root wasm_f32x4_sqrt
#define absolute wasm_f32x4_abs
#define minimum(a, b) wasm_f32x4_pmin(b, a) /* these give their first argument on a tie */
#define maximum(a, b) wasm_f32x4_pmax(b, a)
#define at_most wasm_f32x4_le
#define both wasm_v128_and
#define either wasm_v128_or
#define choose(mask, yes, no) wasm_v128_bitselect(yes, no, mask)
#define mask_bits(mask) ((uint32_t)wasm_i32x4_bitmask(mask))
#define interleave_low(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define interleave_high(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)

#include "geometry/simd/quads.h"
#include "geometry/simd/table.h"

const kernels rpi_kernels_wasm = KERNEL_TABLE(RP_SIMD_WASM);
#else
const kernels rpi_kernels_wasm = { RP_SIMD_AUTO };
#endif
