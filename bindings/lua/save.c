// The inner loops of a save: turning values into bytes, and the checksum. docs/formats.md describes both.
#include "save.h"
#include "objects.h"

#include <math.h>
#include <string.h>

enum { VALUES = 1, FIRST, LAST, OBJECTS, NUMBERS, ORIGINS, SCRATCH, SIZE, VALUE };

typedef struct encoder {
    lua_State *L;
    char *bytes;
    size_t size, capacity;
    int objects;
    const void *nil; ///< The address of the list of values.
} encoder;

static void grow(encoder *e, size_t capacity)
{
    e->bytes = memcpy(push_object(e->L, capacity, SCRATCH_TYPE), e->bytes, e->size);
    e->capacity = capacity;
    lua_replace(e->L, SCRATCH);
}

static inline void put(encoder *e, const void *data, size_t size)
{
    if (size > e->capacity - e->size) grow(e, 2 * e->size + size);
    memcpy(e->bytes + e->size, data, size);
    e->size += size;
}

static void put_tag(encoder *e, uint8_t tag) { put(e, &tag, 1); }

static void put_small(encoder *e, uint8_t tag, uint32_t number)
{
    put_tag(e, tag);
    put(e, &number, sizeof number);
}

// LuaJIT has no integers, so its whole numbers count as such.
static bool to_integer(lua_State *L, int index, int64_t *integer)
{
    if (LUA_VERSION_NUM > 501) {
        *integer = lua_tointeger(L, index);
        return is_integer(L, index);
    }
    double number = lua_tonumber(L, index);
    *integer = fabs(number) <= 0x1p53 ? (int64_t)number : 0;
    return (double)*integer == number && (number != 0 || !signbit(number));
}

static void put_number(encoder *e)
{
    int64_t bits;
    bool is_whole = to_integer(e->L, VALUE, &bits);
    if (is_whole && bits >= 0 && bits <= UINT32_MAX) {
        put_small(e, SMALL, (uint32_t)bits);
        return;
    }
    if (!is_whole) {
        double number = lua_tonumber(e->L, VALUE);
        memcpy(&bits, &number, sizeof bits);
        if (isnan(number)) bits = INT64_C(0x7ff8000000000000);
    }
    put_tag(e, is_whole ? INTEGER : FLOAT);
    put(e, &bits, sizeof bits);
}

// An object that has no number yet gets the next.
static uint32_t number_of(encoder *e, int at)
{
    lua_State *L = e->L;
    lua_pushvalue(L, VALUE);
    if (raw_get_typed(L, NUMBERS) != LUA_TNIL) return (uint32_t)lua_tointeger(L, -1);
    lua_pushvalue(L, VALUE);
    lua_rawseti(L, OBJECTS, ++e->objects);
    if (lua_istable(L, ORIGINS)) {
        lua_pushinteger(L, at);
        lua_rawseti(L, ORIGINS, e->objects);
    }
    lua_pushvalue(L, VALUE);
    lua_pushinteger(L, e->objects);
    lua_rawset(L, NUMBERS);
    return (uint32_t)e->objects;
}

static void put_value(encoder *e, int at)
{
    lua_State *L = e->L;
    lua_rawgeti(L, VALUES, at);
    const int type = lua_type(L, VALUE);
    if (type == LUA_TNUMBER) {
        put_number(e);
    } else if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, VALUE, &length);
        put_small(e, STRING, (uint32_t)length);
        put(e, text, length);
    } else if (type == LUA_TBOOLEAN) {
        put_tag(e, lua_toboolean(L, VALUE) ? TRUE_VALUE : FALSE_VALUE);
    } else if (type == LUA_TNIL || lua_topointer(L, VALUE) == e->nil) {
        put_tag(e, NIL);
    } else {
        put_small(e, REFERENCE, number_of(e, at));
    }
    lua_settop(L, VALUE - 1);
}

// (values, first, last, objects, their numbers, their origins or false, scratch or nil, size) -> scratch, size
// Adds the bytes of those values, among which the list itself stands in for nil, and stops once there are too many.
// A new object is added to the three tables; its origin is its place among the values.
static int encode(lua_State *L)
{
    enum { FEWEST_BYTES = 4096, MOST_BYTES = 1 << 30 };
    lua_settop(L, SIZE);
    const int first = (int)check_whole(L, FIRST, "first"), last = (int)check_whole(L, LAST, "last");
    for (int index = VALUES; index <= NUMBERS; index++)
        if (index != FIRST && index != LAST) luaL_checktype(L, index, LUA_TTABLE);
    encoder e = {.L = L, .size = (size_t)check_whole(L, SIZE, "size"), .objects = (int)lua_rawlen(L, OBJECTS)};
    e.nil = lua_topointer(L, VALUES);
    e.bytes = check_scratch(L, SCRATCH, FEWEST_BYTES);
    e.capacity = lua_rawlen(L, SCRATCH);
    luaL_argcheck(L, e.size <= e.capacity, SIZE, "more than there is");
    for (int at = first; at <= last && e.size <= MOST_BYTES; at++) put_value(&e, at);
    lua_pushvalue(L, SCRATCH);
    lua_pushinteger(L, (lua_Integer)e.size);
    return 2;
}

// (text, how many of its bytes, the sum of what came before or 1) -> Adler-32
static int adler32(lua_State *L)
{
    enum { MODULUS = 65521, RUN = 1 << 20 }; // Few enough bytes that the sums cannot overflow.
    size_t length;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
    const uint64_t count = (uint64_t)check_whole(L, 2, "count"), before = (uint32_t)check_whole(L, 3, "sum");
    luaL_argcheck(L, count <= length, 2, "more than there is");
    uint64_t low = before & 0xffff, high = before >> 16;
    for (size_t at = 0; at < count; low %= MODULUS, high %= MODULUS) {
        for (const size_t end = count - at < RUN ? (size_t)count : at + RUN; at < end; at++) {
            low += bytes[at];
            high += low;
        }
    }
    lua_pushinteger(L, (lua_Integer)(high << 16 | low));
    return 1;
}

const luaL_Reg save_functions[] = {{"encode", encode}, {"adler32", adler32}, {NULL, NULL}};
