// The life of an order: given, queued, replaced, cancelled, answered. Between ticks, or in a tick's serial part.
#pragma once

#include "base/workers.h"
#include "route/planner.h"
#include "spatial/index.h"
#include "track/set.h"

/// Some of the agents, as they stood after the last tick.
typedef struct wd_census {
    wd_array points, details;
    wd_index index;
} wd_census;

/// Who has a task that thinks or is judged. It follows from the state.
typedef struct wd_thinkers {
    uint32_t count;
    wd_array slots;   ///< Of uint32_t, by kind and then slot.
    wd_array judged;  ///< Of uint32_t.
    bool is_listed;   ///< Those two are up to date,
    uint64_t removed; ///< if this many slots have been closed up.
    size_t done;      ///< How many have thought for the coming tick.
    wd_array turns;   ///< Working memory, as is the next.
    wd_census censuses[2];
} wd_thinkers;

/// The parts of a world that orders act on.
typedef struct wd_orders {
    wd_store *store;
    wd_planner *planner;
    const wd_track_sets *tracks;
    wd_thinkers *thinkers;
    wd_workers *workers;
    const bool *reports_all_waypoints;
    uint64_t arrivals; ///< For the statistics.
} wd_orders;

/// How many answers it would take to cancel all its orders.
size_t wd_answers_due(const wd_store *store, uint32_t slot);
/// Replaces the agent's orders, or with `queue` waits for them. Takes a share of the order's path. `out` may be NULL.
wend_status wd_give(wd_orders *orders, uint32_t slot, wd_order order, bool queue, wend_order_id *out);
/// Replaces an order with one of its kind that carries on with its course, route and progress.
wend_status wd_give_again(wd_orders *orders, uint32_t slot, wd_order order, wend_order_id *out);
wend_status wd_cancel(wd_orders *orders, uint32_t slot, wend_order_id id);
const wd_queued *wd_find_queued(const wd_store *store, uint32_t slot, wend_order_id id);
bool wd_order_active(const wd_store *store, uint32_t slot, wend_order_id id);
/// Drops the order under way, which has had its answer, and starts the next, or brakes.
void wd_finish(wd_orders *orders, uint32_t slot);

/// Passes news to the agent's task, and answers the order if that ends it. Only WD_NO_ROUTE may then fail.
wend_status wd_tell(void *orders, uint32_t slot, wd_news news);
static inline size_t wd_events_in(wd_report report)
{
    return (size_t)report.passed + (report.reached | report.stalled);
}
/// Turns a report into news and events, for which there must be room.
void wd_take_report(wd_orders *orders, wd_report report);

/// Before the move: lets tasks set their courses. After a failure it goes on where it was.
wend_status wd_think(wd_orders *orders);
/// In the move, which may be parallel: for a course that is WD_PLACED.
void wd_place(const wd_orders *orders, uint32_t slot, wd_report *report);
/// After the move: ends the tasks that end by where others are, and takes their courses out of the reports, which are
/// by slot. Harmless to repeat.
wend_status wd_judge_tasks(wd_orders *orders, wd_report *reports, size_t count);
void wd_thinkers_free(wd_heap *heap, wd_thinkers *thinkers);

/// The point that an order leads to or faces, if it has one.
bool wd_goal_point(const wd_order *order, vec *out);
/// Moves a position to where the order leaves an agent, as far as can be told.
void wd_go_through(const wd_order *order, vec *position);
/// The order under way, with the course that it has now.
wd_order wd_order_at(const wd_store *store, uint32_t slot);
/// The distance left to its goal.
double wd_distance_left(const wd_store *store, uint32_t slot);
/// For agents that were read from a snapshot: whether their orders and motion can be run.
wend_status wd_check_orders(wd_store *store, wd_thinkers *thinkers);
