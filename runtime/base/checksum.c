#include "base/checksum.h"

#include "base/random.h"

uint64_t wd_checksum(const wd_kernels *kernels, const char *bytes, size_t size)
{
    uint32_t lanes[WD_CHECKSUM_LANES];
    for (uint32_t lane = 0; lane < WD_CHECKSUM_LANES; lane++) lanes[lane] = lane + 1;
    char rest[sizeof lanes] = {0};
    size_t left_over = size % sizeof lanes;
    memcpy(rest, bytes + size - left_over, left_over);
    kernels->stir_lanes(lanes, bytes, size / sizeof lanes);
    kernels->stir_lanes(lanes, rest, 1);
    return wd_digest(size, lanes, sizeof lanes);
}

uint64_t wd_first_checksum(const char *bytes, size_t size)
{
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8}, word;
    for (size_t i = 0; i < size / sizeof word; i++) {
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        word ^= lanes[i % LANES];
        lanes[i % LANES] = (word << 29 | word >> 35) * WD_GOLDEN;
    }
    return wd_digest(size, lanes, sizeof lanes);
}
