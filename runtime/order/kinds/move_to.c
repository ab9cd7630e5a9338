// move_to: straight to a point.
#include "order/kind.h"

wend_status wd_move_to(wd_orders *orders, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out)
{
    wd_course course = {.mode = WD_POINT, .to.point = goal, .within = wd_course_length(def->within)};
    return wd_give(orders, slot, (wd_order){.task.kind = WEND_ORDER_MOVE_TO, .course = course}, def->queue, out);
}

const wd_kind wd_move_to_kind = {
    .name = "move_to", .is_answered = true, .modes = WD_MODE(WD_POINT), .react = wd_see_course_through};
