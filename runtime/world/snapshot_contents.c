// Listing what a world holds, so that a host can match its own objects to a restored one.
#include "track/set.h"
#include "world/world.h"

static size_t add(wend_holding *out, size_t most, size_t count, wend_holding holding)
{
    if (count < most) out[count] = holding;
    return count + 1;
}

size_t wend_world_holdings(const wend_world *world, wend_holding *out, size_t most)
{
    const wd_store *store = &world->store;
    size_t count = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (store->gaps > 0 && store->drive[slot].despawned) continue;
        wend_agent_id id = store->id[slot];
        count = add(out, most, count, (wend_holding){id, 0});
        if (store->order_id[slot]) count = add(out, most, count, (wend_holding){id, store->order_id[slot]});
        if (store->queued.records.count == 0) continue;
        for (const wd_queued *queued = wd_first_queued(store, slot); queued; queued = wd_next_queued(store, queued))
            count = add(out, most, count, (wend_holding){id, queued->id});
    }
    return count;
}

const wend_event *wend_world_waiting_events(const wend_world *world, size_t *count)
{
    *count = world->store.events.waiting.count;
    return world->store.events.waiting.items;
}

wend_zone_id wend_world_next_zone(const wend_world *world, wend_zone_id after, wend_area *area, const char **tag)
{
    const wd_zone *zones = world->zones.list.items;
    size_t low = 0, high = world->zones.list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (zones[middle].id <= after)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == world->zones.list.count) return 0;
    const wd_region *region = &zones[low].region;
    vec size = vec_sub(region->high, region->low);
    *area = (wend_area){region->radius < 0 ? WEND_BOX : WEND_CIRCLE,
                        region->low.x,
                        region->low.y,
                        greater(region->radius, 0),
                        size.x,
                        size.y};
    *tag = region->tags ? world->store.tag_names.names[wd_lowest_bit(region->tags)] : NULL;
    return (wend_zone_id)zones[low].id;
}

wend_tracks *wend_world_next_tracks(const wend_world *world, uint64_t after)
{
    for (size_t i = 0; i < world->store.track_sets.count; i++)
        if (wd_track_sets(world)[i]->serial > after) return wd_track_sets(world)[i];
    return NULL;
}

uint64_t wend_tracks_id(const wend_tracks *tracks) { return tracks->serial; }
