#include "nav/search.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES_KEPT = 2048 };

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

static wd_page *make_page(wd_search *search, int x, int y)
{
    if (wd_array_reserve(search->heap, &search->pages, sizeof(wd_page), 1) != WEND_OK) return NULL;
    wd_page *page = (wd_page *)search->pages.items + search->pages.count++;
    memset(page, 0, offsetof(wd_page, cost));
    page->tile = wd_tile_of(search->lattice->cells, x, y);
    ((uint32_t *)search->page_of_tile.items)[page->tile] = (uint32_t)search->pages.count;
    return page;
}

// Of equal estimates, the one that has come further.
static bool precedes(wd_open a, wd_open b)
{
    return (a.estimate < b.estimate) | ((a.estimate == b.estimate) & (a.cost > b.cost));
}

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

static double least_cost_left(const wd_search *search, int x, int y)
{
    if (search->question.start == WD_NO_NODE) return 0;
    int across = abs(x - wd_node_x(search->question.start)), down = abs(y - wd_node_y(search->question.start));
    return across + down + (WD_DIAGONAL - 2) * (across < down ? across : down);
}

void wd_search_reach(wd_search *search, int x, int y, double cost, wd_node parent)
{
    wd_page *page = page_at(search, x, y);
    unsigned place = wd_place_in_tile(x, y);
    if (page && has(page->seen, place) && page->cost[place] <= cost * (1 + 1e-12)) return;
    if (!page) page = make_page(search, x, y);
    bool is_full = search->open.count == search->open.capacity;
    if (!page || (is_full && wd_array_reserve(search->heap, &search->open, sizeof(wd_open), 1) != WEND_OK)) {
        search->failed = true;
        return;
    }
    add(page->seen, place);
    page->cost[place] = cost;
    page->parent[place] = parent;
    rise(search->open.items, search->open.count++,
         (wd_open){cost + least_cost_left(search, x, y), (float)cost, wd_node_at(x, y)});
}

// A step is half in each of its cells.
static double step_cost(const wd_lattice *lattice, int x, int y, int dx, int dy)
{
    double length = dx && dy ? WD_DIAGONAL : 1;
    if (lattice->cells->slow_count == 0) return length;
    return length * 0.5 * (wd_node_cost(lattice, x, y) + wd_node_cost(lattice, x + dx, y + dy));
}

static void step_from(wd_search *search, wd_node node, double cost)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if ((dx || dy) && wd_can_step(search->lattice, x, y, dx, dy))
                wd_search_reach(search, x + dx, y + dy, cost + step_cost(search->lattice, x, y, dx, dy), node);
}

static void forget_pages(wd_search *search)
{
    for (size_t i = 0; i < search->pages.count; i++)
        ((uint32_t *)search->page_of_tile.items)[((wd_page *)search->pages.items)[i].tile] = 0;
    search->pages.count = search->open.count = 0;
    search->is_valid = false;
}

wend_status wd_search_begin(wd_search *search, wend_grid *grid, const wd_lattice *lattice, wd_question question)
{
    forget_pages(search);
    search->heap = &grid->heap;
    if (search->page_of_tile.capacity == 0) {
        size_t tiles = (size_t)grid->cells.tiles_across * (size_t)grid->cells.tiles_down;
        WD_TRY(wd_array_reserve(search->heap, &search->page_of_tile, sizeof(uint32_t), tiles));
        memset(search->page_of_tile.items, 0, tiles * sizeof(uint32_t));
    }
    search->question = question;
    search->digest = grid->cells.digest;
    search->work = 0;
    search->lattice = lattice;
    search->jumps = question.start != WD_NO_NODE && grid->cells.slow_count == 0;
    search->failed = false;
    wd_search_reach(search, wd_node_x(question.goal), wd_node_y(question.goal), 0, question.goal);
    search->is_valid = !search->failed;
    return search->failed ? WEND_NO_MEMORY : WEND_OK;
}

bool wd_search_has_closed(const wd_search *search, wd_node node)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    return page_number(search, x, y) && has(page_of_seen(search, x, y)->closed, wd_place_in_tile(x, y));
}

wend_status wd_search_run(wd_search *search, const wd_lattice *lattice, wd_node wanted, uint64_t most_work)
{
    search->lattice = lattice;
    if (wanted != WD_NO_NODE && wd_search_has_closed(search, wanted)) return WEND_OK;
    while (search->work < most_work && search->open.count > 0 && !search->failed) {
        wd_node node = take_best(&search->open);
        wd_page *page = page_of_seen(search, wd_node_x(node), wd_node_y(node));
        unsigned place = wd_place_in_tile(wd_node_x(node), wd_node_y(node));
        if (has(page->closed, place)) continue;
        add(page->closed, place);
        search->work++;
        if (node == search->question.start) break;
        if (search->jumps)
            search->work += wd_jump_from(search, node, page->parent[place], page->cost[place]);
        else
            step_from(search, node, page->cost[place]);
        if (node == wanted) break;
    }
    search->is_valid = !search->failed;
    return search->failed ? WEND_NO_MEMORY : WEND_OK;
}

// Many ways tie on a grid. Going straight on for as long as that is one of the cheapest gives the fewest turns.
wd_node wd_search_next_turn(const wd_search *search, wd_node node, uint64_t *steps)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    const wd_page *page = page_of_seen(search, x, y);
    wd_node parent = page->parent[wd_place_in_tile(x, y)];
    if (search->jumps) return parent;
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
    search->is_valid = false;
}
