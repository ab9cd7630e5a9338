// Slots for a world's agents.
#include "agents/changes.h"
#include "api/checks.h"
#include "sim/world.h"

wend_formation_def wend_default_formation_def(void)
{
    return (wend_formation_def){.formation = WEND_FORMATION_CLUSTER};
}

static wend_status check_def(const wend_formation_def *def)
{
    if ((unsigned)def->formation > WEND_FORMATION_KEEP) return WEND_BAD_ARGUMENT;
    if (def->spacing != 0 && !in_range(def->spacing, WEND_MIN_SPACING, WEND_MAX_COORDINATE)) return WEND_BAD_SPACING;
    return def->has_facing && !isfinite(def->facing) ? WEND_BAD_FACING : WEND_OK;
}

static wend_status read_members(const wend_world *world, const wend_agent_id *ids, size_t count, bool queue,
                                wd_disc *members)
{
    const wd_store *store = &world->state.store;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot;
        WD_TRY(wd_slot_to_read(world, ids[i], &slot));
        members[i] = (wd_disc){wd_position_at(store, slot), wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]),
                               wd_cells_at(store, wd_class_as_set(store, slot))};
        if (!queue) continue;
        wd_order order = wd_order_at(store, slot);
        wd_go_through(&order, &members[i].position);
        WD_EACH_QUEUED (next, store, slot) wd_go_through(&next->order, &members[i].position);
        if (store->grid) wd_find_room(members[i].cells, &members[i].position, members[i].radius);
    }
    return WEND_OK;
}

wend_status wd_list_members(wend_world *world, const wend_agent_id *members, size_t count, vec goal,
                            const wend_formation_def *def, wd_array *discs)
{
    WD_TRY(check_point(goal));
    WD_TRY(check_def(def));
    if (count == 0) return WEND_OK;
    if (!members) return WEND_BAD_ARGUMENT;
    if (count > WEND_MAX_AGENTS) return WEND_TOO_MANY_AGENTS;
    WD_TRY(wd_finish_tick(world));
    wd_store *store = &world->state.store;
    if (store->grid) WD_TRY(wd_nav_open(store->grid, world->kernels->sweep));
    WD_TRY(wd_array_reserve(&store->heap, discs, sizeof(wd_disc), count));
    return read_members(world, members, count, def->queue, discs->items);
}

wend_status wend_formation_slots(wend_world *world, const wend_agent_id *members, size_t count, wend_point goal,
                                 const wend_formation_def *def, wend_point *slots)
{
    wend_formation_def defaults = wend_default_formation_def();
    if (!def) def = &defaults;
    if (count > 0 && !slots) return WEND_BAD_ARGUMENT;
    wd_store *store = &world->state.store;
    wd_array discs = {0};
    wend_status status = wd_list_members(world, members, count, goal, def, &discs);
    if (status == WEND_OK) status = wd_form_up(&store->heap, store->grid, discs.items, count, goal, def, slots);
    WD_FREE_ARRAYS(&store->heap, &discs);
    return status;
}
