#pragma once

#include "base/simd.h"
#include "base/status.h"
#include "base/workers.h"
#include "motion/body.h"
#include "route/planner.h"
#include "order/steering.h"
#include "wend/wend.h"
#include "sim/clock.h"
#include "spatial/zones.h"

enum { WD_MAX_TASKS = 256 };

/// What one task of a tick found. Its reports start at the index of its first slot.
typedef struct wd_task_result {
    uint32_t reports, decisions, least_wait;
} wd_task_result;

struct wend_world {
    wd_store store;
    wd_clock clock;
    uint64_t random;
    const wd_kernels *kernels;
    wd_planner planner;
    wd_steering steering;
    wd_zones zones;
    wd_finder finder;
    wd_workers workers;
    wend_stats stats;

    // The tick under way.
    wd_aligned reports;
    wd_task_result results[WD_MAX_TASKS];
    uint32_t tasks, task_slots;
    uint32_t load;   ///< The last tick's decisions, or a fading memory of a busier one: a crowd's come in waves.
    bool unsettled;  ///< Agents have moved, but there was no memory for the events.
    bool unreturned; ///< No call has returned this tick yet.
};

/// Completes a tick that ran out of memory. Every change to agents must come after it.
wend_status wd_finish_tick(wend_world *world);

void wd_world_drop_grid(wend_world *world);

static inline wend_status wd_slot_to_read(const wend_world *world, wend_agent_id id, uint32_t *slot)
{
    *slot = wd_store_find(&world->store, id);
    return *slot == WD_NO_SLOT ? WEND_STALE_ID : WEND_OK;
}

static inline wend_status wd_slot_to_change(wend_world *world, wend_agent_id id, uint32_t *slot)
{
    WD_TRY(wd_finish_tick(world));
    return wd_slot_to_read(world, id, slot);
}

static inline wend_tracks **wd_track_sets(const wend_world *world) { return world->store.track_sets.items; }
