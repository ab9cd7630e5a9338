#include "spatial/zones.h"

#include "base/random.h"
#include "base/status.h"

static wend_status list_members(wd_store *store, wd_zones *zones, wd_finder *finder)
{
    zones->spare.count = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        const wd_zone *zone = (const wd_zone *)zones->list.items + i;
        WD_TRY(wd_gather(store, finder, &zone->region));
        wd_sort_matches(&finder->matches, SIZE_MAX);
        WD_TRY(wd_array_reserve(&store->heap, &zones->spare, sizeof(wd_occupant), finder->matches.count));
        const wd_match *matches = finder->matches.items;
        for (size_t at = 0; at < finder->matches.count; at++)
            ((wd_occupant *)zones->spare.items)[zones->spare.count++] =
                (wd_occupant){zone->id, store->id[matches[at].slot]};
    }
    return WEND_OK;
}

static bool precedes(wd_occupant a, wd_occupant b) { return a.zone != b.zone ? a.zone < b.zone : a.agent < b.agent; }

// Counts the members that `others` lacks, and raises an event for each unless `events` is NULL.
static size_t tell_missing(const wd_array *members, const wd_array *others, wend_event_kind kind, wd_events *events)
{
    const wd_occupant *list = members->items, *other = others->items;
    size_t missing = 0;
    for (size_t i = 0, at = 0; i < members->count; i++) {
        while (at < others->count && precedes(other[at], list[i])) at++;
        if (at < others->count && !precedes(list[i], other[at])) continue;
        missing++;
        if (events) wd_events_raise(events, (wend_event){list[i].agent, 0, kind, (uint32_t)list[i].zone});
    }
    return missing;
}

static size_t tell_changes(const wd_zones *zones, wd_events *events)
{
    size_t left = tell_missing(&zones->members, &zones->spare, WEND_EVENT_LEAVE, events);
    return left + tell_missing(&zones->spare, &zones->members, WEND_EVENT_ENTER, events);
}

wend_status wd_watch_zones(wd_store *store, wd_zones *zones, wd_finder *finder)
{
    if (zones->list.count == 0) return WEND_OK;
    WD_TRY(list_members(store, zones, finder));
    size_t changes = tell_changes(zones, NULL);
    if (changes > 0) {
        WD_TRY(wd_events_reserve(&store->events, &store->heap, changes));
        tell_changes(zones, &store->events);
        wd_array old = zones->members;
        zones->members = zones->spare;
        zones->spare = old;
    }
    store->zones_are_stale = false;
    return WEND_OK;
}

uint64_t wd_zones_digest(const wd_zones *zones, uint64_t digest)
{
    if (zones->last_id == 0) return digest;
    digest = wd_digest(wd_digest_word(digest, zones->last_id), zones->list.items, zones->list.count * sizeof(wd_zone));
    return wd_digest(digest, zones->members.items, zones->members.count * sizeof(wd_occupant));
}

void wd_zones_free(wd_heap *heap, wd_zones *zones)
{
    wd_array_free(heap, &zones->list, sizeof(wd_zone));
    wd_array_free(heap, &zones->members, sizeof(wd_occupant));
    wd_array_free(heap, &zones->spare, sizeof(wd_occupant));
}
