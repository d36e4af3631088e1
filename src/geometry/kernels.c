/* Chooses a table of kernels for the CPU. */
#include "geometry/kernels.h"

#include "base/error.h"
#include "base/memory.h"

#if defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#include <windows.h>
#define CPU_HAS_AVX2 IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#define CPU_HAS_AVX512 IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE)
#elif defined(__x86_64__) || defined(__i386__)
#define CPU_HAS_AVX2 (__builtin_cpu_init(), __builtin_cpu_supports("avx2"))
#define CPU_HAS_AVX512 (__builtin_cpu_init(), __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq"))
#else
#define CPU_HAS_AVX2 0
#define CPU_HAS_AVX512 0
#endif

/* Of the paths that one CPU can run, the widest comes last. */
static const struct {
    const char *name;
    const kernels *table;
} paths[] = {
    [RP_SIMD_AUTO] = { "auto", &rpi_kernels_scalar },     [RP_SIMD_SCALAR] = { "scalar", &rpi_kernels_scalar },
    [RP_SIMD_SSE2] = { "sse2", &rpi_kernels_sse2 },       [RP_SIMD_AVX2] = { "avx2", &rpi_kernels_avx2 },
    [RP_SIMD_AVX512] = { "avx512", &rpi_kernels_avx512 }, [RP_SIMD_NEON] = { "neon", &rpi_kernels_neon },
    [RP_SIMD_WASM] = { "wasm", &rpi_kernels_wasm },
};

const char *rp_simd_name(uint32_t simd) {
    return simd < COUNT_OF(paths) ? paths[simd].name : nullptr;
}

int32_t rp_simd_available(uint32_t simd) {
    if (simd >= COUNT_OF(paths) || paths[simd].table->simd == RP_SIMD_AUTO) {
        return 0;
    }
    return (simd != RP_SIMD_AVX2 || CPU_HAS_AVX2) && (simd != RP_SIMD_AVX512 || CPU_HAS_AVX512);
}

const kernels *rpi_kernels_for(uint32_t simd, rp_error *error) {
    if (simd >= COUNT_OF(paths)) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "%u is not a SIMD path", simd);
        return nullptr;
    }
    if (!rp_simd_available(simd)) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "the %s path is not available in this build on this CPU", paths[simd].name);
        return nullptr;
    }
    if (simd == RP_SIMD_AUTO) {
        simd = COUNT_OF(paths) - 1;
        while (!rp_simd_available(simd)) {
            simd--;
        }
    }
    return paths[simd].table;
}
