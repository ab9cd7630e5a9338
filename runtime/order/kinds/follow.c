// follow: through the points of a path.
#include "agents/changes.h"
#include "order/kind.h"

wend_status wd_follow(wd_orders *orders, uint32_t slot, wend_path *path, const wend_order_def *def, wend_order_id *out)
{
    double radius = wd_as_set(orders->store, slot, WEND_RADIUS, orders->store->radius[slot]);
    wd_course course = {.to.path = path,
                        .within = wd_course_length(def->within),
                        .corner = wd_course_length(def->corner == WEND_CORNER_RADIUS ? radius : def->corner),
                        .listeners = def->waypoints ? WD_ORDER_LISTENS : 0};
    wd_begin_path(&course, def->mode);
    return wd_give(orders, slot, (wd_order){.task.kind = WEND_ORDER_FOLLOW, .course = course}, def->queue, out);
}

const wd_kind wd_follow_kind = {
    .name = "follow",
    .is_answered = true,
    // A march leaves it with a point.
    .modes = WD_MODE(WD_POINT) | WD_MODE(WD_ONCE) | WD_MODE(WD_LOOP) | WD_MODE(WD_PINGPONG) | WD_MODE(WD_PARKED),
    .react = wd_see_course_through,
};
