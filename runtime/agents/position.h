// Where an agent is, which is worked out when it is asked for.
#pragma once

#include "agents/store.h"

static inline vec wd_piece_offset(const wd_piece *piece, double time)
{
    double burnt = lesser(time, piece->burn);
    return vec_add_scaled(vec_scale(piece->velocity, time), piece->acceleration, burnt * (time - 0.5 * burnt));
}

static inline vec wd_position_at(const wd_store *store, uint32_t slot)
{
    const wd_piece *piece = &store->piece[slot];
    uint32_t age = (uint32_t)store->tick - store->drive[slot].since;
    if (wd_on_rail(&store->drive[slot]))
        return vec_add(piece->origin, wd_piece_offset(piece, age * (store->tick_seconds * wd_time_scale(store, slot))));
    bool is_ahead = store->avoider && wd_lane_is_ahead(&store->lanes, &store->avoider[slot]);
    return is_ahead ? wd_lane_position(&store->lanes, store->avoider[slot].place) : piece->origin;
}
