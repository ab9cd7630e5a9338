// The wide type on AVX2; wide_scalar.h defines the operations.
#pragma once

#include "base/exact.h"

#include <immintrin.h>

enum { WIDE_LANES = 8, REAL_LANES = 4 };
typedef __m256 wide;
typedef __m256 wide_mask;
typedef __m256i wide_int;
typedef __m256d wide_real;
#define X86(op) _mm256_##op
#define X86_BITS(op) _mm256_##op##_si256
#define as_wide _mm256_castsi256_ps
#define as_int _mm256_castps_si256

static inline wide wide_select(wide_mask mask, wide yes, wide no) { return _mm256_blendv_ps(no, yes, mask); }
static inline wide load_quads(const float *quads, const uint32_t *at)
{
    return _mm256_loadu2_m128(quads + 4 * (size_t)at[4], quads + 4 * (size_t)at[0]);
}

#include "base/wide_x86.h"

static inline wide_mask wide_greater(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_GT_OQ); }
static inline wide_int wide_int_mul(wide_int a, wide_int b) { return _mm256_mullo_epi32(a, b); }
static inline wide_int wide_int_min(wide_int a, wide_int b) { return _mm256_min_epu32(a, b); }
static inline uint32_t wide_int_least(wide_int a)
{
    __m128i half = _mm_min_epu32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    half = _mm_min_epu32(half, _mm_shuffle_epi32(half, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(half, _mm_shuffle_epi32(half, 0xb1)));
}
static inline wide_int wide_key_min(wide_int a, wide_int b) { return _mm256_min_epi32(a, b); }
static inline wide_int wide_key_max(wide_int a, wide_int b) { return _mm256_max_epi32(a, b); }
static inline wide_real real_if_greater(wide_real a, wide_real b, wide_real yes, wide_real no)
{
    return _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GT_OQ));
}
static inline uint32_t real_greater_bits(wide_real a, wide_real b)
{
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ));
}
static inline wide_real real_look_up(const double *table, wide_real at)
{
    __m128i places = _mm256_cvttpd_epi32(at);
    uint64_t low = (uint64_t)_mm_cvtsi128_si64(places), high = (uint64_t)_mm_extract_epi64(places, 1);
    return _mm256_setr_pd(table[(uint32_t)low], table[low >> 32], table[(uint32_t)high], table[high >> 32]);
}
static inline void real_gather_pairs(const double *rows, size_t width, const uint32_t *at, wide_real *x, wide_real *y)
{
    wide_real even = _mm256_loadu2_m128d(rows + width * at[2], rows + width * at[0]),
              odd = _mm256_loadu2_m128d(rows + width * at[3], rows + width * at[1]);
    *x = _mm256_unpacklo_pd(even, odd);
    *y = _mm256_unpackhi_pd(even, odd);
}
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    wide_real even = _mm256_unpacklo_pd(x, y), odd = _mm256_unpackhi_pd(x, y);
    real_store(pairs, _mm256_permute2f128_pd(even, odd, 0x20));
    real_store(pairs + 4, _mm256_permute2f128_pd(even, odd, 0x31));
}
static inline wide wide_gather(const float *const *lanes, size_t at)
{
    return _mm256_setr_ps(lanes[0][at], lanes[1][at], lanes[2][at], lanes[3][at], lanes[4][at], lanes[5][at],
                          lanes[6][at], lanes[7][at]);
}

// Plain loads beat the gather instruction on most processors.
static inline void wide_gather_pairs(const float *pairs, const uint32_t *at, wide *x, wide *y)
{
    split_pairs(_mm256_set_m128(two_pairs(pairs, at[4], at[5]), two_pairs(pairs, at[0], at[1])),
                _mm256_set_m128(two_pairs(pairs, at[6], at[7]), two_pairs(pairs, at[2], at[3])), x, y);
}
static inline void wide_load_pairs(const float *pairs, wide *x, wide *y)
{
    split_pairs(_mm256_loadu2_m128(pairs + 8, pairs), _mm256_loadu2_m128(pairs + 12, pairs + 4), x, y);
}
static inline void wide_store_pairs(float *pairs, wide x, wide y)
{
    wide low = _mm256_unpacklo_ps(x, y), high = _mm256_unpackhi_ps(x, y);
    wide_store(pairs, _mm256_permute2f128_ps(low, high, 0x20));
    wide_store(pairs + 8, _mm256_permute2f128_ps(low, high, 0x31));
}
