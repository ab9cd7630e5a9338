// The calls of wend/order.h.
#include "order/kinds.h"
#include "sim/world.h"

static const wend_order_def default_def = {.corner = WEND_CORNER_RADIUS};

wend_order_def wend_default_order_def(void) { return default_def; }

wend_status wend_agent_move_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                               wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_move_to(&world->store, slot, (vec){x, y}, def ? def : &default_def, out);
}

wend_status wend_agent_follow(wend_world *world, wend_agent_id id, wend_path *path, const wend_order_def *def,
                              wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_follow(&world->store, slot, path, def ? def : &default_def, out);
}

wend_status wend_agent_steer(wend_world *world, wend_agent_id id, double dx, double dy)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_steer(&world->store, slot, (vec){dx, dy});
}

wend_status wend_agent_stop(wend_world *world, wend_agent_id id)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_order_clear(&world->store, slot);
}

wend_status wend_order_cancel(wend_world *world, wend_agent_id id, wend_order_id order)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_order_cancel(&world->store, slot, order);
}

bool wend_order_active(const wend_world *world, wend_agent_id id, wend_order_id order)
{
    uint32_t slot = wd_store_find(&world->store, id);
    return slot != WD_NO_SLOT && wd_order_active(&world->store, slot, order);
}

wend_status wend_agent_order(const wend_world *world, wend_agent_id id, wend_order_info *out)
{
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    wd_body body = wd_body_at(&world->store, slot);
    *out = (wend_order_info){(wend_order_kind)body.order->kind, world->store.order_id[slot],
                             wd_distance_left(&world->store, slot), wd_points_ahead(body.order)};
    return WEND_OK;
}

size_t wend_agent_points_ahead(const wend_world *world, wend_agent_id id, size_t skip, wend_point *out, size_t most)
{
    uint32_t slot = wd_store_find(&world->store, id);
    if (slot == WD_NO_SLOT) return 0;
    const wd_order *order = &world->store.order[slot];
    size_t count = 0;
    for (size_t ahead = skip; ahead < wd_points_ahead(order) && count < most; ahead++)
        out[count++] = wd_point_ahead(order, (uint32_t)ahead);
    return count;
}

const char *wend_order_kind_name(wend_order_kind kind)
{
    static const char *const names[] = {"idle",  "stop",  "steer", "move_to", "follow", "mirror",
                                        "go_to", "chase", "flee",  "wander",  "flock"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "unknown";
}
