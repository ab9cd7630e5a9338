// go_to: by a route from the planner.
#include "crowd/avoid.h"
#include "order/kind.h"

static bool has_same_options(const wd_goal *a, const wd_goal *b)
{
    return a->distance == b->distance && a->touches == b->touches && a->is_partial == b->is_partial &&
           wd_same_corners(a->area, b->area);
}

// Games give the same order every frame, or nearly the same. Then it keeps its route or its search.
static bool carries_on(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    const wd_course *course = &store->course[slot];
    if (wd_kind_of(store, slot) != &wd_go_to_kind || !has_same_options(&store->goal[slot], goal)) return false;
    if (!wd_has_goal(course)) return false; // It is only turning.
    if (vec_equal(store->goal[slot].point, goal->point)) return true;
    if (wd_is_diverted(store, slot)) return false;
    return wd_has_path(course) &&
           wd_is_nudge(store->goal[slot].point, goal->point, wd_remaining(course, wd_position_at(store, slot)));
}

wd_goal wd_goal_to(vec point, const wend_goal_def *ending, const wend_order_def *def)
{
    wd_goal goal = {point, wd_course_length(def->within), .touches = ending->touch, .is_partial = ending->partial};
    if (ending->touch) wd_set_corners(goal.area, wd_box_of(ending->area));
    return goal;
}

wend_status wd_go_to(wd_orders *orders, uint32_t slot, vec goal, const wend_goal_def *ending, const wend_order_def *def,
                     wend_order_id *out)
{
    wd_store *store = orders->store;
    if (!store->grid) return wd_move_to(orders, slot, goal, def, out);
    float within = wd_course_length(def->within);
    wd_order order = {0,
                      {.kind = WEND_ORDER_GO_TO},
                      wd_goal_to(goal, ending, def),
                      {.mode = WD_UNPLANNED, .is_routed = true, .to.point = goal, .within = within}};
    if (def->queue || !carries_on(store, slot, &order.goal)) return wd_give(orders, slot, order, def->queue, out);
    WD_TRY(wd_give_again(orders, slot, order, out));
    const wd_route *route = &store->route[slot];
    if (wd_is_diverted(store, slot)) return WEND_OK;
    if (!vec_equal(route->goal, goal)) {
        store->progress[slot].has_mark = store->progress[slot].has_best = false;
        wd_redirect(store, orders->planner, slot, goal);
        if (wd_avoids(store, slot)) wd_set_out(store, slot, wd_goal_digest(store, slot));
    } else if (!wd_wants_search(route) && wd_has_path(&store->course[slot]) &&
               (route->is_dated || wd_is_edited(store->grid))) {
        wd_ask(store, orders->planner, slot);
    }
    return WEND_OK;
}

static void start(wd_orders *orders, uint32_t slot)
{
    const wd_goal *goal = &orders->store->goal[slot];
    wd_route *route = &orders->store->route[slot];
    route->ending = goal->touches ? WD_BESIDE_AREA : WD_WITHIN_GOAL;
    route->is_partial = goal->is_partial;
    memcpy(route->area, goal->area, sizeof route->area);
}

static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    const wd_route *route = &orders->store->route[slot];
    if (news != WD_REACHED || !(route->is_provisional || route->falls_short))
        return wd_see_course_through(orders, slot, news);
    if (!route->is_wanted) return WD_FAILS + WEND_FAIL_UNREACHABLE;
    wd_drop_route(orders->store, slot);
    return WD_GOES_ON;
}

// One that has had to stop on its old route is no nearer for that.
static double remaining(const wd_store *store, uint32_t slot)
{
    const wd_course *course = &store->course[slot];
    return greater(wd_remaining(course, wd_position_at(store, slot)),
                   wd_awaits_route(course) ? store->route[slot].blocked_at : 0);
}

static bool is_sound(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    (void)slot;
    return store->route && goal->distance >= 0;
}

const wd_kind wd_go_to_kind = {
    .name = "go_to",
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .start = start,
    .react = react,
    .remaining = remaining,
    .is_sound = is_sound,
};
