// From a trip to the turns of its route.
#include "agents/path.h"
#include "nav/nav.h"
#include "terrain/sweep.h"

#include <stdlib.h>

static void free_nav(wend_grid *grid)
{
    wd_nav *nav = wd_nav_of(grid);
    for (wd_lattice *next; nav->lattices; nav->lattices = next) {
        next = nav->lattices->next;
        wd_lattice_free(&grid->heap, nav->lattices);
    }
    wd_search_free(&grid->heap, &nav->search);
    wd_search_free(&grid->heap, &nav->field);
    wd_aligned_free(&grid->heap, &nav->sweep);
    WD_FREE_ARRAYS(&grid->heap, &nav->seeds, &nav->visits, &nav->open, &nav->slots, &nav->used_slots, &nav->turns,
                   &nav->nodes);
    wd_free(&grid->heap, nav, sizeof *nav);
    grid->caches = NULL;
}

wend_status wd_nav_open(wend_grid *grid, wd_sweep_kernel *kernel)
{
    if (!grid->caches) grid->caches = wd_allocate_zeroed(&grid->heap, sizeof(wd_nav));
    if (!grid->caches) return WEND_NO_MEMORY;
    grid->free_caches = free_nav;
    wd_nav_of(grid)->sweep_kernel = kernel;
    wd_nav_of(grid)->attached = NULL;
    return WEND_OK;
}

// Repeats, and points on a straight line, add nothing.
static wend_status add_turn(const wd_trip *trip, wd_turn turn)
{
    wd_array *list = &wd_nav_of(trip->grid)->turns;
    if (list->count == list->capacity) WD_TRY(wd_array_reserve(&trip->grid->heap, list, sizeof turn, 1));
    wd_turn *end = WD_ITEMS(wd_turn, *list) + list->count;
    if (list->count > 0 && !turn.portal && vec_equal(end[-1].point, turn.point)) return WEND_OK;
    if (list->count > 1 && !turn.portal && !end[-1].portal) {
        vec in = vec_sub(end[-1].point, end[-2].point), out = vec_sub(turn.point, end[-1].point);
        double tiny = 4 * trip->cells->tolerance * trip->cells->cell;
        if (fabs(vec_cross(in, out)) <= tiny * (fabs(in.x + out.x) + fabs(in.y + out.y)) && vec_dot(in, out) > 0)
            list->count--;
    }
    WD_PUSH(wd_turn, *list) = turn;
    return WEND_OK;
}

static wend_status add_point(const wd_trip *trip, vec point) { return add_turn(trip, (wd_turn){.point = point}); }
static wend_status add_node(const wd_trip *trip, wd_node node)
{
    return add_point(trip, wd_node_point(trip->lattice, node));
}

static wend_status add_hop(const wd_trip *trip, wd_node from, wd_node to)
{
    const wd_arc *arc = wd_best_arc(trip->lattice, from, to, trip->radius);
    if (!arc) return WEND_UNREACHABLE;
    vec points[2];
    wd_arc_points(trip->lattice, arc, points);
    WD_TRY(add_point(trip, points[0]));
    WD_TRY(add_turn(
        trip, (wd_turn){points[1], wd_find_portal(&trip->grid->rules, arc->portal)->route_cost, arc->portal, true}));
    return add_node(trip, to);
}

static wend_status begin_route(const wd_trip *trip)
{
    wd_nav_of(trip->grid)->turns.count = 0;
    WD_TRY(add_point(trip, trip->from));
    return trip->lattice ? add_node(trip, trip->start) : WEND_OK;
}

static wend_status end_route(wd_trip *trip, wd_node node)
{
    enum { TURN_WORK = 3 };
    wd_nav *nav = wd_nav_of(trip->grid);
    const wd_seed *best = trip->lattice ? NULL : &trip->straight, *seeds = nav->seeds.items;
    for (size_t at = 0; trip->lattice && at < nav->seeds.count; at++)
        if (seeds[at].node == node && (!best || seeds[at].cost < best->cost)) best = &seeds[at];
    if (!best) return WEND_UNREACHABLE;
    nav->goal = best->goal;
    trip->work += TURN_WORK * nav->turns.count;
    return add_point(trip, best->end);
}

wend_status wd_trace_straight(wd_trip *trip)
{
    WD_TRY(begin_route(trip));
    return end_route(trip, WD_NO_NODE);
}

// From a jump point back to its parent, the way runs straight and then diagonally.
static wd_node elbow_between(wd_node node, wd_node parent)
{
    int dx = wd_node_x(node) - wd_node_x(parent), dy = wd_node_y(node) - wd_node_y(parent);
    int diagonal = wd_min(abs(dx), abs(dy));
    return wd_node_at(wd_node_x(parent) + wd_sign(dx) * diagonal, wd_node_y(parent) + wd_sign(dy) * diagonal);
}

wend_status wd_trace_nodes(wd_trip *trip, const wd_search *search)
{
    enum { STEPS_A_WORK = 16 };
    if (!wd_search_has_closed(search, trip->start)) return WEND_UNREACHABLE;
    WD_TRY(begin_route(trip));
    uint64_t steps = 0;
    wd_node node = trip->start;
    bool is_hop;
    for (wd_node next; (next = wd_search_next_turn(search, node, &is_hop, &steps)) != node; node = next) {
        WD_TRY(is_hop ? add_hop(trip, node, next) : add_node(trip, elbow_between(node, next)));
        WD_TRY(add_node(trip, next));
    }
    trip->work += steps / STEPS_A_WORK;
    return end_route(trip, node);
}

// From a node to a crossing, or with `is_backwards` the other way.
static wend_status add_walk(wd_trip *trip, uint32_t via, wd_node node, wd_node crossing, bool is_backwards)
{
    enum { WALK_WORK = 8 }; // With its share of the smoothing.
    wd_lattice *lattice = trip->lattice;
    wd_array *nodes = &wd_nav_of(trip->grid)->nodes;
    const wd_sector *sector;
    if (via >= (uint32_t)(lattice->sectors_across * lattice->sectors_down)) return WEND_UNREACHABLE;
    WD_TRY(wd_sector_get(trip->grid, lattice, via, &sector));
    nodes->count = 0;
    WD_TRY(wd_array_reserve(&trip->grid->heap, nodes, sizeof(wd_node), WD_SECTOR_NODES + 1));
    uint32_t index = wd_find_crossing(sector, crossing);
    int x = wd_node_x(node), y = wd_node_y(node);
    if (index == sector->count || !wd_sector_has(sector, node) || !wd_is_inside(trip->cells, x, y) ||
        !wd_is_open(lattice, x, y) || !wd_walk_to_crossing(lattice, sector, node, index, nodes))
        return WEND_UNREACHABLE;
    for (size_t i = 1; i < nodes->count; i++)
        WD_TRY(add_node(trip, WD_ITEMS(wd_node, *nodes)[is_backwards ? nodes->count - 1 - i : i]));
    trip->work += WALK_WORK;
    return WEND_OK;
}

wend_status wd_trace_visits(wd_trip *trip, const wd_array *visits, uint32_t first)
{
    if (first == 0) return WEND_UNREACHABLE;
    const wd_visit *all = visits->items, *visit = all + first - 1;
    WD_TRY(begin_route(trip));
    WD_TRY(add_walk(trip, wd_sector_of(trip->lattice, trip->start), trip->start, visit->node, false));
    for (size_t left = visits->count; visit->parent; visit = all + visit->parent - 1) {
        const wd_visit *next = all + visit->parent - 1;
        if (left-- == 0) return WEND_UNREACHABLE; // Only a snapshot could have brought such a loop.
        WD_TRY(visit->via == WD_THROUGH_PORTAL ? add_hop(trip, visit->node, next->node)
                                               : add_walk(trip, visit->via, next->node, visit->node, true));
    }
    return end_route(trip, visit->node);
}

uint64_t wd_exact_allowance(const wd_trip *trip)
{
    if (wd_can_jump(trip)) return WD_MOST_JUMP_WORK;
    return wd_distance_to_seeds(trip) <= WD_SHORT_TRIP ? WD_MOST_EXACT_WORK : 0;
}

static wend_status search_exactly(wd_trip *trip, uint64_t most_work, double max_cost)
{
    wd_search *search = &wd_nav_of(trip->grid)->search;
    if (most_work == 0) return WEND_UNREACHABLE;
    WD_TRY(wd_search_nodes(search, trip, NULL, (wd_search_limits){most_work, max_cost}));
    wend_status status = wd_trace_nodes(trip, search);
    trip->work += search->work;
    wd_search_trim(search);
    return status;
}

wend_status wd_polish_route(wd_trip *trip)
{
    enum { LONGEST = 64, MOST_WORK = 4096 }; // Cells, and nodes.
    const wd_array *list = &wd_nav_of(trip->grid)->turns;
    const wd_turn *turns = list->items;
    double left = LONGEST * trip->cells->cell;
    for (size_t at = 1; at < list->count && left >= 0; at++)
        left -= turns[at].portal ? INFINITY : vec_distance(turns[at - 1].point, turns[at].point);
    wend_status status = search_exactly(trip, left >= 0 ? MOST_WORK : 0, INFINITY);
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}

wend_status wd_find_route(wd_trip *trip, bool is_fast, double max_cost)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    if (!trip->lattice) return wd_trace_straight(trip);
    wd_drop_far_seeds(trip);
    if (is_fast) {
        wend_status status = search_exactly(trip, wd_exact_allowance(trip), INFINITY);
        if (status != WEND_UNREACHABLE) return status;
        wd_long_search search = {&trip->grid->heap, &nav->visits, wd_node_box(trip->start),
                                 &(wd_purse){.most = UINT64_MAX}};
        uint32_t found;
        nav->visits.count = 0;
        WD_TRY(wd_search_sectors(&search, trip, &found));
        if (found) WD_TRY(wd_trace_visits(trip, &nav->visits, found));
        if (found) return wd_polish_route(trip);
    }
    return search_exactly(trip, UINT64_MAX, max_cost);
}

double wd_route_total(const wend_grid *grid)
{
    const wd_array *turns = &wd_nav_of(grid)->turns;
    double sum = 0;
    for (size_t at = 1; at < turns->count; at++) sum += WD_ITEMS(wd_turn, *turns)[at].cost;
    return sum;
}

wend_status wd_make_route_path(const wend_grid *grid, size_t first, const wend_allocator *allocator, wend_path **out)
{
    const wd_turn *turns = WD_ITEMS(wd_turn, wd_nav_of(grid)->turns) + first;
    size_t count = wd_nav_of(grid)->turns.count - first;
    bool has_hops = false;
    for (size_t at = 0; at < count; at++) has_hops |= turns[at].portal != 0;
    if (count > WEND_MAX_PATH_POINTS) return WEND_TOO_MANY_POINTS;
    wend_path *path = *out = wd_open_path(allocator, count, has_hops);
    if (!path) return WEND_NO_MEMORY;
    for (size_t at = 0; at < count; at++) {
        path->points[at] = turns[at].point;
        if (has_hops) wd_path_hops(path)[at] = turns[at].portal;
    }
    wd_close_path(path);
    return WEND_OK;
}
