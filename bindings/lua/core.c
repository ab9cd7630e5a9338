// The module wend.core: checks, calls and converts. The facade in bindings/wend builds the API from it.
#include "blame.h"
#include "objects.h"

static int raise_error(lua_State *L) { fail(L, "%s", luaL_checkstring(L, 1)); }

static int describe_value(lua_State *L)
{
    describe(L, 1);
    return 1;
}

static int set_library(lua_State *L)
{
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, LIBRARY_KEY);
    return 0;
}

static int push_number(lua_State *L, double number)
{
    lua_pushnumber(L, number);
    return 1;
}

static int sine(lua_State *L) { return push_number(L, wend_sin(check_number(L, 1, "angle"))); }
static int cosine(lua_State *L) { return push_number(L, wend_cos(check_number(L, 1, "angle"))); }
static int now(lua_State *L) { return push_number(L, wend_now()); }

static int arctangent(lua_State *L)
{
    double y = check_number(L, 1, "y");
    return push_number(L, wend_atan2(y, check_number(L, 2, "x")));
}

static int whole(lua_State *L)
{
    lua_pushinteger(L, check_whole(L, 1, luaL_checkstring(L, 2)));
    return 1;
}

static int is_inside_c(lua_State *L)
{
    lua_Debug frame;
    bool found = false;
    for (int level = 1; !found && lua_getstack(L, level, &frame); level++)
        found = lua_getinfo(L, "S", &frame) && strcmp(frame.what, "C") == 0;
    lua_pushboolean(L, found);
    return 1;
}

static const luaL_Reg plain_functions[] = {
    {"raise", raise_error}, {"describe", describe_value}, {"set_library", set_library},
    {"whole", whole},       {"is_inside_c", is_inside_c}, {"sin", sine},
    {"cos", cosine},        {"atan2", arctangent},        {"now", now},
    {NULL, NULL},
};

// The module may be opened many times in one state, and then finds its metatables already there.
static void add_metatable(lua_State *L, const char *type, lua_CFunction collect)
{
    luaL_newmetatable(L, type);
    if (collect) {
        lua_pushcfunction(L, collect);
        lua_setfield(L, -2, "__gc");
    }
    lua_pushstring(L, type);
    lua_setfield(L, -2, "__metatable");
    lua_setfield(L, -2, type);
}

MODULE_ENTRY int luaopen_wend_core(lua_State *L)
{
    const luaL_Reg *const lists[] = {
        plain_functions,    world_functions,   clock_functions,    agent_functions, order_functions,   path_functions,
        read_functions,     track_functions,   grid_functions,     group_functions, roam_functions,    query_functions,
        snapshot_functions, spawn_functions,   reach_functions,    name_functions,  terrain_functions, portal_functions,
        question_functions, capture_functions, put_back_functions, save_functions,  load_functions};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof lists / sizeof(const luaL_Reg *); i++) add_functions(L, lists[i]);
    add_agent_settings(L);
    add_bridge(L);
    lua_pushliteral(L, WEND_VERSION);
    lua_setfield(L, -2, "version");

    lua_newtable(L);
    add_metatable(L, WORLD_TYPE, collect_world);
    add_metatable(L, AGENT_TYPE, NULL);
    add_metatable(L, PATH_TYPE, collect_path);
    add_metatable(L, TRACKS_TYPE, collect_tracks);
    add_metatable(L, GRID_TYPE, collect_grid);
    add_metatable(L, SCRATCH_TYPE, NULL);
    lua_setfield(L, -2, "metatables");
    return 1;
}
