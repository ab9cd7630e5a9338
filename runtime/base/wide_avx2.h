// The wide type on AVX2; wide_scalar.h defines the operations.
#pragma once

#include "base/exact.h"

#include <immintrin.h>

enum { WIDE_LANES = 8 };
typedef __m256 wide;
typedef __m256 wide_mask;
typedef __m256i wide_int;

static inline wide wide_splat(float a) { return _mm256_set1_ps(a); }
static inline wide wide_load(const float *from) { return _mm256_loadu_ps(from); }
static inline void wide_store(float *to, wide a) { _mm256_storeu_ps(to, a); }
static inline wide wide_add(wide a, wide b) { return _mm256_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm256_div_ps(a, b); }
static inline wide wide_sqrt(wide a) { return _mm256_sqrt_ps(a); }
static inline wide_mask wide_greater(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_GT_OQ); }
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return _mm256_blendv_ps(no, yes, mask); }
static inline wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }

static inline wide_int wide_int_splat(uint32_t a) { return _mm256_set1_epi32((int)a); }
static inline wide_int wide_int_load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
static inline wide_int wide_int_sub(wide_int a, wide_int b) { return _mm256_sub_epi32(a, b); }
static inline wide_int wide_int_min(wide_int a, wide_int b) { return _mm256_min_epu32(a, b); }
static inline uint32_t wide_int_equal_bits(wide_int a, wide_int b)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)));
}
static inline uint32_t wide_int_least(wide_int a)
{
    __m128i half = _mm_min_epu32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    half = _mm_min_epu32(half, _mm_shuffle_epi32(half, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(half, _mm_shuffle_epi32(half, 0xb1)));
}

enum { REAL_LANES = 4 };
typedef __m256d wide_real;

static inline wide_real real_splat(double a) { return _mm256_set1_pd(a); }
static inline wide_real real_load(const double *from) { return _mm256_loadu_pd(from); }
static inline void real_store(double *to, wide_real a) { _mm256_storeu_pd(to, a); }
static inline wide_real real_add(wide_real a, wide_real b) { return _mm256_add_pd(a, b); }
static inline wide_real real_sub(wide_real a, wide_real b) { return _mm256_sub_pd(a, b); }
static inline wide_real real_mul(wide_real a, wide_real b) { return _mm256_mul_pd(a, b); }
static inline wide_real real_min(wide_real a, wide_real b) { return _mm256_min_pd(a, b); }
static inline wide_real real_max(wide_real a, wide_real b) { return _mm256_max_pd(a, b); }
