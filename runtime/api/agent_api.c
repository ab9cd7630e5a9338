// The calls of wend/agent.h that change an agent.
#include "crowd/avoid.h"
#include "sim/world.h"

wend_agent_def wend_default_agent_def(void)
{
    return (wend_agent_def){.speed = 1, .accel = 8, .radius = 0.4, .time_scale = 1};
}

static wend_status check_setting(wend_setting setting, double value)
{
    switch (setting) {
    case WEND_SPEED: return in_range(value, 0, WEND_MAX_SPEED) ? WEND_OK : WEND_BAD_SPEED;
    case WEND_ACCEL: return value > 0 ? WEND_OK : WEND_BAD_ACCEL;
    case WEND_RADIUS: return in_range(value, 0, WEND_MAX_COORDINATE) ? WEND_OK : WEND_BAD_RADIUS;
    case WEND_TIME_SCALE: return in_range(value, 0, WEND_MAX_TIME_SCALE) ? WEND_OK : WEND_BAD_TIME_SCALE;
    case WEND_HEADING: return isfinite(value) ? WEND_OK : WEND_BAD_HEADING;
    case WEND_AVOID: return value == 0 || value == 1 ? WEND_OK : WEND_BAD_ARGUMENT;
    case WEND_PRIORITY: return isfinite(value) ? WEND_OK : WEND_BAD_PRIORITY;
    }
    return WEND_BAD_ARGUMENT;
}

wend_status wend_agent_def_check(const wend_agent_def *def)
{
    if (!def || (def->tag_count > 0 && !def->tags)) return WEND_BAD_ARGUMENT;
    WD_TRY(check_point((vec){def->x, def->y}));
    WD_TRY(check_setting(WEND_SPEED, def->speed));
    WD_TRY(check_setting(WEND_ACCEL, def->accel));
    WD_TRY(check_setting(WEND_RADIUS, def->radius));
    WD_TRY(check_setting(WEND_TIME_SCALE, def->time_scale));
    WD_TRY(check_setting(WEND_PRIORITY, def->priority));
    return check_setting(WEND_HEADING, def->heading);
}

wend_status wend_agent_spawn(wend_world *world, const wend_agent_def *def, wend_agent_id *out)
{
    wd_store *store = &world->store;
    if (out) *out = 0;
    WD_TRY(wend_agent_def_check(def));
    WD_TRY(wd_finish_tick(world));
    WD_TRY(wd_store_reserve(store));
    WD_TRY(wd_reserve_requests(store, 0));
    if (def->avoid || def->priority != 0) WD_TRY(wd_use_crowd(store));
    if (def->time_scale != 1) WD_TRY(wd_store_use(store, WD_COLUMN_time_scale));
    if (def->tag_count > 0) WD_TRY(wd_store_use(store, WD_COLUMN_tags));
    uint64_t tags;
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, def->tags, def->tag_count, &tags));

    uint32_t slot = wd_store_append(store);
    store->piece[slot].origin = (vec){def->x, def->y};
    store->drive[slot].speed = def->speed;
    store->drive[slot].accel = def->accel;
    store->radius[slot] = def->radius;
    store->heading[slot] = def->heading;
    if (store->time_scale) store->time_scale[slot] = def->time_scale;
    if (store->avoider)
        store->avoider[slot] = (wd_avoider){.within = -1, .priority = def->priority, .avoids = def->avoid};
    wd_disturb_crowd(store, slot);
    if (tags) wd_tags_assign(&store->tag_names, &store->tags[slot], tags);
    wd_leave_walls(store, slot);
    if (out) *out = store->id[slot];
    return WEND_OK;
}

// Cancels its orders and leaves it idle.
static wend_status halt(wd_store *store, uint32_t slot)
{
    WD_TRY(wd_order_clear(store, slot));
    wd_body body = wd_body_at(store, slot);
    wd_catch_up(&body);
    *body.heading = wd_heading(&body);
    body.drive->direction = (vec32){0, 0};
    wd_order_finish(store, slot);
    wd_drop_shove(store, slot);
    return WEND_OK;
}

wend_status wend_agent_despawn(wend_world *world, wend_agent_id id)
{
    wd_store *store = &world->store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(halt(store, slot));
    if (store->tags) wd_tags_assign(&store->tag_names, &store->tags[slot], 0);
    wd_store_remove(store, slot);
    return WEND_OK;
}

wend_status wend_agent_set(wend_world *world, wend_agent_id id, wend_setting setting, double value)
{
    wd_store *store = &world->store;
    uint32_t slot;
    double before;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_setting(setting, value));
    WD_TRY(wend_agent_get(world, id, setting, &before));
    if (value == before) return WEND_OK;
    if (setting == WEND_TIME_SCALE) WD_TRY(wd_store_use(store, WD_COLUMN_time_scale));
    if (setting == WEND_AVOID || setting == WEND_PRIORITY) WD_TRY(wd_use_crowd(store));
    if (setting != WEND_HEADING) wd_disturb_crowd(store, slot);

    wd_body body = wd_body_at(store, slot);
    if (setting == WEND_SPEED || setting == WEND_ACCEL) wd_rouse(store, slot); // Its rail was planned for the old ones.
    wd_catch_up(&body);
    switch (setting) {
    case WEND_SPEED: body.drive->speed = value; break;
    case WEND_ACCEL: body.drive->accel = value; break;
    case WEND_RADIUS:
        store->radius[slot] = value;
        wd_leave_walls(store, slot);
        wd_plan_again(store, slot);
        break;
    case WEND_TIME_SCALE: store->time_scale[slot] = value; break;
    case WEND_PRIORITY: store->avoider[slot].priority = value; break;
    case WEND_AVOID:
        store->avoider[slot] = (wd_avoider){.within = -1,
                                            .ignores = store->avoider[slot].ignores,
                                            .priority = store->avoider[slot].priority,
                                            .goal = wd_goal_digest(store, slot),
                                            .avoids = value != 0};
        wd_disturb_crowd(store, slot);
        wd_rouse(store, slot);
        break;
    case WEND_HEADING:
        *body.heading = value;
        body.drive->posed = true;
        break;
    }
    if (setting == WEND_TIME_SCALE && !wd_has_goal(body.order)) wd_rouse(store, slot);
    if (setting == WEND_TIME_SCALE && body.order->kind == WEND_ORDER_MIRROR) wd_note_jump(store);
    if (setting == WEND_TIME_SCALE && wd_is_frozen(&body)) wd_rejoin_track(store, slot); // `body` has the old scale.
    wd_reschedule(store, slot);
    return WEND_OK;
}

wend_status wend_agent_teleport(wend_world *world, wend_agent_id id, wend_point position, wend_point velocity,
                                bool keep_order)
{
    wd_store *store = &world->store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_point(position));
    if (!isfinite(velocity.x) || !isfinite(velocity.y)) return WEND_BAD_VELOCITY;
    if (!keep_order) WD_TRY(halt(store, slot));

    wd_rouse(store, slot);
    wd_drop_shove(store, slot);
    wd_body body = wd_body_at(store, slot);
    double scale = greater(body.speed, greater(fabs(velocity.x), fabs(velocity.y)));
    vec32 direction = vec_narrow(wd_is_immobile(&body) ? (vec){0, 0} : vec_cut_to_unit(vec_div(velocity, scale)));
    *body.heading = wd_heading(&body);
    wd_stand_at(&body, position);
    wd_note_jump(store);
    wd_disturb_crowd(store, slot);
    wd_record_tick(&body, direction, direction, (vec){0, 0});
    if (body.order->kind == WEND_ORDER_IDLE) wd_order_finish(store, slot); // With a velocity, it now has to brake.
    wd_leave_walls(store, slot);
    wd_plan_again(store, slot);
    if (!wd_is_frozen(&body)) wd_rejoin_track(store, slot); // Or a mirror would streak back in the next tick.
    return WEND_OK;
}

wend_status wend_agent_shove(wend_world *world, wend_agent_id id, double dx, double dy, double seconds)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_shove(&world->store, slot, (vec){dx, dy}, seconds);
}

wend_status wend_agent_tag(wend_world *world, wend_agent_id id, const char *tag, bool on)
{
    wd_store *store = &world->store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (!tag || !*tag) return WEND_BAD_TAG;
    uint64_t bit = wd_tags_find(&store->tag_names, tag), held = wd_tags_of(store, slot);
    if (!on && !(held & bit)) return WEND_OK;
    WD_TRY(wd_store_use(store, WD_COLUMN_tags));
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, &tag, 1, &bit));
    wd_tags_assign(&store->tag_names, &store->tags[slot], on ? held | bit : held & ~bit);
    store->zones_are_stale = true;
    if (store->tags[slot] != held) wd_disturb_crowd(store, slot);
    return WEND_OK;
}

wend_status wend_agent_report_waypoints(wend_world *world, wend_agent_id id, bool on)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    uint8_t *heard = &world->store.order[slot].heard;
    *heard = (uint8_t)((*heard & WD_HEARD_BY_ORDER) | (on ? WD_HEARD_BY_AGENT : 0));
    return WEND_OK;
}
