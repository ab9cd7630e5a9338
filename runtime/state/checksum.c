#include "state/checksum.h"

#include "base/random.h"

uint64_t wd_checksum(wd_checksum_kernel *stir, const char *bytes, size_t size)
{
    uint32_t lanes[WD_CHECKSUM_LANES];
    for (uint32_t lane = 0; lane < WD_CHECKSUM_LANES; lane++) lanes[lane] = lane + 1;
    char rest[sizeof lanes] = {0};
    size_t left_over = size % sizeof lanes;
    memcpy(rest, bytes + size - left_over, left_over);
    stir(lanes, bytes, size / sizeof lanes);
    stir(lanes, rest, 1);
    return wd_digest(size, lanes, sizeof lanes);
}
