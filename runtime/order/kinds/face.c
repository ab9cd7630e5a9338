// face: braking, and then turning to a point.
#include "order/facing.h"

wend_status wd_face(wd_orders *orders, uint32_t slot, vec point, bool queue, wend_order_id *out)
{
    wd_order order = {.task.kind = WEND_ORDER_FACE, .goal.point = point, .course.mode = WD_BRAKE};
    return wd_give(orders, slot, order, queue, out);
}

static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    double heading;
    wd_final_heading(orders->store, slot, &heading);
    return news == WD_REACHED && wd_turn_to(orders->store, slot, heading) ? WD_SUCCEEDS : WD_GOES_ON;
}

const wd_kind wd_face_kind = {
    .name = "face", .is_answered = true, .has_goal = true, .modes = WD_MODE(WD_BRAKE), .react = react};
