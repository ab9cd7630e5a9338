#include "motion/corner.h"

// A turn may take this much of a leg at each end. The rest is where speed can change, even on a dense curve.
#define LEG_SHARE 0.4
// Spare a little, so that rounding never leaves a planned speed too high.
#define ROOM_SHARE 0.999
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

// The braking distance that the course allows from the start of a leg, or `enough` if it is at least that.
static double room_ahead(const wd_course *course, wd_vertex vertex, vec in, double length, double full, double enough)
{
    double room = 0, least = enough, free_length = length;
    for (int seen = 0; seen < HORIZON; seen++) {
        if (vertex.is_end) return lesser(least, room + ROOM_SHARE * free_length);
        wd_vertex after = wd_vertex_at(course, vertex.next);
        double next_length = vec_distance(after.point, vertex.point);
        if (next_length == 0) return lesser(least, room + ROOM_SHARE * free_length);
        vec out = vec_scale(vec_sub(after.point, vertex.point), 1 / next_length);
        double bend = wd_bend(in, out);
        double cap = cap_for(bend, LEG_SHARE * lesser(length, next_length), course->corner, full);
        room += ROOM_SHARE * (free_length - cap * bend);
        least = lesser(least, room + cap);
        if (room >= least) return least;
        free_length = next_length - cap * bend;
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
    double room = room_ahead(course, after, out, length, full, wanted);
    return (wd_corner){bend, room < wanted ? room / (1 + bend) : cap};
}
