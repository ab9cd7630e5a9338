// The inner loop of a load: turning a save's objects into records. docs/formats.md describes the bytes.
#include "objects.h"
#include "save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT = 1, COUNT, LAYOUTS, RECORDS, KIND_KEY, SAVED_KEY, LENGTH_KEY, RECORD, SAVED, LAYOUT };

typedef struct decoder {
    lua_State *L;
    const char *next;
    size_t left;
    uint32_t count;
} decoder;

static _Noreturn void refuse(const decoder *d, const char *message)
{
    lua_pushstring(d->L, message);
    lua_error(d->L);
    abort();
}

static inline const char *take(decoder *d, size_t size)
{
    if (size > d->left) refuse(d, "it is cut short");
    d->next += size;
    d->left -= size;
    return d->next - size;
}

static uint32_t take_u32(decoder *d)
{
    uint32_t number;
    memcpy(&number, take(d, sizeof number), sizeof number);
    return number;
}

static uint32_t take_small(decoder *d)
{
    if (*take(d, 1) != SMALL) refuse(d, "it is damaged: a count is not a whole number");
    return take_u32(d);
}

// Each value takes a byte at least, so memory stays in proportion to the text.
static int check_length(const decoder *d, size_t values)
{
    if (values > d->left) refuse(d, "it is cut short");
    return (int)values;
}

static void push_text(decoder *d)
{
    const uint32_t length = take_u32(d);
    lua_pushlstring(d->L, take(d, length), length);
}

static void push_whole(const decoder *d, int64_t integer)
{
    if (LUA_VERSION_NUM > 501) {
        lua_pushinteger(d->L, (lua_Integer)integer);
        return;
    }
    const double number = (double)integer;
    if (number >= 0x1p63 || (int64_t)number != integer)
        refuse(d, "it holds an integer beyond 2^53, which LuaJIT would round");
    lua_pushnumber(d->L, number);
}

// It may be referred to before it is read.
static void push_record(const decoder *d, uint32_t id)
{
    enum { KEYS = 3 }; // Its kind, its values and, later, its object.
    lua_State *L = d->L;
    if (id < 1 || id > d->count) {
        char message[64];
        (void)snprintf(message, sizeof message, "it refers to object %u of %u", (unsigned)id, (unsigned)d->count);
        refuse(d, message);
    }
    lua_rawgeti(L, RECORDS, (int)id);
    if (!lua_isnil(L, -1)) return;
    lua_pop(L, 1);
    lua_createtable(L, 0, KEYS);
    lua_pushvalue(L, -1);
    lua_rawseti(L, RECORDS, (int)id);
}

// Returns false for nil, and then pushes nothing.
static bool push_value(decoder *d)
{
    const int tag = (unsigned char)*take(d, 1);
    int64_t integer;
    double number;
    switch (tag) {
    case NIL: return false;
    case FALSE_VALUE:
    case TRUE_VALUE: lua_pushboolean(d->L, tag == TRUE_VALUE); break;
    case SMALL: push_whole(d, take_u32(d)); break;
    case INTEGER:
        memcpy(&integer, take(d, sizeof integer), sizeof integer);
        push_whole(d, integer);
        break;
    case FLOAT:
        memcpy(&number, take(d, sizeof number), sizeof number);
        lua_pushnumber(d->L, isnan(number) ? (double)NAN : number); // LuaJIT keeps its pointers in other NaNs.
        break;
    case STRING: push_text(d); break;
    case REFERENCE: push_record(d, take_u32(d)); break;
    default: refuse(d, lua_pushfstring(d->L, "it has a value of the unknown type %d", tag));
    }
    return true;
}

static void read_items(decoder *d, int list, int length)
{
    lua_pushvalue(d->L, LENGTH_KEY);
    lua_pushinteger(d->L, length);
    lua_rawset(d->L, list);
    for (int at = 1; at <= length; at++)
        if (push_value(d)) lua_rawseti(d->L, list, at);
}

static void read_by_position(decoder *d)
{
    lua_State *L = d->L;
    lua_newtable(L);
    lua_pushvalue(L, KIND_KEY);
    push_text(d);
    lua_rawset(L, RECORD);
    read_items(d, RECORD, check_length(d, take_u32(d)));
}

// Pushes an empty list as nothing, because most are.
static bool push_list(decoder *d)
{
    const int length = check_length(d, take_small(d));
    if (length == 0) return false;
    lua_createtable(d->L, length, 1);
    read_items(d, lua_gettop(d->L), length);
    return true;
}

static void read_by_name(decoder *d)
{
    lua_State *L = d->L;
    table_get(L, LAYOUTS, take_small(d));
    if (!lua_istable(L, -1)) refuse(d, "it is damaged: an object is of no kind");
    const int fields = check_length(d, lua_rawlen(L, -1) / 2);
    lua_createtable(L, 0, fields);
    lua_insert(L, SAVED);
    lua_pushvalue(L, KIND_KEY);
    lua_rawgeti(L, LAYOUT, 1);
    lua_rawset(L, RECORD);
    for (int field = 1; field <= fields; field++, lua_settop(L, LAYOUT)) {
        lua_rawgeti(L, LAYOUT, 2 * field + 1);
        const bool is_list = lua_toboolean(L, -1);
        lua_rawgeti(L, LAYOUT, 2 * field);
        if (is_list ? push_list(d) : push_value(d)) lua_rawset(L, SAVED);
    }
}

// (the bytes of records, how many there are, layouts or false) -> records
// A layout is a kind's name, and then each field's name and whether it is a list. With none, values go by position.
// Damage raises a bare message.
static int decode(lua_State *L)
{
    lua_settop(L, LAYOUTS);
    decoder d = {.L = L, .count = (uint32_t)check_whole(L, COUNT, "count")};
    d.next = luaL_checklstring(L, TEXT, &d.left);
    luaL_argcheck(L, d.left <= INT32_MAX, TEXT, "too long");
    lua_createtable(L, check_length(&d, d.count), 0);
    lua_pushliteral(L, "kind");
    lua_pushliteral(L, "saved");
    lua_pushliteral(L, "n");
    for (uint32_t id = 1; id <= d.count; id++, lua_settop(L, RECORD - 1)) {
        push_record(&d, id);
        if (lua_istable(L, LAYOUTS))
            read_by_name(&d);
        else
            read_by_position(&d);
        lua_pushvalue(L, SAVED_KEY);
        lua_pushvalue(L, SAVED);
        lua_rawset(L, RECORD);
    }
    if (d.left > 0) refuse(&d, "it has bytes after its last object");
    lua_settop(L, RECORDS);
    return 1;
}

const luaL_Reg load_functions[] = {{"decode", decode}, {NULL, NULL}};
