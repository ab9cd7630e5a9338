// stop: braking, until it is idle.
#include "order/kind.h"
#include "order/stations.h"

wend_status wd_stop(wd_orders *orders, uint32_t slot)
{
    return wd_give(orders, slot, (wd_order){.task.kind = WEND_ORDER_STOP, .course.mode = WD_BRAKE}, false, NULL);
}

static void start(wd_orders *orders, uint32_t slot)
{
    wd_body body = wd_body_at(orders->store, slot);
    if (!vec_is_zero(wd_direction_at(&body, 0))) return;
    orders->store->task[slot].kind = WEND_ORDER_IDLE;
    body.course->mode = WD_REST;
    wd_take_station(orders->store, slot);
}

const wd_kind wd_stop_kind = {
    .name = "stop", .modes = WD_MODE(WD_BRAKE), .start = start, .react = wd_see_course_through};
