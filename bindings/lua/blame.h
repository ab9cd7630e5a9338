// Tells wend's own Lua files from the user's, so that errors point at the user's line.
#pragma once

#include "compat.h"

#include <stdbool.h>
#include <string.h>

#define LIBRARY_KEY "wend.library" ///< In the registry: how the chunk names of wend's files start.

/// `frame` must have been filled in with "S".
static inline bool is_users_code(lua_State *L, const lua_Debug *frame)
{
    if (strcmp(frame->what, "C") == 0 || strcmp(frame->what, "tail") == 0) return false;
    lua_getfield(L, LUA_REGISTRYINDEX, LIBRARY_KEY);
    const char *prefix = lua_tostring(L, -1);
    bool is_ours = prefix && strncmp(frame->source, prefix, strlen(prefix)) == 0;
    lua_pop(L, 1);
    return !is_ours;
}
