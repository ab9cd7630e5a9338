/// A world and its clock. One thread at a time may use a world; separate worlds share nothing.
#ifndef WEND_WORLD_H
#define WEND_WORLD_H

#include "base.h"

typedef struct wend_world wend_world;

typedef void wend_task(void *job, uint32_t index);
/// Must call task(job, i) once for each i below count, on any threads, and return when all have finished.
typedef void wend_parallel_for(void *context, wend_task *task, void *job, uint32_t count);

/// Start from wend_default_world_def(), then set what differs.
typedef struct wend_world_def {
    double tick_rate;  ///< Ticks a simulated second, 0.001 to 1e6. Default 60.
    double time_scale; ///< Simulated seconds a real second, 0 to WEND_MAX_TIME_SCALE. Default 1.
    double max_dt;     ///< The longest frame that is not a stall, in real seconds, above 0. Default 0.25.
    uint64_t seed;     ///< Default 1.
    int threads;       ///< 1 to WEND_MAX_THREADS, the caller's included. Default 1.
    wend_simd simd;
    wend_allocator allocator;
    wend_parallel_for *parallel_for; ///< Used in place of wend's own workers when threads > 1. Default NULL.
    void *parallel_context;
    uint64_t search_budget; ///< Search nodes a tick for wend_agent_go_to, at least 1. Default 20000.
} wend_world_def;

WEND_API wend_world_def wend_default_world_def(void);
WEND_API wend_status wend_world_create(const wend_world_def *def, wend_world **out);
/// Joins the workers and frees everything. NULL is allowed.
WEND_API void wend_world_destroy(wend_world *world);

/// Runs up to `ticks` ticks, whatever the time scale, and stops early after a tick that has events. `*ran` (if not
/// NULL) is how many ran. After WEND_NO_MEMORY nothing is lost: the next call takes up the unfinished tick.
WEND_API wend_status wend_world_step(wend_world *world, uint64_t ticks, uint64_t *ran);

/// Opens a frame: `dt` real seconds buy ticks at the current time scale. Ticks not run within `budget` real seconds
/// (INFINITY for no limit) are dropped.
WEND_API wend_status wend_world_begin_frame(wend_world *world, double dt, double budget);
/// As wend_world_step, for the ticks that the frame bought. Call it until `*ran` is 0, which closes the frame.
WEND_API wend_status wend_world_advance(wend_world *world, uint64_t most_ticks, uint64_t *ran);

/// Inside an open frame, the new scale also applies to the frame's unspent time.
WEND_API wend_status wend_world_set_time_scale(wend_world *world, double time_scale);
WEND_API wend_status wend_world_set_max_dt(wend_world *world, double max_dt);

typedef struct wend_clock {
    uint64_t tick;
    uint64_t dropped_ticks; ///< Lost to stalls and budgets so far.
    double tick_rate, time_scale, max_dt;
    double blend; ///< How far drawing is from the tick before the last to the last, 0 to 1.
} wend_clock;

WEND_API wend_clock wend_world_clock(const wend_world *world);

/// Whether any agent has an order, a shove, an undelivered event, or a free place to walk back to.
WEND_API bool wend_world_busy(const wend_world *world);

/// From the world's seeded generator: a number in [0, 1); a whole number from 0 to `most`.
WEND_API double wend_world_random(wend_world *world);
WEND_API uint64_t wend_world_random_up_to(wend_world *world, uint64_t most);

/// A digest of the simulation state: equal hashes and equal calls mean equal futures. Time scale, frame remainder,
/// listeners and back end are no part of it.
WEND_API uint64_t wend_world_hash(const wend_world *world);

typedef struct wend_stats {
    wend_simd simd;
    int threads;
    size_t bytes;          ///< All that the world holds, its share of paths included.
    size_t path_bytes;     ///< That share.
    uint64_t arrivals;     ///< Since creation, as are the fields below.
    uint64_t decisions;    ///< Agent-ticks that needed any work.
    double move_seconds;   ///< Real time spent steering and following.
    double settle_seconds; ///< Real time spent ending orders and queueing events.
    uint64_t searches;     ///< For routes. A flow field is one.
    double plan_seconds;   ///< Real time spent on those and on edits of the grid.
    double crowd_seconds;  ///< Real time spent on avoidance.
} wend_stats;

/// Takes time in proportion to the number of agents.
WEND_API wend_stats wend_world_stats(const wend_world *world);
/// For profiling: the name of a phase of the tick, counted from 0, or NULL past the last. Unless NULL, `*seconds` is
/// the real time spent in it since creation. Releases may change the phases.
WEND_API const char *wend_world_phase(const wend_world *world, size_t index, double *seconds);

#endif
