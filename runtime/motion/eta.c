// How long the rest of a course takes.
#include "motion/footing.h"

/// The part of a course between two rests.
typedef struct stage {
    double seconds; ///< At full speed.
    double start;   ///< The share of that with which it begins; negative if it is moving away.
} stage;

// The stick takes `ramp` seconds from rest to full, and a short stage never gets there.
static double seconds_for(stage one, double ramp)
{
    if (ramp == 0) return one.seconds;
    double peak = lesser(1, sqrt(one.seconds / ramp + 0.5 * one.start * one.start));
    if (peak < one.start)
        return ramp * (one.start + 2 * sqrt(greater(0, 0.5 * one.start * one.start - one.seconds / ramp)));
    return ramp * (2 * peak - one.start) + greater(0, one.seconds - ramp * (peak * peak - 0.5 * one.start * one.start));
}

// Slowing down for a corner and speeding up again, and the curve itself.
static double lost_in_corner(const wd_course *course, vec in, vec out, double pace, double ramp)
{
    double lengths = vec_length(in) * vec_length(out), full = 0.5 * pace * ramp;
    if (lengths == 0 || full == 0) return 0;
    double bend = wd_bend(vec_div(in, vec_length(in)), vec_div(out, vec_length(out)));
    double share = sqrt(wd_corner_cap(bend, lesser(vec_length(in), vec_length(out)), course->corner, full) / full);
    return ramp * (1 - share) * (1 - share + share * bend);
}

// Cuts a leg at where the course ends, if that is on it.
static vec end_of_leg(const wd_course *course, uint32_t ahead, vec from)
{
    vec to = wd_point_ahead(course, ahead), goal = wd_end_of(course);
    double within = wd_aim_within(goal, course->within);
    if (within == 0 || (wd_has_path(course) && course->cursor + ahead < course->to.last)) return to;
    return vec_distance(from, goal) <= within * (1 + 1e-9) ? from : wd_entry_point(from, to, goal, within);
}

static double seconds_at_portal(const wd_body *body, uint32_t ahead)
{
    const wd_store *store = body->store;
    const wd_portal *portal =
        store->grid ? wd_find_portal(&store->grid->rules, wd_hop_ahead(body->course, ahead)) : NULL;
    double wait = (portal ? portal->seconds : 0) - (ahead == 0 ? store->route[body->slot].waited : 0);
    return greater(wait, body->dt) + body->dt;
}

double wd_seconds_left(const wd_body *body, double speed, double accel)
{
    const wd_course *course = body->course;
    const wd_cells *cells = body->cells;
    double ramp = 1 / accel, seconds = 0, corner_left = 1;
    vec from = wd_position(body), last_leg = {0, 0}, direction = wd_direction_at(body, wd_age(body));
    stage one = {0, 0};
    for (uint32_t ahead = 0, count = wd_points_ahead(course); ahead < count; ahead++) {
        vec to = end_of_leg(course, ahead, from), leg = vec_sub(to, from);
        if (wd_hop_ahead(course, ahead)) {
            seconds += seconds_for(one, ramp) + seconds_at_portal(body, ahead);
            one = (stage){0, 0};
            last_leg = (vec){0, 0};
        } else if (vec_length(leg) > 0) {
            double pace = speed / (cells ? wd_cost_at(cells, from) : 1);
            one.seconds += (cells ? wd_line_effort(cells, from, to) : vec_length(leg)) / speed;
            seconds += corner_left * lost_in_corner(course, last_leg, leg, pace, ramp);
            // One that is already in its first corner has some of that behind it, and need not head for the point.
            corner_left = ahead == 0 && count > 1 ? lesser(vec_length(leg) / (0.5 * pace * ramp), 1) : 1;
            if (ahead == 0)
                one.start =
                    clamp(corner_left < 1 ? vec_length(direction) : vec_dot(direction, leg) / vec_length(leg), -1, 1);
            last_leg = leg;
        }
        from = to;
    }
    return seconds + seconds_for(one, ramp);
}
