// world:find and zones.
#include "objects.h"

#include <math.h>

enum { WORLD = 1, OPTIONS, TAG };

static wend_area check_area(lua_State *L, int is_box)
{
    return (wend_area){.shape = lua_toboolean(L, is_box) ? WEND_BOX : WEND_CIRCLE,
                       .x = number_field(L, OPTIONS, "x", 0),
                       .y = number_field(L, OPTIONS, "y", 0),
                       .radius = number_field(L, OPTIONS, "radius", INFINITY),
                       .width = number_field(L, OPTIONS, "width", 0),
                       .height = number_field(L, OPTIONS, "height", 0)};
}

// (world, options, tag, is_box, except, sort, agents by id, out, all_tags, touching)
// -> whether out has ids, for agents with no object
static int find(lua_State *L)
{
    enum { IS_BOX = TAG + 1, EXCEPT, SORT, AGENTS, OUT, ALL_TAGS, TOUCHING };
    const world_box *box = check_world_box(L, WORLD);
    luaL_checktype(L, AGENTS, LUA_TTABLE);
    luaL_checktype(L, OUT, LUA_TTABLE);
    wend_query query = wend_default_query();
    query.area = check_area(L, IS_BOX);
    query.tag = optional_tag(L, TAG);
    query.sort = (wend_sort)luaL_checkinteger(L, SORT);
    int64_t limit = whole_field(L, OPTIONS, "limit", WEND_MAX_AGENTS);
    if (limit < 0) fail(L, "limit must not be negative");
    query.limit = (size_t)(limit < WEND_MAX_AGENTS ? limit : WEND_MAX_AGENTS);
    if (lua_type(L, EXCEPT) == LUA_TSTRING) {
        query.except_tag = check_tag(L, EXCEPT);
    } else if (!lua_isnil(L, EXCEPT)) {
        const agent_box *except = check_object(L, EXCEPT, AGENT_TYPE, "an agent or a tag as except");
        if (except->box != box) fail(L, "except is an agent of another world");
        query.except = except->id;
    }

    const char *tags[WEND_MAX_TAGS];
    wend_query_filter filter = {tags, check_tags(L, ALL_TAGS, tags), lua_toboolean(L, TOUCHING)};
    const wend_agent_id *ids;
    size_t count;
    check_status(L, wend_world_find_filtered(open_world(L, box), &query, &filter, &ids, &count));
    bool has_ids = false;
    for (size_t i = 0; i < count; i++) { // Raw accesses run no finalizer, so the list stays good.
        table_get(L, AGENTS, (lua_Integer)ids[i]);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            lua_pushinteger(L, (lua_Integer)ids[i]);
            has_ids = true;
        }
        lua_rawseti(L, OUT, (int)i + 1);
    }
    truncate_list(L, OUT, count);
    lua_pushboolean(L, has_ids);
    return 1;
}

// (world, options, tag, is_box, zones by id, zone) -> id
static int new_zone(lua_State *L)
{
    enum { IS_BOX = TAG + 1, ZONES, ZONE };
    luaL_checktype(L, ZONES, LUA_TTABLE);
    wend_area area = check_area(L, IS_BOX);
    const char *tag = optional_tag(L, TAG);
    // Listed first, because that may run out of memory, which would orphan a zone made earlier.
    wend_world *world = check_world(L, WORLD);
    lua_Integer id = wend_world_next_zone_id(world);
    lua_pushvalue(L, ZONE);
    table_set(L, ZONES, id);
    wend_status status = wend_zone_create(world, &area, tag, NULL);
    if (status != WEND_OK) {
        lua_pushnil(L);
        table_set(L, ZONES, id);
    }
    check_status(L, status);
    lua_pushinteger(L, id);
    return 1;
}

static int remove_zone(lua_State *L)
{
    wend_zone_id zone = (wend_zone_id)check_whole(L, 2, "zone");
    check_status(L, wend_zone_remove(check_world(L, WORLD), zone));
    return 0;
}

const luaL_Reg query_functions[] = {{"find", find}, {"new_zone", new_zone}, {"remove_zone", remove_zone}, {NULL, NULL}};
