// The names of terrains and classes, and errors that suggest the right one.
#pragma once

#include "args.h"

/// A copy, because any Lua allocation may run a finalizer that edits the table or the grid that a name came from.
typedef struct short_name {
    char text[WEND_MAX_NAME + 1];
} short_name;

/// `what` is "terrain" or "class".
short_name check_name(lua_State *L, int index, const char *what);
/// Empty for nil.
short_name optional_class(lua_State *L, int index);
/// Reads the field `class` of an options table, which may itself be nil.
short_name class_field(lua_State *L, int table);
static inline const char *name_or_null(const short_name *name) { return name->text[0] ? name->text : NULL; }
/// Empty for NULL.
short_name copy_name(const char *text);
/// Pushes nil for NULL.
int push_name(lua_State *L, const char *text);

/// These raise unless the grid, which may be NULL, has that name. NULL is anyone's class.
void check_has_terrain(lua_State *L, const wend_grid *grid, const char *terrain);
void check_has_class(lua_State *L, const wend_grid *grid, const char *class_name);
/// As check_status, but names the class if that is what the grid lacks.
void check_class_status(lua_State *L, wend_status status, const wend_grid *grid, const char *class_name);
/// Raises if the table has any key but these, whose list ends with NULL.
void check_keys(lua_State *L, int table, const char *what, const char *const *keys);
