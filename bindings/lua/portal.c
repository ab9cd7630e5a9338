// Portals. A portal is a grid and an id; the facade makes objects of those.
#include "objects.h"

#include <math.h>
#include <string.h>

enum { GRID = 1, FIRST_CELL, SECOND_CELL = 4, OPTIONS = 6, CLASSES };

static void check_end(lua_State *L, int index, const char *i_name, const char *j_name, int *i, int *j)
{
    *i = check_cell_index(L, index, i_name);
    *j = check_cell_index(L, index + 1, j_name);
    wend_grid_def grid = wend_grid_get_def(check_grid(L, GRID));
    if (*i < 0 || *j < 0 || *i >= grid.width || *j >= grid.height) fail_outside(L, index, "");
}

static size_t check_classes(lua_State *L, short_name names[WEND_MAX_CLASSES])
{
    if (lua_isnil(L, CLASSES)) return 0;
    if (lua_type(L, CLASSES) == LUA_TSTRING) {
        names[0] = check_name(L, CLASSES, "class");
        return 1;
    }
    if (!lua_istable(L, CLASSES)) fail(L, "classes must be a list of names, got %s", describe(L, CLASSES));
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, CLASSES); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TNUMBER) fail(L, "classes must be a list of names, not a table with keys");
        if (++count > WEND_MAX_CLASSES) check_status(L, WEND_TOO_MANY_CLASSES);
    }
    if (count == 0) fail(L, "classes must name at least one class: leave it out for a portal that all may use");
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, CLASSES, (int)i + 1);
        names[i] = check_name(L, -1, "class");
    }
    return count;
}

static double amount_field(lua_State *L, const char *name, double otherwise)
{
    push_field(L, OPTIONS, name);
    double amount = optional_number(L, -1, name, otherwise);
    if (!lua_isnil(L, -1) && !(amount >= 0 && isfinite(amount)))
        fail(L, "a portal's %s must be finite and not negative, got %s", name, describe(L, -1));
    lua_pop(L, 1);
    return amount;
}

// (grid, i0, j0, i1, j1, options) -> id
static int add(lua_State *L)
{
    check_grid(L, GRID);
    lua_settop(L, OPTIONS);
    push_field(L, OPTIONS, "classes");
    wend_portal_def def = wend_default_portal_def();
    check_end(L, FIRST_CELL, "i0", "j0", &def.i0, &def.j0);
    check_end(L, SECOND_CELL, "i1", "j1", &def.i1, &def.j1);
    def.seconds = amount_field(L, "seconds", def.seconds);
    def.route_cost = amount_field(L, "route_cost", def.route_cost);
    def.one_way = boolean_field(L, OPTIONS, "one_way", def.one_way);
    short_name names[WEND_MAX_CLASSES];
    const char *classes[WEND_MAX_CLASSES];
    def.class_count = check_classes(L, names);
    def.classes = def.class_count ? classes : NULL;
    for (size_t i = 0; i < def.class_count; i++) {
        classes[i] = names[i].text;
        check_has_class(L, check_grid(L, GRID), classes[i]);
    }
    wend_portal_id id;
    wend_status status = wend_grid_add_portal(check_grid(L, GRID), &def, &id);
    if (status == WEND_BAD_PORTAL) fail(L, "%s, got (%d, %d) twice", wend_status_text(status), def.i0, def.j0);
    check_status(L, status);
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

static wend_portal_id check_id(lua_State *L) { return (wend_portal_id)check_whole(L, 2, "id"); }

static int remove_portal(lua_State *L)
{
    check_status(L, wend_grid_remove_portal(check_grid(L, GRID), check_id(L)));
    return 0;
}

// (grid, id) -> i0, j0, i1, j1, seconds, route_cost, one_way, classes | nothing. The classes are one string, in which
// each ends with a zero byte, so that they can be compared.
static int read_portal(lua_State *L)
{
    wend_portal_def def;
    const char *classes[WEND_MAX_CLASSES];
    if (wend_grid_portal(check_grid(L, GRID), check_id(L), &def, classes) != WEND_OK) return 0;
    char joined[WEND_MAX_CLASSES * sizeof(short_name)];
    size_t length = 0;
    for (size_t i = 0; i < def.class_count; i++) {
        size_t size = strlen(classes[i]) + 1;
        memcpy(joined + length, classes[i], size);
        length += size;
    }
    const int ends[] = {def.i0, def.j0, def.i1, def.j1};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) lua_pushinteger(L, ends[i]);
    lua_pushnumber(L, def.seconds);
    lua_pushnumber(L, def.route_cost);
    lua_pushboolean(L, def.one_way);
    lua_pushlstring(L, length ? joined : "", length);
    return 8;
}

// (grid, after) -> the next portal's id, or 0
static int next_portal(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)wend_grid_next_portal(check_grid(L, GRID), check_id(L)));
    return 1;
}

const luaL_Reg portal_functions[] = {
    {"add_portal", add}, {"remove_portal", remove_portal}, {"portal", read_portal}, {"next_portal", next_portal},
    {NULL, NULL},
};
