// What courses lead to. A path counts by its content: a snapshot holds each once, however many copies there are, and
// courses name it by its number, in order of first use.
#include "agents/path.h"
#include "agents/walk_agents.h"
#include "base/random.h"

#define POINTS WD_VALUES(vec, point, 0, WD_UNCHECKED)
#define COUNTS WD_VALUES(uint32_t, points, 1, WD_RANGE(1, WEND_MAX_PATH_POINTS))

#define HOP(F)                                                                                                         \
    F(uint32_t, path, 0, WD_ANY)                                                                                       \
    F(uint32_t, point, 0, WD_RANGE(1, WEND_MAX_PATH_POINTS)) F(uint32_t, portal, 0, WD_RANGE(1, UINT32_MAX))
WD_RECORD(hop, HOP)

typedef struct path_list {
    wd_walk *walk;
    wd_heap *heap;
    wd_array paths, counts; ///< Of wend_path * and uint32_t, by number. The courses hold the shares.
    wd_array buckets;       ///< Of uint32_t, by digest: a number plus 1.
    wd_array hops;          ///< Of hop, in order.
    size_t hops_read;
} path_list;

static bool has_points(const wend_path *path, const void *points, uint32_t count)
{
    return path->count == count && memcmp(path->points, points, count * sizeof(wend_point)) == 0;
}

static void digest_target(wd_walk *walk, const wd_course *course)
{
    vec to = course->to.point;
    // Halves, which doubles hold exactly.
    if (wd_has_path(course)) to = (vec){(double)(course->to.path->digest >> 32), (uint32_t)course->to.path->digest};
    wd_walk_rows(walk, &to, 1);
}

static void digest_targets(wd_walk *walk, const wd_store *store)
{
    wd_open_table(walk, "agent.course", WD_VALUES(vec, to, 0, WD_ANY));
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (!store->drive[slot].despawned) digest_target(walk, &store->course[slot]);
    wd_open_table(walk, "queue.course", WD_VALUES(vec, to, 0, WD_ANY));
    for (uint32_t slot = 0; store->first_queued && slot < store->count; slot++)
        WD_EACH_QUEUED (queued, store, slot) digest_target(walk, &queued->order.course);
}

static void list_hops(path_list *list, const wend_path *path)
{
    for (uint32_t at = 0; at < path->count; at++)
        if (wd_hop_to(path, at) && wd_walk_on(list->walk, wd_array_reserve(list->heap, &list->hops, sizeof(hop), 1)))
            WD_PUSH(hop, list->hops) = (hop){(uint32_t)list->paths.count, at, wd_hop_to(path, at)};
}

// Writes its points if it is new.
static uint32_t number_of(path_list *list, wend_path *path)
{
    for (uint64_t probe = wd_mix(path->digest);; probe++) {
        uint32_t *bucket = &WD_ITEMS(uint32_t, list->buckets)[probe & (list->buckets.count - 1)];
        if (*bucket == 0) {
            char *room = wd_add_rows(list->walk, path->count);
            if (room) memcpy(room, path->points, path->count * sizeof(wend_point));
            WD_PUSH(uint32_t, list->counts) = path->count;
            if (path->has_hops) list_hops(list, path);
            WD_PUSH(wend_path *, list->paths) = path;
            *bucket = (uint32_t)list->paths.count;
        }
        const wend_path *known = WD_ITEMS(wend_path *, list->paths)[*bucket - 1];
        if (known == path || (known->digest == path->digest && has_points(known, path->points, path->count)))
            return *bucket - 1;
    }
}

// Patches the copy of a course, if there is one.
static void write_target(path_list *list, const wd_course *course, char *copies, size_t index)
{
    uint64_t number[2] = {wd_has_path(course) ? number_of(list, course->to.path) : 0};
    if (!copies) return;
    char *copy = copies + index * sizeof *course;
    if (wd_has_path(course)) memcpy(copy + offsetof(wd_course, to), number, sizeof number);
    copy[offsetof(wd_course, listeners)] = (char)(course->listeners & WD_ORDER_LISTENS);
}

static wend_status write_targets(path_list *list, wd_store *store, char *written[2])
{
    size_t most = store->busy + store->queued.count, buckets = 2;
    while (buckets < 2 * most) buckets *= 2;
    WD_TRY(wd_array_reserve(&store->heap, &list->buckets, sizeof(uint32_t), buckets));
    WD_TRY(wd_array_reserve(&store->heap, &list->paths, sizeof(wend_path *), most));
    WD_TRY(wd_array_reserve(&store->heap, &list->counts, sizeof(uint32_t), most));
    memset(list->buckets.items, 0, (list->buckets.count = buckets) * sizeof(uint32_t));
    wd_open_table(list->walk, "path.point", POINTS);
    if (list->walk->writer.size > list->walk->writer.capacity) written[0] = written[1] = NULL;
    const wd_course *courses = store->course;
    const bool has_queues = store->first_queued;
    for (uint32_t slot = 0, count = store->count, waiting = 0; slot < count; slot++) {
        if (!has_queues && !wd_has_path(&courses[slot]) && !courses[slot].listeners) continue;
        wd_prefetch_path_after(store, slot);
        write_target(list, &courses[slot], written[0], slot);
        WD_EACH_QUEUED (queued, store, slot) write_target(list, &queued->order.course, written[1], waiting++);
    }
    wd_walk_array(list->walk, "path", COUNTS, &list->counts);
    wd_walk_array(list->walk, "path.hop", hop_schema(), &list->hops);
    return WEND_OK;
}

// The hops of the next path to be read.
static size_t count_hops(const path_list *list)
{
    size_t end = list->hops_read;
    while (end < list->hops.count && WD_ITEMS(hop, list->hops)[end].path == list->paths.count) end++;
    return end - list->hops_read;
}

static wend_status make_path(path_list *list, const char *bytes, size_t count, wend_path **out)
{
    size_t hops = count_hops(list);
    wend_path *path = wd_open_path(&list->heap->allocator, count, hops > 0);
    if (!path) return WEND_NO_MEMORY;
    memcpy(path->points, bytes, count * sizeof(wend_point));
    bool is_sound = true;
    for (size_t at = 0; at < count; at++) is_sound &= vec_is_within(path->points[at], WEND_MAX_COORDINATE);
    if (hops > 0) memset(wd_path_hops(path), 0, count * sizeof(wend_portal_id));
    for (; hops > 0; hops--) {
        const hop *one = WD_ITEMS(hop, list->hops) + list->hops_read++;
        is_sound = is_sound && one->point < count && !vec_equal(path->points[one->point - 1], path->points[one->point]);
        if (is_sound) wd_path_hops(path)[one->point] = one->portal;
    }
    wd_close_path(path);
    if (is_sound)
        *out = path;
    else
        wend_path_release(path);
    return wd_sound_if(is_sound);
}

static wend_status find_path(path_list *list, uint64_t number, wend_path *likely, wend_path **out)
{
    if (number < list->paths.count) {
        wd_path_retain(*out = WD_ITEMS(wend_path *, list->paths)[number]);
        return WEND_OK;
    }
    WD_REQUIRE(number == list->paths.count && number < list->counts.count);
    uint32_t count = WD_ITEMS(uint32_t, list->counts)[number];
    const char *points = wd_take_rows(list->walk, count);
    if (!points) return WEND_UNSOUND_SNAPSHOT;
    if (likely && !likely->has_hops && count_hops(list) == 0 && has_points(likely, points, count))
        wd_path_retain(*out = likely);
    else
        WD_TRY(make_path(list, points, count, out));
    WD_PUSH(wend_path *, list->paths) = *out;
    return WEND_OK;
}

// After a failure it leaves no path, so that only real ones are released.
static inline void read_target(path_list *list, wd_course *course, wend_path *likely)
{
    uint64_t number;
    if (!wd_has_path(course)) return;
    memcpy(&number, &course->to, sizeof number);
    if (!wd_has_read(list->walk) || !wd_walk_on(list->walk, find_path(list, number, likely, &course->to.path)))
        course->mode = WD_REST;
}

static void read_targets(path_list *list, wd_store *store, const wd_store *present)
{
    wd_walk_array(list->walk, "path", COUNTS, &list->counts);
    wd_walk_array(list->walk, "path.hop", hop_schema(), &list->hops);
    wd_walk_on(list->walk, wd_array_reserve(&store->heap, &list->paths, sizeof(wend_path *), list->counts.count));
    wd_open_table(list->walk, "path.point", POINTS);
    for (uint32_t slot = 0, twin = 0; slot < store->count; slot++) {
        while (twin < present->count && present->id[twin] < store->id[slot]) twin++;
        bool has_twin = twin < present->count && present->id[twin] == store->id[slot];
        const wd_course *now = has_twin ? &present->course[twin] : &store->blank.course;
        wd_prefetch_path_after(present, twin);
        if (now->listeners & WD_AGENT_LISTENS) store->course[slot].listeners |= WD_AGENT_LISTENS;
        read_target(list, &store->course[slot], wd_has_path(now) ? now->to.path : NULL);
        WD_EACH_QUEUED (queued, store, slot) read_target(list, &queued->order.course, NULL);
    }
}

void wd_walk_targets(wd_walk *walk, wd_store *store, const wd_store *present, char *written[2])
{
    path_list list = {.walk = walk, .heap = &store->heap};
    if (wd_is_abstract(walk)) digest_targets(walk, store);
    if (walk->mode == WD_WRITING) wd_walk_on(walk, write_targets(&list, store, written));
    if (wd_is_reading(walk)) read_targets(&list, store, present);
    WD_FREE_ARRAYS(&store->heap, &list.paths, &list.counts, &list.buckets, &list.hops);
}
