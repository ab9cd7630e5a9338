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

static double angle_between(vec a, vec b) { return fabs(wend_atan2(vec_cross(a, b), vec_dot(a, b))); }

// The same for a vehicle, whose parabola takes longer, or which stops and pivots.
static double lost_in_turn(const wd_course *course, vec in, vec out, double pace, double ramp, double turn_rate)
{
    double leg = lesser(vec_length(in), vec_length(out));
    double bend = wd_bend(vec_div(in, vec_length(in)), vec_div(out, vec_length(out)));
    double seconds = wd_corner_seconds(bend, turn_rate), full = 0.5 * pace * ramp;
    if (bend == 0) return 0;
    if (seconds == INFINITY || course->corner == 0) return ramp + angle_between(in, out) / turn_rate;
    double share = lesser(2 * wd_corner_reach(bend, leg, course->corner) / (seconds * pace), 1);
    if (full > 0) share = lesser(share, sqrt(wd_corner_cap(bend, leg, course->corner, full) / full));
    return (1 - share) * (ramp * (1 - share) + greater(seconds, ramp * share * bend));
}

// A vehicle's first turn. With room to swing, it makes some way during the last quarter turn of that.
static double lost_in_lining_up(const wd_body *body, vec nose, vec leg, double pace, double turn_rate)
{
    const double lost_in_quarter = 0.69; // Radians' worth, by the kernel's law; nearly a cube of the angle.
    double angle = angle_between(nose, leg), quarter = lesser(angle / (WD_PI / 2), 1);
    double swing = angle - quarter * (WD_PI / 2 - lost_in_quarter * quarter * quarter);
    bool is_bound = (wd_has_path(body->course) && !body->course->is_routed) ||
                    (body->cells && !wd_is_plain(body->cells, wd_position(body), wd_position(body), pace / turn_rate));
    double room = is_bound ? 0 : lesser(vec_length(leg) * turn_rate / (4 * pace), 1);
    return (angle + room * (swing - angle)) / turn_rate;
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

double wd_seconds_left(const wd_body *body, double speed, double accel, double turn_rate, const double *facing)
{
    const wd_course *course = body->course;
    const wd_cells *cells = body->cells;
    double ramp = 1 / accel, seconds = 0, corner_left = 1;
    vec from = wd_position(body), last_leg = {0, 0}, direction = wd_direction_at(body, wd_age(body));
    double heading = wrap_angle(wd_heading(body));
    vec nose = {wend_cos(heading), wend_sin(heading)};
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
            if (turn_rate == INFINITY)
                seconds += corner_left * lost_in_corner(course, last_leg, leg, pace, ramp);
            else if (vec_is_zero(last_leg))
                seconds += lost_in_lining_up(body, nose, leg, pace, turn_rate);
            else
                seconds += lost_in_turn(course, last_leg, leg, pace, ramp, turn_rate);
            // One that is already in its first corner has some of that behind it, and need not head for the point.
            corner_left = ahead == 0 && count > 1 ? lesser(vec_length(leg) / (0.5 * pace * ramp), 1) : 1;
            if (ahead == 0)
                one.start =
                    clamp(corner_left < 1 ? vec_length(direction) : vec_dot(direction, leg) / vec_length(leg), -1, 1);
            if (turn_rate < INFINITY) one.start = greater(one.start, 0);
            last_leg = nose = leg;
        }
        from = to;
    }
    if (facing) seconds += fabs(wrap_angle(wrap_angle(*facing) - wend_atan2(nose.y, nose.x))) / turn_rate;
    return seconds + (wd_has_goal(course) ? seconds_for(one, ramp) : ramp * vec_length(direction));
}
