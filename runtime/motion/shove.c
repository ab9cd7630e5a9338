// Knockback, which adds to whatever the course does.
#include "base/status.h"
#include "motion/drive.h"

wend_status wd_add_shove(wd_store *store, uint32_t slot, vec by, double seconds)
{
    if (vec_is_zero(by) || store->course[slot].mode == WD_PLACED) return WEND_OK;
    WD_TRY(wd_store_use(store, WD_COLUMN_shove));
    wd_shove sum = {.by = vec_add(store->shove[slot].by, by), .seconds = greater(store->shove[slot].seconds, seconds)};
    wd_drop_shove(store, slot);
    if (!vec_is_zero(sum.by)) store->shove[slot] = sum;
    store->busy += wd_is_shoved(store, slot);
    wd_rouse(store, slot);
    return WEND_OK;
}

vec wd_take_shove(wd_shove *shove, double dt, wd_report *report)
{
    bool is_last = shove->seconds <= dt * (1 + 1e-6);
    vec part = is_last ? shove->by : vec_scale(shove->by, dt / shove->seconds);
    *shove = (wd_shove){.by = vec_sub(shove->by, part), .seconds = shove->seconds - dt};
    report->shove_ended = vec_is_zero(shove->by);
    if (report->shove_ended) *shove = (wd_shove){.seconds = 0};
    return part;
}

void wd_drop_shove(wd_store *store, uint32_t slot)
{
    if (!wd_is_shoved(store, slot)) return;
    store->shove[slot] = store->blank.shove;
    store->busy--;
}
