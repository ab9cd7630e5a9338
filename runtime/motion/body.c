#include "motion/body.h"

#include "motion/footing.h"
#include "agents/schedule.h"

// The share of its step that others have let it make. In traffic it goes on leaning where it is stopped.
static double headway(const wd_body *body, vec direction)
{
    double meant = vec_dot(direction, direction) * body->speed * body->dt,
           made = vec_dot(direction, wd_last_step(body));
    return made < 0.99 * meant ? greater(0, made) / meant : 1; // Rounding takes less than the hundredth.
}

vec wd_velocity_with(const wd_body *body, double speed, double dt)
{
    if (body->course->mode == WD_PLACED) // Its speed does not bind it.
        return dt < WD_STANDSTILL ? (vec){0, 0} : vec_div(wd_last_step(body), dt);
    vec direction = wd_direction_at(body, wd_age(body));
    if (body->avoider && wd_is_confined(body->store, body->slot))
        direction = vec_scale(direction, headway(body, direction));
    // Rounding to 32 bits may have made the stick a hair too long.
    double square = vec_dot(direction, direction);
    bool on_axis = direction.x == 0 || direction.y == 0;
    if (square > 1 - 0x1p-48) direction = vec_div(direction, sqrt(square) * (on_axis ? 1 : 1 + 0x1p-48));
    return vec_add(vec_scale(direction, speed), (vec){0, 0}); // Never a negative zero.
}

static bool is_posed(const wd_body *body)
{
    return body->drive->posed && (wd_age(body) == 0 || wd_is_frozen(body)) && !wd_is_in_lane(body);
}

static double heading_at_rest(const wd_body *body)
{
    double turned = wd_spin(body) * (wd_age(body) * body->dt);
    return turned == 0 ? *body->heading : wrap_angle(*body->heading + turned);
}

static double heading_along(const wd_body *body, vec direction)
{
    return vec_is_zero(direction) || is_posed(body) ? heading_at_rest(body) : wend_atan2(direction.y, direction.x);
}

static vec nose_in_crowd(const wd_body *body)
{
    if (!body->avoider) return (vec){0, 0};
    return vec_widen(wd_is_in_lane(body) ? wd_lane_nose(&body->store->lanes, wd_place_of(body)) : body->avoider->nose);
}

double wd_heading(const wd_body *body)
{
    vec nose = nose_in_crowd(body);
    return heading_along(body, vec_is_zero(nose) ? wd_direction_at(body, wd_age(body)) : nose);
}

void wd_store_heading(const wd_body *body, double heading)
{
    const wd_store *store = body->store;
    *body->heading = heading;
    if (store->helm) store->helm[body->slot].spin = 0;
    if (!wd_is_driven(store, body->slot)) return;
    store->avoider[body->slot].nose = (vec32){0, 0};
    if (wd_place_of(body) < store->lanes.places) wd_set_lane_nose(&store->lanes, wd_place_of(body), (vec32){0, 0});
}

static wd_facing joystick_of(const wd_body *body)
{
    if (wd_is_in_lane(body)) {
        vec32 before = wd_lane_look(&body->store->lanes, wd_place_of(body)).direction_before;
        return (wd_facing){vec_widen(wd_lane_direction(&body->store->lanes, wd_place_of(body))), vec_widen(before)};
    }
    if (is_posed(body)) return (wd_facing){{0, 0}, {0, 0}};
    uint32_t age = wd_age(body);
    vec before = age == 0 ? vec_widen(body->look->direction_before) : wd_direction_at(body, age - 1);
    return (wd_facing){wd_direction_at(body, age), before};
}

wd_facing wd_facing_of(const wd_body *body)
{
    wd_facing facing = joystick_of(body);
    vec nose = nose_in_crowd(body);
    return vec_is_zero(nose) ? facing : (wd_facing){nose, vec_is_zero(facing.now) ? nose : facing.before};
}

double wd_render_heading(const wd_body *body, double blend)
{
    wd_facing facing = wd_facing_of(body);
    double heading = heading_along(body, facing.now);
    if (wd_spin(body) != 0) return wrap_angle(heading - wd_spin(body) * body->dt * (1 - blend));
    if (vec_equal(facing.before, facing.now)) return heading;
    return wd_heading_between(heading_along(body, facing.before), heading, blend);
}

void wd_catch_up(const wd_body *body)
{
    if (body->avoider && body->avoider->is_driven) wd_leave_lane(body);
    uint32_t age = wd_age(body);
    if (age == 0) return;
    bool posed = is_posed(body);
    if (wd_spin(body) != 0) {
        *body->heading = heading_at_rest(body);
        body->store->helm[body->slot].since = body->now;
    }
    wd_record_tick(body, vec_narrow(wd_direction_at(body, age - 1)), vec_narrow(wd_direction_at(body, age)),
                   wd_last_step(body));
    body->drive->posed = posed;
    if (wd_on_rail(body->drive)) wd_piece_shift(body->piece, age * body->dt);
}

uint32_t wd_next_wake(const wd_body *body)
{
    const wd_drive *drive = body->drive;
    if (drive->phase == WD_ASLEEP || wd_is_frozen(body)) return drive->since;
    if (drive->phase == WD_FREE) return body->now + 1;
    double span = body->piece->span;
    if (body->cells && wd_age(body) > 0) return body->now + 1;
    if (body->cells) span = lesser(span, wd_safe_seconds(body));
    double whole_ticks = clamp(span / body->dt - WD_TICK_TOLERANCE, 0, WD_LONGEST_RUN);
    return drive->since + (uint32_t)whole_ticks + 1;
}

void wd_reschedule(wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    store->wake[slot] = wd_next_wake(&body);
    wd_schedule_note(store, slot);
    if (wd_on_rail(body.drive)) wd_look_soon(&store->watchlist, slot, WD_HAS_NEW_PACE);
}

void wd_rouse(wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    wd_catch_up(&body);
    wd_stand_at(&body, body.piece->origin);
    body.drive->phase = WD_FREE;
    store->crowd_is_stirred |= wd_avoids(store, slot);
    if (wd_is_dormant(store, slot)) wd_summon(store, slot);
    wd_reschedule(store, slot);
}
