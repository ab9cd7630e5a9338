// go_to: giving it, and serving the queue of requests.
#include "base/random.h"
#include "base/status.h"
#include "terrain/sweep.h"
#include "order/kinds.h"
#include "route/planner.h"

enum {
    REQUEST_WORK = 8,  ///< What a request costs besides its search.
    LOOK_AHEAD = 256,  ///< Requests looked at for a shared goal.
    FEW_SHARERS = 4,   ///< Make a flow field worth it where searches are slow,
    MANY_SHARERS = 64, ///< and where they jump.
};

// Games give the same order every frame. It keeps its route, or its search, unless an edit may allow a better one.
static bool carries_on(const wd_store *store, uint32_t slot, const wd_order *order)
{
    const wd_errand *errand = &store->errand[slot];
    const wd_order *current = &store->order[slot];
    if (current->kind != WEND_ORDER_GO_TO || !vec_equal(errand->goal, order->target) || errand->within != order->within)
        return false;
    return wd_awaits_route(current) || !(errand->is_dated || store->grid->is_touched);
}

wend_status wd_go_to(wd_store *store, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out)
{
    if (!store->grid) return wd_move_to(store, slot, goal, def, out);
    wd_order order = {.kind = WEND_ORDER_GO_TO, .mode = WD_UNPLANNED, .target = goal};
    WD_TRY(check_point(goal));
    WD_TRY(wd_order_options(def, &order));
    if (def->queue || !carries_on(store, slot, &order)) return wd_order_give(store, slot, order, def->queue, out);
    wd_errand errand = store->errand[slot];
    WD_TRY(wd_order_give(store, slot, store->order[slot], false, out));
    store->errand[slot] = errand;
    return WEND_OK;
}

void wd_plan_again(wd_store *store, uint32_t slot)
{
    wd_order *order = &store->order[slot];
    if (!wd_is_routed(order)) return;
    store->errand[slot].is_searching = false;
    store->errand[slot].has_mark = false; // Progress on a detour counts from its own length.
    if (order->mode == WD_UNPLANNED) return;
    wd_rouse(store, slot);
    wend_path_release(order->path);
    order->mode = WD_UNPLANNED;
    order->target = store->errand[slot].goal;
    order->within = store->errand[slot].within;
    wd_ask_for_route(store, slot);
}

// The agent's slot, if it still wants a route.
static uint32_t asker(const wd_store *store, size_t place)
{
    uint32_t slot = wd_store_find(store, ((const wend_agent_id *)store->requests.items)[place]);
    return slot != WD_NO_SLOT && wd_awaits_route(&store->order[slot]) ? slot : WD_NO_SLOT;
}

static bool wants_the_same(const wd_store *store, uint32_t slot, uint32_t other)
{
    const wd_cells *cells = &store->grid->cells;
    return other != WD_NO_SLOT && vec_equal(store->order[slot].target, store->order[other].target) &&
           wd_lattice_size(cells, store->radius[slot]) == wd_lattice_size(cells, store->radius[other]);
}

// Where the goal cannot be stood on, each makes for a spot on its own side of it.
static bool ends_alike(wd_store *store, uint32_t other, const wd_ends *ends)
{
    const wd_order *order = &store->order[other];
    if (vec_equal(ends->to, order->target)) return true;
    wd_body body = wd_body_at(store, other);
    wd_ends its;
    return wd_find_ends(store->grid, wd_position(&body), order->target, store->radius[other], order->within, false,
                        &its) == WEND_OK &&
           its.goal == ends->goal;
}

// If enough others wait for this agent's goal, moves them all to the front, and counts them.
static wend_status gather_sharers(wd_store *store, uint32_t slot, const wd_ends *ends, uint64_t *sharers)
{
    size_t first = store->first_request, count = store->requests.count, alike = 0;
    for (size_t at = first; at < count && at < first + LOOK_AHEAD; at++)
        alike += wants_the_same(store, slot, asker(store, at));
    if (alike < (store->grid->cells.slow_count > 0 ? FEW_SHARERS : MANY_SHARERS)) return WEND_OK;
    WD_TRY(wd_array_reserve(&store->heap, &store->requests, sizeof(wend_agent_id), count - first));
    wend_agent_id *ids = store->requests.items, *others = ids + count;
    size_t front = first, behind = 0;
    for (size_t at = first; at < count; at++) {
        uint32_t other = asker(store, at);
        bool shares = other == slot || (wants_the_same(store, slot, other) && ends_alike(store, other, ends));
        *(shares ? &ids[front++] : &others[behind++]) = ids[at];
    }
    memcpy(ids + front, others, behind * sizeof *ids);
    *sharers = front - first;
    return WEND_OK;
}

static void spend(wd_planner *planner, uint64_t work) { planner->left -= work < planner->left ? work : planner->left; }

// Searches as far as the budget allows.
static wend_status search_for(wd_store *store, wd_planner *planner, uint32_t slot, const wd_ends *ends)
{
    wend_grid *grid = store->grid;
    wd_search *search = &grid->nav->planner;
    wd_question question = {ends->goal, ends->start, ends->lattice->size, 0};
    bool is_under_way =
        planner->work > 0 && planner->question.goal == question.goal && planner->question.size == question.size;
    if (!is_under_way && planner->sharers == 0) WD_TRY(gather_sharers(store, slot, ends, &planner->sharers));
    if (planner->sharers > 0) question.start = WD_NO_NODE;
    if (!is_under_way || planner->question.start != question.start) {
        planner->question = question;
        planner->work = 0;
        search->is_valid = false;
    }
    if (!search->is_valid || search->edits != grid->edits) {
        WD_TRY(wd_search_begin(search, grid, ends->lattice, question));
        WD_TRY(wd_search_run(search, ends->lattice, WD_NO_NODE, planner->work));
    }
    uint64_t before = search->work;
    WD_TRY(wd_search_run(search, ends->lattice, ends->start, before + planner->left));
    if (planner->work == 0) planner->searches++;
    spend(planner, search->work - before);
    planner->work = search->work;
    return WEND_OK;
}

// Ends the route where it first comes within reach of the goal.
static void cut_short(wd_array *list, vec goal, double within)
{
    vec *points = list->items;
    for (size_t at = 1; within > 0 && at < list->count; at++) {
        vec leg = vec_sub(points[at], points[at - 1]);
        double share = clamp(vec_dot(vec_sub(goal, points[at - 1]), leg) / vec_dot(leg, leg), 0, 1);
        vec nearest = vec_add_scaled(points[at - 1], leg, share);
        if (share == 0 || vec_distance(nearest, goal) >= within) continue;
        points[at] = wd_entry_point(points[at - 1], nearest, goal, within);
        list->count = at + 1;
    }
}

static wend_status set_route(wd_store *store, uint32_t slot, const vec *points, size_t count, float within,
                             double corner)
{
    wend_path *path;
    WD_TRY(wend_path_create(points, count, &store->heap.allocator, &path, NULL));
    wd_order *order = &store->order[slot];
    store->errand[slot].is_dated = false;
    order->path = path;
    order->within = within;
    order->corner = float_below(corner);
    wd_begin_course(order, WEND_ONCE);
    wd_rouse(store, slot);
    return WEND_OK;
}

static wend_status take_route(wd_store *store, wd_planner *planner, uint32_t slot, const wd_ends *ends)
{
    wend_grid *grid = store->grid;
    const wd_order *order = &store->order[slot];
    uint64_t work = 0;
    WD_TRY(wd_trace_route(grid, &grid->nav->planner, ends, &work));
    // The route keeps all the room that the lattice promises, and the agent may use what it does not need to cut
    // corners.
    double room = ends->lattice ? 0.5 * ends->lattice->size * grid->cells.cell : store->radius[slot];
    wd_smooth_route(grid, room);
    wd_array *list = &grid->nav->points;
    cut_short(list, order->target, wd_aim_within(order->target, order->within));
    size_t skipped = list->count > 1; // The first point is where it stands.
    double corner = greater(room - store->radius[slot], 0.1 * grid->cells.cell);
    WD_TRY(set_route(store, slot, (const vec *)list->items + skipped, list->count - skipped, 0, corner));
    spend(planner, work);
    return WEND_OK;
}

// An agent of no radius still keeps a hair off the walls, so a goal on the face of one moves that far into its cell.
static vec standing_room(const wd_cells *cells, const wd_ends *ends)
{
    if (wd_is_clear(cells, ends->to, ends->to, 0)) return ends->to;
    vec inwards = vec_sub(wd_node_point(ends->lattice, ends->goal), ends->to);
    return vec_add_scaled(ends->to, inwards, 4 * wd_radius_in_cells(cells, 0));
}

// Leaves the agent waiting if the budget runs out.
static wend_status serve(wd_store *store, wd_planner *planner, uint32_t slot)
{
    const wd_order *order = &store->order[slot];
    vec goal = order->target;
    wd_body body = wd_body_at(store, slot);
    vec position = wd_position(&body);
    if (!store->grid || vec_distance(position, goal) <= wd_aim_within(goal, order->within))
        return set_route(store, slot, &goal, 1, order->within, 0);

    // A long search is for where the agent stood when it began, or one that is still braking would never see it end.
    wd_errand *errand = &store->errand[slot];
    if (!errand->is_searching) planner->start = position;
    wd_ends ends;
    wend_status status =
        wd_find_ends(store->grid, planner->start, goal, store->radius[slot], order->within, true, &ends);
    if (status == WEND_UNREACHABLE) return wd_order_fail(store, slot, WEND_FAIL_UNREACHABLE);
    WD_TRY(status);
    if (ends.lattice) {
        WD_TRY(search_for(store, planner, slot, &ends));
        errand->is_searching = !wd_search_has_closed(&store->grid->nav->planner, ends.start);
        if (errand->is_searching) return WEND_OK;
        ends.to = standing_room(&store->grid->cells, &ends);
    } else {
        planner->searches++;
    }
    if (ends.lattice &&
        wd_is_clear(&store->grid->cells, position, wd_node_point(ends.lattice, ends.start), store->radius[slot]))
        ends.from = position;
    return take_route(store, planner, slot, &ends);
}

static void drop_first_request(wd_store *store, wd_planner *planner)
{
    wend_agent_id *ids = store->requests.items;
    uint32_t slot = wd_store_find(store, ids[store->first_request++]);
    if (slot != WD_NO_SLOT) store->errand[slot].is_listed = store->errand[slot].is_searching = false;
    if (planner->sharers > 0) planner->sharers--;
    if (planner->sharers == 0) {
        planner->work = 0;
        planner->question = (wd_question){0};
    }
    // An order that failed may have made way for another go_to.
    if (slot != WD_NO_SLOT && wd_awaits_route(&store->order[slot])) wd_ask_for_route(store, slot);
}

wend_status wd_plan_routes(wd_store *store, wd_planner *planner)
{
    if (!planner->is_mid_tick) planner->left = planner->budget;
    planner->is_mid_tick = true;
    while (store->first_request < store->requests.count && planner->left > 0) {
        WD_TRY(wd_reserve_requests(store, 1));
        uint32_t slot = asker(store, store->first_request);
        wend_order_id order = slot != WD_NO_SLOT ? store->order_id[slot] : 0;
        if (order) WD_TRY(serve(store, planner, slot));
        if (order && store->order_id[slot] == order && wd_awaits_route(&store->order[slot])) break;
        drop_first_request(store, planner);
        spend(planner, REQUEST_WORK);
    }
    wend_agent_id *ids = store->requests.items;
    size_t waiting = store->requests.count - store->first_request;
    if (store->first_request > waiting) {
        memmove(ids, ids + store->first_request, waiting * sizeof *ids);
        store->requests.count = waiting;
        store->first_request = 0;
    }
    if (waiting == 0 && store->grid && store->grid->nav) wd_search_trim(&store->grid->nav->planner);
    planner->is_mid_tick = false;
    return WEND_OK;
}

uint64_t wd_planner_digest(const wd_store *store, const wd_planner *planner, uint64_t digest)
{
    size_t waiting = store->requests.count - store->first_request;
    if (waiting == 0) return digest;
    digest = wd_digest(digest, (const wend_agent_id *)store->requests.items + store->first_request,
                       waiting * sizeof(wend_agent_id));
    digest = wd_digest(digest, &planner->start, sizeof planner->start);
    digest = wd_digest(digest, &planner->question, sizeof planner->question);
    return wd_digest_word(wd_digest_word(digest, planner->work), planner->sharers);
}
