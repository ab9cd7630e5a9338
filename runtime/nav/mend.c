// Leading a route round something small that has come to block it. New walls make no other way cheaper, so the result
// is as good as a new search's but for what the way round adds.
#include "nav/trace.h"

enum { BERTH = 4 };       // Squares of its lattice before and after the block, between which it is searched again.
enum { MOST_WORK = 128 }; // Of that search.

/// A point on the leg that leads to one of a route's points.
typedef struct spot {
    size_t leg;
    vec point;
} spot;

typedef struct old_route {
    const wd_trip *trip;
    const vec *points;
    size_t count;
} old_route;

static vec start_of(const old_route *old, size_t leg) { return leg > 0 ? old->points[leg - 1] : old->trip->from; }

static size_t first_blocked(const old_route *old, size_t leg)
{
    while (leg < old->count && wd_is_clear(old->trip->cells, start_of(old, leg), old->points[leg], old->trip->radius))
        leg++;
    return leg;
}

// These two stop at the route's ends.
static spot further_on(const old_route *old, spot at, double distance)
{
    for (;; at.leg++) {
        vec way = vec_sub(old->points[at.leg], at.point);
        if (vec_length(way) > distance)
            return (spot){at.leg, vec_add_scaled(at.point, way, distance / vec_length(way))};
        distance -= vec_length(way);
        at.point = old->points[at.leg];
        if (at.leg + 1 == old->count) return at;
    }
}

static spot further_back(const old_route *old, spot at, double distance)
{
    for (;; at.leg--) {
        vec way = vec_sub(start_of(old, at.leg), at.point);
        if (vec_length(way) > distance)
            return (spot){at.leg, vec_add_scaled(at.point, way, distance / vec_length(way))};
        distance -= vec_length(way);
        at.point = start_of(old, at.leg);
        if (at.leg == 0) return at;
    }
}

// Leaves the way between them in the grid's turns.
static wend_status search_between(wd_trip *trip, vec from, vec to)
{
    wd_search *search = &wd_nav_of(trip->grid)->search;
    wd_trip part = {
        .grid = trip->grid, .cells = trip->cells, .from = from, .radius = trip->radius, .goals = &to, .goal_count = 1};
    wend_status status = wd_find_ends(&part, false);
    trip->lattice = part.lattice;
    WD_TRY(status);
    if (!part.lattice) return WEND_UNREACHABLE;
    WD_TRY(wd_search_nodes(search, &part, NULL, (wd_search_limits){MOST_WORK, INFINITY}));
    status = wd_trace_nodes(&part, search);
    trip->work += part.work + search->work;
    return status;
}

// Puts the starts of those legs before the turns.
static wend_status put_before(const old_route *old, size_t begin, size_t end)
{
    wend_grid *grid = old->trip->grid;
    wd_array *list = &wd_nav_of(grid)->turns;
    WD_TRY(wd_array_reserve(&grid->heap, list, sizeof(wd_turn), end - begin));
    wd_turn *turns = list->items;
    memmove(turns + (end - begin), turns, list->count * sizeof *turns);
    for (size_t leg = begin; leg < end; leg++) turns[leg - begin] = (wd_turn){.point = start_of(old, leg)};
    list->count += end - begin;
    return WEND_OK;
}

wend_status wd_mend_route(wd_trip *trip, const vec *points, size_t count, double *excess)
{
    const old_route old = {trip, points, count};
    const wd_cells *cells = trip->cells;
    size_t leg = first_blocked(&old, 0);
    trip->work += count;
    if (leg == count) return WEND_UNREACHABLE;
    vec way = vec_sub(points[leg], start_of(&old, leg));
    double share = lesser(wd_first_contact(cells, start_of(&old, leg), way, trip->radius).share, 1);
    double berth = BERTH * wd_lattice_size(cells, trip->radius) * cells->cell;
    spot block = {leg, vec_add_scaled(start_of(&old, leg), way, share)};
    spot before = further_back(&old, block, berth), after = further_on(&old, block, berth);
    if (!wd_is_clear(cells, after.point, points[after.leg], trip->radius) || first_blocked(&old, after.leg + 1) < count)
        return WEND_UNREACHABLE;

    WD_TRY(search_between(trip, before.point, after.point));
    if (!vec_equal(before.point, start_of(&old, before.leg))) WD_TRY(put_before(&old, before.leg, before.leg + 1));
    WD_TRY(wd_add_turn(trip, (wd_turn){.point = points[after.leg]}));
    wd_smooth_detour(trip);
    *excess = wd_route_total(trip->grid);
    for (leg = before.leg; leg <= after.leg; leg++)
        *excess -= wd_blocked_line_cost(cells, start_of(&old, leg), points[leg]);
    WD_TRY(put_before(&old, 0, before.leg));
    for (leg = after.leg + 1; leg < count; leg++) WD_TRY(wd_add_turn(trip, (wd_turn){.point = points[leg]}));
    return WEND_OK;
}
