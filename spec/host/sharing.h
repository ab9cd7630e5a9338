#pragma once

#include <lua.h>

/// Sets the global `host`: calls that reach a script's world through wend/embed.h and the C API.
void open_sharing(lua_State *L);
