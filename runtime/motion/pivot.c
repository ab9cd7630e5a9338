#include "motion/pivot.h"

#define PIVOT_SHARE (1 - 0x1p-32) // Of its turn rate, which leaves room for the rounding of angles.

static vec unit_at(double angle) { return (vec){wend_cos(wrap_angle(angle)), wend_sin(wrap_angle(angle))}; }

vec wd_nose(const wd_body *body)
{
    vec direction = vec_widen(body->drive->direction);
    return vec_is_zero(direction) ? unit_at(*body->heading) : vec_div(direction, vec_length(direction));
}

void wd_set_heading(const wd_body *body, double heading)
{
    wd_pose(body, heading);
    if (!wd_is_vehicle(body->store, body->slot) || body->course->mode == WD_PLACED ||
        vec_is_zero(vec_widen(body->drive->direction)))
        return;
    body->drive->direction = vec_narrow(vec_scale(unit_at(heading), vec_length(vec_widen(body->drive->direction))));
}

double wd_pivot(const wd_body *body, double heading)
{
    wd_helm *helm = &body->store->helm[body->slot];
    double from = wrap_angle(*body->heading), angle = wrap_angle(wrap_angle(heading) - from);
    double most = PIVOT_SHARE * helm->turn_rate * body->dt, turn = clamp(angle, -most, most);
    *body->heading = turn == angle ? heading : wrap_angle(from + turn);
    helm->spin = turn == angle ? turn / body->dt : copysign(PIVOT_SHARE * helm->turn_rate, angle);
    helm->since = body->now;
    return angle - turn;
}

void wd_pivot_on(const wd_body *body, double angle)
{
    double span = lesser(angle / wd_turn_rate(body), WD_LONGEST_RUN * body->dt);
    if (span < 2 * body->dt || wd_is_immobile(body) || wd_is_driven(body->store, body->slot) ||
        wd_is_shoved(body->store, body->slot))
        return;
    body->piece->span = span;
    body->drive->phase = WD_THEN_FREE;
}

void wd_leave_pivot(const wd_body *body)
{
    *body->heading = wrap_angle(*body->heading + wd_spin(body) * ((wd_age(body) - 1) * body->dt));
    wd_stand_at(body, body->piece->origin);
    body->drive->phase = WD_FREE;
}
