// A world's grid.
#include "motion/footing.h"
#include "sim/world.h"

wend_status wend_world_set_grid(wend_world *world, wend_grid *grid)
{
    wd_store *store = &world->state.store;
    if (grid == store->grid) return WEND_OK;
    if (grid && grid->in_world) return WEND_GRID_IN_USE;
    WD_TRY(wd_finish_tick(world));
    if (grid) WD_TRY(wd_use_routes(store, &world->state.planner));
    if (grid && grid->cells.speeds.unusual > 0) WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    if (grid) WD_TRY(wd_open_views(&world->state, grid));
    wd_leave_world(&store->grid);
    store->grid = grid;
    wd_bind_classes(store);
    wd_forget_searches(&store->heap, &world->state.planner);
    for (size_t i = 0; i < world->state.tracks.list.count; i++)
        wd_tracks_set_grid(wd_sets_of(&world->state.tracks)[i], grid);
    if (grid) {
        wend_grid_retain(grid);
        grid->in_world = true;
        grid->is_reshaped = store->count == store->gaps; // Until there are agents, its edits need no journal.
    }
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (store->drive[slot].despawned) continue;
        wd_rouse(store, slot);
        wd_disturb_crowd(store, slot);
        wd_leave_walls(store, slot);
        wd_plan_again(store, &world->state.planner, slot);
        if (wd_has_path(&store->course[slot]) && store->course[slot].is_routed) wd_drop_route(store, slot);
    }
    return WEND_OK;
}

wend_grid *wend_world_grid(const wend_world *world) { return world->state.store.grid; }
