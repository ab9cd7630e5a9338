// The calls of wend/steering.h.
#include "sim/world.h"

static const wend_range anywhere = {.radius = INFINITY};

wend_pursuit_def wend_default_pursuit_def(void) { return (wend_pursuit_def){.within = WEND_ENDLESS}; }

wend_flock_def wend_default_flock_def(void)
{
    return (wend_flock_def){.separation = 1, .alignment = 1, .cohesion = 1, .range = anywhere};
}

static wend_status pursue(wend_world *world, wend_agent_id id, bool flees, wend_agent_id other,
                          const wend_pursuit_def *def, wend_order_id *out)
{
    uint32_t slot;
    wend_pursuit_def defaults = wend_default_pursuit_def();
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (!def) def = &defaults;
    if (other == id) return WEND_OWN_QUARRY;
    if (!wend_agent_alive(world, other)) return WEND_STALE_ID;
    if (def->within != WEND_ENDLESS && !(def->within >= 0 && isfinite(def->within))) return WEND_BAD_WITHIN;
    return wd_pursue(&world->orders, slot, flees, other, def, out);
}

static wend_status check_range(wend_range range)
{
    WD_TRY(check_point(range.home));
    return range.radius > 0 ? WEND_OK : WEND_BAD_RANGE;
}

wend_status wend_agent_chase(wend_world *world, wend_agent_id id, wend_agent_id other, const wend_pursuit_def *def,
                             wend_order_id *out)
{
    return pursue(world, id, false, other, def, out);
}

wend_status wend_agent_flee(wend_world *world, wend_agent_id id, wend_agent_id other, const wend_pursuit_def *def,
                            wend_order_id *out)
{
    return pursue(world, id, true, other, def, out);
}

wend_status wend_agent_wander(wend_world *world, wend_agent_id id, const wend_range *range)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (range) WD_TRY(check_range(*range));
    return wd_wander(&world->orders, slot, range ? *range : anywhere);
}

wend_status wend_agent_flock(wend_world *world, wend_agent_id id, const wend_flock_def *def)
{
    uint32_t slot;
    wend_flock_def defaults = wend_default_flock_def();
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (!def) def = &defaults;
    if (!in_range(def->sight, 0, WEND_MAX_COORDINATE)) return WEND_BAD_SIGHT;
    if (!in_range(def->separation, 0, WD_MOST_WEIGHT) || !in_range(def->alignment, 0, WD_MOST_WEIGHT) ||
        !in_range(def->cohesion, 0, WD_MOST_WEIGHT))
        return WEND_BAD_WEIGHT;
    WD_TRY(check_range(def->range));
    return wd_flock(&world->orders, slot, def);
}
