// Serving one request: choosing its search, and giving the agent what that finds.
#include "route/request.h"

#define LEAST_CORNER 0.1 // Cells. One that has no room to spare still need not stop at each turn.
#define WORTH_A_CHANGE                                                                                                 \
    0.97 // Of what its own route still costs. Searches differ by this much from one start to the next.
#define WORTH_A_SEARCH 0.02 // The share of what remains that all the mends of a route may add to it.

void wd_end_search(wd_queue *queue)
{
    *queue = (wd_queue){.debt = queue->debt, .visits = queue->visits, .agents = queue->agents, .first = queue->first};
    queue->visits.count = 0;
}

static wd_box extent_of(const wd_store *store, const wend_path *path)
{
    if (!store->grid) return WD_EMPTY_BOX;
    const wd_cells *cells = &store->grid->cells;
    vec low = path->points[0], high = low;
    for (uint32_t at = 1; at < path->count; at++) {
        low = vec_lesser(low, path->points[at]);
        high = vec_greater(high, path->points[at]);
    }
    return wd_box_around(&cells->walls, wd_to_cells(cells, low), wd_to_cells(cells, high), 0);
}

static void take_path(wd_request *one, wend_path *path, float within, double corner)
{
    wd_store *store = one->store;
    wd_course *course = &store->course[one->slot];
    wd_route *route = one->route;
    wend_portal_id awaited = wd_next_portal(course);
    wd_rouse(store, one->slot);
    wd_set_point(course, WD_UNPLANNED, (vec){0, 0});
    course->to.path = path;
    course->within = within;
    course->corner = float_below(corner);
    wd_begin_path(course, WEND_ONCE);
    if (wd_next_portal(course) != awaited) route->waited = 0;
    wd_set_corners(route->extent, extent_of(store, path));
    route->is_provisional = false;
    route->is_dated &= route->is_mendable;
    route->falls_short = one->trip.falls_short;
    route->blocked_at = 0;
    if (!route->is_mendable) route->hope = route->excess = 0;
    if (store->avoider) store->avoider[one->slot].is_arriving = false;
}

// Flows that are up to date stay so, but for the avoider that is served now.
static wend_status stamp_last_served(const wd_request *one)
{
    wd_planner *planner = one->planner;
    if (planner->has_flows) WD_TRY(wd_update_flow_of(one->store, planner, planner->last_served, true));
    planner->last_served = one->slot;
    return WEND_OK;
}

static wend_status fit_to_traffic(wd_request *one, bool *is_priced)
{
    wd_planner *planner = one->planner;
    WD_TRY(stamp_last_served(one));
    if (!planner->has_flows) WD_TRY(wd_update_flows(one->store, planner));
    planner->has_flows = true;
    planner->flows_tick = one->store->tick;
    WD_TRY(wd_update_flow_of(one->store, planner, one->slot, false));
    return wd_go_round_traffic(&one->store->heap, &one->trip, &planner->flows,
                               wd_is_jammed(&one->store->walker[one->slot]), is_priced);
}

static wend_status follow_turns(wd_request *one)
{
    const wd_trip *trip = &one->trip;
    const wd_array *list = &wd_nav_of(trip->grid)->turns;
    wd_body body = wd_body_at(one->store, one->slot);
    bool avoids = wd_avoids(one->store, one->slot);
    wend_path *path;
    // The first point is where it stands. An avoider may have to find its way back to the leg from there.
    bool skips_first = list->count > 1 && !WD_ITEMS(wd_turn, *list)[1].portal;
    size_t first = skips_first && !avoids;
    WD_TRY(wd_make_route_path(trip->grid, first, &one->store->heap.allocator, &path));
    // The route keeps all the room that the lattice promises, and the agent may use what it does not need to cut
    // corners.
    double spare = trip->lattice ? 0.5 * trip->lattice->size * trip->cells->cell - trip->radius : 0;
    double before = wd_remaining(body.course, trip->from);
    bool had_route = wd_has_path(body.course);
    one->route->is_reconsidered = one->route->is_second_look;
    take_path(one, path, 0, greater(spare, LEAST_CORNER * trip->cells->cell));
    body.course->cursor = skips_first && avoids;
    // A longer or shorter way is neither a setback nor progress.
    wd_progress *progress = &one->store->progress[one->slot];
    if (had_route && progress->has_mark) progress->mark += wd_remaining(body.course, trip->from) - before;
    if (one->store->walker) one->store->walker[one->slot].best = 0;
    return WEND_OK;
}

static wend_status take_route(wd_request *one)
{
    wd_trip *trip = &one->trip;
    double cost = wd_route_total(trip->grid);
    wd_body body = wd_body_at(one->store, one->slot);
    if (one->route->is_second_look && body.course->mode == WD_ONCE && !one->route->falls_short &&
        cost > WORTH_A_CHANGE * wd_cost_left(&body)) {
        one->route->hope = 0;
        return WEND_OK;
    }
    bool is_priced = false;
    if (wd_avoids(one->store, one->slot)) WD_TRY(fit_to_traffic(one, &is_priced));
    WD_TRY(follow_turns(one));
    one->route->is_priced = is_priced;
    return WEND_OK;
}

// Gives WEND_UNREACHABLE if it needs a new route.
static wend_status mend_route(wd_request *one)
{
    const wd_course *course = &one->store->course[one->slot];
    wd_route *route = one->route;
    if (course->mode != WD_ONCE || route->is_provisional || route->falls_short || one->queue->is_shared)
        return WEND_UNREACHABLE;
    const wend_path *path = course->to.path;
    if (path->has_hops || course->cursor >= path->count) return WEND_UNREACHABLE;
    double excess, least_cost = one->trip.cells->routes.least * wd_remaining(course, one->trip.from);
    WD_TRY(wd_mend_route(&one->trip, path->points + course->cursor, path->count - course->cursor, &excess));
    excess = route->excess + greater(excess, 0);
    wd_body body = wd_body_at(one->store, one->slot);
    if (excess > WORTH_A_SEARCH * least_cost && excess > WORTH_A_SEARCH * wd_cost_left(&body)) return WEND_UNREACHABLE;
    if (wd_avoids(one->store, one->slot)) WD_TRY(stamp_last_served(one));
    WD_TRY(follow_turns(one));
    route->excess = (float)excess;
    one->planner->searches++;
    return WEND_OK;
}

// If enough of those that come next ask for the same, they share a search.
static void gather_sharers(wd_request *one)
{
    wd_queue *queue = one->queue;
    const wd_cells *cells = one->trip.cells;
    size_t count = 0, least = wd_least_sharers(cells);
    wd_box starts = WD_EMPTY_BOX;
    uint64_t digest = wd_query_digest(&one->query);
    for (size_t place = queue->first; queue->agents.count - queue->first >= least && place < queue->agents.count;
         place++) {
        uint32_t slot = wd_asker(one->store, one->planner, one->kind, place);
        if (slot == WD_NO_SLOT) continue;
        wd_query query = wd_query_of(one->store, slot);
        if (one->store->route[slot].is_alone || wd_query_digest(&query) != digest) break;
        vec at = wd_to_cells(cells, wd_position_at(one->store, slot));
        starts = wd_box_union(starts, wd_box_around(&cells->walls, at, at, query.size));
        count++;
    }
    if (count < least) return;
    queue->is_shared = true;
    queue->query = one->query;
    wd_set_corners(queue->starts, wd_box_overlap(starts, wd_whole_box(&cells->walls)));
    one->planner->searches++;
}

// Ends the queue's search unless it is of use to this request. One for a goal that has since been nudged goes on, or
// a player who holds the mouse button down would never see it end.
static void take_over_search(wd_request *one, vec position)
{
    wd_queue *queue = one->queue;
    wd_query as_before = one->query;
    bool is_own = queue->asker == one->store->id[one->slot];
    bool may_be_old = is_own || (queue->is_shared && wd_awaits_route(&one->store->course[one->slot]));
    if (may_be_old && wd_is_nudge(queue->query.goal, one->query.goal, vec_distance(position, one->query.goal)))
        as_before.goal = queue->query.goal;
    bool goes_on = (is_own || (queue->is_shared && !one->route->is_alone)) &&
                   wd_query_digest(&as_before) == wd_query_digest(&queue->query);
    if (!goes_on) wd_end_search(queue);
    one->is_for_old_goal = goes_on && !vec_equal(as_before.goal, one->query.goal);
    if (goes_on) one->query = as_before;
}

static wend_status search_alone(wd_request *one)
{
    const double weight = 0.1; // Of the last search, in what is usual.
    const uint64_t before = one->purse->spent;
    wd_drop_far_seeds(&one->trip);
    if (!wd_take_forecast(one)) WD_TRY(wd_search_alone(one));
    double work = (double)(one->purse->spent - before + one->trip.work);
    double *usual = &one->planner->usual_work[one->kind];
    if (one->outcome != WD_OUT_OF_BUDGET) *usual += weight * (work - *usual);
    return WEND_OK;
}

static wend_status plan(wd_request *one)
{
    wd_store *store = one->store;
    wd_route *route = one->route;
    wd_trip *trip = &one->trip;
    vec position = wd_position_at(store, one->slot), goal = vec_within_limits(route->goal);
    if (!store->grid ||
        (route->ending == WD_WITHIN_GOAL && vec_distance(position, goal) <= wd_aim_within(goal, route->within))) {
        wend_path *path;
        if (route->ending == WD_BEYOND_GOAL) return WEND_UNREACHABLE;
        WD_TRY(wend_path_create(&goal, 1, &store->heap.allocator, &path, NULL));
        route->is_mendable = false;
        take_path(one, path, route->within, 0);
        return WEND_OK;
    }
    one->query = wd_query_of(store, one->slot);
    take_over_search(one, position);
    wd_begin_trip(one, position);
    wend_status status = route->is_mendable ? mend_route(one) : WEND_UNREACHABLE;
    if (status != WEND_UNREACHABLE) return status;
    route->is_mendable = false;
    one->purse->spent += trip->work;
    trip->work = 0;
    status = wd_find_ends(trip, true);
    if (trip->lattice && status != WEND_NO_MEMORY) {
        trip->lattice->serves_world = true;
        WD_TRY(wd_open_account(store, one->planner, &one->query));
    }
    WD_TRY(status);
    if (trip->lattice && !one->queue->is_shared && !one->queue->asker) gather_sharers(one);
    WD_TRY(!trip->lattice ? wd_go_straight(one) : one->queue->is_shared ? wd_search_together(one) : search_alone(one));
    if (one->outcome != WD_HAS_ROUTE) return WEND_OK;
    WD_TRY(take_route(one));
    one->planner->searches += !one->queue->is_shared;
    return WEND_OK;
}

wend_status wd_serve(wd_store *store, wd_planner *planner, wd_queue_kind kind, uint32_t slot, int *outcome)
{
    wd_route *route = &store->route[slot];
    wd_request one = {store,
                      planner,
                      kind,
                      slot,
                      &planner->queues[kind],
                      route,
                      &planner->purse,
                      &store->heap,
                      .outcome = WD_HAS_ROUTE};
    wend_status status = plan(&one);
    if (status == WEND_UNREACHABLE || status == WEND_TOO_MANY_POINTS)
        one.outcome = WD_HAS_NO_ROUTE;
    else
        WD_TRY(status);
    if (one.outcome == WD_HAS_NO_ROUTE && one.is_for_old_goal) {
        one.outcome = (int)kind;
        route->is_alone = true;
    }
    *outcome = one.outcome;
    if (one.outcome != WD_OUT_OF_BUDGET) planner->purse.spent += one.trip.work;
    if (one.outcome != WD_HAS_ROUTE && one.outcome != WD_HAS_NO_ROUTE) return WEND_OK;

    bool may_be_stale = one.outcome == WD_HAS_ROUTE && one.queue->is_disturbed && !route->is_second_look;
    route->is_wanted = route->is_second_look = route->has_tried = route->is_alone = route->is_mendable = false;
    route->queue = 0;
    if (one.is_for_old_goal) {
        wd_redirect(store, planner, slot, route->goal);
    } else if (may_be_stale) {
        wd_ask(store, planner, slot);
        route->is_second_look = true;
    }
    return WEND_OK;
}
