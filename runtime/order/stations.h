// Agents that keep their place. The walk back is a course of the idle task, so it has no order and raises no event.
#pragma once

#include "order/orders.h"
#include "spatial/finder.h"

/// Makes the spot where it stands the one that it keeps, if it keeps one.
void wd_take_station(wd_store *store, uint32_t slot);
/// The column of stations must be in use.
void wd_keep_place(wd_orders *orders, uint32_t slot, bool keeps);

static inline bool wd_is_walking_back(const wd_store *store, uint32_t slot)
{
    return store->task[slot].kind == WEND_ORDER_IDLE && wd_has_goal(&store->course[slot]);
}
/// For news of an idle agent's course.
void wd_see_walk_back_through(wd_orders *orders, uint32_t slot, wd_news news);

/// What may have moved agents or freed their spots since the last tick.
typedef struct wd_stir {
    bool in_crowd, in_grid;
} wd_stir;

/// The tick at which wd_watch_stations is next due, or UINT64_MAX.
uint64_t wd_stations_due(const wd_store *store, wd_stir stir);
/// Before the routes are planned: sends those back who can go.
wend_status wd_watch_stations(wd_orders *orders, wd_finder *finder, wd_stir stir);
/// Whether any agent is off its spot, and will walk back if the world just runs on.
bool wd_has_strays(const wd_store *store);
