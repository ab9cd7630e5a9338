// The tick is a table of phases. One loop skips the ticks in which none is due, times them, and after a lack of memory
// resumes at the one that failed.
#include "crowd/clearings.h"
#include "sim/world.h"
#include "traffic/turns.h"

// What a phase may give in place of the tick at which it is next due.
#define NOW 0
#define WITH_OTHERS (UINT64_MAX - 1) // It runs in any tick that another phase needs.
#define NEVER UINT64_MAX

static uint64_t now_if(bool condition) { return condition ? NOW : NEVER; }

static uint64_t changes_due(const wd_state *state)
{
    return now_if(state->store.changes.count > 0 || state->store.tag_names.on_trial > 0);
}
static uint64_t tasks_due(const wd_state *state) { return now_if(state->thinkers.count > 0); }
static uint64_t thinking_due(const wd_state *state)
{
    return now_if(state->thinkers.count + state->groups.marches.count > 0);
}
static uint64_t routes_due(const wd_state *state) { return now_if(wd_has_requests(&state->planner)); }
static uint64_t portals_due(const wd_state *state) { return now_if(state->planner.waiters.count > 0); }
static uint64_t crowd_due(const wd_state *state) { return now_if(wd_crowd_is_active(&state->store, state->crowd)); }
static uint64_t turns_due(const wd_state *state)
{
    return state->store.grid || state->store.walker ? crowd_due(state) : NEVER;
}
static uint64_t clock_due(const wd_state *state) { return state->tracks.list.count > 0 ? NOW : WITH_OTHERS; }
static uint64_t move_due(const wd_state *state) { return state->store.earliest_wake; }
static uint64_t answers_due(const wd_state *state)
{
    return now_if(state->report_count > 0 || state->store.events.waiting.count > 0);
}

static uint64_t edits_due(const wd_state *state)
{
    const wend_grid *grid = state->store.grid;
    return now_if(grid && (grid->is_reshaped || grid->has_old_rules || grid->journal.count > 0));
}

static wd_stir stir_of(const wd_state *state) { return (wd_stir){crowd_due(state) == NOW, edits_due(state) == NOW}; }
static uint64_t stations_due(const wd_state *state)
{
    return state->store.station ? wd_stations_due(&state->store, stir_of(state)) : NEVER;
}
static wend_status watch_stations(wend_world *world)
{
    return wd_watch_stations(&world->orders, &world->state.finder, stir_of(&world->state));
}

static uint64_t zones_due(const wd_state *state)
{
    if (state->zones.list.count == 0) return NEVER;
    return state->store.zones_are_stale ? NOW : state->store.watchlist.earliest;
}

static uint64_t groups_due(const wd_state *state)
{
    return now_if(state->groups.has_empty_order ||
                  (state->groups.orders.count > 0 && state->store.events.published.count > 0));
}

static wend_status think(wend_world *world)
{
    WD_TRY(wd_lead_marches(&world->orders, &world->state.groups));
    return wd_think(&world->orders);
}

static wend_status notice_edits(wend_world *world)
{
    return wd_notice_edits(&world->state.store, &world->state.planner, &world->workers,
                           (wd_messenger){wd_tell, &world->orders});
}

static wend_status plan_routes(wend_world *world)
{
    return wd_plan_routes(&world->state.store, &world->state.planner, world->kernels->sweep, &world->workers,
                          (wd_messenger){wd_tell, &world->orders});
}

#define CROWD_OF(world)                                                                                                \
    (&(wd_crowd_run){&(world)->state.store, (world)->state.crowd, &(world)->kernels->crowd,                            \
                     (world)->kernels->drive_vehicles, &(world)->workers})
static wend_status find_neighbours(wend_world *world)
{
    WD_TRY(wd_count_traffic(&world->state.store, &world->state.planner));
    return wd_repack(CROWD_OF(world));
}
static wend_status take_turns(wend_world *world) { return wd_take_turns(CROWD_OF(world), &world->state.planner); }
static wend_status move_crowd(wend_world *world)
{
    wd_store *store = &world->state.store;
    bool has_traffic = store->grid && store->walker;
    if (has_traffic) WD_TRY(wd_reserve_contacts(store, world->state.crowd));
    wd_steer_crowd(CROWD_OF(world));
    if (has_traffic) wd_resolve_contacts(CROWD_OF(world));
    wd_move_crowd(CROWD_OF(world));
    wd_report_crossings(store, world->state.crowd);
    return WEND_OK;
}
static wend_status pack_ahead(wend_world *world) { return wd_pack_ahead(CROWD_OF(world)); }

static wend_status advance_clock(wend_world *world)
{
    wd_state *state = &world->state;
    state->store.tick++;
    for (size_t i = 0; i < state->tracks.list.count; i++)
        wd_tracks_advance(wd_sets_of(&state->tracks)[i], state->store.tick_seconds);
    return WEND_OK;
}

static wend_status pass_portals(wend_world *world)
{
    return wd_pass_portals(&world->state.store, &world->state.planner);
}

static wend_status judge_tasks(wend_world *world)
{
    return wd_judge_tasks(&world->orders, wd_aligned_start(&world->state.reports), world->state.report_count);
}
static wend_status watch_zones(wend_world *world) { return wd_watch_zones(&world->state.store, &world->state.zones); }

static wend_status answer(wend_world *world)
{
    wd_state *state = &world->state;
    const wd_report *reports = wd_aligned_start(&state->reports);
    size_t events = 0;
    for (uint32_t i = 0; i < state->report_count; i++) events += wd_events_in(reports[i]);
    WD_TRY(wd_reserve_waiters(&state->store, &state->planner, state->report_count));
    WD_TRY(wd_events_open(&state->store.events, &state->store.heap, events));
    for (uint32_t i = 0; i < state->report_count; i++) wd_take_report(&world->orders, reports[i]);
    wd_events_close(&state->store.events);
    state->report_count = 0;
    return WEND_OK;
}

static wend_status answer_groups(wend_world *world)
{
    return wd_answer_groups(&world->state.store, &world->state.groups);
}

typedef struct phase {
    const char *name;
    uint64_t (*due)(const wd_state *state);
    wend_status (*run)(wend_world *world); ///< After a failure, it is run again.
    size_t total;                          ///< Where in wend_stats its time counts; 0 for nowhere.
} phase;

#define IN(total) offsetof(wend_stats, total##_seconds)
static const phase PHASES[] = {
    {"changes", changes_due, wd_apply_changes, 0},
    {"stations", stations_due, watch_stations, 0},
    {"think", thinking_due, think, 0},
    {"edits", edits_due, notice_edits, IN(plan)},
    {"routes", routes_due, plan_routes, IN(plan)},
    {"neighbours", crowd_due, find_neighbours, IN(crowd)},
    {"turns", turns_due, take_turns, IN(crowd)},
    {"clock", clock_due, advance_clock, IN(move)},
    {"move", move_due, wd_move_agents, IN(move)},
    {"crowd", crowd_due, move_crowd, IN(crowd)},
    {"pack", crowd_due, pack_ahead, IN(crowd)},
    {"portals", portals_due, pass_portals, IN(settle)},
    {"judge", tasks_due, judge_tasks, IN(settle)},
    {"zones", zones_due, watch_zones, IN(settle)},
    {"answer", answers_due, answer, IN(settle)},
    {"groups", groups_due, answer_groups, IN(settle)},
};
enum { PHASE_COUNT = sizeof PHASES / sizeof *PHASES };
_Static_assert((int)PHASE_COUNT <= (int)WD_MOST_PHASES, "each has a timer");

static bool has_advanced_clock(const wd_state *state)
{
    uint32_t clock = 0;
    while (PHASES[clock].run != advance_clock) clock++;
    return state->phase > clock;
}

// The loops over the table are unrolled, so that a phase that is not due costs one test.
static uint64_t next_due(const wd_state *state)
{
    uint64_t earliest = NEVER;
#pragma GCC unroll 16
    for (uint32_t i = 0; i < PHASE_COUNT; i++) {
        uint64_t due = PHASES[i].due(state);
        earliest = due < earliest ? due : earliest;
    }
    return earliest;
}

static wend_status run_phases(wend_world *world)
{
    wd_state *state = &world->state;
    double start = wend_now();
#pragma GCC unroll 16
    for (uint32_t i = 0; i < PHASE_COUNT; i++) {
        uint64_t due = i < state->phase ? NEVER : PHASES[i].due(state);
        if (due > state->store.tick && due != WITH_OTHERS) continue;
        state->phase = i;
        WD_TRY(PHASES[i].run(world));
        if (PHASES[i].run == advance_clock && state->tracks.list.count == 0) continue; // Quicker than reading the time.
        double end = wend_now();
        world->phase_seconds[i] += end - start;
        start = end;
    }
    state->phase = PHASE_COUNT;
    return WEND_OK;
}

wend_status wd_finish_tick(wend_world *world)
{
    return has_advanced_clock(&world->state) ? run_phases(world) : WEND_OK;
}

wend_status wd_run(wend_world *world, uint64_t most, wd_clock *clock, uint64_t *ran)
{
    wd_state *state = &world->state;
    if (state->phase == 0) state->store.events.published.count = state->groups.answers.count = 0;
    for (*ran = 0; *ran == 0 || state->store.events.published.count + state->groups.answers.count == 0;) {
        uint64_t ticks = most - *ran, bought = clock ? wd_clock_due(clock) : ticks;
        if (bought < ticks) ticks = bought;
        if (ticks == 0) break;
        uint64_t due = state->phase > 0 ? NOW : next_due(state);
        if (due > state->store.tick + 1) {
            if (due - state->store.tick - 1 < ticks) ticks = due - state->store.tick - 1;
            state->store.tick += ticks;
        } else {
            WD_TRY(run_phases(world));
            state->phase = 0;
            ticks = 1;
        }
        *ran += ticks;
        if (clock) wd_clock_spend(clock, ticks);
    }
    return WEND_OK;
}

void wd_add_phase_times(const wend_world *world, wend_stats *stats)
{
    for (uint32_t i = 0; i < PHASE_COUNT; i++)
        if (PHASES[i].total) *(double *)((char *)stats + PHASES[i].total) += world->phase_seconds[i];
}

const char *wend_world_phase(const wend_world *world, size_t index, double *seconds)
{
    if (index < PHASE_COUNT && seconds) *seconds = world->phase_seconds[index];
    return index < PHASE_COUNT ? PHASES[index].name : NULL;
}
