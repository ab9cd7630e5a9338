#pragma once

#include "crowd/avoid.h"
#include "order/group_order.h"
#include "order/stations.h"
#include "sim/clock.h"
#include "sim/kernels.h"
#include "spatial/zones.h"
#include "wend/wend.h"

/// All that a restore replaces: the state, and what follows from it. The store's heap counts all of it.
typedef struct wd_state {
    wd_store store;
    wd_planner planner;
    wd_crowd *crowd; ///< NULL until an agent avoids.
    wd_track_sets tracks;
    wd_zones zones;
    wd_groups groups;
    wd_thinkers thinkers;
    wd_finder finder;

    // The tick under way.
    uint32_t phase; ///< The next. It is 0 between ticks, and past the last until a step has returned the tick.
    wd_aligned reports;
    uint32_t report_count;
} wd_state;

enum { WD_MOST_PHASES = 16 };

struct wend_world {
    wd_state state;
    wd_orders orders;
    wd_clock clock;
    const wd_kernels *kernels;
    wd_workers workers;
    bool reports_all_waypoints;
    uint32_t load; ///< The last tick's decisions, or a fading memory of a busier one: a crowd's come in waves.
    uint64_t decisions;
    double phase_seconds[WD_MOST_PHASES];
};

// tick.c
/// Runs up to `most` ticks, of those that `clock` has bought unless that is NULL, and stops after one with events.
wend_status wd_run(wend_world *world, uint64_t most, wd_clock *clock, uint64_t *ran);
/// Completes a tick that ran out of memory once its agents had moved. Every change to agents must come after it.
wend_status wd_finish_tick(wend_world *world);
void wd_add_phase_times(const wend_world *world, wend_stats *stats);

// move.c: the parallel part of a tick. It leaves reports, by slot.
wend_status wd_move_agents(wend_world *world);
enum { WD_MOVE_BATCH = 128 };
/// Moves up to that many agents, and returns how many reports it wrote. Allocates nothing, and writes only their slots.
uint32_t wd_move(const wend_world *world, const uint32_t *slots, uint32_t count, wd_report *reports);

// settings.c
wend_status wd_check_setting(wend_setting setting, double value);
/// The value that motion goes by.
double wd_setting_in_force(const wd_store *store, uint32_t slot, wend_setting setting);
wend_status wd_set(wend_world *world, uint32_t slot, wend_setting setting, double value);
wend_status wd_set_class(wend_world *world, uint32_t slot, const char *name);
/// Puts what was set on one agent, or on all, in force.
void wd_apply_change(wend_world *world, uint32_t slot);
wend_status wd_apply_changes(wend_world *world);

// state.c
/// `present` is the world that one which is read will replace; else the world itself.
void wd_walk_world(wd_walk *walk, wend_world *world, wend_world *present);
/// The two change states. The grid, and the track sets that both have, keep their addresses and stay with `world`.
void wd_change_states(wend_world *world, wend_world *fresh);
/// Before the world takes a grid: opens the views of its agents and tracks.
wend_status wd_open_views(void *state, wend_grid *grid);
void wd_free_state(wd_state *state);

static inline wend_status wd_slot_to_read(const wend_world *world, wend_agent_id id, uint32_t *slot)
{
    *slot = wd_store_find(&world->state.store, id);
    return *slot == WD_NO_SLOT ? WEND_STALE_ID : WEND_OK;
}

static inline wend_status wd_slot_to_change(wend_world *world, wend_agent_id id, uint32_t *slot)
{
    if (world->state.phase > 0) WD_TRY(wd_finish_tick(world));
    return wd_slot_to_read(world, id, slot);
}
