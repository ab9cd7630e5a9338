#include "motion/corner.h"

// A turn may take this much of a leg at each end. The rest is where speed can change, even on a dense curve.
#define LEG_SHARE 0.4
// Spare a little, so that rounding never leaves a planned speed too high.
#define ROOM_SHARE 0.999
// The bend of 100 degrees. A parabola turns at its full rate only at its apex, and beyond this a pivot is far quicker.
#define SHARPEST_BEND 1.532
// Of its braking distance at full speed: a vehicle that would take a corner with less stops there instead.
#define CRAWL 1e-9
// Beyond this many vertices, assume a stop.
enum { HORIZON = 1024 };

static double cap_for(double bend, double reach, double corner, double full)
{
    if (bend == 0) return full;
    double per_bend = 1 / bend;
    return lesser(full, lesser(4 * corner * per_bend, reach) * per_bend);
}

double wd_corner_cap(double bend, double shorter_leg, double corner, double full)
{
    return cap_for(bend, LEG_SHARE * shorter_leg, corner, full);
}

double wd_corner_reach(double bend, double shorter_leg, double corner)
{
    return lesser(LEG_SHARE * shorter_leg, 4 * corner / bend);
}

double wd_corner_seconds(double bend, double turn_rate)
{
    return bend > SHARPEST_BEND ? INFINITY : bend / (sqrt(1 - 0.25 * bend * bend) * WD_CORNER_TURN_SHARE * turn_rate);
}

/// What a vehicle's corners depend on.
typedef struct turner {
    wd_limits limits;
    double turn_rate, dt, corner;
} turner;

/// The room round a vertex.
typedef struct corner_room {
    double bend;
    double reach;         ///< The most that the parabola may start before the vertex.
    double before, after; ///< The most that this distance and the braking distance may add up to, for either leg.
    double spare; ///< The most by which the first may exceed the second: the leg less its present braking distance.
} corner_room;

// At a speed v, a parabola of so many seconds starts v * seconds / 2 before the vertex.
static wd_corner fit_parabola(const turner *one, const corner_room *room, double most, double seconds)
{
    double bend = room->bend, lead = 0.5 * seconds * one->limits.accel; // A speed.
    double sum = lesser(room->before, room->after), twice_sum = 2 * one->limits.accel * sum;
    most = lesser(lesser(most, cap_for(bend, room->reach, one->corner, most)), sum / (1 + bend));
    if (bend > 1 && room->spare >= 0) most = lesser(most, room->spare / (bend - 1));
    double speed = 2 * lesser(room->reach, 4 * one->corner / bend) / seconds;
    if (sum < INFINITY) speed = lesser(speed, twice_sum / (lead + sqrt(lead * lead + twice_sum)));
    speed = lesser(speed, sqrt(2 * one->limits.accel * most));
    double twice_spare = 2 * one->limits.accel * room->spare;
    if (twice_spare >= 0 && speed * (2 * lead - speed) > twice_spare * (1 + 1e-9))
        speed = twice_spare / (lead + sqrt(greater(lead * lead - twice_spare, 0)));
    most = lesser(most, 0.5 * speed * speed * one->limits.per_accel);
    return most > CRAWL * one->limits.full ? (wd_corner){greater(bend, 0.5 * speed * seconds / most), most}
                                           : (wd_corner){0, 0};
}

static wd_corner fit_vehicle(const turner *one, const corner_room *room, double most)
{
    if (room->bend == 0) return (wd_corner){0, lesser(most, room->after)};
    double seconds = wd_corner_seconds(room->bend, one->turn_rate);
    if (seconds == INFINITY) return (wd_corner){0, 0};
    wd_corner corner = fit_parabola(one, room, most, seconds);
    // A tick's heading is that of its whole step. If its speed can double within a tick of the corner, the straight
    // outweighs the turn in that tick, and the next shows the turns of both.
    double abrupt = lesser(0.5 * one->limits.accel * one->dt * one->dt, one->limits.full * (1 - 1e-9));
    return corner.most < abrupt ? fit_parabola(one, room, most, 2 * seconds) : corner;
}

// The braking distance that the course allows from the start of a leg, or `enough` if it is at least that. `vehicle` is
// NULL for other agents.
static double room_ahead(const wd_course *course, wd_vertex vertex, vec in, double length, double full, double enough,
                         const turner *vehicle)
{
    double room = 0, least = enough, free_length = length;
    for (int seen = 0; seen < HORIZON; seen++) {
        if (vertex.is_end) return lesser(least, room + ROOM_SHARE * free_length);
        wd_vertex after = wd_vertex_at(course, vertex.next);
        double next_length = vec_distance(after.point, vertex.point);
        if (next_length == 0) return lesser(least, room + ROOM_SHARE * free_length);
        vec out = vec_scale(vec_sub(after.point, vertex.point), 1 / next_length);
        double bend = wd_bend(in, out), reach = LEG_SHARE * lesser(length, next_length);
        wd_corner corner = vehicle
                               ? fit_vehicle(vehicle, &(corner_room){bend, reach, INFINITY, INFINITY, INFINITY}, full)
                               : (wd_corner){bend, cap_for(bend, reach, course->corner, full)};
        room += ROOM_SHARE * (free_length - corner.most * corner.bend);
        least = lesser(least, room + corner.most);
        if (room >= least) return least;
        free_length = next_length - corner.most * corner.bend;
        length = next_length;
        vertex = after;
        in = out;
    }
    return lesser(least, room);
}

wd_corner wd_corner_at(const wd_course *course, const wd_vertex *vertex, vec in, double distance, double full)
{
    if (vertex->is_end) return (wd_corner){0, 0};
    wd_vertex after = wd_vertex_at(course, vertex->next);
    double length = vec_distance(after.point, vertex->point);
    if (length == 0) return (wd_corner){0, 0};
    vec out = vec_scale(vec_sub(after.point, vertex->point), 1 / length);
    double bend = wd_bend(in, out);
    double cap = cap_for(bend, lesser(distance, LEG_SHARE * length), course->corner, full), wanted = cap * (1 + bend);
    if (wanted <= ROOM_SHARE * (1 - LEG_SHARE) * length) return (wd_corner){bend, cap};
    double room = room_ahead(course, after, out, length, full, wanted, NULL);
    return (wd_corner){bend, room < wanted ? room / (1 + bend) : cap};
}

wd_corner wd_vehicle_corner_at(const wd_body *body, const wd_vertex *vertex, vec in, double distance, double speed,
                               double top)
{
    if (vertex->is_end) return (wd_corner){0, 0};
    wd_vertex after = wd_vertex_at(body->course, vertex->next);
    double length = vec_distance(after.point, vertex->point);
    if (length == 0) return (wd_corner){0, 0};
    vec out = vec_scale(vec_sub(after.point, vertex->point), 1 / length);
    const turner one = {wd_limits_of(body), wd_turn_rate(body), body->dt, body->course->corner};
    double now = 0.5 * speed * speed * one.limits.per_accel;
    double most = top < one.limits.speed ? 0.5 * top * top * one.limits.per_accel : one.limits.full;
    corner_room room = {wd_bend(in, out), lesser(distance, LEG_SHARE * length), distance + now, INFINITY,
                        distance - now};
    wd_corner corner = fit_vehicle(&one, &room, most);
    double wanted = corner.most * (1 + corner.bend);
    if (wanted <= ROOM_SHARE * (1 - LEG_SHARE) * length) return corner;
    room.after = room_ahead(body->course, after, out, length, one.limits.full, wanted, &one);
    return room.after < wanted ? fit_vehicle(&one, &room, most) : corner;
}
