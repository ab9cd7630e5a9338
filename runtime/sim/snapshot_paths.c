#include "sim/snapshot_paths.h"

#include "base/random.h"

wend_status wd_path_numbers_make(wd_heap *heap, wd_path_numbers *numbers, size_t most)
{
    *numbers = (wd_path_numbers){.bucket_count = 2};
    while (numbers->bucket_count < 2 * most) numbers->bucket_count *= 2;
    numbers->buckets = wd_allocate_zeroed(heap, numbers->bucket_count * sizeof(uint32_t));
    return numbers->buckets ? wd_array_reserve(heap, &numbers->paths, sizeof(wend_path *), most) : WEND_NO_MEMORY;
}

void wd_path_numbers_free(wd_heap *heap, wd_path_numbers *numbers)
{
    wd_free(heap, numbers->buckets, numbers->bucket_count * sizeof(uint32_t));
    wd_array_free(heap, &numbers->paths, sizeof(wend_path *));
}

static bool has_points(const wend_path *path, const void *points, uint64_t count)
{
    return path->count == count && memcmp(path->points, points, path->count * sizeof(wend_point)) == 0;
}

static void write_path(wd_writer *writer, const wend_path *path)
{
    uint64_t count = path->count;
    char *room = wd_make_room(writer, sizeof count + path->count * sizeof(wend_point));
    if (!room) return;
    memcpy(room, &count, sizeof count);
    memcpy(room + sizeof count, path->points, path->count * sizeof(wend_point));
}

uint32_t wd_number_path(wd_writer *writer, wd_path_numbers *numbers, const wend_path *path)
{
    const wend_path **paths = (const wend_path **)numbers->paths.items;
    for (uint64_t probe = wd_mix(path->digest);; probe++) {
        uint32_t *bucket = &numbers->buckets[probe & (numbers->bucket_count - 1)];
        if (*bucket == 0) {
            write_path(writer, path);
            paths[numbers->paths.count++] = path;
            *bucket = (uint32_t)numbers->paths.count;
        }
        const wend_path *known = paths[*bucket - 1];
        if (known == path || (known->digest == path->digest && has_points(known, path->points, path->count)))
            return *bucket - 1;
    }
}

// The bytes of a snapshot need not be aligned for points.
static wend_status make_path(wd_heap *heap, const char *bytes, size_t count, wend_path **out)
{
    wend_point few[64];
    size_t size = count * sizeof(wend_point);
    wend_point *points = size <= sizeof few ? few : wd_resize(heap, NULL, 0, size);
    if (!points) return WEND_NO_MEMORY;
    wend_status status = wend_path_create(memcpy(points, bytes, size), count, &heap->allocator, out, NULL);
    if (points != few) wd_free(heap, points, size);
    return status == WEND_NO_MEMORY ? status : wd_sound_if(status == WEND_OK);
}

wend_status wd_link_path(wd_path_source *source, wd_order *order, wend_path *likely)
{
    uint64_t number = order->path_digest, count;
    order->path_digest = 0;
    if (number < source->paths.count) {
        wd_path_retain(order->path = ((wend_path **)source->paths.items)[number]);
        return WEND_OK;
    }
    WD_REQUIRE(number == source->paths.count);
    WD_TRY(wd_get(&source->section, &count, sizeof count));
    const char *points = wd_take(&source->section, count, sizeof(wend_point));
    if (!points) return WEND_UNSOUND_SNAPSHOT;
    if (source->paths.count == source->paths.capacity)
        WD_TRY(wd_array_reserve(source->heap, &source->paths, sizeof(wend_path *), 1));
    if (likely && has_points(likely, points, count))
        wd_path_retain(order->path = likely);
    else
        WD_TRY(make_path(source->heap, points, (size_t)count, &order->path));
    ((wend_path **)source->paths.items)[source->paths.count++] = order->path;
    return WEND_OK;
}
