// How fast a vertex may be taken.
//
// Speeds are kept as braking distances, speed^2 / (2 accel), because along a straight those simply add up. A corner is
// a parabola at full acceleration, entered and left at one speed. With q that speed's braking distance and `bend` the
// length of the change in unit direction, it starts q * bend before the vertex and misses it by q * bend^2 / 4.
#pragma once

#include "motion/body.h"
#include "motion/course.h"

/// World units and the agent's own seconds.
typedef struct wd_limits {
    double speed, accel;
    double per_accel;
    double full; ///< The braking distance at full speed.
} wd_limits;

typedef struct wd_corner {
    double bend;
    double most; ///< The highest braking distance that leaves room for all that follows; 0 at a stop.
} wd_corner;

static inline wd_limits wd_limits_of(const wd_body *body)
{
    // The top is instant for any tick length, and keeps infinity out of the formulas.
    double speed = body->speed, accel = speed * clamp(body->drive->accel, 0x1p-60, 0x1p40 / body->dt);
    double per_accel = 1 / accel;
    return (wd_limits){speed, accel, per_accel, 0.5 * speed * speed * per_accel};
}

/// Rounding noise on a straight line is no turn.
static inline double wd_bend(vec in, vec out)
{
    double bend = vec_distance(in, out);
    return bend < 1e-7 ? 0 : bend;
}

/// For an agent `distance` from the vertex, along the unit vector `in`.
wd_corner wd_corner_at(const wd_course *course, const wd_vertex *vertex, vec in, double distance, double full);
/// The same for a vehicle that is at `speed` and may go at up to `top`. Its parabola takes at least the time that it
/// needs to turn, so it may start earlier; the corner's `bend` is then that distance over `most`.
wd_corner wd_vehicle_corner_at(const wd_body *body, const wd_vertex *vertex, vec in, double distance, double speed,
                               double top);
/// Of its turn rate: what a vehicle's corners use. The rest is for joining the rail.
#define WD_CORNER_TURN_SHARE 0.98
/// The least time in which a vehicle takes a parabola; INFINITY where it does better to stop and pivot.
double wd_corner_seconds(double bend, double turn_rate);
/// The most that a parabola may start before its vertex.
double wd_corner_reach(double bend, double shorter_leg, double corner);
/// The highest braking distance that a corner allows by itself.
double wd_corner_cap(double bend, double shorter_leg, double corner, double full);
