// The calls of wend/order.h, and go_to.
#include "agents/changes.h"
#include "api/checks.h"
#include "motion/footing.h"
#include "order/facing.h"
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

wend_status wd_check_goal_def(const wend_goal_def *goal, const wend_order_def *def)
{
    return goal->touch && def->within > 0 ? WEND_TOUCH_AND_WITHIN : wd_check_cell_box(goal->area);
}

// `ending` is NULL for move_to.
static wend_status to_point(wend_world *world, wend_agent_id id, vec goal, const wend_order_def *def,
                            wend_order_id *out, const wend_goal_def *ending)
{
    uint32_t slot;
    if (out) *out = 0;
    if (!def) def = &default_def;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_point(goal));
    WD_TRY(wd_check_order_def(def, false));
    if (!ending) return wd_move_to(&world->orders, slot, goal, def, out);
    WD_TRY(wd_check_goal_def(ending, def));
    return wd_go_to(&world->orders, slot, goal, ending, def, out);
}

wend_status wend_agent_move_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                               wend_order_id *out)
{
    return to_point(world, id, (vec){x, y}, def, out, NULL);
}

wend_status wend_agent_go_to(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                             wend_order_id *out)
{
    return wend_agent_go_to_goal(world, id, x, y, NULL, def, out);
}

wend_status wend_agent_go_to_goal(wend_world *world, wend_agent_id id, double x, double y, const wend_goal_def *goal,
                                  const wend_order_def *def, wend_order_id *out)
{
    return to_point(world, id, (vec){x, y}, def, out, goal ? goal : &(wend_goal_def){.touch = false});
}

wend_status wend_agent_follow(wend_world *world, wend_agent_id id, wend_path *path, const wend_order_def *def,
                              wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    if (!def) def = &default_def;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(path ? wd_check_order_def(def, true) : WEND_BAD_ARGUMENT);
    if (path->has_hops) return WEND_PATH_HAS_PORTAL;
    return wd_follow(&world->orders, slot, path, def, out);
}

// After this, giving the order its facing cannot fail.
static wend_status prepare_facing(wend_world *world, wend_agent_id id, double facing, wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return isfinite(facing) ? wd_store_use(&world->state.store, WD_COLUMN_goal) : WEND_BAD_FACING;
}

static wend_status face_last_order(wend_world *world, wend_agent_id id, double facing)
{
    wd_store *store = &world->state.store;
    wd_add_facing(store, wd_store_find(store, id), store->next_order_id - 1, facing);
    return WEND_OK;
}

wend_status wend_agent_move_to_facing(wend_world *world, wend_agent_id id, double x, double y, double facing,
                                      const wend_order_def *def, wend_order_id *out)
{
    WD_TRY(prepare_facing(world, id, facing, out));
    WD_TRY(wend_agent_move_to(world, id, x, y, def, out));
    return face_last_order(world, id, facing);
}

wend_status wend_agent_go_to_facing(wend_world *world, wend_agent_id id, double x, double y, double facing,
                                    const wend_goal_def *goal, const wend_order_def *def, wend_order_id *out)
{
    WD_TRY(prepare_facing(world, id, facing, out));
    WD_TRY(wend_agent_go_to_goal(world, id, x, y, goal, def, out));
    return face_last_order(world, id, facing);
}

wend_status wend_agent_follow_facing(wend_world *world, wend_agent_id id, wend_path *path, double facing,
                                     const wend_order_def *def, wend_order_id *out)
{
    WD_TRY(prepare_facing(world, id, facing, out));
    WD_TRY(wend_agent_follow(world, id, path, def, out));
    return face_last_order(world, id, facing);
}

wend_status wend_agent_face(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                            wend_order_id *out)
{
    uint32_t slot;
    if (out) *out = 0;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_point((vec){x, y}));
    return wd_face(&world->orders, slot, (vec){x, y}, def && def->queue, out);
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

static wend_order_goal goal_of(const wd_order *order)
{
    wend_order_goal goal = {.id = order->id, .kind = (wend_order_kind)order->task.kind};
    if (!wd_goal_point(order, &goal.point)) goal.other = order->goal.other;
    return goal;
}

wend_status wend_order_get_goal(const wend_world *world, wend_agent_id id, wend_order_id order, wend_order_goal *out)
{
    const wd_store *store = &world->state.store;
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    const wd_queued *queued = wd_find_queued(store, slot, order);
    wd_order found = queued ? queued->order : wd_order_at(store, slot);
    if (order == 0 || found.id != order) return WEND_STALE_ID;
    *out = goal_of(&found);
    return WEND_OK;
}

size_t wend_agent_orders(const wend_world *world, wend_agent_id id, wend_order_goal *out, size_t most)
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id);
    if (slot == WD_NO_SLOT || !store->order_id[slot]) return 0;
    wd_order first = wd_order_at(store, slot);
    size_t count = 1;
    if (most > 0) out[0] = goal_of(&first);
    WD_EACH_QUEUED (queued, store, slot)
        if (count++ < most) out[count - 1] = goal_of(&queued->order);
    return count;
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

wend_portal_id wend_agent_portal_ahead(const wend_world *world, wend_agent_id id, size_t ahead)
{
    uint32_t slot = wd_store_find(&world->state.store, id);
    return slot == WD_NO_SLOT || ahead > WEND_MAX_PATH_POINTS
               ? 0
               : wd_hop_ahead(&world->state.store.course[slot], (uint32_t)ahead);
}

wend_status wend_agent_eta(const wend_world *world, wend_agent_id id, double *out)
{
    const wd_store *store = &world->state.store;
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    wd_body body = wd_body_at(store, slot);
    double speed = wd_as_set(store, slot, WEND_SPEED, body.drive->speed);
    double scale = wd_as_set(store, slot, WEND_TIME_SCALE, wd_time_scale(store, slot));
    double accel = wd_as_set(store, slot, WEND_ACCEL, body.drive->accel), facing;
    double turn_rate = wd_as_set(store, slot, WEND_TURN_RATE, wd_turn_rate(&body));
    bool faces = wd_final_heading(store, slot, &facing), only_turns = faces && body.course->mode == WD_BRAKE;
    const wd_marching *march = store->task[slot].is_marching ? &store->marching[slot] : NULL;
    if (march && march->pace > 0)
        *out = speed < WD_STANDSTILL || scale == 0 ? INFINITY : march->way_left / march->pace;
    else if (body.course->mode != WD_POINT && body.course->mode != WD_ONCE && !only_turns)
        *out = -1;
    else if ((speed < WD_STANDSTILL && !only_turns) || scale == 0)
        *out = INFINITY;
    else
        *out = wd_seconds_left(&body, speed, accel, turn_rate, faces ? &facing : NULL) / scale;
    return WEND_OK;
}
