#include "nav/nav.h"

enum { MOST_PAGES_KEPT = 512 };
#define SAME (1 + 1e-12) // Costs within this ratio differ only by rounding.

static bool has(const uint64_t *bits, unsigned place) { return bits[place >> 6] >> (place & 63) & 1; }
static void add(uint64_t *bits, unsigned place) { bits[place >> 6] |= UINT64_C(1) << (place & 63); }

static uint32_t page_number(const wd_search *search, int x, int y)
{
    return ((const uint32_t *)search->page_of_tile.items)[wd_tile_of(search->lattice->cells, x, y)];
}

// For a node that has been seen, and so has one.
static wd_page *page_of_seen(const wd_search *search, int x, int y)
{
    return (wd_page *)search->pages.items + page_number(search, x, y) - 1;
}

static wd_page *page_at(const wd_search *search, int x, int y)
{
    return page_number(search, x, y) ? page_of_seen(search, x, y) : NULL;
}

static void read_ground(const wd_lattice *lattice, int left, int top, float *ground)
{
    memset(ground, 0, WD_TILE * WD_TILE * sizeof *ground);
    for (int y = top; y < wd_min(top + WD_TILE, lattice->cells->height); y++, ground += WD_TILE) {
        uint64_t open = ~wd_bits_row(&lattice->blocked, y)[left >> 6] >> (left & 63) & ((1U << WD_TILE) - 1);
        for (; open; open &= open - 1)
            ground[wd_lowest_bit(open)] = 0.5f * wd_node_cost(lattice, left + (int)wd_lowest_bit(open), y);
    }
}

static wd_page *make_page(wd_search *search, int x, int y)
{
    if (wd_array_reserve(search->heap, &search->pages, sizeof(wd_page), 1) != WEND_OK) return NULL;
    wd_page *page = (wd_page *)search->pages.items + search->pages.count++;
    memset(page, 0, offsetof(wd_page, cost));
    for (int place = search->jumps ? WD_TILE * WD_TILE : 0; place < WD_TILE * WD_TILE; place++)
        page->cost[place] = INFINITY;
    if (!search->jumps) read_ground(search->lattice, x & -WD_TILE, y & -WD_TILE, page->ground);
    page->tile = wd_tile_of(search->lattice->cells, x, y);
    ((uint32_t *)search->page_of_tile.items)[page->tile] = (uint32_t)search->pages.count;
    return page;
}

// The top bits of the estimate, which order as it does. Of equal ones, the one that has come further goes first.
static inline uint64_t key_of(double estimate, double cost)
{
    enum { TIE_BITS = 18 };
    uint64_t high;
    uint32_t low;
    memcpy(&high, &estimate, sizeof high);
    memcpy(&low, &(float){(float)cost}, sizeof low);
    high = (high + (UINT64_C(1) << (TIE_BITS - 1))) >> TIE_BITS << TIE_BITS;
    return high | (~low << 1) >> (32 - TIE_BITS);
}

static bool precedes(wd_open a, wd_open b) { return a.key < b.key; }

static void rise(wd_open *open, size_t at, wd_open entry)
{
    for (; at > 0 && precedes(entry, open[(at - 1) / 2]); at = (at - 1) / 2) open[at] = open[(at - 1) / 2];
    open[at] = entry;
}

// The hole sinks to the bottom without a branch, and the last entry rises from there, which is seldom far.
static wd_node take_best(wd_array *list)
{
    wd_open *open = list->items;
    wd_node best = open[0].node;
    size_t count = --list->count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += precedes(open[child + 1], open[child]) & (child + 1 < count);
        open[at] = open[child];
    }
    rise(open, at, open[count]);
    return best;
}

// There must be room in the heap.
static inline void improve(wd_search *search, wd_page *page, unsigned place, int x, int y, double cost, wd_node parent)
{
    page->cost[place] = cost;
    page->parent[place] = parent;
    page->hopped[place >> 6] &= ~(UINT64_C(1) << (place & 63));
    double rest = search->lookout ? search->guide.least * wd_distance_to_goals(search->lookout, x, y)
                                  : wd_estimate(&search->guide, x, y);
    rise(search->open.items, search->open.count++, (wd_open){key_of(cost + rest, cost), wd_node_at(x, y)});
}

static bool has_room(wd_search *search, size_t more)
{
    bool is_full = search->open.capacity - search->open.count < more;
    search->failed |= is_full && wd_array_reserve(search->heap, &search->open, sizeof(wd_open), more) != WEND_OK;
    return !search->failed;
}

// Returns its page if that was the best way yet.
static inline wd_page *offer(wd_search *search, int x, int y, double cost, wd_node parent)
{
    wd_page *page = page_at(search, x, y);
    unsigned place = wd_place_in_tile(x, y);
    if (page && (!search->jumps || has(page->seen, place)) && page->cost[place] <= cost * SAME) return NULL;
    if (!page) page = make_page(search, x, y);
    search->failed |= !page;
    if (!page || !has_room(search, 1)) return NULL;
    add(page->seen, place);
    improve(search, page, place, x, y, cost, parent);
    return page;
}

void wd_search_reach(wd_search *search, int x, int y, double cost, wd_node parent)
{
    offer(search, x, y, cost, parent);
}

// A step is half in each of its cells.
static double step_cost(const wd_lattice *lattice, int x, int y, int dx, int dy)
{
    return (dx && dy ? WD_DIAGONAL : 1) *
           (0.5 * wd_node_cost(lattice, x, y) + 0.5 * wd_node_cost(lattice, x + dx, y + dy));
}

static void step_from(wd_search *search, wd_page *page, wd_node node, double cost)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    if ((x + 1) % WD_TILE < 2 || (y + 1) % WD_TILE < 2) {
        for (int way = 0; way < 8; way++) {
            int dx = WD_STEP_X[way], dy = WD_STEP_Y[way];
            if (wd_can_step(search->lattice, x, y, dx, dy))
                offer(search, x + dx, y + dy, cost + step_cost(search->lattice, x, y, dx, dy), node);
        }
        return;
    }
    // Away from the edge of its page, all that it needs is in that. Few ways improve, so they are sifted without a
    // branch.
    int place = (int)wd_place_in_tile(x, y);
    const float *ground = page->ground + place;
    double costs[8];
    unsigned better = 0;
#pragma GCC unroll 8
    for (int way = 0; way < 8; way++) {
        int dx = WD_STEP_X[way], down = WD_STEP_Y[way] * WD_TILE;
        costs[way] = cost + (way < 4 ? 1 : WD_DIAGONAL) * ((double)ground[0] + ground[down + dx]);
        bool is_open = (ground[down + dx] > 0) & (ground[dx] > 0) & (ground[down] > 0);
        better |= (unsigned)(is_open & (costs[way] * SAME < page->cost[place + down + dx])) << way;
    }
    for (better = has_room(search, 8) ? better : 0; better; better &= better - 1) {
        uint32_t way = wd_lowest_bit(better);
        int dx = WD_STEP_X[way], dy = WD_STEP_Y[way];
        improve(search, page, (unsigned)(place + dy * WD_TILE + dx), x + dx, y + dy, costs[way], node);
    }
}

static void hop_from(wd_search *search, wd_node node, double cost)
{
    WD_EACH_ARC_TO (arc, search->lattice, node) {
        int x = wd_node_x(arc->from), y = wd_node_y(arc->from);
        wd_page *page =
            wd_arc_fits(search->lattice, arc, search->radius) ? offer(search, x, y, cost + arc->cost, node) : NULL;
        if (page) add(page->hopped, wd_place_in_tile(x, y));
    }
}

static void forget_pages(wd_search *search)
{
    for (size_t i = 0; i < search->pages.count; i++)
        ((uint32_t *)search->page_of_tile.items)[((wd_page *)search->pages.items)[i].tile] = 0;
    search->pages.count = search->open.count = 0;
}

wend_status wd_search_begin(wd_search *search, const wd_trip *trip, const wd_box *field)
{
    forget_pages(search);
    search->heap = &trip->grid->heap;
    if (search->page_of_tile.capacity == 0) {
        WD_TRY(wd_array_reserve(search->heap, &search->page_of_tile, sizeof(uint32_t), wd_tile_count(trip->cells)));
        memset(search->page_of_tile.items, 0, wd_tile_count(trip->cells) * sizeof(uint32_t));
    }
    search->lattice = trip->lattice;
    search->guide = wd_make_guide(trip, field ? *field : wd_node_box(trip->start));
    search->start = field ? WD_NO_NODE : trip->start;
    search->radius = trip->radius;
    search->work = 0;
    search->jumps = !field && wd_can_jump(trip);
    search->hops = wd_uses_portals(trip);
    search->failed = false;
    search->lookout = NULL;
    return WEND_OK;
}

bool wd_search_has_closed(const wd_search *search, wd_node node)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    return page_number(search, x, y) && has(page_of_seen(search, x, y)->closed, wd_place_in_tile(x, y));
}

wd_node wd_search_close_next(wd_search *search, wd_search_limits limits, double *cost)
{
    while (search->work < limits.work && search->open.count > 0 && !search->failed &&
           WD_ITEMS(wd_open, search->open)->key <= key_of(limits.cost, 0)) {
        wd_node node = take_best(&search->open);
        wd_page *page = page_of_seen(search, wd_node_x(node), wd_node_y(node));
        unsigned place = wd_place_in_tile(wd_node_x(node), wd_node_y(node));
        if (has(page->closed, place)) continue;
        add(page->closed, place);
        search->work++;
        *cost = page->cost[place];
        if (node == search->start) return node;
        if (search->jumps)
            search->work += wd_jump_from(search, node, page->parent[place], *cost);
        else
            step_from(search, page, node, *cost);
        if (search->hops) hop_from(search, node, *cost);
        return node;
    }
    return WD_NO_NODE;
}

wend_status wd_search_nodes(wd_search *search, const wd_trip *trip, const wd_box *field, wd_search_limits limits)
{
    WD_TRY(wd_search_begin(search, trip, field));
    const wd_array *seeds = &wd_nav_of(trip->grid)->seeds;
    for (const wd_seed *seed = seeds->items; seed < WD_ITEMS(wd_seed, *seeds) + seeds->count; seed++)
        offer(search, wd_node_x(seed->node), wd_node_y(seed->node), seeds->count > 1 ? seed->cost : 0, seed->node);
    double cost;
    for (wd_node node; (node = wd_search_close_next(search, limits, &cost)) != WD_NO_NODE && node != search->start;)
        continue;
    return search->failed ? WEND_NO_MEMORY : WEND_OK;
}

// Many ways tie on a grid. Going straight on for as long as that is one of the cheapest gives the fewest turns.
wd_node wd_search_next_turn(const wd_search *search, wd_node node, bool *is_hop, uint64_t *steps)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    const wd_page *page = page_of_seen(search, x, y);
    wd_node parent = page->parent[wd_place_in_tile(x, y)];
    *is_hop = has(page->hopped, wd_place_in_tile(x, y));
    if (search->jumps || *is_hop || parent == node) return parent;
    int dx = wd_node_x(parent) - x, dy = wd_node_y(parent) - y;
    for (double cost = page->cost[wd_place_in_tile(x, y)]; wd_can_step(search->lattice, x, y, dx, dy); ++*steps) {
        page = page_at(search, x + dx, y + dy);
        unsigned place = wd_place_in_tile(x + dx, y + dy);
        if (!page || !has(page->closed, place)) break;
        if (page->cost[place] + step_cost(search->lattice, x, y, dx, dy) > cost * (1 + 1e-11)) break;
        cost = page->cost[place];
        x += dx;
        y += dy;
    }
    return wd_node_at(x, y) == node ? parent : wd_node_at(x, y);
}

void wd_search_trim(wd_search *search)
{
    if (search->pages.capacity > MOST_PAGES_KEPT) wd_search_free(search->heap, search);
}

void wd_search_free(wd_heap *heap, wd_search *search)
{
    WD_FREE_ARRAYS(heap, &search->page_of_tile, &search->pages, &search->open);
}
