// An agent's settings, which come into force as the next tick starts; see agents/changes.h.
#include "agents/changes.h"
#include "motion/footing.h"
#include "motion/pivot.h"
#include "sim/world.h"

wend_status wd_check_setting(wend_setting setting, double value)
{
    switch (setting) {
    case WEND_SPEED: return in_range(value, 0, WEND_MAX_SPEED) ? WEND_OK : WEND_BAD_SPEED;
    case WEND_ACCEL: return value > 0 ? WEND_OK : WEND_BAD_ACCEL;
    case WEND_RADIUS: return in_range(value, 0, WEND_MAX_COORDINATE) ? WEND_OK : WEND_BAD_RADIUS;
    case WEND_TIME_SCALE: return in_range(value, 0, WEND_MAX_TIME_SCALE) ? WEND_OK : WEND_BAD_TIME_SCALE;
    case WEND_HEADING: return isfinite(value) ? WEND_OK : WEND_BAD_HEADING;
    case WEND_AVOID: return value == 0 || value == 1 || value == WEND_AVOID_SOFT ? WEND_OK : WEND_BAD_ARGUMENT;
    case WEND_KEEP_PLACE: return value == 0 || value == 1 ? WEND_OK : WEND_BAD_ARGUMENT;
    case WEND_TURN_RATE: return value > 0 ? WEND_OK : WEND_BAD_TURN_RATE;
    case WEND_PRIORITY: return isfinite(value) ? WEND_OK : WEND_BAD_PRIORITY;
    }
    return WEND_BAD_ARGUMENT;
}

double wd_setting_in_force(const wd_store *store, uint32_t slot, wend_setting setting)
{
    wd_body body = wd_body_at(store, slot);
    switch (setting) {
    case WEND_SPEED: return body.drive->speed;
    case WEND_ACCEL: return body.drive->accel;
    case WEND_RADIUS: return *body.radius;
    case WEND_TIME_SCALE: return wd_time_scale(store, slot);
    case WEND_HEADING: return wd_heading(&body);
    case WEND_AVOID: return body.avoider && body.avoider->is_soft ? WEND_AVOID_SOFT : wd_avoids(store, slot);
    case WEND_KEEP_PLACE: return wd_keeps_place(store, slot);
    case WEND_TURN_RATE: return wd_turn_rate(&body);
    default: return body.avoider ? body.avoider->priority : 0;
    }
}

// Growing into a wall moves an agent, and so does thawing one that its task places. Like a teleport, that cannot wait.
static bool moves_it(const wd_store *store, uint32_t slot, wend_setting setting, double value)
{
    wd_body body = wd_body_at(store, slot);
    if (body.course->mode == WD_PLACED) return setting == WEND_TIME_SCALE && wd_is_frozen(&body);
    return setting == WEND_RADIUS && body.cells && value > *body.radius &&
           !wd_is_clear(body.cells, wd_position(&body), wd_position(&body), value);
}

wend_status wd_set(wend_world *world, uint32_t slot, wend_setting setting, double value)
{
    wd_store *store = &world->state.store;
    double in_force = wd_setting_in_force(store, slot, setting);
    if (value == wd_as_set(store, slot, setting, in_force)) return WEND_OK;
    if (setting == WEND_TIME_SCALE) WD_TRY(wd_store_use(store, WD_COLUMN_time_scale));
    if (setting == WEND_TURN_RATE) WD_TRY(wd_store_use(store, WD_COLUMN_helm));
    if (setting == WEND_KEEP_PLACE) WD_TRY(wd_store_use(store, WD_COLUMN_station));
    if (setting == WEND_AVOID || setting == WEND_PRIORITY) WD_TRY(wd_use_crowd(store, &world->state.crowd));
    WD_TRY(wd_reserve_change(store));
    wd_change *change = wd_open_change(store, slot);
    change->values[setting] = value == in_force ? 0 : value;
    change->changed = (change->changed & ~(UINT64_C(1) << setting)) | (uint64_t)(value != in_force) << setting;
    wd_close_change(store, slot);
    if (setting == WEND_RADIUS) wd_touch(store, slot);
    if (value != in_force && moves_it(store, slot, setting, value)) wd_apply_change(world, slot);
    return WEND_OK;
}

static void set_avoidance(wd_store *store, uint32_t slot, double value)
{
    bool avoids = value != 0;
    wd_avoider fresh = store->blank.avoider;
    fresh.ignores = store->avoider[slot].ignores;
    fresh.place = store->avoider[slot].place;
    fresh.priority = store->avoider[slot].priority;
    fresh.goal = avoids ? wd_goal_digest(store, slot) : 0;
    fresh.avoids = avoids;
    fresh.is_soft = value == WEND_AVOID_SOFT;
    store->avoider[slot] = fresh;
    if (!avoids) store->standing[slot] = WD_PACKED;
    wd_disturb_crowd(store, slot);
    wd_rouse(store, slot);
}

// After a change to what is wall for it. `before` is how it saw the cells until now.
static void fit_in(wend_world *world, uint32_t slot, const wd_cells *before)
{
    wd_store *store = &world->state.store;
    if (before) {
        wd_past past;
        wd_recall(&past, store->grid, before->class_name);
        wd_leave_to_side(store, slot, &past);
    }
    store->stations_have_news |= wd_keeps_place(store, slot);
    wd_plan_again(store, &world->state.planner, slot);
}

wend_status wd_set_class(wend_world *world, uint32_t slot, const char *name)
{
    wd_store *store = &world->state.store;
    uint64_t key;
    WD_TRY(wd_use_class(store, name, &key));
    WD_TRY(wd_reserve_change(store));
    wd_open_change(store, slot)->class_flips = key ^ wd_class_key(store, slot);
    wd_close_change(store, slot);
    return WEND_OK;
}

static void apply_class(wend_world *world, uint32_t slot, uint64_t flips)
{
    wd_store *store = &world->state.store;
    const wd_cells *before = wd_cells_of(store, slot);
    wd_rouse(store, slot);
    wd_disturb_crowd(store, slot);
    wd_take_class(store, slot, wd_class_key(store, slot) ^ flips);
    fit_in(world, slot, before);
}

static bool shapes_rail(const wd_store *store, uint32_t slot, wend_setting setting)
{
    return setting == WEND_SPEED || setting == WEND_ACCEL || setting == WEND_TURN_RATE ||
           ((setting == WEND_HEADING || setting == WEND_TIME_SCALE) && wd_is_vehicle(store, slot));
}

static void apply(wend_world *world, uint32_t slot, wend_setting setting, double value)
{
    wd_store *store = &world->state.store;
    wd_body body = wd_body_at(store, slot);
    if (setting == WEND_SPEED || setting == WEND_ACCEL)
        wd_note_pace(store, world->state.crowd, slot, setting == WEND_SPEED ? value : body.drive->speed);
    else if (setting != WEND_HEADING && (setting != WEND_KEEP_PLACE || wd_is_dormant(store, slot)))
        wd_disturb_crowd(store, slot);
    if (wd_keeps_place(store, slot) && store->station[slot].is_barred) store->stations_have_news = true;
    if (shapes_rail(store, slot, setting)) wd_rouse(store, slot);
    wd_catch_up(&body);
    switch (setting) {
    case WEND_SPEED: body.drive->speed = value; break;
    case WEND_ACCEL: body.drive->accel = value; break;
    case WEND_PRIORITY: store->avoider[slot].priority = value; break;
    case WEND_RADIUS:
        store->radius[slot] = value;
        fit_in(world, slot, body.cells);
        break;
    case WEND_TIME_SCALE:
        store->time_scale[slot] = value;
        if (!wd_has_goal(body.course)) wd_rouse(store, slot);
        if (body.course->mode != WD_PLACED) break;
        wd_note_jump(store, slot);
        if (wd_is_frozen(&body)) wd_tell(&world->orders, slot, WD_DISPLACED); // `body` has the old scale.
        break;
    case WEND_AVOID:
        wd_drop_nose(&body);
        set_avoidance(store, slot, value);
        break;
    case WEND_KEEP_PLACE: wd_keep_place(&world->orders, slot, value != 0); break;
    case WEND_HEADING: wd_set_heading(&body, value); break;
    case WEND_TURN_RATE:
        store->helm[slot].turn_rate = value;
        wd_set_heading(&body, wd_heading(&body)); // In a crowd, its joystick may have pointed elsewhere.
        break;
    }
    wd_reschedule(store, slot);
}

static void apply_all_of(wend_world *world, uint32_t slot, const wd_change *change)
{
    if (change->tag_flips) world->state.store.zones_are_stale = true;
    if (change->tag_flips | change->ignore_flips) wd_disturb_crowd(&world->state.store, slot);
    for (uint64_t bits = change->changed; bits; bits &= bits - 1)
        apply(world, slot, (wend_setting)wd_lowest_bit(bits), change->values[wd_lowest_bit(bits)]);
    if (change->class_flips) apply_class(world, slot, change->class_flips);
}

void wd_apply_change(wend_world *world, uint32_t slot)
{
    wd_change change = wd_take_change(&world->state.store, slot);
    apply_all_of(world, slot, &change);
}

// By agent, so that the order of the calls does not matter.
wend_status wd_apply_changes(wend_world *world)
{
    wd_store *store = &world->state.store;
    wd_sort_changes(store);
    for (size_t i = 0; i < store->changes.count; i++) {
        const wd_change *change = WD_ITEMS(wd_change, store->changes) + i;
        uint32_t slot = wd_store_seek(store, change->agent);
        store->change[slot] = 0;
        apply_all_of(world, slot, change);
    }
    store->changes.count = 0;
    store->tag_names.on_trial = 0;
    return WEND_OK;
}
