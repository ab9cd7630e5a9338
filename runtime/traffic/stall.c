// Telling an agent that is held up from one that is stuck.
#include "order/kinds.h"
#include "route/planner.h"

#define PATIENCE 1.0         // The agent's own seconds without progress, after which it is stalled.
#define SLOWEST_PROGRESS 0.1 // As a share of its speed.
enum { STALLS_TO_FAIL = 3 };

bool wd_note_progress(wd_errand *errand, const wd_body *body, double enough)
{
    double remaining = wd_remaining(body->order, body->piece->origin);
    uint32_t cursor = wd_has_path(body->order) ? body->order->cursor : 0;
    bool began_again = wd_repeats(body->order) && errand->cursor != cursor;
    if (!began_again && errand->has_mark && remaining >= errand->mark - enough) return false;
    if (errand->has_mark) errand->stalls = 0;
    errand->mark = remaining;
    errand->has_mark = true;
    errand->waited = 0;
    errand->cursor = cursor;
    return true;
}

void wd_note_hindrance(wd_errand *errand, const wd_body *body, wd_report *report)
{
    if (!wd_is_under_way(body)) return;
    wd_note_progress(errand, body, body->speed * PATIENCE * lesser(SLOWEST_PROGRESS, 0.25 * body->drive->accel));
    errand->waited += (float)body->dt;
    report->stalled = errand->waited >= PATIENCE;
}

bool wd_is_stuck(wd_store *store, uint32_t slot)
{
    wd_errand *errand = &store->errand[slot];
    errand->waited = 0;
    if (++errand->stalls >= STALLS_TO_FAIL) return true;
    wd_plan_again(store, slot);
    errand->has_mark = true; // The same way again does not excuse it.
    return false;
}
