// Bulk reads, into a table or into memory for the FFI to copy.
#include "objects.h"

enum { MOST_FIELDS = 16, CHUNK_VALUES = 1536, PIECE_VALUES = 6144 };
enum { WORLD = 1, FIELDS, TAG, OUT, AFTER, AS_FLOATS };

typedef struct request {
    wend_field fields[MOST_FIELDS];
    size_t count;
    const char *tag;
    wend_agent_id after;
} request;

static void check_request(lua_State *L, request *wanted)
{
    static const char *const names[] = {"id", "x", "y", "heading", "vx", "vy", "radius", "speed", NULL};
    luaL_checktype(L, FIELDS, LUA_TTABLE);
    wanted->count = lua_rawlen(L, FIELDS);
    if (wanted->count == 0 || wanted->count > MOST_FIELDS) fail(L, "fields must list 1 to %d names", MOST_FIELDS);
    for (size_t i = 0; i < wanted->count; i++) {
        lua_rawgeti(L, FIELDS, (int)i + 1);
        wanted->fields[i] = (wend_field)luaL_checkoption(L, -1, NULL, names);
        lua_pop(L, 1);
    }
    wanted->tag = optional_tag(L, TAG);
    wanted->after = 0;
    (void)wend_world_prepare_reads(check_world(L, WORLD)); // With no memory for that, it is only slower.
}

// Returns the number of values that it read.
static size_t read_chunk(const wend_world *world, request *wanted, double *values)
{
    return wanted->count * wend_world_read(world, wanted->fields, wanted->count, wanted->tag, &wanted->after, values,
                                           CHUNK_VALUES / wanted->count);
}

// (world, fields, tag, table) -> agents
static int read_table(lua_State *L)
{
    request wanted;
    double values[CHUNK_VALUES];
    check_request(L, &wanted);
    luaL_checktype(L, OUT, LUA_TTABLE);
    int written = 0;
    for (size_t count; (count = read_chunk(check_world(L, WORLD), &wanted, values)) > 0;) {
        for (size_t i = 0, field = 0; i < count; i++, field = field + 1 == wanted.count ? 0 : field + 1) {
            if (wanted.fields[field] == WEND_FIELD_ID)
                lua_pushinteger(L, (lua_Integer)values[i]);
            else
                lua_pushnumber(L, values[i]);
            lua_rawseti(L, OUT, ++written);
        }
    }
    truncate_list(L, OUT, (size_t)written);
    lua_pushinteger(L, written / (int)wanted.count);
    return 1;
}

// (world, fields, tag, scratch or nil, the id to begin after, as_floats) -> scratch, values, last id, values of all
// No address from a script is ever written to.
static int read_piece(lua_State *L)
{
    request wanted;
    check_request(L, &wanted);
    wanted.after = (wend_agent_id)check_whole(L, AFTER, "after");
    void *out = check_scratch(L, OUT, PIECE_VALUES * sizeof(double));
    const wend_world *world = check_world(L, WORLD);
    size_t written = 0;
    if (lua_toboolean(L, AS_FLOATS)) {
        double values[CHUNK_VALUES];
        for (size_t count; written <= PIECE_VALUES && (count = read_chunk(world, &wanted, values)) > 0;
             written += count)
            for (size_t i = 0; i < count; i++) ((float *)out)[written + i] = (float)values[i];
    } else {
        written = wanted.count * wend_world_read(world, wanted.fields, wanted.count, wanted.tag, &wanted.after, out,
                                                 PIECE_VALUES / wanted.count);
    }
    lua_pushvalue(L, OUT);
    lua_pushinteger(L, (lua_Integer)written);
    lua_pushinteger(L, (lua_Integer)wanted.after);
    lua_pushinteger(L, (lua_Integer)wend_world_count(world, wanted.tag) * (lua_Integer)wanted.count);
    return 4;
}
_Static_assert(CHUNK_VALUES <= PIECE_VALUES, "floats have room for a chunk beyond a piece");

const luaL_Reg read_functions[] = {{"read_table", read_table}, {"read_piece", read_piece}, {NULL, NULL}};
