// Slots for the members of a group.
#include "objects.h"

enum { WORLD = 1, MEMBERS, X, Y, FORMATION, OPTIONS };

static bool has_option(lua_State *L, const char *name)
{
    lua_getfield(L, OPTIONS, name);
    bool has = !lua_isnil(L, -1);
    lua_pop(L, 1);
    return has;
}

// (world, agents, x, y, formation, options) -> {{x, y}, ...}
static int formation_slots(lua_State *L)
{
    check_world(L, WORLD);
    luaL_checktype(L, MEMBERS, LUA_TTABLE);
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    wend_point goal;
    goal.x = check_number(L, X, "x");
    goal.y = check_number(L, Y, "y");
    wend_formation_def def = wend_default_formation_def();
    def.formation = (wend_formation)luaL_checkinteger(L, FORMATION);
    def.spacing = number_field(L, OPTIONS, "spacing", def.spacing);
    if (def.spacing == 0 && has_option(L, "spacing")) check_status(L, WEND_BAD_SPACING);
    def.facing = number_field(L, OPTIONS, "facing", def.facing);
    def.has_facing = has_option(L, "facing");
    def.queue = boolean_field(L, OPTIONS, "queue", def.queue);

    size_t count = lua_rawlen(L, MEMBERS);
    wend_agent_id *ids = lua_newuserdata(L, count * sizeof *ids);
    wend_point *slots = lua_newuserdata(L, count * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        table_get(L, MEMBERS, (lua_Integer)i + 1);
        ids[i] = check_agent_box(L, lua_gettop(L))->id;
        lua_pop(L, 1);
    }
    check_status(L, wend_formation_slots(check_world(L, WORLD), ids, count, goal, &def, slots));
    push_points(L, slots, count);
    return 1;
}

const luaL_Reg group_functions[] = {{"formation_slots", formation_slots}, {NULL, NULL}};
