// The calls of wend/steering.h.
#include "sim/world.h"

static const wend_range anywhere = {.radius = INFINITY};

wend_pursuit_def wend_default_pursuit_def(void) { return (wend_pursuit_def){.within = WEND_ENDLESS}; }

wend_flock_def wend_default_flock_def(void)
{
    return (wend_flock_def){.separation = 1, .alignment = 1, .cohesion = 1, .range = anywhere};
}

static wend_status pursue(wend_world *world, wend_agent_id id, wend_order_kind kind, wend_agent_id other,
                          const wend_pursuit_def *def, wend_order_id *out)
{
    uint32_t slot;
    wend_pursuit_def defaults = wend_default_pursuit_def();
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_pursue(&world->store, slot, kind, other, def ? def : &defaults, out);
}

wend_status wend_agent_chase(wend_world *world, wend_agent_id id, wend_agent_id other, const wend_pursuit_def *def,
                             wend_order_id *out)
{
    return pursue(world, id, WEND_ORDER_CHASE, other, def, out);
}

wend_status wend_agent_flee(wend_world *world, wend_agent_id id, wend_agent_id other, const wend_pursuit_def *def,
                            wend_order_id *out)
{
    return pursue(world, id, WEND_ORDER_FLEE, other, def, out);
}

wend_status wend_agent_wander(wend_world *world, wend_agent_id id, const wend_range *range)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_wander(&world->store, slot, range ? *range : anywhere, world->random);
}

wend_status wend_agent_flock(wend_world *world, wend_agent_id id, const wend_flock_def *def)
{
    uint32_t slot;
    wend_flock_def defaults = wend_default_flock_def();
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_flock(&world->store, slot, def ? def : &defaults, world->random);
}
