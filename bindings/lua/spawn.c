// world:spawn, and a world's defaults for it. It is all in C, because a game may call it a million times in a row.
#include "objects.h"

#include <string.h>

// Of constant size, so that the comparison needs no call.
#define IS(literal) (length == sizeof(literal) - 1 && memcmp(name, literal, sizeof(literal) - 1) == 0)

static double *number_in(wend_agent_def *def, const char *name, size_t length)
{
    if (IS("x")) return &def->x;
    if (IS("y")) return &def->y;
    if (IS("speed")) return &def->speed;
    if (IS("accel")) return &def->accel;
    if (IS("radius")) return &def->radius;
    if (IS("time_scale")) return &def->time_scale;
    if (IS("heading")) return &def->heading;
    return IS("priority") ? &def->priority : NULL;
}

// Reads the value on top of the stack. False is no class, whatever the world's default.
static void read_class(lua_State *L, short_name *class_name)
{
    if (lua_toboolean(L, -1))
        *class_name = check_name(L, -1, "class");
    else if (!lua_isnil(L, -1))
        class_name->text[0] = '\0';
}

// Reads the value on top of the stack.
static void read_avoid(lua_State *L, wend_agent_def *def, spawn_extras *extras)
{
    int avoid = optional_avoid(L, -1, extras->is_soft ? WEND_AVOID_SOFT : def->avoid);
    def->avoid = avoid != 0;
    extras->is_soft = avoid == WEND_AVOID_SOFT;
}

// Reads the value on top of the stack.
static void read_turn_rate(lua_State *L, spawn_extras *extras)
{
    if (lua_isnil(L, -1)) return;
    extras->turn_rate = check_number(L, -1, "turn_rate");
    extras->has_turn_rate = extras->turn_rate != INFINITY;
    if (!(extras->turn_rate > 0)) check_status(L, WEND_BAD_TURN_RATE);
}

static void read_inherited(lua_State *L, int options, wend_agent_def *def, spawn_extras *extras)
{
    static const char *const names[] = {"x", "y", "speed", "accel", "radius", "time_scale", "heading", "priority"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        double *number = number_in(def, names[i], strlen(names[i]));
        if (number) *number = number_field(L, options, names[i], *number);
    }
    extras->keeps_place = boolean_field(L, options, "keep_place", extras->keeps_place);
    lua_getfield(L, options, "avoid");
    read_avoid(L, def, extras);
    lua_pop(L, 1);
    lua_getfield(L, options, "turn_rate");
    read_turn_rate(L, extras);
    lua_pop(L, 1);
    lua_getfield(L, options, "class");
    read_class(L, &extras->class_name);
    lua_pop(L, 1);
}

typedef enum options_kind {
    PLAIN,   ///< The def and the extras are all.
    DRESSED, ///< There may also be `tags`, `data` or `ignores`.
    UNKNOWN,
} options_kind;

// Goes through the few options that are given, rather than asking for all there are.
static options_kind read_def(lua_State *L, int options, wend_agent_def *def, spawn_extras *extras)
{
    if (!lua_istable(L, options)) return lua_isnoneornil(L, options) ? PLAIN : UNKNOWN;
    options_kind kind = PLAIN;
    for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1)) {
        size_t length = 0;
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : "";
        double *number = number_in(def, name, length);
        if (number)
            *number = check_number(L, -1, name);
        else if (IS("avoid"))
            read_avoid(L, def, extras);
        else if (IS("keep_place"))
            extras->keeps_place = optional_boolean(L, -1, name, false);
        else if (IS("tags") || IS("data") || IS("ignores"))
            kind = DRESSED;
        else if (IS("turn_rate"))
            read_turn_rate(L, extras);
        else if (IS("class"))
            read_class(L, &extras->class_name);
        else
            return UNKNOWN;
    }
    if (!lua_getmetatable(L, options)) return kind;
    lua_pop(L, 1);
    read_inherited(L, options, def, extras);
    return DRESSED;
}

// (world, options, tags)
static int set_defaults(lua_State *L)
{
    world_box *box = check_world_box(L, 1);
    wend_agent_def def = wend_default_agent_def();
    spawn_extras extras = {.is_soft = false};
    options_kind kind = read_def(L, 2, &def, &extras);
    luaL_argcheck(L, kind != UNKNOWN, 2, "unknown option");
    const char *tags[WEND_MAX_TAGS];
    check_tags(L, 3, tags);
    check_status(L, wend_agent_def_check(&def));
    box->defaults = def;
    box->default_extras = extras;
    box->has_dressed_defaults = kind == DRESSED;
    return 0;
}

enum { WORLD = 1, OPTIONS, STATE, TAGS, IGNORES, RECORD };
#define WORLD_METATABLE lua_upvalueindex(1)
#define AGENT_METATABLE lua_upvalueindex(2)
#define REFUSE_OPTIONS lua_upvalueindex(3)
#define COPY_DATA lua_upvalueindex(4)

// Returns whether it had to push the default.
static bool push_option(lua_State *L, const char *name, const char *default_name)
{
    if (lua_istable(L, OPTIONS)) {
        lua_getfield(L, OPTIONS, name);
        if (!lua_isnil(L, -1)) return false;
        lua_pop(L, 1);
    }
    lua_getfield(L, STATE, default_name);
    return true;
}

// Pushes TAGS, IGNORES and RECORD, and returns whether there is a record. Without data, one is made when first needed.
static bool push_dress(lua_State *L)
{
    push_option(L, "tags", "default_tags");
    push_option(L, "ignores", "default_ignores");
    bool is_default = push_option(L, "data", "default_data");
    if (lua_isnil(L, -1)) return false;
    if (is_default) {
        lua_pushvalue(L, COPY_DATA);
        lua_insert(L, -2);
        lua_call(L, 1, 1);
    }
    lua_createtable(L, 0, 2);
    lua_insert(L, -2);
    lua_setfield(L, RECORD, "data");
    lua_pushvalue(L, STATE);
    lua_setfield(L, RECORD, "state");
    return true;
}

static world_box *check_own_world(lua_State *L)
{
    world_box *box = lua_touserdata(L, WORLD);
    if (!box || !lua_getmetatable(L, WORLD) || !lua_rawequal(L, -1, WORLD_METATABLE)) box = check_world_box(L, WORLD);
    open_world(L, box);
    return box;
}

static wend_status spawn_with(wend_world *world, const wend_agent_def *def, const spawn_extras *extras,
                              const char **ignores, size_t count, wend_agent_id *id)
{
    const char *class_name = name_or_null(&extras->class_name);
    wend_status status =
        class_name ? wend_agent_spawn_as(world, def, class_name, id) : wend_agent_spawn(world, def, id);
    if (status != WEND_OK) return status;
    if (count > 0) status = wend_agent_ignore(world, *id, ignores, count);
    if (status == WEND_OK && extras->is_soft) status = wend_agent_set(world, *id, WEND_AVOID, WEND_AVOID_SOFT);
    if (status == WEND_OK && extras->keeps_place) status = wend_agent_set(world, *id, WEND_KEEP_PLACE, 1);
    if (status == WEND_OK && extras->has_turn_rate)
        status = wend_agent_set(world, *id, WEND_TURN_RATE, extras->turn_rate);
    if (status != WEND_OK) wend_agent_despawn(world, *id);
    return status;
}

// (world, options) -> agent
static int spawn(lua_State *L)
{
    lua_settop(L, OPTIONS);
    world_box *box = check_own_world(L);
    wend_agent_def def = box->defaults;
    spawn_extras extras = box->default_extras;
    options_kind kind = read_def(L, OPTIONS, &def, &extras);
    lua_settop(L, OPTIONS);
    if (kind == UNKNOWN) {
        lua_pushvalue(L, REFUSE_OPTIONS);
        lua_insert(L, OPTIONS);
        lua_call(L, 1, 0);
        fail(L, "unknown spawn option");
    }
    lua_getuservalue(L, WORLD);
    bool is_dressed = kind == DRESSED || box->has_dressed_defaults, has_record = is_dressed && push_dress(L);
    agent_box *agent = lua_newuserdata(L, sizeof *agent);
    *agent = (agent_box){.box = box, .last_position = {def.x, def.y}, .lacks_record = !has_record};
    lua_pushvalue(L, AGENT_METATABLE);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, has_record ? RECORD : STATE);
    lua_setuservalue(L, -2);
    lua_getfield(L, STATE, "agents");
    luaL_checktype(L, -1, LUA_TTABLE);
    const int agents = lua_gettop(L);
    const char *tags[WEND_MAX_TAGS], *ignores[WEND_MAX_TAGS];
    size_t ignore_count = is_dressed ? check_tags(L, IGNORES, ignores) : 0;
    def.tag_count = is_dressed ? check_tags(L, TAGS, tags) : 0;
    def.tags = tags;

    // Listed first, because that may run out of memory, which would orphan an agent made earlier.
    wend_world *world = open_world(L, box);
    lua_Integer id = (lua_Integer)wend_world_next_agent_id(world);
    lua_pushvalue(L, agents - 1);
    table_set(L, agents, id);
    wend_status status = spawn_with(world, &def, &extras, ignores, ignore_count, &agent->id);
    if (status != WEND_OK) {
        lua_pushnil(L);
        table_set(L, agents, id);
        check_class_status(L, status, wend_world_grid(world), extras.class_name.text);
    }
    lua_pop(L, 1);
    return 1;
}

// (a function that raises for unknown options, one that copies the default data) -> world:spawn
static int make_spawn(lua_State *L)
{
    luaL_getmetatable(L, WORLD_TYPE);
    luaL_getmetatable(L, AGENT_TYPE);
    for (int index = 1; index <= 2; index++) {
        luaL_checktype(L, index, LUA_TFUNCTION);
        lua_pushvalue(L, index);
    }
    lua_pushcclosure(L, spawn, 4);
    return 1;
}

const luaL_Reg spawn_functions[] = {{"set_defaults", set_defaults}, {"make_spawn", make_spawn}, {NULL, NULL}};
