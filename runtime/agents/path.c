#include "agents/path.h"

#include "base/heap.h"
#include "base/random.h"
#include "base/vec.h"

static size_t size_for(size_t count, bool has_hops)
{
    return sizeof(wend_path) + count * (sizeof(wend_point) + sizeof(double) + has_hops * sizeof(wend_portal_id));
}

wend_path *wd_open_path(const wend_allocator *allocator, size_t count, bool has_hops)
{
    wd_heap heap = wd_heap_make(allocator);
    wend_path *path = wd_resize(&heap, NULL, 0, size_for(count, has_hops));
    if (!path) return NULL;
    path->allocator = heap.allocator;
    atomic_init(&path->shares, 1);
    path->count = (uint32_t)count;
    path->has_hops = has_hops;
    return path;
}

void wd_close_path(wend_path *path)
{
    const wend_point *points = path->points;
    path->digest = wd_digest(path->count, points, path->count * sizeof *points);
    if (path->has_hops)
        path->digest = wd_digest(path->digest, wd_path_hops(path), path->count * sizeof(wend_portal_id));
    double *distances = (double *)wd_path_distances(path);
    distances[0] = 0;
    for (size_t i = 1; i < path->count; i++)
        distances[i] = distances[i - 1] + (wd_hop_to(path, i) ? 0 : vec_distance(points[i], points[i - 1]));
}

wend_status wend_path_create(const wend_point *points, size_t count, const wend_allocator *allocator, wend_path **out,
                             size_t *bad_point)
{
    if (!out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    if (count == 0) return WEND_EMPTY_PATH;
    if (count > WEND_MAX_PATH_POINTS) return WEND_TOO_MANY_POINTS;
    if (!points) return WEND_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        wend_status status = check_point(points[i]);
        if (status == WEND_OK) continue;
        if (bad_point) *bad_point = i;
        return status;
    }
    wend_path *path = wd_open_path(allocator, count, false);
    if (!path) return WEND_NO_MEMORY;
    memcpy(path->points, points, count * sizeof *points);
    wd_close_path(path);
    *out = path;
    return WEND_OK;
}

void wd_path_retain(wend_path *path) { atomic_fetch_add(&path->shares, 1); }

void wend_path_release(wend_path *path)
{
    if (!path || atomic_fetch_sub(&path->shares, 1) > 1) return;
    wd_heap heap = wd_heap_make(&path->allocator);
    wd_free(&heap, path, size_for(path->count, path->has_hops));
}

double wd_path_share(wend_path *path)
{
    return (double)size_for(path->count, path->has_hops) / atomic_load(&path->shares);
}

size_t wend_path_count(const wend_path *path) { return path->count; }
const wend_point *wend_path_points(const wend_path *path) { return path->points; }
double wend_path_length(const wend_path *path) { return wd_path_distances(path)[path->count - 1]; }
wend_portal_id wend_path_portal(const wend_path *path, size_t index) { return wd_hop_to(path, index); }
