/// Questions about routes, and the options of go_to that say where a route may end.
#ifndef WEND_ROUTE_H
#define WEND_ROUTE_H

#include "group.h"
#include "terrain.h"

/// A box of cells, which may reach outside the grid. Each number is within 32767 either way. All zero means none.
typedef struct wend_cell_box {
    int i, j, width, height;
} wend_cell_box;

/// Start from wend_default_route_def(). Calls take NULL for the defaults.
typedef struct wend_route_def {
    double radius;          ///< Default 0.
    const char *class_name; ///< Default NULL: anyone.
    double within;          ///< End on the cheapest spot this near to the goal. Default 0. Not with `touch`.
    bool touch;             ///< End on the cheapest spot beside `area`, or without one beside the goal's cell.
    wend_cell_box area;
    wend_cell_box blocked; ///< Taken as plain wall, for this question only.
    bool smooth;           ///< Default true. Unsmoothed, a route has a point wherever the 8-way path turns.
    bool fast;             ///< Search as go_to does, which is within a few percent of the cheapest. Default false.
    double max_cost;       ///< For wend_grid_nearest. Default INFINITY.
} wend_route_def;

WEND_API wend_route_def wend_default_route_def(void);

// These four change nothing, but keep caches in the grid, so only one thread at a time may call them.

/// As wend_grid_find_path. `cost`, if not NULL, gets the sum of distance times route cost, and of the portals' costs.
WEND_API wend_status wend_grid_route(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def,
                                     wend_path **out, double *cost);
/// Whether wend_grid_route would find one. It needs no search.
WEND_API wend_status wend_grid_has_route(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def,
                                         bool *out);
/// The goal whose unsmoothed route is the cheapest, from 0, and that cost; or WEND_UNREACHABLE. `cost` may be NULL.
WEND_API wend_status wend_grid_nearest(wend_grid *grid, wend_point from, const wend_point *goals, size_t count,
                                       const wend_route_def *def, size_t *index, double *cost);
/// As wend_grid_raycast. The cast ends once it is `within` the goal, and with `touch` it is no hit to meet the goal.
WEND_API wend_status wend_grid_cast(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def,
                                    wend_hit *out);

/// The portal by which a route gets to its point `index`, or 0. Such a hop adds no length, and the orders to follow a
/// path refuse one with a hop.
WEND_API wend_portal_id wend_path_portal(const wend_path *path, size_t index);
/// The same, for the points of wend_agent_points_ahead.
WEND_API wend_portal_id wend_agent_portal_ahead(const wend_world *world, wend_agent_id id, size_t ahead);

/// All zero means the point itself. Calls take NULL for that.
typedef struct wend_goal_def {
    bool touch; ///< These two are as in wend_route_def.
    wend_cell_box area;
    bool partial; ///< With no route, walk to the nearest spot that can be reached, and fail there.
} wend_goal_def;

/// As wend_agent_go_to and wend_group_go_to. With `touch`, a group takes no formation.
WEND_API wend_status wend_agent_go_to_goal(wend_world *world, wend_agent_id id, double x, double y,
                                           const wend_goal_def *goal, const wend_order_def *def, wend_order_id *out);
/// The same, but it arrives once it has also turned to `facing`, in radians.
WEND_API wend_status wend_agent_go_to_facing(wend_world *world, wend_agent_id id, double x, double y, double facing,
                                             const wend_goal_def *goal, const wend_order_def *def, wend_order_id *out);
WEND_API wend_status wend_group_go_to_goal(wend_world *world, const wend_agent_id *members, size_t count, double x,
                                           double y, const wend_goal_def *goal, const wend_group_def *def,
                                           wend_group_order_id *out);

/// The world's seconds until it would arrive with nobody in the way: INFINITY if it cannot move, and negative if it has
/// no goal or no route yet.
WEND_API wend_status wend_agent_eta(const wend_world *world, wend_agent_id id, double *out);

#endif
