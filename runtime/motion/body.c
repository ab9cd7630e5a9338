#include "motion/body.h"

#include "motion/terrain.h"
#include "store/schedule.h"

vec wd_velocity(const wd_body *body)
{
    if (body->order->kind == WEND_ORDER_MIRROR) // Its speed does not bind it.
        return wd_is_frozen(body) ? (vec){0, 0} : vec_div(wd_last_step(body), body->dt);
    vec direction = wd_direction_at(body, wd_age(body));
    // Rounding to 32 bits may have made the stick a hair too long.
    double square = vec_dot(direction, direction);
    bool on_axis = direction.x == 0 || direction.y == 0;
    if (square > 1 - 0x1p-48) direction = vec_div(direction, sqrt(square) * (on_axis ? 1 : 1 + 0x1p-48));
    return vec_add(vec_scale(direction, body->speed), (vec){0, 0}); // Never a negative zero.
}

static bool is_posed(const wd_body *body)
{
    return body->drive->posed && (wd_age(body) == 0 || wd_is_frozen(body)) && !wd_is_carried(body);
}

static double heading_along(const wd_body *body, vec direction)
{
    return vec_is_zero(direction) || is_posed(body) ? *body->heading : wend_atan2(direction.y, direction.x);
}

double wd_heading(const wd_body *body) { return heading_along(body, wd_direction_at(body, wd_age(body))); }

double wd_render_heading(const wd_body *body, double blend)
{
    uint32_t age = wd_age(body);
    vec direction = wd_direction_at(body, age);
    vec before = age == 0 ? vec_widen(body->look->direction_before) : wd_direction_at(body, age - 1);
    if (wd_is_carried(body)) before = vec_widen(wd_carried_look(body->carrier, wd_place_of(body)).direction_before);
    double heading = heading_along(body, direction);
    if (vec_equal(before, direction) || is_posed(body)) return heading;
    return wrap_angle(heading + wrap_angle(heading_along(body, before) - heading) * (1 - blend));
}

void wd_catch_up(const wd_body *body)
{
    if (body->member && body->member->is_driven) wd_set_down(body);
    uint32_t age = wd_age(body);
    if (age == 0) return;
    bool posed = is_posed(body);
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
}

void wd_rouse(wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    wd_catch_up(&body);
    wd_stand_at(&body, body.piece->origin);
    body.drive->phase = WD_FREE;
    if (store->member && store->member[slot].avoids) store->crowd_is_stirred = true;
    wd_reschedule(store, slot);
}
