// Lists of points, in the three forms that scripts write them, and wend.path.
#include "objects.h"

#include <math.h>
#include <string.h>

typedef struct point_list {
    lua_State *L;
    int index;
    const char *noun; ///< What a message calls one of its points.
    int portal_key;   ///< Where the string "portal" is on the stack; 0 if hops are allowed.
} point_list;

// Pops the number on top of the stack.
static double take_coordinate(const point_list *list, int point, const char *name)
{
    lua_State *L = list->L;
    if (lua_type(L, -1) != LUA_TNUMBER)
        fail(L, "%s %d: %s must be a number, got %s", list->noun, point, name, describe(L, -1));
    double value = lua_tonumber(L, -1) + 0.0;
    lua_pop(L, 1);
    return value;
}

static wend_point flat_point(const point_list *list, int point)
{
    lua_State *L = list->L;
    lua_rawgeti(L, list->index, 2 * point - 1);
    double x = take_coordinate(list, point, "x");
    lua_rawgeti(L, list->index, 2 * point);
    if (lua_isnil(L, -1))
        fail(L, "%s %d has an x but no y: a flat list needs an even count of numbers", list->noun, point);
    return (wend_point){x, take_coordinate(list, point, "y")};
}

static double pair_coordinate(const point_list *list, int point, int position, const char *name)
{
    lua_State *L = list->L;
    lua_rawgeti(L, -1, position);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_getfield(L, -1, name);
    }
    return take_coordinate(list, point, name);
}

// Of the point on top of the stack. A script's own points may have a field of that name with another meaning.
static bool has_portal(lua_State *L, int key)
{
    lua_pushvalue(L, key);
    lua_rawget(L, -2);
    if (!lua_istable(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    int point = lua_gettop(L) - 1;
    bool has = luaL_getmetafield(L, -1, "__name") && lua_type(L, -1) == LUA_TSTRING &&
               strcmp(lua_tostring(L, -1), "wend.portal") == 0;
    lua_settop(L, point);
    return has;
}

static wend_point pair_point(const point_list *list, int point)
{
    lua_State *L = list->L;
    lua_rawgeti(L, list->index, point);
    if (!lua_istable(L, -1))
        fail(L, "%s %d must be {x, y} or {x = , y = }, got %s", list->noun, point, describe(L, -1));
    if (lua_rawlen(L, -1) > 3)
        fail(L, "%s %d has too many numbers: is it a flat list in extra braces?", list->noun, point);
    if (list->portal_key && has_portal(L, list->portal_key))
        fail(L, "%s %d: %s", list->noun, point, wend_status_text(WEND_PATH_HAS_PORTAL));
    double x = pair_coordinate(list, point, 1, "x"), y = pair_coordinate(list, point, 2, "y");
    lua_pop(L, 1);
    return (wend_point){x, y};
}

static const wend_point *read_points(const point_list *list, wend_point *small, size_t small_count, size_t *count)
{
    lua_State *L = list->L;
    lua_rawgeti(L, list->index, 1);
    bool flat = lua_type(L, -1) == LUA_TNUMBER;
    lua_pop(L, 1);
    *count = flat ? (lua_rawlen(L, list->index) + 1) / 2 : lua_rawlen(L, list->index);
    if (*count > WEND_MAX_PATH_POINTS) check_status(L, WEND_TOO_MANY_POINTS);
    wend_point *points = *count <= small_count ? small : lua_newuserdata(L, *count * sizeof *points);
    for (int i = 0; i < (int)*count; i++) points[i] = flat ? flat_point(list, i + 1) : pair_point(list, i + 1);
    return points;
}

const wend_point *check_points(lua_State *L, int index, wend_point *small, size_t small_count, size_t *count)
{
    if (!lua_istable(L, index)) fail(L, "a path must be a list of points or a wend.path, got %s", describe(L, index));
    lua_pushliteral(L, "portal"); // Once, because making it for every point would slow a long list.
    const point_list list = {L, index, "path point", lua_gettop(L)};
    const wend_point *points = read_points(&list, small, small_count, count);
    if (*count == 0) check_status(L, WEND_EMPTY_PATH);
    return points;
}

static void check_goal_coordinate(lua_State *L, size_t goal, double value, wend_status refusal)
{
    if (fabs(value) <= WEND_MAX_COORDINATE) return;
    lua_pushnumber(L, value);
    fail(L, "goal %d: %s, got %s", (int)goal + 1, wend_status_text(refusal), describe(L, -1));
}

const wend_point *check_goals(lua_State *L, int index, wend_point *small, size_t small_count, size_t *count)
{
    if (!lua_istable(L, index)) fail(L, "goals must be a list of points, got %s", describe(L, index));
    const wend_point *goals = read_points(&(point_list){L, index, "goal", 0}, small, small_count, count);
    lua_pushnil(L);
    if (*count == 0 && lua_next(L, index)) fail(L, "goals must be a list of points, not a table with keys");
    for (size_t i = 0; i < *count; i++) {
        check_goal_coordinate(L, i, goals[i].x, WEND_BAD_X);
        check_goal_coordinate(L, i, goals[i].y, WEND_BAD_Y);
    }
    return goals;
}

void check_point_status(lua_State *L, wend_status status, const wend_point *points, size_t bad_point)
{
    if (status != WEND_BAD_X && status != WEND_BAD_Y) return;
    lua_pushnumber(L, status == WEND_BAD_X ? points[bad_point].x : points[bad_point].y);
    fail(L, "path point %d: %s, got %s", (int)bad_point + 1, wend_status_text(status), describe(L, -1));
}

static int new_path(lua_State *L)
{
    lua_settop(L, 1);
    if (luaL_testudata(L, 1, PATH_TYPE)) return 1;
    size_t count, bad_point = 0;
    const wend_point *points = check_points(L, 1, NULL, 0, &count);
    path_box *box = push_object(L, sizeof *box, PATH_TYPE);
    wend_status status = wend_path_create(points, count, NULL, &box->path, &bad_point);
    check_point_status(L, status, points, bad_point);
    check_status(L, status);
    return 1;
}

int collect_path(lua_State *L)
{
    path_box *box = check_object(L, 1, PATH_TYPE, "a path");
    wend_path_release(box->path);
    box->path = NULL;
    return 0;
}

static const wend_path *check_path(lua_State *L)
{
    const path_box *box = check_object(L, 1, PATH_TYPE, "a path");
    if (!box->path) fail(L, "the path has been collected");
    return box->path;
}

static int path_count(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)wend_path_count(check_path(L)));
    return 1;
}

static int path_length(lua_State *L)
{
    lua_pushnumber(L, wend_path_length(check_path(L)));
    return 1;
}

static int path_points(lua_State *L)
{
    // A copy, because a path that a finalizer has revived may still be waiting for its own.
    size_t count = wend_path_count(check_path(L));
    wend_point *points = lua_newuserdata(L, count * sizeof *points);
    const wend_point *original = wend_path_points(check_path(L));
    for (size_t i = 0; i < count; i++) points[i] = original[i];
    push_points(L, points, count);
    return 1;
}

const luaL_Reg path_functions[] = {
    {"new_path", new_path}, {"path_count", path_count}, {"path_length", path_length}, {"path_points", path_points},
    {NULL, NULL},
};
