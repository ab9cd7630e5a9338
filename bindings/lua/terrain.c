// Defining terrains and classes.
#include "objects.h"

#include <stdlib.h>
#include <string.h>

// `part` is "cost" or "route_cost", and `owner` the terrain that it is of. Pops the value on top of the stack.
static double take_cost(lua_State *L, const char *part, const char *owner)
{
    double cost = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
    if (!(cost >= WEND_MIN_COST && cost <= WEND_MAX_COST) && cost != WEND_WALL)
        fail(L, "the %s of '%s' must be from 0.05 to 1e6, or wend.WALL, got %s", part, owner, describe(L, -1));
    lua_pop(L, 1);
    return cost;
}

// 0 if it is absent.
static double cost_field(lua_State *L, int table, const char *part, const char *owner)
{
    lua_getfield(L, table, part);
    if (!lua_isnil(L, -1)) return take_cost(L, part, owner);
    lua_pop(L, 1);
    return 0;
}

static wend_cost check_cost(lua_State *L, int index, const char *owner)
{
    if (!lua_istable(L, index)) {
        lua_pushvalue(L, index);
        double both = take_cost(L, "cost", owner);
        return (wend_cost){both, both};
    }
    check_keys(L, index, "field of a cost", (const char *const[]){"cost", "route_cost", NULL});
    wend_cost read;
    read.cost = cost_field(L, index, "cost", owner);
    read.route_cost = cost_field(L, index, "route_cost", owner);
    if (read.cost == 0) read.cost = read.route_cost == WEND_WALL ? WEND_WALL : 1;
    if (read.route_cost == 0) read.route_cost = read.cost;
    if ((read.cost == WEND_WALL) != (read.route_cost == WEND_WALL))
        fail(L, "the cost and the route_cost of '%s' must both be wend.WALL, or neither", owner);
    return read;
}

// (grid, name, cost)
static int define_terrain(lua_State *L)
{
    check_grid(L, 1);
    lua_settop(L, 3);
    short_name name = check_name(L, 2, "terrain");
    if (strcmp(name.text, "default") == 0) fail(L, "'default' is no terrain's name: a class uses it for all the rest");
    wend_cost cost = check_cost(L, 3, name.text);
    wend_status status = wend_grid_define_terrain(check_grid(L, 1), name.text, cost);
    if (status != WEND_OK) fail(L, "cannot define the terrain '%s': %s", name.text, wend_status_text(status));
    return 0;
}

// (grid, name) -> cost | nothing
static int terrain_cost(lua_State *L)
{
    const wend_grid *grid = check_grid(L, 1);
    short_name wanted = check_name(L, 2, "terrain");
    wend_cost cost;
    for (size_t i = 0; wend_grid_terrain(grid, i, NULL); i++) {
        if (strcmp(wend_grid_terrain(grid, i, &cost), wanted.text) != 0) continue;
        lua_pushnumber(L, cost_as_given(cost.cost));
        return 1;
    }
    return 0;
}

static int by_terrain(const void *a, const void *b)
{
    return strcmp(((const wend_class_cost *)a)->terrain, ((const wend_class_cost *)b)->terrain);
}

// (grid, name, costs)
static int define_class(lua_State *L)
{
    enum { GRID = 1, NAME, COSTS, KEY, VALUE, MOST = WEND_MAX_TERRAINS + 1 };
    check_grid(L, GRID);
    short_name name = check_name(L, NAME, "class"), terrains[MOST];
    if (!lua_istable(L, COSTS))
        fail(L, "the costs of the class '%s' must be a table by terrain, got %s", name.text, describe(L, COSTS));
    lua_settop(L, COSTS);
    wend_class_cost costs[MOST];
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, COSTS); lua_settop(L, KEY)) {
        short_name terrain = check_name(L, KEY, "terrain");
        if (strcmp(terrain.text, "default") != 0) check_has_terrain(L, check_grid(L, GRID), terrain.text);
        if (count == MOST) check_status(L, WEND_TOO_MANY_TERRAINS);
        terrains[count] = terrain;
        costs[count] = (wend_class_cost){terrains[count].text, check_cost(L, VALUE, terrain.text)};
        count++;
    }
    qsort(costs, count, sizeof *costs, by_terrain); // A table's order differs from run to run.
    wend_status status = wend_grid_define_class(check_grid(L, GRID), name.text, costs, count);
    if (status != WEND_OK) fail(L, "cannot define the class '%s': %s", name.text, wend_status_text(status));
    return 0;
}

const luaL_Reg terrain_functions[] = {
    {"define_terrain", define_terrain},
    {"terrain_cost", terrain_cost},
    {"define_class", define_class},
    {NULL, NULL},
};
