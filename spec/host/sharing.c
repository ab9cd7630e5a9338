#include "sharing.h"

#include "../../bindings/lua/compat.h"

#include "../../bindings/include/wend/embed.h"

#include <lauxlib.h>

static wend_world *check_world(lua_State *L)
{
    wend_world *world = wend_lua_world(L, 1);
    luaL_argcheck(L, world, 1, "not an open world");
    return world;
}

static wend_agent_id check_id(lua_State *L) { return (wend_agent_id)luaL_checkinteger(L, 2); }

static int finish(lua_State *L, wend_status status, uint64_t result)
{
    if (status != WEND_OK) return luaL_error(L, "%s", wend_status_text(status));
    lua_pushinteger(L, (lua_Integer)result);
    return 1;
}

// (world, x, y) -> id
static int spawn(lua_State *L)
{
    wend_agent_def def = wend_default_agent_def();
    def.x = luaL_checknumber(L, 2);
    def.y = luaL_checknumber(L, 3);
    wend_agent_id id = 0;
    wend_status status = wend_agent_spawn(check_world(L), &def, &id);
    return finish(L, status, id);
}

// (world, id)
static int despawn(lua_State *L) { return finish(L, wend_agent_despawn(check_world(L), check_id(L)), 0); }

// (world, id, x, y): through that point and on to the origin.
static int follow(lua_State *L)
{
    wend_world *world = check_world(L);
    wend_agent_id id = check_id(L);
    wend_point points[] = {{luaL_checknumber(L, 3), luaL_checknumber(L, 4)}, {0, 0}};
    wend_path *path = NULL;
    wend_status status = wend_path_create(points, 2, NULL, &path, NULL);
    if (status == WEND_OK) status = wend_agent_follow(world, id, path, NULL, NULL);
    wend_path_release(path);
    return finish(L, status, 0);
}

// (world, width, height)
static int set_grid(lua_State *L)
{
    wend_world *world = check_world(L);
    wend_grid_def def = wend_default_grid_def();
    def.width = (int)luaL_checkinteger(L, 2);
    def.height = (int)luaL_checkinteger(L, 3);
    wend_grid *grid = NULL;
    wend_status status = wend_grid_create(&def, &grid);
    if (status == WEND_OK) status = wend_world_set_grid(world, grid);
    wend_grid_release(grid);
    return finish(L, status, 0);
}

// (world, i0, i1) -> id: along the grid's first row.
static int add_portal(lua_State *L)
{
    wend_portal_def def = wend_default_portal_def();
    def.i0 = (int)luaL_checkinteger(L, 2);
    def.i1 = (int)luaL_checkinteger(L, 3);
    wend_portal_id id = 0;
    wend_status status = wend_grid_add_portal(wend_world_grid(check_world(L)), &def, &id);
    return finish(L, status, id);
}

// (world, id)
static int remove_portal(lua_State *L)
{
    return finish(L, wend_grid_remove_portal(wend_world_grid(check_world(L)), (wend_portal_id)check_id(L)), 0);
}

// (ticks, world) -> the error, if any. The world's index is negative on purpose.
static int step(lua_State *L) { return wend_lua_step(L, -1, (uint64_t)luaL_checkinteger(L, 1)) != 0; }

// (world, id) -> agent or nil
static int push_agent(lua_State *L) { return wend_lua_push_agent(L, 1, check_id(L)) ? lua_error(L) : 1; }

// (value) -> id or 0
static int agent_id(lua_State *L) { return finish(L, WEND_OK, wend_lua_agent(L, 1)); }

void open_sharing(lua_State *L)
{
    static const luaL_Reg functions[] = {{"spawn", spawn},
                                         {"despawn", despawn},
                                         {"follow", follow},
                                         {"step", step},
                                         {"agent", push_agent},
                                         {"id", agent_id},
                                         {"set_grid", set_grid},
                                         {"add_portal", add_portal},
                                         {"remove_portal", remove_portal},
                                         {NULL, NULL}};
    lua_newtable(L);
    add_functions(L, functions);
    lua_setglobal(L, "host");
}
