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
    if (store->helm) {
        wd_prefetch(&store->helm[slot]);
        wd_prefetch(&store->heading[slot]);
    }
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
    if (wd_on_rail(body->drive) && !wd_is_vehicle(body->store, body->slot)) {
        wd_rail_advance(body, report);
        return true;
    }
    if (wd_on_rail(body->drive) && wd_advance_vehicle(body, report)) return true;
    if (body->course->mode == WD_PLACED) {
        wd_place(&world->orders, body->slot, report);
        return true;
    }
    wd_feel_ground(body);
    return wd_drive_course(body, batch, report);
}

static void end_tick(const wd_body *body, wd_report *report)
{
    if (body->drive->hindered && wd_age(body) == 0) wd_note_hindrance(body, report);
    body->store->wake[body->slot] = wd_next_wake(body);
}

// With `vehicles`, the lane is one of theirs.
static void integrate(const wd_store *store, const wd_steer_batch *batch, const wd_vehicle_batch *vehicles,
                      uint32_t lane, wd_report *report)
{
    wd_body body = wd_body_at(store, report->slot);
    wd_course detour;
    wd_obey_hold(&body, &detour);
    bool shoved = wd_is_shoved(store, body.slot);
    vec push = shoved ? wd_take_shove(&store->shove[body.slot], body.dt, report) : (vec){0, 0};
    if (vehicles)
        wd_move_vehicle(vehicles, lane, &body, push);
    else
        wd_steer_apply(batch, lane, &body, push);
    if (!shoved && !wd_is_under_way(&body)) wd_rest_or_coast(&body, report);
    end_tick(&body, report);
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
        if ((report.reached || report.stalled) && wd_is_held(store, report.slot))
            report.reached = report.stalled = false;
        if (report.passed || report.reached || report.shove_ended || report.stalled) kept[kept_count++] = report;
    }
    return kept_count;
}

uint32_t wd_move(const wend_world *world, const uint32_t *slots, uint32_t count, wd_report *reports)
{
    const wd_store *store = &world->state.store;
    wd_report all[WD_MOVE_BATCH];
    wd_report *of_lane[WD_STEER_LANES], *of_vehicle[WD_STEER_LANES];
    wd_steer_batch batch;
    wd_vehicle_batch vehicles;
    batch.count = vehicles.steer.count = 0;
    uint32_t lanes = 0, vehicle_lanes = 0;

    for (uint32_t i = 0; i < RECORDS_AHEAD && i < count; i++) prefetch_records(store, slots[i]);
    for (uint32_t i = 0; i < PATH_AHEAD && i < count; i++) prefetch_path(store, slots[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (i + RECORDS_AHEAD < count) prefetch_records(store, slots[i + RECORDS_AHEAD]);
        if (i + PATH_AHEAD < count) prefetch_path(store, slots[i + PATH_AHEAD]);
        uint32_t slot = slots[i];
        all[i] = wd_blank_report(slot);
        if (slot >= store->count || store->drive[slot].despawned) continue;
        wd_body body = wd_body_at(store, slot);
        wd_course detour;
        wd_obey_hold(&body, &detour);
        bool is_vehicle = wd_is_vehicle(store, slot);
        if (wd_is_driven(store, slot)) {
            aim_in_crowd(world, &body, &batch, &all[i]);
        } else if (choose_direction(world, &body, is_vehicle ? &vehicles.steer : &batch, &all[i])) {
            end_tick(&body, &all[i]);
        } else if (is_vehicle) {
            wd_take_helm(&vehicles, &body);
            of_vehicle[vehicle_lanes++] = &all[i];
        } else {
            of_lane[lanes++] = &all[i];
        }
    }
    if (lanes > 0) wd_steer_run(&batch, world->kernels->steer);
    for (uint32_t lane = 0; lane < lanes; lane++) integrate(store, &batch, NULL, lane, of_lane[lane]);
    if (vehicle_lanes > 0) wd_run_vehicles(&vehicles, world->kernels->drive_vehicles);
    for (uint32_t lane = 0; lane < vehicle_lanes; lane++) integrate(store, NULL, &vehicles, lane, of_vehicle[lane]);
    return keep_news(world, all, count, reports);
}
