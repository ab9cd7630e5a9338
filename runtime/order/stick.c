// steer, stop and idling: orders that only hold the stick.
#include "order/kinds.h"

wend_status wd_steer(wd_store *store, uint32_t slot, vec stick)
{
    if (!isfinite(stick.x)) return WEND_BAD_DX;
    if (!isfinite(stick.y)) return WEND_BAD_DY;
    wd_order order = {.kind = WEND_ORDER_STEER, .target = vec_widen(vec_narrow(vec_cut_to_unit(stick)))};
    return wd_order_give(store, slot, order, false, NULL);
}

vec wd_stick_of(const wd_body *body)
{
    bool holds_stick = body->order->kind == WEND_ORDER_STEER || body->order->mode == WD_BY_STICK;
    return holds_stick && !wd_is_immobile(body) ? body->order->target : (vec){0, 0};
}

void wd_rest_or_coast(const wd_body *body, wd_report *report)
{
    vec stick = wd_stick_of(body);
    if (!vec_equal(vec_widen(body->drive->direction), stick)) return;
    if (vec_is_zero(stick)) {
        body->drive->phase = WD_ASLEEP;
        report->stopped = body->order->kind == WEND_ORDER_STOP;
    } else if (!body->drive->hindered) {
        wd_rail_coast(body);
    }
}
