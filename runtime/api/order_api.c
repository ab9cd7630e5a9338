// The calls of wend/order.h, and go_to.
#include "api/checks.h"
#include "sim/world.h"

static const wend_order_def default_def = {.corner = WEND_CORNER_RADIUS};

wend_order_def wend_default_order_def(void) { return default_def; }

wend_status wd_check_order_def(const wend_order_def *def, bool follows)
{
    if (follows && (unsigned)def->mode > WEND_PINGPONG) return WEND_BAD_ARGUMENT;
    if (follows && def->corner != WEND_CORNER_RADIUS && !(def->corner >= 0 && isfinite(def->corner)))
        return WEND_BAD_CORNER;
    return def->within >= 0 && isfinite(def->within) ? WEND_OK : WEND_BAD_WITHIN;
}

static wend_status to_point(wend_world *world, wend_agent_id id, vec goal, const wend_order_def *def,
                            wend_order_id *out, bool plans)
{
    uint32_t slot;
    if (out) *out = 0;
    if (!def) def = &default_def;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_point(goal));
    WD_TRY(wd_check_order_def(def, false));
    return (plans ? wd_go_to : wd_move_to)(&world->orders, slot, goal, def, out);
}

wend_status wend_agent_move_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                               wend_order_id *out)
{
    return to_point(world, id, (vec){x, y}, def, out, false);
}

wend_status wend_agent_go_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                             wend_order_id *out)
{
    return to_point(world, id, (vec){x, y}, def, out, true);
}

wend_status wend_agent_follow(wend_world *world, wend_agent_id id, wend_path *path, const wend_order_def *def,
                              wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    if (!def) def = &default_def;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(path ? wd_check_order_def(def, true) : WEND_BAD_ARGUMENT);
    return wd_follow(&world->orders, slot, path, def, out);
}

wend_status wend_agent_steer(wend_world *world, wend_agent_id id, double dx, double dy)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (!isfinite(dx) || !isfinite(dy)) return isfinite(dx) ? WEND_BAD_DY : WEND_BAD_DX;
    return wd_steer(&world->orders, slot, (vec){dx, dy});
}

wend_status wend_agent_stop(wend_world *world, wend_agent_id id)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_stop(&world->orders, slot);
}

wend_status wend_order_cancel(wend_world *world, wend_agent_id id, wend_order_id order)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_cancel(&world->orders, slot, order);
}

bool wend_order_active(const wend_world *world, wend_agent_id id, wend_order_id order)
{
    uint32_t slot = wd_store_find(&world->state.store, id);
    return slot != WD_NO_SLOT && wd_order_active(&world->state.store, slot, order);
}

wend_status wend_agent_order(const wend_world *world, wend_agent_id id, wend_order_info *out)
{
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    const wd_store *store = &world->state.store;
    *out = (wend_order_info){(wend_order_kind)store->task[slot].kind, store->order_id[slot],
                             wd_distance_left(store, slot), wd_points_ahead(&store->course[slot])};
    return WEND_OK;
}

size_t wend_agent_points_ahead(const wend_world *world, wend_agent_id id, size_t skip, wend_point *out, size_t most)
{
    uint32_t slot = wd_store_find(&world->state.store, id);
    if (slot == WD_NO_SLOT) return 0;
    const wd_course *course = &world->state.store.course[slot];
    size_t count = 0;
    for (size_t ahead = skip; ahead < wd_points_ahead(course) && count < most; ahead++)
        out[count++] = wd_point_ahead(course, (uint32_t)ahead);
    return count;
}
