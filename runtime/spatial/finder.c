#include "spatial/finder.h"

#include "agents/changes.h"
#include "agents/position.h"
#include "base/sort.h"
#include "base/status.h"

enum { SCANS_AN_INDEX_COSTS = 4, FEWEST_TO_INDEX = 32 };

wend_status wd_make_region(const wend_area *area, wd_region *out)
{
    if (!area || (unsigned)area->shape > WEND_BOX) return WEND_BAD_ARGUMENT;
    vec at = {area->x, area->y};
    WD_TRY(check_point(at));
    if (area->shape == WEND_CIRCLE) {
        *out = (wd_region){at, at, area->radius, 0, 0};
        return area->radius >= 0 ? WEND_OK : WEND_BAD_AREA;
    }
    *out = (wd_region){at, {at.x + area->width, at.y + area->height}, -1, 0, 0};
    bool is_sound = area->width >= 0 && area->height >= 0 && isfinite(area->width) && isfinite(area->height);
    return is_sound ? WEND_OK : WEND_BAD_AREA;
}

static bool contains(const wd_region *region, vec point)
{
    if (region->radius < 0)
        return in_range(point.x, region->low.x, region->high.x) && in_range(point.y, region->low.y, region->high.y);
    vec way = vec_sub(point, region->low);
    return vec_dot(way, way) <= region->radius * region->radius;
}

static double radius_of(const wd_store *store, uint32_t slot)
{
    return wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]);
}

static bool meets(const wd_region *region, vec point, double radius)
{
    vec way = vec_sub(point, vec_lesser(vec_greater(point, region->low), region->high));
    double reach = greater(region->radius, 0) + radius;
    return vec_dot(way, way) <= reach * reach;
}

static inline bool is_in(const wd_store *store, const wd_region *region, bool by_disc, uint32_t slot, vec point)
{
    return by_disc ? meets(region, point, radius_of(store, slot)) : contains(region, point);
}

static bool qualifies(const wd_store *store, const wd_region *region, uint32_t slot)
{
    return region->tags ? (wd_tags_of(store, slot) & region->tags) != 0 : !store->drive[slot].despawned;
}

static void drop_if_stale(wd_store *store, wd_finder *finder)
{
    uint64_t removed = store->next_id - store->count;
    if (!store->places_changed && finder->tick == store->tick && finder->removed == removed) return;
    store->places_changed = false;
    finder->tick = store->tick;
    finder->removed = removed;
    finder->points.count = finder->looks = 0;
}

// Rows as high as the region that tipped the balance are about right for those that follow. With no memory for an
// index, the finder goes on without.
static void build(wd_store *store, wd_finder *finder, double row_height)
{
    finder->points.count = finder->looks = 0;
    if (wd_array_reserve(&store->heap, &finder->points, sizeof(vec), store->count) != WEND_OK) return;
    finder->largest = -1;
    vec *points = finder->points.items;
    for (uint32_t slot = 0; slot < store->count; slot++) points[slot] = wd_position_at(store, slot);
    if (wd_index_build(&store->heap, NULL, &finder->index, points, store->count, row_height) == WEND_OK)
        finder->points.count = store->count;
}

static wend_status add_match(wd_heap *heap, wd_array *matches, uint32_t slot)
{
    if (matches->count == matches->capacity) WD_TRY(wd_array_reserve(heap, matches, sizeof(wd_match), 1));
    ((wd_match *)matches->items)[matches->count++] = (wd_match){0, slot};
    return WEND_OK;
}

static double largest_radius(const wd_store *store, wd_finder *finder)
{
    if (finder->largest >= 0) return finder->largest;
    for (uint32_t slot = 0; slot < finder->points.count; slot++)
        finder->largest = greater(finder->largest, radius_of(store, slot));
    return finder->largest;
}

static wend_status gather_indexed(wd_store *store, wd_finder *finder, const wd_region *region, bool by_disc)
{
    double reach = greater(region->radius, 0) + (by_disc ? largest_radius(store, finder) : 0);
    reach = reach * (1 + 0x1p-40) + 1e-150; // More than the tests can round away.
    vec margin = {reach, reach};
    wd_index_walk walk = wd_index_begin(&finder->index, vec_sub(region->low, margin), vec_add(region->high, margin));
    for (uint32_t slot; wd_index_next(&finder->index, &walk, &slot);)
        if (is_in(store, region, by_disc, slot, WD_ITEMS(vec, finder->points)[slot]) && qualifies(store, region, slot))
            WD_TRY(add_match(&store->heap, &finder->matches, slot));
    return WEND_OK;
}

// A few questions are cheaper to answer by looking at everyone, and so are the agents spawned since the last build.
static inline wend_status gather(wd_store *store, wd_finder *finder, const wd_region *region, bool by_disc)
{
    drop_if_stale(store, finder);
    finder->matches.count = 0;
    uint32_t slot = 0;
    if (region->radius < INFINITY && store->count >= FEWEST_TO_INDEX) {
        double height = region->radius < 0 ? 0.5 * (region->high.y - region->low.y) : region->radius;
        if (by_disc) height = greater(height, radius_of(store, 0));
        if (height > 1e-100 && finder->looks >= (uint64_t)SCANS_AN_INDEX_COSTS * store->count)
            build(store, finder, lesser(height, WEND_MAX_COORDINATE));
        slot = (uint32_t)finder->points.count;
        if (slot > 0) WD_TRY(gather_indexed(store, finder, region, by_disc));
        finder->looks += store->count - slot;
    }
    for (; slot < store->count; slot++)
        if (qualifies(store, region, slot) && is_in(store, region, by_disc, slot, wd_position_at(store, slot)))
            WD_TRY(add_match(&store->heap, &finder->matches, slot));
    return WEND_OK;
}

wend_status wd_gather(wd_store *store, wd_finder *finder, const wd_region *region)
{
    return gather(store, finder, region, false);
}

wend_status wd_gather_touching(wd_store *store, wd_finder *finder, const wd_region *region)
{
    return gather(store, finder, region, true);
}

static bool precedes(const void *first, const void *second)
{
    const wd_match *a = first, *b = second;
    return a->key != b->key ? a->key < b->key : a->slot < b->slot;
}

void wd_sort_matches(wd_array *matches, size_t limit)
{
    size_t all = matches->count;
    matches->count = limit < all ? limit : all;
    wd_sort(matches->items, all, matches->count, sizeof(wd_match), precedes);
}

void wd_finder_free(wd_heap *heap, wd_finder *finder)
{
    WD_FREE_ARRAYS(heap, &finder->index.entries, &finder->index.spare, &finder->points, &finder->matches, &finder->ids);
}
