// Where a confined avoider wants to go. On a route it makes for a point a little further along that, so one that has
// been pushed aside steers back on to it.
#include "base/wide_scalar.h"
#include "base/wide_vec.h"
#include "motion/footing.h"
#include "traffic/turns.h"

#define LOOK_AHEAD 1.3      // Squares of its lattice.
#define SIGHT 0.9           // The share of its radius that must fit. It slides past what the rest meets.
#define PAST_EDGE 0.25      // Radii.
#define ON_COURSE 0.01      // Radii from its route, which rounding alone may account for.
enum { MOST_HALVINGS = 8 }; // Of the distance to its carrot, which bounds the work.

// As the kernel does it.
static vec stick_to_point(const wd_turn_taker *one, const wd_vertex *vertex)
{
    const wd_body *body = &one->body;
    vec way = vec_sub(vertex->point, one->position), direction = wd_direction_at(body, wd_age(body));
    double cost = lesser(body->cost ? *body->cost : 1, body->avoider->best_cost), distance = vec_length(way);
    double scale = lesser(cost / (body->drive->speed * body->dt), WD_FAR / distance);
    if (distance <= vertex->within) return (vec){0, 0};
    if (!vertex->is_end) return vec_div(way, distance);
    wide_vec stick = stick_towards(
        (wide_vec){(float)(way.x * scale), (float)(way.y * scale)}, (wide_vec){(float)direction.x, (float)direction.y},
        (float)clamp(body->drive->accel * body->dt, 1e-6, 4), 0, (float)lesser(0.99 * vertex->within * scale, WD_FAR));
    return (vec){stick.x, stick.y};
}

static vec nearest_on(vec a, vec b, vec point)
{
    vec leg = vec_sub(b, a);
    return vec_is_zero(leg) ? a
                            : vec_add_scaled(a, leg, clamp(vec_dot(vec_sub(point, a), leg) / vec_dot(leg, leg), 0, 1));
}

static bool sees(const wd_turn_taker *one, vec point)
{
    return wd_is_clear(one->body.cells, one->position, point, SIGHT * *one->body.radius);
}

// It is on the next leg once it is as near to that, and has a way there.
static vec join_route(const wd_turn_taker *one)
{
    wd_course *course = one->body.course;
    const vec *points = course->to.path->points;
    vec here = nearest_on(points[course->cursor - 1], points[course->cursor], one->position);
    while (course->cursor < course->to.last) {
        vec there = nearest_on(points[course->cursor], points[course->cursor + 1], one->position);
        if (vec_distance(there, one->position) > vec_distance(here, one->position) || !sees(one, there)) break;
        here = there;
        course->cursor++;
    }
    return here;
}

// The point that far along the route, or false if that is its end.
static bool look_ahead(const wd_course *course, vec *point, double distance)
{
    for (uint32_t at = course->cursor; at <= course->to.last; at++) {
        vec leg = vec_sub(course->to.path->points[at], *point);
        if (vec_length(leg) > distance) {
            *point = vec_add_scaled(*point, leg, distance / vec_length(leg));
            return true;
        }
        distance -= vec_length(leg);
        *point = course->to.path->points[at];
    }
    return false;
}

// The share of its route's speed that it has where it stands, or 1 if that is no slower.
static double share_of_speed(const wd_turn_taker *one, vec on_route)
{
    const wd_cells *cells = one->body.cells;
    double here = wd_cost_at(cells, one->position), there = wd_cost_at(cells, on_route);
    return there < here && here < WEND_WALL ? there / here : 1;
}

bool wd_is_astray(const wd_turn_taker *one)
{
    const wd_body *body = &one->body;
    if (!wd_is_under_way(body) || !wd_is_on_a_leg(body->course)) return false;
    const vec *leg = body->course->to.path->points + body->course->cursor - 1;
    vec here = nearest_on(leg[0], leg[1], one->position);
    if (share_of_speed(one, here) < 1) return true;
    if (vec_distance(here, one->position) < ON_COURSE * *body->radius) return false;
    // It slides past what only the outer half of its disc meets.
    return !wd_is_clear(body->cells, one->position, leg[1], 0.5 * *body->radius);
}

static double braking_distance(const wd_body *body) { return body->speed * (0.5 / body->drive->accel + body->dt); }

// It may go half of the way to a point, or to where it has to brake for that.
static wd_want make_for(const wd_turn_taker *one, const wd_vertex *vertex)
{
    double distance = vec_distance(vertex->point, one->position) - vertex->within;
    if (vertex->is_end) distance -= 2 * braking_distance(&one->body);
    return (wd_want){stick_to_point(one, vertex), 0.5 * distance, false};
}

static wd_want follow_route(const wd_turn_taker *one)
{
    const wd_body *body = &one->body;
    vec here = join_route(one);
    double braking = braking_distance(body);
    double usual = LOOK_AHEAD * greater(body->cells->cell, 2 * *body->radius), ahead = greater(usual, 2 * braking);
    // One that is slow to brake starts further off, but must end as near, or it would see nothing round a corner.
    int halvings = 2;
    while (halvings < MOST_HALVINGS && ldexp(usual, halvings - 2) < ahead) halvings++;
    // The slower the ground, the straighter the way off it. It aims past its route, which may run along the very edge.
    double share = share_of_speed(one, here);
    vec off = vec_sub(here, one->position);
    vec past = share < 1 ? vec_scale(off, PAST_EDGE * *body->radius / greater(vec_length(off), DBL_MIN)) : (vec){0, 0};
    ahead *= share;
    for (int tries = 0; tries <= halvings + 1; tries++, ahead = tries <= halvings ? ahead / 2 : 0) {
        wd_vertex carrot = {.point = here};
        carrot.is_end = !look_ahead(body->course, &carrot.point, ahead);
        if (!carrot.is_end && tries == 0) carrot.point = vec_add(carrot.point, past);
        if (!sees(one, carrot.point)) continue;
        if (carrot.is_end) body->course->cursor = body->course->to.last;
        wd_want want = make_for(one, &carrot);
        // With no turn coming, it may go all the way.
        double straight = vec_distance(here, body->course->to.path->points[body->course->cursor]);
        if (tries == 0) want.room = greater(want.room, lesser(ahead, straight - ahead));
        return want;
    }
    return (wd_want){stick_to_point(one, &(wd_vertex){.point = here}), 0, true};
}

wd_want wd_wanted_stick(const wd_turn_taker *one)
{
    const wd_body *body = &one->body;
    const wd_course *course = body->course;
    if (!wd_is_under_way(body) || body->avoider->is_arriving || body->drive->phase == WD_ASLEEP)
        return (wd_want){course->mode == WD_STICK ? course->to.point : (vec){0, 0}, 0, false};
    if (wd_is_on_a_leg(course)) return follow_route(one);
    wd_vertex vertex = wd_current_vertex(course);
    return make_for(one, &vertex);
}
