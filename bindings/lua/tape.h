// A checkpoint's copy of Lua's objects, which capture.c writes and put_back.c reads. They know no kind of object: a
// plan, made from its description, lists the keys to copy. See scene/checkpoint.lua.
//
// The list `objects` has the tables and userdata that were reached, and `constants` has the strings, functions and
// such. The tape refers to those by index, and has for each object in turn one of these:
//   SKIPPED;
//   ENTRIES with their count, the metatable, and each key and value;
//   FIELDS with its plan, for an agent its last position or else NOTHING, and a value for each of the plan's keys.
#pragma once

#include "objects.h"

#include <string.h>

typedef enum cell_type { NOTHING, NO, YES, WHOLE, REAL, OBJECT, CONSTANT, SKIPPED, ENTRIES, FIELDS } cell_type;

enum { TYPE_BITS = 4, MOST_INDEX = (1 << (32 - TYPE_BITS)) - 1, MOST_PLANS = 32 };

typedef struct cell {
    cell_type type;
    int index;
    uint64_t bits; ///< A number, or the address that tells a value from all others; 0 if it has none.
} cell;

/// As the tape has it, which is a quarter smaller.
typedef struct packed_cell {
    uint32_t head, bits[2];
} packed_cell;

static inline void pack_cell(packed_cell *to, cell from)
{
    to->head = (uint32_t)from.index << TYPE_BITS | from.type;
    memcpy(to->bits, &from.bits, sizeof from.bits);
}

static inline cell unpack_cell(const packed_cell *from)
{
    uint64_t bits;
    memcpy(&bits, from->bits, sizeof bits);
    return (cell){(cell_type)(from->head & ((1U << TYPE_BITS) - 1)), (int)(from->head >> TYPE_BITS), bits};
}

static inline cell real_cell(double real)
{
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return (cell){REAL, 0, bits};
}

/// All but the index of the value at `index`, whose Lua type is known.
static inline cell cell_of(lua_State *L, int index, int type)
{
    switch (type) {
    case LUA_TNIL: return (cell){NOTHING, 0, 0};
    case LUA_TBOOLEAN: return (cell){lua_toboolean(L, index) ? YES : NO, 0, 0};
    case LUA_TNUMBER:
        if (is_integer(L, index)) return (cell){WHOLE, 0, (uint64_t)lua_tointeger(L, index)};
        return real_cell(lua_tonumber(L, index));
    case LUA_TSTRING: return (cell){CONSTANT, 0, (uintptr_t)lua_tostring(L, index)};
    case LUA_TTABLE:
    case LUA_TUSERDATA: return (cell){OBJECT, 0, (uintptr_t)lua_topointer(L, index)};
    case LUA_TFUNCTION:
    case LUA_TTHREAD: return (cell){CONSTANT, 0, (uintptr_t)lua_topointer(L, index)};
    default: return (cell){CONSTANT, 0, 0};
    }
}

/// Its keys lie on the stack, where they are quickest to get.
typedef struct plan {
    int first_key, keys;
    bool is_agents;
} plan;

/// Pushes the items of a list, and returns how many there are.
static inline int push_items(lua_State *L, int list)
{
    const int count = (int)lua_rawlen(L, list);
    luaL_checkstack(L, count + LUA_MINSTACK, "too many keys");
    for (int at = 1; at <= count; at++) lua_rawgeti(L, list, at);
    return count;
}

/// Pushes the plan with that number from 0, and then its keys.
static inline plan push_plan(lua_State *L, int plans, int number)
{
    lua_rawgeti(L, plans, number + 1);
    const int table = lua_gettop(L);
    luaL_argcheck(L, lua_istable(L, table) && number < MOST_PLANS, plans, "not a list of plans");
    lua_getfield(L, table, "is_agents");
    const bool is_agents = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return (plan){table + 1, push_items(L, table), is_agents};
}

static inline agent_box *to_agent(lua_State *L, int index)
{
    agent_box *agent = lua_touserdata(L, index);
    return agent && lua_rawlen(L, index) == sizeof *agent ? agent : NULL;
}

/// Returns the index of the table that has an object's fields, which it may push; 0 if there is none.
static inline int holder_of(lua_State *L, int object, int type, const agent_box *agent)
{
    if (type == LUA_TTABLE) return object;
    if (type != LUA_TUSERDATA || (agent && agent->lacks_record)) return 0;
    lua_getuservalue(L, object);
    return lua_istable(L, object + 1) ? object + 1 : 0;
}
