// go_to: by a route from the planner.
#include "order/kind.h"

// Games give the same order every frame. It keeps its route, or its search, unless an edit may allow a better one.
static bool is_repeated(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    if (store->task[slot].kind != WEND_ORDER_GO_TO || !vec_equal(store->goal[slot].point, goal->point) ||
        store->goal[slot].distance != goal->distance)
        return false;
    return wd_awaits_route(&store->course[slot]) || !(store->route[slot].is_dated || wd_is_edited(store->grid));
}

wend_status wd_go_to(wd_orders *orders, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out)
{
    wd_store *store = orders->store;
    if (!store->grid) return wd_move_to(orders, slot, goal, def, out);
    float within = wd_course_length(def->within);
    wd_order order = {0,
                      {.kind = WEND_ORDER_GO_TO},
                      {.point = goal, .distance = within},
                      {.mode = WD_UNPLANNED, .is_routed = true, .to.point = goal, .within = within}};
    if (def->queue || !is_repeated(store, slot, &order.goal)) return wd_give(orders, slot, order, def->queue, out);
    wd_route route = store->route[slot];
    wd_progress progress = store->progress[slot];
    order.course = store->course[slot];
    WD_TRY(wd_give(orders, slot, order, false, out));
    store->route[slot] = route;
    store->progress[slot] = progress;
    return WEND_OK;
}

const wd_kind wd_go_to_kind = {
    .name = "go_to",
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .react = wd_see_course_through,
};
