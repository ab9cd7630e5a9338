// The calls of wend/world.h and wend/event.h.
#include "agents/changes.h"
#include "base/random.h"
#include "sim/world.h"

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
    wd_state *state = &world->state;
    wd_store_init(&state->store, heap);
    state->store.tick_rate = def->tick_rate;
    state->store.tick_seconds = 1 / def->tick_rate;
    state->store.random = wd_mix(def->seed);
    state->planner.budget = def->search_budget < UINT32_MAX ? def->search_budget : UINT32_MAX;
    state->groups.next_id = 1;
    world->orders = (wd_orders){&state->store,
                                &state->planner,
                                &state->tracks,
                                &state->thinkers,
                                &world->workers,
                                &world->reports_all_waypoints,
                                0};
    world->clock = clock;
    world->kernels = kernels;
    world->workers.heap = wd_heap_make(&def->allocator);
    world->workers.threads = def->threads;
    world->workers.host_for = def->parallel_for;
    world->workers.host_context = def->parallel_context;
    *out = world;
    return WEND_OK;
}

void wend_world_destroy(wend_world *world)
{
    if (!world) return;
    wd_workers_close(&world->workers);
    wd_free_state(&world->state);
    wd_free(&world->state.store.heap, world, sizeof *world);
}

wend_status wend_world_step(wend_world *world, uint64_t ticks, uint64_t *ran)
{
    return wd_run(world, ticks, NULL, ran ? ran : &(uint64_t){0});
}

wend_status wend_world_advance(wend_world *world, uint64_t most_ticks, uint64_t *ran)
{
    return wd_run(world, most_ticks, &world->clock, ran ? ran : &(uint64_t){0});
}

const wend_event *wend_world_events(const wend_world *world, size_t *count)
{
    *count = world->state.phase > 0 ? 0 : world->state.store.events.published.count;
    return world->state.store.events.published.items;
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
    return (wend_clock){world->state.store.tick, (uint64_t)(clock->dropped + 0.5),
                        clock->tick_rate,        clock->time_scale,
                        clock->max_dt,           wd_clock_blend(clock)};
}

bool wend_world_busy(const wend_world *world)
{
    const wd_state *state = &world->state;
    const wd_store *store = &state->store;
    if (store->busy > 0 || store->events.waiting.count > 0 || state->phase > 0 || state->groups.has_empty_order)
        return true;
    for (size_t i = 0; i < store->changes.count && state->zones.list.count > 0; i++)
        if (WD_ITEMS(wd_change, store->changes)[i].tag_flips) return true;
    return (state->zones.list.count > 0 && store->zones_are_stale) || wd_has_strays(store);
}

double wend_world_random(wend_world *world) { return wd_random_unit(&world->state.store.random); }

uint64_t wend_world_random_up_to(wend_world *world, uint64_t most)
{
    uint64_t mask = most, bits;
    for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
    do bits = wd_random_bits(&world->state.store.random) & mask;
    while (bits > most);
    return bits;
}

wend_stats wend_world_stats(const wend_world *world)
{
    const wd_state *state = &world->state;
    wend_stats stats = {.simd = world->kernels->simd,
                        .threads = world->workers.threads,
                        .path_bytes = wd_store_path_bytes(&state->store),
                        .arrivals = world->orders.arrivals,
                        .decisions = world->decisions,
                        .searches = state->planner.searches};
    stats.bytes = state->store.heap.bytes + world->workers.heap.bytes + stats.path_bytes;
    for (size_t i = 0; i < state->tracks.list.count; i++) stats.bytes += wd_sets_of(&state->tracks)[i]->heap.bytes;
    if (state->store.grid) stats.bytes += wend_grid_bytes(state->store.grid);
    wd_add_phase_times(world, &stats);
    return stats;
}

void wend_world_report_waypoints(wend_world *world, bool on) { world->reports_all_waypoints = on; }
wend_agent_id wend_world_next_agent_id(const wend_world *world) { return world->state.store.next_id; }
wend_order_id wend_world_next_order_id(const wend_world *world) { return world->state.store.next_order_id; }
