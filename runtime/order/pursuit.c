// What chase and flee share.
#include "order/think.h"

wend_status wd_pursue(wd_orders *orders, uint32_t slot, bool flees, wend_agent_id other, const wend_pursuit_def *def,
                      wend_order_id *out)
{
    wd_order order = {.task.kind = flees ? WEND_ORDER_FLEE : WEND_ORDER_CHASE,
                      .goal = {.other = other, .distance = def->within},
                      .course = {.mode = WD_STICK, .has_moving_goal = true}};
    const wd_store *store = orders->store;
    bool is_repeated = store->task[slot].kind == order.task.kind && store->course[slot].is_routed &&
                       store->goal[slot].other == other && store->goal[slot].distance == def->within;
    return is_repeated && !def->queue ? wd_give_again(orders, slot, order, out)
                                      : wd_give(orders, slot, order, def->queue, out);
}

bool wd_glimpse_other(const wd_thinker *thinker, wd_glimpse *out)
{
    uint32_t slot = wd_store_find(thinker->body.store, thinker->goal->other);
    if (slot == WD_NO_SLOT) return false;
    wd_body other = wd_body_at(thinker->body.store, slot);
    *out = (wd_glimpse){wd_position(&other), vec_scale(wd_velocity(&other), other.dt / thinker->body.dt)};
    return true;
}

double wd_distance_to_other(const wd_store *store, uint32_t slot)
{
    uint32_t other = wd_store_find(store, store->goal[slot].other);
    return other == WD_NO_SLOT ? -1 : vec_distance(wd_position_at(store, slot), wd_position_at(store, other));
}

wd_outcome wd_judge_pursuit(const wd_store *store, uint32_t slot, bool closes_in)
{
    double wanted = store->goal[slot].distance;
    if (wd_store_find(store, store->goal[slot].other) == WD_NO_SLOT) return WD_FAILS + WEND_FAIL_LOST;
    if (wanted < 0 || store->tick_seconds * wd_time_scale(store, slot) < WD_STANDSTILL) return WD_GOES_ON;
    double distance = wd_distance_to_other(store, slot);
    return (closes_in ? distance <= wanted : distance >= wanted) ? WD_SUCCEEDS : WD_GOES_ON;
}
