#include "spatial/zones.h"

#include "agents/position.h"
#include "base/sort.h"
#include "base/status.h"
#include "spatial/clearing.h"

#define ANY_TAG UINT64_MAX // In the tree, for a zone that takes everyone.

static bool precedes(const void *first, const void *second)
{
    const wd_occupant *a = first, *b = second;
    return a->zone != b->zone ? a->zone < b->zone : a->agent < b->agent;
}

// The place that it has in the sorted list, or would have.
static size_t seek(const wd_array *occupants, wd_occupant one)
{
    size_t low = 0;
    for (size_t high = occupants->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_before = precedes(WD_ITEMS(wd_occupant, *occupants) + middle, &one);
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

static bool is_at(const wd_array *occupants, size_t at, wd_occupant one)
{
    return at < occupants->count && !precedes(&one, WD_ITEMS(wd_occupant, *occupants) + at);
}

/// At one agent.
typedef struct look {
    wd_heap *heap;
    wd_zones *zones;
    wend_agent_id agent;
    uint64_t tags;
    vec point;
    wd_bounds clearing;
    wend_status status;
} look;

static void note(look *job, wd_array *list, wd_occupant one)
{
    if (job->status == WEND_OK) job->status = wd_array_reserve(job->heap, list, sizeof one, 1);
    if (job->status == WEND_OK) WD_PUSH(wd_occupant, *list) = one;
}

static inline bool may_cut_clearing(void *context, const wd_summary *summary)
{
    const look *job = context;
    return (summary->any_tags == ANY_TAG || (summary->any_tags & job->tags)) &&
           wd_bounds_meet(summary->bounds, job->clearing);
}

static void note_if_present(void *context, const wd_summary *item)
{
    look *job = context;
    const wd_region *region = WD_ITEMS(wd_region, job->zones->list) + item->first;
    wd_cut_clearing(&job->clearing, job->point, region);
    if (wd_region_contains(region, job->point))
        note(job, &job->zones->present, (wd_occupant){region->zone, job->agent});
}

static inline bool is_round_point(void *context, const wd_summary *summary)
{
    const look *job = context;
    return wd_bounds_meet(summary->bounds, (wd_bounds){job->point, job->point});
}

static void note_if_former(void *context, const wd_summary *item)
{
    look *job = context;
    wd_occupant one = {WD_ITEMS(wd_region, job->zones->list)[item->first].zone, job->agent};
    if (is_at(&job->zones->occupants, seek(&job->zones->occupants, one), one)) note(job, &job->zones->former, one);
}

// Lists the zones that it is in and those that it was in, and gives it a new clearing.
static wend_status place_anew(wd_store *store, wd_zones *zones, uint32_t slot, vec point, bool is_known)
{
    wd_bounds *clearing = WD_ITEMS(wd_bounds, store->watchlist.clearings) + slot;
    look job = {&store->heap, zones, store->id[slot], wd_tags_of(store, slot), point, WD_EVERYWHERE, WEND_OK};
    if (!store->drive[slot].despawned) wd_tree_search(&zones->tree, point, &job, may_cut_clearing, note_if_present);
    if (is_known) { // All of its old clearing lies in the zones that it was in.
        job.point = vec_lesser(vec_greater(point, clearing->low), clearing->high);
        wd_tree_search(&zones->tree, job.point, &job, is_round_point, note_if_former);
    }
    *clearing = job.clearing;
    return job.status;
}

static wend_status look_at(wd_store *store, wd_zones *zones, uint32_t slot, bool is_known)
{
    uint64_t *due = WD_ITEMS(uint64_t, store->watchlist.dues) + slot;
    const vec point = wd_position_at(store, slot);
    if (*due == WD_HAS_CHANGED ||
        !wd_bounds_enclose(WD_ITEMS(wd_bounds, store->watchlist.clearings)[slot], (wd_bounds){point, point}))
        WD_TRY(place_anew(store, zones, slot, point, is_known));
    *due = wd_on_rail(&store->drive[slot]) ? wd_leaves_clearing(store, slot) : WD_NOT_DUE;
    if (*due <= store->tick) *due = store->tick + 1;
    return WEND_OK;
}

static wend_status index_zones(wd_store *store, wd_zones *zones)
{
    zones->tree.items.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &zones->tree.items, sizeof(wd_summary), zones->list.count));
    wd_bounds added = WD_NOWHERE;
    for (uint32_t at = 0; at < zones->list.count; at++) {
        const wd_region *region = WD_ITEMS(wd_region, zones->list) + at;
        wd_bounds bounds = wd_bounds_of(region);
        WD_PUSH(wd_summary, zones->tree.items) = (wd_summary){bounds, region->tags ? region->tags : ANY_TAG, 0, at};
        if (region->zone > zones->last_known) added = wd_bounds_union(added, bounds);
    }
    wd_watchlist *watchlist = &store->watchlist;
    for (uint32_t slot = 0; zones->last_known < zones->last_id && slot < watchlist->clearings.count; slot++)
        if (wd_bounds_meet(WD_ITEMS(wd_bounds, watchlist->clearings)[slot], added))
            wd_look_soon(watchlist, slot, WD_HAS_CHANGED);
    zones->last_known = zones->last_id;
    return wd_tree_build(&store->heap, &zones->tree);
}

static wend_status extend(wd_heap *heap, wd_array *array, size_t item_size, size_t count)
{
    WD_TRY(wd_array_reserve(heap, array, item_size, count - array->count));
    if (count > array->count)
        memset((char *)array->items + array->count * item_size, 0, (count - array->count) * item_size);
    array->count = count;
    return WEND_OK;
}

static wend_status look_at_those_due(wd_store *store, wd_zones *zones)
{
    wd_watchlist *watchlist = &store->watchlist;
    const uint32_t known = (uint32_t)watchlist->clearings.count, count = store->count;
    WD_TRY(extend(&store->heap, &watchlist->dues, sizeof(uint64_t), count));
    WD_TRY(extend(&store->heap, &watchlist->blocks, sizeof(uint64_t),
                  (count + WD_WATCHLIST_BLOCK - 1) / WD_WATCHLIST_BLOCK));
    WD_TRY(extend(&store->heap, &watchlist->clearings, sizeof(wd_bounds), count));
    if (known < count) wd_look_soon(watchlist, known, WD_HAS_CHANGED);
    uint64_t *dues = watchlist->dues.items, *blocks = watchlist->blocks.items, earliest = WD_NOT_DUE;
    const uint64_t tick = store->tick;
    for (uint32_t first = 0; first < count; first += WD_WATCHLIST_BLOCK, blocks++) {
        if (*blocks <= tick) {
            *blocks = WD_NOT_DUE;
            for (uint32_t slot = first; slot < first + WD_WATCHLIST_BLOCK && slot < count; slot++) {
                if (dues[slot] <= tick) WD_TRY(look_at(store, zones, slot, slot < known));
                *blocks = dues[slot] < *blocks ? dues[slot] : *blocks;
            }
        }
        earliest = *blocks < earliest ? *blocks : earliest;
    }
    watchlist->earliest = earliest;
    return WEND_OK;
}

// Sorts both, and takes out of them what they share.
static void keep_changes(wd_array *left, wd_array *entered)
{
    wd_occupant *old = left->items, *fresh = entered->items;
    const size_t olds = left->count, news = entered->count;
    wd_sort(old, olds, olds, sizeof *old, precedes);
    wd_sort(fresh, news, news, sizeof *fresh, precedes);
    left->count = entered->count = 0;
    for (size_t i = 0, j = 0; i < olds || j < news;) {
        if (j == news || (i < olds && precedes(&old[i], &fresh[j]))) {
            old[left->count++] = old[i++];
        } else if (i == olds || precedes(&fresh[j], &old[i])) {
            fresh[entered->count++] = fresh[j++];
        } else {
            i++;
            j++;
        }
    }
}

static void append(wd_array *to, const wd_array *from, size_t begin, size_t end)
{
    if (end <= begin) return;
    memcpy(WD_ITEMS(wd_occupant, *to) + to->count, WD_ITEMS(wd_occupant, *from) + begin,
           (end - begin) * sizeof(wd_occupant));
    to->count += end - begin;
}

static void apply_changes(wd_zones *zones, const wd_array *left, const wd_array *entered)
{
    const wd_occupant *old = left->items, *fresh = entered->items;
    size_t copied = 0;
    for (size_t i = 0, j = 0; i < left->count || j < entered->count;) {
        bool leaves = j == entered->count || (i < left->count && precedes(&old[i], &fresh[j]));
        wd_occupant one = leaves ? old[i++] : fresh[j++];
        size_t at = seek(&zones->occupants, one);
        append(&zones->spare, &zones->occupants, copied, at);
        if (!leaves) WD_PUSH(wd_occupant, zones->spare) = one;
        copied = at + leaves;
    }
    append(&zones->spare, &zones->occupants, copied, zones->occupants.count);
    wd_array before = zones->occupants;
    zones->occupants = zones->spare;
    zones->spare = before;
}

static void raise_all(wd_events *events, const wd_array *occupants, wend_event_kind kind)
{
    for (size_t i = 0; i < occupants->count; i++) {
        wd_occupant one = WD_ITEMS(wd_occupant, *occupants)[i];
        wd_events_raise(events, (wend_event){one.agent, 0, kind, (uint32_t)one.zone});
    }
}

static wend_status watch(wd_store *store, wd_zones *zones)
{
    wd_array *former = &zones->former, *present = &zones->present;
    former->count = present->count = zones->spare.count = 0;
    if (store->watchlist.clearings.count == 0) {
        WD_TRY(wd_array_reserve(&store->heap, former, sizeof(wd_occupant), zones->occupants.count));
        append(former, &zones->occupants, 0, zones->occupants.count);
    }
    if (zones->tree.items.count != zones->list.count) WD_TRY(index_zones(store, zones));
    WD_TRY(look_at_those_due(store, zones));
    keep_changes(former, present);
    if (former->count + present->count == 0) return WEND_OK;
    WD_TRY(wd_array_reserve(&store->heap, &zones->spare, sizeof(wd_occupant), zones->occupants.count + present->count));
    WD_TRY(wd_events_reserve(&store->events, &store->heap, former->count + present->count));
    raise_all(&store->events, former, WEND_EVENT_LEAVE);
    raise_all(&store->events, present, WEND_EVENT_ENTER);
    apply_changes(zones, former, present);
    return WEND_OK;
}

wend_status wd_watch_zones(wd_store *store, wd_zones *zones)
{
    wend_status status = watch(store, zones);
    if (status == WEND_OK) {
        store->zones_are_stale = false;
    } else {
        wd_forget_clearings(&store->watchlist);
        zones->tree.items.count = 0;
    }
    return status;
}

static void cut_out(wd_array *array, size_t item_size, size_t begin, size_t end)
{
    char *items = array->items;
    if (end > begin) memmove(items + begin * item_size, items + end * item_size, (array->count - end) * item_size);
    array->count -= end - begin;
}

wend_status wd_remove_zone(wd_store *store, wd_zones *zones, wend_zone_id zone)
{
    const wd_region *list = zones->list.items;
    size_t at = wd_seek_key(list, zones->list.count, sizeof *list, offsetof(wd_region, zone), zone);
    if (at == zones->list.count || list[at].zone != zone) return WEND_STALE_ID;
    cut_out(&zones->list, sizeof *list, at, at + 1);
    cut_out(&zones->occupants, sizeof(wd_occupant), seek(&zones->occupants, (wd_occupant){zone, 0}),
            seek(&zones->occupants, (wd_occupant){zone, UINT64_MAX}));
    zones->tree.items.count = 0;
    if (zones->list.count == 0) wd_forget_clearings(&store->watchlist);
    return WEND_OK;
}

static wend_status check_zones(const wd_zones *zones, const wd_store *store)
{
    const wd_region *list = zones->list.items;
    const wd_occupant *occupants = zones->occupants.items;
    size_t at = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        const wd_region *one = &list[i];
        WD_REQUIRE(one->zone > (i > 0 ? list[i - 1].zone : 0) && one->zone <= zones->last_id);
        WD_REQUIRE(one->radius == -1 ? one->high.x >= one->low.x && one->high.y >= one->low.y
                                     : one->radius >= 0 && vec_equal(one->low, one->high));
        WD_REQUIRE(wd_are_tags(&store->tag_names, one->tags) && (one->tags & (one->tags - 1)) == 0);
        for (wend_agent_id last = 0; at < zones->occupants.count && occupants[at].zone == one->zone;
             last = occupants[at++].agent)
            WD_REQUIRE(occupants[at].agent > last && occupants[at].agent < store->next_id);
    }
    return wd_sound_if(at == zones->occupants.count);
}

void wd_walk_zones(wd_walk *walk, wd_zones *zones, const wd_store *store)
{
    wd_walk_struct(walk, "zones", wd_zones_schema(), zones);
    wd_walk_array(walk, "zone", wd_region_schema(), &zones->list);
    wd_walk_array(walk, "zone.occupant", wd_occupant_schema(), &zones->occupants);
    if (wd_has_read(walk)) wd_walk_on(walk, check_zones(zones, store));
}

void wd_zones_free(wd_heap *heap, wd_zones *zones)
{
    WD_FREE_ARRAYS(heap, &zones->list, &zones->occupants, &zones->spare, &zones->present, &zones->former);
    WD_FREE_ARRAYS(heap, &zones->tree.items, &zones->tree.nodes);
}
