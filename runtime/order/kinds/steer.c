// steer: joystick input.
#include "order/kind.h"

wend_status wd_steer(wd_orders *orders, uint32_t slot, vec stick)
{
    wd_course course = {.mode = WD_STICK, .to.point = vec_widen(vec_narrow(vec_cut_to_unit(stick)))};
    return wd_give(orders, slot, (wd_order){.task.kind = WEND_ORDER_STEER, .course = course}, false, NULL);
}

const wd_kind wd_steer_kind = {.name = "steer", .modes = WD_MODE(WD_STICK)};
