#include "nav/nav.h"
#include "nav/open_list.h"

// Work, in search nodes.
enum { WALK_WORK = 1, CROSSINGS_A_WORK = 8 };

// Beyond a short trip's length, the estimate counts for this share more. That spares many visits, for a route that
// costs a few parts in a thousand more.
#define HASTE 0.1

typedef struct slot {
    float to_beat;  ///< Infinite until it has a visit, and 0 once that is closed.
    uint32_t visit; ///< From 1.
} slot;

/// Of a visit that is open.
typedef struct prospect {
    double rest, haste; ///< The two parts of its estimate.
    uint32_t place;     ///< In the heap.
} prospect;

typedef struct runner {
    const wd_long_search *search;
    const wd_trip *trip;
    wd_nav *nav;
    wd_visit *visits;
    slot *slots;
    prospect *prospects;
    const wd_sector *home; ///< The start's.
    double best;
    uint32_t found;
} runner;

// A visit is improved several times before it is closed, so it moves up in the heap and is not added again.
static inline void rise(const runner *run, size_t at, uint64_t entry)
{
    uint64_t *heap = run->nav->open.items;
    for (; at > 0 && entry < heap[(at - 1) / 2]; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
        run->prospects[(uint32_t)heap[at]].place = (uint32_t)at;
    }
    heap[at] = entry;
    run->prospects[(uint32_t)entry].place = (uint32_t)at;
}

static void drop_best(const runner *run)
{
    uint64_t *heap = run->nav->open.items;
    size_t count = --run->nav->open.count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += (heap[child + 1] < heap[child]) & (child + 1 < count);
        heap[at] = heap[child];
        run->prospects[(uint32_t)heap[at]].place = (uint32_t)at;
    }
    rise(run, at, heap[count]);
}

static inline void rank_visit(const runner *run, uint32_t index, double cost)
{
    const prospect *one = &run->prospects[index];
    rise(run, one->place, wd_open_key(cost + one->rest + one->haste) | index);
}

// It takes the last place in the heap, from which rank_visit moves it up.
static inline void open_visit(const runner *run, uint32_t index, wd_node node)
{
    double rest = wd_estimate(&run->nav->guide, wd_node_x(node), wd_node_y(node));
    run->prospects[index] = (prospect){rest, HASTE * greater(0, rest - WD_SHORT_TRIP * run->nav->guide.least),
                                       (uint32_t)run->nav->open.count++};
}

static inline void offer(const runner *run, uint32_t at, wd_visit way)
{
    slot *one = &run->slots[at];
    if (!((float)way.cost < one->to_beat)) return;
    if (!one->visit) {
        one->visit = (uint32_t)++run->search->visits->count;
        WD_PUSH(uint32_t, run->nav->used_slots) = at;
        open_visit(run, one->visit - 1, way.node);
    }
    one->to_beat = (float)way.cost;
    run->visits[one->visit - 1] = way;
    rank_visit(run, one->visit - 1, way.cost);
}

static wend_status make_room(runner *run, size_t more)
{
    wd_array *visits = run->search->visits, *open = &run->nav->open, *used = &run->nav->used_slots;
    if (visits->capacity - visits->count < more)
        WD_TRY(wd_array_reserve(run->search->heap, visits, sizeof(wd_visit), more));
    run->visits = visits->items;
    if (run->nav->prospects.capacity < visits->count + more)
        WD_TRY(wd_array_reserve(&run->trip->grid->heap, &run->nav->prospects, sizeof(prospect), visits->count + more));
    run->prospects = run->nav->prospects.items;
    if (used->capacity - used->count < more)
        WD_TRY(wd_array_reserve(&run->trip->grid->heap, used, sizeof(uint32_t), more));
    return open->capacity - open->count < more ? wd_array_reserve(&run->trip->grid->heap, open, sizeof(uint64_t), more)
                                               : WEND_OK;
}

// Makes the heap and the slots those of this search.
static wend_status attach(runner *run)
{
    const wd_lattice *lattice = run->trip->lattice;
    wd_nav *nav = run->nav;
    wd_array *visits = run->search->visits, *slots = &nav->slots;
    const slot blank = {INFINITY, 0};
    if (slots->count < wd_slot_count(lattice))
        WD_TRY(wd_array_reserve(&run->trip->grid->heap, slots, sizeof blank, wd_slot_count(lattice) - slots->count));
    while (slots->count < wd_slot_count(lattice)) WD_PUSH(slot, *slots) = blank;
    run->slots = slots->items;
    run->visits = visits->items;
    run->prospects = nav->prospects.items;
    if (nav->attached == visits && visits->count > 0) return WEND_OK;
    nav->attached = NULL;
    nav->open.count = 0;
    while (nav->used_slots.count > 0) run->slots[WD_ITEMS(uint32_t, nav->used_slots)[--nav->used_slots.count]] = blank;
    size_t seeds = visits->count == 0 ? nav->seeds.count : 0;
    WD_TRY(wd_array_reserve(&run->trip->grid->heap, &nav->open, sizeof(uint64_t), visits->count));
    WD_TRY(wd_array_reserve(&run->trip->grid->heap, &nav->used_slots, sizeof(uint32_t), visits->count));
    WD_TRY(make_room(run, seeds));
    for (const wd_seed *seed = nav->seeds.items; seeds > 0; seeds--, seed++)
        WD_PUSH(wd_visit, *visits) = (wd_visit){.cost = seed->cost, .node = seed->node};
    nav->guide = wd_make_guide(run->trip, run->search->starts);
    for (uint32_t index = 0; index < visits->count; index++) {
        const wd_visit *visit = &run->visits[index];
        if (!wd_is_inside(lattice->cells, wd_node_x(visit->node), wd_node_y(visit->node))) continue;
        if (!visit->is_closed) {
            open_visit(run, index, visit->node);
            rank_visit(run, index, visit->cost);
        }
        if (!visit->parent) continue;
        uint32_t at = WD_PUSH(uint32_t, nav->used_slots) = wd_slot_of(lattice, visit->node);
        run->slots[at] = (slot){visit->is_closed ? 0 : (float)visit->cost, index + 1};
    }
    nav->attached = visits;
    return WEND_OK;
}

static double least_by(const runner *run, const wd_visit *visit)
{
    double distance = wd_octile_to_box(wd_node_box(run->trip->start), wd_node_x(visit->node), wd_node_y(visit->node));
    return (visit->cost + run->nav->guide.least * distance) * (1 - 1e-9); // Rounding must not put it above the truth.
}

static void try_as_first(runner *run, const wd_visit *visit, uint32_t crossing)
{
    if (least_by(run, visit) > run->best) return;
    double cost = visit->cost + wd_cost_to_crossing(run->trip->lattice, run->home, run->trip->start, crossing);
    uint32_t number = (uint32_t)(visit - run->visits) + 1;
    if (cost > run->best || cost == INFINITY || (cost == run->best && number > run->found)) return;
    run->best = cost;
    run->found = number;
}

// Those that hold the node, but for the one that it was reached in. A seed needs only one.
static int list_sectors(const wd_lattice *lattice, const wd_visit *visit, uint32_t indices[4])
{
    int x = wd_node_x(visit->node), y = wd_node_y(visit->node), count = 0;
    int more_across = visit->parent && x > 0 && x % WD_SECTOR == 0,
        more_down = visit->parent && y > 0 && y % WD_SECTOR == 0;
    for (int up = 0; up <= more_down; up++) {
        for (int back = 0; back <= more_across; back++) {
            indices[count] = wd_sector_of(lattice, visit->node) - (uint32_t)(up * lattice->sectors_across + back);
            count += !visit->parent || indices[count] != visit->via;
        }
    }
    return count;
}

// Returns the work.
static uint64_t offer_crossings(const runner *run, uint32_t index, const wd_sector *sector, uint32_t via)
{
    const wd_visit from = run->visits[index];
    const wd_lattice *lattice = run->trip->lattice;
    if (!from.parent) {
        for (uint32_t i = 0; wd_is_open(lattice, wd_node_x(from.node), wd_node_y(from.node)) && i < sector->count;
             i++) {
            double cost = from.cost + wd_cost_to_crossing(lattice, sector, from.node, i);
            offer(run, sector->slots[i], (wd_visit){cost, sector->nodes[i], index + 1, via, false, false});
        }
        return WALK_WORK * (uint64_t)sector->count;
    }
    uint32_t own = wd_find_crossing(sector, from.node);
    const float *costs = sector->costs + (size_t)own * sector->count;
    // Few ways improve, so they are sifted without a branch.
    for (uint32_t first = 0; own < sector->count && first < sector->count; first += 64) {
        uint64_t better = 0;
        for (uint32_t i = (uint32_t)wd_min((int)sector->count, (int)first + 64); i-- > first;)
            better = 2 * better + ((float)(from.cost + costs[i]) < run->slots[sector->slots[i]].to_beat);
        for (; better; better &= better - 1) {
            uint32_t i = first + wd_lowest_bit(better);
            offer(run, sector->slots[i],
                  (wd_visit){from.cost + costs[i], sector->nodes[i], index + 1, via, false, false});
        }
    }
    return sector->count / CROSSINGS_A_WORK;
}

// All that can fail comes first.
static wend_status close_best(runner *run, uint32_t index)
{
    const wd_trip *trip = run->trip;
    const wd_visit visit = run->visits[index];
    const wd_sector *sectors[4];
    uint32_t indices[4] = {0};
    int count = list_sectors(trip->lattice, &visit, indices);
    bool hops = visit.parent && wd_uses_portals(trip);
    size_t most = 0;
    for (int i = 0; i < count; i++) {
        WD_TRY(wd_sector_get(trip->grid, trip->lattice, indices[i], &sectors[i]));
        most += sectors[i]->count;
    }
    if (hops)
        WD_EACH_ARC_TO (arc, trip->lattice, visit.node) most++;
    WD_TRY(make_room(run, most));

    drop_best(run);
    run->visits[index].is_closed = true;
    if (visit.parent) run->slots[wd_slot_of(trip->lattice, visit.node)].to_beat = 0;
    uint64_t work = 1, on_tables = 0;
    for (int i = 0; i < count; i++) {
        on_tables += wd_pay_for(run->search->purse, indices[i]);
        work += offer_crossings(run, index, sectors[i], indices[i]);
    }
    if (hops) {
        WD_EACH_ARC_TO (arc, trip->lattice, visit.node)
            if (wd_arc_fits(trip->lattice, arc, trip->radius))
                offer(run, wd_slot_of(trip->lattice, arc->from),
                      (wd_visit){visit.cost + arc->cost, arc->from, index + 1, WD_THROUGH_PORTAL, false, false});
    }
    wd_spend(run->search->purse, work, on_tables);
    uint32_t crossing =
        visit.parent && wd_sector_has(run->home, visit.node) ? wd_find_crossing(run->home, visit.node) : UINT32_MAX;
    if (crossing < run->home->count) try_as_first(run, &run->visits[index], crossing);
    return WEND_OK;
}

static const wd_visit *closed_visit(const runner *run, uint32_t crossing)
{
    uint32_t number = run->slots[run->home->slots[crossing]].visit;
    return number && run->visits[number - 1].is_closed ? &run->visits[number - 1] : NULL;
}

// The likeliest first, which rules out most of the others.
static void try_closed_crossings(runner *run)
{
    uint32_t likeliest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < run->home->count; i++) {
        double cost = closed_visit(run, i) ? least_by(run, closed_visit(run, i)) : INFINITY;
        likeliest = cost < least ? i : likeliest;
        least = lesser(least, cost);
    }
    if (least < INFINITY) try_as_first(run, closed_visit(run, likeliest), likeliest);
    for (uint32_t i = 0; least < INFINITY && i < run->home->count; i++)
        if (i != likeliest && closed_visit(run, i)) try_as_first(run, closed_visit(run, i), i);
}

wend_status wd_search_sectors(const wd_long_search *search, const wd_trip *trip, uint32_t *found)
{
    runner run = {.search = search, .trip = trip, .nav = wd_nav_of(trip->grid), .best = INFINITY};
    uint32_t home = wd_sector_of(trip->lattice, trip->start);
    WD_TRY(wd_sector_get(trip->grid, trip->lattice, home, &run.home));
    WD_TRY(attach(&run));
    try_closed_crossings(&run);
    for (wd_array *open = &run.nav->open; open->count > 0;) {
        uint64_t best = *WD_ITEMS(uint64_t, *open);
        if (best >= wd_open_key(run.best)) break;
        *found = WD_PAUSED;
        if (search->purse->spent >= search->purse->most) return WEND_OK;
        WD_TRY(close_best(&run, (uint32_t)best));
    }
    *found = run.found;
    return WEND_OK;
}
