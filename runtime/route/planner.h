// go_to: the queue of agents that wait for a route, and what grid edits mean for those that have one.
#pragma once

#include "nav/nav.h"
#include "order/orders.h"

typedef struct wd_planner {
    uint64_t budget; ///< Work a tick, in search nodes.
    uint64_t left;   ///< Of this tick's budget.
    uint64_t searches;
    // The search under way. Its records are a cache; these say how to get them back.
    wd_question question;
    vec start;
    uint64_t work;
    uint64_t sharers; ///< How many requests at the front of the queue its flow field is for.
    bool is_mid_tick; ///< This tick's planning ran out of memory, and is to go on.
} wd_planner;

wend_status wd_go_to(wd_store *store, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out);
/// Makes an agent that has a route wait for a new one. Harmless for any other.
void wd_plan_again(wd_store *store, uint32_t slot);

/// Before a tick: moves agents out of new walls, and wakes or reroutes those that the grid's edits affect.
wend_status wd_notice_edits(wd_store *store, wd_planner *planner);
/// Before a tick: serves requests, first come first served, until the budget is spent.
wend_status wd_plan_routes(wd_store *store, wd_planner *planner);
uint64_t wd_planner_digest(const wd_store *store, const wd_planner *planner, uint64_t digest);

/// Moves the agent to the nearest free spot, if it is in a wall.
void wd_leave_walls(wd_store *store, uint32_t slot);
