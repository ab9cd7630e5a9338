// Making a world, and what is asked of it as a whole.
#include "sim/world.h"

#include "base/random.h"
#include "crowd/avoid.h"
#include "track/set.h"

wend_world_def wend_default_world_def(void)
{
    return (wend_world_def){
        .tick_rate = 60, .time_scale = 1, .max_dt = 0.25, .seed = 1, .threads = 1, .search_budget = 20000};
}

wend_status wend_world_create(const wend_world_def *def, wend_world **out)
{
    if (!def || !out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    if (!in_range(def->tick_rate, 1e-3, 1e6)) return WEND_BAD_TICK_RATE;
    if (def->threads < 1 || def->threads > WEND_MAX_THREADS) return WEND_BAD_THREADS;
    if (def->search_budget < 1) return WEND_BAD_SEARCH_BUDGET;
    wd_clock clock = {.tick_rate = def->tick_rate, .deadline = INFINITY};
    WD_TRY(wd_clock_set_time_scale(&clock, def->time_scale));
    WD_TRY(wd_clock_set_max_dt(&clock, def->max_dt));
    const wd_kernels *kernels = wd_kernels_for(def->simd);
    if (!kernels) return WEND_BAD_SIMD;

    wd_heap heap = wd_heap_make(&def->allocator);
    wend_world *world = wd_allocate_zeroed(&heap, sizeof *world);
    if (!world) return WEND_NO_MEMORY;
    world->store = (wd_store){
        .heap = heap, .tick_seconds = 1 / def->tick_rate, .next_id = 1, .next_order_id = 1, .earliest_wake = 1};
    world->clock = clock;
    world->random = wd_mix(def->seed);
    world->kernels = kernels;
    world->planner.budget = def->search_budget < UINT32_MAX ? def->search_budget : UINT32_MAX;
    world->workers.threads = def->threads;
    world->workers.host_for = def->parallel_for;
    world->workers.host_context = def->parallel_context;
    *out = world;
    return WEND_OK;
}

void wend_world_destroy(wend_world *world)
{
    if (!world) return;
    wd_workers_close(&world->workers, &world->store.heap);
    wd_aligned_free(&world->store.heap, &world->reports);
    for (size_t i = 0; i < world->store.track_sets.count; i++) wend_tracks_destroy(wd_track_sets(world)[i]);
    wd_array_free(&world->store.heap, &world->store.track_sets, sizeof(wend_tracks *));
    wd_steering_free(&world->store.heap, &world->steering);
    wd_zones_free(&world->store.heap, &world->zones);
    wd_finder_free(&world->store.heap, &world->finder);
    wd_world_drop_grid(world);
    wd_free_crowd(&world->store);
    wd_store_free(&world->store);
    wd_free(&world->store.heap, world, sizeof *world);
}

wend_status wend_world_begin_frame(wend_world *world, double dt, double budget)
{
    return wd_clock_begin_frame(&world->clock, dt, budget);
}

wend_status wend_world_set_time_scale(wend_world *world, double time_scale)
{
    return wd_clock_set_time_scale(&world->clock, time_scale);
}

wend_status wend_world_set_max_dt(wend_world *world, double max_dt)
{
    return wd_clock_set_max_dt(&world->clock, max_dt);
}

wend_clock wend_world_clock(const wend_world *world)
{
    const wd_clock *clock = &world->clock;
    return (wend_clock){world->store.tick, (uint64_t)(clock->dropped + 0.5),
                        clock->tick_rate,  clock->time_scale,
                        clock->max_dt,     wd_clock_blend(clock)};
}

bool wend_world_busy(const wend_world *world)
{
    return world->store.busy > 0 || world->store.events.waiting.count > 0 || world->unreturned ||
           wd_zones_are_stale(&world->store, &world->zones);
}

double wend_world_random(wend_world *world) { return wd_random_unit(&world->random); }

uint64_t wend_world_random_up_to(wend_world *world, uint64_t most)
{
    uint64_t mask = most, bits;
    for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
    do bits = wd_random_bits(&world->random) & mask;
    while (bits > most);
    return bits;
}

uint64_t wend_world_hash(const wend_world *world)
{
    uint64_t digest = wd_digest(world->random, &world->clock.tick_rate, sizeof(double));
    for (size_t i = 0; i < world->store.track_sets.count; i++)
        digest = wd_tracks_digest(wd_track_sets(world)[i], digest);
    if (world->store.grid) digest = wd_grid_digest(world->store.grid, digest);
    digest = wd_zones_digest(&world->zones, digest);
    digest = wd_planner_digest(&world->store, &world->planner, digest);
    return wd_mix(wd_store_digest(&world->store, digest));
}

wend_stats wend_world_stats(const wend_world *world)
{
    wend_stats stats = world->stats;
    stats.simd = world->kernels->simd;
    stats.threads = world->workers.threads;
    stats.path_bytes = wd_store_path_bytes(&world->store);
    stats.bytes = world->store.heap.bytes + stats.path_bytes;
    for (size_t i = 0; i < world->store.track_sets.count; i++) stats.bytes += wd_track_sets(world)[i]->heap.bytes;
    if (world->store.grid) stats.bytes += wend_grid_bytes(world->store.grid);
    stats.searches = world->planner.searches;
    return stats;
}

void wend_world_report_waypoints(wend_world *world, bool on) { world->store.all_heard = on; }
wend_agent_id wend_world_next_agent_id(const wend_world *world) { return world->store.next_id; }
wend_order_id wend_world_next_order_id(const wend_world *world) { return world->store.next_order_id; }
