// The inner loop of the range checks; see wd_make_sieve. Needs a wide type.
#pragma once

#include "state/schema.h"

static bool sift(const wd_sieve *sieve, const char *records, size_t tiles)
{
    const uint32_t tile_words = WD_SIEVE_ROWS * sieve->words;
    wide_int faults = wide_int_splat(0);
    for (uint32_t at = 0; at < tile_words; at += WIDE_LANES) {
        uint32_t word = at % sieve->words;
        wide_int bits = wide_int_load(sieve->bits + word), lack = wide_int_load(sieve->lack + word);
        wide_int seen = wide_int_splat(0);
        for (size_t tile = 0; tile < tiles; tile++) {
            wide_int value = wide_int_and(wide_int_load_bytes(records + (tile * tile_words + at) * sizeof word), bits);
            seen = wide_int_or(seen, wide_int_or(value, wide_int_add(value, lack)));
        }
        faults = wide_int_or(faults, wide_int_and(seen, wide_int_load(sieve->tops + word)));
    }
    return wide_int_equal_bits(faults, wide_int_splat(0)) == (1U << WIDE_LANES) - 1;
}
