// The functions of LuaJIT 2.1 that wend.core uses and 2.0 lacks. core.dll has its own, because LÖVE 11.0 to 11.3 come
// with 2.0, and Windows refuses a library that imports a missing name.
#include <lauxlib.h>
#include <lua.h>

void luaL_setfuncs(lua_State *L, const luaL_Reg *functions, int upvalues)
{
    for (; functions->name; functions++) {
        for (int i = 0; i < upvalues; i++) lua_pushvalue(L, -upvalues);
        lua_pushcclosure(L, functions->func, upvalues);
        lua_setfield(L, -upvalues - 2, functions->name);
    }
    lua_pop(L, upvalues);
}

void luaL_setmetatable(lua_State *L, const char *type)
{
    luaL_getmetatable(L, type);
    lua_setmetatable(L, -2);
}

void *luaL_testudata(lua_State *L, int index, const char *type)
{
    void *object = lua_touserdata(L, index);
    if (!object || !lua_getmetatable(L, index)) return NULL;
    luaL_getmetatable(L, type);
    int is_of_type = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_type ? object : NULL;
}
