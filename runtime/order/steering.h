// Steering orders. Before a tick, some of their agents think: each looks at the last tick's state, and leaves a stick,
// a point or a request for a route in its order. The tick then moves it like any other agent.
#pragma once

#include "base/workers.h"
#include "spatial/index.h"
#include "motion/body.h"
#include "wend/steering.h"

/// Some of the agents, as they stood after the last tick.
typedef struct wd_census {
    wd_array points, details; ///< Of vec and wd_sighting.
    wd_index index;
} wd_census;

typedef struct wd_sighting {
    uint32_t slot;
    float radius;
    vec32 step; ///< Its velocity, by the tick.
    uint64_t tags;
} wd_sighting;

/// Working memory. None of it is state.
typedef struct wd_steering {
    wd_array slots;    ///< Of uint32_t: the agents with a steering order, pursuers first.
    size_t pursuers;   ///< How many of those chase or flee.
    uint64_t removed;  ///< Slots closed up when they were listed.
    wd_array thinkers; ///< Of uint32_t: those that choose a stick for this tick.
    wd_census mates, threats;
    bool has_thought; ///< For the coming tick, which then ran out of memory.
} wd_steering;

wend_status wd_pursue(wd_store *store, uint32_t slot, wend_order_kind kind, wend_agent_id other,
                      const wend_pursuit_def *def, wend_order_id *out);
wend_status wd_wander(wd_store *store, uint32_t slot, wend_range range, uint64_t seed);
wend_status wd_flock(wd_store *store, uint32_t slot, const wend_flock_def *def, uint64_t seed);

/// Before a tick. All or nothing.
wend_status wd_think(wd_store *store, wd_steering *steering, wd_workers *workers);
/// After the agents have moved: answers the pursuits that have ended, and counts the arrivals. Harmless to repeat.
wend_status wd_end_pursuits(wd_store *store, wd_steering *steering, uint64_t *arrivals);
void wd_steering_free(wd_heap *heap, wd_steering *steering);

/// The distance left along the path, or to the quarry.
double wd_distance_left(const wd_store *store, uint32_t slot);
