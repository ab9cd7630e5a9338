// Giving and cancelling the orders of a group's members. The arguments have been checked.
#pragma once

#include "group/groups.h"
#include "order/give.h"

/// What each member is given: a path, if there is one, else a point, by a route if `plans`.
typedef struct wd_group_goal {
    vec point;
    wend_path *path;
    bool plans;
    wend_goal_def ending;
    bool marches;
} wd_group_goal;

/// `discs` are the members as they will set out. All or nothing.
wend_status wd_give_group(wd_orders *orders, wd_groups *groups, const wend_agent_id *agents, const wd_disc *discs,
                          size_t count, wd_group_goal goal, const wend_group_def *def, wend_group_order_id *out);
/// Before the move: takes each march a step on, if that is due. After a failure it goes on where it was.
wend_status wd_lead_marches(wd_orders *orders, wd_groups *groups);
wend_status wd_cancel_group(wd_orders *orders, const wd_groups *groups, wd_group_order *order);
/// Whether any member is on its way.
bool wd_group_order_active(const wd_store *store, const wd_groups *groups, const wd_group_order *order);
