// Keeping out of the way of those that go first.
#include "terrain/sweep.h"
#include "traffic/turns.h"

#define FORESIGHT 1.2   // It looks as far ahead as it takes to walk this many times the two radii.
#define BERTH 0.8       // The room that it leaves, as a share of the two radii. Two that graze slide past each other,
#define FULL_BERTH 1.05 // but not if one cannot be pushed, or stands, or is held up: there may be no room to.
// What a stick costs, beside how far it is from the one that it wants:
#define FOR_CHANGE 0.3     // for how far it is from its last,
#define FOR_INTRUDING 20.0 // for how deep it gets into the berths, as a share of the two radii,
#define FOR_LEFT 0.05      // for turning left, so that two who meet pass right,
#define FOR_FLEEING 7.0    // for running ahead of whoever drives it, so that it takes the first turning,
#define FOR_BLOCKING 6.0   // for the share of oncoming routes where it leads, so that queues leave a way out,
#define FOR_WADING 3.0     // and for the share of its speed that the ground there takes.
#define STRIDE 3.0         // Radii: how far a stick leads.
#define FEW_ROUTES 10.0    // Far fewer than these are no stream to keep out of.
#define IF_HELD_UP 0.2     // What a neighbour's last step counts for, beside its intent: it may not get its way.
#define TOLERATED 0.01     // An intrusion that does not count.

static double berth_of(const wd_turn_taker *one, const wd_neighbour *other)
{
    bool may_graze = !other->is_firm && one->is_getting_on;
    return (may_graze ? BERTH : FULL_BERTH) * other->reach;
}

// How deep into that one's berth a step takes it. One that is in it already may stay as near.
static double intrusion(const wd_turn_taker *one, const wd_neighbour *other, vec step, vec its_step)
{
    vec closing = vec_sub(step, its_step);
    double square = vec_dot(closing, closing), towards = vec_dot(other->way, closing);
    if (towards <= 0 || other->reach == 0) return 0;
    double ticks =
        lesser(towards / square, FORESIGHT * other->reach / greater(one->full_step, vec_length(other->intent)));
    if (ticks * vec_length(other->intent) > other->way_left) ticks = other->way_left / vec_length(other->intent);
    double nearest = vec_length(vec_add_scaled(other->way, closing, -ticks));
    return greater(0, lesser(berth_of(one, other), vec_length(other->way)) - nearest) / other->reach;
}

bool wd_is_driven_by(const wd_turn_taker *one, const wd_neighbour *other)
{
    return other->goes_first && intrusion(one, other, (vec){0, 0}, other->intent) > TOLERATED;
}

static double sum_intrusions(const wd_turn_taker *one, vec stick, const wd_neighbour **worst)
{
    double sum = 0, deepest = TOLERATED;
    vec step = vec_scale(stick, one->full_step);
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        if (!other->goes_first) continue;
        double depth =
            greater(intrusion(one, other, step, other->intent), IF_HELD_UP * intrusion(one, other, step, other->step));
        sum += depth;
        if (!worst || depth <= deepest) continue;
        deepest = depth;
        *worst = other;
    }
    return sum;
}

vec wd_along_walls(const wd_turn_taker *one, vec stick)
{
    double distance = 2 * FORESIGHT * *one->body.radius;
    vec step = vec_scale(stick, distance);
    return distance > 0 && wd_slide(one->body.cells, one->position, &step, *one->body.radius, NULL)
               ? vec_div(step, distance)
               : stick;
}

static double cost_of_place(const wd_turn_taker *one, vec wanted, vec stick)
{
    const wd_cells *cells = one->body.cells;
    vec place = vec_add_scaled(one->position, stick, STRIDE * *one->body.radius);
    wd_streams streams = wd_streams_at(one->flows, cells, place, wanted);
    double here = wd_cost_at(cells, one->position), there = wd_cost_at(cells, place);
    return FOR_BLOCKING * streams.oncoming / (streams.oncoming + streams.along + FEW_ROUTES) +
           (here < there && there < WEND_WALL ? FOR_WADING * (1 - here / there) : 0);
}

wd_decision wd_give_way(const wd_turn_taker *one, vec wanted)
{
    static const vec compass[] = {{1, 0}, {0.70710678, 0.70710678}, {0, 1}, {-0.70710678, 0.70710678}};
    wd_decision best = {wanted, NULL, false};
    double intruding = sum_intrusions(one, wanted, &best.gives_way_to);
    if (!best.gives_way_to) return best;
    vec last = vec_widen(one->walker->intent);
    double least =
        FOR_CHANGE * vec_distance(wanted, last) + FOR_INTRUDING * intruding + cost_of_place(one, wanted, wanted);
    vec drive = best.gives_way_to->intent;
    bool is_against = vec_dot(wanted, drive) <= 0 && !vec_is_zero(drive);
    vec flight = is_against ? vec_div(drive, vec_length(drive)) : (vec){0, 0};
    vec ways[8];
    for (int way = 0; way < 8; way++) ways[way] = wd_along_walls(one, vec_scale(compass[way % 4], way & 4 ? -1 : 1));
    for (int option = 0; option <= 16; option++) {
        vec stick = vec_scale(ways[option % 8], option < 8 ? 1 : option < 16 ? 0.5 : 0);
        double cost =
            vec_distance(stick, wanted) + FOR_CHANGE * vec_distance(stick, last) + FOR_LEFT * vec_cross(wanted, stick);
        cost += FOR_FLEEING * greater(0, vec_dot(stick, flight));
        if (cost < least) cost += cost_of_place(one, wanted, stick);
        double depth = cost < least ? sum_intrusions(one, stick, NULL) : 0;
        if (cost + FOR_INTRUDING * depth >= least) continue;
        least = cost + FOR_INTRUDING * depth;
        intruding = depth;
        best.stick = stick;
    }
    best.is_cornered = intruding > TOLERATED;
    return best;
}
