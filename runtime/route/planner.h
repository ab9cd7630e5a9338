// The queue of agents that wait for a route, and what edits of the grid mean for those that have one.
#pragma once

#include "agents/store.h"
#include "nav/nav.h"

#define WD_PLANNER(F)                                                                                                  \
    F(uint64_t, budget, 20000, WD_RANGE(1, UINT32_MAX)) /* Work a tick, in search nodes. */                            \
    F(uint64_t, sharers, 0, WD_ANY) /* How many requests at the front of the queue share a flow field. */

/// How far the search under way has got. Without this, it starts again.
#define WD_HEADWAY(F) F(vec, start, 0, WD_WITHIN(WD_FURTHEST)) F(uint64_t, work, 0, WD_ANY)
WD_RECORD(wd_headway, WD_HEADWAY)

typedef struct wd_planner {
    WD_PLANNER(WD_MEMBER)
    wd_array requests; ///< The ids of the agents that wait, from `first_request` on.
    size_t first_request;
    wd_question question;
    wd_headway headway;

    uint64_t spent;    ///< Of this tick's budget.
    uint64_t searches; ///< For the statistics.
} wd_planner;
WD_SCHEMA(wd_planner, WD_PLANNER)

/// Passes news of its course to an agent's task.
typedef struct wd_messenger {
    wend_status (*tell)(void *context, uint32_t slot, wd_news news);
    void *context;
} wd_messenger;

/// From now on, agents may ask for routes.
wend_status wd_use_routes(wd_store *store, wd_planner *planner);
/// Makes room for a request from every agent, and `more`.
wend_status wd_reserve_requests(wd_store *store, wd_planner *planner, size_t more);
/// For a new course: forgets the old route, and asks for one if the course awaits it.
void wd_begin_route(wd_store *store, wd_planner *planner, uint32_t slot);
/// Makes an agent that has a route wait for a new one. Harmless for any other.
void wd_plan_again(wd_store *store, wd_planner *planner, uint32_t slot);
/// Moves agents out of new walls, and wakes or reroutes those that the grid's edits affect.
wend_status wd_notice_edits(wd_store *store, wd_planner *planner, wd_messenger messenger);
/// Serves requests, first come first served, until the budget is spent. After a failure it goes on where it was.
wend_status wd_plan_routes(wd_store *store, wd_planner *planner, wd_messenger messenger);
void wd_walk_planner(wd_walk *walk, wd_planner *planner, wd_store *store);

// Inside route/.
/// Takes the first request off the queue.
void wd_drop_request(wd_store *store, wd_planner *planner);
/// Moves the waiting requests to the start of their array.
void wd_pack_requests(wd_planner *planner);
