#include "motion/drive.h"

#include "motion/vehicle.h"

bool wd_can_rest(const wd_body *body)
{
    return vec_length(vec_widen(body->drive->direction)) <= body->drive->accel * body->dt;
}

static void rest_on(const wd_body *body, const wd_vertex *vertex, wd_report *report)
{
    wd_record_tick(body, body->drive->direction, (vec32){0, 0}, (vec){0, 0});
    if (vertex->within == 0) wd_stand_at(body, vertex->point); // It may be too near for the distance to tell.
    wd_pass(body->course, vertex, report);
    if (!vertex->is_end) return;
    body->drive->phase = WD_ASLEEP;
    report->reached = body->course->mode != WD_PARKED;
}

// Whether the last step came within `corner` of the vertex.
static bool brushed(const wd_body *body, vec to_vertex)
{
    vec step = wd_age(body) == 1 ? vec_widen(body->look->step) : (vec){0, 0};
    double square = vec_dot(step, step), back = square > 0 ? clamp(-vec_dot(to_vertex, step) / square, 0, 1) : 0;
    // A vehicle that is still turning is not on a rail, which would lead it over the very point.
    double rounding = wd_is_vehicle(body->store, body->slot) ? 0x1p-20 * sqrt(square) : 0;
    return vec_length(vec_add_scaled(to_vertex, step, back)) <= body->course->corner + rounding;
}

// Finds the corner of the approach, and returns whether a rail has then run the agent's tick.
static bool take_rail(const wd_body *body, bool shoved, wd_approach *approach, wd_report *report)
{
    wd_limits limits = wd_limits_of(body);
    if (!wd_is_vehicle(body->store, body->slot)) {
        approach->corner =
            wd_corner_at(body->course, &approach->vertex, approach->bearing, approach->distance, limits.full);
        return !shoved && wd_rail_join(body, approach, report);
    }
    double speed =
        limits.speed * lesser(vec_length(vec_widen(body->drive->direction)) + 0.5 * body->drive->accel * body->dt, 1);
    approach->corner =
        wd_vehicle_corner_at(body, &approach->vertex, approach->bearing, approach->distance, speed, INFINITY);
    return !shoved && wd_join_as_vehicle(body, approach, report);
}

static bool make_for_goal(const wd_body *body, bool shoved, wd_steer_batch *batch, wd_report *report)
{
    for (;;) {
        wd_approach approach = {.vertex = wd_current_vertex(body->course)};
        const wd_vertex *vertex = &approach.vertex;
        vec way = vec_sub(vertex->point, body->piece->origin);
        approach.distance = vec_length(way);
        bool may_pass = !vertex->is_end && !wd_passed_enough(body->course, report);

        if (approach.distance <= vertex->within) {
            bool still = vec_is_zero(vec_widen(body->drive->direction));
            if (!shoved && wd_can_rest(body) && !(still && may_pass)) {
                rest_on(body, vertex, report);
                return true;
            }
            if (!may_pass) {
                wd_steer_to_stick(batch, body, (vec){0, 0});
                return false;
            }
        } else {
            approach.bearing = vec_div(way, approach.distance);
            if (take_rail(body, shoved, &approach, report)) return true;
            if (!may_pass || !brushed(body, way)) {
                wd_steer_to_point(batch, body, &approach);
                return false;
            }
        }
        wd_pass(body->course, vertex, report);
    }
}

static vec stick_of(const wd_body *body)
{
    return body->course->mode == WD_STICK && !wd_is_immobile(body) ? body->course->to.point : (vec){0, 0};
}

bool wd_drive_course(const wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    if (wd_is_under_way(body)) return make_for_goal(body, wd_is_shoved(body->store, body->slot), batch, report);
    wd_steer_to_stick(batch, body, stick_of(body));
    return false;
}

void wd_rest_or_coast(const wd_body *body, wd_report *report)
{
    vec stick = stick_of(body);
    if (!vec_equal(vec_widen(body->drive->direction), stick)) return;
    if (vec_is_zero(stick)) {
        body->drive->phase = WD_ASLEEP;
        report->reached = body->course->mode == WD_BRAKE;
    } else if (!body->drive->hindered) {
        wd_rail_coast(body);
    }
}
