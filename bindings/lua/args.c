#include "args.h"

#include "blame.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

static void push_users_line(lua_State *L)
{
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (!is_users_code(L, &frame)) continue;
        lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
        return;
    }
    lua_pushliteral(L, "");
}

_Noreturn void fail(lua_State *L, const char *format, ...)
{
    push_users_line(L);
    va_list values;
    va_start(values, format);
    lua_pushvfstring(L, format, values);
    va_end(values);
    lua_concat(L, 2);
    lua_error(L);
    abort(); // lua_error does not return, but is not declared so.
}

void check_status(lua_State *L, wend_status status)
{
    if (status != WEND_OK) fail(L, "%s", wend_status_text(status));
}

const char *describe(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushfstring(L, "nil");
    case LUA_TBOOLEAN: return lua_pushfstring(L, "%s", lua_toboolean(L, index) ? "true" : "false");
    case LUA_TSTRING:
        if (lua_rawlen(L, index) > 40) return lua_pushfstring(L, "a string");
        return lua_pushfstring(L, "the string '%s'", lua_tostring(L, index));
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index))) return lua_pushfstring(L, "NaN");
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

double check_number(lua_State *L, int index, const char *name)
{
    if (lua_type(L, index) != LUA_TNUMBER) fail(L, "%s must be a number, got %s", name, describe(L, index));
    return lua_tonumber(L, index) + 0.0; // Lua 5.4's integers have no negative zero, so LuaJIT's numbers get none.
}

double optional_number(lua_State *L, int index, const char *name, double otherwise)
{
    return lua_isnoneornil(L, index) ? otherwise : check_number(L, index, name);
}

int64_t check_whole(lua_State *L, int index, const char *name)
{
    double number = check_number(L, index, name);
    if (!(fabs(number) <= 0x1p53) || number != floor(number))
        fail(L, "%s must be a whole number, up to 2^53, got %s", name, describe(L, index));
    return (int64_t)number;
}

bool optional_boolean(lua_State *L, int index, const char *name, bool otherwise)
{
    if (lua_isnoneornil(L, index)) return otherwise;
    if (!lua_isboolean(L, index)) fail(L, "%s must be true or false, got %s", name, describe(L, index));
    return lua_toboolean(L, index);
}

const char *check_tag(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TSTRING) fail(L, "a tag must be a string, got %s", describe(L, index));
    size_t length;
    const char *tag = lua_tolstring(L, index, &length);
    if (length == 0) check_status(L, WEND_BAD_TAG);
    if (strlen(tag) != length) fail(L, "a tag must not contain a zero byte");
    return tag;
}

const char *optional_tag(lua_State *L, int index) { return lua_isnoneornil(L, index) ? NULL : check_tag(L, index); }

void push_field(lua_State *L, int table, const char *name)
{
    if (lua_istable(L, table))
        lua_getfield(L, table, name);
    else
        lua_pushnil(L);
}

double number_field(lua_State *L, int table, const char *name, double otherwise)
{
    push_field(L, table, name);
    double value = optional_number(L, -1, name, otherwise);
    lua_pop(L, 1);
    return value;
}

int64_t whole_field(lua_State *L, int table, const char *name, int64_t otherwise)
{
    push_field(L, table, name);
    int64_t value = lua_isnil(L, -1) ? otherwise : check_whole(L, -1, name);
    lua_pop(L, 1);
    return value;
}

bool boolean_field(lua_State *L, int table, const char *name, bool otherwise)
{
    push_field(L, table, name);
    bool value = optional_boolean(L, -1, name, otherwise);
    lua_pop(L, 1);
    return value;
}

void *check_object(lua_State *L, int index, const char *type, const char *what)
{
    void *object = luaL_testudata(L, index, type);
    if (object) return object;
    fail(L, "expected %s, got %s%s", what, describe(L, index), index == 1 ? " (call methods with ':', not '.')" : "");
}

void *push_object(lua_State *L, size_t size, const char *type)
{
    void *object = memset(lua_newuserdata(L, size), 0, size);
    luaL_setmetatable(L, type);
    return object;
}

void *check_scratch(lua_State *L, int index, size_t size)
{
    luaL_checkany(L, index);
    if (!luaL_testudata(L, index, SCRATCH_TYPE) || lua_rawlen(L, index) < size) {
        const size_t likely = lua_type(L, index) == LUA_TNUMBER ? (uint32_t)check_whole(L, index, "size") : 0;
        push_object(L, likely > size ? likely + likely / 16 : size + size / 4, SCRATCH_TYPE);
        lua_replace(L, index);
    }
    return lua_touserdata(L, index);
}

void truncate_list(lua_State *L, int list, size_t count)
{
    for (size_t stale = lua_rawlen(L, list); stale > count; stale--) {
        lua_pushnil(L);
        table_set(L, list, (lua_Integer)stale);
    }
}

int push_point(lua_State *L, wend_point point)
{
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

bool mark_hop(lua_State *L, size_t index, wend_portal_id portal)
{
    if (portal == 0) return false;
    lua_rawgeti(L, -1, (int)index + 1);
    lua_pushinteger(L, (lua_Integer)portal);
    lua_setfield(L, -2, "portal");
    lua_pop(L, 1);
    return true;
}

void push_points(lua_State *L, const wend_point *points, size_t count)
{
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 2, 0);
        push_point(L, points[i]);
        lua_rawseti(L, -3, 2);
        lua_rawseti(L, -2, 1);
        lua_rawseti(L, -2, (int)i + 1);
    }
}
