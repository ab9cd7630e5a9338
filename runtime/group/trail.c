#include "group/trail.h"

#include "nav/nav.h"

#define ROOMY 1.2 // Radii that a leg keeps from the walls that it is pulled towards.

// The bend that ends the leg on which a distance within the trail lies. That leg has a length.
static const wd_trail_bend *bend_after(const wd_trail *trail, double distance)
{
    const wd_trail_bend *bends = trail->bends.items;
    size_t low = 1, high = trail->bends.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (bends[middle].distance > distance || bends[middle].distance == trail->length)
            high = middle;
        else
            low = middle + 1;
    }
    return bends + low;
}

static double within_first_lap(const wd_trail *trail, double distance)
{
    if (trail->lap == 0 || distance <= trail->length) return distance;
    return trail->length - trail->lap + fmod(distance - trail->length, trail->lap);
}

wd_trail_spot wd_trail_at(const wd_trail *trail, double distance)
{
    const wd_trail_bend *first = trail->bends.items, *last = wd_last_bend(trail);
    distance = within_first_lap(trail, distance);
    if (distance < 0)
        return (wd_trail_spot){vec_add_scaled(first->point, trail->first_way, distance), trail->first_way, 0};
    if (distance > trail->length || trail->length == 0)
        return (wd_trail_spot){vec_add_scaled(last->point, trail->last_way, distance - trail->length), trail->last_way,
                               last->hops};
    const wd_trail_bend *to = bend_after(trail, distance), *from = to - 1;
    vec way = vec_div(vec_sub(to->point, from->point), vec_distance(to->point, from->point));
    return (wd_trail_spot){vec_add_scaled(from->point, way, distance - from->distance), way, to->hops};
}

static vec way_between(const wd_trail *trail, double from, double to, bool is_first)
{
    wd_trail_spot a = wd_trail_at(trail, from), b = wd_trail_at(trail, to);
    double length = vec_distance(a.point, b.point);
    if (a.hops != b.hops || length == 0) return is_first ? a.way : b.way;
    return vec_div(vec_sub(b.point, a.point), length);
}

void wd_measure_trail(wd_trail *trail, bool repeats, double stride)
{
    wd_trail_bend *bends = trail->bends.items;
    bends->distance = bends->hops = 0;
    for (wd_trail_bend *bend = bends + 1; bend <= wd_last_bend(trail); bend++) {
        bend->hops = bend[-1].hops + (bend->portal != 0);
        bend->distance = bend[-1].distance + (bend->portal ? 0 : vec_distance(bend[-1].point, bend->point));
    }
    trail->length = wd_last_bend(trail)->distance;
    trail->lap = repeats && trail->bends.count > 1 ? trail->length - bends[1].distance : 0;
    trail->first_way = trail->last_way = (vec){1, 0};
    stride = lesser(stride, trail->length);
    trail->first_way = way_between(trail, 0, stride, true);
    trail->last_way = way_between(trail, trail->length - stride, trail->length, false);
}

bool wd_is_trail_free(const wd_trail *trail, double from, const wend_grid *grid, const wd_cells *cells, double radius)
{
    if (from >= trail->length) return true;
    vec at = wd_trail_at(trail, greater(from, 0)).point;
    for (const wd_trail_bend *bend = bend_after(trail, from); bend <= wd_last_bend(trail); at = bend++->point) {
        bool is_free = bend->portal ? wd_find_portal(&grid->rules, bend->portal) != NULL
                                    : wd_is_clear(cells, at, bend->point, radius);
        if (!is_free) return false;
    }
    return true;
}

// Smoothing only drops turns, so a route that clears a wall may go straight on for a long way before it bends. Each
// bend moves back along its leg as far as it can.
void wd_tighten_trail(wd_trail *trail, const wd_cells *cells, double radius)
{
    enum { HALVINGS = 7 };
    for (wd_trail_bend *bend = WD_ITEMS(wd_trail_bend, trail->bends) + 1; bend < wd_last_bend(trail); bend++) {
        vec back = vec_sub(bend[-1].point, bend->point), next = bend[1].point;
        for (int i = 0; i < HALVINGS && !bend->portal && !bend[1].portal; i++) {
            back = vec_scale(back, 0.5);
            vec point = vec_add(bend->point, back);
            if (wd_is_clear(cells, point, next, ROOMY * radius) &&
                wd_line_cost(cells, point, next) <
                    wd_line_cost(cells, point, bend->point) + wd_line_cost(cells, bend->point, next))
                bend->point = point;
        }
    }
}

wend_status wd_find_trail(wd_heap *heap, wd_trip trip, wd_trail *trail)
{
    WD_TRY(wd_find_ends(&trip, true));
    WD_TRY(wd_find_route(&trip, true, INFINITY));
    wd_finish_route(&trip, WD_TO_WALK);
    const wd_array *turns = &wd_nav_of(trip.grid)->turns;
    trail->bends.count = 0;
    WD_TRY(wd_array_reserve(heap, &trail->bends, sizeof(wd_trail_bend), turns->count));
    for (const wd_turn *turn = turns->items; turn < WD_ITEMS(wd_turn, *turns) + turns->count; turn++)
        wd_add_bend(trail, turn->point, turn->portal);
    wd_tighten_trail(trail, trip.cells, trip.radius);
    return WEND_OK;
}
