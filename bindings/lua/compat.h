// The differences between the Luas, all in one place. The rest of the bindings is written for Lua 5.4's API.
// For 5.1 only what plain Lua 5.1 has is used, so that one library loads there and in LuaJIT 2.0 and 2.1.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <stdint.h>

#if LUA_VERSION_NUM < 501 || LUA_VERSION_NUM == 502
#error "wend needs LuaJIT, or Lua 5.1, 5.3, 5.4 or 5.5"
#endif
_Static_assert(sizeof(lua_Number) == sizeof(double), "wend needs a Lua whose numbers are doubles");

#if LUA_VERSION_NUM == 501
#define is_integer(L, index) 0 // It has only one kind of number.
#define fits_integer(number) 0
#else
#define is_integer lua_isinteger
// Half of the range is left for what scripts add to a tick, which would otherwise wrap round.
#define fits_integer(number) ((number) >= LUA_MININTEGER / 2 && (number) <= LUA_MAXINTEGER / 2)
#endif

// Ids and ticks go beyond 32 bits. Lua 5.1's lua_Integer is only as wide as a pointer, and a later Lua's may be set to
// 32 bits too. There the bindings' integers still have 64, and pass as doubles.
#if LUA_VERSION_NUM == 501 || LUA_MAXINTEGER < INT64_MAX
static inline int64_t whole_part(lua_Number number)
{
    return number >= -0x1p63 && number < 0x1p63 ? (int64_t)number : 0;
}

static inline void push_wide_integer(lua_State *L, int64_t number)
{
    if (fits_integer(number))
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, (lua_Number)number);
}

static inline void table_get(lua_State *L, int table, int64_t key)
{
    push_wide_integer(L, key);
    lua_rawget(L, table);
}

static inline void table_set(lua_State *L, int table, int64_t key)
{
    push_wide_integer(L, key);
    lua_insert(L, -2);
    lua_rawset(L, table);
}

#undef lua_tointeger
#define lua_Integer int64_t
#define lua_pushinteger push_wide_integer
#define lua_tointeger(L, index) whole_part(lua_tonumber(L, index))
#define luaL_checkinteger(L, index) whole_part(luaL_checknumber(L, index))
#else
#define table_get lua_rawgeti
#define table_set lua_rawseti
#endif

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define luaL_setmetatable(L, type) (luaL_getmetatable(L, type), (void)lua_setmetatable(L, -2))
#define luaL_testudata test_userdata

static inline void *test_userdata(lua_State *L, int index, const char *type)
{
    void *object = lua_touserdata(L, index);
    if (!object || !lua_getmetatable(L, index)) return NULL;
    luaL_getmetatable(L, type);
    int is_of_type = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_type ? object : NULL;
}

static inline int raw_get_typed(lua_State *L, int table)
{
    lua_rawget(L, table);
    return lua_type(L, -1);
}

#define add_functions(L, list) luaL_register(L, NULL, list)
#else
#define raw_get_typed lua_rawget
#define add_functions(L, list) luaL_setfuncs(L, list, 0)
#endif

// A step would start a stopped collector on LuaJIT. Its version 2.0 and Lua 5.1 cannot tell, and give -1.
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif
#define collector_runs(L) (lua_gc(L, LUA_GCISRUNNING, 0) != 0)

#if LUA_VERSION_NUM >= 505
#define collect_for(L, bytes) lua_gc(L, LUA_GCSTEP, (size_t)(bytes))
#else
#define collect_for(L, bytes) lua_gc(L, LUA_GCSTEP, (int)((bytes) >> 10))
#endif

#if defined(_WIN32)
#define MODULE_ENTRY __declspec(dllexport)
#else
#define MODULE_ENTRY __attribute__((visibility("default")))
#endif
