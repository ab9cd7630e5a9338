// A grid's walls and slow ground. The work follows the size of the screen, not of the grid.
#include "screen.h"

#include <math.h>

// In points. Cells from this size up are rectangles with exact edges; smaller ones are the texels of one picture.
static const double LARGE_CELL = 6;

// The part of the grid that is in view, as squares of `side` cells.
typedef struct patch {
    const wend_grid *grid;
    int i, j, side, columns, rows;
    wend_point corner; ///< In pixels, like `size`.
    double size;
    SDL_Color wall, mud;
} patch;

static int square_within(double pixels, double size, int count) { return (int)fmin(fmax(pixels / size, 0), count); }

static patch patch_in_view(const screen *self, const wend_grid *grid)
{
    wend_grid_def def = wend_grid_get_def(grid);
    wend_point origin = to_pixels(self, (wend_point){def.x, def.y});
    double cell = def.cell * self->scale;
    int side = (int)fmax(1, fmin(ceil(self->density / cell), WEND_MAX_GRID_SIDE));
    int across = (def.width + side - 1) / side, down = (def.height + side - 1) / side;
    double size = cell * side;
    int left = square_within(-origin.x, size, across), top = square_within(-origin.y, size, down);
    return (patch){.grid = grid,
                   .i = left * side,
                   .j = top * side,
                   .side = side,
                   .columns = square_within(self->mesh.width - origin.x + size, size, across) - left,
                   .rows = square_within(self->mesh.height - origin.y + size, size, down) - top,
                   .corner = {origin.x + left * size, origin.y + top * size},
                   .size = size};
}

// The slower the ground, the stronger its colour.
static SDL_Color color_of(const patch *part, float cost)
{
    if (cost == WEND_WALL) return part->wall;
    SDL_Color color = part->mud;
    color.a = (Uint8)(cost > 1 ? (float)color.a * (1 - 0.8F / cost) : 0);
    return color;
}

static void draw_as_rectangles(screen *self, const patch *part)
{
    float costs[WEND_MAX_GRID_SIDE];
    for (int row = 0; row < part->rows; row++) {
        wend_grid_read(part->grid, part->i, part->j + row * part->side, part->side, part->columns, costs);
        double top = round(part->corner.y + row * part->size), bottom = round(part->corner.y + (row + 1) * part->size);
        for (int first = 0, end = 0; first < part->columns; first = end) {
            while (end < part->columns && costs[end] == costs[first]) end++;
            if (costs[first] == 1) continue;
            double left = round(part->corner.x + first * part->size), right = round(part->corner.x + end * part->size);
            mesh_quad(&self->mesh, color_of(part, costs[first]), (mesh_vertex){{left, top}, 1},
                      (mesh_vertex){{right, top}, 1}, (mesh_vertex){{right, bottom}, 1},
                      (mesh_vertex){{left, bottom}, 1});
        }
    }
}

static bool make_room(screen *self, const patch *part)
{
    int width = 0, height = 0;
    if (self->terrain) SDL_QueryTexture(self->terrain, NULL, NULL, &width, &height);
    if (width >= part->columns && height >= part->rows) return true;
    if (self->terrain) SDL_DestroyTexture(self->terrain);
    self->terrain = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                                      SDL_max(width, part->columns), SDL_max(height, part->rows));
    return self->terrain && SDL_SetTextureBlendMode(self->terrain, SDL_BLENDMODE_BLEND) == 0 &&
           SDL_SetTextureScaleMode(self->terrain, SDL_ScaleModeNearest) == 0;
}

static bool draw_as_texels(screen *self, const patch *part)
{
    SDL_Rect used = {0, 0, part->columns, part->rows};
    void *pixels;
    int pitch;
    if (!make_room(self, part) || SDL_LockTexture(self->terrain, &used, &pixels, &pitch) != 0) return false;
    float costs[WEND_MAX_GRID_SIDE];
    for (int row = 0; row < part->rows; row++) {
        wend_grid_read(part->grid, part->i, part->j + row * part->side, part->side, part->columns, costs);
        Uint32 *texels = (Uint32 *)((char *)pixels + (ptrdiff_t)row * pitch);
        for (int column = 0; column < part->columns; column++) {
            SDL_Color color = color_of(part, costs[column]);
            texels[column] = (Uint32)color.a << 24 | (Uint32)color.r << 16 | (Uint32)color.g << 8 | color.b;
        }
    }
    SDL_UnlockTexture(self->terrain);
    mesh_flush(&self->mesh);
    SDL_FRect place = {(float)part->corner.x, (float)part->corner.y, (float)(part->columns * part->size),
                       (float)(part->rows * part->size)};
    return SDL_RenderCopyF(self->renderer, self->terrain, &used, &place) == 0;
}

// (grid, wall colour, mud colour)
static int draw_terrain(lua_State *L)
{
    screen *self = check_screen(L);
    patch part = patch_in_view(self, check_grid(L, 2));
    part.wall = check_color(L, 3);
    part.mud = check_color(L, 4);
    if (part.columns <= 0 || part.rows <= 0) return 0;
    if (part.size >= LARGE_CELL * self->density || !draw_as_texels(self, &part)) draw_as_rectangles(self, &part);
    return 0;
}

const luaL_Reg terrain_methods[] = {{"terrain", draw_terrain}, {NULL, NULL}};
