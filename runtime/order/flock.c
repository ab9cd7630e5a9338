// flock: the three rules of boids (Reynolds, 1987), and fear. Lengths count in sights and speeds in sticks, so the
// weights mean the same in any unit.
#include "base/status.h"
#include "order/thought.h"

enum { HEEDED = 10, MOST_LOOKS = 64 }; // The mates that it tries to have in view, and the most that it looks at.

#define LEAST_ATTENTION 0.03
#define PERSONAL_SPACE 0.35 // Sights, as is the next.
#define FEAR_RANGE 2.0
#define FORESIGHT 0.8 // Seconds.
#define CRUISE 0.85   // Sticks, as is the next. The rest is for catching up and for escape.
#define SLOWEST 0.4
// Sticks a second.
#define SEPARATION 2.5
#define ALIGNMENT 5.0
#define COHESION 2.5
#define FEAR 12.0
#define THRUST 2.0

static wend_status enrol(wd_store *store, wd_census *census, uint32_t slot)
{
    WD_TRY(wd_array_reserve(&store->heap, &census->points, sizeof(vec), 1));
    WD_TRY(wd_array_reserve(&store->heap, &census->details, sizeof(wd_sighting), 1));
    wd_body body = wd_body_at(store, slot);
    vec step = vec_scale(wd_velocity(&body), body.dt);
    ((vec *)census->points.items)[census->points.count++] = wd_position(&body);
    ((wd_sighting *)census->details.items)[census->details.count++] =
        (wd_sighting){slot, (float)*body.radius, vec_narrow(step), wd_tags_of(store, slot)};
    return WEND_OK;
}

static wend_status index_census(wd_store *store, wd_census *census, double row_height)
{
    return wd_index_build(&store->heap, NULL, &census->index, census->points.items, (uint32_t)census->points.count,
                          row_height);
}

wend_status wd_take_census(wd_store *store, wd_steering *steering)
{
    uint64_t mates = 0, feared = 0;
    double flocking = 0, sights = 0, reaches = 0;
    for (size_t i = steering->pursuers; i < steering->slots.count; i++) {
        uint32_t slot = ((const uint32_t *)steering->slots.items)[i];
        if (store->order[slot].kind != WEND_ORDER_FLOCK) continue;
        const wd_intent *intent = &store->intent[slot];
        mates |= intent->mates;
        feared |= intent->feared;
        flocking++;
        sights += intent->sight;
        reaches += (double)intent->sight * intent->attention;
    }
    steering->mates.points.count = steering->mates.details.count = 0;
    steering->threats.points.count = steering->threats.details.count = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        uint64_t tags = wd_tags_of(store, slot); // The despawned have neither tags nor orders.
        if ((tags & mates) || store->order[slot].kind == WEND_ORDER_FLOCK) WD_TRY(enrol(store, &steering->mates, slot));
        if (tags & feared) WD_TRY(enrol(store, &steering->threats, slot));
    }
    WD_TRY(index_census(store, &steering->mates, reaches / flocking));
    return index_census(store, &steering->threats, FEAR_RANGE * sights / flocking);
}

// Goes through the others within `reach`, and gives up after MOST_LOOKS.
typedef struct survey {
    const wd_census *census;
    const wd_thinker *thinker;
    double reach;
    wd_index_walk walk;
    uint32_t looks;
    // The one last found.
    const wd_sighting *other;
    vec way;
    double distance;
} survey;

static survey begin_survey(const wd_census *census, const wd_thinker *thinker, double reach)
{
    vec corner = {reach, reach}, at = thinker->position;
    return (survey){.census = census,
                    .thinker = thinker,
                    .reach = reach,
                    .walk = wd_index_begin(&census->index, vec_sub(at, corner), vec_add(at, corner))};
}

static bool next_in_view(survey *view)
{
    for (uint32_t item; view->looks < MOST_LOOKS && wd_index_next(&view->census->index, &view->walk, &item);) {
        view->looks++;
        view->way = vec_sub(((const vec *)view->census->points.items)[item], view->thinker->position);
        double square = vec_dot(view->way, view->way);
        if (square > view->reach * view->reach) continue;
        view->other = (const wd_sighting *)view->census->details.items + item;
        view->distance = sqrt(square);
        if (view->other->slot != view->thinker->slot) return true;
    }
    return false;
}

static vec away_from(const survey *view)
{
    return view->distance > 0 ? vec_div(view->way, -view->distance)
                              : wd_random_direction(&view->thinker->intent->random);
}

static bool is_mate(const wd_store *store, const wd_intent *intent, const wd_sighting *other)
{
    return intent->mates ? (other->tags & intent->mates) != 0 : store->order[other->slot].kind == WEND_ORDER_FLOCK;
}

static vec urge_of_mates(const wd_store *store, const wd_census *census, const wd_thinker *thinker, vec course)
{
    wd_intent *intent = thinker->intent;
    vec apart = {0, 0}, steps = {0, 0}, ways = {0, 0};
    double mates = 0;
    survey view = begin_survey(census, thinker, (double)intent->sight * intent->attention);
    while (next_in_view(&view)) {
        double space = greater(PERSONAL_SPACE * intent->sight, 1.5 * (*thinker->body.radius + view.other->radius));
        if (view.distance < space)
            apart = vec_add_scaled(apart, away_from(&view), space / greater(view.distance, 0.2 * space) - 1);
        if (!is_mate(store, intent, view.other)) continue;
        steps = vec_add(steps, vec_widen(view.other->step));
        ways = vec_add(ways, view.way);
        mates++;
    }
    // In a thick flock it looks less far, so that the bound on its looks does not leave it blind on one side.
    double change = view.looks == MOST_LOOKS ? 0 : sqrt(HEEDED / (mates + 1));
    intent->attention = (float)clamp(intent->attention * clamp(change, 0.7, 1.2), LEAST_ATTENTION, 1);

    vec urge = vec_scale(apart, SEPARATION * intent->separation);
    if (mates == 0) return urge;
    vec their_pace = vec_cut_to_unit(vec_div(steps, mates * thinker->body.speed * thinker->body.dt));
    urge = vec_add_scaled(urge, vec_sub(their_pace, course), ALIGNMENT * intent->alignment);
    return vec_add_scaled(urge, ways, COHESION * intent->cohesion / (mates * view.reach));
}

static vec urge_of_fear(const wd_census *census, const wd_thinker *thinker)
{
    vec urge = {0, 0};
    survey view = begin_survey(census, thinker, FEAR_RANGE * thinker->intent->sight);
    while (next_in_view(&view))
        if (view.other->tags & thinker->intent->feared)
            urge = vec_add_scaled(urge, away_from(&view), FEAR * (1 - view.distance / view.reach));
    return urge;
}

vec wd_think_flock(const wd_store *store, const wd_steering *steering, const wd_thinker *thinker)
{
    vec course = wd_course_of(thinker), forward = wd_unit_or(course, course);
    vec urge = urge_of_mates(store, &steering->mates, thinker, course);
    if (thinker->intent->feared) urge = vec_add(urge, urge_of_fear(&steering->threats, thinker));
    urge = vec_add_scaled(urge, forward, THRUST * (CRUISE - vec_length(course)));
    course = vec_add_scaled(course, urge, lesser(thinker->interval, 1 / ALIGNMENT));
    course = vec_scale(wd_unit_or(course, forward), clamp(vec_length(course), SLOWEST, 1));
    return wd_keep_off_walls(thinker, wd_keep_in_range(thinker, course), FORESIGHT);
}
