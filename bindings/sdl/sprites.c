#include "sprites.h"

#include <math.h>

enum { PADDING = 2, SHEET_WIDTH = 4 * LARGEST_SPRITE_RADIUS + 2 * PADDING * SPRITE_LEVELS };
enum { SHEET_HEIGHT = 2 * (LARGEST_SPRITE_RADIUS + PADDING) };

// How much of a pixel a shape covers, from how far inside it the pixel's centre is.
static double coverage(double depth) { return fmin(fmax(depth + 0.5, 0), 1); }

// In radii. The arrow is a wedge with a notch in its back.
static double depth_in_arrow(double x, double y)
{
    double in_wedge = (0.68 - x) * 0.42 - fabs(y) * 0.91, past_notch = (x + 0.16) * 0.87 + fabs(y) * 0.5;
    return fmin(in_wedge, past_notch);
}

static void paint(SDL_Surface *sheet, int left, int radius)
{
    int half = radius + PADDING;
    for (int row = 0; row < 2 * half; row++) {
        SDL_Color *pixels = (SDL_Color *)((Uint8 *)sheet->pixels + row * sheet->pitch) + left;
        for (int column = 0; column < 2 * half; column++) {
            double x = column + 0.5 - half, y = row + 0.5 - half, depth = radius - hypot(x, y);
            double rim = 1 - coverage(depth - 0.09 * radius);
            double arrow = coverage(depth_in_arrow(x / radius, y / radius) * radius);
            Uint8 light = (Uint8)(255 * (1 - 0.55 * rim) * (1 - 0.75 * arrow));
            pixels[column] = (SDL_Color){light, light, light, (Uint8)(255 * coverage(depth))};
        }
    }
}

SDL_Texture *make_sprites(SDL_Renderer *renderer, sprite levels[SPRITE_LEVELS])
{
    SDL_Surface *sheet = SDL_CreateRGBSurfaceWithFormat(0, SHEET_WIDTH, SHEET_HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    if (!sheet) return NULL;
    for (int level = 0, left = 0; level < SPRITE_LEVELS; level++) {
        int radius = SMALLEST_SPRITE_RADIUS << level, side = 2 * (radius + PADDING);
        paint(sheet, left, radius);
        levels[level] =
            (sprite){(float)(left + 1) / SHEET_WIDTH, 1.0F / SHEET_HEIGHT, (float)(left + side - 1) / SHEET_WIDTH,
                     (float)(side - 1) / SHEET_HEIGHT, (float)(radius + PADDING - 1) / (float)radius};
        left += side;
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, sheet);
    SDL_FreeSurface(sheet);
    if (texture) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}
