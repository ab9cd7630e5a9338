// Finding a whole route in one go, and what a grid keeps for that.
#include "agents/path.h"
#include "nav/guest.h"

static void free_parts(wend_grid *grid)
{
    wd_nav *nav = wd_nav_of(grid);
    for (wd_lattice *next; nav->lattices; nav->lattices = next) {
        next = nav->lattices->next;
        wd_lattice_free(&grid->heap, nav->lattices);
    }
    wd_search_free(&grid->heap, &nav->search);
    wd_search_free(&grid->heap, &nav->field);
    wd_free_tails(grid);
    wd_aligned_free(&grid->heap, &nav->sweep);
    WD_FREE_ARRAYS(&grid->heap, &nav->seeds, &nav->visits, &nav->open, &nav->prospects, &nav->slots, &nav->used_slots,
                   &nav->turns, &nav->spare_turns, &nav->nodes, &nav->guests);
}

static void free_nav(wend_grid *grid)
{
    wd_nav *nav = wd_nav_of(grid);
    for (size_t at = 0; at < nav->guests.count; at++) {
        wd_guest *guest = WD_ITEMS(wd_guest *, nav->guests)[at];
        if (guest->host) free_parts(&guest->grid);
        WD_FREE_ARRAYS(&guest->grid.heap, &guest->routes, &guest->paid);
        wd_free(&grid->heap, guest, sizeof *guest);
    }
    free_parts(grid);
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
    if (!wd_nav_of(trip->grid)->owner) wd_search_trim(search);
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

static wend_status search_sectors(wd_trip *trip)
{
    wd_array *visits = &wd_nav_of(trip->grid)->visits;
    wd_long_search search = {&trip->grid->heap, visits, wd_node_box(trip->start), &(wd_purse){.most = UINT64_MAX}};
    uint32_t found;
    visits->count = 0;
    WD_TRY(wd_search_sectors(&search, trip, &found));
    WD_TRY(wd_trace_visits(trip, visits, found));
    return trip->goal_count > 1 ? WEND_OK : wd_polish_route(trip);
}

// Each way that gives up leaves the trip to the next.
wend_status wd_find_route(wd_trip *trip, bool is_fast, double max_cost)
{
    if (!trip->lattice) return wd_trace_straight(trip);
    wd_drop_far_seeds(trip);
    uint64_t most = is_fast ? wd_exact_allowance(trip) : UINT64_MAX;
    wend_status status = WEND_UNREACHABLE;
    bool goes_forwards = trip->goal_count > 1 && !wd_can_jump(trip);
    if (goes_forwards) status = wd_search_forwards(trip, (wd_search_limits){most, max_cost});
    if (status == WEND_UNREACHABLE && is_fast && (!goes_forwards || wd_uses_portals(trip)))
        status = search_exactly(trip, most, INFINITY);
    if (status == WEND_UNREACHABLE && is_fast) status = search_sectors(trip);
    return status == WEND_UNREACHABLE ? search_exactly(trip, UINT64_MAX, max_cost) : status;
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
