// A font, and the glyphs lately drawn with it.
#pragma once

#include <SDL_ttf.h>

enum { GLYPH_SLOTS = 2048 };

typedef struct glyph {
    Uint32 code;
    int size; ///< 0 in an empty slot.
    int advance, overhang, width, height;
    SDL_Texture *texture; ///< NULL if it shows nothing.
} glyph;

typedef struct typeface {
    TTF_Font *font; ///< With none, text takes no room and shows nothing.
    glyph glyphs[GLYPH_SLOTS];
} typeface;

void typeface_close(typeface *face);
