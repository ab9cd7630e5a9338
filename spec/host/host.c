// host SCRIPT [ARGUMENT]...: a C program that embeds Lua, runs a script, closes the state and lives on for a moment.
// A thread that outlived the unloaded module would crash it then.
//
// On Lua 5.4 the script gets starve(n, fn, ...): a pcall in which Lua's nth allocation and all later ones fail. It
// returns whether any did, and then pcall's status and error.
#define _POSIX_C_SOURCE 200809L
#include "sharing.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#if LUA_VERSION_NUM >= 504
typedef struct ration {
    lua_Alloc allocate;
    void *context;
    lua_Integer left;
    bool refused;
} ration;

// One refusal would not do, because Lua answers it with a full collection and a second try.
static void *allocate_from_ration(void *context, void *block, size_t old_size, size_t new_size)
{
    ration *memory = context;
    bool grows = new_size > (block ? old_size : 0);
    if (grows && memory->left-- <= 0) {
        memory->refused = true;
        return NULL;
    }
    return memory->allocate(memory->context, block, old_size, new_size);
}

static int starve(lua_State *L)
{
    ration memory = {.left = luaL_checkinteger(L, 1) - 1};
    luaL_checktype(L, 2, LUA_TFUNCTION);
    memory.allocate = lua_getallocf(L, &memory.context);
    lua_setallocf(L, allocate_from_ration, &memory);
    int status = lua_pcall(L, lua_gettop(L) - 2, 0, 0);
    lua_setallocf(L, memory.allocate, memory.context);
    lua_pushboolean(L, memory.refused);
    lua_pushboolean(L, status == LUA_OK);
    if (status == LUA_OK) return 2;
    lua_pushvalue(L, 2);
    return 3;
}
#endif

static bool run_script(lua_State *L, const char *file, char **arguments, int count)
{
    if (luaL_loadfile(L, file) != 0) return false;
    luaL_checkstack(L, count, "too many arguments");
    for (int i = 0; i < count; i++) lua_pushstring(L, arguments[i]);
    return lua_pcall(L, count, 0, 0) == 0;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        (void)fputs("usage: host SCRIPT [ARGUMENT]...\n", stderr);
        return 2;
    }
    lua_State *L = luaL_newstate();
    if (!L) return EXIT_FAILURE;
    luaL_openlibs(L);
    open_sharing(L);
#if LUA_VERSION_NUM >= 504
    lua_register(L, "starve", starve);
#endif
    bool succeeded = run_script(L, argv[1], argv + 2, argc - 2);
    if (!succeeded) (void)fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "the script failed");
    lua_close(L);
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    puts("outlived the state");
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
