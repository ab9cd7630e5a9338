// The wide type on NEON; wide_scalar.h defines the operations. NEON's own min and max order the two zeros
// differently, so these select.
#pragma once

#include "base/exact.h"

#include <arm_neon.h>

enum { WIDE_LANES = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wide_mask;
typedef uint32x4_t wide_int;

static inline wide wide_splat(float a) { return vdupq_n_f32(a); }
static inline wide wide_load(const float *from) { return vld1q_f32(from); }
static inline void wide_store(float *to, wide a) { vst1q_f32(to, a); }
static inline wide wide_add(wide a, wide b) { return vaddq_f32(a, b); }
static inline wide wide_sub(wide a, wide b) { return vsubq_f32(a, b); }
static inline wide wide_mul(wide a, wide b) { return vmulq_f32(a, b); }
static inline wide wide_div(wide a, wide b) { return vdivq_f32(a, b); }
static inline wide wide_sqrt(wide a) { return vsqrtq_f32(a); }
static inline wide_mask wide_greater(wide a, wide b) { return vcgtq_f32(a, b); }
static inline bool wide_any(wide_mask mask) { return vmaxvq_u32(mask) != 0; }
static inline uint32_t wide_bits(wide_mask mask)
{
    static const uint32_t lane_bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(lane_bits)));
}
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return vbslq_f32(mask, yes, no); }
static inline wide wide_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
static inline wide wide_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }

static inline wide_int wide_int_splat(uint32_t a) { return vdupq_n_u32(a); }
static inline wide_int wide_int_load(const uint32_t *from) { return vld1q_u32(from); }
static inline wide_int wide_int_load_bytes(const char *from)
{
    return vreinterpretq_u32_u8(vld1q_u8((const uint8_t *)from));
}
static inline void wide_int_store(uint32_t *to, wide_int a) { vst1q_u32(to, a); }
static inline wide_int wide_int_and(wide_int a, wide_int b) { return vandq_u32(a, b); }
static inline wide_int wide_int_or(wide_int a, wide_int b) { return vorrq_u32(a, b); }
static inline wide_int wide_int_xor(wide_int a, wide_int b) { return veorq_u32(a, b); }
static inline wide_int wide_int_mul(wide_int a, wide_int b) { return vmulq_u32(a, b); }
static inline wide_int wide_int_swap_halves(wide_int a)
{
    return vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(a)));
}
static inline wide_int wide_int_sub(wide_int a, wide_int b) { return vsubq_u32(a, b); }
static inline wide_int wide_int_min(wide_int a, wide_int b) { return vminq_u32(a, b); }
static inline uint32_t wide_int_equal_bits(wide_int a, wide_int b) { return wide_bits(vceqq_u32(a, b)); }
static inline uint32_t wide_int_least(wide_int a) { return vminvq_u32(a); }
static inline wide_int wide_int_add(wide_int a, wide_int b) { return vaddq_u32(a, b); }
static inline wide_int wide_int_times_256(wide_int a) { return vshlq_n_u32(a, 8); }
static inline wide_int wide_int_low_byte(wide_int a) { return vandq_u32(a, vdupq_n_u32(0xff)); }
static inline wide_int wide_int_select(wide_mask mask, wide_int yes, wide_int no) { return vbslq_u32(mask, yes, no); }
static inline wide_mask wide_int_greater(wide_int a, wide_int b)
{
    return vcgtq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}
static inline wide wide_from_int(wide_int a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
static inline wide_int wide_key_min(wide_int a, wide_int b) { return vminq_u32(a, b); }
static inline wide_int wide_key_max(wide_int a, wide_int b) { return vmaxq_u32(a, b); }
static inline wide_int wide_square_of_halves(wide_int a, wide_int b)
{
    int16x8_t way = vreinterpretq_s16_u16(vsubq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
    return vpaddq_u32(vreinterpretq_u32_s32(vmull_s16(vget_low_s16(way), vget_low_s16(way))),
                      vreinterpretq_u32_s32(vmull_high_s16(way, way)));
}

enum { REAL_LANES = 2 };
typedef float64x2_t wide_real;

static inline wide_real real_splat(double a) { return vdupq_n_f64(a); }
static inline wide_real real_load(const double *from) { return vld1q_f64(from); }
static inline void real_store(double *to, wide_real a) { vst1q_f64(to, a); }
static inline void real_store_pairs(double *pairs, wide_real x, wide_real y)
{
    vst2q_f64(pairs, ((float64x2x2_t){{x, y}}));
}
static inline wide_real real_add(wide_real a, wide_real b) { return vaddq_f64(a, b); }
static inline wide_real real_sub(wide_real a, wide_real b) { return vsubq_f64(a, b); }
static inline wide_real real_mul(wide_real a, wide_real b) { return vmulq_f64(a, b); }
static inline wide_real real_div(wide_real a, wide_real b) { return vdivq_f64(a, b); }
static inline wide_real real_min(wide_real a, wide_real b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
static inline wide_real real_max(wide_real a, wide_real b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
static inline wide_real real_if_greater(wide_real a, wide_real b, wide_real yes, wide_real no)
{
    return vbslq_f64(vcgtq_f64(a, b), yes, no);
}
static inline uint32_t real_greater_bits(wide_real a, wide_real b)
{
    uint64x2_t mask = vcgtq_f64(a, b);
    return (uint32_t)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}
static inline wide_real real_narrow(wide_real a) { return vcvt_f64_f32(vcvt_f32_f64(a)); }
static inline wide_real real_whole(wide_real a) { return vrndq_f64(a); }
static inline wide_real real_look_up(const double *table, wide_real at)
{
    return vcombine_f64(vld1_f64(table + (size_t)vgetq_lane_f64(at, 0)),
                        vld1_f64(table + (size_t)vgetq_lane_f64(at, 1)));
}
static inline void real_gather_pairs(const double *rows, size_t width, const uint32_t *at, wide_real *x, wide_real *y)
{
    wide_real first = vld1q_f64(rows + width * at[0]), second = vld1q_f64(rows + width * at[1]);
    *x = vzip1q_f64(first, second);
    *y = vzip2q_f64(first, second);
}

static inline wide two_pairs(const float *pairs, size_t first, size_t second)
{
    return vcombine_f32(vld1_f32(pairs + 2 * first), vld1_f32(pairs + 2 * second));
}
static inline void split_pairs(wide low, wide high, wide *x, wide *y)
{
    *x = vuzp1q_f32(low, high);
    *y = vuzp2q_f32(low, high);
}
static inline void wide_store_pairs(float *pairs, wide x, wide y)
{
    wide_store(pairs, vzip1q_f32(x, y));
    wide_store(pairs + 4, vzip2q_f32(x, y));
}

static inline void wide_gather_quads(const void *quads, const uint32_t *at, wide_int *a, wide_int *b, wide *c, wide *d)
{
    wide rows[4], x, y;
    for (int i = 0; i < 4; i++) rows[i] = vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)quads + 16 * (size_t)at[i]));
    split_pairs(vcombine_f32(vget_low_f32(rows[0]), vget_low_f32(rows[1])),
                vcombine_f32(vget_low_f32(rows[2]), vget_low_f32(rows[3])), &x, &y);
    split_pairs(vcombine_f32(vget_high_f32(rows[0]), vget_high_f32(rows[1])),
                vcombine_f32(vget_high_f32(rows[2]), vget_high_f32(rows[3])), c, d);
    *a = vreinterpretq_u32_f32(x);
    *b = vreinterpretq_u32_f32(y);
}

#include "base/wide_four.h"
