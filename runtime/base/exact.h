// Included first by all arithmetic: a fused multiply-add would change the bits from one machine to the next.
#pragma once

#if defined(__FAST_MATH__)
#error "wend's results depend on exact arithmetic: build it without -ffast-math"
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && defined(__FP_FAST_FMA) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 // 16 is 0, but for _Float16.
#error "wend's results depend on FLT_EVAL_METHOD being 0, which rules out x87: build it with -msse2 -mfpmath=sse"
#endif

#if defined(__GNUC__)
static inline void wd_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile(""); // Or GCC drops a function that only prefetches, as having no effect.
}
#define wd_assume(fact) ((fact) ? (void)0 : __builtin_unreachable()) // UBSan checks it.
#define wd_lowest_bit(bits) ((uint32_t)__builtin_ctzll(bits))
#define wd_highest_bit(bits) (63 - (uint32_t)__builtin_clzll(bits))
#else
#include <intrin.h>
#define wd_prefetch(address) ((void)(address))
#define wd_assume(fact) __assume(fact)
static inline uint32_t wd_lowest_bit(uint64_t bits)
{
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
}

static inline uint32_t wd_highest_bit(uint64_t bits)
{
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return index;
}
#endif
