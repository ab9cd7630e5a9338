// Sets of tracks. A track is a set and an id; the facade makes objects of those.
#include "objects.h"

#include <math.h>
#include <string.h>

static tracks_box *check_box(lua_State *L, int index) { return check_object(L, index, TRACKS_TYPE, "a set of tracks"); }

static wend_tracks *open_tracks(lua_State *L, const tracks_box *box)
{
    if (box->owner) open_world(L, box->owner);
    if (!box->tracks) fail(L, "the tracks are closed");
    return box->tracks;
}

static wend_tracks *check_tracks(lua_State *L) { return open_tracks(L, check_box(L, 1)); }
static wend_track_id check_id(lua_State *L) { return (wend_track_id)check_whole(L, 2, "the track's id"); }

// Returns whether a sample was taken.
static int check_track_status(lua_State *L, wend_status status)
{
    if (status == WEND_STALE_ID) fail(L, "the track is removed");
    if (status != WEND_REJECTED) check_status(L, status);
    lua_pushboolean(L, status == WEND_OK);
    return 1;
}

static void check_values(lua_State *L, int first, double *values)
{
    static const char *const names[] = {"value 1", "value 2", "value 3", "value 4"};
    int dims = check_box(L, 1)->dims;
    for (int dim = 0; dim < dims; dim++) values[dim] = check_number(L, first + dim, names[dim]);
    if (!lua_isnoneornil(L, first + dims)) fail(L, "too many values: these tracks have dims = %d", dims);
}

// A world's set is simulation state, so collection leaves it to the world.
int collect_tracks(lua_State *L)
{
    tracks_box *box = check_box(L, 1);
    if (!box->owner) wend_tracks_destroy(box->tracks);
    box->tracks = NULL;
    return 0;
}

static void close_box(tracks_box *box)
{
    if (!box->owner)
        wend_tracks_destroy(box->tracks);
    else if (box->owner->world && box->tracks)
        wend_world_remove_tracks(box->owner->world, box->tracks);
    box->tracks = NULL;
}

// (options, mode, angle bits, user value, world or nil, grid or nil) -> tracks
static int new_tracks(lua_State *L)
{
    luaL_checktype(L, 4, LUA_TTABLE);
    wend_tracks_def def = wend_default_tracks_def();
    int64_t dims = whole_field(L, 1, "dims", def.dims);
    def.dims = dims > 0 && dims <= WEND_MAX_DIMS ? (int)dims : 0;
    def.mode = (wend_track_mode)luaL_checkinteger(L, 2);
    def.angles = (unsigned)luaL_checkinteger(L, 3);
    def.horizon = number_field(L, 1, "horizon", def.horizon);
    def.snap = number_field(L, 1, "snap", def.snap);
    if (number_field(L, 1, "delay", 0) < 0) check_status(L, WEND_BAD_DELAY);
    def.delay = number_field(L, 1, "delay", def.delay);
    def.radius = number_field(L, 1, "radius", def.radius);
    short_name class_name = class_field(L, 1);
    lua_settop(L, 6);
    world_box *owner = lua_isnoneornil(L, 5) ? NULL : check_world_box(L, 5);

    tracks_box *box = push_object(L, sizeof *box, TRACKS_TYPE);
    lua_pushvalue(L, 4);
    lua_setuservalue(L, -2);
    if (!lua_isnil(L, 6)) def.grid = check_grid(L, 6);
    *box = (tracks_box){NULL, owner, def.dims};
    check_has_class(L, owner ? wend_world_grid(open_world(L, owner)) : def.grid, name_or_null(&class_name));
    check_status(L, owner ? wend_world_add_tracks(open_world(L, owner), &def, &box->tracks)
                          : wend_tracks_create(&def, &box->tracks));
    wend_status status = class_name.text[0] ? wend_tracks_set_class(box->tracks, class_name.text) : WEND_OK;
    if (status != WEND_OK) close_box(box);
    check_status(L, status);
    return 1;
}

static int close_tracks(lua_State *L)
{
    close_box(check_box(L, 1));
    return 0;
}

static int class_of(lua_State *L) { return push_name(L, wend_tracks_class(check_tracks(L))); }

static int update(lua_State *L)
{
    check_status(L, wend_tracks_update(check_tracks(L), check_number(L, 2, "dt")));
    return 0;
}

static int add(lua_State *L)
{
    double values[WEND_MAX_DIMS];
    check_values(L, 2, values);
    wend_track_id id;
    check_status(L, wend_track_add(check_tracks(L), values, &id));
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

// (tracks, id, kind, time, values...) -> taken
static int push(lua_State *L)
{
    double values[WEND_MAX_DIMS], time = check_number(L, 4, "time");
    check_values(L, 5, values);
    wend_sample_kind kind = (wend_sample_kind)luaL_checkinteger(L, 3);
    return check_track_status(L, wend_track_push(check_tracks(L), check_id(L), kind, time, values));
}

static int write_with(lua_State *L, wend_status (*write)(wend_tracks *, wend_track_id, const double *))
{
    double values[WEND_MAX_DIMS];
    check_values(L, 3, values);
    return check_track_status(L, write(check_tracks(L), check_id(L), values));
}

static int read_with(lua_State *L, wend_status (*read)(const wend_tracks *, wend_track_id, double *))
{
    double values[WEND_MAX_DIMS];
    const tracks_box *box = check_box(L, 1);
    wend_status status = read(open_tracks(L, box), check_id(L), values);
    if (status != WEND_OK) return check_track_status(L, status);
    for (int dim = 0; dim < box->dims; dim++) lua_pushnumber(L, values[dim]);
    return box->dims;
}

static int update_ref(lua_State *L) { return write_with(L, wend_track_update_ref); }
static int set(lua_State *L) { return write_with(L, wend_track_set); }
static int value(lua_State *L) { return read_with(L, wend_track_value); }
static int velocity(lua_State *L) { return read_with(L, wend_track_velocity); }
static int reinit(lua_State *L) { return check_track_status(L, wend_track_reinit(check_tracks(L), check_id(L))); }
static int remove_track(lua_State *L) { return check_track_status(L, wend_track_remove(check_tracks(L), check_id(L))); }

static int notify_overwrite(lua_State *L)
{
    return check_track_status(L, wend_track_notify_overwrite(check_tracks(L), check_id(L)));
}

static int bound(lua_State *L)
{
    int64_t dim = check_whole(L, 3, "dim");
    double low = optional_number(L, 4, "low", -INFINITY), high = optional_number(L, 5, "high", INFINITY);
    int from_zero = dim > 0 && dim <= WEND_MAX_DIMS ? (int)dim - 1 : -1;
    return check_track_status(L, wend_track_bound(check_tracks(L), check_id(L), from_zero, low, high));
}

// (tracks, id, agent)
static int mirror(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, 3);
    return check_track_status(L, wend_agent_mirror(world_of(L, agent), agent->id, check_tracks(L), check_id(L)));
}

// (tracks, time, values, ids or nil, scratch or nil) -> scratch, taken. All is checked before any is taken.
static int push_packet(lua_State *L)
{
    enum { VALUES = 3, IDS, SCRATCH };
    size_t dims = (size_t)check_box(L, 1)->dims;
    double time = check_number(L, 2, "time");
    luaL_checktype(L, VALUES, LUA_TTABLE);
    bool has_ids = lua_istable(L, IDS);
    size_t count = has_ids ? lua_rawlen(L, IDS) : wend_tracks_get_stats(check_tracks(L)).count;
    if (lua_rawlen(L, VALUES) != count * dims)
        fail(L, "values must hold %d numbers, %d for each track, got %d", (int)(count * dims), (int)dims,
             (int)lua_rawlen(L, VALUES));
    double *values = check_scratch(L, SCRATCH, count * (dims + 1) * sizeof(double));
    wend_track_id *ids = (wend_track_id *)(values + count * dims);
    for (size_t i = 0; i < count * dims; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, VALUES, (int)i + 1);
        values[i] = check_number(L, -1, "each of the values");
    }
    for (size_t i = 0; has_ids && i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, IDS, (int)i + 1);
        double id = check_number(L, -1, "each of the ids");
        ids[i] = id >= 1 && id <= 0x1p53 && id == floor(id) ? (wend_track_id)id : 0;
    }
    lua_pushvalue(L, SCRATCH);
    lua_pushinteger(L, (lua_Integer)wend_tracks_push(check_tracks(L), time, has_ids ? ids : NULL, values, count));
    return 2;
}

// (tracks, table or nil, scratch or nil, as_floats) -> scratch, bytes, count
static int read_all(lua_State *L)
{
    enum { OUT = 2, SCRATCH, AS_FLOATS };
    wend_tracks_stats stats = wend_tracks_get_stats(check_tracks(L));
    double *values = check_scratch(L, SCRATCH, stats.count * (size_t)stats.dims * sizeof(double));
    wend_track_id after = 0;
    wend_tracks_prepare(check_tracks(L)); // Without memory for that, the read is only slower.
    size_t count = wend_tracks_read(check_tracks(L), &after, values, NULL, stats.count);
    size_t numbers = count * (size_t)stats.dims, size = lua_toboolean(L, AS_FLOATS) ? sizeof(float) : sizeof(double);
    for (size_t i = 0; size == sizeof(float) && i < numbers; i++)
        memcpy((char *)values + i * size, &(float){(float)values[i]}, size);
    if (lua_istable(L, OUT)) {
        for (size_t i = 0; i < numbers; i++) {
            lua_pushnumber(L, values[i]);
            lua_rawseti(L, OUT, (int)i + 1);
        }
        truncate_list(L, OUT, numbers);
    }
    lua_pushvalue(L, SCRATCH);
    lua_pushinteger(L, (lua_Integer)numbers * (lua_Integer)size);
    lua_pushinteger(L, (lua_Integer)count);
    return 3;
}

// (tracks, after) -> the id of the next track, or 0
static int next_track(lua_State *L)
{
    double values[WEND_MAX_DIMS];
    wend_track_id id = check_id(L);
    lua_pushinteger(L, wend_tracks_read(check_tracks(L), &id, values, NULL, 1) ? (lua_Integer)id : 0);
    return 1;
}

// (tracks) -> user value
static int state_of(lua_State *L)
{
    check_box(L, 1);
    lua_getuservalue(L, 1);
    return 1;
}

// (tracks) -> count, bytes, accepted, rejected, time, offset, drift, jitter, interval, delay, simd
static int statistics(lua_State *L)
{
    lua_settop(L, 1);
    wend_tracks_stats stats = wend_tracks_get_stats(check_tracks(L));
    const uint64_t counts[] = {stats.count, stats.bytes, stats.accepted, stats.rejected};
    const double times[] = {stats.time, stats.offset, stats.drift, stats.jitter, stats.interval, stats.delay};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) lua_pushinteger(L, (lua_Integer)counts[i]);
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) lua_pushnumber(L, times[i]);
    lua_pushstring(L, wend_simd_name(stats.simd));
    return lua_gettop(L) - 1;
}

const luaL_Reg track_functions[] = {
    {"new_tracks", new_tracks},
    {"tracks_close", close_tracks},
    {"tracks_class", class_of},
    {"tracks_update", update},
    {"tracks_add", add},
    {"tracks_push", push_packet},
    {"tracks_read", read_all},
    {"tracks_next", next_track},
    {"tracks_state", state_of},
    {"tracks_stats", statistics},
    {"track_push", push},
    {"track_update_ref", update_ref},
    {"track_set", set},
    {"track_value", value},
    {"track_velocity", velocity},
    {"track_reinit", reinit},
    {"track_remove", remove_track},
    {"track_notify_overwrite", notify_overwrite},
    {"track_bound", bound},
    {"track_mirror", mirror},
    {NULL, NULL},
};
