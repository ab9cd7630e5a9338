// Group orders.
#include "objects.h"

static bool has_option(lua_State *L, int options, const char *name)
{
    lua_getfield(L, options, name);
    bool has = !lua_isnil(L, -1);
    lua_pop(L, 1);
    return has;
}

static wend_group_def check_def(lua_State *L, int group, int options)
{
    luaL_checktype(L, options, LUA_TTABLE);
    wend_group_def def = wend_default_group_def();
    def.group = (wend_group_order_id)check_whole(L, group, "group");
    def.formation.spacing = number_field(L, options, "spacing", def.formation.spacing);
    if (def.formation.spacing == 0 && has_option(L, options, "spacing")) check_status(L, WEND_BAD_SPACING);
    def.formation.facing = number_field(L, options, "facing", def.formation.facing);
    def.formation.has_facing = has_option(L, options, "facing");
    def.order.within = number_field(L, options, "within", def.order.within);
    def.order.corner = number_field(L, options, "corner", def.order.corner);
    def.order.queue = boolean_field(L, options, "queue", def.order.queue);
    def.order.waypoints = has_option(L, options, "on_waypoint");
    return def;
}

// The arguments that all group orders start with.
enum { WORLD = 1, MEMBERS, GROUP, OPTIONS, FORMATION, GOAL };

static const wend_agent_id *check_members(lua_State *L, wend_group_def *def, size_t *count)
{
    check_world(L, WORLD);
    luaL_checktype(L, MEMBERS, LUA_TTABLE);
    *def = check_def(L, GROUP, OPTIONS);
    def->formation.formation = (wend_formation)luaL_checkinteger(L, FORMATION);
    *count = lua_rawlen(L, MEMBERS);
    wend_agent_id *ids = lua_newuserdata(L, *count * sizeof *ids);
    for (size_t i = 0; i < *count; i++) {
        table_get(L, MEMBERS, (lua_Integer)i + 1);
        ids[i] = check_agent_box(L, lua_gettop(L))->id;
        lua_pop(L, 1);
    }
    return ids;
}

static int push_ids(lua_State *L, wend_group_order_id id, size_t count)
{
    lua_pushinteger(L, (lua_Integer)id);
    lua_pushinteger(L, (lua_Integer)(wend_world_next_order_id(check_world(L, WORLD)) - count));
    return 2;
}

// (..., x, y) -> its id, and that of its first member's order
static int to_point(lua_State *L, const wend_goal_def *routed)
{
    double x = check_number(L, GOAL, "x"), y = check_number(L, GOAL + 1, "y");
    wend_group_def def;
    wend_group_order_id id;
    size_t count;
    const wend_agent_id *members = check_members(L, &def, &count);
    bool marches = boolean_field(L, OPTIONS, "march", false);
    wend_world *world = check_world(L, WORLD);
    check_status(
        L, routed
               ? (marches ? wend_group_march_to : wend_group_go_to_goal)(world, members, count, x, y, routed, &def, &id)
               : (marches ? wend_group_march_straight : wend_group_move_to)(world, members, count, x, y, &def, &id));
    return push_ids(L, id, count);
}

static int move_to(lua_State *L) { return to_point(L, NULL); }

static int go_to(lua_State *L)
{
    wend_goal_def goal = check_goal(L, OPTIONS);
    return to_point(L, &goal);
}

// (..., path, mode) -> likewise
static int follow(lua_State *L)
{
    const path_box *path = check_object(L, GOAL, PATH_TYPE, "a path");
    wend_path_mode mode = (wend_path_mode)luaL_checkinteger(L, GOAL + 1);
    wend_group_def def;
    wend_group_order_id id;
    size_t count;
    const wend_agent_id *members = check_members(L, &def, &count);
    def.order.mode = mode;
    bool marches = boolean_field(L, OPTIONS, "march", false);
    check_status(L, (marches ? wend_group_march_along : wend_group_follow)(check_world(L, WORLD), members, count,
                                                                           path->path, &def, &id));
    return push_ids(L, id, count);
}

// A member is these four numbers in a flat list: its agent, its order, its status from 1, and its reason from 1.
enum { NUMBERS = 4 };

// (world, members, group, options) -> id
static int adopt(lua_State *L)
{
    luaL_checktype(L, MEMBERS, LUA_TTABLE);
    wend_group_def def = check_def(L, GROUP, OPTIONS);
    size_t count = lua_rawlen(L, MEMBERS) / NUMBERS;
    wend_group_member *members = lua_newuserdata(L, count * sizeof *members);
    for (size_t i = 0; i < count; i++) {
        int64_t numbers[NUMBERS];
        for (size_t at = 0; at < NUMBERS; at++) {
            table_get(L, MEMBERS, (lua_Integer)i * NUMBERS + (lua_Integer)at + 1);
            numbers[at] = check_whole(L, lua_gettop(L), "a member");
            lua_pop(L, 1);
        }
        members[i] = (wend_group_member){(wend_agent_id)numbers[0], (wend_order_id)numbers[1],
                                         (wend_order_status)(numbers[2] - 1), (wend_fail_reason)(numbers[3] - 1)};
    }
    wend_group_order_id id;
    check_status(L, wend_group_order_adopt(check_world(L, WORLD), members, count, &def, &id));
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

static wend_group_order_id check_id(lua_State *L) { return (wend_group_order_id)check_whole(L, 2, "id"); }

// (world, id) -> members
static int members_of(lua_State *L)
{
    size_t most = wend_group_order_members(check_world(L, 1), check_id(L), NULL, 0);
    wend_group_member *members = lua_newuserdata(L, most * sizeof *members);
    lua_createtable(L, (int)(most * NUMBERS), 0);
    size_t count = wend_group_order_members(check_world(L, 1), check_id(L), members, most);
    for (size_t i = 0; i < count && i < most; i++) {
        const uint64_t numbers[NUMBERS] = {members[i].agent, members[i].order, members[i].status + 1U,
                                           members[i].reason + 1U};
        for (size_t at = 0; at < NUMBERS; at++) {
            lua_pushinteger(L, (lua_Integer)numbers[at]);
            lua_rawseti(L, -2, (int)(i * NUMBERS + at + 1));
        }
    }
    return 1;
}

// (world, id, index from 1) -> miss, or 0
static int member_miss(lua_State *L)
{
    size_t index = (size_t)check_whole(L, 3, "index") - 1;
    lua_pushnumber(L, wend_group_member_miss(check_world(L, 1), check_id(L), index));
    return 1;
}

// (world, id) -> status, reason, group | nothing once it is answered or its world closed
static int get(lua_State *L)
{
    const world_box *box = check_world_box(L, 1);
    wend_group_order_info info;
    if (!box->world || wend_group_order_get(box->world, check_id(L), &info) != WEND_OK) return 0;
    lua_pushinteger(L, info.status + 1);
    lua_pushinteger(L, info.reason + 1);
    lua_pushinteger(L, (lua_Integer)info.group);
    return 3;
}

// (world, id) -> kind, x, y | nothing if it has no goal of its own
static int goal_of(lua_State *L)
{
    wend_order_goal goal;
    check_status(L, wend_group_order_get_goal(check_world(L, 1), check_id(L), &goal));
    return goal.kind == WEND_ORDER_IDLE ? 0 : push_goal(L, &goal);
}

static int cancel(lua_State *L)
{
    check_status(L, wend_group_order_cancel(check_world(L, 1), check_id(L)));
    return 0;
}

// (world, after) -> the next that awaits its answer, or 0
static int next_order(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)wend_world_next_group_order(check_world(L, 1), check_id(L)));
    return 1;
}

// (world) -> the ids that the next group order, order and agent will get
static int next_ids(lua_State *L)
{
    const wend_world *world = check_world(L, 1);
    lua_pushinteger(L, (lua_Integer)wend_world_next_group_order_id(world));
    lua_pushinteger(L, (lua_Integer)wend_world_next_order_id(world));
    lua_pushinteger(L, (lua_Integer)wend_world_next_agent_id(world));
    return 3;
}

// (world, index) -> id, status, reason, the index of its last member's event or 0 | nothing past the last
static int answer(lua_State *L)
{
    size_t count;
    const wend_group_order_info *answers = wend_world_group_answers(check_world(L, 1), &count);
    uint64_t index = (uint64_t)check_whole(L, 2, "index") - 1;
    if (index >= count) return 0;
    lua_pushinteger(L, (lua_Integer)answers[index].id);
    lua_pushinteger(L, answers[index].status + 1);
    lua_pushinteger(L, answers[index].reason + 1);
    lua_pushinteger(L, answers[index].last_event == SIZE_MAX ? 0 : (lua_Integer)answers[index].last_event + 1);
    return 4;
}

const luaL_Reg group_functions[] = {
    {"group_move_to", move_to},
    {"group_go_to", go_to},
    {"group_follow", follow},
    {"adopt_group_order", adopt},
    {"group_order_members", members_of},
    {"group_member_miss", member_miss},
    {"group_order", get},
    {"group_order_goal", goal_of},
    {"cancel_group_order", cancel},
    {"next_group_order", next_order},
    {"next_ids", next_ids},
    {"group_answer", answer},
    {NULL, NULL},
};
