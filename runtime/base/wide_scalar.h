// The wide type with one lane. This file defines what each operation means: every back end does the same
// correctly rounded operation in each lane, so the lane count cannot change a result.
#pragma once

#include "base/exact.h"

#include <string.h>

enum { WIDE_LANES = 1 };
typedef float wide;
typedef bool wide_mask;
typedef uint32_t wide_int;

static inline wide wide_splat(float a) { return a; }
static inline wide wide_load(const float *from) { return *from; }
static inline void wide_store(float *to, wide a) { *to = a; }
static inline wide wide_add(wide a, wide b) { return a + b; }
static inline wide wide_sub(wide a, wide b) { return a - b; }
static inline wide wide_mul(wide a, wide b) { return a * b; }
static inline wide wide_div(wide a, wide b) { return a / b; }
static inline wide wide_sqrt(wide a) { return sqrtf(a); }
static inline wide_mask wide_greater(wide a, wide b) { return a > b; }
static inline bool wide_any(wide_mask mask) { return mask; }
static inline uint32_t wide_bits(wide_mask mask) { return mask; }
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return mask ? yes : no; }
static inline wide wide_min(wide a, wide b) { return a < b ? a : b; }
static inline wide wide_max(wide a, wide b) { return a > b ? a : b; }

static inline wide_int wide_int_splat(uint32_t a) { return a; }
static inline wide_int wide_int_load(const uint32_t *from) { return *from; }
static inline wide_int wide_int_load_bytes(const char *from)
{
    wide_int a;
    memcpy(&a, from, sizeof a);
    return a;
}
static inline void wide_int_store(uint32_t *to, wide_int a) { *to = a; }
static inline wide_int wide_int_and(wide_int a, wide_int b) { return a & b; }
static inline wide_int wide_int_or(wide_int a, wide_int b) { return a | b; }
static inline wide_int wide_int_xor(wide_int a, wide_int b) { return a ^ b; }
static inline wide_int wide_int_mul(wide_int a, wide_int b) { return a * b; }
static inline wide_int wide_int_swap_halves(wide_int a) { return a << 16 | a >> 16; }
static inline wide_int wide_int_sub(wide_int a, wide_int b) { return a - b; }
static inline wide_int wide_int_min(wide_int a, wide_int b) { return a < b ? a : b; }
static inline uint32_t wide_int_equal_bits(wide_int a, wide_int b) { return a == b; }
static inline uint32_t wide_int_least(wide_int a) { return a; }
static inline wide_int wide_int_add(wide_int a, wide_int b) { return a + b; }
static inline wide_int wide_int_times_256(wide_int a) { return a << 8; }
static inline wide_int wide_int_low_byte(wide_int a) { return a & 0xff; }
static inline wide_int wide_int_select(wide_mask mask, wide_int yes, wide_int no) { return mask ? yes : no; }
/// These two take their numbers as signed.
static inline wide_mask wide_int_greater(wide_int a, wide_int b) { return (int32_t)a > (int32_t)b; }
static inline wide wide_from_int(wide_int a) { return (float)(int32_t)a; }
/// For numbers that are also the bits of positive, normal floats.
static inline wide_int wide_key_min(wide_int a, wide_int b) { return a < b ? a : b; }
static inline wide_int wide_key_max(wide_int a, wide_int b) { return a > b ? a : b; }

/// The squared distance between points of two 16-bit coordinates, which wrap.
static inline wide_int wide_square_of_halves(wide_int a, wide_int b)
{
    int32_t x = (int16_t)(uint16_t)(a - b), y = (int16_t)(uint16_t)((a >> 16) - (b >> 16));
    return (uint32_t)(x * x) + (uint32_t)(y * y);
}

enum { REAL_LANES = 1 };
typedef double wide_real;

static inline wide_real real_splat(double a) { return a; }
static inline wide_real real_load(const double *from) { return *from; }
static inline void real_store(double *to, wide_real a) { *to = a; }
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    pairs[0] = x;
    pairs[1] = y;
}
static inline wide_real real_add(wide_real a, wide_real b) { return a + b; }
static inline wide_real real_sub(wide_real a, wide_real b) { return a - b; }
static inline wide_real real_mul(wide_real a, wide_real b) { return a * b; }
static inline wide_real real_div(wide_real a, wide_real b) { return a / b; }
static inline wide_real real_min(wide_real a, wide_real b) { return a < b ? a : b; }
static inline wide_real real_max(wide_real a, wide_real b) { return a > b ? a : b; }
static inline wide_real real_if_greater(wide_real a, wide_real b, wide_real yes, wide_real no)
{
    return a > b ? yes : no;
}
static inline uint32_t real_greater_bits(wide_real a, wide_real b) { return a > b; }
/// Rounds to 32 bits. Volatile, as in vec_narrow.
static inline wide_real real_narrow(wide_real a)
{
    volatile float narrow = (float)a;
    return narrow;
}
/// These two cut the fraction off a number from 0 to 2^31.
static inline wide_real real_whole(wide_real a) { return (int32_t)a; }
static inline wide_real real_look_up(const double *table, wide_real at) { return table[(int32_t)at]; }
static inline void real_gather_pairs(const double *rows, size_t width, const uint32_t *at, wide_real *x, wide_real *y)
{
    *x = rows[width * *at];
    *y = rows[width * *at + 1];
}

static inline wide wide_gather(const float *const *lanes, size_t at) { return lanes[0][at]; }

/// These take pairs of floats apart, and put them together.
static inline void wide_gather_pairs(const float *pairs, const uint32_t *at, wide *x, wide *y)
{
    *x = pairs[2 * (size_t)*at];
    *y = pairs[2 * (size_t)*at + 1];
}

static inline void wide_load_pairs(const float *pairs, wide *x, wide *y)
{
    *x = pairs[0];
    *y = pairs[1];
}
static inline void wide_store_pairs(float *pairs, wide x, wide y)
{
    pairs[0] = x;
    pairs[1] = y;
}

/// From records of two integers and two floats.
static inline void wide_gather_quads(const void *quads, const uint32_t *at, wide_int *a, wide_int *b, wide *c, wide *d)
{
    const char *quad = (const char *)quads + 16 * (size_t)*at;
    memcpy(a, quad, 4);
    memcpy(b, quad + 4, 4);
    memcpy(c, quad + 8, 4);
    memcpy(d, quad + 12, 4);
}
