// Moving lanes from the old packs into a new one; see crowd.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "crowd/crowd.h"

// For records that start with `size` bytes of rows, each a float for every lane.
static inline void gather_rows(float *to, const void *records, size_t record_size, const uint32_t *from, size_t size)
{
    const float *lanes[WIDE_LANES];
    for (int lane = 0; lane < WIDE_LANES; lane++)
        lanes[lane] =
            (const float *)((const char *)records + from[lane] / WD_PACK * record_size) + from[lane] % WD_PACK;
#pragma GCC unroll 8
    for (size_t row = 0; row < size / sizeof(float); row += WD_PACK) wide_store(to + row, wide_gather(lanes, row));
}

static void move_lanes(const wd_crowd *crowd, uint32_t at, const uint32_t *from)
{
    const wd_packing now = crowd->now, old = crowd->spare;
    wd_aims *aims = &now.aims[at];
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        gather_rows((float *)&now.gaits[at] + i, old.gaits, sizeof(wd_gait), from + i, sizeof(wd_gait));
        gather_rows((float *)&now.packs[at] + i, old.packs, sizeof(wd_pack), from + i, offsetof(wd_pack, is_watched));
        gather_rows((float *)&now.choices[at] + i, old.choices, sizeof(wd_choice), from + i, sizeof(wd_choice));
        gather_rows((float *)aims + i, old.aims, sizeof(wd_aims), from + i, sizeof(wd_aims));
        wide_vec_store_pairs(now.steps + (size_t)at * WD_PACK + i, wide_vec_gather(old.steps, from + i));
        // The base has moved up, which a point must make up for.
        wide_vec aim = wide_vec_load(aims->aim_x + i, aims->aim_y + i);
        wide_mask is_stick = wide_greater(wide_splat(0), wide_load(aims->within + i));
        wide_vec_store(aims->aim_x + i, aims->aim_y + i,
                       wide_vec_select(is_stick, aim, wide_vec_sub(aim, wide_vec_gather(old.offsets, from + i))));
    }
}
