// An engine that embeds Lua. It spawns a raider and sends it to the gate; the script's guard sees it and gives chase;
// the engine hears of the catch and removes the raider. With luajit for lua5.4 it builds as it is.
//   cc engine.c $(pkg-config --cflags --libs wend lua5.4) -o engine && ./engine guard.lua
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/embed.h>

enum { WORLD = 1 }; // It stays on the stack, which keeps it from being collected.

typedef struct game {
    wend_world *world;
    wend_agent_id raider;
} game;

static _Noreturn void quit(const char *message)
{
    (void)fprintf(stderr, "%s\n", message ? message : "the script failed");
    exit(EXIT_FAILURE);
}

static void must(wend_status status)
{
    if (status != WEND_OK) quit(wend_status_text(status));
}

static void must_run(lua_State *L, int failed)
{
    if (failed) quit(lua_tostring(L, -1));
}

// (agent, order)
static int on_arrive(lua_State *L)
{
    const game *state = lua_touserdata(L, lua_upvalueindex(1));
    if (!wend_agent_is(state->world, wend_lua_agent(L, 1), "guard")) return 0;
    puts("engine: the raider is caught");
    must(wend_agent_despawn(state->world, state->raider));
    return 0;
}

static wend_agent_id send_raider(wend_world *world)
{
    wend_agent_def def = wend_default_agent_def();
    def.x = -20;
    def.speed = 2;
    wend_agent_id raider;
    must(wend_agent_spawn(world, &def, &raider));
    must(wend_agent_tag(world, raider, "raider", true));
    must(wend_agent_move_to(world, raider, 0, 0, NULL, NULL));
    return raider;
}

int main(int argc, char **argv)
{
    if (argc != 2) quit("usage: engine SCRIPT");
    lua_State *L = luaL_newstate();
    if (!L) quit("out of memory");
    luaL_openlibs(L);
    must_run(L, luaL_dofile(L, argv[1]));

    game state = {.world = wend_lua_world(L, WORLD)};
    if (!state.world) quit("the script must return an open world of wend " WEND_VERSION);
    must_run(L, wend_lua_on(L, WORLD, "arrive", on_arrive, &state));
    state.raider = send_raider(state.world);

    do {
        must_run(L, wend_lua_update(L, WORLD, 1.0 / 60));
        if (!wend_lua_world(L, WORLD)) quit("the script closed the world");
    } while (wend_world_busy(state.world));

    printf("engine: %zu agent left\n", wend_world_count(state.world, NULL));
    lua_close(L);
}
