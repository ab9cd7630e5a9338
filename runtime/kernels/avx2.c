#include "base/exact.h"
#include "base/simd.h"

#ifdef WD_X86
#include <immintrin.h>
#include <string.h>

// Under clang-cl, immintrin.h leaves out the sets that no flag has asked for. Each of these needs the one before.
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

// The instruction set is chosen here and not by a flag, so that this file compiles in any build.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#include "base/wide_avx2.h"
#include "kernels/table.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

const wd_kernels wd_kernels_avx2 = WD_KERNEL_TABLE(WEND_SIMD_AVX2);
#endif
