// Questions about where agents are: for fitting the view, and for clicks.
#include "reader.h"
#include "screen.h"

#include <math.h>

enum { MOST_POINTS = 256, MOST_PATHS = 2000 };

typedef struct extent {
    wend_point low, high;
} extent;

static void include(extent *box, wend_point point, double radius)
{
    box->low = (wend_point){fmin(box->low.x, point.x - radius), fmin(box->low.y, point.y - radius)};
    box->high = (wend_point){fmax(box->high.x, point.x + radius), fmax(box->high.y, point.y + radius)};
}

// (world) -> left, top, right, bottom of the agents and where they are going | nothing
static int bounds(lua_State *L)
{
    reader rows = {.world = check_world(L, 2), .key = WEND_FIELD_ORDER, .exact = true};
    extent box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    size_t seen = 0;
    for (size_t count; (count = read_more(&rows)) > 0;)
        for (size_t i = 0; i < count; i++, seen++) {
            agent_row row = row_at(&rows, i);
            include(&box, (wend_point){row.x, row.y}, row.radius);
            if (seen >= MOST_PATHS) continue;
            wend_point ahead[MOST_POINTS];
            size_t points = wend_agent_points_ahead(rows.world, (wend_agent_id)row.id, 0, ahead, MOST_POINTS);
            for (size_t point = 0; point < points; point++) include(&box, ahead[point], row.radius);
        }
    if (seen == 0) return 0;
    push_point(L, box.low);
    push_point(L, box.high);
    return 4;
}

// (world, x, y, slack, exact) -> the id of the nearest agent whose edge is within `slack` | nothing
static int pick(lua_State *L)
{
    double x = check_number(L, 3, "x"), y = check_number(L, 4, "y"), slack = check_number(L, 5, "slack");
    reader rows = {.world = check_world(L, 2), .key = WEND_FIELD_ORDER, .exact = lua_toboolean(L, 6)};
    double nearest = INFINITY, id = 0;
    for (size_t count; (count = read_more(&rows)) > 0;)
        for (size_t i = 0; i < count; i++) {
            agent_row row = row_at(&rows, i);
            double distance = hypot(row.x - x, row.y - y);
            if (distance <= row.radius + slack && distance <= nearest) nearest = distance, id = row.id;
        }
    if (id == 0) return 0;
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

const luaL_Reg search_methods[] = {{"bounds", bounds}, {"pick", pick}, {NULL, NULL}};
