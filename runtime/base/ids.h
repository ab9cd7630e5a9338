// Finding an id in a rising list of ids from a counter.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define WD_NO_SLOT UINT32_MAX

/// The first slot whose id is at least `id`, or `count`.
static inline uint32_t wd_seek_id(const uint64_t *ids, uint32_t count, uint64_t id)
{
    if (count == 0 || id <= ids[0]) return 0;
    uint32_t last = count - 1;
    if (id > ids[last]) return count;
    // Ids rise by at least 1 a slot, which bounds the search from both ends: to nothing, if none were removed.
    uint64_t above_first = id - ids[0], below_last = ids[last] - id;
    uint32_t low = below_last < last ? last - (uint32_t)below_last : 0;
    uint32_t high = above_first < last ? (uint32_t)above_first : last;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        bool before = ids[middle] < id;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}
