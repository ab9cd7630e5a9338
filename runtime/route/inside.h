// What the files of route/ share.
#pragma once

#include "base/random.h"
#include "motion/footing.h"
#include "route/planner.h"

/// So many that ask for the same are worth one search, where that goes node by node and where it jumps.
enum { WD_FEW_SHARERS = 16, WD_MANY_SHARERS = 64 };
size_t wd_least_sharers(const wd_cells *cells);

static inline bool wd_wants_route(const wd_store *store, uint32_t slot)
{
    return store->route[slot].is_wanted || wd_awaits_route(&store->course[slot]);
}
/// The world must have a grid.
wd_query wd_query_of(const wd_store *store, uint32_t slot);
static inline uint64_t wd_query_digest(const wd_query *query) { return wd_mix(wd_digest(0, query, sizeof *query)); }
/// The slot of the agent at that place in a queue, if it is to be served there.
uint32_t wd_asker(const wd_store *store, const wd_planner *planner, wd_queue_kind kind, size_t place);

/// What serving a request comes to. Any value below these is a wd_queue_kind to wait in next.
enum { WD_HAS_ROUTE = WD_QUEUES, WD_HAS_NO_ROUTE, WD_OUT_OF_BUDGET };
/// Serves the first request of a queue, from the planner's purse.
wend_status wd_serve(wd_store *store, wd_planner *planner, wd_queue_kind kind, uint32_t slot, int *outcome);
void wd_end_search(wd_queue *queue);

/// The distance that remains where its route is first blocked within a box of cells, or 0 if it is free.
double wd_find_block(const wd_body *body, wd_box cells);
/// What the rest of its route costs.
double wd_cost_left(const wd_body *body);

// stamps.c
/// After wd_update_flows, for one avoider. Without `counts`, it is left out.
wend_status wd_update_flow_of(wd_store *store, wd_planner *planner, uint32_t slot, bool counts);
void wd_forget_flows(wd_heap *heap, wd_planner *planner);

// forecast.c
/// Before a request of that queue is served: other threads may search for it, and for those that come next.
void wd_make_forecasts(wd_store *store, wd_planner *planner, wd_queue_kind served);
void wd_drop_forecasts(const wd_store *store, wd_planner *planner);

// accounts.c
size_t wd_account_words(const wd_cells *cells);
/// Where in the planner's `paid` that lattice's account starts, if it has one.
bool wd_find_account(const wd_store *store, const wd_planner *planner, const wd_query *query, size_t *first_word);
/// Puts that lattice's account in the planner's purse, and pays what is due for the lattice itself.
wend_status wd_open_account(wd_store *store, wd_planner *planner, const wd_query *query);
/// The tables near these cells will have to be paid for again.
void wd_void_payments(wd_planner *planner, const wd_cells *cells, uint64_t class_key, wd_box box);
