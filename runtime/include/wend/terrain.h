/// Terrains, classes of movement and portals: what makes one grid a different map to each kind of agent.
#ifndef WEND_TERRAIN_H
#define WEND_TERRAIN_H

#include "grid.h"

#define WEND_MAX_TERRAINS 255
#define WEND_MAX_CLASSES 255
#define WEND_MAX_PORTALS 65535
#define WEND_MAX_NAME 63 ///< Bytes in the name of a terrain or a class, which may not be empty.

// Names that these calls return are good until the grid is next changed. As a `class_name`, NULL means anyone.

/// Each is from WEND_MIN_COST to WEND_MAX_COST, and kept in 32 bits. If either is WEND_WALL, both must be.
typedef struct wend_cost {
    double cost;       ///< Divides speed.
    double route_cost; ///< What a route pays for each unit of distance.
} wend_cost;

/// Defines a terrain, or changes it, which is an edit of all its cells. "default" is no terrain's name.
WEND_API wend_status wend_grid_define_terrain(wend_grid *grid, const char *name, wend_cost cost);
/// The terrains in order of definition, from 0; NULL past the last. `cost` may be NULL.
WEND_API const char *wend_grid_terrain(const wend_grid *grid, size_t index, wend_cost *cost);
/// As wend_grid_fill, with a terrain.
WEND_API wend_status wend_grid_paint(wend_grid *grid, int i, int j, int width, int height, const char *terrain);
/// NULL if the cell has none, or is outside.
WEND_API const char *wend_grid_terrain_at(const wend_grid *grid, int i, int j);

typedef struct wend_class_cost {
    const char *terrain; ///< Or "default", for every other cell, plain walls included.
    wend_cost cost;
} wend_class_cost;

/// Defines a class, or wholly replaces it. Cells that it does not mention cost what they cost anyone.
WEND_API wend_status wend_grid_define_class(wend_grid *grid, const char *name, const wend_class_cost *costs,
                                            size_t count);
/// The classes in order of definition, from 0; NULL past the last.
WEND_API const char *wend_grid_class(const wend_grid *grid, size_t index);
/// Writes up to `most` of a class's own costs, and returns how many it has.
WEND_API size_t wend_grid_class_costs(const wend_grid *grid, const char *class_name, wend_class_cost *out, size_t most);
/// What a cell costs that class. Outside is always wall.
WEND_API wend_status wend_grid_cost_for(const wend_grid *grid, int i, int j, const char *class_name, wend_cost *out);
/// As wend_grid_read, for a class. `terrains`, if not NULL, gets the terrain of each square's first cell: its index
/// plus 1, or 0 for none.
WEND_API wend_status wend_grid_read_for(wend_grid *grid, const char *class_name, int i, int j, int side, int count,
                                        float *out, uint8_t *terrains);

/// From a counter of the grid's that starts at 1; 0 means none. A copy of the grid has the same ids.
typedef uint32_t wend_portal_id;

/// Start from wend_default_portal_def(), then set what differs.
typedef struct wend_portal_def {
    int i0, j0, i1, j1;         ///< Two different cells of the grid.
    double seconds;             ///< Of the agent's own time that it waits. Default 0.
    double route_cost;          ///< 0 to 1e18. Default WEND_ONE_CELL.
    bool one_way;               ///< Only from the first cell to the second. Default false.
    const char *const *classes; ///< Who may use it. Default NULL: all, with or without a class.
    size_t class_count;
} wend_portal_def;

#define WEND_ONE_CELL (-1.0) ///< As `route_cost`: the side of one cell.

WEND_API wend_portal_def wend_default_portal_def(void);
/// `out` may be NULL.
WEND_API wend_status wend_grid_add_portal(wend_grid *grid, const wend_portal_def *def, wend_portal_id *out);
WEND_API wend_status wend_grid_remove_portal(wend_grid *grid, wend_portal_id id);
/// WEND_STALE_ID if there is no such portal. `classes` is room for the names that `out` points to; if it is NULL, `out`
/// has only their count.
WEND_API wend_status wend_grid_portal(const wend_grid *grid, wend_portal_id id, wend_portal_def *out,
                                      const char *classes[WEND_MAX_CLASSES]);
/// The portal with the lowest id above `after`, or 0.
WEND_API wend_portal_id wend_grid_next_portal(const wend_grid *grid, wend_portal_id after);

/// As wend_grid_assign, but it keeps its own terrains, classes and portals, as when a map is loaded again. Terrains go
/// by name, and it gains those that it lacks. Portals with an end outside the new size are removed.
WEND_API wend_status wend_grid_assign_cells(wend_grid *grid, const wend_grid *other);

/// The class decides an agent's walls, speed and routes. The world's grid must have it; on a later grid without it, the
/// agent keeps the name and moves as anyone.
WEND_API wend_status wend_agent_set_class(wend_world *world, wend_agent_id id, const char *class_name);
/// NULL if it has none, or the id is stale. Good until the world is next changed.
WEND_API const char *wend_agent_class(const wend_world *world, wend_agent_id id);
/// As wend_agent_spawn, with a class from the start, so that a boat is not put ashore.
WEND_API wend_status wend_agent_spawn_as(wend_world *world, const wend_agent_def *def, const char *class_name,
                                         wend_agent_id *out);

#endif
