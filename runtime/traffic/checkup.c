// What a course does differently in a crowd.
#include "motion/footing.h"
#include "motion/pivot.h"
#include "traffic/judges.h"

#define LANDING 0.25     // Of the step from which it can stop: so near that nobody sees it put on its goal.
#define JOSTLE 0.1       // Of a full step: a push that keeps it from landing by itself.
#define ROUNDING 0x1p-19 // Of its radius and a step, which bound its offset in a lane.
#define PASSING 3        // Radii: how much further off a point that others press on counts as passed.

static void find_company(wd_checkup *check)
{
    const wd_crowd *crowd = check->crowd;
    const wd_body *body = check->body;
    const vec32 *offsets = crowd->now.offsets;
    uint32_t place = check->avoider->place, at = place / WD_PACK, lane = place % WD_PACK;
    vec from = body->piece->origin;
    for (uint32_t i = 0; i < crowd->now.packs[at].neighbours; i++) {
        const wd_rank *rank = wd_rank_at(crowd, at, i);
        if (rank->share[lane] == 0) continue;
        uint32_t other = rank->neighbour[lane];
        vec moved = vec_sub(vec_widen(offsets[other]), vec_widen(offsets[place]));
        vec way = vec_add((vec){rank->apart_x[lane], rank->apart_y[lane]}, moved);
        if (body->cells && !wd_is_clear(body->cells, from, vec_add(from, way), 0)) continue;
        check->near[check->count++] = (wd_companion){&crowd->now.lanes[other], way,   vec_length(way),
                                                     rank->reach[lane],        other, rank->share[lane] >= 1};
    }
}

// Whether it stands beside one who is on the point, or is near the point and in a press.
static bool is_kept_from(const wd_checkup *check, vec point)
{
    const wd_body *body = check->body;
    vec way = vec_sub(point, body->piece->origin);
    bool is_near = vec_length(way) <= body->course->corner + PASSING * *body->radius;
    for (const wd_companion *other = check->near; other < check->near + check->count; other++)
        if (wd_is_at_side(other) && (is_near || vec_distance(other->way, way) < other->reach)) return true;
    return false;
}

// A route's point also counts as passed once the next is in sight, unless the route has a reason for its bend.
static void pass_crowded_point(const wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_vertex vertex = wd_current_vertex(body->course);
    if (vertex.is_end || (check->is_confined && body->course->is_routed)) return;
    bool passes = is_kept_from(check, vertex.point);
    if (body->course->is_routed && body->cells) {
        bool may_cut = body->cells->routes.unusual == 0 && !body->course->has_moving_goal &&
                       !body->store->route[body->slot].is_priced;
        passes = (may_cut || passes) && wd_is_clear(body->cells, body->piece->origin,
                                                    wd_vertex_at(body->course, vertex.next).point, *body->radius);
    }
    if (passes) wd_pass(body->course, &vertex, check->report);
}

static void judge(const wd_crowd *crowd, const wd_body *body, double seconds, wd_report *report)
{
    const wd_store *store = body->store;
    wd_checkup check; // Its list of companions is not cleared, as most never need it.
    check.crowd = crowd;
    check.body = body;
    check.avoider = &store->avoider[body->slot];
    check.progress = &store->progress[body->slot];
    check.report = report;
    check.seconds = seconds;
    check.count = 0;
    wd_measure_progress(&check);
    if (wd_is_carefree(&check) && !wd_has_path(body->course) && wd_is_far_from_goal(&check)) {
        if (check.is_gaining && check.avoider->depth == 0) check.avoider->progressed = body->now;
        return;
    }
    check.is_confined = wd_is_confined(store, body->slot);
    if (check.is_striding && check.is_confined && body->course->is_routed && !wd_heads_for_portal(body->course) &&
        wd_is_far_from_goal(&check)) {
        wd_walk_freely(&check);
        return;
    }
    find_company(&check);
    if (wd_has_path(body->course)) pass_crowded_point(&check);
    check.progress->is_short = false;
    check.avoider->is_arriving = wd_judge_arrival(&check);
    if (check.avoider->is_arriving) check.avoider->progressed = body->now;
    if (!check.avoider->is_arriving)
        wd_judge_waiting(&check);
    else if (!wd_heads_for_portal(body->course))
        check.avoider->stance = WD_GATHERED;
}

static bool is_jostled(const wd_body *body)
{
    if (!wd_is_confined(body->store, body->slot)) return false;
    double full_step = body->speed * body->dt;
    return vec_distance(vec_widen(body->look->step), vec_scale(vec_widen(body->drive->direction), full_step)) >
           JOSTLE * full_step;
}

// A vehicle that nobody pushes has to drive all the way, but for what 32 bits leave of it.
static bool is_beside_vehicle(const wd_body *body, vec way)
{
    if (!wd_is_vehicle(body->store, body->slot)) return false;
    vec nose = wd_nose(body);
    return vec_distance(way, vec_scale(nose, vec_length(way))) > ROUNDING * (*body->radius + body->speed * body->dt);
}

bool wd_check_up(const wd_crowd *crowd, const wd_body *body, wd_report *report)
{
    wd_avoider *avoider = &body->store->avoider[body->slot];
    double seconds = lesser(body->now - avoider->checked, WD_CALM_CHECKUP_TICKS) * body->dt;
    avoider->checked = body->now;
    if (body->drive->phase == WD_ASLEEP || !wd_is_under_way(body)) return false;
    if (avoider->is_arriving) avoider->is_arriving = wd_is_still_arriving(crowd, body);
    if (!avoider->is_arriving) judge(crowd, body, seconds, report);
    wd_vertex vertex = wd_current_vertex(body->course);
    double stick_step = body->drive->accel * body->dt;
    bool can_rest = wd_can_rest(body);
    if (avoider->is_arriving && can_rest) {
        wd_record_tick(body, body->drive->direction, (vec32){0, 0}, (vec){0, 0});
        if (vertex.is_end) wd_pass(body->course, &vertex, report);
        body->drive->phase = WD_ASLEEP;
        report->reached = true;
        return true;
    }
    // Steering in 32 bits gets within a hair of a point. This lands on it.
    vec step = vec_sub(vertex.point, body->piece->origin);
    // In a crush it would never come to rest, so there it stops dead as soon as a step takes it on to its goal.
    bool is_crushed = vertex.is_end && is_jostled(body) && !vec_is_zero(step);
    double steps = is_crushed ? 1 : can_rest ? LANDING * lesser(stick_step, 1) : -1;
    if (steps < 1 && is_beside_vehicle(body, step)) return false;
    if (vertex.within == 0 && steps >= 0 && vec_length(step) <= steps * body->speed * body->dt &&
        !(body->cells && wd_slide(body->cells, body->piece->origin, &step, *body->radius, NULL))) {
        wd_stand_at(body, vertex.point);
        // These arrive a tick later: the step is drawn, and a vehicle does not turn to its facing along with it.
        bool is_done = is_crushed || (vertex.is_end && wd_is_vehicle(body->store, body->slot) && !vec_is_zero(step));
        if (is_done) wd_record_tick(body, body->drive->direction, (vec32){0, 0}, step);
        body->store->lanes.states[avoider->place] = WD_LANE_PLACED;
        return is_done;
    }
    return false;
}
