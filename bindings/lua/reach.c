// The inner loop of a reload's walk, which looks at every field of every agent's tables. See scene/swap.lua.
#include "objects.h"

enum {
    ROOT = 1,
    VISITED,
    REPLACEMENT,
    METATABLES,
    PENDING,
    FOUND,
    AGENT_METATABLE,
    GRID_METATABLE,
    HOLDER,
    KEY,
    VALUE
};

typedef struct walk {
    lua_State *L;
    int pending, found; ///< The lengths of those lists.
} walk;

static bool may_hold_code(int type)
{
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD || type == LUA_TUSERDATA;
}

// Pushes what the table has for the value at `index`, or nothing if that is nil or false.
static bool look_up(lua_State *L, int table, int index)
{
    lua_pushvalue(L, index);
    lua_rawget(L, table);
    if (lua_toboolean(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

static bool is_in(lua_State *L, int set, int index)
{
    bool found = look_up(L, set, index);
    if (found) lua_pop(L, 1);
    return found;
}

static void append(lua_State *L, int list, int *length, int index)
{
    lua_pushvalue(L, index);
    lua_rawseti(L, list, ++*length);
}

static void visit(walk *w, int index, int type)
{
    lua_State *L = w->L;
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, VISITED);
    if (type == LUA_TTABLE)
        append(L, PENDING, &w->pending, index);
    else
        append(L, FOUND, &w->found, index);
}

// For a value that has not been visited. An agent or a grid stands for its user value, and other userdata for nothing.
static void enter(walk *w, int index, int type)
{
    lua_State *L = w->L;
    if (type != LUA_TUSERDATA) {
        visit(w, index, type);
        return;
    }
    int top = lua_gettop(L), record = top + 2;
    if (lua_getmetatable(L, index) && (lua_rawequal(L, -1, AGENT_METATABLE) || lua_rawequal(L, -1, GRID_METATABLE))) {
        lua_getuservalue(L, index);
        if (lua_istable(L, record) && !is_in(L, VISITED, record)) visit(w, record, LUA_TTABLE);
    }
    lua_settop(L, top);
}

// Returns whether a key is to be replaced, which cannot be done in the middle of the traversal.
static bool walk_fields(walk *w)
{
    lua_State *L = w->L;
    bool has_old_key = false;
    for (lua_pushnil(L); lua_next(L, HOLDER); lua_settop(L, KEY)) {
        int type = lua_type(L, VALUE);
        if (may_hold_code(type) && !is_in(L, VISITED, VALUE)) {
            if (look_up(L, REPLACEMENT, VALUE)) {
                lua_pushvalue(L, KEY);
                lua_insert(L, -2);
                lua_rawset(L, HOLDER);
            } else {
                enter(w, VALUE, type);
            }
        }
        type = lua_type(L, KEY);
        if (!may_hold_code(type) || is_in(L, VISITED, KEY)) continue;
        if (is_in(L, REPLACEMENT, KEY))
            has_old_key = true;
        else
            enter(w, KEY, type);
    }
    return has_old_key;
}

static void walk_metatable(walk *w)
{
    enum { OLD = HOLDER + 1, NEW };
    lua_State *L = w->L;
    if (!lua_getmetatable(L, HOLDER)) return;
    if (!look_up(L, METATABLES, OLD)) lua_pushvalue(L, OLD);
    look_up(L, REPLACEMENT, NEW);
    if (!lua_rawequal(L, OLD, -1)) {
        luaL_checktype(L, -1, LUA_TTABLE);
        lua_setmetatable(L, HOLDER);
    } else if (!is_in(L, VISITED, OLD)) {
        visit(w, OLD, LUA_TTABLE);
    }
}

// (root, visited, replacement, metatables) -> the functions and threads that it met, and the tables with an old key
static int reach(lua_State *L)
{
    for (int index = ROOT; index <= METATABLES; index++) luaL_checktype(L, index, LUA_TTABLE);
    lua_settop(L, METATABLES);
    lua_newtable(L);
    lua_newtable(L);
    luaL_getmetatable(L, AGENT_TYPE);
    luaL_getmetatable(L, GRID_TYPE);
    walk w = {.L = L};
    for (append(L, PENDING, &w.pending, ROOT); w.pending > 0; lua_settop(L, HOLDER - 1)) {
        lua_rawgeti(L, PENDING, w.pending--);
        if (walk_fields(&w)) append(L, FOUND, &w.found, HOLDER);
        walk_metatable(&w);
    }
    lua_pushvalue(L, FOUND);
    return 1;
}

const luaL_Reg reach_functions[] = {{"reach", reach}, {NULL, NULL}};
