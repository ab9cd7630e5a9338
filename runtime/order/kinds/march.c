// An order of a group that marches. While it does, it keeps its kind but goes by this table: the member steers for its
// place, or asks for a route there. Once it is dismissed, the same order takes it to its slot as any other would.
#include "order/marchers.h"
#include "order/think.h"
#include "traffic/traffic.h"

#define CLOSING_STEPS 2.0 // Of the march: the time in which a member makes up a small gap.
#define SIGHT 0.5         // The share of its radius that must fit on the way to its place. It slides past the rest.
#define FAR 3.0           // Spacings: from further off it goes by a route, which knows of ground, portals and traffic.
#define STALE_SHARE 0.5   // A route is stale once the place has moved by this share of what remains of it.
#define AT_EASE 0.15      // Spacings from a place that is at rest, within which it does not stir.
#define NO_STEP_BACK 0.5  // Spacings ahead of its place, within which it waits for that.

wend_status wd_give_march(wd_orders *orders, uint32_t slot, wend_order_kind kind, vec goal, const wend_goal_def *ending,
                          const wend_order_def *def, wend_order_id *out)
{
    wd_order order = {0,
                      {.kind = (uint8_t)kind, .is_marching = true},
                      wd_goal_to(goal, ending, def),
                      {.mode = WD_STICK, .has_moving_goal = true, .listeners = def->waypoints ? WD_ORDER_LISTENS : 0}};
    return wd_give(orders, slot, order, def->queue, out);
}

void wd_tell_marcher(wd_store *store, uint32_t slot, wd_marching news)
{
    if (news.in_step != store->marching[slot].in_step) wd_disturb_crowd(store, slot);
    store->marching[slot] = news;
}

void wd_aim_marcher(wd_orders *orders, uint32_t slot, wd_course_mode mode, vec goal, float within)
{
    wd_store *store = orders->store;
    wd_rouse(store, slot);
    wd_set_point(&store->course[slot], mode, goal);
    store->course[slot].within = within;
    store->course[slot].has_moving_goal = store->task[slot].is_marching;
    wd_begin_course(orders, slot);
    wd_set_out(store, slot, wd_avoids(store, slot) ? wd_goal_digest(store, slot) : 0);
}

void wd_dismiss(wd_orders *orders, uint32_t slot)
{
    wd_store *store = orders->store;
    const wd_goal *goal = &store->goal[slot];
    store->task[slot].is_marching = false;
    wd_tell_marcher(store, slot, store->blank.marching);
    bool plans = store->task[slot].kind == WEND_ORDER_GO_TO;
    wd_aim_marcher(orders, slot, plans ? WD_UNPLANNED : WD_POINT, goal->point, (float)goal->distance);
    if (wd_kind_of(store, slot)->start) wd_kind_of(store, slot)->start(orders, slot);
}

static void take_route(wd_orders *orders, const wd_body *body, vec position, vec place)
{
    const wd_course *course = body->course;
    const wd_route *route = &orders->store->route[body->slot];
    if (!course->is_routed) {
        wd_aim_marcher(orders, body->slot, WD_UNPLANNED, place, 0);
    } else if (wd_has_path(course) && !route->is_wanted && !wd_heads_for_portal(course) &&
               vec_distance(route->goal, place) > STALE_SHARE * wd_remaining(course, position)) {
        wd_forget_progress(orders->store, body->slot);
        wd_redirect(orders->store, orders->planner, body->slot, place);
    }
}

// It moves as its place does, and closes what gap there is no faster than it could brake.
static vec stick_for(const wd_step *step, const wd_stride *one, const wd_body *body)
{
    double leeway = step->leeway, scale = wd_time_scale(step->store, one->slot);
    vec way = vec_sub(one->place.point, one->position);
    vec pace = one->next.hops == one->place.hops ? vec_div(vec_sub(one->next.point, one->place.point), step->seconds)
                                                 : (vec){0, 0};
    double braking = sqrt(vec_length(way) / one->speed / (body->drive->accel * scale));
    double closing = greater(CLOSING_STEPS * step->seconds, braking + 1 / (wd_turn_rate(body) * scale));
    vec velocity = vec_add_scaled(pace, way, 1 / closing);
    bool is_at_ease = vec_length(way) + vec_length(pace) * closing < AT_EASE * leeway;
    vec onwards = vec_is_zero(pace) ? one->place.way : pace;
    bool is_early = vec_length(way) < NO_STEP_BACK * leeway && vec_dot(velocity, onwards) < 0;
    return is_at_ease || is_early ? (vec){0, 0} : vec_div(velocity, one->speed);
}

void wd_steer_marcher(wd_orders *orders, const wd_step *step, wd_stride *one)
{
    wd_body body = wd_body_at(orders->store, one->slot);
    const wd_cells *cells = body.cells;
    vec *place = &one->place.point;
    *place = vec_within_limits(*place);
    if (cells && !wd_is_clear(cells, *place, *place, *body.radius)) {
        vec at = wd_to_cells(cells, *place), before = *place;
        double reach = step->march->spacing * cells->per_cell;
        wd_find_room_near(cells, place, *body.radius, wd_box_around(&cells->walls, at, at, reach));
        one->next.point = vec_add(one->next.point, vec_sub(*place, before));
    }
    bool is_near = vec_distance(one->position, *place) <= FAR * step->leeway;
    if (!cells || (is_near && wd_is_clear(cells, one->position, *place, SIGHT * *body.radius))) {
        bool had_goal = wd_has_goal(body.course);
        wd_set_stick(orders->store, one->slot, stick_for(step, one, &body));
        if (had_goal) wd_set_out(orders->store, one->slot, 0);
    } else {
        take_route(orders, &body, one->position, *place);
    }
}

static void start(wd_orders *orders, uint32_t slot)
{
    wd_store *store = orders->store;
    wd_keep_stick(orders, slot);
    store->marching[slot] = (wd_marching){vec_distance(wd_position_at(store, slot), store->goal[slot].point), 0, 0};
}

static void end(wd_orders *orders, uint32_t slot)
{
    wd_tell_marcher(orders->store, slot, orders->store->blank.marching);
}

// One that has no way to its place may yet have one to its slot, and if not, its own order says so. But the rest of a
// path is more than a way to a slot.
static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    if (news == WD_NO_ROUTE && orders->store->task[slot].kind == WEND_ORDER_FOLLOW)
        return WD_FAILS + WEND_FAIL_UNREACHABLE;
    if (news == WD_NO_ROUTE) wd_dismiss(orders, slot);
    if (news == WD_STALLED) wd_judge_stall(orders->store, orders->planner, slot);
    return news == WD_DISPLACED ? wd_see_course_through(orders, slot, news) : WD_GOES_ON;
}

static double remaining(const wd_store *store, uint32_t slot) { return store->marching[slot].way_left; }

static bool is_sound(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    (void)slot;
    return store->marching && in_range(goal->distance, 0, WD_FURTHEST);
}

const wd_kind wd_marching_kind = {
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_STICK) | WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .start = start,
    .end = end,
    .react = react,
    .remaining = remaining,
    .is_sound = is_sound,
};
