// Making and closing a world, and what is asked of it as a whole.
#include "objects.h"

#include <inttypes.h>
#include <stdio.h>

// (options, state) -> world
static int new_world(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    wend_world_def def = wend_default_world_def();
    def.tick_rate = number_field(L, 1, "tick_rate", def.tick_rate);
    def.time_scale = number_field(L, 1, "time_scale", def.time_scale);
    def.max_dt = number_field(L, 1, "max_dt", def.max_dt);
    def.seed = (uint64_t)whole_field(L, 1, "seed", (int64_t)def.seed);
    int64_t budget = whole_field(L, 1, "search_budget", (int64_t)def.search_budget);
    def.search_budget = budget > 0 ? (uint64_t)budget : 0;
    int64_t threads = whole_field(L, 1, "threads", def.threads);
    def.threads = threads > 0 && threads <= WEND_MAX_THREADS ? (int)threads : 0;

    world_box *box = push_object(L, sizeof *box, WORLD_TYPE);
    lua_pushvalue(L, 2);
    lua_setuservalue(L, -2);
    box->defaults = wend_default_agent_def();
    check_status(L, wend_world_create(&def, &box->world));
    return 1;
}

int collect_world(lua_State *L)
{
    world_box *box = check_world_box(L, 1);
    wend_world_destroy(box->world);
    box->world = NULL;
    return 0;
}

static int close_world(lua_State *L)
{
    if (check_world_box(L, 1)->running) fail(L, "cannot close the world from inside one of its handlers");
    return collect_world(L);
}

// (world [, closed_is_fine]) -> state
static int state_of(lua_State *L)
{
    const world_box *box = check_world_box(L, 1);
    if (!lua_toboolean(L, 2)) open_world(L, box);
    lua_getuservalue(L, 1);
    return 1;
}

static int count(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)wend_world_count(check_world(L, 1), optional_tag(L, 2)));
    return 1;
}

// (world, after, tag) -> the next agent's id or 0, the id of the next spawn
static int next_agent(lua_State *L)
{
    const wend_world *world = check_world(L, 1);
    wend_agent_id after = (wend_agent_id)check_whole(L, 2, "id");
    lua_pushinteger(L, (lua_Integer)wend_world_next_agent(world, after, optional_tag(L, 3)));
    lua_pushinteger(L, (lua_Integer)wend_world_next_agent_id(world));
    return 2;
}

static int random_number(lua_State *L)
{
    wend_world *world = check_world(L, 1);
    if (lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3)) {
        lua_pushnumber(L, wend_world_random(world));
        return 1;
    }
    bool has_low = !lua_isnoneornil(L, 3);
    int64_t low = has_low ? check_whole(L, 2, "m") : 1, high = check_whole(L, has_low ? 3 : 2, has_low ? "n" : "m");
    if (low > high) fail(L, "the interval of world:random is empty");
    lua_pushinteger(L, low + (int64_t)wend_world_random_up_to(world, (uint64_t)(high - low)));
    return 1;
}

static int hash(lua_State *L)
{
    char text[17];
    (void)snprintf(text, sizeof text, "%016" PRIx64, wend_world_hash(check_world(L, 1)));
    lua_pushstring(L, text);
    return 1;
}

static void set_count(lua_State *L, const char *name, uint64_t value)
{
    lua_pushinteger(L, (lua_Integer)value);
    lua_setfield(L, -2, name);
}

static void set_seconds(lua_State *L, const char *name, double value)
{
    lua_pushnumber(L, value);
    lua_setfield(L, -2, name);
}

static int statistics(lua_State *L)
{
    const wend_world *world = check_world(L, 1);
    wend_stats stats = wend_world_stats(world);
    wend_clock clock = wend_world_clock(world);
    size_t agents = wend_world_count(world, NULL);
    lua_createtable(L, 0, 12);
    lua_pushstring(L, wend_simd_name(stats.simd));
    lua_setfield(L, -2, "simd");
    set_count(L, "threads", (uint64_t)stats.threads);
    set_count(L, "agents", agents);
    set_count(L, "ticks", clock.tick);
    set_count(L, "dropped", clock.dropped_ticks);
    set_count(L, "bytes", stats.bytes);
    set_count(L, "path_bytes", stats.path_bytes);
    set_count(L, "arrivals", stats.arrivals);
    set_count(L, "decisions", stats.decisions);
    set_count(L, "searches", stats.searches);
    lua_newtable(L);
    set_seconds(L, "plan", stats.plan_seconds);
    set_seconds(L, "crowd", stats.crowd_seconds);
    set_seconds(L, "move", stats.move_seconds);
    set_seconds(L, "settle", stats.settle_seconds);
    lua_setfield(L, -2, "phases");
    return 1;
}

static int busy(lua_State *L)
{
    lua_pushboolean(L, wend_world_busy(check_world(L, 1)));
    return 1;
}

static int hear_waypoints(lua_State *L)
{
    wend_world_report_waypoints(check_world(L, 1), lua_toboolean(L, 2));
    return 0;
}

const luaL_Reg world_functions[] = {
    {"new_world", new_world},
    {"close", close_world},
    {"state", state_of},
    {"count", count},
    {"next_agent", next_agent},
    {"random", random_number},
    {"hash", hash},
    {"stats", statistics},
    {"busy", busy},
    {"world_hears_waypoints", hear_waypoints},
    {NULL, NULL},
};
