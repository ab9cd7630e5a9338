// Finding the agents that are due, and sharing them between threads.
#include "sim/world.h"
#include "spatial/clearing.h"

#include <string.h>

enum {
    WINDOW = 2048,      ///< Blocks scanned at a time.
    GROUP = 96,         ///< Due blocks opened at a time.
    WORTH_SHARING = 96, ///< Decisions in a tick, below which handing out parts costs more than it saves.
    PARTS_A_THREAD = 4, ///< Evens out uneven parts.
};

/// What one part found. Its reports start at the index of its first slot.
typedef struct part_result {
    uint32_t reports, decisions, least_wait;
    uint64_t earliest_look; ///< See agents/watchlist.h.
} part_result;

typedef struct move_job {
    wend_world *world;
    uint32_t part_slots;
    part_result results[WEND_MAX_THREADS * PARTS_A_THREAD];
} move_job;

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

static wd_report *reports_of(const move_job *job, uint32_t part)
{
    return (wd_report *)wd_aligned_start(&job->world->state.reports) + (size_t)part * job->part_slots;
}

static void move_group(wend_world *world, const uint32_t *blocks, uint32_t count, wd_report *reports,
                       part_result *result)
{
    wd_store *store = &world->state.store;
    uint32_t slots[GROUP * WD_BLOCK], now = (uint32_t)store->tick;
    for (uint32_t i = 0; i < count; i++) wd_prefetch(store->wake + (size_t)blocks[i] * WD_BLOCK);
    uint32_t due = world->kernels->schedule.open_blocks(store->wake, blocks, count, now, slots);
    const wd_array *clearings = &store->watchlist.clearings;
    for (uint32_t i = 0; i < due; i += WD_MOVE_BATCH) {
        uint32_t batch = smaller(due - i, WD_MOVE_BATCH);
        for (uint32_t at = i; at < i + batch && slots[at] < clearings->count; at++)
            wd_prefetch(WD_ITEMS(wd_bounds, *clearings) + slots[at]);
        result->reports += wd_move(world, slots + i, batch, reports + result->reports);
        uint64_t look = clearings->count > 0 ? wd_foresee_crossings(store, slots + i, batch) : WD_NOT_DUE;
        if (look < result->earliest_look) result->earliest_look = look;
    }
    result->decisions += due;
    result->least_wait = smaller(
        result->least_wait, world->kernels->schedule.close_blocks(store->wake, blocks, count, now, store->block_wake));
}

static void move_part(void *context, uint32_t part)
{
    move_job *job = context;
    wend_world *world = job->world;
    const wd_store *store = &world->state.store;
    uint32_t begin = part * job->part_slots / WD_BLOCK;
    uint32_t end = smaller(begin + job->part_slots / WD_BLOCK, wd_whole_strides(store->count) / WD_BLOCK);
    part_result result = {0, 0, UINT32_MAX, WD_NOT_DUE};
    uint32_t blocks[WINDOW];
    for (; begin < end; begin += WINDOW) {
        uint32_t due = world->kernels->schedule.find_due(store->block_wake, begin, smaller(begin + WINDOW, end),
                                                         (uint32_t)store->tick, blocks, &result.least_wait);
        for (uint32_t i = 0; i < due; i += GROUP)
            move_group(world, blocks + i, smaller(due - i, GROUP), reports_of(job, part), &result);
    }
    job->results[part] = result;
}

// How the slots are split changes no result, so it may follow the load.
wend_status wd_move_agents(wend_world *world)
{
    wd_state *state = &world->state;
    wd_store *store = &state->store;
    WD_TRY(wd_aligned_grow(&store->heap, &state->reports, store->capacity * sizeof(wd_report)));
    bool share = world->workers.threads > 1 && world->load >= WORTH_SHARING;
    move_job job;
    job.world = world;
    job.part_slots =
        wd_whole_strides(store->count / (share ? (uint32_t)world->workers.threads * PARTS_A_THREAD : 1) + 1);
    uint32_t parts = (store->count + job.part_slots - 1) / job.part_slots, least_wait = UINT32_MAX, decisions = 0;
    wd_workers_run(&world->workers, move_part, &job, parts);

    for (uint32_t part = 0; part < parts; part++) {
        const part_result *result = &job.results[part];
        if (part > 0)
            memmove(reports_of(&job, 0) + state->report_count, reports_of(&job, part),
                    result->reports * sizeof(wd_report));
        state->report_count += result->reports;
        least_wait = smaller(least_wait, result->least_wait);
        decisions += result->decisions;
        if (result->earliest_look < store->watchlist.earliest) store->watchlist.earliest = result->earliest_look;
    }
    store->earliest_wake = store->tick + 1 + least_wait;
    world->decisions += decisions;
    world->load = decisions > world->load / 2 ? decisions : world->load / 2;
    return WEND_OK;
}
