// From a finished search to the turns of its route.
#include "nav/trace.h"

#include <stdlib.h>

wend_status wd_add_turn(const wd_trip *trip, wd_turn turn)
{
    wd_array *list = &wd_nav_of(trip->grid)->turns;
    if (list->count == list->capacity) WD_TRY(wd_array_reserve(&trip->grid->heap, list, sizeof turn, 1));
    wd_turn *end = WD_ITEMS(wd_turn, *list) + list->count;
    if (list->count > 0 && !turn.portal && vec_equal(end[-1].point, turn.point)) return WEND_OK;
    if (list->count > 1 && !turn.portal && !end[-1].portal) {
        vec in = vec_sub(end[-1].point, end[-2].point), out = vec_sub(turn.point, end[-1].point);
        double tiny = 4 * trip->cells->tolerance * trip->cells->cell;
        if (fabs(vec_cross(in, out)) <= tiny * (fabs(in.x + out.x) + fabs(in.y + out.y)) && vec_dot(in, out) > 0) {
            list->count--;
            turn.cost = 0;
            turn.is_needed = false;
        }
    }
    WD_PUSH(wd_turn, *list) = turn;
    return WEND_OK;
}

static wend_status add_point(const wd_trip *trip, vec point) { return wd_add_turn(trip, (wd_turn){.point = point}); }
wend_status wd_add_node(const wd_trip *trip, wd_node node)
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
    WD_TRY(wd_add_turn(
        trip, (wd_turn){points[1], wd_find_portal(&trip->grid->rules, arc->portal)->route_cost, arc->portal, true, 0}));
    return wd_add_node(trip, to);
}

wend_status wd_begin_turns(const wd_trip *trip)
{
    wd_nav_of(trip->grid)->turns.count = 0;
    WD_TRY(add_point(trip, trip->from));
    return trip->lattice ? wd_add_node(trip, trip->start) : WEND_OK;
}

wend_status wd_end_turns(wd_trip *trip, wd_node node)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    const wd_seed *best = trip->lattice ? NULL : &trip->straight, *seeds = nav->seeds.items;
    for (size_t at = 0; trip->lattice && at < nav->seeds.count; at++)
        if (seeds[at].node == node && (!best || seeds[at].cost < best->cost)) best = &seeds[at];
    if (!best) return WEND_UNREACHABLE;
    nav->goal = best->goal;
    trip->work += WD_TURN_WORK * nav->turns.count;
    return add_point(trip, best->end);
}

wend_status wd_trace_straight(wd_trip *trip)
{
    WD_TRY(wd_begin_turns(trip));
    return wd_end_turns(trip, WD_NO_NODE);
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
    WD_TRY(wd_begin_turns(trip));
    uint64_t steps = 0;
    wd_node node = trip->start;
    bool is_hop;
    for (wd_node next; (next = wd_search_next_turn(search, node, &is_hop, &steps)) != node; node = next) {
        WD_TRY(is_hop ? add_hop(trip, node, next) : wd_add_node(trip, elbow_between(node, next)));
        WD_TRY(wd_add_node(trip, next));
    }
    trip->work += steps / STEPS_A_WORK;
    return wd_end_turns(trip, node);
}

wend_status wd_add_walk(wd_trip *trip, uint32_t via, wd_node node, wd_node crossing, bool is_backwards)
{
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
        WD_TRY(wd_add_node(trip, WD_ITEMS(wd_node, *nodes)[is_backwards ? nodes->count - 1 - i : i]));
    trip->work += WD_WALK_WORK;
    return WEND_OK;
}

wend_status wd_add_leg(wd_trip *trip, const wd_visit *visit, const wd_visit *next)
{
    return visit->via == WD_THROUGH_PORTAL ? add_hop(trip, visit->node, next->node)
                                           : wd_add_walk(trip, visit->via, next->node, visit->node, true);
}

wend_status wd_trace_visits(wd_trip *trip, const wd_array *visits, uint32_t first)
{
    if (first == 0) return WEND_UNREACHABLE;
    const wd_visit *all = visits->items, *visit = all + first - 1;
    WD_TRY(wd_begin_turns(trip));
    WD_TRY(wd_add_walk(trip, wd_sector_of(trip->lattice, trip->start), trip->start, visit->node, false));
    for (size_t left = visits->count; visit->parent; visit = all + visit->parent - 1) {
        const wd_visit *next = all + visit->parent - 1;
        if (left-- == 0) return WEND_UNREACHABLE; // Only a snapshot could have brought such a loop.
        WD_TRY(wd_add_leg(trip, visit, next));
    }
    return wd_end_turns(trip, visit->node);
}
