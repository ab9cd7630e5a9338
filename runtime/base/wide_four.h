// What the back ends with four lanes share. Needs their two_pairs and split_pairs.
#pragma once

static inline wide wide_gather(const float *const *lanes, size_t at)
{
    return wide_load((const float[]){lanes[0][at], lanes[1][at], lanes[2][at], lanes[3][at]});
}

static inline void wide_gather_pairs(const float *pairs, const uint32_t *at, wide *x, wide *y)
{
    split_pairs(two_pairs(pairs, at[0], at[1]), two_pairs(pairs, at[2], at[3]), x, y);
}
static inline void wide_load_pairs(const float *pairs, wide *x, wide *y)
{
    split_pairs(wide_load(pairs), wide_load(pairs + 4), x, y);
}
