// Zones, and who is in them. They look only at the agents that agents/watchlist.h says are due.
#pragma once

#include "spatial/finder.h"
#include "state/walk.h"

#define WD_OCCUPANT(F) F(uint64_t, zone, 0, WD_ANY) F(wend_agent_id, agent, 0, WD_ANY)
WD_RECORD(wd_occupant, WD_OCCUPANT)

#define WD_ZONES(F) F(wend_zone_id, last_id, 0, WD_ANY)
typedef struct wd_zones {
    WD_ZONES(WD_MEMBER)
    wd_array list;      ///< Of wd_region, by zone.
    wd_array occupants; ///< Of wd_occupant, by zone and then agent.

    // These follow from the state.
    wd_tree tree;             ///< Of the list. Empty once that has lost a zone.
    wend_zone_id last_known;  ///< The last that the agents' clearings allow for.
    wd_array present, former; ///< The occupants among those that are looked at in a tick, and as they were.
    wd_array spare;           ///< The next occupants.
} wd_zones;
WD_SCHEMA(wd_zones, WD_ZONES)

/// After the agents have moved: raises the events. All or nothing, and harmless to repeat.
wend_status wd_watch_zones(wd_store *store, wd_zones *zones);
wend_status wd_remove_zone(wd_store *store, wd_zones *zones, wend_zone_id zone);
void wd_walk_zones(wd_walk *walk, wd_zones *zones, const wd_store *store);
void wd_zones_free(wd_heap *heap, wd_zones *zones);
