// The userdata of wend.sdl: a window, or a picture in memory, and all that draws on it.
// Lua measures in points; the C files measure in pixels, of which there are `density` to a point.
#pragma once

#include "../lua/objects.h"
#include "crowd.h"
#include "mesh.h"
#include "text.h"

#define SCREEN_TYPE "wend.screen"

typedef struct screen {
    SDL_Window *window;   ///< NULL for a picture.
    SDL_Surface *surface; ///< NULL for a window.
    SDL_Renderer *renderer;
    bool started_video;
    double density;
    wend_point origin; ///< What is drawn at the top left.
    double scale;      ///< Pixels to a unit.
    mesh mesh;
    typeface typeface;
    crowd crowd;
    SDL_Texture *terrain; ///< Made when cells are first too small for rectangles.
} screen;

static inline screen *check_screen(lua_State *L)
{
    screen *self = check_object(L, 1, SCREEN_TYPE, "a screen");
    if (!self->renderer) fail(L, "the screen is closed");
    return self;
}

static inline wend_point to_pixels(const screen *self, wend_point point)
{
    return (wend_point){(point.x - self->origin.x) * self->scale, (point.y - self->origin.y) * self->scale};
}

/// Reads two arguments as a point, and gives it in pixels.
static inline wend_point check_place(lua_State *L, const screen *self, int index)
{
    return to_pixels(self, (wend_point){check_number(L, index, "x"), check_number(L, index + 1, "y")});
}

/// From 0xRRGGBBAA.
static inline SDL_Color unpack_color(uint32_t bits)
{
    return (SDL_Color){(Uint8)(bits >> 24), (Uint8)(bits >> 16), (Uint8)(bits >> 8), (Uint8)bits};
}

static inline uint32_t pack_color(SDL_Color color)
{
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

static inline SDL_Color faded(SDL_Color color, double opacity)
{
    color.a = (Uint8)(color.a * opacity);
    return color;
}

static inline SDL_Color check_color(lua_State *L, int index)
{
    return unpack_color((uint32_t)check_whole(L, index, "a colour"));
}

/// Pushes nil and "what: cause".
static inline int push_failure(lua_State *L, const char *what, const char *cause)
{
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", what, cause);
    return 2;
}

int open_window(lua_State *L);
int open_picture(lua_State *L);
int close_screen(lua_State *L);

extern const luaL_Reg screen_methods[], shape_methods[], text_methods[], crowd_methods[], search_methods[],
    trace_methods[], input_methods[], save_methods[], terrain_methods[], portal_methods[];
