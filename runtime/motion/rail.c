#include "motion/rail.h"

#include "motion/footing.h"

// Braking distances closer than this, relatively, are one speed.
#define SAME 1e-9
// Of the time that a vehicle's corner was planned to take: what rounding may leave of it.
#define LATEST_TURN 0.999

typedef struct straight_leg {
    vec direction;
    double speed, distance;
    wd_corner corner;
    double hair;
} straight_leg;

static double speed_for(const wd_limits *limits, double braking)
{
    return braking >= limits->full ? limits->speed : sqrt(2 * limits->accel * braking);
}

// An end is aimed at a hair short, so that no sample lies beyond it; landing makes that up.
static double usable(const wd_vertex *vertex, double distance, double hair)
{
    return greater(0, vertex->is_end ? distance - wd_aim_within(vertex->point, vertex->within) - hair : distance);
}

// The highest braking distance with which the corner can be entered, coming from `now`.
static double entry_for(const straight_leg *leg, double now)
{
    double bend = leg->corner.bend, entry = leg->corner.most;
    if (entry * (1 + bend) > leg->distance + now) entry = (leg->distance + now) / (1 + bend);
    if (bend > 1 && entry * (bend - 1) > leg->distance - now) entry = (leg->distance - now) / (bend - 1);
    return greater(entry, 0);
}

static void burn(wd_piece *piece, const wd_limits *limits, const straight_leg *leg, double to_speed)
{
    piece->acceleration = vec_scale(leg->direction, to_speed > leg->speed ? limits->accel : -limits->accel);
    piece->span = piece->burn = fabs(to_speed - leg->speed) * limits->per_accel;
}

static void plan_brake(const wd_body *body, const wd_limits *limits, const straight_leg *leg)
{
    double now = 0.5 * leg->speed * leg->speed * limits->per_accel, entry = lesser(entry_for(leg, now), now);
    double speed = speed_for(limits, entry), spare = leg->distance - (now - entry) - entry * leg->corner.bend;
    burn(body->piece, limits, leg, speed);
    if (entry > 0 && spare > SAME * now + leg->hair) body->piece->span += spare / speed;
    body->drive->phase = entry > 0 ? WD_THEN_TURN : WD_THEN_LAND;
}

// Plans speeding up and cruising. The leg starts where the piece's burn ends.
static void plan_leg(const wd_body *body, const wd_limits *limits, const straight_leg *leg)
{
    wd_piece *piece = body->piece;
    double now = 0.5 * leg->speed * leg->speed * limits->per_accel, entry = entry_for(leg, now);
    double straight = leg->distance - entry * leg->corner.bend;
    double peak = lesser(limits->full, 0.5 * (straight + now + entry)), speed = leg->speed;
    piece->span = piece->burn;
    if (now - entry > straight + SAME * now + 8 * leg->hair) {
        body->drive->phase = WD_THEN_FREE;
        return;
    }
    if (peak <= now * (1 + SAME)) {
        peak = now;
    } else if (piece->burn > 0) {
        body->drive->phase = WD_THEN_LEG;
        return;
    } else {
        speed = speed_for(limits, peak);
        burn(piece, limits, leg, speed);
    }
    double cruise = straight - (peak - now) - (peak - entry);
    if (cruise > 0 && speed > 0) piece->span += cruise / speed;
    body->drive->phase = entry > 0 && peak <= entry * (1 + SAME) ? WD_THEN_TURN : WD_THEN_BRAKE;
}

// Plans from the end of the piece's burn, by when the agent is heading straight for its vertex.
static void plan_onwards(const wd_body *body, const wd_limits *limits, bool braking)
{
    wd_piece *piece = body->piece;
    wd_vertex vertex = wd_current_vertex(body->course);
    vec start = vec_add(piece->origin, wd_piece_offset(piece, piece->burn));
    vec velocity = vec_add_scaled(piece->velocity, piece->acceleration, piece->burn);
    straight_leg leg = {.speed = vec_length(velocity)};
    if (leg.speed == 0) {
        piece->span = piece->burn;
        body->drive->phase = braking ? WD_THEN_LAND : WD_THEN_FREE;
        return;
    }
    leg.direction = vec_scale(velocity, 1 / leg.speed);
    double distance = vec_dot(vec_sub(vertex.point, start), leg.direction);
    leg.hair = wd_hair(vertex.point, fabs(distance));
    leg.distance = usable(&vertex, distance, leg.hair);
    // Rounding must not take the turn out of a corner that is smaller than it.
    double room = leg.distance + 8 * leg.hair;
    leg.corner =
        wd_is_vehicle(body->store, body->slot)
            ? wd_vehicle_corner_at(body, &vertex, leg.direction, room, leg.speed, braking ? leg.speed : INFINITY)
            : wd_corner_at(body->course, &vertex, leg.direction, room, limits->full);
    if (braking) {
        leg.distance += 8 * leg.hair * !vertex.is_end;
        leg.hair *= 16;
        plan_brake(body, limits, &leg);
    } else {
        plan_leg(body, limits, &leg);
    }
}

// A vehicle starts its parabola early, and takes longer over it. Returns false, and frees it, if it is too late for
// that.
static bool widen_turn(const wd_body *body, vec vertex, double bend)
{
    wd_piece *piece = body->piece;
    double seconds = greater(piece->burn, 2 * vec_distance(piece->origin, vertex) / vec_length(piece->velocity));
    if (seconds < LATEST_TURN * wd_corner_seconds(bend, wd_turn_rate(body))) {
        piece->span = piece->burn = 0;
        body->drive->phase = WD_THEN_FREE;
        return false;
    }
    piece->acceleration = vec_scale(piece->acceleration, piece->burn / seconds);
    piece->burn = seconds;
    return true;
}

static void plan_turn(const wd_body *body, const wd_limits *limits)
{
    wd_piece *piece = body->piece;
    wd_vertex vertex = wd_current_vertex(body->course);
    vec onwards = vec_sub(wd_vertex_at(body->course, vertex.next).point, vertex.point);
    double speed = vec_length(piece->velocity), length = vec_length(onwards);
    if (speed == 0 || length == 0) {
        piece->span = 0;
        body->drive->phase = WD_THEN_LAND;
        return;
    }
    vec in = vec_scale(piece->velocity, 1 / speed), out = vec_scale(onwards, 1 / length);
    double bend = wd_bend(in, out);
    speed = lesser(speed, limits->speed);
    piece->velocity = vec_scale(bend > 0 ? in : out, speed);
    piece->acceleration = bend > 0 ? vec_scale(vec_sub(out, in), limits->accel / bend) : (vec){0, 0};
    piece->burn = speed * bend * limits->per_accel;
    if (bend > 0 && wd_is_vehicle(body->store, body->slot) && !widen_turn(body, vertex.point, bend)) return;
    piece->span = 0.5 * piece->burn;
    // Anchored to the vertex, so that rounding does not build up from leg to leg.
    piece->origin = vec_add_scaled(vertex.point, piece->velocity, -piece->span);
    body->drive->phase = WD_THEN_APEX;
}

static void land(const wd_body *body)
{
    wd_vertex vertex = wd_current_vertex(body->course);
    bool exact = wd_aim_within(vertex.point, vertex.within) == 0;
    wd_stand_at(body, exact ? vertex.point : body->piece->origin);
    body->drive->phase = WD_FREE;
}

// Moves along the piece, and returns how far. A wall in the way ends the rail.
static inline vec travel(const wd_body *body, double time)
{
    vec from = body->piece->origin, step = wd_piece_shift(body->piece, time);
    if (!body->cells || wd_is_plain(body->cells, from, body->piece->origin, *body->radius)) return step;
    if (!wd_slide(body->cells, from, &step, *body->radius, NULL)) return step;
    wd_stand_at(body, vec_add(from, step));
    body->drive->phase = WD_FREE;
    body->drive->hindered = true;
    return step;
}

static bool has_new_ground(const wd_body *body, const wd_report *report)
{
    if (!body->cells || !body->cost) return false;
    if (wd_cost_at(body->cells, body->piece->origin) != *body->cost) return true;
    return report->passed > 0 && !wd_ground_holds(body, wd_current_vertex(body->course).point);
}

// Runs a piece that is stated as of the last tick through this one.
static void run_tick(const wd_body *body, const wd_limits *limits, vec32 before, wd_report *report)
{
    wd_piece *piece = body->piece;
    double left = body->dt, tolerance = WD_TICK_TOLERANCE * body->dt;
    vec step = {0, 0};
    while (wd_on_rail(body->drive) && piece->span <= left + tolerance) {
        double span = greater(piece->span, 0);
        step = vec_add(step, travel(body, span));
        left -= span;
        switch ((wd_phase)body->drive->phase) {
        case WD_THEN_TURN: plan_turn(body, limits); break;
        case WD_THEN_APEX: {
            wd_vertex vertex = wd_current_vertex(body->course);
            wd_pass(body->course, &vertex, report);
            plan_onwards(body, limits, false);
            if (wd_passed_enough(body->course, report)) left = -2 * tolerance;
            break;
        }
        case WD_THEN_LEG:
        case WD_THEN_BRAKE:
            piece->burn = 0;
            plan_onwards(body, limits, body->drive->phase == WD_THEN_BRAKE);
            break;
        case WD_THEN_LAND: land(body); break;
        default: body->drive->phase = WD_FREE; break;
        }
    }
    if (left > 0) step = vec_add(step, travel(body, left));
    if (has_new_ground(body, report)) body->drive->phase = WD_FREE;
    if (!wd_on_rail(body->drive)) wd_stand_at(body, piece->origin);
    wd_record_tick(body, before, vec_narrow(vec_scale(step, 1 / (limits->speed * body->dt))), step);
}

void wd_rail_advance(const wd_body *body, wd_report *report)
{
    uint32_t idle_ticks = wd_age(body) - 1;
    vec32 before = vec_narrow(wd_direction_at(body, idle_ticks));
    wd_piece_shift(body->piece, idle_ticks * body->dt);
    wd_limits limits = wd_limits_of(body);
    run_tick(body, &limits, before, report);
}

bool wd_rail_join(const wd_body *body, const wd_approach *approach, wd_report *report)
{
    // A tick's move is the curve's mean velocity over it, which is within half a tick's acceleration of the velocity
    // at either end. So the curve may start at any velocity within that of the last move.
    if (body->is_driven) return false;
    if (!wd_ground_holds(body, approach->vertex.point)) return false;
    wd_limits limits = wd_limits_of(body);
    vec velocity = vec_scale(vec_widen(body->drive->direction), limits.speed);
    double reach = 0.5 * limits.accel * body->dt, across = vec_cross(velocity, approach->bearing);
    if (fabs(across) > reach) return false;
    double along = vec_dot(velocity, approach->bearing), slack = sqrt(reach * reach - across * across);

    straight_leg leg = {.direction = approach->bearing, .corner = approach->corner};
    leg.hair = wd_hair(approach->vertex.point, approach->distance);
    leg.distance = usable(&approach->vertex, approach->distance, leg.hair);
    double room = leg.distance + greater(0, leg.corner.most * (1 - leg.corner.bend));
    leg.speed = lesser(speed_for(&limits, room), along + slack);
    double stick_rounding = 0x1p-22 * fabs(along);
    if (leg.speed < 0 || leg.speed < along - slack - stick_rounding) return false;

    body->piece->velocity = vec_scale(leg.direction, leg.speed);
    plan_leg(body, &limits, &leg);
    run_tick(body, &limits, body->drive->direction, report);
    return true;
}

// How long until a coordinate leaves the allowed range.
static double time_to_edge(double position, double velocity)
{
    return velocity == 0 ? INFINITY : (copysign(WEND_MAX_COORDINATE, velocity) - position) / velocity;
}

void wd_rail_coast(const wd_body *body)
{
    wd_piece *piece = body->piece;
    vec velocity = vec_scale(vec_widen(body->drive->direction), body->speed);
    double span = lesser(time_to_edge(piece->origin.x, velocity.x), time_to_edge(piece->origin.y, velocity.y));
    if (span < 4 * body->dt) return;
    piece->velocity = velocity;
    piece->span = lesser(span - 2 * body->dt, WD_LONGEST_RUN * body->dt);
    body->drive->phase = WD_THEN_FREE;
}
