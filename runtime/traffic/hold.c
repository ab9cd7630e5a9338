// Making an agent wait, or go slowly, without touching its course.
#include "traffic/traffic.h"

void wd_set_hold(wd_store *store, uint32_t slot, wd_hold hold)
{
    const wd_hold *old = store->hold ? &store->hold[slot] : &hold;
    if (old->is_held == hold.is_held && vec_equal(old->place, hold.place) && old->speed_cap == hold.speed_cap) return;
    wd_rouse(store, slot);
    wd_forget_progress(store, slot);
    if (store->avoider) store->avoider[slot].is_arriving = false;
    store->hold[slot] = hold;
}
