// The wide type on SSE2; wide_scalar.h defines the operations.
#pragma once

#include "base/exact.h"

#include <emmintrin.h>

enum { WIDE_LANES = 4 };
typedef __m128 wide;
typedef __m128 wide_mask;
typedef __m128i wide_int;

static inline wide wide_splat(float a) { return _mm_set1_ps(a); }
static inline wide wide_load(const float *from) { return _mm_loadu_ps(from); }
static inline void wide_store(float *to, wide a) { _mm_storeu_ps(to, a); }
static inline wide wide_add(wide a, wide b) { return _mm_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm_div_ps(a, b); }
static inline wide wide_sqrt(wide a) { return _mm_sqrt_ps(a); }
static inline wide_mask wide_greater(wide a, wide b) { return _mm_cmpgt_ps(a, b); }
static inline bool wide_any(wide_mask mask) { return _mm_movemask_ps(mask) != 0; }
static inline uint32_t wide_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps(mask); }
static inline wide wide_select(wide_mask mask, wide yes, wide no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
static inline wide wide_min(wide a, wide b) { return _mm_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm_max_ps(a, b); }

static inline wide_int wide_int_splat(uint32_t a) { return _mm_set1_epi32((int)a); }
static inline wide_int wide_int_load(const uint32_t *from) { return _mm_loadu_si128((const __m128i *)from); }
static inline wide_int wide_int_load_bytes(const char *from) { return _mm_loadu_si128((const __m128i *)from); }
static inline void wide_int_store(uint32_t *to, wide_int a) { _mm_storeu_si128((__m128i *)to, a); }
static inline wide_int wide_int_xor(wide_int a, wide_int b) { return _mm_xor_si128(a, b); }
static inline wide_int wide_int_mul(wide_int a, wide_int b)
{
    __m128i even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}
static inline wide_int wide_int_swap_halves(wide_int a)
{
    return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xb1), 0xb1);
}
static inline wide_int wide_int_sub(wide_int a, wide_int b) { return _mm_sub_epi32(a, b); }
static inline wide_int wide_int_min(wide_int a, wide_int b)
{
    // SSE2 compares only signed numbers.
    __m128i sign = _mm_set1_epi32(INT32_MIN);
    __m128i over = _mm_cmpgt_epi32(_mm_xor_si128(a, sign), _mm_xor_si128(b, sign));
    return _mm_or_si128(_mm_and_si128(over, b), _mm_andnot_si128(over, a));
}
static inline uint32_t wide_int_equal_bits(wide_int a, wide_int b)
{
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(a, b)));
}
static inline uint32_t wide_int_least(wide_int a)
{
    a = wide_int_min(a, _mm_shuffle_epi32(a, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(wide_int_min(a, _mm_shuffle_epi32(a, 0xb1)));
}
static inline wide_int wide_int_add(wide_int a, wide_int b) { return _mm_add_epi32(a, b); }
static inline wide_int wide_int_times_256(wide_int a) { return _mm_slli_epi32(a, 8); }
static inline wide_int wide_int_low_byte(wide_int a) { return _mm_and_si128(a, wide_int_splat(0xff)); }
static inline wide_int wide_int_select(wide_mask mask, wide_int yes, wide_int no)
{
    return _mm_castps_si128(wide_select(mask, _mm_castsi128_ps(yes), _mm_castsi128_ps(no)));
}
static inline wide_mask wide_int_greater(wide_int a, wide_int b) { return _mm_castsi128_ps(_mm_cmpgt_epi32(a, b)); }
static inline wide wide_from_int(wide_int a) { return _mm_cvtepi32_ps(a); }
static inline wide_int wide_key_min(wide_int a, wide_int b)
{
    return _mm_castps_si128(_mm_min_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}
static inline wide_int wide_key_max(wide_int a, wide_int b)
{
    return _mm_castps_si128(_mm_max_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}
static inline wide_int wide_square_of_halves(wide_int a, wide_int b)
{
    wide_int way = _mm_sub_epi16(a, b);
    return _mm_madd_epi16(way, way);
}

enum { REAL_LANES = 2 };
typedef __m128d wide_real;

static inline wide_real real_splat(double a) { return _mm_set1_pd(a); }
static inline wide_real real_load(const double *from) { return _mm_loadu_pd(from); }
static inline void real_store(double *to, wide_real a) { _mm_storeu_pd(to, a); }
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    real_store(pairs, _mm_unpacklo_pd(x, y));
    real_store(pairs + 2, _mm_unpackhi_pd(x, y));
}
static inline wide_real real_add(wide_real a, wide_real b) { return _mm_add_pd(a, b); }
static inline wide_real real_sub(wide_real a, wide_real b) { return _mm_sub_pd(a, b); }
static inline wide_real real_mul(wide_real a, wide_real b) { return _mm_mul_pd(a, b); }
static inline wide_real real_div(wide_real a, wide_real b) { return _mm_div_pd(a, b); }
static inline wide_real real_min(wide_real a, wide_real b) { return _mm_min_pd(a, b); }
static inline wide_real real_max(wide_real a, wide_real b) { return _mm_max_pd(a, b); }

static inline __m128 two_pairs(const float *pairs, size_t first, size_t second)
{
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(pairs + 2 * first)));
    return _mm_loadh_pi(low, (const __m64 *)(pairs + 2 * second));
}

static inline void split_pairs(wide low, wide high, wide *x, wide *y)
{
    *x = _mm_shuffle_ps(low, high, 0x88);
    *y = _mm_shuffle_ps(low, high, 0xdd);
}
static inline void wide_store_pairs(float *pairs, wide x, wide y)
{
    wide_store(pairs, _mm_unpacklo_ps(x, y));
    wide_store(pairs + 4, _mm_unpackhi_ps(x, y));
}

static inline void wide_gather_quads(const void *quads, const uint32_t *at, wide_int *a, wide_int *b, wide *c, wide *d)
{
    const float *all = quads;
    wide rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) rows[i] = wide_load(all + 4 * (size_t)at[i]);
    wide x, y;
    split_pairs(_mm_shuffle_ps(rows[0], rows[1], 0x44), _mm_shuffle_ps(rows[2], rows[3], 0x44), &x, &y);
    split_pairs(_mm_shuffle_ps(rows[0], rows[1], 0xee), _mm_shuffle_ps(rows[2], rows[3], 0xee), c, d);
    *a = _mm_castps_si128(x);
    *b = _mm_castps_si128(y);
}

#include "base/wide_four.h"
