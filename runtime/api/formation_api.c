// Slots for a world's agents.
#include "agents/changes.h"
#include "group/formation.h"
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

// Where the course leaves an agent that starts it at `from`, as far as can be told.
static vec end_of(const wd_course *course, vec from)
{
    return wd_has_goal(course) && !course->has_moving_goal ? wd_end_of(course) : from;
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
        members[i].position = end_of(&store->course[slot], members[i].position);
        WD_EACH_QUEUED (next, store, slot) members[i].position = end_of(&next->order.course, members[i].position);
    }
    return WEND_OK;
}

wend_status wend_formation_slots(wend_world *world, const wend_agent_id *members, size_t count, wend_point goal,
                                 const wend_formation_def *def, wend_point *slots)
{
    wend_formation_def defaults = wend_default_formation_def();
    if (!def) def = &defaults;
    WD_TRY(check_point(goal));
    WD_TRY(check_def(def));
    if (count == 0) return WEND_OK;
    if (!members || !slots) return WEND_BAD_ARGUMENT;
    if (count > WEND_MAX_AGENTS) return WEND_TOO_MANY_AGENTS;
    WD_TRY(wd_finish_tick(world));

    if (world->state.store.grid) WD_TRY(wd_nav_open(world->state.store.grid, world->kernels->sweep));
    wd_heap *heap = &world->state.store.heap;
    wd_disc *list = wd_allocate_zeroed(heap, count * sizeof *list);
    if (!list) return WEND_NO_MEMORY;
    wend_status status = read_members(world, members, count, def->queue, list);
    if (status == WEND_OK) status = wd_form_up(heap, world->state.store.grid, list, count, goal, def, slots);
    wd_free(heap, list, count * sizeof *list);
    return status;
}
