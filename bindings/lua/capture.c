// The inner loop of a checkpoint, which copies all that one table leads to. tape.h describes the copy.
#include "tape.h"

enum { OBJECTS = 1, CONSTANTS, PLANS, TAPE, LISTS, WORLD, LIBRARIES, SEEN };
enum { PLAIN = -1, LEFT_ALONE = -2, KNOWN_METATABLES = 64 };

typedef struct sighting {
    uint64_t address;
    int index; ///< In its list. 0 for a library that nothing has referred to.
    bool is_library;
} sighting;

typedef struct full_plan {
    plan own;
    int first_step, steps; ///< The keys that lead to the object's world or to an agent; -1 steps if it is anyone's.
    int list, listed;      ///< The list that gets its objects, or 0; and its length.
} full_plan;

typedef struct copier {
    lua_State *L;
    const world_box *world;
    int objects, constants; ///< The lengths of those lists.
    packed_cell *tape;
    size_t cells, room;
    sighting *seen; ///< An open hash table, at most half full.
    size_t slots, taken;
    full_plan plans[MOST_PLANS];
    int plan_count;
    struct {
        const void *address;
        int plan;
    } metatables[KNOWN_METATABLES];
} copier;

static size_t spread(uint64_t address) { return (size_t)(address * UINT64_C(0x9e3779b97f4a7c15) >> 32); }

static inline sighting *slot_for(sighting *slots, size_t count, uint64_t address)
{
    size_t at = spread(address) & (count - 1);
    while (slots[at].address && slots[at].address != address) at = (at + 1) & (count - 1);
    return &slots[at];
}

static void add_sighting(copier *c, sighting *slot, sighting seen)
{
    *slot = seen;
    if (++c->taken * 2 <= c->slots) return;
    sighting *larger = push_object(c->L, 2 * c->slots * sizeof *larger, SCRATCH_TYPE);
    for (size_t at = 0; at < c->slots; at++)
        if (c->seen[at].address) *slot_for(larger, 2 * c->slots, c->seen[at].address) = c->seen[at];
    lua_replace(c->L, SEEN);
    c->seen = larger;
    c->slots *= 2;
}

static void lengthen_tape(copier *c)
{
    c->room = 2 * c->room;
    c->tape =
        memcpy(push_object(c->L, c->room * sizeof(packed_cell), SCRATCH_TYPE), c->tape, c->cells * sizeof(packed_cell));
    lua_replace(c->L, TAPE);
}

static inline void add_cell(copier *c, cell made)
{
    if (c->cells == c->room) lengthen_tape(c);
    pack_cell(&c->tape[c->cells++], made);
}

static int enlist(copier *c, int index, bool is_object)
{
    int *length = is_object ? &c->objects : &c->constants;
    if (*length == MOST_INDEX) fail(c->L, "a checkpoint holds at most 268 million objects");
    lua_pushvalue(c->L, index);
    lua_rawseti(c->L, is_object ? OBJECTS : CONSTANTS, ++*length);
    return *length;
}

// An object that it has not met is copied in its turn.
static inline void keep(copier *c, int index, int type)
{
    cell made = cell_of(c->L, index, type);
    const uint64_t address = made.bits;
    if (made.type >= OBJECT && !address) {
        made.index = enlist(c, index, false);
    } else if (made.type >= OBJECT) {
        sighting *slot = slot_for(c->seen, c->slots, address);
        if (slot->is_library) made.type = CONSTANT;
        if (!slot->index) slot->index = enlist(c, index, made.type == OBJECT);
        made.index = slot->index;
        if (!slot->address) add_sighting(c, slot, (sighting){address, slot->index, false});
    }
    add_cell(c, made);
}

static void copy_table(copier *c, int table, bool has_metatable)
{
    lua_State *L = c->L;
    const size_t head = c->cells;
    add_cell(c, (cell){.type = ENTRIES});
    keep(c, table + 1, has_metatable && lua_getmetatable(L, table) ? LUA_TTABLE : LUA_TNIL);
    if (has_metatable) lua_settop(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
        keep(c, table + 1, lua_type(L, table + 1));
        keep(c, table + 2, lua_type(L, table + 2));
    }
    pack_cell(&c->tape[head], (cell){.type = ENTRIES, .bits = (c->cells - head) / 2 - 1});
}

static bool is_ours(const copier *c, int object, const full_plan *its)
{
    lua_State *L = c->L;
    if (its->steps < 0) return true;
    int owner = object;
    for (int step = 0; step < its->steps && lua_istable(L, owner); step++) {
        lua_pushvalue(L, its->first_step + step);
        lua_rawget(L, owner++);
    }
    const agent_box *agent = to_agent(L, owner);
    const bool ours = (agent && agent->box == c->world) || lua_touserdata(L, owner) == c->world;
    lua_settop(L, object);
    return ours;
}

static void keep_position(copier *c, const agent_box *agent)
{
    add_cell(c, agent->despawned ? real_cell(agent->last_position.x) : (cell){.type = NOTHING});
    if (agent->despawned) add_cell(c, real_cell(agent->last_position.y));
}

static void copy_fields(copier *c, int object, int type, int number)
{
    lua_State *L = c->L;
    full_plan *its = &c->plans[number];
    const agent_box *agent = its->own.is_agents ? to_agent(L, object) : NULL;
    if ((its->own.is_agents && !agent) || !is_ours(c, object, its)) {
        add_cell(c, (cell){.type = SKIPPED});
        return;
    }
    add_cell(c, (cell){.type = FIELDS, .index = number});
    if (agent) keep_position(c, agent);
    const int holder = holder_of(L, object, type, agent);
    for (int key = 0; key < its->own.keys; key++) {
        if (holder) lua_pushvalue(L, its->own.first_key + key);
        keep(c, -1, holder ? raw_get_typed(L, holder) : LUA_TNIL);
    }
    if (!its->list) return;
    lua_pushvalue(L, object);
    lua_rawseti(L, its->list, ++its->listed);
}

// Of the metatable on top of the stack. wend's objects that have no plan are only referred to.
static int look_up_plan(const copier *c)
{
    lua_State *L = c->L;
    lua_pushliteral(L, "__name");
    if (raw_get_typed(L, -2) != LUA_TSTRING || strncmp(lua_tostring(L, -1), "wend.", strlen("wend.")) != 0)
        return PLAIN;
    lua_rawget(L, PLANS);
    const lua_Integer number = lua_tointeger(L, -1);
    return number >= 1 && number <= c->plan_count ? (int)number - 1 : LEFT_ALONE;
}

static void copy_object(copier *c, int object)
{
    lua_State *L = c->L;
    const int type = lua_type(L, object);
    const bool has_metatable = lua_getmetatable(L, object);
    int number = PLAIN;
    if (has_metatable) {
        const void *address = lua_topointer(L, -1);
        const size_t at = spread((uintptr_t)address) % KNOWN_METATABLES;
        if (c->metatables[at].address != address) c->metatables[at].plan = look_up_plan(c);
        c->metatables[at].address = address;
        number = c->metatables[at].plan;
        lua_settop(L, object);
    }
    if (number >= 0)
        copy_fields(c, object, type, number);
    else if (number == PLAIN && type == LUA_TTABLE)
        copy_table(c, object, has_metatable);
    else
        add_cell(c, (cell){.type = SKIPPED});
}

static void push_plans(copier *c)
{
    lua_State *L = c->L;
    c->plan_count = (int)lua_rawlen(L, PLANS);
    for (int number = 0, most_keys = 0; number < c->plan_count; number++) {
        const plan own = push_plan(L, PLANS, number);
        lua_rawgeti(L, LISTS, number + 1);
        const int list = lua_gettop(L), path = list + 1;
        lua_getfield(L, own.first_key - 1, "owner");
        const int steps = lua_istable(L, path) ? push_items(L, path) : -1;
        c->plans[number] = (full_plan){own, path + 1, steps, lua_istable(L, list) ? list : 0, 0};
        if (own.keys + steps > most_keys) most_keys = own.keys + steps;
        luaL_checkstack(L, most_keys + LUA_MINSTACK, "too many keys");
    }
}

static void note_libraries(copier *c)
{
    lua_State *L = c->L;
    for (lua_pushnil(L); lua_next(L, LIBRARIES); lua_pop(L, 1)) {
        if (!lua_istable(L, -1)) continue;
        const uint64_t address = (uintptr_t)lua_topointer(L, -1);
        sighting *slot = slot_for(c->seen, c->slots, address);
        if (!slot->address) add_sighting(c, slot, (sighting){address, 0, true});
    }
}

// (objects, constants, plans, tape or its likely size, lists by plan, world, libraries, scratch or nil)
//   -> scratch, tape, the bytes of it that are used
// It starts from the first object. `plans` is a list that also has each plan's number under its metatable's name.
static int capture(lua_State *L)
{
    enum { FEWEST = 256 };
    lua_settop(L, SEEN);
    copier c = {.L = L, .world = check_world_box(L, WORLD), .slots = FEWEST};
    for (int index = OBJECTS; index <= LIBRARIES; index++)
        if (index != WORLD && index != TAPE) luaL_checktype(L, index, LUA_TTABLE);
    c.tape = check_scratch(L, TAPE, FEWEST);
    c.room = lua_rawlen(L, TAPE) / sizeof *c.tape;
    c.seen = check_scratch(L, SEEN, c.slots * sizeof *c.seen);
    while (2 * c.slots * sizeof *c.seen <= lua_rawlen(L, SEEN)) c.slots *= 2;
    memset(c.seen, 0, c.slots * sizeof *c.seen);
    note_libraries(&c);
    push_plans(&c);
    const int object = lua_gettop(L) + 1;
    lua_rawgeti(L, OBJECTS, 1);
    luaL_checktype(L, object, LUA_TTABLE);
    c.objects = 1;
    for (int done = 0; done < c.objects; done++) {
        lua_settop(L, object - 1);
        lua_rawgeti(L, OBJECTS, done + 1);
        copy_object(&c, object);
    }
    truncate_list(L, OBJECTS, (size_t)c.objects);
    truncate_list(L, CONSTANTS, (size_t)c.constants);
    for (const full_plan *its = c.plans; its < c.plans + c.plan_count; its++)
        if (its->list) truncate_list(L, its->list, (size_t)its->listed);
    lua_pushvalue(L, SEEN);
    lua_pushvalue(L, TAPE);
    lua_pushinteger(L, (lua_Integer)c.cells * (lua_Integer)sizeof(packed_cell));
    return 3;
}

// (items, other keys) -> an empty table with room for so many
static int new_table(lua_State *L)
{
    lua_createtable(L, (int)(check_whole(L, 1, "items") & MOST_INDEX), (int)(check_whole(L, 2, "keys") & MOST_INDEX));
    return 1;
}

const luaL_Reg capture_functions[] = {{"capture", capture}, {"new_table", new_table}, {NULL, NULL}};
