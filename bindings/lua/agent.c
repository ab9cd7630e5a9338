// Agents' settings and verbs.
#include "objects.h"

#include <string.h>

wend_world *world_of(lua_State *L, const agent_box *agent)
{
    wend_world *world = open_world(L, agent->box);
    if (is_despawned(agent))
        fail(L, "agent %s is despawned", (lua_pushinteger(L, (lua_Integer)agent->id), lua_tostring(L, -1)));
    return world;
}

size_t check_tags(lua_State *L, int index, const char *names[WEND_MAX_TAGS])
{
    if (lua_isnoneornil(L, index)) return 0;
    if (lua_type(L, index) == LUA_TSTRING) {
        names[0] = check_tag(L, index);
        return 1;
    }
    if (!lua_istable(L, index)) fail(L, "tags must be a name or a list of names, got %s", describe(L, index));
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TNUMBER) fail(L, "tags must be a name or a list of names, not a table with keys");
        if (++count > WEND_MAX_TAGS) check_status(L, WEND_TOO_MANY_TAGS);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        names[i] = check_tag(L, -1);
        lua_pop(L, 1);
    }
    return count;
}

int optional_avoid(lua_State *L, int index, int otherwise)
{
    if (lua_isnoneornil(L, index)) return otherwise;
    if (lua_isboolean(L, index)) return lua_toboolean(L, index);
    size_t length = 0;
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
    if (length != strlen("soft") || strcmp(name, "soft") != 0)
        fail(L, "avoid must be true or false, or \"soft\", got %s", describe(L, index));
    return WEND_AVOID_SOFT;
}

static int despawn(lua_State *L)
{
    agent_box *agent = check_agent_box(L, 1);
    wend_world *world = world_of(L, agent);
    check_status(L, wend_agent_position(world, agent->id, &agent->last_position));
    check_status(L, wend_agent_despawn(world, agent->id));
    agent->despawned = true;
    return 0;
}

// (agent [, despawned_is_fine]) -> record, id
static int record_of(lua_State *L)
{
    agent_box *agent = check_agent_box(L, 1);
    if (agent->lacks_record) {
        lua_createtable(L, 0, 2);
        lua_getuservalue(L, 1);
        lua_setfield(L, -2, "state");
        if (agent->lacks_record) // Unless a finalizer has made one meanwhile.
            lua_setuservalue(L, 1);
        else
            lua_pop(L, 1);
        agent->lacks_record = false;
    }
    if (!lua_toboolean(L, 2)) world_of(L, agent);
    lua_getuservalue(L, 1);
    lua_pushinteger(L, (lua_Integer)agent->id);
    return 2;
}

static int alive(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    lua_pushboolean(L, agent->box->world && !is_despawned(agent));
    return 1;
}

static int position(lua_State *L)
{
    agent_box *agent = check_agent_box(L, 1);
    if (!is_despawned(agent))
        check_status(L, wend_agent_position(world_of(L, agent), agent->id, &agent->last_position));
    return push_point(L, agent->last_position);
}

static int velocity(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_point value;
    check_status(L, wend_agent_velocity(world_of(L, agent), agent->id, &value));
    return push_point(L, value);
}

static int render_position(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_pose pose;
    check_status(L, wend_agent_render_pose(world_of(L, agent), agent->id, &pose));
    push_point(L, (wend_point){pose.x, pose.y});
    lua_pushnumber(L, pose.heading);
    return 3;
}

static int teleport(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_point to, moving;
    to.x = check_number(L, 2, "x");
    to.y = check_number(L, 3, "y");
    moving.x = number_field(L, 4, "vx", 0);
    moving.y = number_field(L, 4, "vy", 0);
    bool keep_order = boolean_field(L, 4, "keep_order", false);
    check_status(L, wend_agent_teleport(world_of(L, agent), agent->id, to, moving, keep_order));
    return 0;
}

static int shove(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    double dx = check_number(L, 2, "dx"), dy = check_number(L, 3, "dy"), seconds = optional_number(L, 4, "seconds", 0);
    check_status(L, wend_agent_shove(world_of(L, agent), agent->id, dx, dy, seconds));
    return 0;
}

static int set_tag(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    const char *tag = check_tag(L, 2);
    check_status(L, wend_agent_tag(world_of(L, agent), agent->id, tag, optional_boolean(L, 3, "on", true)));
    return 0;
}

// (agent, tag) -> boolean, or nothing once despawned
static int has_tag(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    const char *tag = check_tag(L, 2);
    if (is_despawned(agent)) return 0;
    lua_pushboolean(L, wend_agent_is(world_of(L, agent), agent->id, tag));
    return 1;
}

static int list_names(lua_State *L, size_t (*get)(const wend_world *, wend_agent_id, const char **))
{
    const agent_box *agent = check_agent_box(L, 1);
    const char *names[WEND_MAX_TAGS];
    lua_newtable(L);
    for (size_t i = 0; i < get(world_of(L, agent), agent->id, names); i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int list_tags(lua_State *L) { return list_names(L, wend_agent_tags); }
static int list_ignored(lua_State *L) { return list_names(L, wend_agent_ignored); }

static int ignore(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    const char *names[WEND_MAX_TAGS];
    size_t count = check_tags(L, 2, names);
    check_status(L, wend_agent_ignore(world_of(L, agent), agent->id, names, count));
    return 0;
}

// (agent) -> id, or 0
static int waits_for(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    lua_pushinteger(L, (lua_Integer)wend_agent_waits_for(world_of(L, agent), agent->id));
    return 1;
}

static int get_class(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    return push_name(L, wend_agent_class(world_of(L, agent), agent->id));
}

static int set_class(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    short_name name = optional_class(L, 2);
    wend_world *world = world_of(L, agent);
    wend_status status = wend_agent_set_class(world, agent->id, name_or_null(&name));
    check_class_status(L, status, wend_world_grid(world), name.text);
    return 0;
}

static int check_names(lua_State *L)
{
    const char *names[WEND_MAX_TAGS];
    check_tags(L, 1, names);
    return 0;
}

static int hear_waypoints(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    if (agent->box->world) wend_agent_report_waypoints(agent->box->world, agent->id, lua_toboolean(L, 2));
    return 0;
}

static const char *const setting_names[] = {"speed", "accel",    "radius",     "time_scale", "heading",
                                            "avoid", "priority", "keep_place", "turn_rate"};

static int get_setting(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_setting setting = (wend_setting)lua_tointeger(L, lua_upvalueindex(1));
    double value;
    check_status(L, wend_agent_get(world_of(L, agent), agent->id, setting, &value));
    if (setting == WEND_AVOID && value == WEND_AVOID_SOFT)
        lua_pushliteral(L, "soft");
    else if (setting == WEND_AVOID || setting == WEND_KEEP_PLACE)
        lua_pushboolean(L, value != 0);
    else
        lua_pushnumber(L, value);
    return 1;
}

static int set_setting(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_setting setting = (wend_setting)lua_tointeger(L, lua_upvalueindex(1));
    double value = setting == WEND_AVOID        ? optional_avoid(L, 2, 0)
                   : setting == WEND_KEEP_PLACE ? optional_boolean(L, 2, "keep_place", false)
                                                : check_number(L, 2, setting_names[setting]);
    wend_status status = wend_agent_set(world_of(L, agent), agent->id, setting, value);
    if (status != WEND_OK) fail(L, "%s, got %s", wend_status_text(status), describe(L, 2));
    return 0;
}

static void add_accessors(lua_State *L, const char *name, lua_CFunction access)
{
    lua_newtable(L);
    for (size_t setting = 0; setting < sizeof setting_names / sizeof *setting_names; setting++) {
        lua_pushinteger(L, (lua_Integer)setting);
        lua_pushcclosure(L, access, 1);
        lua_setfield(L, -2, setting_names[setting]);
    }
    lua_setfield(L, -2, name);
}

void add_agent_settings(lua_State *L)
{
    add_accessors(L, "agent_get", get_setting);
    add_accessors(L, "agent_set", set_setting);
}

const luaL_Reg agent_functions[] = {
    {"despawn", despawn},
    {"record", record_of},
    {"alive", alive},
    {"position", position},
    {"velocity", velocity},
    {"render_position", render_position},
    {"teleport", teleport},
    {"shove", shove},
    {"tag", set_tag},
    {"is", has_tag},
    {"tags", list_tags},
    {"ignored", list_ignored},
    {"ignore", ignore},
    {"waits_for", waits_for},
    {"agent_class", get_class},
    {"set_agent_class", set_class},
    {"check_tags", check_names},
    {"agent_hears_waypoints", hear_waypoints},
    {NULL, NULL},
};
