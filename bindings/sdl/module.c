// The module wend.sdl: what the viewer needs of SDL2. It only ever reads a world.
#include "screen.h"

MODULE_ENTRY int luaopen_wend_sdl(lua_State *L)
{
    static const luaL_Reg functions[] = {{"window", open_window}, {"picture", open_picture}, {NULL, NULL}};
    const luaL_Reg *const methods[] = {screen_methods, shape_methods, text_methods, crowd_methods,   search_methods,
                                       trace_methods,  input_methods, save_methods, terrain_methods, portal_methods};
    luaL_newmetatable(L, SCREEN_TYPE);
    lua_pushcfunction(L, close_screen);
    lua_setfield(L, -2, "__gc");
    lua_newtable(L);
    for (size_t i = 0; i < SDL_arraysize(methods); i++) add_functions(L, methods[i]);
    lua_setfield(L, -2, "__index");

    lua_newtable(L);
    add_functions(L, functions);
    return 1;
}
