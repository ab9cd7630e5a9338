/// For a host that embeds Lua or LuaJIT and shares a world with its scripts. A script makes and owns the world.
/// The host may use the C API on it, but runs its ticks through this header, so that the scripts hear of them.
///
/// Calls that return an int are protected, like lua_pcall: they return 0, or an error's code with its message pushed.
/// Each needs 5 free slots on the stack.
#ifndef WEND_EMBED_H
#define WEND_EMBED_H

#include "wend/wend.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <lua.h>
#ifdef __cplusplus
}
#endif

/// Private: what the module wend.core leaves in the registry. `version` stays first in every release.
#define WEND_LUA_BRIDGE "wend.bridge"
typedef struct wend_lua_bridge {
    const char *version;
    wend_world *(*share_world)(lua_State *L, int index);
    wend_agent_id (*agent_id)(lua_State *L, int index);
} wend_lua_bridge;

static inline const wend_lua_bridge *wend_lua_find_bridge(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, WEND_LUA_BRIDGE);
    const wend_lua_bridge *bridge = (const wend_lua_bridge *)lua_touserdata(L, -1);
    lua_pop(L, 1);
    return bridge && strcmp(bridge->version, WEND_VERSION) == 0 ? bridge : NULL;
}

/// Private: (world, method name, ...) -> what the method returns.
static inline int wend_lua_dispatch(lua_State *L)
{
    lua_pushvalue(L, 2);
    lua_gettable(L, 1);
    lua_insert(L, 1);
    lua_remove(L, 3);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/// Private: pushes what comes before a method's arguments.
static inline void wend_lua_begin_call(lua_State *L, int world, const char *method)
{
    lua_pushvalue(L, world);
    lua_pushcfunction(L, wend_lua_dispatch);
    lua_insert(L, -2);
    lua_pushstring(L, method);
}

/// The world at that index. NULL if it is no world, is closed, or comes from another version of wend than this header.
/// A script may close it, so ask again after running Lua.
static inline wend_world *wend_lua_world(lua_State *L, int index)
{
    const wend_lua_bridge *bridge = wend_lua_find_bridge(L);
    return bridge ? bridge->share_world(L, index) : NULL;
}

/// The id of the agent at that index, despawned or not, or 0 if it is no agent.
static inline wend_agent_id wend_lua_agent(lua_State *L, int index)
{
    const wend_lua_bridge *bridge = wend_lua_find_bridge(L);
    return bridge ? bridge->agent_id(L, index) : 0;
}

/// world:agent(id): pushes the agent, or nil.
static inline int wend_lua_push_agent(lua_State *L, int world, wend_agent_id id)
{
    wend_lua_begin_call(L, world, "agent");
    lua_pushnumber(L, (lua_Number)id);
    return lua_pcall(L, 3, 1, 0);
}

/// world:update(dt): one frame's ticks, with their handlers, timers and behaviours.
static inline int wend_lua_update(lua_State *L, int world, double dt)
{
    wend_lua_begin_call(L, world, "update");
    lua_pushnumber(L, dt);
    return lua_pcall(L, 3, 0, 0);
}

/// world:step(ticks).
static inline int wend_lua_step(lua_State *L, int world, uint64_t ticks)
{
    wend_lua_begin_call(L, world, "step");
    lua_pushnumber(L, (lua_Number)ticks);
    return lua_pcall(L, 3, 0, 0);
}

/// world:on(event, handler). The handler finds `context` as the light userdata at lua_upvalueindex(1).
static inline int wend_lua_on(lua_State *L, int world, const char *event, lua_CFunction handler, void *context)
{
    wend_lua_begin_call(L, world, "on");
    lua_pushstring(L, event);
    lua_pushlightuserdata(L, context);
    lua_pushcclosure(L, handler, 1);
    return lua_pcall(L, 4, 0, 0);
}

#endif
