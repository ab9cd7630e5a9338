// The search over the crossings of sectors, from the seeds backwards. It can be paused. Its visits are all that it has
// to keep, and they name nodes by their places, so it can go on after an edit: the route is checked as it is traced.
#pragma once

#include "nav/sector.h"
#include "nav/trip.h"

#define WD_THROUGH_PORTAL UINT32_MAX ///< As `via`.

#define WD_VISIT(F)                                                                                                    \
    F(double, cost, 0, WD_UP_TO(1e37)) /* To the end, in cells. */                                                     \
    F(wd_node, node, 0, WD_ANY)                                                                                        \
    F(uint32_t, parent, 0, WD_ANY) /* The next visit on the way there, from 1; 0 for a seed. */                        \
    F(uint32_t, via, 0, WD_ANY)    /* The sector in which that way lies. */                                            \
    F(bool, is_closed, 0, WD_FLAG)                                                                                     \
    F(bool, is_traced, 0, WD_FLAG) /* The route from it has been paid for. */
WD_RECORD(wd_visit, WD_VISIT)

/// What a search may spend, and the sectors whose tables have been paid for.
typedef struct wd_purse {
    uint64_t spent, most;
    uint64_t *paid; ///< A bit for each; NULL if they are free.
} wd_purse;

/// On a small budget, one table may take more than all of it. That is not held against later ticks.
static inline void wd_spend(wd_purse *purse, uint64_t work, uint64_t on_tables)
{
    purse->spent += work;
    uint64_t left = purse->most > purse->spent ? purse->most - purse->spent : 0;
    purse->spent += on_tables < left ? on_tables : left;
}

enum { WD_SECTOR_WORK = 1000 };

/// Returns the work. Tables cost the same whether or not they are at hand, but only once.
static inline uint64_t wd_pay_for(const wd_purse *purse, uint32_t sector)
{
    if (!purse->paid || purse->paid[sector / 64] >> sector % 64 & 1) return 0;
    purse->paid[sector / 64] |= UINT64_C(1) << sector % 64;
    return WD_SECTOR_WORK;
}

typedef struct wd_long_search {
    wd_heap *heap;
    wd_array *visits;
    wd_box starts; ///< The box of all who share it.
    wd_purse *purse;
} wd_long_search;

#define WD_PAUSED UINT32_MAX ///< As a search's result.

/// Starts from the trip's seeds if it has no visits. `found` gets the visit that the trip's start is to walk to, from
/// 1; 0 if there is none; or WD_PAUSED. After a failure, it goes on where it was.
wend_status wd_search_sectors(const wd_long_search *search, const wd_trip *trip, uint32_t *found);
