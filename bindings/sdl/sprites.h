// The picture of an agent: a white disc with an arrow along +x, at several sizes, as SDL has no mipmaps.
#pragma once

#include <SDL.h>

enum { SPRITE_LEVELS = 6, SMALLEST_SPRITE_RADIUS = 4, LARGEST_SPRITE_RADIUS = 4 << (SPRITE_LEVELS - 1) };

typedef struct sprite {
    float left, top, right, bottom; ///< In the texture, from 0 to 1.
    float reach;                    ///< Half its side, in radii of the disc.
} sprite;

/// Each level has twice the radius of the one before. Returns NULL on failure.
SDL_Texture *make_sprites(SDL_Renderer *renderer, sprite levels[SPRITE_LEVELS]);
