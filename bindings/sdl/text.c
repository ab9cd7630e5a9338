#include "screen.h"

#include <math.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, LARGEST_SIZE = 1024, FIRST_SIZE = 13 };

void typeface_close(typeface *face)
{
    if (!face->font) return;
    for (int i = 0; i < GLYPH_SLOTS; i++)
        if (face->glyphs[i].texture) SDL_DestroyTexture(face->glyphs[i].texture);
    TTF_CloseFont(face->font);
    TTF_Quit();
    memset(face, 0, sizeof *face);
}

// (path) -> whether it is a font
static int set_font(lua_State *L)
{
    const char *path = luaL_checkstring(L, 2);
    typeface *face = &check_screen(L)->typeface;
    typeface_close(face);
    if (TTF_Init() == 0) {
        face->font = TTF_OpenFont(path, FIRST_SIZE);
        if (face->font)
            TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT);
        else
            TTF_Quit();
    }
    lua_pushboolean(L, face->font != NULL);
    return 1;
}

// Decodes one character of a string that need not be UTF-8.
static Uint32 next_code(const unsigned char **text)
{
    Uint32 code = *(*text)++;
    if (code < 0x80) return code < ' ' ? ' ' : code;
    if (code < 0xC2 || code > 0xF4) return REPLACEMENT_CHARACTER;
    int following = 1 + (code >= 0xE0) + (code >= 0xF0);
    for (code &= 0x3FU >> following; following > 0; following--) {
        if ((**text & 0xC0) != 0x80) return REPLACEMENT_CHARACTER;
        code = code << 6 | (*(*text)++ & 0x3FU);
    }
    return code;
}

static const glyph *find_glyph(screen *self, Uint32 code, int size)
{
    TTF_Font *font = self->typeface.font;
    glyph *slot = &self->typeface.glyphs[(code + (Uint32)size * 131) % GLYPH_SLOTS];
    if (slot->code == code && slot->size == size) return slot;
    if (slot->texture) SDL_DestroyTexture(slot->texture);
    *slot = (glyph){.code = code, .size = size};
    int left = 0;
    TTF_SetFontSize(font, size);
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, NULL, &slot->advance);
    slot->overhang = SDL_min(left, 0);
    SDL_Surface *image = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
    if (!image) return slot;
    slot->width = image->w, slot->height = image->h;
    slot->texture = SDL_CreateTextureFromSurface(self->renderer, image);
    SDL_FreeSurface(image);
    return slot;
}

static int check_size(lua_State *L, const screen *self, int index)
{
    return (int)fmin(fmax(round(check_number(L, index, "size") * self->density), 1), LARGEST_SIZE);
}

static double width_of(screen *self, const unsigned char *text, int size)
{
    double width = 0;
    while (self->typeface.font && *text) width += find_glyph(self, next_code(&text), size)->advance;
    return width;
}

// (text, size) -> points
static int text_width(lua_State *L)
{
    const unsigned char *text = (const unsigned char *)luaL_checkstring(L, 2);
    screen *self = check_screen(L);
    lua_pushnumber(L, width_of(self, text, check_size(L, self, 3)) / self->density);
    return 1;
}

// (text, x, y, size, color [, align]): one line, with its middle at y, and `align` of its width left of x.
static int draw_text(lua_State *L)
{
    const unsigned char *text = (const unsigned char *)luaL_checkstring(L, 2);
    screen *self = check_screen(L);
    wend_point at = check_place(L, self, 3);
    int size = check_size(L, self, 5);
    SDL_Color color = check_color(L, 6);
    double align = optional_number(L, 7, "align", 0);
    if (!self->typeface.font || !(at.y > -size && at.y < self->mesh.height + size)) return 0;
    if (align != 0) at.x -= align * width_of(self, text, size);
    mesh_flush(&self->mesh);
    while (*text && at.x < self->mesh.width) {
        const glyph *next = find_glyph(self, next_code(&text), size);
        if (next->texture && at.x > -next->width) {
            SDL_Rect place = {(int)round(at.x) + next->overhang, (int)round(at.y - next->height / 2.0), next->width,
                              next->height};
            SDL_SetTextureColorMod(next->texture, color.r, color.g, color.b);
            SDL_SetTextureAlphaMod(next->texture, color.a);
            SDL_RenderCopy(self->renderer, next->texture, NULL, &place);
        }
        at.x += next->advance;
    }
    return 0;
}

const luaL_Reg text_methods[] = {{"set_font", set_font}, {"text", draw_text}, {"text_width", text_width}, {NULL, NULL}};
