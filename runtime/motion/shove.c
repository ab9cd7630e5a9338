// Knockback, which adds to whatever the order does.
#include "order/kinds.h"

wend_status wd_shove(wd_store *store, uint32_t slot, vec by, double seconds)
{
    wend_status status = check_point(by);
    if (status != WEND_OK) return status == WEND_BAD_X ? WEND_BAD_DX : WEND_BAD_DY;
    if (!(seconds >= 0 && isfinite(seconds))) return WEND_BAD_SECONDS;
    if (vec_is_zero(by) || store->order[slot].kind == WEND_ORDER_MIRROR) return WEND_OK;
    wd_extra *extra = wd_extra_get(store, slot);
    if (!extra) return WEND_NO_MEMORY;
    extra->shove = vec_add(extra->shove, by);
    extra->shove_seconds = greater(extra->shove_seconds, seconds);
    if (!wd_is_shoved(store, slot)) wd_drop_shove(store, slot);
    wd_rouse(store, slot);
    wd_disturb_crowd(store, slot);
    return WEND_OK;
}

vec wd_take_shove(wd_extra *extra, double dt, wd_report *report)
{
    bool is_last = extra->shove_seconds <= dt * (1 + 1e-6);
    vec part = is_last ? extra->shove : vec_scale(extra->shove, dt / extra->shove_seconds);
    extra->shove = vec_sub(extra->shove, part);
    extra->shove_seconds = is_last ? 0 : extra->shove_seconds - dt;
    report->shove_ended = is_last;
    return part;
}

void wd_drop_shove(wd_store *store, uint32_t slot)
{
    wd_extra *extra = wd_extra_of(store, slot);
    if (!extra) return;
    wd_disturb_crowd(store, slot);
    extra->shove = (vec){0, 0};
    extra->shove_seconds = 0;
    wd_extra_tidy(store, slot);
}
