// The life of an order: given, queued, replaced, cancelled, ended. Between ticks, or in a tick's serial part.
#pragma once

#include "agents/store.h"

/// Replaces the agent's orders, or with `queue` waits for them. Takes a share of the order's path. `out` may be NULL.
wend_status wd_order_give(wd_store *store, uint32_t slot, wd_order order, bool queue, wend_order_id *out);
/// Cancels all its orders, and leaves it braking or idle.
wend_status wd_order_clear(wd_store *store, uint32_t slot);
wend_status wd_order_cancel(wd_store *store, uint32_t slot, wend_order_id id);
bool wd_order_active(const wd_store *store, uint32_t slot, wend_order_id id);
/// Drops the order under way, which has had its answer, and starts the next.
void wd_order_finish(wd_store *store, uint32_t slot);

wend_status wd_order_fail(wd_store *store, uint32_t slot, wend_fail_reason reason);

/// From now on, keeps track of how orders are getting on.
wend_status wd_use_errands(wd_store *store);
/// Makes room for a request from every agent, and `more`.
wend_status wd_reserve_requests(wd_store *store, size_t more);
/// Starts afresh on a new goal, and asks for a route if the order awaits one.
void wd_begin_errand(wd_store *store, uint32_t slot);
/// Puts the agent in the queue for a route, unless it is there already.
void wd_ask_for_route(wd_store *store, uint32_t slot);

/// Checks the options that all orders with a goal share, and puts them in the order.
wend_status wd_order_options(const wend_order_def *def, wd_order *order);

/// The agent's extra, made if need be; NULL without memory.
wd_extra *wd_extra_get(wd_store *store, uint32_t slot);
/// Frees the agent's extra if nothing in it is in use.
void wd_extra_tidy(wd_store *store, uint32_t slot);

static inline bool wd_is_shoved(const wd_store *store, uint32_t slot)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    return extra && !vec_is_zero(extra->shove);
}
