// The inner loop of checksum.c. Needs a wide type.
#pragma once

#include "state/checksum.h"

// There are enough lanes to keep the multiplier busy. Every step can be undone, so damage to one word always shows.
static void stir_lanes(uint32_t *lanes, const char *bytes, size_t rounds)
{
    enum { VECTORS = WD_CHECKSUM_LANES / WIDE_LANES };
    const wide_int golden = wide_int_splat(0x9e3779b9);
    wide_int sums[VECTORS];
    for (size_t i = 0; i < VECTORS; i++) sums[i] = wide_int_load(lanes + i * WIDE_LANES);
    for (size_t round = 0; round < rounds; round++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < VECTORS; i++, bytes += sizeof(wide_int))
            sums[i] = wide_int_mul(wide_int_swap_halves(wide_int_xor(sums[i], wide_int_load_bytes(bytes))), golden);
    }
    for (size_t i = 0; i < VECTORS; i++) wide_int_store(lanes + i * WIDE_LANES, sums[i]);
}
