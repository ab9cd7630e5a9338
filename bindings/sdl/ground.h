// Chooses the colour of each kind of ground for one frame, and notes which terrains were in view.
#pragma once

#include "viewpoint.h"

#include <SDL.h>

typedef struct terrain_swatch {
    char name[WEND_MAX_NAME + 1];
    SDL_Color color;
    float cost; ///< From the viewpoint.
    bool used;
} terrain_swatch;

typedef struct ground_palette {
    viewpoint seen;
    SDL_Color wall, slow, fast;                     ///< For cells with no terrain.
    terrain_swatch terrains[WEND_MAX_TERRAINS + 1]; ///< Numbered as by wend_grid_read_for.
    int count;                                      ///< The unused first one included.
} ground_palette;

/// Names and colours the terrains, once the other fields are set. At `index` is a table from terrain to colour.
void ground_add_terrains(ground_palette *colors, const wend_grid *grid, lua_State *L, int index);
SDL_Color ground_color(ground_palette *colors, float cost, uint8_t terrain);
/// Pushes a list of { name, color, cost }, for the terrains that were used.
void push_ground_key(lua_State *L, ground_palette *colors);
