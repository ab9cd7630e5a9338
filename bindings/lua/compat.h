// The differences between Lua 5.4 and LuaJIT, all in one place.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
// LuaJIT's own take an int, and ids go beyond that.
static inline void table_get(lua_State *L, int table, lua_Integer key)
{
    lua_pushinteger(L, key);
    lua_rawget(L, table);
}

static inline void table_set(lua_State *L, int table, lua_Integer key)
{
    lua_pushinteger(L, key);
    lua_insert(L, -2);
    lua_rawset(L, table);
}

static inline int raw_get_typed(lua_State *L, int table)
{
    lua_rawget(L, table);
    return lua_type(L, -1);
}

// It has only one kind of number.
#define is_integer(L, index) 0
#else
#define raw_get_typed lua_rawget
#define is_integer lua_isinteger
#define table_get lua_rawgeti
#define table_set lua_rawseti
#endif

// A step would start a stopped collector on LuaJIT. Its version 2.0 cannot tell, and gives -1.
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif
#define collector_runs(L) (lua_gc(L, LUA_GCISRUNNING, 0) != 0)

#if defined(_WIN32)
#define MODULE_ENTRY __declspec(dllexport)
#else
#define MODULE_ENTRY __attribute__((visibility("default")))
#endif
