// The inner loop of a rollback, which gives objects their copied contents again, in place. tape.h describes the copy.
#include "tape.h"

enum { OBJECTS = 1, CONSTANTS, PLANS, TAPE, SIZE, SPARED };

typedef struct player {
    lua_State *L;
    const packed_cell *next, *end;
} player;

static const packed_cell *take(player *p, uint64_t count)
{
    luaL_argcheck(p->L, count <= (uint64_t)(p->end - p->next), TAPE, "cut short");
    p->next += count;
    return p->next - count;
}

static double real_of(const packed_cell *from)
{
    double real;
    memcpy(&real, from->bits, sizeof real);
    return real;
}

static inline void push_cell(lua_State *L, const packed_cell *packed)
{
    const cell kept = unpack_cell(packed);
    if (kept.type == NO || kept.type == YES)
        lua_pushboolean(L, kept.type == YES);
    else if (kept.type == OBJECT || kept.type == CONSTANT)
        lua_rawgeti(L, kept.type == OBJECT ? OBJECTS : CONSTANTS, kept.index);
    else if (kept.type == WHOLE)
        lua_pushinteger(L, (lua_Integer)kept.bits);
    else if (kept.type == REAL)
        lua_pushnumber(L, real_of(packed));
    else
        lua_pushnil(L);
}

// It may say no of a value that is the same, such as a library or a light userdata.
static inline bool is_surely(lua_State *L, int index, const packed_cell *packed)
{
    const cell now = cell_of(L, index, lua_type(L, index)), kept = unpack_cell(packed);
    return now.type == kept.type && now.bits == kept.bits && (now.type != CONSTANT || now.bits);
}

static bool has_key(lua_State *L, int index, const packed_cell *kept)
{
    if (is_surely(L, index, kept)) return true;
    push_cell(L, kept);
    const bool is_same = lua_rawequal(L, index, -1);
    lua_pop(L, 1);
    return is_same;
}

// As long as a table has the keys that it had, in their order, it only needs its values. Returns whether it had.
static bool overwrite_values(lua_State *L, int table, const packed_cell *entry, const packed_cell *end)
{
    const int key = table + 1, value = table + 2;
    for (lua_pushnil(L); lua_next(L, table); entry += 2, lua_settop(L, key)) {
        if (entry == end || !has_key(L, key, entry)) return false;
        if (is_surely(L, value, entry + 1)) continue;
        lua_pushvalue(L, key);
        push_cell(L, entry + 1);
        lua_rawset(L, table);
    }
    return entry == end;
}

static void put_table_back(lua_State *L, int table, const packed_cell *metatable, const packed_cell *end)
{
    push_cell(L, metatable);
    luaL_argcheck(L, unpack_cell(metatable).type == NOTHING || lua_istable(L, -1), CONSTANTS, "not a metatable");
    lua_setmetatable(L, table);
    if (overwrite_values(L, table, metatable + 1, end)) return;
    lua_settop(L, table);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    for (const packed_cell *entry = metatable + 1; entry < end; entry += 2) {
        push_cell(L, entry);
        push_cell(L, entry + 1);
        lua_rawset(L, table);
    }
}

static void put_fields_back(player *p, int object, const plan *its)
{
    lua_State *L = p->L;
    agent_box *agent = its->is_agents ? to_agent(L, object) : NULL;
    if (agent) {
        const packed_cell *x = take(p, 1);
        agent->despawned = unpack_cell(x).type == REAL;
        if (agent->despawned) agent->last_position = (wend_point){real_of(x), real_of(take(p, 1))};
    }
    const packed_cell *values = take(p, (uint64_t)its->keys);
    const int holder = holder_of(L, object, lua_type(L, object), agent);
    for (int key = 0; holder && key < its->keys; key++) {
        lua_pushvalue(L, its->first_key + key);
        push_cell(L, values + key);
        lua_rawset(L, holder);
    }
}

static bool is_spared(lua_State *L, int object)
{
    lua_pushvalue(L, object);
    const bool spared = raw_get_typed(L, SPARED) != LUA_TNIL;
    lua_pop(L, 1);
    return spared;
}

// (objects, constants, plans, tape, the bytes of it that are used [, a set of tables to leave as they are])
static int put_back(lua_State *L)
{
    lua_settop(L, SPARED);
    for (int index = OBJECTS; index <= PLANS; index++) luaL_checktype(L, index, LUA_TTABLE);
    player p = {.L = L, .next = check_object(L, TAPE, SCRATCH_TYPE, "a tape")};
    const uint64_t size = (uint64_t)check_whole(L, SIZE, "size");
    luaL_argcheck(L, size <= lua_rawlen(L, TAPE), SIZE, "more than there is");
    p.end = p.next + size / sizeof(packed_cell);
    plan plans[MOST_PLANS];
    const int plan_count = (int)lua_rawlen(L, PLANS);
    for (int number = 0; number < plan_count; number++) plans[number] = push_plan(L, PLANS, number);
    const bool spares_any = lua_istable(L, SPARED);
    for (int done = 0, object = lua_gettop(L) + 1; p.next < p.end; done++, lua_settop(L, object - 1)) {
        const cell head = unpack_cell(take(&p, 1));
        lua_rawgeti(L, OBJECTS, done + 1);
        if (head.type == FIELDS && head.index < plan_count) put_fields_back(&p, object, &plans[head.index]);
        if (head.type != ENTRIES) continue;
        const packed_cell *metatable = take(&p, 2 * head.bits + 1);
        if (lua_istable(L, object) && !(spares_any && is_spared(L, object)))
            put_table_back(L, object, metatable, p.next);
    }
    return 0;
}

const luaL_Reg put_back_functions[] = {{"put_back", put_back}, {NULL, NULL}};
