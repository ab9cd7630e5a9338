// Snapshots, and what the facade needs to match its objects to a restored world.
#include "objects.h"

typedef wend_status writer(lua_State *L, void *buffer, size_t capacity, size_t *size);

// (what is to be written, a scratch, its likely size or nil) -> scratch, the size of what is in it
static int write_to_scratch(lua_State *L, writer *write)
{
    enum { SCRATCH = 2 };
    lua_settop(L, SCRATCH);
    size_t size = 0;
    for (;;) {
        char *buffer = check_scratch(L, SCRATCH, size);
        wend_status status = write(L, buffer, lua_rawlen(L, SCRATCH), &size);
        if (status == WEND_SMALL_BUFFER) continue;
        check_status(L, status);
        lua_pushinteger(L, (lua_Integer)size);
        return 2;
    }
}

static wend_status write_whole(lua_State *L, void *buffer, size_t capacity, size_t *size)
{
    return wend_world_snapshot(check_world(L, 1), buffer, capacity, size);
}

static wend_status write_apart(lua_State *L, void *buffer, size_t capacity, size_t *size)
{
    return wend_world_snapshot_apart(check_world(L, 1), buffer, capacity, size);
}

static wend_status write_cells(lua_State *L, void *buffer, size_t capacity, size_t *size)
{
    return wend_grid_copy_cells(check_grid(L, 1), buffer, capacity, size);
}

static int snapshot(lua_State *L) { return write_to_scratch(L, write_whole); }
static int snapshot_apart(lua_State *L) { return write_to_scratch(L, write_apart); }
static int copy_cells(lua_State *L) { return write_to_scratch(L, write_cells); }

// (grid) -> the hash of its cells, and that of all of it, as 8 bytes each
static int grid_hashes(lua_State *L)
{
    const uint64_t hashes[] = {wend_grid_cells_hash(check_grid(L, 1)), wend_grid_hash(check_grid(L, 1))};
    for (size_t i = 0; i < 2; i++) lua_pushlstring(L, (const char *)&hashes[i], sizeof hashes[i]);
    return 2;
}

// (world, other) -> their first difference | nothing
static int compare(lua_State *L)
{
    char text[256];
    check_status(L, wend_world_compare(check_world(L, 1), check_world(L, 2), text, sizeof text));
    if (*text) lua_pushstring(L, text);
    return *text != 0;
}

// A string or a scratch at `index`, and after it how many of its bytes count.
static const char *check_bytes(lua_State *L, int index, size_t *size)
{
    const char *bytes =
        lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : check_object(L, index, SCRATCH_TYPE, "a snapshot");
    uint64_t claimed = (uint64_t)check_whole(L, index + 1, "size");
    luaL_argcheck(L, claimed <= lua_rawlen(L, index), index + 1, "more than there is");
    *size = (size_t)claimed;
    return bytes;
}

// (bytes, size) -> string
static int snapshot_string(lua_State *L)
{
    size_t size;
    const char *bytes = check_bytes(L, 1, &size);
    lua_pushlstring(L, bytes, size);
    return 1;
}

// At once, with no allocation, because the sets that are gone have been freed.
static void close_lost_tracks(lua_State *L, const wend_world *world, int sets)
{
    for (lua_pushnil(L); lua_next(L, sets); lua_pop(L, 1)) {
        tracks_box *box = lua_touserdata(L, -1);
        uint64_t id = (uint64_t)lua_tointeger(L, -2);
        const wend_tracks *tracks = wend_world_next_tracks(world, id - 1);
        if (!tracks || wend_tracks_id(tracks) != id || wend_tracks_get_stats(tracks).dims != box->dims)
            box->tracks = NULL;
    }
}

// (world, bytes, size, track sets by id [, cells, size]) -> the world as it was | nil, message
static int restore(lua_State *L)
{
    const world_box *box = check_world_box(L, 1);
    size_t size, cells_size = 0;
    const char *bytes = check_bytes(L, 2, &size), *cells = lua_toboolean(L, 5) ? check_bytes(L, 5, &cells_size) : NULL;
    luaL_checktype(L, 4, LUA_TTABLE);
    if (box->running) fail(L, "cannot restore from inside a handler, timer or behaviour");
    world_box *past = push_object(L, sizeof *past, WORLD_TYPE);
    wend_status status = wend_world_restore_apart(open_world(L, box), bytes, size, cells, cells_size, &past->world);
    if (status == WEND_OK) {
        close_lost_tracks(L, box->world, 4);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, wend_status_text(status));
    return 2;
}

static void append(lua_State *L, int list, wend_holding holding)
{
    int count = (int)lua_rawlen(L, list);
    lua_pushinteger(L, (lua_Integer)holding.agent);
    lua_rawseti(L, list, count + 1);
    lua_pushinteger(L, (lua_Integer)holding.order);
    lua_rawseti(L, list, count + 2);
}

// (world, other, scratch or nil) -> scratch, what the world has and the other lacks, plus its waiting answers. That
// list is flat pairs of an agent's id and an order's, or 0 for the agent itself.
static int holdings_beyond(lua_State *L)
{
    enum { WORLD = 1, OTHER, SCRATCH, LIST };
    lua_settop(L, SCRATCH);
    lua_newtable(L);
    size_t count = 0, room;
    wend_holding *holdings;
    do { // Raw accesses run no finalizer, so nothing changes after the last pass.
        holdings = check_scratch(L, SCRATCH, count * sizeof *holdings);
        room = lua_rawlen(L, SCRATCH) / sizeof *holdings;
        count = wend_world_holdings_beyond(check_world(L, WORLD), check_world(L, OTHER), holdings, room);
    } while (count > room);
    for (size_t i = 0; i < count; i++) append(L, LIST, holdings[i]);
    const wend_event *events = wend_world_waiting_events(check_world(L, WORLD), &count);
    for (size_t i = 0; i < count; i++) append(L, LIST, (wend_holding){events[i].agent, events[i].order});
    return 2;
}

// (world, past)
static int recycle(lua_State *L)
{
    world_box *past = check_world_box(L, 2);
    luaL_argcheck(L, past != check_world_box(L, 1) && !past->running, 2, "not a past world");
    wend_world_recycle(check_world(L, 1), past->world);
    past->world = NULL;
    return 0;
}

// (world, id, record [, x, y]) -> an object for an agent, which counts as despawned
static int new_agent(lua_State *L)
{
    world_box *box = check_world_box(L, 1);
    wend_agent_id id = (wend_agent_id)check_whole(L, 2, "id");
    luaL_checktype(L, 3, LUA_TTABLE);
    wend_point position = {luaL_optnumber(L, 4, 0), luaL_optnumber(L, 5, 0)};
    agent_box *agent = push_object(L, sizeof *agent, AGENT_TYPE);
    *agent = (agent_box){.box = box, .id = id, .last_position = position, .despawned = true};
    lua_pushvalue(L, 3);
    lua_setuservalue(L, -2);
    return 1;
}

static int revive(lua_State *L)
{
    check_agent_box(L, 1)->despawned = false;
    return 0;
}

// (agent, past) -> its last tags, or nothing if it counts as despawned already
static int bury(lua_State *L)
{
    agent_box *agent = check_agent_box(L, 1);
    const wend_world *past = check_world(L, 2);
    if (agent->despawned) return 0;
    check_status(L, wend_agent_position(past, agent->id, &agent->last_position));
    agent->despawned = true;
    const char *names[WEND_MAX_TAGS];
    size_t count = wend_agent_tags(past, agent->id, names);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

// (world, the grid that it had or nil) -> its grid or nil
static int grid_of(lua_State *L)
{
    const wend_grid *grid = wend_world_grid(check_world(L, 1));
    if (!grid) return 0;
    lua_settop(L, 2);
    if (!lua_isnil(L, 2) && check_grid(L, 2) == grid) return 1;
    grid_box *box = push_grid_box(L);
    box->grid = wend_world_grid(check_world(L, 1));
    if (box->grid) wend_grid_retain(box->grid);
    return 1;
}

// (world, after) -> id, is_box, x, y, radius, width, height, tag | nothing
static int next_zone(lua_State *L)
{
    wend_area area;
    const char *tag;
    wend_zone_id id = wend_world_next_zone(check_world(L, 1), (wend_zone_id)check_whole(L, 2, "id"), &area, &tag);
    if (id == 0) return 0;
    lua_pushinteger(L, id);
    lua_pushboolean(L, area.shape == WEND_BOX);
    const double numbers[] = {area.x, area.y, area.radius, area.width, area.height};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) lua_pushnumber(L, numbers[i]);
    lua_pushstring(L, tag);
    return 8;
}

// (world, zone id) -> the ids of its agents
static int zone_agents(lua_State *L)
{
    enum { SCRATCH = 3 };
    wend_zone_id zone = (wend_zone_id)check_whole(L, 2, "id");
    lua_settop(L, SCRATCH);
    size_t most = wend_zone_agents(check_world(L, 1), zone, NULL, 0);
    wend_agent_id *ids = check_scratch(L, SCRATCH, most * sizeof *ids);
    lua_createtable(L, (int)most, 0);
    size_t count = wend_zone_agents(check_world(L, 1), zone, ids, most);
    for (size_t i = 0; i < count && i < most; i++) {
        lua_pushinteger(L, (lua_Integer)ids[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static wend_tracks *tracks_after(lua_State *L, int64_t id)
{
    return wend_world_next_tracks(check_world(L, 1), (uint64_t)id);
}

// (world, after) -> id, dims, mode, the id of its next track | nothing
static int next_tracks(lua_State *L)
{
    const wend_tracks *tracks = tracks_after(L, check_whole(L, 2, "id"));
    if (!tracks) return 0;
    wend_tracks_stats stats = wend_tracks_get_stats(tracks);
    lua_pushinteger(L, (lua_Integer)wend_tracks_id(tracks));
    lua_pushinteger(L, stats.dims);
    lua_pushinteger(L, stats.mode);
    lua_pushinteger(L, (lua_Integer)stats.next_id);
    return 4;
}

// (world, id, user value, track sets by id). The set is listed before it is opened, so that a restore can close it.
static int adopt_tracks(lua_State *L)
{
    world_box *owner = check_world_box(L, 1);
    int64_t id = check_whole(L, 2, "id");
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    tracks_box *box = push_object(L, sizeof *box, TRACKS_TYPE);
    lua_pushvalue(L, 3);
    lua_setuservalue(L, -2);
    table_set(L, 4, id);
    wend_tracks *tracks = tracks_after(L, id - 1);
    if (tracks) *box = (tracks_box){tracks, owner, wend_tracks_get_stats(tracks).dims};
    return 0;
}

// (a world's set of tracks, id): makes the object stand for the world's set with that id, or with 0 for none.
static int bind_tracks(lua_State *L)
{
    tracks_box *box = check_object(L, 1, TRACKS_TYPE, "a set of tracks");
    uint64_t id = (uint64_t)check_whole(L, 2, "id");
    luaL_argcheck(L, box->owner, 1, "not a world's");
    wend_tracks *tracks = id ? wend_world_next_tracks(open_world(L, box->owner), id - 1) : NULL;
    bool fits = tracks && wend_tracks_id(tracks) == id && wend_tracks_get_stats(tracks).dims == box->dims;
    box->tracks = fits ? tracks : NULL;
    return 0;
}

// (tracks) -> its id in its world, or 0 once it is closed
static int tracks_id(lua_State *L)
{
    const tracks_box *box = check_object(L, 1, TRACKS_TYPE, "a set of tracks");
    bool is_open = box->tracks && box->owner && box->owner->world;
    lua_pushinteger(L, is_open ? (lua_Integer)wend_tracks_id(box->tracks) : 0);
    return 1;
}

const luaL_Reg snapshot_functions[] = {
    {"snapshot", snapshot},
    {"snapshot_apart", snapshot_apart},
    {"copy_cells", copy_cells},
    {"grid_hashes", grid_hashes},
    {"compare", compare},
    {"bind_tracks", bind_tracks},
    {"snapshot_string", snapshot_string},
    {"restore", restore},
    {"holdings_beyond", holdings_beyond},
    {"recycle", recycle},
    {"new_agent", new_agent},
    {"revive", revive},
    {"bury", bury},
    {"grid_of", grid_of},
    {"next_zone", next_zone},
    {"zone_agents", zone_agents},
    {"next_tracks", next_tracks},
    {"adopt_tracks", adopt_tracks},
    {"tracks_id", tracks_id},
    {NULL, NULL},
};
