// The distances from a sector's crossings, one in each lane: rows are swept down and up until nothing changes.
#pragma once

#include "nav/sector.h"

static inline wide_int distance_at(const wd_sweep *sweep, int place)
{
    return wide_int_load(sweep->distances + place * WIDE_LANES);
}

// By the step along one of its edges, or with `sign` -1 along the opposite one, which is the neighbour's.
static inline wide_int distance_by(const wd_sweep *sweep, int place, int edge, int sign)
{
    static const int offsets[WD_EDGES] = {-1, -WD_SWEEP_SIDE, -WD_SWEEP_SIDE - 1, -WD_SWEEP_SIDE + 1};
    int other = place + sign * offsets[edge];
    return wide_int_add(distance_at(sweep, other), wide_int_splat(sweep->edges[sign > 0 ? place : other][edge]));
}

// Returns whether it changed.
static inline bool sweep_row(wd_sweep *sweep, int row, int sign)
{
    wide_int last = wide_int_splat(WD_NO_WAY), changes = wide_int_splat(0);
    int place = row * WD_SWEEP_SIDE + (sign > 0 ? 1 : WD_SECTOR_SIDE);
    for (int i = 0; i < WD_SECTOR_SIDE; i++, place += sign) {
        wide_int old = distance_at(sweep, place);
        wide_int diagonal = wide_int_min(distance_by(sweep, place, WD_NORTH_WEST, sign),
                                         distance_by(sweep, place, WD_NORTH_EAST, sign));
        wide_int across = wide_int_min(diagonal, wide_int_min(old, distance_by(sweep, place, WD_NORTH, sign)));
        last = wide_int_min(across, wide_int_add(last, wide_int_splat(sweep->edges[place + (sign < 0)][WD_WEST])));
        wide_int_store(sweep->distances + place * WIDE_LANES, last);
        changes = wide_int_or(changes, wide_int_xor(old, last));
    }
    return wide_int_equal_bits(changes, wide_int_splat(0)) != (1U << WIDE_LANES) - 1;
}

static void settle_distances(wd_sweep *sweep)
{
    const uint64_t all_rows = ((UINT64_C(1) << WD_SECTOR_SIDE) - 1) << 1;
    for (uint64_t down = all_rows, up = all_rows; (down | up) & all_rows;) { // Bits: the rows that each way has to do.
        for (int row = 1; row <= WD_SECTOR_SIDE; row++) {
            if (!(down >> row & 1) || !sweep_row(sweep, row, 1)) continue;
            down |= UINT64_C(2) << row;
            up |= UINT64_C(3) << (row - 1);
        }
        down = 0;
        for (int row = WD_SECTOR_SIDE; row >= 1; row--) {
            if (!(up >> row & 1) || !sweep_row(sweep, row, -1)) continue;
            up |= UINT64_C(1) << (row - 1);
            down |= UINT64_C(3) << row;
        }
        up = 0;
    }
}

static inline wide_int way_if_best(const wd_sweep *sweep, int place, int edge, int sign, uint32_t way, wide_int other)
{
    wide_mask is_longer = wide_int_greater(distance_by(sweep, place, edge, sign), distance_at(sweep, place));
    return wide_int_select(is_longer, other, wide_int_splat(way));
}

static inline wide_int way_at(const wd_sweep *sweep, int place)
{
    wide_int way = way_if_best(sweep, place, WD_WEST, -1, 1, wide_int_splat(0));
    way = way_if_best(sweep, place, WD_NORTH, -1, 3, way_if_best(sweep, place, WD_NORTH, 1, 2, way));
    way = way_if_best(sweep, place, WD_NORTH_WEST, -1, 7, way_if_best(sweep, place, WD_NORTH_WEST, 1, 4, way));
    return way_if_best(sweep, place, WD_NORTH_EAST, -1, 6, way_if_best(sweep, place, WD_NORTH_EAST, 1, 5, way));
}

// From the last node to the first, which so ends up in the lowest bits of its word.
static void write_ways(const wd_sweep *sweep, uint32_t *ways, uint32_t lanes)
{
    wide_int word = wide_int_splat(0);
    int at = (WD_SECTOR_NODES - 1) / WD_WAYS_A_WORD, left = (WD_SECTOR_NODES - 1) % WD_WAYS_A_WORD + 1;
    for (int row = WD_SECTOR_SIDE; row >= 1; row--) {
        for (int column = WD_SECTOR_SIDE; column >= 1; column--) {
            for (int bit = 0; bit < 3; bit++) word = wide_int_add(word, word);
            word = wide_int_or(word, way_at(sweep, row * WD_SWEEP_SIDE + column));
            if (--left > 0) continue;
            uint32_t words[WIDE_LANES];
            wide_int_store(words, word);
            for (uint32_t lane = 0; lane < lanes; lane++) ways[lane * WD_WAY_WORDS + (uint32_t)at] = words[lane];
            word = wide_int_splat(0);
            left = WD_WAYS_A_WORD;
            at--;
        }
    }
}

static void sweep_sector(wd_sweep *sweep, wd_sector *sector)
{
    for (uint32_t first = 0, count = sector->count; first < count; first += WIDE_LANES) {
        uint32_t lanes = count - first < WIDE_LANES ? count - first : WIDE_LANES;
        for (int place = 0; place < WD_SWEEP_NODES; place++)
            wide_int_store(sweep->distances + place * WIDE_LANES, wide_int_splat(WD_NO_WAY));
        for (uint32_t lane = 0; lane < lanes; lane++)
            sweep->distances[sweep->places[first + lane] * WIDE_LANES + lane] = 0;
        settle_distances(sweep);
        write_ways(sweep, sector->ways + (size_t)first * WD_WAY_WORDS, lanes);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            for (uint32_t other = 0; other < count; other++) {
                uint32_t distance = sweep->distances[sweep->places[other] * WIDE_LANES + lane];
                sector->costs[(first + lane) * count + other] =
                    distance < WD_NO_WAY ? (float)distance * sweep->unit : INFINITY;
            }
        }
    }
}
