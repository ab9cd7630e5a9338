// chase. With a clear way, it sets a stick that intercepts a moving quarry, or lands by a resting one. Otherwise it
// asks for a route, as go_to does.
#include "base/random.h"
#include "order/think.h"
#include "terrain/sweep.h"
#include "traffic/traffic.h"

#define LONGEST_LEAD 2.0    // Seconds.
#define SHORT_OF_WALL 0.9   // The share of the way to a wall that a lead may take, so that the point is free.
#define LONGEST_DASH 16.0   // Cells: from further off, a road or a portal may be better than a clear way.
#define STALE_SHARE 0.25    // A route is stale once the goal has moved by this share of what remains of it,
#define STALE_HINDRANCE 1.0 // or after being held up for this share of its patience.
#define HEEL 1.25           // Times the two radii: how near an avoider follows another, which it would otherwise push.
#define FIDGET 0.5          // Radii: a resting quarry that is nudged by less is still where its pursuers gather.
#define RETRY_SECONDS 1.0   // One that has found no room in range looks again so often.

// The distance that it keeps, if it has none to arrive at.
static double heel_of(const wd_thinker *thinker)
{
    const wd_store *store = thinker->body.store;
    uint32_t own = thinker->body.slot;
    if (thinker->goal->distance >= 0 || !wd_avoids(store, own)) return 0;
    uint32_t other = wd_store_find(store, thinker->goal->other);
    if (!wd_avoids(store, other) || (store->avoider[own].ignores & wd_tags_of(store, other)) ||
        (store->avoider[other].ignores & wd_tags_of(store, own)))
        return 0;
    return HEEL * (store->radius[own] + store->radius[other]);
}

static bool is_way_clear(const wd_thinker *thinker, vec to)
{
    const wd_body *body = &thinker->body;
    const wd_cells *cells = body->cells;
    vec from = thinker->position;
    if (!cells) return true;
    double distance = vec_distance(from, to);
    vec at = wd_to_cells(cells, from);
    double cost =
        wd_price_at(cells, (int)clamp(at.x, 0, cells->width - 1), (int)clamp(at.y, 0, cells->height - 1)).route;
    if (distance > LONGEST_DASH * cells->cell) {
        if (wd_least_walk(body->store->grid, cells, from, to) < distance) return false;
        cost = cells->routes.least;
    }
    if (cost >= 1 && wd_is_plain(cells, from, to, *body->radius)) return true;
    return wd_is_clear(cells, from, to, *body->radius) && wd_is_line_as_cheap(cells, from, to, cost);
}

// Where the quarry will be in the time it takes to get to where it is, short of any wall.
static vec lead_point(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    double seconds = lesser(vec_distance(thinker->position, quarry.position) / body->speed, LONGEST_LEAD);
    vec step = vec_sub(vec_within_limits(vec_add_scaled(quarry.position, quarry.velocity, seconds)), quarry.position);
    if (!body->cells || vec_is_zero(step)) return vec_add(quarry.position, step);
    double share = wd_first_contact(body->cells, quarry.position, step, *body->radius).share;
    return vec_add_scaled(quarry.position, step, share > 1 ? 1 : SHORT_OF_WALL * share);
}

// Matches the quarry's velocity, and spends the rest of the stick on closing in, no faster than it can brake.
static vec intercept(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    vec way = vec_sub(quarry.position, thinker->position), bearing = wd_unit_or(way, (vec){0, 0});
    vec pace = vec_div(quarry.velocity, body->speed), lead = lead_point(thinker, quarry);
    double along = vec_dot(pace, bearing), across = vec_cross(pace, bearing),
           seconds = greater(vec_length(way) - heel_of(thinker), 0) / body->speed;
    double most = fabs(across) < 1 ? sqrt(1 - across * across) - along : 0;
    if (!is_way_clear(thinker, lead)) return bearing;
    if (most <= 0) return wd_unit_or(vec_sub(lead, thinker->position), pace); // It is too fast to be cut off.
    double gentle = sqrt(seconds / greater(wd_braking_seconds(body), body->dt));
    return vec_add_scaled(pace, bearing, lesser(most, lesser(gentle, seconds / body->dt)));
}

static void aim(wd_orders *orders, uint32_t slot, wd_course_mode mode, vec goal, float within)
{
    if (mode == WD_UNPLANNED && wd_has_path(&orders->store->course[slot])) {
        orders->store->route[slot].within = within;
        wd_forget_progress(orders->store, slot);
        wd_redirect(orders->store, orders->planner, slot, goal);
        return;
    }
    wd_rouse(orders->store, slot);
    wd_set_point(&orders->store->course[slot], mode, goal);
    orders->store->course[slot].within = within;
    wd_begin_course(orders, slot);
}

// A crowd may have brought it to rest early.
static bool has_stopped_short(const wd_thinker *thinker, vec goal, double within)
{
    return thinker->body.drive->phase == WD_ASLEEP && !wd_hop_ahead(thinker->body.course, 0) &&
           vec_distance(thinker->position, goal) > within;
}

static bool needs_route(const wd_thinker *thinker, vec goal, double within)
{
    const wd_body *body = &thinker->body;
    if (!wd_has_path(body->course)) return !wd_awaits_route(body->course);
    if (body->store->route[body->slot].is_wanted) return false;
    return vec_distance(goal, body->store->route[body->slot].goal) >
               STALE_SHARE * wd_remaining(body->course, thinker->position) ||
           body->store->progress[body->slot].waited >= STALE_HINDRANCE || has_stopped_short(thinker, goal, within);
}

static bool is_close_behind(const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    double reach = (body->speed + vec_length(quarry.velocity)) * (2 * thinker->interval + wd_braking_seconds(body));
    return vec_distance(thinker->position, quarry.position) < reach;
}

// Only nearby, as the quarry may be far into ground that is wall to this class.
static void find_room_by(const wd_body *body, vec *point)
{
    vec at = wd_to_cells(body->cells, *point);
    wd_find_room_near(body->cells, point, *body->radius, wd_box_around(&body->cells->walls, at, at, LONGEST_DASH));
}

// On ground that is wall to the chaser, which can then only look for a spot in range, as an archer does by a lake.
static bool is_out_of_bounds(const wd_thinker *thinker, vec quarry)
{
    const wd_cells *cells = thinker->body.cells;
    if (!cells || thinker->goal->distance < 0) return false;
    vec at = wd_to_cells(cells, quarry);
    return wd_bit(&cells->walls, wd_cell_within(at.x, cells->width), wd_cell_within(at.y, cells->height));
}

// Avoiders gather round a resting quarry as round any goal. Returns whether this one is to be left to that.
static bool is_gathering(wd_orders *orders, const wd_thinker *thinker, wd_glimpse quarry)
{
    const wd_body *body = &thinker->body;
    wd_store *store = orders->store;
    if (!wd_avoids(store, body->slot) || !body->avoider->goal || !wd_has_goal(body->course) ||
        !vec_is_zero(quarry.velocity) || vec_distance(wd_destination(body), quarry.position) > FIDGET * *body->radius)
        return false;
    wd_progress *progress = &store->progress[body->slot];
    if (body->drive->phase != WD_ASLEEP || wd_hop_ahead(body->course, 0) || wd_awaits_route(body->course))
        return body->avoider->is_diverted || (!body->course->is_routed && is_way_clear(thinker, quarry.position));
    if (thinker->goal->distance < 0) return true;
    progress->still += (float)thinker->interval;
    return progress->is_short && progress->still < RETRY_SECONDS;
}

static void set_out(wd_orders *orders, const wd_thinker *thinker, wd_glimpse quarry)
{
    const double parts[] = {(double)thinker->goal->other, thinker->goal->distance};
    uint32_t goal = vec_is_zero(quarry.velocity) ? (uint32_t)wd_mix(wd_digest(0, parts, sizeof parts)) | 1 : 0;
    wd_set_out(orders->store, thinker->body.slot, goal);
    if (heel_of(thinker) > 0) orders->store->avoider[thinker->body.slot].is_at_heel = true;
}

// Between its turns, it thinks only if it is close behind.
static void choose_course(wd_orders *orders, const wd_thinker *thinker, bool is_its_turn)
{
    const wd_body *body = &thinker->body;
    wd_glimpse quarry;
    if (!wd_glimpse_other(thinker, &quarry) || !(is_its_turn || is_close_behind(thinker, quarry))) return;

    vec centre = quarry.position; // A small quarry may stand where the chaser does not fit.
    bool is_offshore = is_out_of_bounds(thinker, centre);
    if (body->cells && !is_offshore) find_room_by(body, &quarry.position);
    if (is_gathering(orders, thinker, quarry)) return;
    double slack = greater(thinker->goal->distance, heel_of(thinker)) - vec_distance(centre, quarry.position);
    float within = wd_course_length(greater(slack, 0));
    bool is_diverted = wd_is_diverted(body->store, body->slot);

    if (is_offshore || !is_way_clear(thinker, quarry.position)) {
        vec goal = is_offshore ? centre : lead_point(thinker, quarry);
        if (!is_diverted && !needs_route(thinker, goal, within)) return;
        aim(orders, body->slot, WD_UNPLANNED, goal, within);
    } else if (!vec_is_zero(quarry.velocity)) {
        wd_set_stick(orders->store, body->slot, intercept(thinker, quarry));
    } else if (body->course->mode != WD_POINT || !vec_equal(body->course->to.point, quarry.position) ||
               has_stopped_short(thinker, quarry.position, within)) {
        aim(orders, body->slot, WD_POINT, quarry.position, within);
    } else {
        return;
    }
    set_out(orders, thinker, quarry);
}

static wend_status think(wd_orders *orders, const uint32_t *slots, size_t count)
{
    wd_store *store = orders->store;
    for (size_t i = 0; i < count; i++) {
        bool is_its_turn = wd_has_turn(store, slots[i]);
        if ((!is_its_turn && store->course[slots[i]].mode != WD_STICK) || !wd_can_move(store, slots[i])) continue;
        wd_thinker thinker = wd_thinker_at(orders, slots[i]);
        choose_course(orders, &thinker, is_its_turn);
        store->task[slots[i]].is_fresh = false;
    }
    return WEND_OK;
}

// To reach the end of a course, or to stall on it, means nothing while the quarry may move.
static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    wd_store *store = orders->store;
    if (news == WD_REACHED && wd_avoids(store, slot) && store->avoider[slot].goal) {
        store->avoider[slot].stance = WD_GATHERED;
        store->progress[slot].still = 0;
    }
    return news == WD_REACHED || news == WD_STALLED ? WD_GOES_ON : wd_see_course_through(orders, slot, news);
}

static wd_outcome judge(const wd_store *store, uint32_t slot) { return wd_judge_pursuit(store, slot, true); }

static double remaining(const wd_store *store, uint32_t slot)
{
    const wd_course *course = &store->course[slot];
    return wd_has_path(course) ? wd_remaining(course, wd_position_at(store, slot))
                               : greater(0, wd_distance_to_other(store, slot));
}

const wd_kind wd_chase_kind = {
    .name = "chase",
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_STICK) | WD_MODE(WD_POINT) | WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .start = wd_keep_stick,
    .think = think,
    .judge = judge,
    .react = react,
    .remaining = remaining,
};
