#pragma once

#include "wend/path.h"

#include <stdatomic.h>

struct wend_path {
    wend_allocator allocator;
    uint64_t digest;
    atomic_uint shares;
    uint32_t count;
    wend_point points[]; ///< Followed by the distance along the path to each.
};

static inline const double *wd_path_distances(const wend_path *path)
{
    return (const double *)(path->points + path->count);
}

void wd_path_retain(wend_path *path);
/// Its bytes over the number of its holders.
double wd_path_share(wend_path *path);
