// Scans of the wake columns; see schedule.h. Needs a wide type.
#pragma once

#include "agents/schedule.h"

static inline uint32_t list_bits(uint32_t bits, uint32_t first, uint32_t *out, uint32_t count)
{
    for (; bits; bits &= bits - 1) out[count++] = first + wd_lowest_bit(bits);
    return count;
}

// Lists the entries that are due now, and lowers `least_wait` to the wait of the soonest other one.
static uint32_t find_due(const uint32_t *wakes, uint32_t begin, uint32_t end, uint32_t now, uint32_t *due,
                         uint32_t *least_wait)
{
    const wide_int this_tick = wide_int_splat(now), next_tick = wide_int_splat(now + 1);
    wide_int least = wide_int_splat(*least_wait);
    uint32_t count = 0;
    for (uint32_t first = begin; first < end; first += 32) {
        // One test for 32 entries: which of them are due is too random to predict.
        uint32_t bits = 0, length = end - first < 32 ? end - first : 32;
        for (uint32_t i = 0; i < length; i += WIDE_LANES) {
            wide_int wake = wide_int_load(wakes + first + i);
            bits |= wide_int_equal_bits(wake, this_tick) << i;
            least = wide_int_min(least, wide_int_sub(wake, next_tick));
        }
        count = list_bits(bits, first, due, count);
    }
    *least_wait = wide_int_least(least);
    return count;
}

// Lists the slots of these blocks that are due now.
static uint32_t open_blocks(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now, uint32_t *due)
{
    const wide_int this_tick = wide_int_splat(now);
    uint32_t found = 0;
    for (uint32_t b = 0; b < count; b++) {
        uint32_t first = blocks[b] * WD_BLOCK, bits = 0;
        for (uint32_t i = 0; i < WD_BLOCK; i += WIDE_LANES)
            bits |= wide_int_equal_bits(wide_int_load(wakes + first + i), this_tick) << i;
        found = list_bits(bits, first, due, found);
    }
    return found;
}

// Gives these blocks their new earliest wakes, and returns the least wait among them.
static uint32_t close_blocks(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now,
                             uint32_t *block_wakes)
{
    const wide_int next_tick = wide_int_splat(now + 1);
    uint32_t least_wait = UINT32_MAX;
    for (uint32_t b = 0; b < count; b++) {
        uint32_t first = blocks[b] * WD_BLOCK;
        wide_int least = wide_int_splat(UINT32_MAX);
        for (uint32_t i = 0; i < WD_BLOCK; i += WIDE_LANES)
            least = wide_int_min(least, wide_int_sub(wide_int_load(wakes + first + i), next_tick));
        uint32_t wait = wide_int_least(least);
        block_wakes[blocks[b]] = now + 1 + wait;
        least_wait = wait < least_wait ? wait : least_wait;
    }
    return least_wait;
}
