// Running ticks, and reading their events.
#include "objects.h"

#include <math.h>

// (world) -> tick, tick_rate, time_scale, max_dt, dropped
static int read_clock(lua_State *L)
{
    wend_clock clock = wend_world_clock(check_world(L, 1));
    lua_pushinteger(L, (lua_Integer)clock.tick);
    if (clock.tick_rate == floor(clock.tick_rate))
        lua_pushinteger(L, (lua_Integer)clock.tick_rate);
    else
        lua_pushnumber(L, clock.tick_rate);
    lua_pushnumber(L, clock.time_scale);
    lua_pushnumber(L, clock.max_dt);
    lua_pushinteger(L, (lua_Integer)clock.dropped_ticks);
    return 5;
}

static int set_time_scale(lua_State *L)
{
    check_status(L, wend_world_set_time_scale(check_world(L, 1), check_number(L, 2, "time_scale")));
    return 0;
}

static int set_max_dt(lua_State *L)
{
    check_status(L, wend_world_set_max_dt(check_world(L, 1), check_number(L, 2, "max_dt")));
    return 0;
}

static int begin_frame(lua_State *L)
{
    wend_world *world = check_world(L, 1);
    double dt = check_number(L, 2, "dt");
    check_status(L, wend_world_begin_frame(world, dt, optional_number(L, 3, "budget", INFINITY)));
    return 0;
}

// (world, most) -> ticks run, events, tick, answers of group orders
static int run_with(lua_State *L, wend_status (*run)(wend_world *, uint64_t, uint64_t *))
{
    wend_world *world = check_world(L, 1);
    double most = luaL_checknumber(L, 2);
    uint64_t ran;
    check_status(L, run(world, most > 0 ? (uint64_t)fmin(most, 0x1p53) : 0, &ran));
    size_t events, group_answers;
    wend_world_events(world, &events);
    wend_world_group_answers(world, &group_answers);
    lua_pushinteger(L, (lua_Integer)ran);
    lua_pushinteger(L, (lua_Integer)events);
    lua_pushinteger(L, (lua_Integer)wend_world_clock(world).tick);
    lua_pushinteger(L, (lua_Integer)group_answers);
    return 4;
}

static int step(lua_State *L) { return run_with(L, wend_world_step); }
static int advance(lua_State *L) { return run_with(L, wend_world_advance); }

// (world, index) -> kind, order id, detail, agent id, miss
static int read_event(lua_State *L)
{
    size_t count;
    const wend_event *events = wend_world_events(check_world(L, 1), &count);
    lua_Integer index = luaL_checkinteger(L, 2);
    luaL_argcheck(L, index >= 1 && (size_t)index <= count, 2, "no such event");
    const wend_event *event = &events[index - 1];
    lua_pushinteger(L, event->kind + 1);
    lua_pushinteger(L, (lua_Integer)event->order);
    lua_pushinteger(L, (lua_Integer)event->detail + 1);
    lua_pushinteger(L, (lua_Integer)event->agent);
    lua_pushnumber(L, wend_event_miss(event));
    return 5;
}

// (world, what, on_error, fn, ...) -> what fn returns. The C frame also stops a handler from yielding out of a tick.
static int exclusively(lua_State *L)
{
    world_box *box = check_world_box(L, 1);
    open_world(L, box);
    luaL_checktype(L, 4, LUA_TFUNCTION);
    if (box->running) fail(L, "cannot %s from inside a handler, timer or behaviour", luaL_checkstring(L, 2));
    box->running = true;
    int failed = lua_pcall(L, lua_gettop(L) - 4, LUA_MULTRET, 3);
    box->running = false;
    return failed ? lua_error(L) : lua_gettop(L) - 3;
}

const luaL_Reg clock_functions[] = {
    {"clock", read_clock},
    {"set_time_scale", set_time_scale},
    {"set_max_dt", set_max_dt},
    {"begin_frame", begin_frame},
    {"step", step},
    {"advance", advance},
    {"event", read_event},
    {"exclusively", exclusively},
    {NULL, NULL},
};
