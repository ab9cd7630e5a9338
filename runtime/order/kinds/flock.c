// flock: the three rules of boids (Reynolds, 1987), and fear. Lengths count in sights and speeds in sticks, so the
// weights mean the same in any unit.
#include "agents/changes.h"
#include "order/think.h"

enum { HEEDED = 10, MOST_LOOKS = 64 }; // The mates that it tries to have in view, and the most that it looks at.

#define SIGHT_IN_RADII 12
#define LEAST_SIGHT 1e-20
#define LEAST_ATTENTION 0.03
#define ATTENTION_FALL 0.7 // The most change in one turn, so that its view does not flicker.
#define ATTENTION_RISE 1.2
#define LEAST_SPACE 1.5       // Times the two radii, for agents that are large for their sight.
#define DEEPEST_INTRUSION 0.2 // As a share of its space. The push has a bound, even for two on one spot.
#define PERSONAL_SPACE 0.35   // Sights, as is the next.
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

enum { MATES, THREATS };

typedef struct sighting {
    uint32_t slot;
    float radius;
    vec32 step; ///< Its velocity, by the tick.
    uint64_t tags;
} sighting;

static wend_status enrol(wd_store *store, wd_census *census, uint32_t slot)
{
    WD_TRY(wd_array_reserve(&store->heap, &census->points, sizeof(vec), 1));
    WD_TRY(wd_array_reserve(&store->heap, &census->details, sizeof(sighting), 1));
    wd_body body = wd_body_at(store, slot);
    vec step = vec_scale(wd_velocity(&body), body.dt);
    WD_PUSH(vec, census->points) = wd_position(&body);
    WD_PUSH(sighting, census->details) =
        (sighting){slot, (float)*body.radius, vec_narrow(step), wd_tags_of(store, slot)};
    return WEND_OK;
}

static wend_status index_census(wd_store *store, wd_census *census, double row_height)
{
    return wd_index_build(&store->heap, NULL, &census->index, census->points.items, (uint32_t)census->points.count,
                          row_height);
}

// Lists all whom these may heed or fear.
static wend_status take_census(wd_store *store, wd_thinkers *all, const uint32_t *slots, size_t count)
{
    uint64_t mates = 0, feared = 0;
    double flocking = (double)count, sights = 0, reaches = 0;
    for (size_t i = count; i-- > 0;) {
        const wd_roam *roam = &store->roam[slots[i]];
        mates |= roam->mates;
        feared |= roam->feared;
        sights += roam->sight;
        reaches += (double)roam->sight * roam->attention;
    }
    all->censuses[MATES].points.count = all->censuses[MATES].details.count = 0;
    all->censuses[THREATS].points.count = all->censuses[THREATS].details.count = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        uint64_t tags = wd_tags_of(store, slot); // The despawned have neither tags nor orders.
        if ((tags & mates) || store->task[slot].kind == WEND_ORDER_FLOCK)
            WD_TRY(enrol(store, &all->censuses[MATES], slot));
        if (tags & feared) WD_TRY(enrol(store, &all->censuses[THREATS], slot));
    }
    WD_TRY(index_census(store, &all->censuses[MATES], reaches / flocking));
    return index_census(store, &all->censuses[THREATS], FEAR_RANGE * sights / flocking);
}

// Goes through the others within `reach`, and gives up after MOST_LOOKS.
typedef struct survey {
    const wd_census *census;
    const wd_thinker *thinker;
    double reach;
    wd_index_walk walk;
    uint32_t looks;
    // The one last found.
    const sighting *other;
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
        view->other = (const sighting *)view->census->details.items + item;
        view->distance = sqrt(square);
        if (view->other->slot != view->thinker->body.slot) return true;
    }
    return false;
}

static vec away_from(const survey *view)
{
    return view->distance > 0 ? vec_div(view->way, -view->distance)
                              : wd_random_direction(&wd_roam_of(view->thinker)->random);
}

static bool is_mate(const wd_store *store, const wd_roam *roam, const sighting *other)
{
    return roam->mates ? (other->tags & roam->mates) != 0 : store->task[other->slot].kind == WEND_ORDER_FLOCK;
}

static vec urge_of_mates(const wd_census *census, const wd_thinker *thinker, vec stick)
{
    wd_roam *roam = wd_roam_of(thinker);
    vec apart = {0, 0}, steps = {0, 0}, ways = {0, 0};
    double mates = 0;
    survey view = begin_survey(census, thinker, (double)roam->sight * roam->attention);
    while (next_in_view(&view)) {
        double space =
            greater(PERSONAL_SPACE * roam->sight, LEAST_SPACE * (*thinker->body.radius + view.other->radius));
        if (view.distance < space)
            apart =
                vec_add_scaled(apart, away_from(&view), space / greater(view.distance, DEEPEST_INTRUSION * space) - 1);
        if (!is_mate(thinker->body.store, roam, view.other)) continue;
        steps = vec_add(steps, vec_widen(view.other->step));
        ways = vec_add(ways, view.way);
        mates++;
    }
    // In a thick flock it looks less far, so that the bound on its looks does not leave it blind on one side.
    double change = view.looks == MOST_LOOKS ? 0 : sqrt(HEEDED / (mates + 1));
    roam->attention = (float)clamp(roam->attention * clamp(change, ATTENTION_FALL, ATTENTION_RISE), LEAST_ATTENTION, 1);

    vec urge = vec_scale(apart, SEPARATION * roam->separation);
    if (mates == 0) return urge;
    vec their_pace = vec_cut_to_unit(vec_div(steps, mates * thinker->body.speed * thinker->body.dt));
    urge = vec_add_scaled(urge, vec_sub(their_pace, stick), ALIGNMENT * roam->alignment);
    return vec_add_scaled(urge, ways, COHESION * roam->cohesion / (mates * view.reach));
}

static vec urge_of_fear(const wd_census *census, const wd_thinker *thinker)
{
    vec urge = {0, 0};
    survey view = begin_survey(census, thinker, FEAR_RANGE * wd_roam_of(thinker)->sight);
    while (next_in_view(&view))
        if (view.other->tags & wd_roam_of(thinker)->feared)
            urge = vec_add_scaled(urge, away_from(&view), FEAR * (1 - view.distance / view.reach));
    return urge;
}

static vec choose(const wd_thinker *thinker)
{
    vec stick = wd_last_stick(thinker), forward = wd_unit_or(stick, stick);
    vec urge = urge_of_mates(&thinker->all->censuses[MATES], thinker, stick);
    if (wd_roam_of(thinker)->feared) urge = vec_add(urge, urge_of_fear(&thinker->all->censuses[THREATS], thinker));
    urge = vec_add_scaled(urge, forward, THRUST * (CRUISE - vec_length(stick)));
    stick = vec_add_scaled(stick, urge, lesser(thinker->interval, 1 / ALIGNMENT));
    stick = vec_scale(wd_unit_or(stick, forward), clamp(vec_length(stick), SLOWEST, 1));
    return wd_roam_with(thinker, stick, FORESIGHT);
}

static wend_status think(wd_orders *orders, const uint32_t *slots, size_t count)
{
    size_t first = 0;
    while (first < count && !wd_has_turn(orders->store, slots[first])) first++;
    if (first < count) WD_TRY(take_census(orders->store, orders->thinkers, slots, count));
    return wd_choose_sticks(orders, slots, count);
}

wend_status wd_flock(wd_orders *orders, uint32_t slot, const wend_flock_def *def)
{
    wd_store *store = orders->store;
    const char *names[] = {def->tag ? def->tag : def->fear, def->fear};
    WD_TRY(wd_prepare_to_roam(store, slot));
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, names, (size_t)(def->tag != NULL) + (def->fear != NULL),
                       &(uint64_t){0}));
    WD_TRY(wd_start_roaming(orders, slot, WEND_ORDER_FLOCK, def->range));

    double radius = wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]);
    double natural =
        radius > 0 ? SIGHT_IN_RADII * radius : wd_as_set(store, slot, WEND_SPEED, store->drive[slot].speed);
    wd_roam *roam = &store->roam[slot];
    roam->sight = (float)greater(def->sight > 0 ? def->sight : natural, LEAST_SIGHT);
    roam->mates = def->tag ? wd_tags_find(&store->tag_names, def->tag) : 0;
    roam->feared = def->fear ? wd_tags_find(&store->tag_names, def->fear) : 0;
    roam->separation = (float)def->separation;
    roam->alignment = (float)def->alignment;
    roam->cohesion = (float)def->cohesion;
    return WEND_OK;
}

static bool is_sound(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    return wd_is_sound_roam(store, slot, goal) && store->roam[slot].sight >= LEAST_SIGHT / 2 &&
           wd_are_tags(&store->tag_names, store->roam[slot].mates | store->roam[slot].feared);
}

const wd_kind wd_flock_kind = {
    .name = "flock",
    .has_goal = true,
    .modes = WD_MODE(WD_STICK),
    .start = wd_keep_stick,
    .end = wd_end_roaming,
    .think = think,
    .choose = choose,
    .is_sound = is_sound,
};
