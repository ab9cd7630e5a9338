// The cells as one class sees them, with the bit maps that make questions about many of them quick. Such a view is
// made when its class is first used, and every edit keeps it current.
#pragma once

#include "terrain/bits.h"
#include "terrain/rules.h"

enum { WD_TILE_SHIFT = 4, WD_TILE = 1 << WD_TILE_SHIFT };
enum { WD_COST_LEVELS = 26 * 8 }; ///< Eight to each doubling.

/// How many free cells there are of each cost, roughly.
typedef struct wd_tally {
    size_t unusual; ///< Those of any cost but 1.
    double least;   ///< None costs less.
    uint32_t levels[WD_COST_LEVELS];
} wd_tally;

/// The tiles that have cells of some kind.
typedef struct wd_tile_marks {
    wd_bits bits;
    uint16_t *counts;
} wd_tile_marks;

/// For a box of cells inside the grid.
static inline bool wd_is_marked(const wd_tile_marks *marks, wd_box box)
{
    return wd_bits_any_in_box(&marks->bits, (wd_box){box.x0 >> WD_TILE_SHIFT, box.y0 >> WD_TILE_SHIFT,
                                                     box.x1 >> WD_TILE_SHIFT, box.y1 >> WD_TILE_SHIFT});
}

typedef struct wd_cells {
    int width, height, tiles_across, tiles_down;
    double cell, per_cell;
    vec origin;
    double tolerance; ///< In cells. A disc this far into a wall only touches it.

    // All views of a grid share these two.
    float *costs;      ///< 1 where there is a terrain.
    uint8_t *terrains; ///< NULL until one is painted.

    wd_bits walls, walls_by_column;
    wd_tile_marks rough, uneven; ///< Cells of any cost but 1, and those of them that are no walls.
    wd_bits uneven_cells;        ///< Unlike the costs, these stay in the processor's cache.
    uint64_t *tile_edits;        ///< By tile: `edits` when a wall or a route cost in it last changed,
    uint64_t *tile_wall_edits;   ///< and when a wall did.
    uint64_t edits, wall_edits;
    size_t wall_count;
    wd_tally speeds, routes;

    wd_prices prices;
    wd_name class_name;
    uint32_t class_number; ///< 0 for anyone, and while the grid has no class of that name.
    struct wd_cells *next; ///< The grid's next view.
} wd_cells;

static inline size_t wd_area_of(const wd_cells *cells) { return (size_t)cells->width * (size_t)cells->height; }
static inline size_t wd_tile_count(const wd_cells *cells)
{
    return (size_t)cells->tiles_across * (size_t)cells->tiles_down;
}
static inline size_t wd_tile_of(const wd_cells *cells, int x, int y)
{
    return (size_t)(y >> WD_TILE_SHIFT) * (size_t)cells->tiles_across + (size_t)(x >> WD_TILE_SHIFT);
}
static inline size_t wd_cell_index(const wd_cells *cells, int x, int y)
{
    return (size_t)y * (size_t)cells->width + (size_t)x;
}
static inline bool wd_is_inside(const wd_cells *cells, int x, int y)
{
    return x >= 0 && y >= 0 && x < cells->width && y < cells->height;
}

static inline vec wd_to_cells(const wd_cells *cells, vec point)
{
    return vec_scale(vec_sub(point, cells->origin), cells->per_cell);
}
static inline vec wd_from_cells(const wd_cells *cells, vec point)
{
    return vec_add_scaled(cells->origin, point, cells->cell);
}
static inline vec wd_cell_centre(const wd_cells *cells, int x, int y)
{
    return wd_from_cells(cells, (vec){x + 0.5, y + 0.5});
}

/// In cells. Even a point has a little size, or it would slip between two walls that meet at a corner.
static inline double wd_radius_in_cells(const wd_cells *cells, double radius)
{
    return greater(radius * cells->per_cell, 1e-6 + 4 * cells->tolerance);
}

/// In cells: how short of a wall a disc stops. Well under the tolerance, or one that just fits a gap would be put
/// into one side by the other.
static inline double wd_wall_gap(const wd_cells *cells) { return 0.25 * cells->tolerance; }

static inline wd_price wd_price_of(const wd_prices prices, float cost, uint8_t terrain)
{
    return prices[terrain].speed > 0 ? prices[terrain] : (wd_price){cost, cost};
}
static inline uint8_t wd_terrain_at(const wd_cells *cells, size_t at)
{
    return cells->terrains ? cells->terrains[at] : 0;
}
static inline wd_price wd_price_at(const wd_cells *cells, int x, int y)
{
    size_t at = wd_cell_index(cells, x, y);
    return wd_price_of(cells->prices, cells->costs[at], wd_terrain_at(cells, at));
}
static inline float wd_route_cost(const wd_cells *cells, size_t at)
{
    float price = cells->prices[wd_terrain_at(cells, at)].route;
    return price > 0 ? price : cells->costs[at];
}

/// To speed. A wall counts as 1, so that what is in one can still move.
static inline double wd_ground_cost(const wd_cells *cells, int x, int y)
{
    return wd_bit(&cells->uneven_cells, x, y) ? wd_price_at(cells, x, y).speed : 1;
}

/// The first cell from `at` on whose terrain is among those. There must be one.
size_t wd_next_of_terrains(const wd_cells *cells, const bool wanted[WEND_MAX_TERRAINS + 1], size_t at);

/// For a view whose shape is set: makes its own maps, for cells that all cost it 1. It can be freed after a failure.
wend_status wd_make_maps(wd_heap *heap, wd_cells *cells);
void wd_free_maps(wd_heap *heap, wd_cells *cells);
/// Brings the maps up to date with one cell.
void wd_note_price(wd_cells *cells, int x, int y, wd_price old, wd_price now);
