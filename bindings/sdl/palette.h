// Chooses each agent's colour for one frame, and notes which colours were used.
#pragma once

#include "../lua/compat.h"
#include "wend/wend.h"

#include <SDL.h>

enum { PALETTE_SIZE = WEND_MAX_TAGS + 1 };

typedef struct swatch {
    const char *name;
    SDL_Color color;
    bool used;
} swatch;

typedef struct palette {
    bool by_order;
    swatch automatic[PALETTE_SIZE]; ///< By WEND_FIELD_TAG, or by WEND_FIELD_ORDER.
    swatch chosen[WEND_MAX_TAGS];   ///< The scenario's.
    int chosen_count;
    struct {
        const char *tag; ///< The world's own string, so that the address tells it.
        swatch *chosen;  ///< NULL if it has none.
    } met[WEND_MAX_TAGS];
    int met_count;
} palette;

/// At `index` is a table from tag to colour, which must outlive the palette, or nil to colour by order.
void palette_init(palette *colors, lua_State *L, int index);
/// `key` is the agent's WEND_FIELD_ORDER or WEND_FIELD_TAG.
SDL_Color palette_color(palette *colors, const wend_world *world, wend_agent_id id, int key);
/// Pushes a table from name to colour.
void push_legend(lua_State *L, const palette *colors);
