#include "names.h"

#include "objects.h"

#include <string.h>

#define REFUSE_NAME_KEY "wend.refuse_name" ///< In the registry: the facade's function that suggests a name.

short_name copy_name(const char *text)
{
    short_name name = {""};
    for (size_t i = 0; text && text[i] && i < WEND_MAX_NAME; i++) name.text[i] = text[i];
    return name;
}

int push_name(lua_State *L, const char *text)
{
    short_name name = copy_name(text);
    lua_pushstring(L, name_or_null(&name));
    return 1;
}

short_name check_name(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) != LUA_TSTRING) fail(L, "a %s's name must be a string, got %s", what, describe(L, index));
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length) fail(L, "a %s's name must not contain a zero byte", what);
    if (length == 0 || length > WEND_MAX_NAME)
        fail(L, "a %s's name must have 1 to %d bytes, got '%s%s'", what, WEND_MAX_NAME, copy_name(text).text,
             length ? "..." : "");
    return copy_name(text);
}

short_name optional_class(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? (short_name){""} : check_name(L, index, "class");
}

short_name class_field(lua_State *L, int table)
{
    push_field(L, table, "class");
    short_name name = optional_class(L, -1);
    lua_pop(L, 1);
    return name;
}

typedef const char *name_at(const wend_grid *grid, size_t index);
static const char *terrain_name(const wend_grid *grid, size_t index) { return wend_grid_terrain(grid, index, NULL); }

static int push_names(lua_State *L, const wend_grid *grid, name_at *get)
{
    _Static_assert(WEND_MAX_CLASSES <= WEND_MAX_TERRAINS, "either list must fit");
    short_name names[WEND_MAX_TERRAINS];
    size_t count = 0;
    for (; count < WEND_MAX_TERRAINS && get(grid, count); count++) names[count] = copy_name(get(grid, count));
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i].text);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

// The list of the right names is on top of the stack, and above it the wrong one.
static _Noreturn void refuse_name(lua_State *L, const char *what)
{
    lua_getfield(L, LUA_REGISTRYINDEX, REFUSE_NAME_KEY);
    lua_insert(L, -3);
    lua_pushstring(L, what);
    lua_call(L, 3, 0);
    fail(L, "unknown %s", what);
}

static void check_has(lua_State *L, const wend_grid *grid, name_at *get, const char *what, const char *name)
{
    if (!grid) fail(L, "unknown %s '%s': there is no grid", what, name);
    if (!get(grid, 0)) fail(L, "unknown %s '%s': the grid has none; define it with grid:%s", what, name, what);
    for (size_t i = 0; get(grid, i); i++)
        if (strcmp(get(grid, i), name) == 0) return;
    push_names(L, grid, get);
    lua_pushstring(L, name);
    refuse_name(L, what);
}

void check_has_terrain(lua_State *L, const wend_grid *grid, const char *terrain)
{
    check_has(L, grid, terrain_name, "terrain", terrain);
}

void check_has_class(lua_State *L, const wend_grid *grid, const char *class_name)
{
    if (class_name) check_has(L, grid, wend_grid_class, "class", class_name);
}

void check_class_status(lua_State *L, wend_status status, const wend_grid *grid, const char *class_name)
{
    if (status == WEND_UNKNOWN_CLASS) check_has_class(L, grid, class_name);
    check_status(L, status);
}

static bool is_among(lua_State *L, int index, const char *const *keys)
{
    if (lua_type(L, index) != LUA_TSTRING) return false;
    while (*keys && strcmp(*keys, lua_tostring(L, index)) != 0) keys++;
    return *keys != NULL;
}

void check_keys(lua_State *L, int table, const char *what, const char *const *keys)
{
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (is_among(L, -2, keys)) continue;
        lua_newtable(L);
        for (int i = 0; keys[i]; i++) {
            lua_pushstring(L, keys[i]);
            lua_rawseti(L, -2, i + 1);
        }
        lua_pushvalue(L, -3);
        refuse_name(L, what);
    }
}

static int list_terrains(lua_State *L) { return push_names(L, check_grid(L, 1), terrain_name); }
static int list_classes(lua_State *L) { return push_names(L, check_grid(L, 1), wend_grid_class); }

static int set_refusal(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, REFUSE_NAME_KEY);
    return 0;
}

const luaL_Reg name_functions[] = {
    {"grid_terrains", list_terrains},
    {"grid_classes", list_classes},
    {"set_name_refusal", set_refusal},
    {NULL, NULL},
};
