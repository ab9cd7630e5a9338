// A world's grid.
#include "track/set.h"
#include "sim/world.h"

wend_status wend_world_set_grid(wend_world *world, wend_grid *grid)
{
    wd_store *store = &world->store;
    if (grid == store->grid) return WEND_OK;
    if (grid && grid->in_world) return WEND_GRID_IN_USE;
    WD_TRY(wd_finish_tick(world));
    if (grid) WD_TRY(wd_use_errands(store));
    wd_world_drop_grid(world);
    store->grid = grid;
    world->planner.work = 0;
    for (size_t i = 0; i < store->track_sets.count; i++) wd_tracks_set_grid(wd_track_sets(world)[i], grid);
    if (grid) {
        wend_grid_retain(grid);
        grid->in_world = grid->is_reshaped = true;
    }
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (store->drive[slot].despawned) continue;
        wd_rouse(store, slot);
        wd_plan_again(store, slot);
        wd_leave_walls(store, slot);
    }
    return WEND_OK;
}

void wd_world_drop_grid(wend_world *world)
{
    wend_grid *grid = world->store.grid;
    if (!grid) return;
    wd_grid_untouch(grid);
    grid->in_world = false;
    wend_grid_release(grid);
    world->store.grid = NULL;
}

wend_grid *wend_world_grid(const wend_world *world) { return world->store.grid; }

wend_status wend_agent_go_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                             wend_order_id *out)
{
    uint32_t slot;
    wend_order_def defaults = wend_default_order_def();
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_go_to(&world->store, slot, (vec){x, y}, def ? def : &defaults, out);
}
