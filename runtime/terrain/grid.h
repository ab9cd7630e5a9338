// The cells, and the bit maps that make questions about many of them quick.
#pragma once

#include "state/walk.h"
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

    wd_bits touched;    ///< The cells of the grid's journal,
    wd_box touched_box; ///< and the box round them, once that is tidy.
} wd_cells;

/// A cell that has been edited since the world last looked.
#define WD_EDIT(F)                                                                                                     \
    F(uint32_t, x, 0, WD_ANY)                                                                                          \
    F(uint32_t, y, 0, WD_ANY)                                                                                          \
    F(float, before, 0, WD_UP_TO(INFINITY)) /* Its cost then; 0 if that is not known. */
WD_RECORD(wd_edit, WD_EDIT)

struct wend_grid {
    wd_cells cells;
    uint64_t edits, wall_edits; ///< The second is the first as of the last change to a wall.

    wd_array journal; ///< Of wd_edit.
    bool is_tidy;     ///< None of those has been undone.
    bool is_reshaped; ///< All its cells are new to the world, so it needs no journal.
    bool in_world;
    uint32_t shares;
    void *caches; ///< Of searches, made on first use.
    void (*free_caches)(wend_grid *grid);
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

/// Sets a cell's cost. The journal must have room.
void wd_put_cost(wend_grid *grid, int x, int y, float cost);
/// Whether its world has something new to look at. Drops the edits that were undone.
bool wd_is_edited(wend_grid *grid);
void wd_forget_edits(wend_grid *grid);
/// Gives up a world's share.
void wd_leave_world(wend_grid **grid);
/// Reads into the world's own grid, which it may make or drop. All or nothing.
void wd_walk_grid(wd_walk *walk, wend_grid **grid);
