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
static inline bool wide_any(wide_mask mask) { return _mm256_movemask_ps(mask) != 0; }
static inline uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return _mm256_blendv_ps(no, yes, mask); }
static inline wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }

static inline wide_int wide_int_splat(uint32_t a) { return _mm256_set1_epi32((int)a); }
static inline wide_int wide_int_load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
static inline wide_int wide_int_load_bytes(const char *from) { return _mm256_loadu_si256((const __m256i *)from); }
static inline void wide_int_store(uint32_t *to, wide_int a) { _mm256_storeu_si256((__m256i *)to, a); }
static inline wide_int wide_int_xor(wide_int a, wide_int b) { return _mm256_xor_si256(a, b); }
static inline wide_int wide_int_mul(wide_int a, wide_int b) { return _mm256_mullo_epi32(a, b); }
static inline wide_int wide_int_swap_halves(wide_int a)
{
    return _mm256_shufflehi_epi16(_mm256_shufflelo_epi16(a, 0xb1), 0xb1);
}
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
static inline wide_int wide_int_add(wide_int a, wide_int b) { return _mm256_add_epi32(a, b); }
static inline wide_int wide_int_times_256(wide_int a) { return _mm256_slli_epi32(a, 8); }
static inline wide_int wide_int_low_byte(wide_int a) { return _mm256_and_si256(a, wide_int_splat(0xff)); }
static inline wide_int wide_int_select(wide_mask mask, wide_int yes, wide_int no)
{
    return _mm256_castps_si256(wide_select(mask, _mm256_castsi256_ps(yes), _mm256_castsi256_ps(no)));
}
static inline wide_mask wide_int_greater(wide_int a, wide_int b)
{
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(a, b));
}
static inline wide wide_from_int(wide_int a) { return _mm256_cvtepi32_ps(a); }
static inline wide_int wide_key_min(wide_int a, wide_int b) { return _mm256_min_epi32(a, b); }
static inline wide_int wide_key_max(wide_int a, wide_int b) { return _mm256_max_epi32(a, b); }
static inline wide_int wide_square_of_halves(wide_int a, wide_int b)
{
    wide_int way = _mm256_sub_epi16(a, b);
    return _mm256_madd_epi16(way, way);
}

enum { REAL_LANES = 4 };
typedef __m256d wide_real;

static inline wide_real real_splat(double a) { return _mm256_set1_pd(a); }
static inline wide_real real_load(const double *from) { return _mm256_loadu_pd(from); }
static inline void real_store(double *to, wide_real a) { _mm256_storeu_pd(to, a); }
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    wide_real even = _mm256_unpacklo_pd(x, y), odd = _mm256_unpackhi_pd(x, y);
    real_store(pairs, _mm256_permute2f128_pd(even, odd, 0x20));
    real_store(pairs + 4, _mm256_permute2f128_pd(even, odd, 0x31));
}
static inline wide_real real_add(wide_real a, wide_real b) { return _mm256_add_pd(a, b); }
static inline wide_real real_sub(wide_real a, wide_real b) { return _mm256_sub_pd(a, b); }
static inline wide_real real_mul(wide_real a, wide_real b) { return _mm256_mul_pd(a, b); }
static inline wide_real real_div(wide_real a, wide_real b) { return _mm256_div_pd(a, b); }
static inline wide_real real_min(wide_real a, wide_real b) { return _mm256_min_pd(a, b); }
static inline wide_real real_max(wide_real a, wide_real b) { return _mm256_max_pd(a, b); }

static inline wide wide_gather(const float *const *lanes, size_t at)
{
    return _mm256_setr_ps(lanes[0][at], lanes[1][at], lanes[2][at], lanes[3][at], lanes[4][at], lanes[5][at],
                          lanes[6][at], lanes[7][at]);
}

static inline __m128 two_pairs(const float *pairs, size_t first, size_t second)
{
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(pairs + 2 * first)));
    return _mm_loadh_pi(low, (const __m64 *)(pairs + 2 * second));
}

// `low` holds pairs 0, 1, 4 and 5. Plain loads beat the gather instruction on most processors.
static inline void split_pairs(wide low, wide high, wide *x, wide *y)
{
    *x = _mm256_shuffle_ps(low, high, 0x88);
    *y = _mm256_shuffle_ps(low, high, 0xdd);
}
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

static inline void wide_gather_quads(const void *quads, const uint32_t *at, wide_int *a, wide_int *b, wide *c, wide *d)
{
    const float *all = quads;
    wide rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) rows[i] = _mm256_loadu2_m128(all + 4 * (size_t)at[i + 4], all + 4 * (size_t)at[i]);
    wide x, y;
    split_pairs(_mm256_shuffle_ps(rows[0], rows[1], 0x44), _mm256_shuffle_ps(rows[2], rows[3], 0x44), &x, &y);
    split_pairs(_mm256_shuffle_ps(rows[0], rows[1], 0xee), _mm256_shuffle_ps(rows[2], rows[3], 0xee), c, d);
    *a = _mm256_castps_si256(x);
    *b = _mm256_castps_si256(y);
}
