// Giving orders, and asking after them.
#include "objects.h"

// The arguments that all orders with a goal start with.
enum { AGENT = 1, ORDERS_BY_ID, ORDER, OPTIONS, GOAL };

static wend_order_def check_def(lua_State *L)
{
    luaL_checktype(L, ORDERS_BY_ID, LUA_TTABLE);
    wend_order_def def = wend_default_order_def();
    def.within = number_field(L, OPTIONS, "within", def.within);
    def.queue = boolean_field(L, OPTIONS, "queue", def.queue);
    return def;
}

// Returns whether the options have one.
static bool check_facing(lua_State *L, double *facing)
{
    *facing = 0;
    if (lua_isnoneornil(L, OPTIONS)) return false;
    lua_getfield(L, OPTIONS, "facing");
    bool faces = !lua_isnil(L, -1);
    if (faces) *facing = check_number(L, -1, "facing");
    lua_pop(L, 1);
    return faces;
}

// Lists the order's Lua object first, because that may run out of memory, which would orphan the order.
static wend_world *begin_order(lua_State *L, const agent_box *agent, wend_order_id *id)
{
    wend_world *world = world_of(L, agent);
    *id = wend_world_next_order_id(world);
    lua_pushvalue(L, ORDER);
    table_set(L, ORDERS_BY_ID, (lua_Integer)*id);
    return world;
}

static void unlist_order(lua_State *L, wend_order_id id)
{
    lua_pushnil(L);
    table_set(L, ORDERS_BY_ID, (lua_Integer)id);
}

int push_goal(lua_State *L, const wend_order_goal *goal)
{
    lua_pushstring(L, wend_order_kind_name(goal->kind));
    if (goal->other) {
        lua_pushinteger(L, (lua_Integer)goal->other);
        return 2;
    }
    lua_pushnumber(L, goal->point.x);
    lua_pushnumber(L, goal->point.y);
    return 3;
}

static int push_goal_of(lua_State *L, const agent_box *agent, wend_order_id id)
{
    wend_order_goal goal;
    const wend_world *world = agent->despawned ? NULL : agent->box->world;
    return world && wend_order_get_goal(world, agent->id, id, &goal) == WEND_OK ? push_goal(L, &goal) : 0;
}

static int end_order(lua_State *L, wend_order_id id, wend_status status)
{
    if (status != WEND_OK) unlist_order(L, id);
    check_status(L, status);
    lua_pushinteger(L, (lua_Integer)id);
    return 1 + push_goal_of(L, lua_touserdata(L, AGENT), id);
}

// (..., x, y) -> id, and what order_goal gives
static int to_point(lua_State *L, const wend_goal_def *routed)
{
    const agent_box *agent = check_agent_box(L, AGENT);
    double x = check_number(L, GOAL, "x"), y = check_number(L, GOAL + 1, "y");
    wend_order_def def = check_def(L);
    double facing;
    bool faces = check_facing(L, &facing);
    wend_order_id id;
    wend_world *world = begin_order(L, agent, &id);
    if (faces)
        return end_order(L, id,
                         routed ? wend_agent_go_to_facing(world, agent->id, x, y, facing, routed, &def, NULL)
                                : wend_agent_move_to_facing(world, agent->id, x, y, facing, &def, NULL));
    return end_order(L, id,
                     routed ? wend_agent_go_to_goal(world, agent->id, x, y, routed, &def, NULL)
                            : wend_agent_move_to(world, agent->id, x, y, &def, NULL));
}

static int move_to(lua_State *L) { return to_point(L, NULL); }

static int go_to(lua_State *L)
{
    wend_goal_def goal = check_goal(L, OPTIONS);
    return to_point(L, &goal);
}

// (..., path, mode, corner, waypoints) -> id
static int follow(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, AGENT);
    wend_order_def def = check_def(L);
    def.mode = (wend_path_mode)luaL_checkinteger(L, GOAL + 1);
    if (optional_number(L, GOAL + 2, "corner", 0) < 0) check_status(L, WEND_BAD_CORNER);
    def.corner = optional_number(L, GOAL + 2, "corner", def.corner);
    def.waypoints = lua_toboolean(L, GOAL + 3);
    double facing;
    bool faces = check_facing(L, &facing);

    const path_box *shared = luaL_testudata(L, GOAL, PATH_TYPE);
    wend_point small[32];
    size_t count = 0, bad_point = 0;
    const wend_point *points = shared ? NULL : check_points(L, GOAL, small, sizeof small / sizeof *small, &count);
    wend_order_id id;
    wend_world *world = begin_order(L, agent, &id);
    wend_path *own = NULL;
    wend_status status = shared ? WEND_OK : wend_path_create(points, count, NULL, &own, &bad_point);
    if (status != WEND_OK) {
        unlist_order(L, id);
        check_point_status(L, status, points, bad_point);
    }
    wend_path *path = shared ? shared->path : own;
    if (status == WEND_OK)
        status = faces ? wend_agent_follow_facing(world, agent->id, path, facing, &def, NULL)
                       : wend_agent_follow(world, agent->id, path, &def, NULL);
    wend_path_release(own);
    return end_order(L, id, status);
}

// (..., x, y) -> id
static int face(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, AGENT);
    double x = check_number(L, GOAL, "x"), y = check_number(L, GOAL + 1, "y");
    wend_order_def def = check_def(L);
    wend_order_id id;
    wend_world *world = begin_order(L, agent, &id);
    return end_order(L, id, wend_agent_face(world, agent->id, x, y, &def, NULL));
}

// (..., other) -> id
static int pursue(lua_State *L, wend_status (*give)(wend_world *, wend_agent_id, wend_agent_id,
                                                    const wend_pursuit_def *, wend_order_id *))
{
    const agent_box *agent = check_agent_box(L, AGENT), *other = check_agent_box(L, GOAL);
    wend_order_def common = check_def(L);
    if (common.within < 0) check_status(L, WEND_BAD_WITHIN);
    wend_pursuit_def def = {number_field(L, OPTIONS, "within", WEND_ENDLESS), common.queue};
    if (other->box != agent->box) fail(L, "the other agent is of another world");
    world_of(L, other);
    wend_order_id id;
    wend_world *world = begin_order(L, agent, &id);
    return end_order(L, id, give(world, agent->id, other->id, &def, NULL));
}

static int chase(lua_State *L) { return pursue(L, wend_agent_chase); }
static int flee(lua_State *L) { return pursue(L, wend_agent_flee); }

static int steer(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    double dx = check_number(L, 2, "dx"), dy = check_number(L, 3, "dy");
    check_status(L, wend_agent_steer(world_of(L, agent), agent->id, dx, dy));
    return 0;
}

static int stop(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    check_status(L, wend_agent_stop(world_of(L, agent), agent->id));
    return 0;
}

static int order_active(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    wend_order_id id = (wend_order_id)check_whole(L, 2, "order");
    lua_pushboolean(L, agent->box->world && !agent->despawned && wend_order_active(agent->box->world, agent->id, id));
    return 1;
}

// (agent, order) -> kind, x, y | kind, the other's id | nothing once it has ended
static int order_goal(lua_State *L)
{
    return push_goal_of(L, check_agent_box(L, 1), (wend_order_id)check_whole(L, 2, "order"));
}

// (agent) -> ids
static int order_ids(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    size_t most = wend_agent_orders(world_of(L, agent), agent->id, NULL, 0);
    wend_order_goal *goals = lua_newuserdata(L, most * sizeof *goals);
    lua_createtable(L, (int)most, 0);
    size_t count = wend_agent_orders(world_of(L, agent), agent->id, goals, most);
    for (size_t i = 0; i < count && i < most; i++) {
        lua_pushinteger(L, (lua_Integer)goals[i].id);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int cancel_order(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    check_status(L, wend_order_cancel(world_of(L, agent), agent->id, (wend_order_id)check_whole(L, 2, "order")));
    return 0;
}

static wend_order_info check_info(lua_State *L, const agent_box *agent)
{
    wend_order_info info;
    check_status(L, wend_agent_order(world_of(L, agent), agent->id, &info));
    return info;
}

static int order_id(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_info(L, check_agent_box(L, 1)).id);
    return 1;
}

static int order_name(lua_State *L)
{
    lua_pushstring(L, wend_order_kind_name(check_info(L, check_agent_box(L, 1)).kind));
    return 1;
}

static int remaining(lua_State *L)
{
    lua_pushnumber(L, check_info(L, check_agent_box(L, 1)).remaining);
    return 1;
}

// (agent) -> seconds | nil
static int eta(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    double seconds;
    check_status(L, wend_agent_eta(world_of(L, agent), agent->id, &seconds));
    if (seconds < 0)
        lua_pushnil(L);
    else
        lua_pushnumber(L, seconds);
    return 1;
}

// (agent) -> points, whether any has a portal's id
static int points_ahead(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 1);
    size_t most = check_info(L, agent).points_ahead;
    wend_point *points = lua_newuserdata(L, most * (sizeof *points + sizeof(wend_portal_id)));
    wend_portal_id *portals = (wend_portal_id *)(points + most);
    const wend_world *world = world_of(L, agent);
    size_t count = wend_agent_points_ahead(world, agent->id, 0, points, most);
    for (size_t i = 0; i < count; i++) portals[i] = wend_agent_portal_ahead(world, agent->id, i);
    push_points(L, points, count);
    bool has_hop = false;
    for (size_t i = 0; i < count; i++) has_hop |= mark_hop(L, i, portals[i]);
    lua_pushboolean(L, has_hop);
    return 2;
}

const luaL_Reg order_functions[] = {
    {"move_to", move_to},
    {"go_to", go_to},
    {"follow", follow},
    {"face", face},
    {"chase", chase},
    {"flee", flee},
    {"steer", steer},
    {"stop", stop},
    {"order_active", order_active},
    {"order_goal", order_goal},
    {"order_ids", order_ids},
    {"cancel_order", cancel_order},
    {"order_id", order_id},
    {"order_name", order_name},
    {"remaining", remaining},
    {"eta", eta},
    {"points_ahead", points_ahead},
    {NULL, NULL},
};
