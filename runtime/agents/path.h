#pragma once

#include "wend/route.h"

#include <stdatomic.h>

struct wend_path {
    wend_allocator allocator;
    uint64_t digest;
    atomic_uint shares;
    uint32_t count;
    bool has_hops;
    wend_point points[]; ///< Followed by the distance along the path to each, and with hops by the portal to each.
};

static inline const double *wd_path_distances(const wend_path *path)
{
    return (const double *)(path->points + path->count);
}

static inline wend_portal_id *wd_path_hops(const wend_path *path)
{
    return (wend_portal_id *)(wd_path_distances(path) + path->count);
}
/// The portal that leads to that point, or 0.
static inline wend_portal_id wd_hop_to(const wend_path *path, size_t index)
{
    return path->has_hops && index < path->count ? wd_path_hops(path)[index] : 0;
}

/// A path is made in two steps, between which its points and any hops are written. NULL if there is no memory.
wend_path *wd_open_path(const wend_allocator *allocator, size_t count, bool has_hops);
void wd_close_path(wend_path *path);
void wd_path_retain(wend_path *path);
/// Its bytes over the number of its holders.
double wd_path_share(wend_path *path);
