// The choice among back ends.
#include "sim/kernels.h"

#include <stdlib.h>
#include <string.h>

#if defined(WD_X86) && defined(_MSC_VER)
#include <intrin.h>
static bool has_avx2(void)
{
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    bool system_saves_registers = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return system_saves_registers && (extended[1] >> 5 & 1);
}
#elif defined(WD_X86)
static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif

static const wd_kernels *named_kernels(wend_simd simd)
{
    switch (simd) {
    case WEND_SIMD_SCALAR: return &wd_kernels_scalar;
#if defined(WD_X86)
    case WEND_SIMD_SSE2: return &wd_kernels_sse2;
    case WEND_SIMD_AVX2: return has_avx2() ? &wd_kernels_avx2 : NULL;
#elif defined(WD_ARM)
    case WEND_SIMD_NEON: return &wd_kernels_neon;
#endif
    default: return NULL;
    }
}

const wd_kernels *wd_kernels_for(wend_simd simd)
{
    if (simd != WEND_SIMD_AUTO) return named_kernels(simd);
    const char *forced = getenv("WEND_SIMD");
    for (int best = WEND_SIMD_NEON; best > WEND_SIMD_AUTO; best--) {
        const wd_kernels *kernels = named_kernels((wend_simd)best);
        if (kernels && (!forced || !*forced || strcmp(forced, wend_simd_name(kernels->simd)) == 0)) return kernels;
    }
    return NULL;
}

bool wend_simd_supported(wend_simd simd) { return wd_kernels_for(simd) != NULL; }

const char *wend_simd_name(wend_simd simd)
{
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon"};
    return (unsigned)simd <= WEND_SIMD_NEON ? names[simd] : "unknown";
}
