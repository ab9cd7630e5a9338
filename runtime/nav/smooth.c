// Finishing a route that has been traced.
#include "base/within.h"
#include "nav/trace.h"

#define SAME (1 + 1e-12) // Costs within this ratio differ only by rounding.

typedef struct smoother {
    const wd_trip *trip;
    wd_array *list;
    wd_turn *turns;
    double room;
} smoother;

// An end may lie nearer to a wall than any node does.
static double room_at(const smoother *all, vec end)
{
    return wd_is_clear(all->trip->cells, end, end, all->room) ? all->room : all->trip->radius;
}

// The cost of the chord if the disc can take it for at most that, else a negative number.
static double try_chord(const smoother *all, vec from, vec to, double room, double most)
{
    const wd_cells *cells = all->trip->cells;
    if (!wd_is_clear(cells, from, to, room)) return -1;
    if (!all->trip->flows && cells->routes.unusual == 0) return vec_distance(from, to);
    double cost = wd_line_cost(cells, from, to);
    if (all->trip->flows) cost += wd_line_surcharge(all->trip, from, to, most * SAME - cost);
    return cost <= most * SAME ? cost : -1;
}

// A pass drops at most every other turn, so chords double from one to the next, and each pass takes at most the
// route's length.
static void drop_turns(const smoother *all, double first_room, double last_room)
{
    wd_turn *turns = all->turns;
    for (size_t before = 0, count; (count = all->list->count) != before; before = count) {
        size_t kept = 1;
        for (size_t at = 1; at < count; at++) {
            wd_turn *next = &turns[at + 1];
            double cost = -1;
            if (at + 1 < count && !turns[at].is_needed && !turns[at].portal && !next->portal) {
                double room = lesser(kept == 1 ? first_room : all->room, at + 2 == count ? last_room : all->room);
                cost = try_chord(all, turns[kept - 1].point, next->point, room, turns[at].cost + next->cost);
            }
            turns[at].is_needed = at + 1 < count;
            if (cost >= 0) {
                next->cost = cost;
                next->is_needed = turns[kept - 1].is_needed = false;
                at++;
            }
            turns[kept++] = turns[at];
        }
        all->list->count = kept;
    }
}

// An agent must not turn back for the middle of the cell that it starts or ends in, to save a little. It joins the
// leg beyond a cell further on. `side` is 1 at the start, and -1 at the end.
static void cut_hook(const smoother *all, wd_turn *end, int side)
{
    const wd_trip *trip = all->trip;
    wd_turn *hook = end + side, *beyond = hook + side, *first = side > 0 ? end : beyond;
    vec in = vec_sub(hook->point, end->point), out = vec_sub(beyond->point, hook->point);
    if (first[1].portal || first[2].portal || vec_length(in) > trip->lattice->size * trip->cells->cell ||
        vec_dot(in, out) > 0)
        return;
    vec joint = vec_add_scaled(hook->point, out, lesser(trip->cells->cell / vec_length(out), 0.5));
    double in_cost = wd_line_cost(trip->cells, first[0].point, joint),
           out_cost = wd_line_cost(trip->cells, joint, first[2].point);
    double spare = wd_line_cost(trip->cells, end->point, hook->point);
    if (in_cost + out_cost > first[1].cost + first[2].cost + spare ||
        !wd_is_clear(trip->cells, end->point, joint, trip->radius))
        return;
    *hook = (wd_turn){.point = joint, .cost = in_cost};
    first[2].cost = out_cost;
}

static void set_end(const smoother *all, size_t at, vec point, double cost)
{
    all->turns[at].point = point;
    all->turns[at].cost = lesser(all->turns[at].cost, cost);
    all->turns[at - 1].is_needed = false;
    all->list->count = at + 1;
}

// Ends the route where it first comes within reach of the goal.
static void cut_short(const smoother *all, vec goal, double within, bool is_smoothed)
{
    for (size_t at = 1; at < all->list->count; at++) {
        vec from = all->turns[at - 1].point, leg = vec_sub(all->turns[at].point, from);
        if (vec_distance(from, goal) <= within) all->list->count = at;
        if (at == all->list->count || all->turns[at].portal) continue;
        double share = clamp(vec_dot(vec_sub(goal, from), leg) / vec_dot(leg, leg), 0, 1);
        vec nearest = vec_add_scaled(from, leg, share);
        if (!(share > 0) || vec_distance(nearest, goal) >= within) continue;
        vec end = wd_entry_point(from, nearest, goal, within);
        set_end(all, at, end,
                is_smoothed ? wd_line_cost(all->trip->cells, from, end) : wd_leg_cost(all->trip, from, end));
    }
}

// The search ends on a node's way to the goal. From the last turn, the shortest way into range is straight at it.
static void head_for_centre(const smoother *all, vec goal, double within)
{
    size_t last = all->list->count - 1;
    if (last == 0 || all->turns[last].portal) return;
    vec from = all->turns[last - 1].point, end = wd_entry_point(from, goal, goal, within);
    double cost = vec_equal(from, end) ? -1 : try_chord(all, from, end, all->trip->radius, all->turns[last].cost);
    if (cost >= 0) set_end(all, last, end, cost);
}

static smoother begin_smoothing(const wd_trip *trip, bool keeps_all_room)
{
    wd_array *list = &wd_nav_of(trip->grid)->turns;
    wd_turn *turns = list->items;
    for (size_t at = 1; at < list->count; at++)
        if (!turns[at].portal && turns[at].cost == 0)
            turns[at].cost = wd_leg_cost(trip, turns[at - 1].point, turns[at].point);
    return (smoother){trip, list, turns, keeps_all_room ? 0.5 * trip->lattice->size * trip->cells->cell : trip->radius};
}

void wd_smooth_nodes(const wd_trip *trip)
{
    smoother all = begin_smoothing(trip, true);
    drop_turns(&all, all.room, all.room);
}

void wd_smooth_detour(const wd_trip *trip)
{
    smoother all = begin_smoothing(trip, true);
    drop_turns(&all, room_at(&all, all.turns[0].point), room_at(&all, all.turns[all.list->count - 1].point));
}

void wd_finish_route(wd_trip *trip, wd_finish_kind kind)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    smoother all = begin_smoothing(trip, trip->lattice && kind == WD_TO_WALK);
    if (!trip->lattice) return;
    bool ends_in_range = trip->ending == WD_WITHIN_GOAL && trip->within > 0 && !trip->falls_short;
    if (ends_in_range) cut_short(&all, trip->goals[nav->goal], trip->within, false);
    if (kind == WD_UNSMOOTHED) return;
    drop_turns(&all, room_at(&all, all.turns[0].point), room_at(&all, all.turns[nav->turns.count - 1].point));
    if (kind == WD_TO_WALK && nav->turns.count > 2) {
        cut_hook(&all, all.turns, 1);
        cut_hook(&all, all.turns + nav->turns.count - 1, -1);
    }
    if (!ends_in_range) return;
    cut_short(&all, trip->goals[nav->goal], trip->within, true);
    head_for_centre(&all, trip->goals[nav->goal], trip->within);
}
