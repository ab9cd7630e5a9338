// The calls of wend/agent.h that change an agent.
#include "agents/changes.h"
#include "motion/footing.h"
#include "sim/world.h"

wend_agent_def wend_default_agent_def(void)
{
    return (wend_agent_def){.speed = 1, .accel = 8, .radius = 0.4, .time_scale = 1};
}

wend_status wend_agent_def_check(const wend_agent_def *def)
{
    if (!def || (def->tag_count > 0 && !def->tags)) return WEND_BAD_ARGUMENT;
    WD_TRY(check_point((vec){def->x, def->y}));
    WD_TRY(wd_check_setting(WEND_SPEED, def->speed));
    WD_TRY(wd_check_setting(WEND_ACCEL, def->accel));
    WD_TRY(wd_check_setting(WEND_RADIUS, def->radius));
    WD_TRY(wd_check_setting(WEND_TIME_SCALE, def->time_scale));
    WD_TRY(wd_check_setting(WEND_PRIORITY, def->priority));
    return wd_check_setting(WEND_HEADING, def->heading);
}

wend_status wend_agent_spawn(wend_world *world, const wend_agent_def *def, wend_agent_id *out)
{
    return wend_agent_spawn_as(world, def, NULL, out);
}

wend_status wend_agent_spawn_as(wend_world *world, const wend_agent_def *def, const char *class_name,
                                wend_agent_id *out)
{
    wd_store *store = &world->state.store;
    if (out) *out = 0;
    WD_TRY(wend_agent_def_check(def));
    WD_TRY(wd_finish_tick(world));
    uint64_t class_key = 0;
    if (class_name) WD_TRY(wd_use_class(store, class_name, &class_key));
    WD_TRY(wd_store_reserve(store));
    WD_TRY(wd_reserve_requests(store, &world->state.planner, 0));
    if (def->avoid || def->priority != 0) WD_TRY(wd_use_crowd(store, &world->state.crowd));
    if (def->time_scale != 1) WD_TRY(wd_store_use(store, WD_COLUMN_time_scale));
    if (def->tag_count > 0) WD_TRY(wd_store_use(store, WD_COLUMN_tags));
    bool meets_new_grid = store->grid && store->grid->is_reshaped && store->count == store->gaps;
    if (meets_new_grid && store->grid->cells.speeds.unusual > 0) WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    uint64_t tags;
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, def->tags, def->tag_count, &tags));

    if (meets_new_grid) { // From here on, it matters which walls are new.
        wd_forget_edits(store->grid);
        wd_forget_searches(&store->heap, &world->state.planner);
    }
    uint32_t slot = wd_store_append(store);
    store->piece[slot].origin = (vec){def->x, def->y};
    store->drive[slot].speed = def->speed;
    store->drive[slot].accel = def->accel;
    store->radius[slot] = def->radius;
    store->heading[slot] = def->heading;
    if (store->time_scale) store->time_scale[slot] = def->time_scale;
    if (store->avoider) store->avoider[slot].priority = def->priority;
    if (store->avoider) store->avoider[slot].avoids = def->avoid;
    if (store->avoider && def->avoid) wd_leave_unpacked(store, slot, WD_JOINING);
    wd_disturb_crowd(store, slot);
    if (tags) wd_tags_assign(&store->tag_names, &store->tags[slot], tags);
    if (class_key) wd_take_class(store, slot, class_key);
    wd_leave_walls(store, slot);
    if (out) *out = store->id[slot];
    return WEND_OK;
}

// Cancels its orders and leaves it idle.
static wend_status halt(wd_orders *orders, uint32_t slot)
{
    WD_TRY(wd_stop(orders, slot));
    wd_body body = wd_body_at(orders->store, slot);
    wd_catch_up(&body);
    wd_store_heading(&body, wd_heading(&body));
    body.drive->direction = (vec32){0, 0};
    wd_finish(orders, slot);
    wd_drop_shove(orders->store, slot);
    return WEND_OK;
}

wend_status wend_agent_despawn(wend_world *world, wend_agent_id id)
{
    wd_store *store = &world->state.store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(halt(&world->orders, slot));
    if (store->tags) wd_tags_assign(&store->tag_names, &store->tags[slot], 0);
    wd_take_change(store, slot);
    wd_store_remove(store, slot);
    return WEND_OK;
}

wend_status wend_agent_set(wend_world *world, wend_agent_id id, wend_setting setting, double value)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(wd_check_setting(setting, value));
    return wd_set(world, slot, setting, value);
}

wend_status wend_agent_set_class(wend_world *world, wend_agent_id id, const char *class_name)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_set_class(world, slot, class_name);
}

wend_status wend_agent_teleport(wend_world *world, wend_agent_id id, wend_point position, wend_point velocity,
                                bool keep_order)
{
    wd_store *store = &world->state.store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    WD_TRY(check_point(position));
    if (!isfinite(velocity.x) || !isfinite(velocity.y)) return WEND_BAD_VELOCITY;
    WD_TRY(wd_events_reserve(&store->events, &store->heap, keep_order ? 0 : wd_answers_due(store, slot)));
    wd_apply_change(world, slot);
    if (!keep_order || wd_is_walking_back(store, slot)) WD_TRY(halt(&world->orders, slot));

    wd_rouse(store, slot);
    wd_drop_shove(store, slot);
    wd_body body = wd_body_at(store, slot);
    double scale = greater(body.speed, greater(fabs(velocity.x), fabs(velocity.y)));
    vec32 direction = vec_narrow(wd_is_immobile(&body) ? (vec){0, 0} : vec_cut_to_unit(vec_div(velocity, scale)));
    wd_store_heading(&body, wd_heading(&body));
    wd_stand_at(&body, position);
    wd_note_jump(store, slot);
    wd_disturb_crowd(store, slot);
    wd_record_tick(&body, direction, direction, (vec){0, 0});
    if (body.course->mode == WD_REST) wd_finish(&world->orders, slot); // With a velocity, it now has to brake.
    wd_leave_walls(store, slot);
    wd_take_station(store, slot);
    return wd_tell(&world->orders, slot, WD_DISPLACED);
}

wend_status wend_agent_shove(wend_world *world, wend_agent_id id, double dx, double dy, double seconds)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    wend_status status = check_point((vec){dx, dy});
    if (status != WEND_OK) return status == WEND_BAD_X ? WEND_BAD_DX : WEND_BAD_DY;
    if (!(seconds >= 0 && isfinite(seconds))) return WEND_BAD_SECONDS;
    wd_store *store = &world->state.store;
    bool was_shoved = wd_is_shoved(store, slot);
    WD_TRY(wd_add_shove(store, slot, (vec){dx, dy}, seconds));
    if (was_shoved || wd_is_shoved(store, slot)) wd_note_shove(store, world->state.crowd, slot);
    if (!wd_keeps_place(store, slot)) return WEND_OK;
    wd_forget_tries(&store->station[slot]);
    store->station[slot].is_barred = false;
    return WEND_OK;
}

wend_status wend_agent_tag(wend_world *world, wend_agent_id id, const char *tag, bool on)
{
    wd_store *store = &world->state.store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (!tag || !*tag) return WEND_BAD_TAG;
    uint64_t bit = wd_tags_find(&store->tag_names, tag), held = wd_tags_of(store, slot);
    if (on == ((held & bit) != 0)) return WEND_OK;
    WD_TRY(wd_reserve_change(store));
    WD_TRY(wd_store_use(store, WD_COLUMN_tags));
    WD_TRY(wd_tags_flip(&store->tag_names, &store->heap, &store->tags[slot], tag, &bit));
    wd_open_change(store, slot)->tag_flips ^= bit;
    wd_close_change(store, slot);
    wd_touch(store, slot);
    return WEND_OK;
}

wend_status wend_agent_report_waypoints(wend_world *world, wend_agent_id id, bool on)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    uint8_t *listeners = &world->state.store.course[slot].listeners;
    *listeners = (uint8_t)((*listeners & WD_ORDER_LISTENS) | (on ? WD_AGENT_LISTENS : 0));
    return WEND_OK;
}
