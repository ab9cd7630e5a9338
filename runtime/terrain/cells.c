#include "terrain/cells.h"

enum { LEVEL_SHIFT = 20, FIRST_LEVEL = 0x3d0 }; // The top bits of a float, and those of 1/32.

static uint32_t level_of(float cost)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return (bits >> LEVEL_SHIFT) - FIRST_LEVEL;
}

static void find_least(wd_tally *tally)
{
    uint32_t level = 0;
    while (level + 1 < WD_COST_LEVELS && tally->levels[level] == 0) level++;
    float least;
    memcpy(&least, &(uint32_t){(level + FIRST_LEVEL) << LEVEL_SHIFT}, sizeof least);
    tally->least = least;
}

static void count_cost(wd_tally *tally, float cost, int sign)
{
    if (cost == INFINITY) return;
    tally->unusual += (size_t)(cost != 1 ? sign : 0);
    uint32_t count = tally->levels[level_of(cost)] += (uint32_t)sign;
    if (count == (sign > 0)) find_least(tally);
}

static wend_status make_marks(wd_heap *heap, const wd_cells *cells, wd_tile_marks *marks)
{
    marks->counts = wd_allocate_zeroed(heap, wd_tile_count(cells) * sizeof(uint16_t));
    return marks->counts ? wd_bits_make(heap, &marks->bits, cells->tiles_across, cells->tiles_down, false)
                         : WEND_NO_MEMORY;
}

static void free_marks(wd_heap *heap, const wd_cells *cells, wd_tile_marks *marks)
{
    wd_free(heap, marks->counts, wd_tile_count(cells) * sizeof(uint16_t));
    wd_bits_free(heap, &marks->bits);
}

static void mark(const wd_cells *cells, const wd_tile_marks *marks, int x, int y, int change)
{
    uint16_t *count = &marks->counts[wd_tile_of(cells, x, y)];
    *count = (uint16_t)(*count + change);
    wd_bit_put(&marks->bits, x >> WD_TILE_SHIFT, y >> WD_TILE_SHIFT, *count > 0);
}

wend_status wd_make_maps(wd_heap *heap, wd_cells *cells)
{
    size_t tiles = wd_tile_count(cells);
    cells->speeds.levels[level_of(1)] = (uint32_t)wd_area_of(cells);
    cells->speeds.least = 1;
    cells->routes = cells->speeds;
    WD_TRY(make_marks(heap, cells, &cells->rough));
    WD_TRY(make_marks(heap, cells, &cells->uneven));
    cells->tile_edits = wd_allocate_zeroed(heap, 2 * tiles * sizeof(uint64_t));
    if (!cells->tile_edits) return WEND_NO_MEMORY;
    cells->tile_wall_edits = cells->tile_edits + tiles;
    WD_TRY(wd_bits_make(heap, &cells->uneven_cells, cells->width, cells->height, false));
    WD_TRY(wd_bits_make(heap, &cells->walls, cells->width, cells->height, true));
    return wd_bits_make(heap, &cells->walls_by_column, cells->height, cells->width, true);
}

void wd_free_maps(wd_heap *heap, wd_cells *cells)
{
    free_marks(heap, cells, &cells->rough);
    free_marks(heap, cells, &cells->uneven);
    wd_free(heap, cells->tile_edits, 2 * wd_tile_count(cells) * sizeof(uint64_t));
    wd_bits_free(heap, &cells->uneven_cells);
    wd_bits_free(heap, &cells->walls);
    wd_bits_free(heap, &cells->walls_by_column);
}

static bool is_rough(wd_price price) { return price.speed != 1 || price.route != 1; }
static bool is_uneven(wd_price price) { return is_rough(price) && price.route < INFINITY; }

void wd_note_price(wd_cells *cells, int x, int y, wd_price old, wd_price now)
{
    if (wd_same_price(old, now)) return;
    size_t tile = wd_tile_of(cells, x, y);
    count_cost(&cells->speeds, now.speed, 1);
    count_cost(&cells->speeds, old.speed, -1);
    mark(cells, &cells->rough, x, y, is_rough(now) - is_rough(old));
    mark(cells, &cells->uneven, x, y, is_uneven(now) - is_uneven(old));
    wd_bit_put(&cells->uneven_cells, x, y, is_uneven(now));
    if (old.route == now.route) return;
    count_cost(&cells->routes, now.route, 1);
    count_cost(&cells->routes, old.route, -1);
    cells->tile_edits[tile] = ++cells->edits;

    bool is_wall = now.route == INFINITY, was_wall = old.route == INFINITY;
    if (is_wall == was_wall) return;
    cells->wall_count += (size_t)(is_wall - was_wall);
    cells->tile_wall_edits[tile] = cells->wall_edits = cells->edits;
    wd_bit_flip(&cells->walls, x, y);
    wd_bit_flip(&cells->walls_by_column, y, x);
}

size_t wd_next_of_terrains(const wd_cells *cells, const bool wanted[WEND_MAX_TERRAINS + 1], size_t at)
{
    for (size_t area = wd_area_of(cells); !wanted[wd_terrain_at(cells, at)]; at++) {
        uint64_t next; // Most cells have none, and those are passed a word at a time.
        while (!wanted[0] && at + sizeof next < area &&
               (memcpy(&next, cells->terrains + at + 1, sizeof next), next == 0))
            at += sizeof next;
    }
    return at;
}
