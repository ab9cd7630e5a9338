#include "spatial/zones.h"

#include "base/status.h"

static wend_status list_occupants(wd_store *store, wd_zones *zones, wd_finder *finder)
{
    zones->spare.count = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        const wd_region *region = (const wd_region *)zones->list.items + i;
        WD_TRY(wd_gather(store, finder, region));
        wd_sort_matches(&finder->matches, SIZE_MAX);
        WD_TRY(wd_array_reserve(&store->heap, &zones->spare, sizeof(wd_occupant), finder->matches.count));
        const wd_match *matches = finder->matches.items;
        for (size_t at = 0; at < finder->matches.count; at++)
            ((wd_occupant *)zones->spare.items)[zones->spare.count++] =
                (wd_occupant){region->zone, store->id[matches[at].slot]};
    }
    return WEND_OK;
}

static bool precedes(wd_occupant a, wd_occupant b) { return a.zone != b.zone ? a.zone < b.zone : a.agent < b.agent; }

// Counts the occupants that `others` lacks, and raises an event for each unless `events` is NULL.
static size_t tell_missing(const wd_array *occupants, const wd_array *others, wend_event_kind kind, wd_events *events)
{
    const wd_occupant *list = occupants->items, *other = others->items;
    size_t missing = 0;
    for (size_t i = 0, at = 0; i < occupants->count; i++) {
        while (at < others->count && precedes(other[at], list[i])) at++;
        if (at < others->count && !precedes(list[i], other[at])) continue;
        missing++;
        if (events) wd_events_raise(events, (wend_event){list[i].agent, 0, kind, (uint32_t)list[i].zone});
    }
    return missing;
}

static size_t tell_changes(const wd_zones *zones, wd_events *events)
{
    size_t left = tell_missing(&zones->occupants, &zones->spare, WEND_EVENT_LEAVE, events);
    return left + tell_missing(&zones->spare, &zones->occupants, WEND_EVENT_ENTER, events);
}

wend_status wd_watch_zones(wd_store *store, wd_zones *zones, wd_finder *finder)
{
    if (zones->list.count == 0) return WEND_OK;
    WD_TRY(list_occupants(store, zones, finder));
    size_t changes = tell_changes(zones, NULL);
    if (changes > 0) {
        WD_TRY(wd_events_reserve(&store->events, &store->heap, changes));
        tell_changes(zones, &store->events);
        wd_array old = zones->occupants;
        zones->occupants = zones->spare;
        zones->spare = old;
    }
    store->zones_are_stale = false;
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
    WD_FREE_ARRAYS(heap, &zones->list, &zones->occupants, &zones->spare);
}
