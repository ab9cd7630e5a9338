// A grid's walls and ground. The work follows the size of the screen, not of the grid.
#include "ground.h"
#include "screen.h"

#include <math.h>

// In points. Cells from this size up are rectangles with exact edges; smaller ones are the texels of one picture.
static const double LARGE_CELL = 6;
static const SDL_Color FURROW = {0, 0, 0, 56};

// The part of the grid that is in view, as squares of `side` cells.
typedef struct patch {
    wend_grid *grid;
    int i, j, side, columns, rows;
    wend_point corner; ///< In pixels, like `size`.
    double size;
    ground_palette *colors;
} patch;

typedef struct row_of_squares {
    float costs[WEND_MAX_GRID_SIDE];
    uint8_t terrains[WEND_MAX_GRID_SIDE];
} row_of_squares;

static int square_within(double pixels, double size, int count) { return (int)fmin(fmax(pixels / size, 0), count); }

static patch patch_in_view(const screen *self, wend_grid *grid)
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

static void read_row(const patch *part, int row, row_of_squares *out)
{
    if (wend_grid_read_for(part->grid, part->colors->seen.class_name, part->i, part->j + row * part->side, part->side,
                           part->columns, out->costs, out->terrains) == WEND_OK)
        return;
    // With no memory for the class's view, the row is drawn empty.
    for (int column = 0; column < part->columns; column++) out->costs[column] = 1, out->terrains[column] = 0;
}

// The first square after `first` that differs from it.
static int end_of_run(const patch *part, const row_of_squares *squares, int first)
{
    int end = first + 1;
    while (end < part->columns && squares->costs[end] == squares->costs[first] &&
           squares->terrains[end] == squares->terrains[first])
        end++;
    return end;
}

static void fill(screen *self, SDL_Color color, double left, double top, double right, double bottom)
{
    mesh_quad(&self->mesh, color, (mesh_vertex){{left, top}, 1}, (mesh_vertex){{right, top}, 1},
              (mesh_vertex){{right, bottom}, 1}, (mesh_vertex){{left, bottom}, 1});
}

static void draw_as_rectangles(screen *self, const patch *part)
{
    row_of_squares squares;
    bool has_furrows = part->size >= 2 * LARGE_CELL * self->density;
    for (int row = 0; row < part->rows; row++) {
        read_row(part, row, &squares);
        double top = round(part->corner.y + row * part->size), bottom = round(part->corner.y + (row + 1) * part->size);
        for (int first = 0, end; first < part->columns; first = end) {
            end = end_of_run(part, &squares, first);
            float cost = squares.costs[first];
            if (cost == 1 && squares.terrains[first] == 0) continue;
            double left = round(part->corner.x + first * part->size), right = round(part->corner.x + end * part->size);
            fill(self, ground_color(part->colors, cost, squares.terrains[first]), left, top, right, bottom);
            if (has_furrows && cost > 1 && cost != WEND_WALL)
                fill(self, FURROW, left, round(top + 0.4 * part->size), right, round(top + 0.6 * part->size));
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
    struct {
        float cost;
        Uint32 texel;
    } memo[WEND_MAX_TERRAINS + 1] = {{0, 0}}; // The last colour of each terrain.
    row_of_squares squares;
    for (int row = 0; row < part->rows; row++) {
        read_row(part, row, &squares);
        Uint32 *texels = (Uint32 *)((char *)pixels + (ptrdiff_t)row * pitch);
        for (int column = 0; column < part->columns; column++) {
            float cost = squares.costs[column];
            uint8_t terrain = squares.terrains[column];
            if (memo[terrain].cost != cost) {
                uint32_t rgba = pack_color(ground_color(part->colors, cost, terrain));
                memo[terrain].cost = cost, memo[terrain].texel = rgba << 24 | rgba >> 8;
            }
            texels[column] = memo[terrain].texel;
        }
    }
    SDL_UnlockTexture(self->terrain);
    mesh_flush(&self->mesh);
    SDL_FRect place = {(float)part->corner.x, (float)part->corner.y, (float)(part->columns * part->size),
                       (float)(part->rows * part->size)};
    return SDL_RenderCopyF(self->renderer, self->terrain, &used, &place) == 0;
}

// (grid, wall colour, slow colour, fast colour, colours by terrain, viewpoint) -> the terrains in view
static int draw_terrain(lua_State *L)
{
    screen *self = check_screen(L);
    patch part = patch_in_view(self, check_grid(L, 2));
    ground_palette colors = {.seen = check_viewpoint(L, 7, part.grid),
                             .wall = check_color(L, 3),
                             .slow = check_color(L, 4),
                             .fast = check_color(L, 5)};
    ground_add_terrains(&colors, part.grid, L, 6);
    part.colors = &colors;
    bool is_in_view = part.columns > 0 && part.rows > 0;
    if (is_in_view && (part.size >= LARGE_CELL * self->density || !draw_as_texels(self, &part)))
        draw_as_rectangles(self, &part);
    push_ground_key(L, &colors);
    return 1;
}

const luaL_Reg terrain_methods[] = {{"terrain", draw_terrain}, {NULL, NULL}};
