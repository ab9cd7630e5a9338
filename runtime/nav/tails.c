// The routes of a shared search form a tree. So the smoothed way from each visit to the end, its tail, is worked out
// once, from its parent's, and shares most of its turns with that. A tail is known by a digest of the visits on it.
#include "base/random.h"
#include "nav/trace.h"

enum { MOST_LINKS = 1 << 18, TAIL_WORK = 4 * WD_WALK_WORK, COPIES_A_WORK = 4 };

typedef struct link {
    wd_turn turn;
    uint32_t next; ///< From 1.
} link;

typedef struct tail {
    uint64_t digest;
    uint32_t first, visit; ///< Its first link, from 1. In the chain, its visit.
} tail;

void wd_free_tails(wend_grid *grid)
{
    wd_nav *nav = wd_nav_of(grid);
    if (nav) WD_FREE_ARRAYS(&grid->heap, &nav->tails, &nav->links, &nav->chain);
}

uint64_t wd_ground_digest(const wd_trip *trip)
{
    const wend_grid *grid = trip->grid;
    bool is_by_radius = wd_uses_portals(trip) && trip->lattice->size % 2 == 0; // As in wd_arc_fits.
    uint64_t parts[] = {grid->digest, grid->rules.digest, trip->cells->class_number, (uint64_t)trip->lattice->size};
    return wd_mix(wd_digest(wd_digest(0, parts, sizeof parts), &trip->radius, is_by_radius * sizeof trip->radius));
}

static wend_status make_table(wend_grid *grid, size_t visits)
{
    wd_nav *nav = wd_nav_of(grid);
    size_t size = nav->tails.count > 0 ? nav->tails.count : 1024;
    while (size < 4 * visits) size *= 2;
    if (size == nav->tails.count && nav->links.count < MOST_LINKS) return WEND_OK;
    WD_TRY(wd_array_reserve(&grid->heap, &nav->tails, sizeof(tail), size - nav->tails.count));
    memset(nav->tails.items, 0, (nav->tails.count = size) * sizeof(tail));
    nav->links.count = 0;
    return WEND_OK;
}

static tail *entry_for(const wd_nav *nav, uint64_t digest)
{
    return WD_ITEMS(tail, nav->tails) + (digest & (nav->tails.count - 1));
}

// From the first visit to its seed.
static wend_status list_chain(const wd_trip *trip, const wd_array *visits, uint32_t first)
{
    wd_array *chain = &wd_nav_of(trip->grid)->chain;
    const wd_visit *all = visits->items;
    chain->count = 0;
    for (uint32_t number = first; number; number = all[number - 1].parent) {
        if (chain->count == visits->count) return WEND_UNREACHABLE; // Only a snapshot could have brought such a loop.
        if (chain->count == chain->capacity) WD_TRY(wd_array_reserve(&trip->grid->heap, chain, sizeof(tail), 1));
        WD_PUSH(tail, *chain) = (tail){.visit = number - 1};
    }
    uint64_t digest = wd_ground_digest(trip);
    for (tail *one = WD_ITEMS(tail, *chain) + chain->count; one-- > WD_ITEMS(tail, *chain);)
        one->digest = digest = wd_mix(digest + ((uint64_t)all[one->visit].node << 32 | all[one->visit].via));
    return WEND_OK;
}

// The turns already end on its first link.
static wend_status add_tail(const wd_trip *trip, uint32_t first)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    const link *links = nav->links.items;
    uint32_t number = first ? links[first - 1].next : 0;
    if (number) WD_TRY(wd_add_turn(trip, links[number - 1].turn));
    while (number && (number = links[number - 1].next)) {
        if (nav->turns.count == nav->turns.capacity)
            WD_TRY(wd_array_reserve(&trip->grid->heap, &nav->turns, sizeof(wd_turn), 1));
        WD_PUSH(wd_turn, nav->turns) = links[number - 1].turn;
    }
    return WEND_OK;
}

// Links the turns, and gives the first link.
static wend_status keep_tail(const wd_trip *trip, uint32_t *first)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    WD_TRY(wd_array_reserve(&trip->grid->heap, &nav->links, sizeof(link), nav->turns.count));
    *first = 0;
    for (size_t at = nav->turns.count; at-- > 0;) {
        wd_turn turn = WD_ITEMS(wd_turn, nav->turns)[at];
        const link *old = WD_ITEMS(link, nav->links) + (turn.link ? turn.link - 1 : 0);
        if (!turn.link || old->next != *first || old->turn.cost != turn.cost || old->turn.is_needed != turn.is_needed) {
            turn.link = (uint32_t)nav->links.count + 1;
            WD_PUSH(link, nav->links) = (link){turn, *first};
        }
        *first = turn.link;
    }
    return WEND_OK;
}

static wend_status find_tail(wd_trip *trip, const wd_visit *visits, uint32_t *first)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    const tail *chain = nav->chain.items;
    size_t known = 0;
    while (known + 1 < nav->chain.count && entry_for(nav, chain[known].digest)->digest != chain[known].digest) known++;
    *first = known + 1 < nav->chain.count ? entry_for(nav, chain[known].digest)->first : 0;
    while (known-- > 0) {
        const wd_visit *visit = &visits[chain[known].visit];
        nav->turns.count = 0;
        WD_TRY(wd_add_node(trip, visit->node));
        WD_TRY(wd_add_leg(trip, visit, &visits[visit->parent - 1]));
        WD_TRY(add_tail(trip, *first));
        wd_smooth_nodes(trip);
        WD_TRY(keep_tail(trip, first));
        *entry_for(nav, chain[known].digest) = (tail){chain[known].digest, *first, 0};
    }
    return WEND_OK;
}

wend_status wd_trace_shared(wd_trip *trip, wd_array *visits, uint32_t first, wd_purse *purse)
{
    wd_nav *nav = wd_nav_of(trip->grid);
    wd_visit *all = visits->items;
    uint32_t first_link;
    uint64_t work = trip->work;
    if (first == 0) return WEND_UNREACHABLE;
    WD_TRY(make_table(trip->grid, visits->count));
    WD_TRY(list_chain(trip, visits, first));
    wend_status status = find_tail(trip, all, &first_link);
    trip->work = work; // Which must not depend on what was at hand.
    WD_TRY(status);
    for (const tail *one = nav->chain.items; one < WD_ITEMS(tail, nav->chain) + nav->chain.count; one++) {
        purse->spent += all[one->visit].is_traced ? 0 : TAIL_WORK;
        all[one->visit].is_traced = true;
    }
    WD_TRY(wd_begin_turns(trip));
    WD_TRY(wd_add_walk(trip, wd_sector_of(trip->lattice, trip->start), trip->start, all[first - 1].node, false));
    size_t own_turns = nav->turns.count;
    WD_TRY(add_tail(trip, first_link));
    WD_TRY(wd_end_turns(trip, all[WD_ITEMS(tail, nav->chain)[nav->chain.count - 1].visit].node));
    trip->work = work + 2 * WD_WALK_WORK + WD_TURN_WORK * own_turns + nav->turns.count / COPIES_A_WORK;
    return WEND_OK;
}
