// What SSE2 and AVX2 share. Needs their types, and X86(op) and X86_BITS(op) to name their intrinsics.
#pragma once

static inline wide wide_splat(float a) { return X86(set1_ps)(a); }
static inline wide wide_load(const float *from) { return X86(loadu_ps)(from); }
static inline void wide_store(float *to, wide a) { X86(storeu_ps)(to, a); }
static inline wide wide_add(wide a, wide b) { return X86(add_ps)(a, b); }
static inline wide wide_sub(wide a, wide b) { return X86(sub_ps)(a, b); }
static inline wide wide_mul(wide a, wide b) { return X86(mul_ps)(a, b); }
static inline wide wide_div(wide a, wide b) { return X86(div_ps)(a, b); }
static inline wide wide_sqrt(wide a) { return X86(sqrt_ps)(a); }
static inline bool wide_any(wide_mask mask) { return X86(movemask_ps)(mask) != 0; }
static inline uint32_t wide_bits(wide_mask mask) { return (uint32_t)X86(movemask_ps)(mask); }
static inline wide wide_min(wide a, wide b) { return X86(min_ps)(a, b); }
static inline wide wide_max(wide a, wide b) { return X86(max_ps)(a, b); }

static inline wide_int wide_int_splat(uint32_t a) { return X86(set1_epi32)((int)a); }
static inline wide_int wide_int_load(const uint32_t *from) { return X86_BITS(loadu)((const wide_int *)from); }
static inline wide_int wide_int_load_bytes(const char *from) { return X86_BITS(loadu)((const wide_int *)from); }
static inline void wide_int_store(uint32_t *to, wide_int a) { X86_BITS(storeu)((wide_int *)to, a); }
static inline wide_int wide_int_and(wide_int a, wide_int b) { return X86_BITS(and)(a, b); }
static inline wide_int wide_int_or(wide_int a, wide_int b) { return X86_BITS(or)(a, b); }
static inline wide_int wide_int_xor(wide_int a, wide_int b) { return X86_BITS(xor)(a, b); }
static inline wide_int wide_int_add(wide_int a, wide_int b) { return X86(add_epi32)(a, b); }
static inline wide_int wide_int_sub(wide_int a, wide_int b) { return X86(sub_epi32)(a, b); }
static inline wide_int wide_int_times_256(wide_int a) { return X86(slli_epi32)(a, 8); }
static inline wide_int wide_int_low_byte(wide_int a) { return X86_BITS(and)(a, wide_int_splat(0xff)); }
static inline wide_mask wide_int_greater(wide_int a, wide_int b) { return as_wide(X86(cmpgt_epi32)(a, b)); }
static inline uint32_t wide_int_equal_bits(wide_int a, wide_int b)
{
    return wide_bits(as_wide(X86(cmpeq_epi32)(a, b)));
}
static inline wide wide_from_int(wide_int a) { return X86(cvtepi32_ps)(a); }
static inline wide_int wide_int_swap_halves(wide_int a)
{
    return X86(shufflehi_epi16)(X86(shufflelo_epi16)(a, 0xb1), 0xb1);
}
static inline wide_int wide_int_select(wide_mask mask, wide_int yes, wide_int no)
{
    return as_int(wide_select(mask, as_wide(yes), as_wide(no)));
}
static inline wide_int wide_square_of_halves(wide_int a, wide_int b)
{
    return X86(madd_epi16)(X86(sub_epi16)(a, b), X86(sub_epi16)(a, b));
}

static inline wide_real real_splat(double a) { return X86(set1_pd)(a); }
static inline wide_real real_load(const double *from) { return X86(loadu_pd)(from); }
static inline void real_store(double *to, wide_real a) { X86(storeu_pd)(to, a); }
static inline wide_real real_add(wide_real a, wide_real b) { return X86(add_pd)(a, b); }
static inline wide_real real_sub(wide_real a, wide_real b) { return X86(sub_pd)(a, b); }
static inline wide_real real_mul(wide_real a, wide_real b) { return X86(mul_pd)(a, b); }
static inline wide_real real_div(wide_real a, wide_real b) { return X86(div_pd)(a, b); }
static inline wide_real real_min(wide_real a, wide_real b) { return X86(min_pd)(a, b); }
static inline wide_real real_max(wide_real a, wide_real b) { return X86(max_pd)(a, b); }
static inline wide_real real_narrow(wide_real a) { return X86(cvtps_pd)(X86(cvtpd_ps)(a)); }
static inline wide_real real_whole(wide_real a) { return X86(cvtepi32_pd)(X86(cvttpd_epi32)(a)); }

static inline __m128 two_pairs(const float *pairs, size_t first, size_t second)
{
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(pairs + 2 * first)));
    return _mm_loadh_pi(low, (const __m64 *)(pairs + 2 * second));
}

// With eight lanes, `low` holds pairs 0, 1, 4 and 5.
static inline void split_pairs(wide low, wide high, wide *x, wide *y)
{
    *x = X86(shuffle_ps)(low, high, 0x88);
    *y = X86(shuffle_ps)(low, high, 0xdd);
}

static inline void wide_gather_quads(const void *quads, const uint32_t *at, wide_int *a, wide_int *b, wide *c, wide *d)
{
    wide rows[4] = {load_quads(quads, at), load_quads(quads, at + 1), load_quads(quads, at + 2),
                    load_quads(quads, at + 3)},
         x, y;
    split_pairs(X86(shuffle_ps)(rows[0], rows[1], 0x44), X86(shuffle_ps)(rows[2], rows[3], 0x44), &x, &y);
    split_pairs(X86(shuffle_ps)(rows[0], rows[1], 0xee), X86(shuffle_ps)(rows[2], rows[3], 0xee), c, d);
    *a = as_int(x);
    *b = as_int(y);
}
