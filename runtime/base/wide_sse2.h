// The wide type on SSE2; wide_scalar.h defines the operations.
#pragma once

#include "base/exact.h"

#include <emmintrin.h>

enum { WIDE_LANES = 4, REAL_LANES = 2 };
typedef __m128 wide;
typedef __m128 wide_mask;
typedef __m128i wide_int;
typedef __m128d wide_real;
#define X86(op) _mm_##op
#define X86_BITS(op) _mm_##op##_si128
#define as_wide _mm_castsi128_ps
#define as_int _mm_castps_si128

static inline wide wide_select(wide_mask mask, wide yes, wide no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
static inline wide load_quads(const float *quads, const uint32_t *at) { return _mm_loadu_ps(quads + 4 * (size_t)*at); }

#include "base/wide_x86.h"

static inline wide_mask wide_greater(wide a, wide b) { return _mm_cmpgt_ps(a, b); }
static inline wide_int wide_int_mul(wide_int a, wide_int b)
{
    __m128i even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}
static inline wide_int wide_int_min(wide_int a, wide_int b)
{
    // SSE2 compares only signed numbers.
    __m128i sign = _mm_set1_epi32(INT32_MIN);
    __m128i over = _mm_cmpgt_epi32(_mm_xor_si128(a, sign), _mm_xor_si128(b, sign));
    return _mm_or_si128(_mm_and_si128(over, b), _mm_andnot_si128(over, a));
}
static inline uint32_t wide_int_least(wide_int a)
{
    a = wide_int_min(a, _mm_shuffle_epi32(a, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(wide_int_min(a, _mm_shuffle_epi32(a, 0xb1)));
}
static inline wide_int wide_key_min(wide_int a, wide_int b) { return as_int(wide_min(as_wide(a), as_wide(b))); }
static inline wide_int wide_key_max(wide_int a, wide_int b) { return as_int(wide_max(as_wide(a), as_wide(b))); }

static inline wide_real real_if_greater(wide_real a, wide_real b, wide_real yes, wide_real no)
{
    wide_real mask = _mm_cmpgt_pd(a, b);
    return _mm_or_pd(_mm_and_pd(mask, yes), _mm_andnot_pd(mask, no));
}
static inline uint32_t real_greater_bits(wide_real a, wide_real b)
{
    return (uint32_t)_mm_movemask_pd(_mm_cmpgt_pd(a, b));
}
static inline wide_real real_look_up(const double *table, wide_real at)
{
    return _mm_setr_pd(table[_mm_cvttsd_si32(at)], table[_mm_cvttsd_si32(_mm_unpackhi_pd(at, at))]);
}
static inline void real_gather_pairs(const double *rows, size_t width, const uint32_t *at, wide_real *x, wide_real *y)
{
    wide_real first = real_load(rows + width * at[0]), second = real_load(rows + width * at[1]);
    *x = _mm_unpacklo_pd(first, second);
    *y = _mm_unpackhi_pd(first, second);
}
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    real_store(pairs, _mm_unpacklo_pd(x, y));
    real_store(pairs + 2, _mm_unpackhi_pd(x, y));
}
static inline void wide_store_pairs(float *pairs, wide x, wide y)
{
    wide_store(pairs, _mm_unpacklo_ps(x, y));
    wide_store(pairs + 4, _mm_unpackhi_ps(x, y));
}

#include "base/wide_four.h"
