#include "spatial/finder.h"

#include "agents/changes.h"
#include "agents/position.h"
#include "base/sort.h"
#include "base/status.h"

#define COST_OF_TAGS 0.125 // Looking at those of an agent, against working out its place.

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

bool wd_region_contains(const wd_region *region, vec point)
{
    if (region->radius < 0)
        return in_range(point.x, region->low.x, region->high.x) && in_range(point.y, region->low.y, region->high.y);
    vec way = vec_sub(point, region->low);
    return vec_dot(way, way) <= region->radius * region->radius;
}

typedef struct search {
    wd_store *store;
    wd_wanted wanted;
    double reach_square; ///< Of the furthest that a match can be from the region's box.
    wd_match worst;      ///< Of the best so far, once there are enough.
    wd_array *matches;
    wend_status status;
} search;

static inline bool has_tags(const wd_wanted *wanted, uint64_t any, uint64_t all)
{
    return (!wanted->region.tags || (any & wanted->region.tags)) && (any & wanted->all_tags) == wanted->all_tags &&
           !(all & wanted->no_tags);
}

static inline double key_of(const wd_wanted *wanted, wd_bounds bounds)
{
    return wanted->by_distance ? wd_bounds_square(bounds, (wd_bounds){wanted->centre, wanted->centre}) : 0;
}

static inline bool may_match(void *context, const wd_summary *summary)
{
    const search *job = context;
    const wd_wanted *wanted = &job->wanted;
    if (!has_tags(wanted, summary->any_tags, summary->all_tags)) return false;
    if (wd_bounds_square(summary->bounds, (wd_bounds){wanted->region.low, wanted->region.high}) > job->reach_square)
        return false;
    if (!wanted->limit) return true;
    double square = key_of(wanted, summary->bounds);
    return square < job->worst.key || (square == job->worst.key && summary->first < job->worst.slot);
}

static bool is_in(const wd_store *store, const wd_wanted *wanted, uint32_t slot, vec point)
{
    const wd_region *region = &wanted->region;
    if (!wanted->by_disc) return wd_region_contains(region, point);
    double reach = greater(region->radius, 0) + wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]);
    return wd_bounds_square((wd_bounds){region->low, region->high}, (wd_bounds){point, point}) <= reach * reach;
}

static void consider(void *context, const wd_summary *item)
{
    search *job = context;
    const wd_wanted *wanted = &job->wanted;
    wd_array *matches = job->matches;
    if (job->status != WEND_OK || item->first == wanted->except) return;
    if (!is_in(job->store, wanted, item->first, item->bounds.low)) return;
    if (matches->count == matches->capacity)
        job->status = wd_array_reserve(&job->store->heap, matches, sizeof(wd_match), 1);
    if (job->status != WEND_OK) return;
    WD_PUSH(wd_match, *matches) = (wd_match){key_of(wanted, item->bounds), item->first};
    if (wanted->limit && matches->count == (job->worst.slot == WD_NO_SLOT ? 1 : 2) * wanted->limit) {
        wd_sort_matches(matches, wanted->limit);
        job->worst = WD_ITEMS(wd_match, *matches)[wanted->limit - 1];
    }
}

// Returns what that has cost, in looks at a place.
static double look_at_all(search *job)
{
    const wd_store *store = job->store;
    const wd_wanted wanted = job->wanted;
    uint32_t slot = 0, places = 0;
    for (; slot < store->count; slot++) {
        uint64_t tags = wd_tags_of(store, slot);
        if (!has_tags(&wanted, tags, tags) || store->drive[slot].despawned) continue;
        if (job->worst.slot != WD_NO_SLOT && !wanted.by_distance) break;
        places++;
        wd_summary item = wd_summary_of(store, slot, wd_position_at(store, slot));
        if (may_match(job, &item)) consider(job, &item);
    }
    return places + slot * COST_OF_TAGS;
}

wend_status wd_gather_wanted(wd_store *store, wd_finder *finder, const wd_wanted *wanted)
{
    search job = {store, *wanted, INFINITY, {INFINITY, WD_NO_SLOT}, &finder->matches, WEND_OK};
    finder->matches.count = 0;
    double reach = greater(wanted->region.radius, 0);
    if (!wanted->by_disc) job.reach_square = reach * reach;
    if (wanted->limit >= store->count) job.wanted.limit = 0;
    bool wants_everyone = reach == INFINITY && !wanted->region.tags && !wanted->all_tags && !wanted->by_distance;
    if (wants_everyone || !wd_forest_prepare(store, &finder->forest)) {
        double cost = look_at_all(&job);
        finder->forest.wasted += greater(cost - (double)finder->matches.count, 0);
        return job.status;
    }
    if (wanted->by_disc) reach += wd_largest_radius(store, &finder->forest);
    job.reach_square = reach * reach;
    for (int tree = WD_TREES; tree-- > 0;)
        if (finder->forest.trees[tree].items.count > 0)
            wd_tree_search(&finder->forest.trees[tree], wanted->centre, &job, may_match, consider);
    return job.status;
}

wend_status wd_gather(wd_store *store, wd_finder *finder, const wd_region *region)
{
    return wd_gather_wanted(store, finder,
                            &(wd_wanted){.region = *region, .except = WD_NO_SLOT, .centre = region->low});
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
    wd_forest_free(heap, &finder->forest);
    WD_FREE_ARRAYS(heap, &finder->matches, &finder->ids);
}
