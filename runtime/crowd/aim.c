// What the crowd takes from a driven avoider's course, and when it next asks.
#include "base/random.h"
#include "crowd/avoid.h"

#define NEW_AIM 0.01 // An aim that moves by this share of its distance cannot wait for the next decision.

vec wd_destination(const wd_body *body)
{
    const wd_course *course = body->course;
    if (body->avoider->is_diverted) return body->store->post[body->slot].goal;
    if (!course->is_routed) return wd_end_of(course);
    const wd_route *route = &body->store->route[body->slot];
    return route->falls_short ? wd_end_of(course) : route->goal;
}

uint32_t wd_goal_digest(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    if (!wd_has_goal(body.course) || body.course->has_moving_goal || wd_repeats(body.course)) return 0;
    const wd_route *route = body.course->is_routed ? &store->route[slot] : &store->blank.route;
    vec goal = body.course->is_routed ? route->goal : wd_end_of(body.course);
    double within = body.course->is_routed ? route->within : body.course->within;
    const double parts[] = {goal.x + 0.0, goal.y + 0.0, within, route->ending};
    return (uint32_t)wd_mix(wd_digest(0, parts, sizeof parts)) | 1;
}

void wd_set_out(wd_store *store, uint32_t slot, uint32_t goal)
{
    if (!store->avoider) return;
    wd_avoider *avoider = &store->avoider[slot];
    bool has_goal = avoider->avoids && wd_has_goal(&store->course[slot]);
    avoider->goal = has_goal ? goal : 0;
    avoider->stance = has_goal ? WD_WALKING : WD_IDLING;
    avoider->heading = avoider->depth = 0;
    avoider->progressed = has_goal ? (uint32_t)store->tick : 0;
    avoider->is_arriving = avoider->is_diverted = avoider->is_pressing = avoider->is_at_heel = false;
    store->post[slot] = store->blank.post;
}

// Whether it cannot come to those who have arrived at its goal in so many ticks.
static bool is_clear_of_gathering(const wd_crowd *crowd, const wd_body *body, double ticks_away, double ticks)
{
    double width = 2 * sqrt(wd_gathering_at(crowd, body->avoider->goal));
    return (ticks_away - ticks) * body->drive->speed * body->dt > width;
}

// How much longer than `ticks` from now it is until a tick that neither packs nor picks neighbours.
static uint32_t ticks_to_lull(const wd_crowd *crowd, uint32_t ticks)
{
    if (crowd->period < WD_LONGEST_PERIOD || crowd->is_hurried) return 0;
    uint32_t age = (crowd->age + ticks) % WD_LONGEST_PERIOD;
    return age == 0 ? 1 : age == WD_LONGEST_PERIOD - 1 ? 2 : 0;
}

// Often enough that it is being watched every tick by the time it nears its point.
static uint32_t ticks_to_checkup(const wd_crowd *crowd, const wd_body *body, double ticks_away)
{
    const wd_avoider *avoider = body->avoider;
    uint32_t turn = body->now + (uint32_t)body->store->id[body->slot] / 4;
    // One that takes turns passes the bends of its route by itself.
    if (wd_is_confined(body->store, body->slot) && !avoider->is_arriving && wd_has_path(body->course) &&
        wd_is_on_a_leg(body->course) && body->course->cursor < body->course->to.last) {
        uint32_t every = (body->store->walker[body->slot].is_cruising ? 2 : 1) * WD_CHECKUP_TICKS;
        return every - turn % every;
    }
    // One that is getting on towards a far point has nothing to reconsider.
    bool is_calm = body->course->mode == WD_POINT && !body->course->has_moving_goal && !avoider->is_watched &&
                   body->store->progress[body->slot].waited == 0 &&
                   is_clear_of_gathering(crowd, body, ticks_away, 2 * WD_CALM_CHECKUP_TICKS) &&
                   ticks_away > 2 * WD_CALM_CHECKUP_TICKS + 1 / (body->drive->accel * body->dt);
    uint32_t in_turn =
        is_calm ? WD_CALM_CHECKUP_TICKS - turn % WD_CALM_CHECKUP_TICKS : WD_CHECKUP_TICKS - turn % WD_CHECKUP_TICKS;
    in_turn += ticks_to_lull(crowd, in_turn);
    if (avoider->within < 0) return vec_is_zero(avoider->aim) ? 1 : in_turn;
    return (uint32_t)clamp(ticks_away - 1, 1, in_turn);
}

void wd_take_aim(const wd_crowd *crowd, const wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    const wd_store *store = body->store;
    uint32_t slot = body->slot;
    wd_avoider *avoider = &store->avoider[slot];
    vec old_aim = avoider->aim;
    bool was_point = avoider->within >= 0;
    avoider->aim = (vec){0, 0};
    avoider->exit_braking = 0;
    avoider->within = -1;
    avoider->best_cost = 1;
    double ticks_away = 0;
    uint32_t lane = batch ? --batch->count : 0;
    if (batch && !avoider->is_arriving) {
        vec aim = {batch->aim_x[lane], batch->aim_y[lane]};
        avoider->exit_braking = batch->exit_braking[lane];
        avoider->within = batch->within[lane];
        if (avoider->within >= 0) avoider->best_cost = batch->best_cost[lane];
        if (avoider->within >= 0) ticks_away = vec_length(aim) - avoider->within;
        avoider->aim = avoider->within < 0 ? aim
                                           : vec_add_scaled(body->piece->origin, aim,
                                                            body->drive->speed * body->dt / avoider->best_cost);
    }
    double step = body->drive->speed * body->dt / avoider->best_cost;
    avoider->is_watched = avoider->within < 0 ? was_point || !vec_equal(old_aim, avoider->aim)
                                              : ticks_away < WD_CHECKUP_TICKS + 1 / (body->drive->accel * body->dt) ||
                                                    vec_distance(old_aim, avoider->aim) > NEW_AIM * ticks_away * step;
    if (report->reached) report->stalled = false;
    wd_fill_aim(crowd, body);
    if (wd_age(body) == 0) store->lanes.states[avoider->place] = WD_LANE_PLACED;
    if (batch && !wd_is_under_way(body) && avoider->within < 0 && vec_is_zero(avoider->aim))
        wd_rest_or_coast(body, report);
    store->wake[slot] =
        body->now +
        (body->drive->phase == WD_ASLEEP ? 0 : ticks_to_checkup(crowd, body, ticks_away - body->course->corner / step));
}
