#include "sim/mover.h"

#include "motion/footing.h"
#include "crowd/avoid.h"

_Static_assert((int)WD_MOVE_BATCH <= (int)WD_STEER_LANES, "every agent of a batch may need a lane");

// Due agents are scattered, so their cache misses are started a few agents ahead: first the records, then the path.
enum { RECORDS_AHEAD = 8, PATH_AHEAD = 4 };

static void prefetch_records(const wd_store *store, uint32_t slot)
{
    wd_prefetch(&store->order[slot]);
    wd_prefetch(&store->drive[slot]);
    wd_prefetch(&store->piece[slot]);
    wd_prefetch(&store->look[slot]);
    if (!store->avoider) return;
    wd_prefetch(&store->avoider[slot]);
    wd_prefetch(&store->errand[slot]);
}

static void prefetch_path(const wd_store *store, uint32_t slot)
{
    if (slot >= store->count) return;
    const wd_order *order = &store->order[slot];
    if (!wd_has_path(order)) return;
    wd_prefetch(order->path);
    if (order->mode == WEND_PINGPONG) return; // Its index needs the header, which is still on its way.
    wd_prefetch(order->path->points + order->cursor);
    wd_prefetch((const char *)(order->path->points + order->cursor) + 2 * sizeof(wend_point));
}

// Finishes the agent's tick and returns true, or takes a lane of the batch.
static bool choose_direction(const wd_store *store, wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    if (body->drive->phase == WD_ASLEEP || wd_is_frozen(body)) return true;
    body->drive->hindered = false;
    if (wd_on_rail(body->drive)) {
        wd_rail_advance(body, report);
        return true;
    }
    if (body->order->kind == WEND_ORDER_MIRROR) {
        wd_follow_track(store, body, report);
        return true;
    }
    wd_feel_ground(body);
    if (wd_is_under_way(body)) return wd_pursue_goal(body, wd_is_shoved(store, report->slot), batch, report);
    wd_steer_to_stick(batch, body, wd_stick_of(body));
    return false;
}

static void end_tick(wd_store *store, const wd_body *body, wd_report *report)
{
    if (body->drive->hindered && wd_age(body) == 0) wd_note_hindrance(&store->errand[report->slot], body, report);
    store->wake[report->slot] = wd_next_wake(body);
}

static void integrate(wd_store *store, const wd_steer_batch *batch, uint32_t lane, wd_report *report)
{
    uint32_t slot = report->slot;
    wd_body body = wd_body_at(store, slot);
    bool shoved = wd_is_shoved(store, slot);
    wd_steer_apply(batch, lane, &body, shoved ? wd_take_shove(wd_extra_of(store, slot), body.dt, report) : (vec){0, 0});
    if (!shoved && !wd_is_under_way(&body)) wd_rest_or_coast(&body, report);
    end_tick(store, &body, report);
}

// The crowd does the rest of this agent's tick.
static void wish(wd_store *store, wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    body->is_driven = true;
    wd_leave_lane(body);
    bool is_done = wd_check_up(store, body, report) || choose_direction(store, body, batch, report);
    wd_take_aim(store, body, is_done ? NULL : batch, report);
}

static uint32_t keep_news(const wd_store *store, const wd_report *all, uint32_t count, wd_report *kept)
{
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wd_report report = all[i];
        const wd_order *order = &store->order[report.slot];
        if (order->kind == WEND_ORDER_CHASE) report.arrived = report.stalled = false; // Only its quarry can end it.
        if (report.passed && (order->kind != WEND_ORDER_FOLLOW || !(store->all_heard || order->heard)))
            report.passed = 0;
        if (report.passed || report.arrived || report.stopped || report.shove_ended || report.stalled)
            kept[kept_count++] = report;
    }
    return kept_count;
}

uint32_t wd_move(wd_store *store, const wd_kernels *kernels, const uint32_t *slots, uint32_t count, wd_report *reports)
{
    wd_report all[WD_MOVE_BATCH];
    wd_report *of_lane[WD_STEER_LANES];
    wd_steer_batch batch;
    batch.count = 0;
    uint32_t lanes = 0;

    for (uint32_t i = 0; i < RECORDS_AHEAD && i < count; i++) prefetch_records(store, slots[i]);
    for (uint32_t i = 0; i < PATH_AHEAD && i < count; i++) prefetch_path(store, slots[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (i + RECORDS_AHEAD < count) prefetch_records(store, slots[i + RECORDS_AHEAD]);
        if (i + PATH_AHEAD < count) prefetch_path(store, slots[i + PATH_AHEAD]);
        uint32_t slot = slots[i];
        all[i] = wd_blank_report(slot);
        if (slot >= store->count || store->drive[slot].despawned) continue;
        wd_body body = wd_body_at(store, slot);
        if (wd_is_driven(store, slot))
            wish(store, &body, &batch, &all[i]);
        else if (choose_direction(store, &body, &batch, &all[i]))
            end_tick(store, &body, &all[i]);
        else
            of_lane[lanes++] = &all[i];
    }
    if (lanes > 0) wd_steer_run(&batch, kernels);
    for (uint32_t lane = 0; lane < lanes; lane++) integrate(store, &batch, lane, of_lane[lane]);
    return keep_news(store, all, count, reports);
}
