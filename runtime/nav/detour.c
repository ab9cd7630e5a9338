// Fitting the first part of a route to the traffic, by a search in a window round it that pays for others' routes.
// Traffic changes in every tick, so no table could hold it.
#include "nav/flow.h"
#include "nav/open_list.h"
#include "nav/trace.h"

#include <stdlib.h>

#define WORTH_IT 0.02 // The share of its cost that traffic must add to a route.
// Among very many routes each gets less care, which bounds the work for all. One that is held up gets twice the least.
#define FEW_ROUTES 600.0
#define LEAST_CARE 0.25
#define HORIZON 128.0 // Cells, with the most care. Traffic further on will have changed by the time that it gets there.
#define LEAST_HASTE 1.2 // The estimate counts for this much, since traffic adds to most steps,
#define MOST_HASTE 2.2  // and for this with no care.
enum { MARGIN = 24, MOST_WORK = 6000, NODE_WORK = 2 }; // Nodes round the route, and in all; what each costs.

typedef struct record {
    float cost;
    uint16_t round; ///< Of the search that it is from.
    uint8_t way;    ///< By which it was reached.
    bool is_closed;
} record;

typedef struct window {
    wd_trip *trip;
    wd_flows *flows;
    wd_box box;
    wd_node goal;
    double haste;
} window;

static record *record_at(const window *all, int x, int y)
{
    return WD_ITEMS(record, all->flows->nodes) + (y - all->box.y0) * (all->box.x1 - all->box.x0 + 1) + x - all->box.x0;
}

static inline void offer(const window *all, record *one, int x, int y, float cost, int way)
{
    *one = (record){cost, all->flows->round, (uint8_t)way, false};
    double rest = all->haste * wd_octile(abs(x - wd_node_x(all->goal)), abs(y - wd_node_y(all->goal)));
    wd_open_push(&all->flows->open, wd_open_key(cost + rest) | wd_node_at(x, y));
}

static void offer_neighbours(const window *all, int x, int y, float so_far)
{
    const wd_lattice *lattice = all->trip->lattice;
    wd_surcharges here;
    wd_surcharges_at(all->trip, x, y, &here);
    // A diagonal step needs both of the straight ones beside it.
    unsigned straight = here.open & 0x55,
             ways = straight | (here.open & straight << 1 & (straight >> 1 | straight << 7));
    float half = 0.5f * wd_node_cost(lattice, x, y);
    for (; ways; ways &= ways - 1) {
        int way = (int)wd_lowest_bit(ways), to_x = x + WD_FLOW_X[way], to_y = y + WD_FLOW_Y[way];
        if (!wd_box_has(all->box, to_x, to_y)) continue;
        record *next = record_at(all, to_x, to_y);
        float length = way % 2 ? (float)WD_DIAGONAL : 1;
        float cost = so_far + length * (half + 0.5f * wd_node_cost(lattice, to_x, to_y) + here.by_way[way]);
        if ((next->round != all->flows->round) | ((cost < next->cost) & !next->is_closed))
            offer(all, next, to_x, to_y, cost, way);
    }
}

static wend_status begin_search(wd_heap *heap, const window *all)
{
    wd_flows *flows = all->flows;
    size_t area = (size_t)(all->box.x1 - all->box.x0 + 1) * (size_t)(all->box.y1 - all->box.y0 + 1);
    if (flows->round == UINT16_MAX) flows->nodes.count = flows->round = 0;
    flows->open.count = 0;
    WD_TRY(wd_array_reserve(heap, &flows->open, sizeof(uint64_t), 8 * (area < MOST_WORK ? area : MOST_WORK) + 1));
    if (flows->nodes.count < area)
        WD_TRY(wd_array_reserve(heap, &flows->nodes, sizeof(record), area - flows->nodes.count));
    while (flows->nodes.count < area) WD_PUSH(record, flows->nodes) = (record){0};
    flows->round++;
    int x = wd_node_x(all->trip->start), y = wd_node_y(all->trip->start);
    offer(all, record_at(all, x, y), x, y, 0, 0);
    return WEND_OK;
}

static wend_status search(wd_heap *heap, const window *all)
{
    WD_TRY(begin_search(heap, all));
    for (int closed = 0; all->flows->open.count > 0 && closed < MOST_WORK;) {
        wd_node node = (wd_node)wd_open_pop(&all->flows->open);
        record *one = record_at(all, wd_node_x(node), wd_node_y(node));
        if (node == all->goal) return WEND_OK;
        if (one->is_closed) continue;
        one->is_closed = true;
        closed++;
        all->trip->work += NODE_WORK;
        offer_neighbours(all, wd_node_x(node), wd_node_y(node), one->cost);
    }
    return WEND_UNREACHABLE;
}

// Leaves the way to the window's goal, and on to `end`, in the grid's turns.
static wend_status trace(const window *all, vec end)
{
    wd_trip *trip = all->trip;
    wd_nav *nav = wd_nav_of(trip->grid);
    nav->nodes.count = 0;
    for (wd_node node = all->goal; node != trip->start;) {
        WD_TRY(wd_array_reserve(&trip->grid->heap, &nav->nodes, sizeof node, 1));
        WD_PUSH(wd_node, nav->nodes) = node;
        int way = record_at(all, wd_node_x(node), wd_node_y(node))->way;
        node = wd_node_at(wd_node_x(node) - WD_FLOW_X[way], wd_node_y(node) - WD_FLOW_Y[way]);
    }
    WD_TRY(wd_begin_turns(trip));
    while (nav->nodes.count > 0) WD_TRY(wd_add_node(trip, WD_ITEMS(wd_node, nav->nodes)[--nav->nodes.count]));
    WD_TRY(wd_add_turn(trip, (wd_turn){.point = end}));
    wd_turn *turns = nav->turns.items;
    for (size_t at = 1; at < nav->turns.count; at++)
        turns[at].cost = wd_line_cost(trip->cells, turns[at - 1].point, turns[at].point) +
                         wd_line_surcharge(trip, turns[at - 1].point, turns[at].point, INFINITY);
    wd_smooth_detour(trip);
    return WEND_OK;
}

/// The part of a route that is within the horizon.
typedef struct prefix {
    size_t rest; ///< The first turn after it.
    vec end;
    wd_box box;
    double cost, surcharge;
} prefix;

static prefix measure(const wd_trip *trip, const wd_array *list, double horizon)
{
    const wd_turn *turns = list->items;
    const wd_cells *cells = trip->cells;
    prefix part = {.rest = 1, .end = turns[0].point, .box = wd_node_box(trip->start)};
    for (double left = horizon * cells->cell; part.rest < list->count && !turns[part.rest].portal && left > 0;) {
        vec from = part.end, leg = vec_sub(turns[part.rest].point, from);
        part.end =
            vec_length(leg) <= left ? turns[part.rest++].point : vec_add_scaled(from, leg, left / vec_length(leg));
        left -= vec_length(leg);
        part.cost += wd_line_cost(cells, from, part.end);
        part.surcharge += wd_line_surcharge(trip, from, part.end, INFINITY);
        vec at = wd_to_cells(cells, part.end);
        part.box = wd_box_union(part.box, wd_box_around(&cells->walls, at, at, trip->lattice->size));
    }
    return part;
}

static wend_status go_round(wd_heap *heap, wd_trip *trip, wd_flows *flows, double care, bool *out)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    prefix part = measure(trip, &nav->turns, care * HORIZON);
    trip->work += (uint64_t)lesser(part.cost * trip->cells->per_cell, HORIZON) / 2;
    if (part.surcharge <= WORTH_IT * part.cost) return WEND_OK;
    wd_box box =
        wd_box_overlap(wd_box_widened(part.box, MARGIN + trip->lattice->size), wd_whole_box(&trip->cells->walls));
    double haste = MOST_HASTE - care * (MOST_HASTE - LEAST_HASTE);
    window all = {trip, flows, box, wd_node_near(trip->lattice, part.end, trip->radius),
                  haste * trip->cells->routes.least};
    if (all.goal == WD_NO_NODE) return WEND_OK;
    WD_TRY(search(heap, &all));
    size_t rest = nav->turns.count - part.rest;
    nav->spare_turns.count = 0;
    WD_TRY(wd_array_reserve(&trip->grid->heap, &nav->spare_turns, sizeof(wd_turn), rest + 1));
    memcpy(nav->spare_turns.items, WD_ITEMS(wd_turn, nav->turns) + part.rest, rest * sizeof(wd_turn));
    WD_TRY(trace(&all, part.end));
    for (size_t at = 0; at < rest; at++) WD_TRY(wd_add_turn(trip, WD_ITEMS(wd_turn, nav->spare_turns)[at]));
    *out = true;
    return WEND_OK;
}

wend_status wd_go_round_traffic(wd_heap *heap, wd_trip *trip, wd_flows *flows, bool is_held_up, bool *out)
{
    int size = wd_lattice_size(trip->cells, trip->radius);
    *out = false;
    if (size == 0) return WEND_OK;
    WD_TRY(wd_reserve_flows(heap, flows, trip->cells, WD_EMPTY_BOX));
    wd_trip priced = *trip;
    priced.flows = flows;
    if (!priced.lattice) {
        WD_TRY(wd_lattice_get(trip->grid, trip->cells, size, &priced.lattice));
        priced.start = wd_node_near(priced.lattice, trip->from, trip->radius);
    }
    double care = clamp(FEW_ROUTES / greater(flows->routes, 1), is_held_up ? 2 * LEAST_CARE : LEAST_CARE, 1);
    wend_status status = priced.start == WD_NO_NODE ? WEND_OK : go_round(heap, &priced, flows, care, out);
    trip->work = priced.work;
    if (*out) trip->lattice = priced.lattice;
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}
