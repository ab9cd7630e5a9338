// The way to the nearest of many goals. From the start forwards, one search does for all of them, where backwards each
// would have its own.
#include "base/sort.h"
#include "nav/trace.h"

static void add_goal(wd_lookout *lookout, wd_box goal)
{
    double distance = wd_octile_to_box(goal, lookout->start.x0, lookout->start.y0);
    for (int i = 0; i < WD_NEAR_GOALS; i++) {
        if (distance >= lookout->distances[i]) continue;
        wd_swap_bytes((char *)&goal, (char *)&lookout->goals[i], sizeof goal);
        wd_swap_bytes((char *)&distance, (char *)&lookout->distances[i], sizeof distance);
    }
    lookout->others = lesser(lookout->others, distance);
}

// The seeds are by goal.
static wd_lookout look_out(wd_node start, const wd_seed *seeds, size_t count)
{
    wd_lookout lookout = {.start = wd_node_box(start), .others = INFINITY};
    for (int i = 0; i < WD_NEAR_GOALS; i++) {
        lookout.goals[i] = wd_node_box(seeds[0].node);
        lookout.distances[i] = INFINITY;
    }
    wd_box goal = WD_EMPTY_BOX;
    for (size_t at = 0; at < count; at++) {
        goal = wd_box_union(goal, wd_node_box(seeds[at].node));
        if (at + 1 < count && seeds[at + 1].goal == seeds[at].goal) continue;
        add_goal(&lookout, goal);
        goal = WD_EMPTY_BOX;
    }
    return lookout;
}

static bool precedes(const void *first, const void *second)
{
    const wd_seed *a = first, *b = second;
    return a->node != b->node ? a->node < b->node : a->cost != b->cost ? a->cost < b->cost : a->goal < b->goal;
}

static const wd_seed *seed_at(const wd_seed *seed, size_t count, wd_node node)
{
    for (; count > 1; count -= count / 2)
        if (seed[count / 2 - 1].node < node) seed += count / 2;
    return seed->node == node ? seed : NULL;
}

static wend_status trace_back(wd_trip *trip, wd_node end)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    uint64_t steps = 0;
    bool is_hop;
    nav->nodes.count = 0;
    for (wd_node node = end; node != trip->start; node = wd_search_next_turn(&nav->search, node, &is_hop, &steps)) {
        WD_TRY(wd_array_reserve(&trip->grid->heap, &nav->nodes, sizeof node, 1));
        WD_PUSH(wd_node, nav->nodes) = node;
    }
    WD_TRY(wd_begin_turns(trip));
    while (nav->nodes.count > 0) WD_TRY(wd_add_node(trip, WD_ITEMS(wd_node, nav->nodes)[--nav->nodes.count]));
    return wd_end_turns(trip, end);
}

wend_status wd_search_forwards(wd_trip *trip, wd_search_limits limits)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    wd_search *search = &nav->search;
    wd_lookout lookout = look_out(trip->start, nav->seeds.items, nav->seeds.count);
    wd_sort(nav->seeds.items, nav->seeds.count, nav->seeds.count, sizeof(wd_seed), precedes);
    WD_TRY(wd_search_begin(search, trip, &lookout.start));
    search->lookout = &lookout;
    search->hops = false;
    wd_search_reach(search, wd_node_x(trip->start), wd_node_y(trip->start), 0, trip->start);
    limits.cost = lesser(limits.cost, search->guide.to_an_exit);
    wd_node best = WD_NO_NODE;
    double cost;
    for (wd_node node; (node = wd_search_close_next(search, limits, &cost)) != WD_NO_NODE;) {
        const wd_seed *seed = seed_at(nav->seeds.items, nav->seeds.count, node);
        if (!seed || cost + seed->cost >= limits.cost) continue;
        limits = (wd_search_limits){UINT64_MAX, cost + seed->cost};
        best = node;
    }
    search->lookout = NULL;
    wend_status status = search->failed       ? WEND_NO_MEMORY
                         : best == WD_NO_NODE ? WEND_UNREACHABLE
                                              : trace_back(trip, best);
    wd_search_trim(search);
    return status;
}
