// The inner loops of a checkpoint and a rollback, which copy Lua's objects and put them back in place. They know no
// kind of object: a plan, made from its description, lists the keys to copy. See scene/checkpoint.lua.
//
// `objects` lists all that was reached, and `values` has for each in turn either
//   its plan, for an agent its last position or nil twice, and a value for each of the plan's keys; or
//   the number of a plain table's entries, its metatable, and each key and value.
// The list itself stands in for nil, which would make it sparse.
#include "objects.h"

#include <string.h>

enum { OBJECTS = 1, VALUES, WORLD, PLANS, LISTS, LIBRARIES, SEEN, NAME_KEY, OWNER_KEY, TOP = OWNER_KEY };

typedef struct copier {
    lua_State *L;
    world_box *world;
    int objects, values; ///< The lengths of those lists.
    const void **seen;   ///< An open hash set of the objects' addresses, at most half full.
    size_t slots, taken;
} copier;

static const void **slot_for(const void **slots, size_t count, const void *address)
{
    size_t at = (size_t)((uint64_t)(uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (count - 1);
    while (slots[at] && slots[at] != address) at = (at + 1) & (count - 1);
    return &slots[at];
}

static void make_room(copier *c)
{
    const void **larger = push_object(c->L, 2 * c->slots * sizeof *larger, SCRATCH_TYPE);
    for (size_t at = 0; at < c->slots; at++)
        if (c->seen[at]) *slot_for(larger, 2 * c->slots, c->seen[at]) = c->seen[at];
    lua_replace(c->L, SEEN);
    c->seen = larger;
    c->slots *= 2;
}

static bool is_first_sight(copier *c, int index)
{
    const void *address = lua_topointer(c->L, index), **slot = slot_for(c->seen, c->slots, address);
    if (*slot) return false;
    *slot = address;
    if (++c->taken * 2 > c->slots) make_room(c);
    return true;
}

// Pops a value into the copy. An object that it has not met is copied in its turn.
static void keep(copier *c)
{
    lua_State *L = c->L;
    int type = lua_type(L, -1);
    if (type == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushvalue(L, VALUES);
    } else if ((type == LUA_TTABLE || type == LUA_TUSERDATA) && is_first_sight(c, -1)) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, OBJECTS, ++c->objects);
    }
    lua_rawseti(L, VALUES, ++c->values);
}

static void keep_nil(copier *c)
{
    lua_pushvalue(c->L, VALUES);
    lua_rawseti(c->L, VALUES, ++c->values);
}

static void copy_table(copier *c, int table)
{
    lua_State *L = c->L;
    keep_nil(c);
    const int head = c->values;
    if (!lua_getmetatable(L, table)) lua_pushvalue(L, VALUES);
    lua_rawseti(L, VALUES, ++c->values);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pushvalue(L, -2);
        keep(c);
        keep(c);
    }
    lua_pushinteger(L, (c->values - head - 1) / 2);
    lua_rawseti(L, VALUES, head);
}

static agent_box *to_agent(lua_State *L, int index)
{
    // The size spares nearly all other userdata the slower test.
    bool may_be = lua_type(L, index) == LUA_TUSERDATA && lua_rawlen(L, index) == sizeof(agent_box);
    return may_be ? luaL_testudata(L, index, AGENT_TYPE) : NULL;
}

// A plan's `owner` is the keys that lead from the object to an agent or a world.
static bool is_ours(const copier *c, int object, int plan)
{
    lua_State *L = c->L;
    const int path = lua_gettop(L) + 1;
    lua_pushvalue(L, OWNER_KEY);
    lua_rawget(L, plan);
    bool ours = !lua_istable(L, path);
    if (!ours) {
        lua_pushvalue(L, object);
        for (int step = 1; lua_istable(L, -1) && step <= (int)lua_rawlen(L, path); step++) {
            lua_rawgeti(L, path, step);
            lua_rawget(L, -2);
            lua_replace(L, -2);
        }
        const void *owner = lua_touserdata(L, -1);
        ours = owner == c->world ||
               (owner && lua_rawlen(L, -1) == sizeof(agent_box) && ((const agent_box *)owner)->box == c->world);
    }
    lua_settop(L, path - 1);
    return ours;
}

// Pushes the table that has an object's fields, and returns whether there is one.
static bool push_holder(lua_State *L, int object, const agent_box *agent)
{
    if (lua_istable(L, object))
        lua_pushvalue(L, object);
    else
        lua_getuservalue(L, object);
    return lua_istable(L, -1) && !(agent && agent->lacks_record);
}

static void copy_fields(copier *c, int object, int plan)
{
    lua_State *L = c->L;
    lua_pushvalue(L, plan);
    lua_rawseti(L, VALUES, ++c->values);
    const agent_box *agent = to_agent(L, object);
    for (int axis = 0; agent && axis < 2; axis++) {
        if (agent->despawned)
            lua_pushnumber(L, axis ? agent->last_position.y : agent->last_position.x);
        else
            lua_pushnil(L);
        keep(c);
    }
    const bool has_fields = push_holder(L, object, agent);
    const int holder = lua_gettop(L);
    for (int key = 1, count = (int)lua_rawlen(L, plan); key <= count; key++) {
        if (has_fields) {
            lua_rawgeti(L, plan, key);
            lua_rawget(L, holder);
            keep(c);
        } else {
            keep_nil(c);
        }
    }
    lua_pushvalue(L, plan);
    lua_rawget(L, LISTS);
    if (!lua_istable(L, -1)) return;
    lua_pushvalue(L, object);
    lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
}

// Libraries, other worlds' objects and wend's objects that have no plan are only referred to.
static void copy_object(copier *c)
{
    enum { OBJECT = TOP + 1, METATABLE, NAME, PLAN };
    lua_State *L = c->L;
    if (lua_getmetatable(L, OBJECT)) {
        lua_pushvalue(L, NAME_KEY);
        lua_rawget(L, METATABLE);
        if (lua_type(L, NAME) == LUA_TSTRING && strncmp(lua_tostring(L, NAME), "wend.", strlen("wend.")) == 0) {
            lua_pushvalue(L, NAME);
            lua_rawget(L, PLANS);
            if (lua_istable(L, PLAN) && is_ours(c, OBJECT, PLAN))
                copy_fields(c, OBJECT, PLAN);
            else
                keep_nil(c);
            return;
        }
    }
    if (lua_istable(L, OBJECT))
        copy_table(c, OBJECT);
    else
        keep_nil(c);
}

// (objects, values, world, plans by type, lists by plan, libraries, scratch or nil) -> scratch, the lengths of the
// first two lists. It starts from the first object. An object whose plan has a list is also added to that.
static int capture(lua_State *L)
{
    enum { FEWEST_SLOTS = 256 };
    lua_settop(L, SEEN);
    copier c = {.L = L, .world = check_world_box(L, WORLD), .objects = 1, .slots = FEWEST_SLOTS};
    for (int index = OBJECTS; index <= LIBRARIES; index++)
        if (index != WORLD) luaL_checktype(L, index, LUA_TTABLE);
    lua_pushliteral(L, "__name");
    lua_pushliteral(L, "owner");
    c.seen = check_scratch(L, SEEN, c.slots * sizeof *c.seen);
    while (2 * c.slots * sizeof *c.seen <= lua_rawlen(L, SEEN)) c.slots *= 2;
    memset((void *)c.seen, 0, c.slots * sizeof *c.seen);
    for (lua_pushnil(L); lua_next(L, LIBRARIES); lua_pop(L, 1))
        if (lua_istable(L, -1)) is_first_sight(&c, -1);
    lua_rawgeti(L, OBJECTS, 1);
    is_first_sight(&c, -1);
    for (int done = 0; done < c.objects; done++) {
        lua_settop(L, TOP);
        lua_rawgeti(L, OBJECTS, done + 1);
        copy_object(&c);
    }
    truncate_list(L, OBJECTS, (size_t)c.objects);
    truncate_list(L, VALUES, (size_t)c.values);
    lua_pushvalue(L, SEEN);
    lua_pushinteger(L, c.objects);
    lua_pushinteger(L, c.values);
    return 3;
}

static void push_kept(lua_State *L, int at)
{
    lua_rawgeti(L, VALUES, at);
    if (!lua_rawequal(L, -1, VALUES)) return;
    lua_pop(L, 1);
    lua_pushnil(L);
}

// As long as a table has the keys that it had, in their order, it only needs its values. Returns whether it had.
static bool overwrite_values(lua_State *L, int table, int at, int end)
{
    const int top = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); at += 2, lua_pop(L, 1)) {
        if (at < end) lua_rawgeti(L, VALUES, at);
        if (at == end || !lua_rawequal(L, -1, -3)) {
            lua_settop(L, top);
            return false;
        }
        lua_rawgeti(L, VALUES, at + 1);
        lua_rawset(L, table);
    }
    return at == end;
}

// Each of these returns where the next object's values start.
static int put_table_back(lua_State *L, int table, int at, int entries)
{
    const int end = at + 1 + 2 * entries;
    push_kept(L, at++);
    luaL_argcheck(L, lua_istable(L, -1) || lua_isnil(L, -1), VALUES, "not a metatable");
    lua_setmetatable(L, table);
    if (overwrite_values(L, table, at, end)) return end;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    for (; at < end; at += 2) {
        lua_rawgeti(L, VALUES, at);
        lua_rawgeti(L, VALUES, at + 1);
        lua_rawset(L, table);
    }
    return end;
}

static int put_fields_back(lua_State *L, int object, int at, int plan)
{
    agent_box *agent = to_agent(L, object);
    if (agent) {
        lua_rawgeti(L, VALUES, at++);
        lua_rawgeti(L, VALUES, at++);
        agent->despawned = lua_type(L, -1) == LUA_TNUMBER;
        if (agent->despawned) agent->last_position = (wend_point){lua_tonumber(L, -2), lua_tonumber(L, -1)};
    }
    const int count = (int)lua_rawlen(L, plan);
    if (!push_holder(L, object, agent)) return at + count;
    const int holder = lua_gettop(L);
    for (int key = 1; key <= count; key++) {
        lua_rawgeti(L, plan, key);
        push_kept(L, at++);
        lua_rawset(L, holder);
    }
    return at;
}

// (objects, values)
static int put_back(lua_State *L)
{
    enum { OBJECT = VALUES + 1, HEAD };
    for (int index = OBJECTS; index <= VALUES; index++) luaL_checktype(L, index, LUA_TTABLE);
    for (int done = 0, count = (int)lua_rawlen(L, OBJECTS), at = 1; done < count; done++) {
        lua_settop(L, VALUES);
        lua_rawgeti(L, OBJECTS, done + 1);
        push_kept(L, at++);
        if (lua_istable(L, HEAD) && (lua_istable(L, OBJECT) || lua_type(L, OBJECT) == LUA_TUSERDATA))
            at = put_fields_back(L, OBJECT, at, HEAD);
        else if (lua_type(L, HEAD) == LUA_TNUMBER && lua_istable(L, OBJECT))
            at = put_table_back(L, OBJECT, at, (int)lua_tointeger(L, HEAD));
    }
    return 0;
}

const luaL_Reg checkpoint_functions[] = {{"capture", capture}, {"put_back", put_back}, {NULL, NULL}};
