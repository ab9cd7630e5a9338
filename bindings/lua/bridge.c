// The module's side of wend/embed.h, and objects for the agents that a host has spawned.
#include "../include/wend/embed.h"
#include "objects.h"

static wend_world *share_world(lua_State *L, int index)
{
    world_box *box = luaL_testudata(L, index, WORLD_TYPE);
    if (!box) return NULL;
    if (!box->shared) {
        lua_getuservalue(L, index);
        lua_pushboolean(L, true);
        lua_setfield(L, -2, "shared");
        lua_pop(L, 1);
        box->shared = true;
    }
    return box->world;
}

static wend_agent_id agent_id(lua_State *L, int index)
{
    const agent_box *agent = luaL_testudata(L, index, AGENT_TYPE);
    return agent ? agent->id : 0;
}

// (world, id, record) -> a new object for that id, despawned if the world has no such agent
static int wrap_agent(lua_State *L)
{
    world_box *box = check_world_box(L, 1);
    wend_agent_id id = (wend_agent_id)check_whole(L, 2, "id");
    luaL_checktype(L, 3, LUA_TTABLE);
    agent_box *agent = push_object(L, sizeof *agent, AGENT_TYPE);
    agent->box = box;
    agent->id = id;
    lua_pushvalue(L, 3);
    lua_setuservalue(L, -2);
    agent->despawned = wend_agent_position(open_world(L, box), id, &agent->last_position) != WEND_OK;
    return 1;
}

// (world, id) -> boolean
static int has_agent(lua_State *L)
{
    lua_pushboolean(L, wend_agent_alive(check_world(L, 1), (wend_agent_id)check_whole(L, 2, "id")));
    return 1;
}

// (agent) -> whether it is despawned. If so it stays so, even if a restore gives its id to another.
static int notice_despawn(lua_State *L)
{
    agent_box *agent = check_agent_box(L, 1);
    agent->despawned = is_despawned(agent);
    lua_pushboolean(L, agent->despawned);
    return 1;
}

void add_bridge(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"wrap_agent", wrap_agent}, {"has_agent", has_agent}, {"notice_despawn", notice_despawn}, {NULL, NULL}};
    add_functions(L, functions);
    wend_lua_bridge *bridge = lua_newuserdata(L, sizeof *bridge);
    *bridge = (wend_lua_bridge){WEND_VERSION, share_world, agent_id};
    lua_setfield(L, LUA_REGISTRYINDEX, WEND_LUA_BRIDGE);
}
