// Grids and their cells.
#include "objects.h"

#include <stdio.h>
#include <stdlib.h>

static int to_int(int64_t number) { return number < -1 ? -1 : number > INT16_MAX ? INT16_MAX : (int)number; }

int check_cell_index(lua_State *L, int index, const char *name) { return to_int(check_whole(L, index, name)); }

grid_box *push_grid_box(lua_State *L)
{
    grid_box *box = push_object(L, sizeof *box, GRID_TYPE);
    lua_newtable(L);
    lua_setuservalue(L, -2);
    return box;
}

static int new_grid(lua_State *L)
{
    wend_grid_def def = wend_default_grid_def();
    def.width = to_int(whole_field(L, 1, "width", 0));
    def.height = to_int(whole_field(L, 1, "height", 0));
    def.cell = number_field(L, 1, "cell", def.cell);
    def.x = number_field(L, 1, "x", def.x);
    def.y = number_field(L, 1, "y", def.y);
    grid_box *box = push_grid_box(L);
    check_status(L, wend_grid_create(&def, &box->grid));
    // The collector cannot see the cells, and would let dropped grids pile up.
    if (collector_runs(L)) collect_for(L, wend_grid_bytes(box->grid));
    return 1;
}

int collect_grid(lua_State *L)
{
    grid_box *box = check_object(L, 1, GRID_TYPE, "a grid");
    wend_grid_release(box->grid);
    box->grid = NULL;
    return 0;
}

// (grid) -> width, height, cell, x, y, bytes
static int shape(lua_State *L)
{
    const wend_grid *grid = check_grid(L, 1);
    wend_grid_def def = wend_grid_get_def(grid);
    lua_pushinteger(L, def.width);
    lua_pushinteger(L, def.height);
    lua_pushnumber(L, def.cell);
    push_point(L, (wend_point){def.x, def.y});
    lua_pushinteger(L, (lua_Integer)wend_grid_bytes(grid));
    return 6;
}

// (grid) -> user value
static int state_of(lua_State *L)
{
    check_grid(L, 1);
    lua_getuservalue(L, 1);
    return 1;
}

_Noreturn void fail_outside(lua_State *L, int index, const char *aside)
{
    wend_grid_def def = wend_grid_get_def(check_grid(L, 1));
    fail(L, "cell (%s, %s)%s is outside the grid, whose cells go from (0, 0) to (%d, %d)", describe(L, index),
         describe(L, index + 1), aside, def.width - 1, def.height - 1);
}

static int edit(lua_State *L, int width, int height, int ground)
{
    wend_grid *grid = check_grid(L, 1);
    int i = check_cell_index(L, 2, "i"), j = check_cell_index(L, 3, "j");
    wend_status status = WEND_BAD_COST;
    if (lua_type(L, ground) == LUA_TSTRING) {
        short_name terrain = check_name(L, ground, "terrain");
        status = wend_grid_paint(grid, i, j, width, height, terrain.text);
        if (status == WEND_UNKNOWN_TERRAIN || status == WEND_BAD_NAME) check_has_terrain(L, grid, terrain.text);
    } else if (lua_type(L, ground) == LUA_TNUMBER) {
        status = wend_grid_fill(grid, i, j, width, height, lua_tonumber(L, ground));
    }
    if (status == WEND_OUTSIDE_GRID) fail_outside(L, 2, ground > 4 ? ", or the box that starts there," : "");
    if (status == WEND_BAD_COST)
        fail(L, "cost must be from 0.05 to 1e6, wend.WALL or a terrain's name, got %s", describe(L, ground));
    check_status(L, status);
    return 0;
}

static int set(lua_State *L) { return edit(L, 1, 1, 4); }

static int fill(lua_State *L)
{
    int width = check_cell_index(L, 4, "width"), height = check_cell_index(L, 5, "height");
    if (width < 0 || height < 0) fail(L, "width and height must not be negative");
    return edit(L, width, height, 6);
}

double cost_as_given(double cost)
{
    for (int digits = 6; digits < 9 && cost != floor(cost); digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*g", digits, cost);
        double shorter = strtod(text, NULL);
        if ((float)shorter == (float)cost) return shorter;
    }
    return cost;
}

// (grid, i, j, class or nil) -> cost
static int get(lua_State *L)
{
    const wend_grid *grid = check_grid(L, 1);
    int i = check_cell_index(L, 2, "i"), j = check_cell_index(L, 3, "j");
    wend_cost cost;
    if (lua_isnoneornil(L, 4)) {
        cost.cost = wend_grid_cost(grid, i, j);
    } else {
        short_name name = check_name(L, 4, "class");
        check_class_status(L, wend_grid_cost_for(grid, i, j, name.text, &cost), grid, name.text);
    }
    lua_pushnumber(L, cost_as_given(cost.cost));
    return 1;
}

static int terrain_at(lua_State *L)
{
    const wend_grid *grid = check_grid(L, 1);
    int i = check_cell_index(L, 2, "i"), j = check_cell_index(L, 3, "j");
    return push_name(L, wend_grid_terrain_at(grid, i, j));
}

// (grid, i, j) -> what `set` would take to make such a cell
static int ground_at(lua_State *L)
{
    const wend_grid *grid = check_grid(L, 1);
    int i = check_cell_index(L, 2, "i"), j = check_cell_index(L, 3, "j");
    const char *terrain = wend_grid_terrain_at(grid, i, j);
    if (terrain) return push_name(L, terrain);
    lua_pushnumber(L, cost_as_given(wend_grid_cost(grid, i, j)));
    return 1;
}

static int assign(lua_State *L)
{
    check_status(L, wend_grid_assign(check_grid(L, 1), check_grid(L, 2)));
    return 0;
}

static int assign_cells(lua_State *L)
{
    check_status(L, wend_grid_assign_cells(check_grid(L, 1), check_grid(L, 2)));
    return 0;
}

// (world, grid or nil)
static int set_grid(lua_State *L)
{
    check_status(L, wend_world_set_grid(check_world(L, 1), lua_isnoneornil(L, 2) ? NULL : check_grid(L, 2)));
    return 0;
}

const luaL_Reg grid_functions[] = {
    {"new_grid", new_grid},     {"grid_shape", shape},
    {"grid_state", state_of},   {"grid_set", set},
    {"grid_fill", fill},        {"grid_get", get},
    {"terrain_at", terrain_at}, {"ground_at", ground_at},
    {"grid_assign", assign},    {"assign_cells", assign_cells},
    {"set_grid", set_grid},     {NULL, NULL},
};
