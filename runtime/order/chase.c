// chase. With a clear way, it holds a stick that intercepts a moving quarry, or lands by a resting one. Otherwise it
// asks for a route, as go_to does.
#include "terrain/sweep.h"
#include "motion/course.h"
#include "order/orders.h"
#include "order/thought.h"

#define LONGEST_LEAD 2.0    // Seconds.
#define STALE_SHARE 0.25    // A route is stale once the goal has moved by this share of what remains of it,
#define STALE_HINDRANCE 1.0 // or after these seconds of being held up.

static bool is_way_clear(const wd_thinker *thinker, vec to)
{
    const wd_body *body = &thinker->body;
    if (!body->cells || wd_is_plain(body->cells, thinker->position, to, *body->radius)) return true;
    return wd_is_clear(body->cells, thinker->position, to, *body->radius) &&
           wd_share_of_cost(body->cells, thinker->position, to, wd_cost_at(body->cells, thinker->position)) == 1;
}

// Where the quarry will be in the time it takes to get to where it is, short of any wall.
static vec lead_point(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    double seconds = lesser(vec_distance(thinker->position, quarry.position) / body->speed, LONGEST_LEAD);
    vec step = vec_sub(vec_within_limits(vec_add_scaled(quarry.position, quarry.velocity, seconds)), quarry.position);
    if (!body->cells || vec_is_zero(step)) return vec_add(quarry.position, step);
    double share = wd_first_contact(body->cells, quarry.position, step, *body->radius).share;
    return vec_add_scaled(quarry.position, step, share > 1 ? 1 : 0.9 * share);
}

// Matches the quarry's velocity, and spends the rest of the stick on closing in, no faster than it can brake.
static vec intercept(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    vec way = vec_sub(quarry.position, thinker->position), bearing = wd_unit_or(way, (vec){0, 0});
    vec pace = vec_div(quarry.velocity, body->speed), lead = lead_point(thinker, quarry);
    double along = vec_dot(pace, bearing), across = vec_cross(pace, bearing), seconds = vec_length(way) / body->speed;
    double most = fabs(across) < 1 ? sqrt(1 - across * across) - along : 0;
    if (!is_way_clear(thinker, lead)) return bearing;
    if (most <= 0) return wd_unit_or(vec_sub(lead, thinker->position), pace); // It is too fast to be cut off.
    double gentle = sqrt(seconds / greater(wd_braking_seconds(body), body->dt));
    return vec_add_scaled(pace, bearing, lesser(most, lesser(gentle, seconds / body->dt)));
}

static void aim(wd_store *store, uint32_t slot, uint8_t mode, vec goal, float within)
{
    wd_order *order = &store->order[slot];
    wd_rouse(store, slot);
    if (wd_has_path(order)) wend_path_release(order->path);
    order->mode = mode;
    order->target = goal;
    order->within = within;
    if (store->errand) wd_begin_errand(store, slot);
}

// A crowd may have brought it to rest early.
static bool has_stopped_short(const wd_thinker *thinker, vec goal, double within)
{
    return thinker->body.drive->phase == WD_ASLEEP && vec_distance(thinker->position, goal) > within;
}

static bool needs_route(const wd_store *store, const wd_thinker *thinker, vec goal, double within)
{
    const wd_order *order = thinker->body.order;
    if (!wd_has_path(order)) return !wd_awaits_route(order);
    const wd_errand *errand = &store->errand[thinker->slot];
    return vec_distance(goal, errand->goal) > STALE_SHARE * wd_remaining(order, thinker->position) ||
           errand->waited >= STALE_HINDRANCE || has_stopped_short(thinker, goal, within);
}

static bool is_close_behind(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    double reach = (body->speed + vec_length(quarry.velocity)) * (2 * thinker->interval + wd_braking_seconds(body));
    return body->order->mode == WD_BY_STICK && vec_distance(thinker->position, quarry.position) < reach;
}

void wd_think_chase(wd_store *store, const wd_thinker *thinker, bool is_its_turn)
{
    const wd_body *body = &thinker->body;
    wd_glimpse quarry;
    if (!is_its_turn && body->order->mode != WD_BY_STICK) return;
    if (!wd_glimpse_other(store, thinker, &quarry) || !(is_its_turn || is_close_behind(thinker, quarry))) return;

    vec centre = quarry.position; // A small quarry may stand where the chaser does not fit.
    if (body->cells) wd_find_room(body->cells, &quarry.position, *body->radius);
    double slack = thinker->intent->within - vec_distance(centre, quarry.position);
    float within = float_below(clamp(slack, 0, 4 * WEND_MAX_COORDINATE));

    if (!is_way_clear(thinker, quarry.position)) {
        vec goal = lead_point(thinker, quarry);
        if (needs_route(store, thinker, goal, within)) aim(store, thinker->slot, WD_UNPLANNED, goal, within);
    } else if (!vec_is_zero(quarry.velocity)) {
        wd_set_stick(store, thinker->slot, intercept(thinker, quarry));
    } else if (body->order->mode != WD_BY_POINT || !vec_equal(body->order->target, quarry.position) ||
               has_stopped_short(thinker, quarry.position, within)) {
        aim(store, thinker->slot, WD_BY_POINT, quarry.position, within);
    }
}
