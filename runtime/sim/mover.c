// One tick of a batch of due agents.
#include "motion/footing.h"
#include "sim/world.h"
#include "traffic/traffic.h"

_Static_assert((int)WD_MOVE_BATCH <= (int)WD_STEER_LANES, "every agent of a batch may need a lane");

// Due agents are scattered, so their cache misses are started a few agents ahead: first the records, then the path.
enum { RECORDS_AHEAD = 8, PATH_AHEAD = 4 };

static void prefetch_records(const wd_store *store, uint32_t slot)
{
    wd_prefetch(&store->course[slot]);
    wd_prefetch(&store->drive[slot]);
    wd_prefetch(&store->piece[slot]);
    wd_prefetch(&store->look[slot]);
    if (!store->avoider) return;
    wd_prefetch(&store->avoider[slot]);
    wd_prefetch(&store->progress[slot]);
}

static void prefetch_path(const wd_store *store, uint32_t slot)
{
    if (slot >= store->count) return;
    const wd_course *course = &store->course[slot];
    if (!wd_has_path(course)) return;
    wd_prefetch(course->to.path);
    if (course->mode == WD_PINGPONG) return; // Its index needs the header, which is still on its way.
    wd_prefetch(course->to.path->points + course->cursor);
    wd_prefetch((const char *)(course->to.path->points + course->cursor) + 2 * sizeof(wend_point));
}

// Finishes the agent's tick and returns true, or takes a lane of the batch.
static bool choose_direction(const wend_world *world, wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    if (body->drive->phase == WD_ASLEEP || wd_is_frozen(body)) return true;
    body->drive->hindered = false;
    if (wd_on_rail(body->drive)) {
        wd_rail_advance(body, report);
        return true;
    }
    if (body->course->mode == WD_PLACED) {
        wd_place(&world->orders, body->slot, report);
        return true;
    }
    wd_feel_ground(body);
    return wd_drive_course(body, batch, report);
}

static inline void end_tick(const wd_body *body, wd_report *report)
{
    if (body->drive->hindered && wd_age(body) == 0) wd_note_hindrance(body, report);
    body->store->wake[body->slot] = wd_next_wake(body);
}

static inline vec push_on(const wd_body *body, bool shoved, wd_report *report)
{
    return shoved ? wd_take_shove(&body->store->shove[body->slot], body->dt, report) : (vec){0, 0};
}

static inline void end_free_tick(const wd_body *body, bool shoved, wd_report *report)
{
    if (!shoved && !wd_is_under_way(body)) wd_rest_or_coast(body, report);
    end_tick(body, report);
}

static void integrate(const wd_store *store, const wd_steer_batch *batch, uint32_t lane, wd_report *report)
{
    wd_body body = wd_body_at(store, report->slot);
    bool shoved = wd_is_shoved(store, body.slot);
    wd_steer_apply(batch, lane, &body, push_on(&body, shoved, report));
    end_free_tick(&body, shoved, report);
}

static bool choose_for_vehicle(const wend_world *world, wd_body *body, wd_vehicle_batch *batch, wd_report *report)
{
    if (wd_on_rail(body->drive) && !wd_is_frozen(body) && wd_advance_vehicle(body, report)) return true;
    if (choose_direction(world, body, &batch->steer, report)) return true;
    wd_take_helm(batch, body);
    return false;
}

// In a pass of their own, which other agents do not pay for.
static void move_vehicles(const wend_world *world, wd_report **reports, uint32_t count)
{
    const wd_store *store = &world->state.store;
    wd_vehicle_batch batch;
    batch.steer.count = 0;
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < count; i++) {
        wd_body body = wd_body_at(store, reports[i]->slot);
        if (choose_for_vehicle(world, &body, &batch, reports[i]))
            end_tick(&body, reports[i]);
        else
            reports[lanes++] = reports[i];
    }
    if (lanes > 0) wd_run_vehicles(&batch, world->kernels->drive_vehicles);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        wd_body body = wd_body_at(store, reports[lane]->slot);
        bool shoved = wd_is_shoved(store, body.slot);
        wd_move_vehicle(&batch, lane, &body, push_on(&body, shoved, reports[lane]));
        end_free_tick(&body, shoved, reports[lane]);
    }
}

// The crowd does the rest of this agent's tick.
static void aim_in_crowd(const wend_world *world, wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    body->is_driven = true;
    wd_leave_lane(body);
    bool is_done = wd_check_up(world->state.crowd, body, report) || choose_direction(world, body, batch, report);
    wd_take_aim(world->state.crowd, body, is_done ? NULL : batch, report);
}

static uint32_t keep_news(const wend_world *world, const wd_report *all, uint32_t count, wd_report *kept)
{
    const wd_store *store = &world->state.store;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wd_report report = all[i];
        const wd_course *course = &store->course[report.slot];
        if (report.passed && (course->is_routed || !(world->reports_all_waypoints || course->listeners)))
            report.passed = 0;
        if (report.passed || report.reached || report.shove_ended || report.stalled) kept[kept_count++] = report;
    }
    return kept_count;
}

uint32_t wd_move(const wend_world *world, const uint32_t *slots, uint32_t count, wd_report *reports)
{
    const wd_store *store = &world->state.store;
    wd_report all[WD_MOVE_BATCH];
    wd_report *of_lane[WD_STEER_LANES], *of_vehicle[WD_MOVE_BATCH];
    wd_steer_batch batch;
    batch.count = 0;
    uint32_t lanes = 0, vehicles = 0;

    for (uint32_t i = 0; store->helm && i < count; i++) wd_prefetch(&store->helm[slots[i]]);
    for (uint32_t i = 0; i < RECORDS_AHEAD && i < count; i++) prefetch_records(store, slots[i]);
    for (uint32_t i = 0; i < PATH_AHEAD && i < count; i++) prefetch_path(store, slots[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (i + RECORDS_AHEAD < count) prefetch_records(store, slots[i + RECORDS_AHEAD]);
        if (i + PATH_AHEAD < count) prefetch_path(store, slots[i + PATH_AHEAD]);
        uint32_t slot = slots[i];
        all[i] = wd_blank_report(slot);
        if (slot >= store->count || store->drive[slot].despawned) continue;
        if (wd_is_vehicle(store, slot) && !wd_is_driven(store, slot)) {
            wd_prefetch(&store->heading[slot]);
            of_vehicle[vehicles++] = &all[i];
            continue;
        }
        wd_body body = wd_body_at(store, slot);
        if (wd_is_driven(store, slot))
            aim_in_crowd(world, &body, &batch, &all[i]);
        else if (choose_direction(world, &body, &batch, &all[i]))
            end_tick(&body, &all[i]);
        else
            of_lane[lanes++] = &all[i];
    }
    if (lanes > 0) wd_steer_run(&batch, world->kernels->steer);
    for (uint32_t lane = 0; lane < lanes; lane++) integrate(store, &batch, lane, of_lane[lane]);
    if (vehicles > 0) move_vehicles(world, of_vehicle, vehicles);
    return keep_news(world, all, count, reports);
}
