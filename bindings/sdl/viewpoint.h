// Whose map is drawn.
#pragma once

#include "../lua/args.h"

typedef struct viewpoint {
    bool of_agent;          ///< The map as one agent sees it, rather than all that is on it.
    const char *class_name; ///< NULL for anyone.
} viewpoint;

/// Reads nil, a class's name, or true for an agent with no class. A class that the grid lacks moves as anyone.
static inline viewpoint check_viewpoint(lua_State *L, int index, const wend_grid *grid)
{
    viewpoint seen = {lua_toboolean(L, index), lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL};
    wend_cost cost;
    if (wend_grid_cost_for(grid, 0, 0, seen.class_name, &cost) != WEND_OK) seen.class_name = NULL;
    return seen;
}
