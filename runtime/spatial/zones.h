// Zones, and who is in them.
#pragma once

#include "spatial/finder.h"

typedef struct wd_zone {
    uint64_t id;
    wd_region region;
} wd_zone;

typedef struct wd_occupant {
    uint64_t zone;
    wend_agent_id agent;
} wd_occupant;

typedef struct wd_zones {
    wd_array list;    ///< Of wd_zone, by id.
    wd_array members; ///< Of wd_occupant, by zone and then agent.
    wend_zone_id last_id;
    wd_array spare; ///< The next members. Not state.
} wd_zones;

/// After the agents have moved: raises the events. All or nothing, and harmless to repeat.
wend_status wd_watch_zones(wd_store *store, wd_zones *zones, wd_finder *finder);
uint64_t wd_zones_digest(const wd_zones *zones, uint64_t digest);
void wd_zones_free(wd_heap *heap, wd_zones *zones);

/// Whether an edit may have changed who is in them.
static inline bool wd_zones_are_stale(const wd_store *store, const wd_zones *zones)
{
    return zones->list.count > 0 && store->zones_are_stale;
}

/// Whether the next tick could raise an event. An agent that moves between its decisions has an order.
static inline bool wd_zones_need_tick(const wd_store *store, const wd_zones *zones)
{
    return zones->list.count > 0 && (store->zones_are_stale || store->busy > 0);
}
