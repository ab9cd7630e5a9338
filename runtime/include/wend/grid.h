/// Grids: walls, fast and slow ground, and routes. One grid serves every radius.
#ifndef WEND_GRID_H
#define WEND_GRID_H

#include "order.h"

#include <math.h>

#define WEND_MAX_GRID_SIDE 8192
#define WEND_MIN_COST 0.05
#define WEND_MAX_COST 1e6
#define WEND_WALL INFINITY ///< As a cost.

typedef struct wend_grid wend_grid;

/// Cell (i, j) starts at (x + i * cell, y + j * cell). Outside is wall.
typedef struct wend_grid_def {
    int width, height; ///< 1 to WEND_MAX_GRID_SIDE.
    double cell;       ///< World units, above 0. Default 1.
    double x, y;
    wend_allocator allocator;
} wend_grid_def;

WEND_API wend_grid_def wend_default_grid_def(void);
/// Every cell starts with cost 1.
WEND_API wend_status wend_grid_create(const wend_grid_def *def, wend_grid **out);
/// Gives up the creator's share; a world or tracks that use the grid keep it alive. NULL is allowed.
WEND_API void wend_grid_release(wend_grid *grid);
WEND_API wend_grid_def wend_grid_get_def(const wend_grid *grid);
/// Makes it a copy of another, of any size, with its terrains, classes and portals.
WEND_API wend_status wend_grid_assign(wend_grid *grid, const wend_grid *other);
WEND_API size_t wend_grid_bytes(const wend_grid *grid);

/// `cost` is WEND_MIN_COST to WEND_MAX_COST, kept in 32 bits, or WEND_WALL. The cells must be inside the grid, and lose
/// any terrain. Agents feel an edit at the start of the next tick.
WEND_API wend_status wend_grid_fill(wend_grid *grid, int i, int j, int width, int height, double cost);
WEND_API double wend_grid_cost(const wend_grid *grid, int i, int j);
/// For drawing: a row of `count` squares of `side` x `side` cells, the first of which starts at (i, j). Each gives
/// WEND_WALL if it holds a wall, else the cost of its first cell. That cell must be inside the grid.
WEND_API wend_status wend_grid_read(const wend_grid *grid, int i, int j, int side, int count, float *out);

typedef struct wend_hit {
    bool hit;
    wend_point point; ///< Where the centre is when the disc first touches.
    wend_point normal;
} wend_hit;

/// A disc that starts in a wall hits at once, with a normal that points back.
WEND_API wend_status wend_grid_raycast(const wend_grid *grid, wend_point from, wend_point to, double radius,
                                       wend_hit *out);
/// These two keep caches in the grid, so only one thread at a time may call them.
WEND_API wend_status wend_grid_reachable(wend_grid *grid, wend_point from, wend_point to, double radius, bool *out);
/// The cheapest route, from `from` itself to `to` itself, or WEND_UNREACHABLE. Unsmoothed, it has a point wherever
/// the 8-way path turns. Release it with wend_path_release.
WEND_API wend_status wend_grid_find_path(wend_grid *grid, wend_point from, wend_point to, double radius, bool smooth,
                                         wend_path **out);

/// Takes a share of the grid, which may belong to only one world. NULL removes it.
WEND_API wend_status wend_world_set_grid(wend_world *world, wend_grid *grid);
/// NULL if it has none. Good until the world lets go of it.
WEND_API wend_grid *wend_world_grid(const wend_world *world);
WEND_API void wend_grid_retain(wend_grid *grid);

/// An order: plans on the world's grid for the agent's radius, follows, and plans again when needed. With no grid it
/// is wend_agent_move_to.
WEND_API wend_status wend_agent_go_to(wend_world *world, wend_agent_id id, double x, double y,
                                      const wend_order_def *def, wend_order_id *out);

#endif
