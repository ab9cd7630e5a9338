// Grids: cells, casts and routes.
#include "objects.h"

#include <stdio.h>
#include <stdlib.h>

// Out of any grid's range, a whole number stays out of it.
static int to_int(int64_t number) { return number < -1 ? -1 : number > INT16_MAX ? INT16_MAX : (int)number; }

static int new_grid(lua_State *L)
{
    wend_grid_def def = wend_default_grid_def();
    def.width = to_int(whole_field(L, 1, "width", 0));
    def.height = to_int(whole_field(L, 1, "height", 0));
    def.cell = number_field(L, 1, "cell", def.cell);
    def.x = number_field(L, 1, "x", def.x);
    def.y = number_field(L, 1, "y", def.y);
    grid_box *box = push_object(L, sizeof *box, GRID_TYPE);
    check_status(L, wend_grid_create(&def, &box->grid));
    // The collector cannot see the cells, and would let dropped grids pile up.
    if (collector_runs(L)) lua_gc(L, LUA_GCSTEP, (int)(wend_grid_bytes(box->grid) >> 10));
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

static int edit(lua_State *L, int width, int height, int cost_index)
{
    wend_grid *grid = check_grid(L, 1);
    int i = to_int(check_whole(L, 2, "i")), j = to_int(check_whole(L, 3, "j"));
    wend_status status = wend_grid_fill(grid, i, j, width, height, check_number(L, cost_index, "cost"));
    wend_grid_def def = wend_grid_get_def(grid);
    if (status == WEND_OUTSIDE_GRID)
        fail(L, "cell (%s, %s)%s is outside the grid, whose cells go from (0, 0) to (%d, %d)", describe(L, 2),
             describe(L, 3), cost_index > 4 ? ", or the box that starts there," : "", def.width - 1, def.height - 1);
    if (status == WEND_BAD_COST) fail(L, "cost must be from 1 to 1e6, or wend.WALL, got %s", describe(L, cost_index));
    check_status(L, status);
    return 0;
}

static int set(lua_State *L) { return edit(L, 1, 1, 4); }

static int fill(lua_State *L)
{
    int width = to_int(check_whole(L, 4, "width")), height = to_int(check_whole(L, 5, "height"));
    if (width < 0 || height < 0) fail(L, "width and height must not be negative");
    return edit(L, width, height, 6);
}

// Costs are kept in 32 bits. The shortest decimal that has those bits is nearly always the number that was given.
static double as_given(double cost)
{
    for (int digits = 6; digits < 9 && cost != floor(cost); digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*g", digits, cost);
        double shorter = strtod(text, NULL);
        if ((float)shorter == (float)cost) return shorter;
    }
    return cost;
}

static int get(lua_State *L)
{
    int i = to_int(check_whole(L, 2, "i")), j = to_int(check_whole(L, 3, "j"));
    lua_pushnumber(L, as_given(wend_grid_cost(check_grid(L, 1), i, j)));
    return 1;
}

static int assign(lua_State *L)
{
    check_status(L, wend_grid_assign(check_grid(L, 1), check_grid(L, 2)));
    return 0;
}

typedef struct line {
    wend_point from, to;
    double radius;
} line;

static line check_line(lua_State *L)
{
    line read;
    read.from.x = check_number(L, 2, "x0");
    read.from.y = check_number(L, 3, "y0");
    read.to.x = check_number(L, 4, "x1");
    read.to.y = check_number(L, 5, "y1");
    read.radius = optional_number(L, 6, "radius", 0);
    return read;
}

static int raycast(lua_State *L)
{
    line cast = check_line(L);
    wend_hit hit;
    check_status(L, wend_grid_raycast(check_grid(L, 1), cast.from, cast.to, cast.radius, &hit));
    if (hit.hit) return push_point(L, hit.point) + push_point(L, hit.normal);
    lua_pushnil(L);
    return 1;
}

static int reachable(lua_State *L)
{
    line way = check_line(L);
    bool is_reachable;
    check_status(L, wend_grid_reachable(check_grid(L, 1), way.from, way.to, way.radius, &is_reachable));
    lua_pushboolean(L, is_reachable);
    return 1;
}

// (grid, x0, y0, x1, y1, radius, smooth) -> points, length | nil, reason
static int find_path(lua_State *L)
{
    line way = check_line(L);
    bool smooth = optional_boolean(L, 7, "smooth", true);
    path_box *owner = push_object(L, sizeof *owner, PATH_TYPE); // Frees the path if making the table raises.
    wend_status status = wend_grid_find_path(check_grid(L, 1), way.from, way.to, way.radius, smooth, &owner->path);
    if (status == WEND_UNREACHABLE) {
        lua_pushnil(L);
        lua_pushstring(L, wend_status_text(status));
        return 2;
    }
    check_status(L, status);
    push_points(L, wend_path_points(owner->path), wend_path_count(owner->path));
    lua_pushnumber(L, wend_path_length(owner->path));
    wend_path_release(owner->path);
    owner->path = NULL;
    return 2;
}

// (world, grid or nil)
static int set_grid(lua_State *L)
{
    check_status(L, wend_world_set_grid(check_world(L, 1), lua_isnoneornil(L, 2) ? NULL : check_grid(L, 2)));
    return 0;
}

const luaL_Reg grid_functions[] = {
    {"new_grid", new_grid},   {"grid_shape", shape},   {"grid_set", set},    {"grid_fill", fill},
    {"grid_get", get},        {"grid_assign", assign}, {"raycast", raycast}, {"reachable", reachable},
    {"find_path", find_path}, {"set_grid", set_grid},  {NULL, NULL},
};
