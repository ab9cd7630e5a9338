#include "palette.h"

#include "screen.h"

enum { LONGEST_NAME = 40 };

// The first is for agents with no tag, or no order.
static const uint32_t COLORS[] = {0xB4C0D4FF, 0x5CB8FFFF, 0xFFB454FF, 0x6FDC8CFF, 0xFF7A85FF, 0xC39BFFFF, 0x4FDCD0FF,
                                  0xF2E266FF, 0xFF96D5FF, 0xB5D95AFF, 0x8F9DFFFF, 0xD9A679FF, 0x9FE8FFFF};

void palette_init(palette *colors, lua_State *L, int index)
{
    memset(colors, 0, sizeof *colors);
    colors->by_order = lua_isnoneornil(L, index);
    if (colors->by_order) return;
    luaL_checktype(L, index, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (colors->chosen_count == WEND_MAX_TAGS) check_status(L, WEND_TOO_MANY_TAGS);
        colors->chosen[colors->chosen_count++] = (swatch){check_tag(L, -2), check_color(L, -1), false};
    }
}

static swatch *chosen_for(palette *colors, const char *tag)
{
    for (int i = 0; i < colors->met_count; i++)
        if (colors->met[i].tag == tag) return colors->met[i].chosen;
    swatch *found = NULL;
    for (int i = 0; i < colors->chosen_count; i++)
        if (strcmp(colors->chosen[i].name, tag) == 0) found = &colors->chosen[i];
    colors->met[colors->met_count].tag = tag;
    colors->met[colors->met_count++].chosen = found;
    return found;
}

static swatch *automatic_for(palette *colors, const wend_world *world, wend_agent_id id, int key)
{
    swatch *found = &colors->automatic[key];
    if (found->used) return found;
    const char *tags[WEND_MAX_TAGS];
    if (colors->by_order)
        found->name = wend_order_kind_name((wend_order_kind)key);
    else if (wend_agent_tags(world, id, tags) > 0)
        found->name = tags[0];
    found->color = unpack_color(COLORS[key == 0 ? 0 : 1 + (size_t)(key - 1) % (SDL_arraysize(COLORS) - 1)]);
    return found;
}

// The newest tag with a chosen colour wins, so that one for a passing state shows over one for a kind.
SDL_Color palette_color(palette *colors, const wend_world *world, wend_agent_id id, int key)
{
    swatch *found = NULL;
    if (colors->chosen_count > 0 && key > 0) {
        const char *tags[WEND_MAX_TAGS];
        for (size_t i = wend_agent_tags(world, id, tags); i > 0 && !found; i--) found = chosen_for(colors, tags[i - 1]);
    }
    if (!found) found = automatic_for(colors, world, id, key);
    found->used = true;
    return found->color;
}

typedef struct legend_entry {
    char name[LONGEST_NAME + 1];
    SDL_Color color;
} legend_entry;

static int copy_used(const swatch *swatches, int count, legend_entry *out)
{
    int copied = 0;
    for (int i = 0; i < count; i++) {
        if (!swatches[i].used || !swatches[i].name) continue;
        SDL_utf8strlcpy(out[copied].name, swatches[i].name, sizeof out->name);
        out[copied++].color = swatches[i].color;
    }
    return copied;
}

void push_legend(lua_State *L, const palette *colors)
{
    // Copied first, because a Lua allocation may close the world that owns the names.
    legend_entry entries[PALETTE_SIZE + WEND_MAX_TAGS];
    int count = copy_used(colors->automatic, PALETTE_SIZE, entries);
    count += copy_used(colors->chosen, colors->chosen_count, entries + count);
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, pack_color(entries[i].color));
        lua_setfield(L, -2, entries[i].name);
    }
}
