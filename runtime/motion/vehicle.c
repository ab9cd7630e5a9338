#include "motion/vehicle.h"

#include "motion/footing.h"
#include "motion/pivot.h"

#define STICK_ROUNDING 0x1p-21 // Radians, or a share of its length, by which 32 bits may change a joystick.
#define DEAREST_SWING 1.05     // Times the route cost of a unit of the straight way: what one of a wide turn may cost.
#define LEAST_PACE 1e-12F      // Below this it stands, as the joystick would be too short to hold a heading.

static bool is_at_rest(const wd_body *body) { return vec_is_zero(vec_widen(body->drive->direction)); }

// A series that stays below the tangent.
static double tangent_of_half(double angle)
{
    double half = 0.5 * lesser(angle, 1e3), square = half * half;
    return half * (1 + square * (1.0 / 3 + square * (2.0 / 15)));
}

// Whether a turn at speed would keep it off walls and worse ground. Its track would lie inside the triangle of its
// place, a spot straight ahead and its point.
static bool has_room_to_swing(const wd_body *body, vec nose, double pace)
{
    vec from = body->piece->origin, to = wd_current_vertex(body->course).point;
    double distance = vec_distance(from, to), radius = *body->radius;
    double chord = vec_distance(nose, vec_div(vec_sub(to, from), distance));
    double run = lesser(body->speed / wd_turn_rate(body), distance) * lesser(chord, 1) +
                 0.5 * pace * pace * body->speed / body->drive->accel;
    vec spot = vec_add_scaled(from, nose, lesser(run, distance));
    if (!wd_is_clear(body->cells, from, spot, radius) || !wd_is_clear(body->cells, spot, to, radius)) return false;
    if (body->cells->routes.unusual == 0) return true;
    double detour = wd_line_cost(body->cells, from, spot) + wd_line_cost(body->cells, spot, to);
    return detour / (vec_distance(from, spot) + vec_distance(spot, to)) <=
           DEAREST_SWING * wd_line_cost(body->cells, from, to) / distance;
}

static double leeway_for_point(const wd_body *body, vec nose, double pace)
{
    if (wd_has_path(body->course) && !body->course->is_routed) // It has been told how far it may stray.
        return pace > 0 ? lesser(body->course->corner * wd_turn_rate(body) / body->speed, 1) : 0;
    return !body->cells || has_room_to_swing(body, nose, pace);
}

void wd_take_helm(wd_vehicle_batch *batch, const wd_body *body)
{
    uint32_t lane = batch->steer.count - 1;
    vec nose = wd_nose(body);
    double pace = vec_length(vec_widen(body->drive->direction)), turn = wd_turn_rate(body) * body->dt;
    batch->steer.direction_x[lane] = (float)nose.x;
    batch->steer.direction_y[lane] = (float)nose.y;
    batch->pace[lane] = (float)pace;
    batch->turn[lane] = (float)lesser(tangent_of_half(greater(turn - STICK_ROUNDING * (1 + turn), 0.5 * turn)), 1e6);
    batch->leeway[lane] = batch->steer.within[lane] < 0 ? 1 : (float)leeway_for_point(body, nose, pace);
}

void wd_run_vehicles(wd_vehicle_batch *batch, wd_vehicle_kernel *kernel)
{
    uint32_t lane = batch->steer.count;
    wd_pad_steer_batch(&batch->steer);
    for (; lane < batch->steer.count; lane++) batch->pace[lane] = batch->turn[lane] = batch->leeway[lane] = 0;
    kernel(batch);
}

// A wall may push it aside and slow it, but does not turn it.
static vec32 hindered_direction(vec nose, vec unblocked)
{
    double pace = vec_length(unblocked);
    return vec_narrow(pace < LEAST_PACE ? (vec){0, 0} : vec_scale(nose, pace));
}

static void pivot_to_aim(const wd_vehicle_batch *batch, uint32_t lane, const wd_body *body)
{
    vec aim = {batch->steer.aim_x[lane], batch->steer.aim_y[lane]};
    if (vec_is_zero(aim)) return;
    double left = fabs(wd_pivot(body, wend_atan2(aim.y, aim.x)));
    if (!body->drive->hindered) wd_pivot_on(body, left - (batch->leeway[lane] > 0 ? WD_PI / 2 : 0));
}

void wd_move_vehicle(const wd_vehicle_batch *batch, uint32_t lane, const wd_body *body, vec push)
{
    vec nose = {batch->steer.direction_x[lane], batch->steer.direction_y[lane]};
    vec aim = {batch->steer.aim_x[lane], batch->steer.aim_y[lane]};
    vec direction = vec_scale(nose, batch->pace[lane] < LEAST_PACE ? 0 : batch->pace[lane]);
    // It coasts only on the very stick.
    if (batch->steer.within[lane] < 0 && vec_distance(direction, aim) <= 0.5 * STICK_ROUNDING * vec_length(aim))
        direction = aim;
    vec32 before = body->drive->direction, kept = vec_narrow(direction);
    bool was_at_rest = is_at_rest(body);
    direction = vec_widen(kept);
    vec step = wd_take_step(body, push, &direction);
    wd_record_tick(body, before, body->drive->hindered ? hindered_direction(nose, direction) : kept, step);
    if (!is_at_rest(body)) return;
    if (was_at_rest)
        pivot_to_aim(batch, lane, body);
    else if (!vec_is_zero(aim))
        *body->heading = wend_atan2(nose.y, nose.x);
}

void wd_record_pushed_vehicle(const wd_body *body, vec nose, vec direction, vec step)
{
    double pace = vec_dot(direction, nose) > 0 ? lesser(vec_length(direction), 1) : 0;
    wd_record_tick(body, body->drive->direction, vec_narrow(vec_scale(nose, pace < LEAST_PACE ? 0 : pace)), step);
    if (!is_at_rest(body) || vec_is_zero(nose)) return;
    if (vec_is_zero(vec_widen(body->look->direction_before)))
        wd_pivot(body, wend_atan2(nose.y, nose.x));
    else
        *body->heading = wend_atan2(nose.y, nose.x);
}

static void keep_heading_at_wall(const wd_body *body)
{
    if (!body->drive->hindered) return;
    vec before = vec_widen(body->look->direction_before), unblocked = vec_widen(body->drive->direction);
    body->drive->direction = body->look->direction_before;
    wd_record_tick(body, vec_narrow(before), hindered_direction(wd_nose(body), unblocked), vec_widen(body->look->step));
}

// The rail's first tick may turn it too, if a corner follows.
static bool points_at_vertex(const wd_body *body, const wd_approach *approach)
{
    double share = approach->corner.most > 0 ? 0.5 * (1 - WD_CORNER_TURN_SHARE) : WD_CORNER_TURN_SHARE;
    double most = lesser(share * wd_turn_rate(body) * body->dt, WD_PI / 4);
    if (is_at_rest(body))
        return fabs(wrap_angle(wend_atan2(approach->bearing.y, approach->bearing.x) - *body->heading)) <= most;
    vec direction = vec_widen(body->drive->direction);
    return fabs(vec_cross(direction, approach->bearing)) <= most * vec_dot(direction, approach->bearing);
}

bool wd_join_as_vehicle(const wd_body *body, const wd_approach *approach, wd_report *report)
{
    // So near, it has no bearing to speak of, and the rail only has to land it.
    if (approach->distance <= 8 * wd_hair(approach->vertex.point, 0))
        return wd_rail_join(body, &(wd_approach){approach->vertex, wd_nose(body), 0, {0, 0}}, report);
    if (!points_at_vertex(body, approach) || !wd_rail_join(body, approach, report)) return false;
    keep_heading_at_wall(body);
    return true;
}

bool wd_advance_vehicle(const wd_body *body, wd_report *report)
{
    body->drive->hindered = false;
    if (wd_spin(body) != 0) {
        wd_leave_pivot(body);
        return false;
    }
    wd_rail_advance(body, report);
    keep_heading_at_wall(body);
    return true;
}
