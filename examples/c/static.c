// Runs a Lua script with wend's module linked into the program, as a web build must: static SCRIPT [ARGUMENT]...
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdio.h>

int luaopen_wend_core(lua_State *L);

static void preload_wend(lua_State *L)
{
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    lua_pushcfunction(L, luaopen_wend_core);
    lua_setfield(L, -2, "wend.core");
    lua_pop(L, 2);
}

int main(int argc, char **argv)
{
    lua_State *L = argc > 1 ? luaL_newstate() : NULL;
    if (!L) return 2;
    luaL_openlibs(L);
    preload_wend(L);

    int failed = luaL_loadfile(L, argv[1]);
    if (!failed) {
        luaL_checkstack(L, argc, "too many arguments");
        for (int i = 2; i < argc; i++) lua_pushstring(L, argv[i]);
        failed = lua_pcall(L, argc - 2, 0, 0);
    }
    if (failed) (void)fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "the script failed");
    lua_close(L);
    return failed != 0;
}
