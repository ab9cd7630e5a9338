// flee and wander, and how an agent with no route keeps off walls and near home.
#include "base/random.h"
#include "terrain/sweep.h"
#include "order/thought.h"

#define FLEE_FORESIGHT 1.0 // Seconds, as are the next two.
#define WANDER_FORESIGHT 0.5
#define TURN_MEMORY 0.7
#define TURN_NOISE 3.0    // Radians a second, for each root of a second.
#define FURTHEST_PROBE 16 // Cells.
#define WALL_MARGIN 1.5   // Radii.
#define RANGE_MARGIN 0.4  // The outer share of its range, in which it turns for home.

vec wd_random_direction(uint64_t *random)
{
    double angle = 2 * WD_PI * wd_random_unit(random);
    return (vec){wend_cos(angle), wend_sin(angle)};
}

vec wd_course_of(const wd_thinker *thinker)
{
    const wd_body *body = &thinker->body;
    vec course = thinker->intent->is_fresh ? wd_direction_at(body, wd_age(body)) : vec_widen(thinker->intent->course);
    return vec_is_zero(course) ? wd_random_direction(&thinker->intent->random) : course;
}

vec wd_keep_in_range(const wd_thinker *thinker, vec stick)
{
    const wd_intent *intent = thinker->intent;
    if (intent->range == INFINITY) return stick;
    vec to_home = vec_sub(intent->home, thinker->position), course = wd_unit_or(stick, stick);
    double pace = vec_length(stick);
    // How far it goes before a change of mind tells. In a small range it must slow down, to turn in time.
    double lag = thinker->body.speed * (thinker->interval + wd_braking_seconds(&thinker->body));
    pace = lesser(pace, RANGE_MARGIN * greater(intent->range, vec_length(to_home)) / lag);
    double out = vec_length(vec_add_scaled(to_home, course, -pace * lag)) / intent->range;
    double pull = clamp(1 + (out - 1) / RANGE_MARGIN, 0, 1);
    vec inward = wd_unit_or(to_home, course);
    course = vec_add_scaled(course, vec_sub(inward, course), pull * pull);
    return vec_scale(wd_unit_or(course, inward), pace);
}

static double open_share(const wd_thinker *thinker, vec step, double radius)
{
    return lesser(wd_first_contact(thinker->body.cells, thinker->position, step, radius).share, 1);
}

vec wd_keep_off_walls(const wd_thinker *thinker, vec stick, double seconds)
{
    // One quarter of a compass. It has the axes, along which walls run.
    static const vec quarter[] = {{1, 0}, {0.92387953, 0.38268343}, {0.70710678, 0.70710678}, {0.38268343, 0.92387953}};
    const wd_body *body = &thinker->body;
    if (!body->cells || vec_is_zero(stick)) return stick;
    double pace = vec_length(stick), radius = WALL_MARGIN * *body->radius;
    double look = lesser(body->speed * (seconds + wd_braking_seconds(body)), FURTHEST_PROBE * body->cells->cell);
    vec wish = vec_div(stick, pace), at = thinker->position;
    if (wd_is_clear(body->cells, at, vec_add_scaled(at, wish, look), radius)) return stick;
    if (!wd_is_clear(body->cells, at, at, radius)) radius = *body->radius;

    // Favouring the way it already goes is what gets it out of a corner, in place of dithering there.
    vec going = wd_direction_at(body, wd_age(body)), best = {0, 0};
    double best_score = 0;
    for (size_t i = 0; i < sizeof quarter / sizeof *quarter; i++) {
        vec way = quarter[i];
        for (int turn = 0; turn < 4; turn++, way = (vec){0 - way.y, way.x}) {
            double appeal = (1.2 + vec_dot(way, wish)) * (1.2 + vec_dot(way, going));
            double open = appeal > best_score ? open_share(thinker, vec_scale(way, look), radius) : 0;
            if (appeal * open * open <= best_score) continue;
            best_score = appeal * open * open;
            best = way;
        }
    }
    return vec_scale(best, pace);
}

vec wd_think_flee(const wd_store *store, const wd_thinker *thinker)
{
    wd_glimpse threat;
    if (!wd_glimpse_other(store, thinker, &threat)) return thinker->body.order->target;
    // It runs from where the threat is heading, but never from a point beyond itself.
    vec away = vec_sub(thinker->position, threat.position);
    double speed = vec_length(threat.velocity);
    if (speed > 0)
        away = vec_add_scaled(away, threat.velocity, -lesser(FLEE_FORESIGHT, 0.5 * vec_length(away) / speed));
    uint64_t random = store->id[thinker->slot];
    if (vec_is_zero(away)) away = wd_random_direction(&random);
    return wd_keep_off_walls(thinker, wd_unit_or(away, (vec){1, 0}), FLEE_FORESIGHT);
}

// The rate of turn is what drifts at random, which makes curves and not a tremble.
vec wd_think_wander(const wd_thinker *thinker)
{
    wd_intent *intent = thinker->intent;
    double seconds = lesser(thinker->interval, TURN_MEMORY), noise = 2 * wd_random_unit(&intent->random) - 1;
    intent->turn = (float)(intent->turn * (1 - seconds / TURN_MEMORY) + noise * TURN_NOISE * sqrt(seconds));
    vec course = wd_unit_or(wd_course_of(thinker), (vec){1, 0});
    course = vec_add_scaled(course, (vec){-course.y, course.x}, intent->turn * seconds);
    return wd_keep_off_walls(thinker, wd_keep_in_range(thinker, wd_unit_or(course, course)), WANDER_FORESIGHT);
}
