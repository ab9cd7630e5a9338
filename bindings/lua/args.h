// Reading arguments, and raising errors that name the cause.
#pragma once

#include "compat.h"
#include "wend/wend.h"

#define SCRATCH_TYPE "wend.scratch"

/// As luaL_error, but blames the nearest line of the user's code.
_Noreturn void fail(lua_State *L, const char *format, ...);
/// Raises unless the status is WEND_OK.
void check_status(lua_State *L, wend_status status);
/// Pushes and returns a short description of a value, for a message.
const char *describe(lua_State *L, int index);

/// Strings that look like numbers are refused.
double check_number(lua_State *L, int index, const char *name);
double optional_number(lua_State *L, int index, const char *name, double otherwise);
/// Whole, and exact in a double, so the same on both VMs.
int64_t check_whole(lua_State *L, int index, const char *name);
bool optional_boolean(lua_State *L, int index, const char *name, bool otherwise);
const char *check_tag(lua_State *L, int index);
const char *optional_tag(lua_State *L, int index);

/// These read a field of an options table, which may itself be nil.
void push_field(lua_State *L, int table, const char *name);
double number_field(lua_State *L, int table, const char *name, double otherwise);
int64_t whole_field(lua_State *L, int table, const char *name, int64_t otherwise);
bool boolean_field(lua_State *L, int table, const char *name, bool otherwise);

void *check_object(lua_State *L, int index, const char *type, const char *what);
/// A zeroed userdata with that type's metatable.
void *push_object(lua_State *L, size_t size, const char *type);
/// The scratch userdata at `index`, which it replaces with a new one unless it holds `size` bytes. A number
/// in its place is the size that will probably be needed.
void *check_scratch(lua_State *L, int index, size_t size);
/// Clears what a reused list holds beyond `count`.
void truncate_list(lua_State *L, int list, size_t count);
int push_point(lua_State *L, wend_point point);
/// Pushes {{x, y}, ...}.
void push_points(lua_State *L, const wend_point *points, size_t count);
/// Puts a portal's id in a point of the list on top of the stack. Does nothing, and returns false, for 0.
bool mark_hop(lua_State *L, size_t index, wend_portal_id portal);
