// What a course does differently in a crowd.
#include "motion/footing.h"
#include "traffic/traffic.h"

#define TOUCH 1.15   // As a share of the two radii.
#define LANDING 0.25 // Of the step from which it can stop: so near that nobody sees it put on its goal.
#define PASSING 3    // Radii: how much further off a point that others press on counts as passed.

static wd_company company_of(const wd_crowd *crowd, const wd_avoider *avoider, uint32_t now)
{
    const wd_lane *lanes = crowd->now.lanes;
    const vec32 *offsets = crowd->now.offsets, *steps = crowd->now.steps;
    uint32_t at = avoider->place / WD_PACK, lane = avoider->place % WD_PACK;
    wd_company found = {.is_in_jam = wd_rank_at(crowd, at, 2)->share[lane] > 0, .news_age = now - avoider->progressed};
    for (uint32_t i = 0; i < crowd->now.packs[at].near; i++) {
        const wd_rank *rank = wd_rank_at(crowd, at, i);
        if (rank->share[lane] == 0) continue;
        uint32_t other = rank->neighbour[lane];
        vec moved = vec_sub(vec_widen(offsets[other]), vec_widen(offsets[avoider->place]));
        vec way = vec_add((vec){rank->apart_x[lane], rank->apart_y[lane]}, moved);
        double reach = TOUCH * rank->reach[lane];
        bool touches = vec_dot(way, way) < reach * reach;
        uint32_t age = now - lanes[other].progressed;
        found.news_age = age < found.news_age ? age : found.news_age;
        found.touching += touches;
        if (!touches || lanes[other].goal != avoider->goal) continue;
        found.sharing++;
        found.has_resting_one |= steps[other].x == 0 && steps[other].y == 0;
    }
    return found;
}

// A point that others are pressing on counts as passed from a little further off, and a route's as soon as the next
// is in sight.
static void pass_crowded_point(const wd_body *body, const wd_company *near, wd_report *report)
{
    wd_vertex vertex = wd_current_vertex(body->course);
    if (vertex.is_end) return;
    vec position = body->piece->origin;
    bool passes =
        near->touching > 0 && vec_distance(position, vertex.point) <= body->course->corner + PASSING * *body->radius;
    if (body->course->is_routed && !body->course->has_moving_goal && body->cells) {
        vec next = wd_vertex_at(body->course, vertex.next).point;
        passes =
            (body->cells->routes.unusual == 0 || passes) && wd_is_clear(body->cells, position, next, *body->radius);
    }
    if (passes) wd_pass(body->course, &vertex, report);
}

static void judge(const wd_crowd *crowd, const wd_body *body, wd_avoider *avoider, double seconds, wd_report *report)
{
    bool is_getting_on = wd_is_getting_on(body);
    if (is_getting_on) avoider->progressed = body->now;
    if (is_getting_on && !wd_has_path(body->course) && wd_outside_cluster(crowd, body) > 0) return;
    wd_company near = company_of(crowd, avoider, body->now);
    avoider->progressed = body->now - near.news_age;
    if (wd_has_path(body->course)) pass_crowded_point(body, &near, report);
    avoider->is_arriving = wd_judge_arrival(crowd, body, &near);
    if (!avoider->is_arriving && !is_getting_on) wd_note_waiting(body, &near, seconds, report);
}

bool wd_check_up(const wd_crowd *crowd, const wd_body *body, wd_report *report)
{
    wd_avoider *avoider = &body->store->avoider[body->slot];
    double seconds = lesser(body->now - avoider->checked, WD_CALM_CHECKUP_TICKS) * body->dt;
    avoider->checked = body->now;
    if (body->drive->phase == WD_ASLEEP || !wd_is_under_way(body)) return false;
    if (!avoider->is_arriving) judge(crowd, body, avoider, seconds, report);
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
    if (can_rest && vertex.within == 0 &&
        vec_length(step) <= LANDING * lesser(stick_step, 1) * body->speed * body->dt &&
        !(body->cells && wd_slide(body->cells, body->piece->origin, &step, *body->radius, NULL))) {
        wd_stand_at(body, vertex.point);
        body->store->lanes.states[avoider->place] = WD_LANE_PLACED;
    }
    return false;
}
