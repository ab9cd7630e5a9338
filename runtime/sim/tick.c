// The tick, and the loops that run ticks.
#include "crowd/avoid.h"
#include "sim/mover.h"
#include "order/settle.h"
#include "agents/schedule.h"
#include "track/set.h"
#include "sim/world.h"

enum {
    WINDOW = 2048,        ///< Blocks scanned at a time.
    GROUP = 96,           ///< Due blocks opened at a time.
    WORTH_SHARING = 96,   ///< Decisions in a tick, below which handing out tasks costs more than it saves.
    TASKS_PER_THREAD = 4, ///< Evens out uneven tasks.
};

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

static wd_report *reports_of(const wend_world *world, uint32_t task)
{
    return (wd_report *)wd_aligned_start(&world->reports) + (size_t)task * world->task_slots;
}

static void move_group(wend_world *world, const uint32_t *blocks, uint32_t count, wd_report *reports,
                       wd_task_result *result)
{
    wd_store *store = &world->store;
    uint32_t slots[GROUP * WD_BLOCK], now = (uint32_t)store->tick;
    for (uint32_t i = 0; i < count; i++) wd_prefetch(store->wake + (size_t)blocks[i] * WD_BLOCK);
    uint32_t due = world->kernels->open_blocks(store->wake, blocks, count, now, slots);
    for (uint32_t i = 0; i < due; i += WD_MOVE_BATCH)
        result->reports +=
            wd_move(store, world->kernels, slots + i, smaller(due - i, WD_MOVE_BATCH), reports + result->reports);
    result->decisions += due;
    result->least_wait =
        smaller(result->least_wait, world->kernels->close_blocks(store->wake, blocks, count, now, store->block_wake));
}

static void move_task(void *job, uint32_t task)
{
    wend_world *world = job;
    const wd_store *store = &world->store;
    uint32_t begin = task * world->task_slots / WD_BLOCK;
    uint32_t end = smaller(begin + world->task_slots / WD_BLOCK, wd_whole_strides(store->count) / WD_BLOCK);
    wd_task_result result = {0, 0, UINT32_MAX};
    uint32_t blocks[WINDOW];
    for (; begin < end; begin += WINDOW) {
        uint32_t due = world->kernels->find_due(store->block_wake, begin, smaller(begin + WINDOW, end),
                                                (uint32_t)store->tick, blocks, &result.least_wait);
        for (uint32_t i = 0; i < due; i += GROUP)
            move_group(world, blocks + i, smaller(due - i, GROUP), reports_of(world, task), &result);
    }
    world->results[task] = result;
}

// How the slots are split changes no result, so it may follow the load.
static void move_agents(wend_world *world)
{
    wd_store *store = &world->store;
    bool share = world->workers.threads > 1 && world->load >= WORTH_SHARING;
    uint32_t parts = share ? (uint32_t)world->workers.threads * TASKS_PER_THREAD : 1;
    world->task_slots = wd_whole_strides(store->count / parts + 1);
    world->tasks = (store->count + world->task_slots - 1) / world->task_slots;
    wd_workers_run(&world->workers, &store->heap, move_task, world, world->tasks);

    uint32_t least_wait = UINT32_MAX, decisions = 0;
    for (uint32_t task = 0; task < world->tasks; task++) {
        least_wait = smaller(least_wait, world->results[task].least_wait);
        decisions += world->results[task].decisions;
    }
    store->earliest_wake = store->tick + 1 + least_wait;
    world->stats.decisions += decisions;
    world->load = decisions > world->load / 2 ? decisions : world->load / 2;
}

static wend_status pack_ahead(wend_world *world)
{
    if (!wd_crowd_is_active(&world->store)) return WEND_OK;
    double start = wend_now();
    WD_TRY(wd_pack_ahead(&(wd_crowd_run){&world->store, world->kernels, &world->workers}));
    world->stats.crowd_seconds += wend_now() - start;
    return WEND_OK;
}

wend_status wd_finish_tick(wend_world *world)
{
    if (!world->unsettled) return WEND_OK;
    wd_store *store = &world->store;
    WD_TRY(pack_ahead(world));
    WD_TRY(wd_end_pursuits(store, &world->steering, &world->stats.arrivals));
    WD_TRY(wd_watch_zones(store, &world->zones, &world->finder));
    size_t events = 0;
    for (uint32_t task = 0; task < world->tasks; task++)
        for (uint32_t i = 0; i < world->results[task].reports; i++) events += wd_events_in(reports_of(world, task)[i]);
    WD_TRY(wd_events_open(&store->events, &store->heap, events));
    for (uint32_t task = 0; task < world->tasks; task++) {
        const wd_report *reports = reports_of(world, task);
        for (uint32_t i = 0; i < world->results[task].reports; i++) {
            wd_settle(store, reports[i]);
            world->stats.arrivals += reports[i].arrived;
        }
    }
    wd_events_close(&store->events);
    world->unsettled = false;
    return WEND_OK;
}

static bool has_planning(const wd_store *store)
{
    return store->first_request < store->requests.count ||
           (store->grid && (store->grid->is_touched || store->grid->is_reshaped));
}

static wend_status plan(wend_world *world)
{
    if (!has_planning(&world->store)) return WEND_OK;
    double start = wend_now();
    WD_TRY(wd_notice_edits(&world->store, &world->planner));
    WD_TRY(wd_plan_routes(&world->store, &world->planner));
    world->stats.plan_seconds += wend_now() - start;
    return WEND_OK;
}

static wend_status tick(wend_world *world)
{
    wd_store *store = &world->store;
    WD_TRY(wd_aligned_grow(&store->heap, &world->reports, store->capacity * sizeof(wd_report)));
    WD_TRY(wd_think(store, &world->steering, &world->workers)); // Steering orders look at the last tick.
    WD_TRY(plan(world));                                        // Take in edits of the grid, find routes.
    wd_crowd_run crowd = {store, world->kernels, &world->workers};
    bool has_crowd = wd_crowd_is_active(store);
    double began = has_crowd ? wend_now() : 0;
    if (has_crowd) WD_TRY(wd_repack(&crowd)); // Find neighbours.
    double start = wend_now();
    store->tick++;
    for (size_t i = 0; i < store->track_sets.count; i++)
        wd_tracks_advance(wd_track_sets(world)[i], store->tick_seconds);
    move_agents(world); // Choose a direction, smooth, integrate, advance paths.
    double moved = wend_now();
    world->stats.move_seconds += moved - start;
    if (has_crowd) {
        wd_move_crowd(&crowd); // For agents with neighbours: avoid, smooth, integrate, resolve contacts.
        double jostled = wend_now();
        world->stats.crowd_seconds += (start - began) + (jostled - moved);
        moved = jostled;
    }
    world->unsettled = world->unreturned = true;
    moved -= world->stats.crowd_seconds; // Packing ahead counts there.
    WD_TRY(wd_finish_tick(world));       // End orders, queue events.
    if (store->events.published.count > 0)
        world->stats.settle_seconds += wend_now() - moved - world->stats.crowd_seconds;
    return WEND_OK;
}

// Runs one tick, or skips up to `most` in which nothing happens. Returns how many through `ran`.
static wend_status run_some(wend_world *world, uint64_t most, uint64_t *ran)
{
    wd_store *store = &world->store;
    bool every_tick = store->events.waiting.count > 0 || store->track_sets.count > 0 || has_planning(store) ||
                      wd_crowd_is_active(store);
    every_tick |= store->steerers > 0 || wd_zones_need_tick(store, &world->zones);
    uint64_t quiet = every_tick ? 0 : store->earliest_wake - store->tick - 1;
    if (quiet > 0 && !world->unreturned) {
        *ran = quiet < most ? quiet : most;
        store->tick += *ran;
        return WEND_OK;
    }
    WD_TRY(world->unreturned ? wd_finish_tick(world) : tick(world));
    world->unreturned = false;
    *ran = 1;
    return WEND_OK;
}

static wend_status run(wend_world *world, uint64_t most, wd_clock *clock, uint64_t *ran)
{
    uint64_t unused, some;
    if (!ran) ran = &unused;
    *ran = 0;
    if (!world->unreturned) world->store.events.published.count = 0;
    do {
        uint64_t left = most - *ran, due = clock ? wd_clock_due(clock) : left;
        if (left == 0 || due == 0) break;
        WD_TRY(run_some(world, due < left ? due : left, &some));
        *ran += some;
        if (clock) wd_clock_spend(clock, some);
    } while (world->store.events.published.count == 0);
    return WEND_OK;
}

wend_status wend_world_step(wend_world *world, uint64_t ticks, uint64_t *ran) { return run(world, ticks, NULL, ran); }

wend_status wend_world_advance(wend_world *world, uint64_t most_ticks, uint64_t *ran)
{
    return run(world, most_ticks, &world->clock, ran);
}

const wend_event *wend_world_events(const wend_world *world, size_t *count)
{
    *count = world->unreturned ? 0 : world->store.events.published.count;
    return world->store.events.published.items;
}
