#include "order/facing.h"

#include "crowd/avoid.h"
#include "motion/pivot.h"

void wd_add_facing(wd_store *store, uint32_t slot, wend_order_id order, double facing)
{
    wd_goal *goal = &store->goal[slot];
    WD_EACH_QUEUED (queued, store, slot)
        if (queued->order.id == order) goal = &queued->order.goal;
    goal->has_facing = true;
    goal->facing = facing;
}

bool wd_final_heading(const wd_store *store, uint32_t slot, double *heading)
{
    if (store->task[slot].kind != WEND_ORDER_FACE) {
        *heading = store->goal ? store->goal[slot].facing : 0;
        return wd_has_facing(store, slot);
    }
    wd_body body = wd_body_at(store, slot);
    vec way = vec_sub(store->goal[slot].point, wd_position(&body));
    *heading = vec_is_zero(way) ? wd_heading(&body) : wend_atan2(way.y, way.x); // On the very point, any will do.
    return true;
}

bool wd_turn_to(wd_store *store, uint32_t slot, double heading)
{
    wd_body body = wd_body_at(store, slot);
    wd_catch_up(&body);
    if (!wd_is_vehicle(store, slot)) {
        wd_pose(&body, heading);
        wd_reschedule(store, slot);
        return true;
    }
    // A crowd may have turned or moved it since its course ended, and then it has had this tick's turn.
    bool may_turn = wd_spin(&body) == 0 && vec_is_zero(vec_widen(body.drive->direction));
    double left = may_turn ? fabs(wd_pivot(&body, heading)) : 0;
    if (may_turn && left == 0) return true;
    wd_rouse(store, slot);
    wd_pivot_on(&body, left);
    wd_reschedule(store, slot);
    return false;
}

void wd_stay_to_turn(wd_orders *orders, uint32_t slot)
{
    wd_store *store = orders->store;
    wd_course *course = &store->course[slot];
    wd_goal *goal = &store->goal[slot];
    if (!wd_kind_of(store, slot)->has_goal) {
        bool is_diverted = wd_is_diverted(store, slot);
        goal->point = vec_within_limits(is_diverted ? store->post[slot].goal : wd_end_of(course));
        goal->distance = is_diverted ? store->post[slot].within : course->within;
    }
    wd_set_point(course, WD_BRAKE, (vec){0, 0});
    course->within = 0;
    wd_begin_course(orders, slot);
    wd_set_out(store, slot, 0);
}

static void go_back(wd_orders *orders, uint32_t slot)
{
    wd_store *store = orders->store;
    const wd_kind *kind = wd_kind_of(store, slot);
    wd_rouse(store, slot);
    wd_set_point(&store->course[slot], kind->modes & WD_MODE(WD_UNPLANNED) ? WD_UNPLANNED : WD_POINT,
                 store->goal[slot].point);
    store->course[slot].within = wd_course_length(greater(store->goal[slot].distance, 0));
    store->goal[slot].miss = 0;
    wd_begin_course(orders, slot);
    if (kind->start) kind->start(orders, slot);
    wd_set_out(store, slot, wd_avoids(store, slot) ? wd_goal_digest(store, slot) : 0);
}

wd_outcome wd_react_while_turning(wd_orders *orders, uint32_t slot, wd_news news)
{
    if (news == WD_DISPLACED) go_back(orders, slot);
    return news == WD_REACHED && wd_turn_to(orders->store, slot, orders->store->goal[slot].facing) ? WD_SUCCEEDS
                                                                                                   : WD_GOES_ON;
}
