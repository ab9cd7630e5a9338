// When an avoider has arrived although others keep it from its goal: the goal is taken, it stands beside whoever took
// it or one of the crowd that has arrived there, and pressing on would not make that crowd any rounder.
#include "terrain/sweep.h"
#include "traffic/claims.h"

#define PACKING 0.82         // The share of a resting crowd's area that is discs,
#define FLOWING 0.2          // and of one that walks up to a point from one side.
#define WIDEST_FLOW 24.0     // Radii: nobody turns for its next goal from further off.
#define LONGEST_SETTLING 2.5 // Times that.
#define GRAZING 1.15 // Times the two radii: one that stands so near a spot may keep an avoider from landing on it.
#define LINK 1.7     // Times the two radii: a crowd at rest holds together across gaps that nobody could walk through.
enum { LONGEST_CHAIN = 48 }; // So many who stand together are their goal's crowd, and no strays.

static bool is_beside_member(const wd_checkup *check)
{
    for (const wd_companion *other = check->near; other < check->near + check->count; other++)
        if (wd_is_at_side(other) && wd_is_member(check, other->lane)) return true;
    return false;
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
    double squares = wd_gathering_at(check->crowd, check->avoider->goal);
    return way_left(body) > rim_of(body, squares, PACKING) + WIDEST_FLOW * *body->radius + body->speed * check->seconds;
}

static bool add_fellow(void *context, uint32_t place, double distance)
{
    (void)distance;
    wd_claim *one = context;
    const wd_lane *lane = &one->check->crowd->now.lanes[place];
    if (lane->goal == one->check->avoider->goal) one->squares += (double)lane->radius * lane->radius;
    return false;
}

// Nobody stays at a point from which an order leads on, so its crowd is those who are passing it.
static bool is_in_flow(const wd_checkup *check, vec spot)
{
    const wd_body *body = check->body;
    wd_claim one = {check, spot, true, 0};
    double way = way_left(body);
    bool has_fellow = false;
    for (const wd_companion *other = check->near; other < check->near + check->count; other++)
        has_fellow |= other->lane->goal == check->avoider->goal && other->distance < 2 * other->reach;
    if (!has_fellow || way > WIDEST_FLOW * *body->radius) return false;
    wd_look_round(&one, way, add_fellow);
    return way <= rim_of(body, one.squares, FLOWING) && wd_look_round(&one, *body->radius, wd_holds_spot);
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

/// A search from an avoider, through those who have arrived at its goal, for one who has taken that.
typedef struct chain {
    wd_claim goal;
    bool has_range;
    vec from;
    double radius; ///< Of the one that stands there.
    uint32_t count, places[LONGEST_CHAIN];
    double distances[LONGEST_CHAIN]; ///< From the goal; infinite once it has been looked from.
} chain;

static bool has_taken_goal(chain *links, uint32_t place)
{
    const wd_checkup *check = links->goal.check;
    const wd_lane *lane = &check->crowd->now.lanes[place];
    vec at = wd_place_position(check->crowd, place);
    double apart = links->has_range ? wd_distance_to_range(check->body, at) : vec_distance(at, links->goal.spot);
    double reach = (lane->radius + *check->body->radius) * (check->progress->delay >= WD_PUSHING ? GRAZING : 1);
    return apart < reach && wd_holds_spot(&links->goal, place, apart);
}

// Returns true at the end of the search.
static bool add_link(void *context, uint32_t place, double distance)
{
    chain *links = context;
    const wd_checkup *check = links->goal.check;
    const wd_lane *lane = &check->crowd->now.lanes[place];
    vec at = wd_place_position(check->crowd, place);
    if (distance >= LINK * (links->radius + lane->radius)) return false;
    for (uint32_t i = 0; i < links->count; i++)
        if (links->places[i] == place) return false;
    if (check->body->cells && !wd_is_clear(check->body->cells, links->from, at, 0)) return false;
    if (has_taken_goal(links, place)) return true;
    if (!wd_is_member(check, lane)) return false;
    links->places[links->count] = place;
    links->distances[links->count] = vec_distance(at, links->goal.spot);
    return ++links->count == LONGEST_CHAIN;
}

// One that has been pushed away from the rest is no longer part of their crowd.
static bool leads_to_goal(chain *links, uint32_t place)
{
    const wd_checkup *check = links->goal.check;
    const wd_crowd *crowd = check->crowd;
    links->count = 1;
    links->places[0] = place;
    for (uint32_t next = 0; next < links->count;) {
        links->from = wd_place_position(crowd, links->places[next]);
        links->radius = crowd->now.lanes[links->places[next]].radius;
        links->distances[next] = INFINITY;
        double reach = LINK * links->radius + (LINK - 1) * crowd->usual_radius;
        if (wd_look_at_spot(crowd, &(wd_onlooker){check->avoider->place, links->from, reach, add_link, links}))
            return links->count < LONGEST_CHAIN || links->has_range ||
                   wd_look_round(&links->goal, WD_BESIDE * *check->body->radius, wd_holds_spot);
        next = links->count;
        double least = INFINITY;
        for (uint32_t i = 0; i < links->count; i++) {
            next = links->distances[i] < least ? i : next;
            least = lesser(least, links->distances[i]);
        }
    }
    return false;
}

// Whether it is inside the disc that the crowd would fill, or has tried for long enough to get there. The further out
// it is, the longer it tries.
static bool has_found_place(const wd_checkup *check, const wd_companion *other, const chain *links)
{
    const wd_body *body = check->body;
    double tried = greater(check->progress->delay, check->progress->still);
    double radius = other->lane->radius;
    if (other->lane->goal != check->avoider->goal) return check->progress->delay >= WD_SETTLING;
    double gathered = wd_gathering_at(check->crowd, check->avoider->goal), squares = gathered + radius * radius;
    if (!links->has_range && gathered > 0)
        squares /= open_share(body, links->goal.spot, rim_of(body, squares, PACKING));
    double way = links->has_range ? vec_distance(body->piece->origin, wd_destination(body)) : way_left(body);
    double excess = way / rim_of(body, squares, PACKING);
    return excess <= 1 || tried >= WD_SETTLING * lesser(excess * excess, LONGEST_SETTLING);
}

static bool stands_in_crowd(const wd_checkup *check, vec spot, bool has_range)
{
    chain links;
    links.goal = (wd_claim){check, spot, !has_range, 0};
    links.has_range = has_range;
    for (const wd_companion *other = check->near; other < check->near + check->count; other++) {
        if (!wd_is_at_side(other)) continue;
        bool is_taker = has_taken_goal(&links, other->place);
        if (!is_taker && !wd_is_member(check, other->lane)) continue;
        if (has_found_place(check, other, &links) && (is_taker || leads_to_goal(&links, other->place))) return true;
    }
    return false;
}

// Others may keep it from the very centre.
static bool is_at_portal(const wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_vertex vertex = wd_current_vertex(body->course);
    vec from = body->piece->origin;
    return check->count > 0 && (check->is_confined || wd_is_at_side(&check->near[0])) && vertex.is_end && body->cells &&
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
        return !body->store->post[body->slot].is_set || check->progress->delay >= WD_SETTLING;
    if (!has_range) check->avoider->is_pressing = is_beside_member(check);
    if (wd_is_far_from_goal(check) && !is_beside_member(check)) return false;
    if (has_range && wd_find_post(check)) return false;
    vec spot = has_range ? wd_destination(body) : wd_end_of(course);
    bool flows = !has_range && wd_first_queued(body->store, body->slot);
    check->progress->is_short = (flows && is_in_flow(check, spot)) || stands_in_crowd(check, spot, has_range);
    return check->progress->is_short;
}

typedef struct newcomer {
    const wd_crowd *crowd;
    uint32_t goal;
} newcomer;

// One that is on its way elsewhere may have pushed the taker off the goal, but leaves it free.
static bool is_no_passer_by(void *context, uint32_t place, double distance)
{
    (void)distance;
    const newcomer *own = context;
    const wd_lane *lane = &own->crowd->now.lanes[place];
    return lane->stance != WD_WALKING || lane->goal == own->goal;
}

bool wd_is_still_arriving(const wd_crowd *crowd, const wd_body *body)
{
    if (!body->store->progress[body->slot].is_short) return wd_distance_to_range(body, body->piece->origin) == 0;
    if (wd_has_range(body) || wd_heads_for_portal(body->course) ||
        body->store->progress[body->slot].delay >= WD_PUSHING)
        return true;
    newcomer own = {crowd, body->avoider->goal};
    return wd_look_at_spot(crowd, &(wd_onlooker){body->avoider->place, wd_end_of(body->course),
                                                 WD_BESIDE * *body->radius, is_no_passer_by, &own});
}

float wd_miss(const wd_store *store, uint32_t slot)
{
    if (!wd_avoids(store, slot) || !store->avoider[slot].is_arriving || !store->progress[slot].is_short) return 0;
    wd_body body = wd_body_at(store, slot);
    return (float)wd_distance_to_range(&body, wd_position(&body));
}
