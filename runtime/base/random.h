// The SplitMix64 generator (Steele, Lea and Flood, 2014), and a digest built on its mixing step.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define WD_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t wd_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t wd_random_bits(uint64_t *state) { return wd_mix(*state += WD_GOLDEN); }
static inline double wd_random_unit(uint64_t *state) { return (double)(wd_random_bits(state) >> 11) * 0x1p-53; }

static inline uint64_t wd_digest_word(uint64_t digest, uint64_t word) { return wd_mix(digest + WD_GOLDEN) ^ word; }

static inline uint64_t wd_digest(uint64_t digest, const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        digest = wd_digest_word(digest, word);
    }
    if (size == 0) return digest;
    word = 0;
    memcpy(&word, bytes, size);
    return wd_digest_word(digest, word);
}
