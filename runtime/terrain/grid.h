// The cells, and the bit maps that make questions about many of them quick.
#pragma once

#include "terrain/bits.h"
#include "wend/grid.h"

enum { WD_TILE_SHIFT = 4, WD_TILE = 1 << WD_TILE_SHIFT };

/// All that changes when a grid takes another size.
typedef struct wd_cells {
    int width, height, tiles_across, tiles_down;
    double cell, per_cell;
    vec origin;
    double tolerance; ///< In cells. A disc this far into a wall only touches it.

    float *costs;
    wd_bits walls, walls_by_column;
    wd_bits rough_tiles;    ///< Those with any cost but 1.
    uint16_t *rough_counts; ///< By tile.
    uint64_t *tile_edits;   ///< By tile: `edits` when a wall in it last changed.
    size_t wall_count, slow_count;
    uint64_t digest;

    wd_bits touched; ///< Changed since the world last looked.
    wd_box touched_box;
} wd_cells;

struct wend_grid {
    wd_cells cells;
    uint64_t edits, wall_edits; ///< The second is the first as of the last change to a wall.
    uint64_t shape;             ///< Counts changes of size and place.
    bool is_touched, is_reshaped, in_world;
    uint32_t shares;
    struct wd_nav *nav; ///< Caches, made on first use.
    void (*free_nav)(wend_grid *grid);
    wd_heap heap;
};

static inline size_t wd_tile_count(const wd_cells *cells)
{
    return (size_t)cells->tiles_across * (size_t)cells->tiles_down;
}

static inline vec wd_to_cells(const wd_cells *cells, vec point)
{
    return vec_scale(vec_sub(point, cells->origin), cells->per_cell);
}
static inline vec wd_from_cells(const wd_cells *cells, vec point)
{
    return vec_add_scaled(cells->origin, point, cells->cell);
}

/// In cells. Even a point has a little size, or it would slip between two walls that meet at a corner.
static inline double wd_radius_in_cells(const wd_cells *cells, double radius)
{
    return greater(radius * cells->per_cell, 1e-6 + 4 * cells->tolerance);
}

/// In cells: how short of a wall a disc stops. Well under the tolerance, or one that just fits a gap would be put
/// into one side by the other.
static inline double wd_wall_gap(const wd_cells *cells) { return 0.25 * cells->tolerance; }

/// Of a cell of the grid; a wall counts as 1, so that what is in one can still move.
static inline double wd_ground_cost(const wd_cells *cells, int x, int y)
{
    float cost = cells->costs[(size_t)y * (size_t)cells->width + (size_t)x];
    return cost < INFINITY ? cost : 1;
}

double wd_cost_at(const wd_cells *cells, vec point);
/// Forgets what was touched.
void wd_grid_untouch(wend_grid *grid);
uint64_t wd_grid_digest(const wend_grid *grid, uint64_t digest);
