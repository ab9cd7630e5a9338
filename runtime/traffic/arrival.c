// When an avoider has arrived although others keep it from its goal: the goal is taken, it stands beside whoever took
// it or one of the crowd that has arrived there, and pressing on would not make that crowd any rounder.
#include "terrain/sweep.h"
#include "traffic/judges.h"

#define PACKING 0.82         // The share of a resting crowd's area that is discs,
#define FLOWING 0.2          // and of one that walks up to a point from one side.
#define WIDEST_FLOW 24.0     // Radii: nobody turns for its next goal from further off.
#define SETTLING 1.2         // Seconds of getting no nearer, after which it has found its place in a crowd.
#define LONGEST_SETTLING 2.5 // Times that.
#define PUSHING 2.0          // Seconds in which one that can be pushed off a spot has been,
#define TAKING_TURNS 10.0    // and where it may first have to come out of a dead end.

typedef struct claim {
    const wd_checkup *check;
    vec spot;
    bool is_shared; ///< Those who are still on their way there count too.
    double squares; ///< Of the radii of those that were seen.
} claim;

static bool has_settled(const wd_lane *lane) { return lane->stance == WD_LANDED || lane->stance == WD_GATHERED; }

// Of two that make for one spot, it falls to the nearer.
static bool is_nearer(const claim *one, uint32_t place, double distance)
{
    uint32_t own_place = one->check->avoider->place;
    double own = vec_distance(one->spot, wd_place_position(one->check->crowd, own_place));
    return distance != own ? distance < own : place < own_place;
}

static bool holds_spot(void *context, uint32_t place, double distance)
{
    claim *one = context;
    const wd_checkup *check = one->check;
    const wd_lane *lane = &check->crowd->now.lanes[place];
    double patience = check->is_confined ? TAKING_TURNS : PUSHING;
    if (lane->goal == check->avoider->goal && has_settled(lane)) return true;
    const wd_body *body = check->body;
    bool is_quarry = body->course->has_moving_goal &&
                     vec_distance(wd_place_position(check->crowd, place), wd_destination(body)) <= lane->radius;
    if (is_quarry) return true;
    if (lane->lightness == 0) return vec_is_zero(vec_widen(check->crowd->now.steps[place]));
    if (lane->stance != WD_WALKING && lane->stance != WD_WAITING) return check->progress->delay >= patience;
    if (lane->goal != check->avoider->goal)
        return lane->stance == WD_WAITING && wd_seconds_without_news(check) >= patience;
    return one->is_shared && is_nearer(one, place, distance) &&
           (distance < WD_BESIDE * lane->radius || check->progress->delay >= SETTLING);
}

static bool look(claim *one, double reach, bool (*see)(void *, uint32_t, double))
{
    return wd_look_at_spot(one->check->crowd, &(wd_onlooker){one->check->avoider->place, one->spot, reach, see, one});
}

bool wd_is_spot_taken(const wd_checkup *check, vec spot)
{
    return look(&(claim){check, spot, false, 0}, *check->body->radius, holds_spot);
}

static bool is_rival(void *context, uint32_t place, double distance)
{
    const claim *one = context;
    return one->check->crowd->now.lanes[place].goal == one->check->avoider->goal &&
           !has_settled(&one->check->crowd->now.lanes[place]) && is_nearer(one, place, distance);
}

bool wd_is_spot_contested(const wd_checkup *check, vec spot)
{
    return look(&(claim){check, spot, true, 0}, 2 * *check->body->radius, is_rival);
}

// The radius of the disc that those with these squared radii would fill, out to the centre of one who stands beside it.
static double rim_of(const wd_body *body, double squares, double packing)
{
    return sqrt(squares / packing) + WD_BESIDE * *body->radius;
}

static double way_left(const wd_body *body)
{
    return wd_remaining(body->course, body->piece->origin) - body->course->within;
}

bool wd_is_far_from_goal(const wd_checkup *check)
{
    const wd_body *body = check->body;
    if (!check->avoider->goal) return true;
    double squares = wd_gathering_at(check->crowd, check->avoider->goal).squares;
    return way_left(body) > rim_of(body, squares, PACKING) + WIDEST_FLOW * *body->radius + body->speed * check->seconds;
}

static bool add_fellow(void *context, uint32_t place, double distance)
{
    (void)distance;
    claim *one = context;
    const wd_lane *lane = &one->check->crowd->now.lanes[place];
    if (lane->goal == one->check->avoider->goal) one->squares += (double)lane->radius * lane->radius;
    return false;
}

// Nobody stays at a point from which an order leads on, so its crowd is those who are passing it.
static bool is_in_flow(const wd_checkup *check, vec spot)
{
    const wd_body *body = check->body;
    claim one = {check, spot, true, 0};
    double way = way_left(body);
    bool has_fellow = false;
    for (const wd_companion *other = check->near; other < check->near + check->count; other++)
        has_fellow |= other->lane->goal == check->avoider->goal && other->distance < 2 * other->reach;
    if (!has_fellow || way > WIDEST_FLOW * *body->radius) return false;
    look(&one, way, add_fellow);
    return way <= rim_of(body, one.squares, FLOWING) && look(&one, *body->radius, holds_spot);
}

// The share of a disc round a spot that walls leave to a crowd.
static double open_share(const wd_body *body, vec spot, double radius)
{
    static const vec rays[] = {{0.92, 0.38}, {0.38, 0.92}, {-0.38, 0.92}, {-0.92, 0.38}};
    if (!body->cells) return 1;
    int open = 0;
    for (int i = 0; i < 8; i++)
        open += wd_is_clear(body->cells, spot, vec_add_scaled(spot, rays[i / 2], i % 2 ? radius : -radius), 0);
    return greater(open, 2) / 8;
}

static bool stands_in_crowd(const wd_checkup *check, vec spot, bool has_range)
{
    const wd_body *body = check->body;
    wd_gathering crowd = wd_gathering_at(check->crowd, check->avoider->goal);
    double way = way_left(body);
    for (const wd_companion *other = check->near; other < check->near + check->count; other++) {
        if (!wd_is_at_side(other)) continue;
        double radius = other->lane->radius, apart = vec_distance(vec_add(body->piece->origin, other->way), spot);
        bool is_fellow = other->lane->goal == check->avoider->goal;
        bool is_taker = apart < other->reach && holds_spot(&(claim){check, spot, !has_range, 0}, other->place, apart);
        // One that has been pushed further off than the crowd would reach in single file is no longer part of it.
        bool is_member = is_fellow && has_settled(other->lane) && way <= 2 * WD_BESIDE * (crowd.radii + other->reach);
        if (!is_taker && !is_member) continue;
        double walk = has_range ? vec_distance(body->piece->origin, wd_destination(body)) : way;
        double squares = crowd.squares + radius * radius;
        if (!has_range && crowd.squares > 0) squares /= open_share(body, spot, rim_of(body, squares, PACKING));
        double excess = is_fellow ? walk / rim_of(body, squares, PACKING) : 1;
        // The further out of the round it is, the longer it tries.
        if ((is_fellow && excess <= 1) ||
            check->progress->delay >= SETTLING * lesser(excess * excess, LONGEST_SETTLING))
            return true;
    }
    return false;
}

// Others may keep it from the very centre.
static bool is_at_portal(const wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_vertex vertex = wd_current_vertex(body->course);
    vec from = body->piece->origin;
    return check->count > 0 && wd_is_at_side(&check->near[0]) && vertex.is_end && body->cells &&
           vec_distance(from, vertex.point) <= 2 * WD_BESIDE * *body->radius &&
           wd_is_clear(body->cells, from, vertex.point, 0);
}

bool wd_judge_arrival(const wd_checkup *check)
{
    const wd_body *body = check->body;
    const wd_course *course = body->course;
    if (wd_heads_for_portal(course)) return check->progress->is_short = is_at_portal(check);
    if (!check->avoider->goal || (!course->is_routed && !wd_current_vertex(course).is_end)) return false;
    bool has_range = wd_has_range(body);
    // One with a post goes on to it while it can, which leaves the edge of the range to those who come later.
    if (has_range && wd_distance_to_range(body, body->piece->origin) == 0)
        return !body->store->post[body->slot].is_set || check->progress->delay >= SETTLING;
    if (wd_is_far_from_goal(check) || (has_range && wd_find_post(check))) return false;
    vec spot = wd_end_of(course);
    if (has_range && course->within > 0)
        spot = vec_add_scaled(spot, vec_sub(body->piece->origin, spot),
                              course->within / vec_distance(body->piece->origin, spot));
    check->progress->is_short = (!has_range && wd_first_queued(body->store, body->slot) && is_in_flow(check, spot)) ||
                                (stands_in_crowd(check, spot, has_range) &&
                                 (has_range || look(&(claim){check, spot, true, 0}, *body->radius, holds_spot)));
    return check->progress->is_short;
}

float wd_miss(const wd_store *store, uint32_t slot)
{
    if (!wd_avoids(store, slot) || !store->avoider[slot].is_arriving || !store->progress[slot].is_short) return 0;
    wd_body body = wd_body_at(store, slot);
    return (float)wd_distance_to_range(&body, wd_position(&body));
}
