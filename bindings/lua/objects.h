// The userdata of wend.core. Any Lua allocation may run a finalizer that closes a world, so a function takes the
// wend_world out of its box only after its last allocation.
#pragma once

#include "args.h"
#include "names.h"

#define WORLD_TYPE "wend.world"
#define AGENT_TYPE "wend.agent"
#define PATH_TYPE "wend.path"
#define GRID_TYPE "wend.grid"
#define TRACKS_TYPE "wend.tracks"

/// The options of a spawn that wend_agent_def has no room for.
typedef struct spawn_extras {
    short_name class_name;
    double turn_rate;
    bool is_soft, keeps_place, has_turn_rate;
} spawn_extras;

/// Its user value is the state table, which owns all that the world holds in Lua.
typedef struct world_box {
    wend_world *world;
    wend_agent_def defaults;
    spawn_extras default_extras;
    bool has_dressed_defaults; ///< The state table may hold default tags, data or ignores.
    bool running;
    bool shared; ///< A host has the pointer, so agents may come and go unseen.
} world_box;

/// Its user value is the agent's record, which refers to the state table and so keeps `box` alive.
typedef struct agent_box {
    world_box *box;
    wend_agent_id id;
    wend_point last_position; ///< As last read, for once it is despawned.
    bool despawned;
    bool lacks_record; ///< Its user value is the state table itself, until a record is first asked for.
} agent_box;

/// Its user value refers to the world that owns it, if one does, and so keeps `owner` alive.
typedef struct tracks_box {
    wend_tracks *tracks;
    world_box *owner;
    int dims;
} tracks_box;

/// Its user value is a table, which owns the objects of its portals.
typedef struct grid_box {
    wend_grid *grid;
} grid_box;

typedef struct path_box {
    wend_path *path;
} path_box;

static inline world_box *check_world_box(lua_State *L, int index)
{
    return check_object(L, index, WORLD_TYPE, "a world");
}
static inline agent_box *check_agent_box(lua_State *L, int index)
{
    return check_object(L, index, AGENT_TYPE, "an agent");
}

static inline wend_world *open_world(lua_State *L, const world_box *box)
{
    if (!box->world) fail(L, "the world is closed");
    return box->world;
}

static inline wend_world *check_world(lua_State *L, int index) { return open_world(L, check_world_box(L, index)); }

static inline wend_grid *check_grid(lua_State *L, int index)
{
    const grid_box *box = check_object(L, index, GRID_TYPE, "a grid");
    if (!box->grid) fail(L, "the grid has been collected");
    return box->grid;
}

static inline bool is_despawned(const agent_box *agent)
{
    const world_box *box = agent->box;
    return agent->despawned || (box->shared && box->world && !wend_agent_alive(box->world, agent->id));
}

/// Raises if the agent is despawned or its world closed.
wend_world *world_of(lua_State *L, const agent_box *agent);

/// Reads nil, a boolean or "soft", as a value of WEND_AVOID.
int optional_avoid(lua_State *L, int index, int otherwise);
/// Reads nil, a name or a list of names. The names stay alive in the value at `index`.
/// Pushes its kind, and then its point or the id of the other agent. Returns how many values that is.
int push_goal(lua_State *L, const wend_order_goal *goal);
size_t check_tags(lua_State *L, int index, const char *names[WEND_MAX_TAGS]);

/// A grid's userdata, with no grid in it yet.
grid_box *push_grid_box(lua_State *L);
/// A whole number. One that is out of any grid's range stays out of it.
int check_cell_index(lua_State *L, int index, const char *name);
/// Raises for the cell whose i and j are at `index` and after it, of the grid at 1. `aside` follows the cell.
_Noreturn void fail_outside(lua_State *L, int index, const char *aside);
/// Costs are kept in 32 bits. The shortest decimal that has those bits is nearly always the number that was given.
double cost_as_given(double cost);
/// Reads `touch` and `partial` from an options table, which may be nil.
wend_goal_def check_goal(lua_State *L, int options);

/// Reads the list of points at `index` into `small` if they fit, else into a userdata. It leaves values on the stack.
const wend_point *check_points(lua_State *L, int index, wend_point *small, size_t small_count, size_t *count);
/// The same for the goals of a question, of which there may be none.
const wend_point *check_goals(lua_State *L, int index, wend_point *small, size_t small_count, size_t *count);
/// Raises, naming the point, if wend_path_create has refused one.
void check_point_status(lua_State *L, wend_status status, const wend_point *points, size_t bad_point);

extern const luaL_Reg world_functions[], clock_functions[], agent_functions[], order_functions[], path_functions[],
    read_functions[], track_functions[], grid_functions[], group_functions[], roam_functions[], query_functions[],
    snapshot_functions[], spawn_functions[], reach_functions[], name_functions[], terrain_functions[],
    portal_functions[], question_functions[], capture_functions[], put_back_functions[], save_functions[],
    load_functions[];
/// Adds agent_get and agent_set, a function for each setting, to the table on top of the stack.
void add_agent_settings(lua_State *L);
/// Adds what a C host needs to the registry, and the functions for its agents to the table on top of the stack.
void add_bridge(lua_State *L);
int collect_world(lua_State *L);
int collect_path(lua_State *L);
int collect_grid(lua_State *L);
int collect_tracks(lua_State *L);
