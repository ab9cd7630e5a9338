// When the zones must next look at each agent. An agent has a clearing: a box in which it enters and leaves no zone. It
// is due no later than it can reach the edge of that. All of this is a cache, which spatial/zones.c fills.
#pragma once

#include "base/bounds.h"
#include "base/heap.h"

enum { WD_WATCHLIST_BLOCK = 16 };
#define WD_NOT_DUE UINT64_MAX
/// Both are due at once. After the first, an agent needs a new clearing even if it is still in its old one.
typedef enum wd_urgency { WD_HAS_CHANGED, WD_HAS_NEW_PACE } wd_urgency;

typedef struct wd_watchlist {
    wd_array clearings; ///< Of wd_bounds, by slot. Empty if it has to start afresh.
    wd_array dues;      ///< Of ticks, by slot,
    wd_array blocks;    ///< and the earliest of each block of slots,
    uint64_t earliest;  ///< and of all.
} wd_watchlist;

/// Leaves `earliest` to the caller, so that threads can call it for different blocks.
static inline void wd_look_by(const wd_watchlist *watchlist, uint32_t slot, uint64_t tick)
{
    uint64_t *own = WD_ITEMS(uint64_t, watchlist->dues) + slot;
    uint64_t *block = WD_ITEMS(uint64_t, watchlist->blocks) + slot / WD_WATCHLIST_BLOCK;
    if (tick < *own) *own = tick;
    if (tick < *block) *block = tick;
}

static inline void wd_look_soon(wd_watchlist *watchlist, uint32_t slot, wd_urgency why)
{
    if (slot >= watchlist->clearings.count) return;
    wd_look_by(watchlist, slot, why);
    watchlist->earliest = 0;
}

static inline void wd_forget_clearings(wd_watchlist *watchlist)
{
    watchlist->clearings.count = watchlist->dues.count = watchlist->blocks.count = 0;
    watchlist->earliest = 0;
}
