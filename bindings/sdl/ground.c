#include "ground.h"

#include "screen.h"

#include <math.h>

enum { HUES = 12 };

static const SDL_Color WHITE = {255, 255, 255, 255}, BLACK = {0, 0, 0, 255};

static SDL_Color mixed(SDL_Color from, SDL_Color to, float part)
{
    return (SDL_Color){(Uint8)((float)from.r + (float)(to.r - from.r) * part),
                       (Uint8)((float)from.g + (float)(to.g - from.g) * part),
                       (Uint8)((float)from.b + (float)(to.b - from.b) * part), from.a};
}

static Uint8 channel(double hue, double saturation)
{
    double from_peak = fabs(fmod(hue, 1) * 6 - 3);
    return (Uint8)(255 * (1 - saturation * fmin(fmax(2 - from_peak, 0), 1)));
}

// The name picks the hue, so that it lasts through edits of the script. If an earlier terrain has that hue, it takes a
// free one far from it. Each further dozen of terrains lies between the hues of those before.
static SDL_Color automatic_color(const char *name, size_t index, bool taken[HUES])
{
    if (index % HUES == 0) memset(taken, 0, HUES * sizeof *taken);
    uint32_t hash = 0;
    for (; *name; name++) hash = hash * 31 + (unsigned char)*name;
    uint32_t slot = hash % HUES;
    while (taken[slot]) slot = (slot + 5) % HUES;
    taken[slot] = true;
    size_t dozen = index / HUES;
    double hue = (slot + fmod((double)dozen * 0.618, 1)) / HUES, saturation = 0.7 + 0.1 * (double)(dozen % 4);
    return (SDL_Color){channel(hue, saturation), channel(hue + 2.0 / 3, saturation), channel(hue + 1.0 / 3, saturation),
                       255};
}

static void apply_class(ground_palette *colors, const wend_grid *grid)
{
    wend_class_cost own[WEND_MAX_TERRAINS + 1];
    size_t count = wend_grid_class_costs(grid, colors->seen.class_name, own, SDL_arraysize(own));
    for (int i = 1; i < colors->count; i++) {
        terrain_swatch *terrain = &colors->terrains[i];
        for (size_t at = 0; at < count; at++) {
            bool is_named = strcmp(own[at].terrain, terrain->name) == 0;
            if (is_named || strcmp(own[at].terrain, "default") == 0) terrain->cost = (float)own[at].cost.cost;
            if (is_named) break;
        }
    }
}

void ground_add_terrains(ground_palette *colors, const wend_grid *grid, lua_State *L, int index)
{
    luaL_checktype(L, index, LUA_TTABLE);
    bool taken[HUES] = {false};
    wend_cost cost;
    colors->count = 1;
    for (const char *name; (name = wend_grid_terrain(grid, (size_t)colors->count - 1, &cost)); colors->count++) {
        terrain_swatch *terrain = &colors->terrains[colors->count];
        *terrain = (terrain_swatch){.color = automatic_color(name, (size_t)colors->count - 1, taken),
                                    .cost = (float)cost.cost};
        SDL_strlcpy(terrain->name, name, sizeof terrain->name);
    }
    if (colors->seen.class_name) apply_class(colors, grid);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        for (int i = 1; i < colors->count; i++)
            if (lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), colors->terrains[i].name) == 0)
                colors->terrains[i].color = check_color(L, -1);
}

static SDL_Color plain_color(const ground_palette *colors, float cost)
{
    if (cost == WEND_WALL) return colors->wall;
    if (cost < 1) return faded(colors->fast, 1 - 0.8 * cost);
    return faded(colors->slow, cost > 1 ? 1 - 0.8 / cost : 0);
}

// The hue says what the ground is, and the tone how fast: pale above the usual speed, and dark below it.
SDL_Color ground_color(ground_palette *colors, float cost, uint8_t terrain)
{
    if (terrain == 0) return plain_color(colors, cost);
    terrain_swatch *swatch = &colors->terrains[terrain];
    swatch->used = true;
    // A square of many cells may owe its wall to another cell than the one with the terrain.
    if (cost == WEND_WALL && (colors->seen.of_agent || swatch->cost != WEND_WALL)) return colors->wall;
    if (cost == WEND_WALL) return mixed(swatch->color, colors->wall, 0.5F);
    if (cost < 1) return faded(mixed(swatch->color, WHITE, 0.6F - 0.4F * cost), 0.42);
    if (cost > 1) return faded(mixed(swatch->color, BLACK, 0.6F - 0.3F / cost), 0.4);
    return faded(swatch->color, 0.27);
}

void push_ground_key(lua_State *L, ground_palette *colors)
{
    lua_newtable(L);
    for (int i = 1, listed = 0; i < colors->count; i++) {
        const terrain_swatch *terrain = &colors->terrains[i];
        if (!terrain->used) continue;
        lua_createtable(L, 0, 3);
        lua_pushstring(L, terrain->name);
        lua_setfield(L, -2, "name");
        lua_pushnumber(L, pack_color(ground_color(colors, terrain->cost, (uint8_t)i)));
        lua_setfield(L, -2, "color");
        lua_pushnumber(L, terrain->cost);
        lua_setfield(L, -2, "cost");
        lua_rawseti(L, -2, ++listed);
    }
}
