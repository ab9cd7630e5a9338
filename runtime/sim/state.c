// A world's state as a whole.
#include "agents/changes.h"
#include "agents/walk_agents.h"
#include "sim/world.h"

#define SWAP(type, a, b)                                                                                               \
    do {                                                                                                               \
        type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

static wend_status check_changes(const wd_store *store)
{
    for (size_t i = 0; i < store->changes.count; i++) {
        const wd_change *change = WD_ITEMS(wd_change, store->changes) + i;
        for (int setting = 0; setting < WD_SETTINGS; setting++)
            WD_REQUIRE(!(change->changed >> setting & 1) ||
                       wd_check_setting((wend_setting)setting, change->values[setting]) == WEND_OK);
        WD_REQUIRE(store->time_scale || !(change->changed >> WEND_TIME_SCALE & 1));
        WD_REQUIRE(store->avoider || !(change->changed & (1 << WEND_AVOID | 1 << WEND_PRIORITY)));
        WD_REQUIRE(store->helm || !(change->changed >> WEND_TURN_RATE & 1));
        WD_REQUIRE(store->station || !(change->changed >> WEND_KEEP_PLACE & 1));
    }
    return WEND_OK;
}

wend_status wd_open_views(void *state, wend_grid *grid)
{
    WD_TRY(wd_open_classes(&((wd_state *)state)->store, grid));
    return wd_open_track_classes(&((wd_state *)state)->tracks, grid);
}

// Each topic is checked against those before it. The grid comes last, because it is read in place.
void wd_walk_world(wd_walk *walk, wend_world *world, wend_world *present)
{
    wd_state *state = &world->state;
    wd_store *store = &state->store;
    wd_walk_agents(walk, store, &present->state.store);
    wd_walk_classes(walk, store);
    if (wd_has_read(walk)) wd_walk_on(walk, wd_check_orders(store, &state->thinkers));
    if (wd_has_read(walk)) wd_walk_on(walk, check_changes(store));
    wd_walk_planner(walk, &state->planner, store);
    wd_walk_zones(walk, &state->zones, store);
    wd_walk_groups(walk, &state->groups, store);
    wd_walk_crowd(walk, &state->crowd, store);
    wd_walk_tracks(walk, &state->tracks, wd_track_kernels_of(world->kernels));
    wd_walk_grid(walk, &present->state.store.grid, (wd_view_opener){wd_open_views, state});
}

static void drop_tracks(wd_track_sets *sets)
{
    while (sets->list.count > 0) wend_tracks_destroy(wd_sets_of(sets)[--sets->list.count]);
}

void wd_change_states(wend_world *world, wend_world *fresh)
{
    wend_tracks **old_sets = wd_sets_of(&world->state.tracks), **new_sets = wd_sets_of(&fresh->state.tracks);
    size_t old = 0, old_count = world->state.tracks.list.count;
    for (size_t i = 0; i < fresh->state.tracks.list.count; i++) {
        wd_tracks_set_grid(new_sets[i], world->state.store.grid);
        while (old < old_count && old_sets[old]->serial < new_sets[i]->serial) old++;
        if (old == old_count || old_sets[old]->serial != new_sets[i]->serial) continue;
        SWAP(wend_tracks, *old_sets[old], *new_sets[i]);
        SWAP(wend_tracks *, old_sets[old], new_sets[i]);
    }
    drop_tracks(&world->state.tracks);
    SWAP(wend_grid *, world->state.store.grid, fresh->state.store.grid);
    fresh->state.planner.searches = world->state.planner.searches;
    SWAP(wd_state, world->state, fresh->state);
    SWAP(double, world->clock.tick_rate, fresh->clock.tick_rate);
    world->clock.tick_rate = world->state.store.tick_rate;
    wd_bind_classes(&world->state.store);
    wd_honour_accounts(&world->state.store, &world->state.planner, world->kernels->sweep);
}

void wd_free_state(wd_state *state)
{
    wd_heap *heap = &state->store.heap;
    wd_aligned_free(heap, &state->reports);
    drop_tracks(&state->tracks);
    WD_FREE_ARRAYS(heap, &state->tracks.list);
    wd_planner_free(heap, &state->planner);
    wd_thinkers_free(heap, &state->thinkers);
    wd_zones_free(heap, &state->zones);
    wd_groups_free(heap, &state->groups);
    wd_finder_free(heap, &state->finder);
    wd_leave_world(&state->store.grid);
    wd_free_crowd(heap, state->crowd);
    wd_store_free(&state->store);
}
