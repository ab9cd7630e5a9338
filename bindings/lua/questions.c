// Questions about routes, and the options that they share with go_to.
#include "objects.h"

#include <math.h>

static int area_number(lua_State *L, const char *option, const char *name, bool is_size)
{
    lua_getfield(L, -1, name);
    double number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : is_size && lua_isnil(L, -1) ? 1 : NAN;
    int least = is_size ? 1 : -INT16_MAX;
    if (!(number >= least && number <= INT16_MAX) || number != floor(number))
        fail(L, "%s.%s must be a whole number from %d to %d, got %s", option, name, least, INT16_MAX, describe(L, -1));
    lua_pop(L, 1);
    return (int)number;
}

// Reads the table on top of the stack.
static wend_cell_box check_area(lua_State *L, const char *option)
{
    check_keys(L, lua_gettop(L), "field of an area", (const char *const[]){"i", "j", "width", "height", NULL});
    wend_cell_box area;
    area.i = area_number(L, option, "i", false);
    area.j = area_number(L, option, "j", false);
    area.width = area_number(L, option, "width", true);
    area.height = area_number(L, option, "height", true);
    return area;
}

static bool touch_field(lua_State *L, int options, wend_cell_box *area)
{
    push_field(L, options, "touch");
    bool touch = lua_toboolean(L, -1);
    if (lua_istable(L, -1))
        *area = check_area(L, "touch");
    else if (touch && !lua_isboolean(L, -1))
        fail(L, "touch must be true, false or an area { i =, j =, width =, height = }, got %s", describe(L, -1));
    lua_pop(L, 1);
    return touch;
}

wend_goal_def check_goal(lua_State *L, int options)
{
    wend_goal_def goal = {.partial = boolean_field(L, options, "partial", false)};
    goal.touch = touch_field(L, options, &goal.area);
    return goal;
}

typedef struct question {
    wend_point from, to;
    wend_route_def def;
    short_name class_name; ///< What `def` points to.
} question;

static void read_options(lua_State *L, int options, question *asked)
{
    wend_route_def *def = &asked->def;
    *def = wend_default_route_def();
    if (!lua_istable(L, options)) {
        def->radius = optional_number(L, options, "radius", def->radius);
        return;
    }
    asked->class_name = class_field(L, options);
    def->class_name = name_or_null(&asked->class_name);
    def->radius = number_field(L, options, "radius", def->radius);
    def->within = number_field(L, options, "within", def->within);
    def->max_cost = number_field(L, options, "max_cost", def->max_cost);
    def->smooth = boolean_field(L, options, "smooth", def->smooth);
    def->fast = boolean_field(L, options, "fast", def->fast);
    def->touch = touch_field(L, options, &def->area);
    lua_getfield(L, options, "blocked");
    if (lua_istable(L, -1))
        def->blocked = check_area(L, "blocked");
    else if (lua_toboolean(L, -1))
        fail(L, "blocked must be an area { i =, j =, width =, height = }, got %s", describe(L, -1));
    lua_pop(L, 1);
}

// (grid, x0, y0, x1, y1, options or a radius)
static void read_line(lua_State *L, question *asked)
{
    check_grid(L, 1);
    asked->from.x = check_number(L, 2, "x0");
    asked->from.y = check_number(L, 3, "y0");
    asked->to.x = check_number(L, 4, "x1");
    asked->to.y = check_number(L, 5, "y1");
    read_options(L, 6, asked);
}

static void check_answer(lua_State *L, wend_status status, const question *asked)
{
    if (status != WEND_OK) check_class_status(L, status, check_grid(L, 1), asked->def.class_name);
}

static int raycast(lua_State *L)
{
    question asked;
    read_line(L, &asked);
    wend_hit hit;
    check_answer(L, wend_grid_cast(check_grid(L, 1), asked.from, asked.to, &asked.def, &hit), &asked);
    if (hit.hit) return push_point(L, hit.point) + push_point(L, hit.normal);
    lua_pushnil(L);
    return 1;
}

static int reachable(lua_State *L)
{
    question asked;
    read_line(L, &asked);
    bool is_reachable;
    check_answer(L, wend_grid_has_route(check_grid(L, 1), asked.from, asked.to, &asked.def, &is_reachable), &asked);
    lua_pushboolean(L, is_reachable);
    return 1;
}

// (...) -> points, length, cost, whether any point has a portal's id | nil, reason
static int find_path(lua_State *L)
{
    question asked;
    read_line(L, &asked);
    path_box *owner = push_object(L, sizeof *owner, PATH_TYPE); // Frees the path if making the table raises.
    double cost;
    wend_status status = wend_grid_route(check_grid(L, 1), asked.from, asked.to, &asked.def, &owner->path, &cost);
    if (status == WEND_UNREACHABLE) {
        lua_pushnil(L);
        lua_pushstring(L, wend_status_text(status));
        return 2;
    }
    check_answer(L, status, &asked);
    size_t count = wend_path_count(owner->path);
    push_points(L, wend_path_points(owner->path), count);
    bool has_hop = false;
    for (size_t i = 0; i < count; i++) has_hop |= mark_hop(L, i, wend_path_portal(owner->path, i));
    lua_pushnumber(L, wend_path_length(owner->path));
    lua_pushnumber(L, cost);
    lua_pushboolean(L, has_hop);
    wend_path_release(owner->path);
    owner->path = NULL;
    return 4;
}

// (grid, x, y, goals, options) -> index, cost | nil
static int nearest(lua_State *L)
{
    enum { GOALS = 4, OPTIONS };
    check_grid(L, 1);
    question asked;
    asked.from.x = check_number(L, 2, "x");
    asked.from.y = check_number(L, 3, "y");
    read_options(L, OPTIONS, &asked);
    wend_point small[64];
    size_t count, index;
    const wend_point *goals = check_goals(L, GOALS, small, sizeof small / sizeof *small, &count);
    double cost;
    wend_status status = wend_grid_nearest(check_grid(L, 1), asked.from, goals, count, &asked.def, &index, &cost);
    if (status == WEND_UNREACHABLE) {
        lua_pushnil(L);
        return 1;
    }
    check_answer(L, status, &asked);
    lua_pushinteger(L, (lua_Integer)index + 1);
    lua_pushnumber(L, cost);
    return 2;
}

const luaL_Reg question_functions[] = {
    {"raycast", raycast}, {"reachable", reachable}, {"find_path", find_path}, {"nearest", nearest}, {NULL, NULL},
};
