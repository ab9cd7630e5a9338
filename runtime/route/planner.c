// Serving the queue of requests.
#include "route/planner.h"

#include "motion/body.h"
#include "motion/course.h"
#include "terrain/sweep.h"

#include <string.h>

#define LEAST_CORNER 0.1 // Cells. One that has no room to spare still need not stop at each turn.
enum {
    REQUEST_WORK = 8,  ///< What a request costs besides its search.
    LOOK_AHEAD = 256,  ///< Requests looked at for a shared goal.
    FEW_SHARERS = 4,   ///< Make a flow field worth it where searches are slow,
    MANY_SHARERS = 64, ///< and where they jump.
};

// The agent's slot, if it still wants a route.
static uint32_t asker(const wd_store *store, const wd_planner *planner, size_t place)
{
    uint32_t slot = wd_store_find(store, ((const wend_agent_id *)planner->requests.items)[place]);
    return slot != WD_NO_SLOT && wd_awaits_route(&store->course[slot]) ? slot : WD_NO_SLOT;
}

static bool wants_the_same(const wd_store *store, uint32_t slot, uint32_t other)
{
    const wd_cells *cells = &store->grid->cells;
    return other != WD_NO_SLOT && vec_equal(store->course[slot].to.point, store->course[other].to.point) &&
           wd_lattice_size(cells, store->radius[slot]) == wd_lattice_size(cells, store->radius[other]);
}

// Where the goal cannot be stood on, each makes for a spot on its own side of it.
static bool ends_alike(wd_store *store, uint32_t other, const wd_ends *ends)
{
    const wd_course *course = &store->course[other];
    if (vec_equal(ends->to, course->to.point)) return true;
    wd_body body = wd_body_at(store, other);
    wd_ends its;
    return wd_find_ends(store->grid, wd_position(&body), course->to.point, store->radius[other], course->within, false,
                        &its) == WEND_OK &&
           its.goal == ends->goal;
}

// If enough others wait for this agent's goal, moves them all to the front, and counts them.
static wend_status gather_sharers(wd_store *store, wd_planner *planner, uint32_t slot, const wd_ends *ends)
{
    size_t first = planner->first_request, count = planner->requests.count, alike = 0;
    for (size_t at = first; at < count && at < first + LOOK_AHEAD; at++)
        alike += wants_the_same(store, slot, asker(store, planner, at));
    if (alike < (store->grid->cells.slow_count > 0 ? FEW_SHARERS : MANY_SHARERS)) return WEND_OK;
    WD_TRY(wd_array_reserve(&store->heap, &planner->requests, sizeof(wend_agent_id), count - first));
    wend_agent_id *ids = planner->requests.items, *others = ids + count;
    size_t front = first, behind = 0;
    for (size_t at = first; at < count; at++) {
        uint32_t other = asker(store, planner, at);
        bool shares = other == slot || (wants_the_same(store, slot, other) && ends_alike(store, other, ends));
        *(shares ? &ids[front++] : &others[behind++]) = ids[at];
    }
    memcpy(ids + front, others, behind * sizeof *ids);
    planner->sharers = front - first;
    return WEND_OK;
}

// Searches as far as the budget allows.
static wend_status search_for(wd_store *store, wd_planner *planner, uint32_t slot, const wd_ends *ends)
{
    wend_grid *grid = store->grid;
    wd_search *search = &wd_nav_of(grid)->planner;
    wd_question question = {ends->goal, ends->start, ends->lattice->size};
    bool is_under_way =
        planner->headway.work > 0 && planner->question.goal == question.goal && planner->question.size == question.size;
    if (!is_under_way && planner->sharers == 0) WD_TRY(gather_sharers(store, planner, slot, ends));
    if (planner->sharers > 0) question.start = WD_NO_NODE;
    if (!is_under_way || planner->question.start != question.start) {
        planner->question = question;
        planner->headway.work = 0;
    }
    // The records are a cache, which after an edit or a restore has to catch up.
    if (!search->is_valid || search->digest != grid->cells.digest || search->work != planner->headway.work ||
        memcmp(&search->question, &question, sizeof question) != 0) {
        WD_TRY(wd_search_begin(search, grid, ends->lattice, question));
        WD_TRY(wd_search_run(search, ends->lattice, WD_NO_NODE, planner->headway.work));
    }
    uint64_t before = search->work;
    WD_TRY(wd_search_run(search, ends->lattice, ends->start, before + planner->budget - planner->spent));
    if (planner->headway.work == 0) planner->searches++;
    planner->spent += search->work - before;
    planner->headway.work = search->work;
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
    wd_course *course = &store->course[slot];
    store->route[slot].is_dated = false;
    course->to.path = path;
    course->within = within;
    course->corner = float_below(corner);
    wd_begin_path(course, WEND_ONCE);
    wd_rouse(store, slot);
    return WEND_OK;
}

static wend_status take_route(wd_store *store, wd_planner *planner, uint32_t slot, const wd_ends *ends)
{
    wend_grid *grid = store->grid;
    const wd_course *course = &store->course[slot];
    uint64_t work = 0;
    WD_TRY(wd_trace_route(grid, &wd_nav_of(grid)->planner, ends, &work));
    // The route keeps all the room that the lattice promises, and the agent may use what it does not need to cut
    // corners.
    double room = ends->lattice ? 0.5 * ends->lattice->size * grid->cells.cell : store->radius[slot];
    wd_smooth_route(grid, room);
    wd_array *list = &wd_nav_of(grid)->points;
    cut_short(list, course->to.point, wd_aim_within(course->to.point, course->within));
    size_t skipped = list->count > 1; // The first point is where it stands.
    double corner = greater(room - store->radius[slot], LEAST_CORNER * grid->cells.cell);
    WD_TRY(set_route(store, slot, (const vec *)list->items + skipped, list->count - skipped, 0, corner));
    planner->spent += work;
    return WEND_OK;
}

// An agent of no radius still keeps a hair off the walls, so a goal on the face of one moves that far into its cell.
static vec standing_room(const wd_cells *cells, const wd_ends *ends)
{
    if (wd_is_clear(cells, ends->to, ends->to, 0)) return ends->to;
    vec inwards = vec_sub(wd_node_point(ends->lattice, ends->goal), ends->to);
    return vec_add_scaled(ends->to, inwards, 4 * wd_radius_in_cells(cells, 0));
}

// Leaves the agent waiting if the budget runs out, or there is no route.
static wend_status serve(wd_store *store, wd_planner *planner, uint32_t slot)
{
    const wd_course *course = &store->course[slot];
    vec goal = course->to.point;
    wd_body body = wd_body_at(store, slot);
    vec position = wd_position(&body);
    if (!store->grid || vec_distance(position, goal) <= wd_aim_within(goal, course->within))
        return set_route(store, slot, &goal, 1, course->within, 0);

    // A long search is for where the agent stood when it began, or one that is still braking would never see it end.
    wd_route *route = &store->route[slot];
    if (!route->is_searching || planner->headway.work == 0) planner->headway.start = position;
    wd_ends ends;
    WD_TRY(wd_find_ends(store->grid, planner->headway.start, goal, store->radius[slot], course->within, true, &ends));
    if (ends.lattice) {
        WD_TRY(search_for(store, planner, slot, &ends));
        route->is_searching = !wd_search_has_closed(&wd_nav_of(store->grid)->planner, ends.start);
        if (route->is_searching) return WEND_OK;
        ends.to = standing_room(&store->grid->cells, &ends);
    } else {
        planner->searches++;
    }
    if (ends.lattice &&
        wd_is_clear(&store->grid->cells, position, wd_node_point(ends.lattice, ends.start), store->radius[slot]))
        ends.from = position;
    return take_route(store, planner, slot, &ends);
}

wend_status wd_plan_routes(wd_store *store, wd_planner *planner, wd_messenger messenger)
{
    while (planner->first_request < planner->requests.count && planner->spent < planner->budget) {
        WD_TRY(wd_reserve_requests(store, planner, 1));
        uint32_t slot = asker(store, planner, planner->first_request);
        if (slot != WD_NO_SLOT) {
            wend_status status = serve(store, planner, slot);
            if (status != WEND_UNREACHABLE) WD_TRY(status);
            if (status == WEND_OK && wd_awaits_route(&store->course[slot])) break;
            WD_TRY(messenger.tell(messenger.context, slot, status == WEND_OK ? WD_ROUTED : WD_NO_ROUTE));
        }
        wd_drop_request(store, planner);
        planner->spent += REQUEST_WORK;
    }
    if (2 * planner->first_request > planner->requests.count) wd_pack_requests(planner);
    if (planner->requests.count == 0 && store->grid && wd_nav_of(store->grid))
        wd_search_trim(&wd_nav_of(store->grid)->planner);
    planner->spent = 0;
    return WEND_OK;
}
