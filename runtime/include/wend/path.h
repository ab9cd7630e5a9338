/// Paths: immutable lists of points that any number of agents, in any worlds and threads, may share.
#ifndef WEND_PATH_H
#define WEND_PATH_H

#include "base.h"

typedef struct wend_path wend_path;

/// Copies the points. `allocator` may be NULL, and must outlive the path. On WEND_BAD_X or WEND_BAD_Y, `*bad_point`
/// (if not NULL) is the point at fault, from 0.
WEND_API wend_status wend_path_create(const wend_point *points, size_t count, const wend_allocator *allocator,
                                      wend_path **out, size_t *bad_point);
/// Gives up the creator's share; orders that use the path keep it alive. NULL is allowed.
WEND_API void wend_path_release(wend_path *path);

WEND_API size_t wend_path_count(const wend_path *path);
WEND_API const wend_point *wend_path_points(const wend_path *path);
WEND_API double wend_path_length(const wend_path *path);

#endif
