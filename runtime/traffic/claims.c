#include "traffic/claims.h"

#define TAKING_TURNS 10.0 // As WD_PUSHING, near walls, where that one may first have to come out of a dead end.

// Of two that make for one spot, it falls to the nearer.
static bool is_nearer(const wd_claim *one, uint32_t place, double distance)
{
    uint32_t own_place = one->check->avoider->place;
    double own = vec_distance(one->spot, wd_place_position(one->check->crowd, own_place));
    return distance != own ? distance < own : place < own_place;
}

// Whether it has only been pushed on to the spot, and keeps a place elsewhere.
static bool will_go_back(const wd_claim *one, const wd_lane *lane)
{
    const wd_body *body = one->check->body;
    return wd_keeps_place(body->store, lane->slot) &&
           vec_distance(body->store->station[lane->slot].spot, one->spot) >= lane->radius + *body->radius;
}

bool wd_holds_spot(void *context, uint32_t place, double distance)
{
    wd_claim *one = context;
    const wd_checkup *check = one->check;
    const wd_lane *lane = &check->crowd->now.lanes[place];
    double patience = check->is_confined ? TAKING_TURNS : WD_PUSHING;
    if (wd_is_member(check, lane)) return true;
    const wd_body *body = check->body;
    bool is_quarry = body->course->has_moving_goal &&
                     vec_distance(wd_place_position(check->crowd, place), wd_destination(body)) <= lane->radius;
    if (is_quarry) return true;
    if (lane->lightness == 0) return vec_is_zero(vec_widen(check->crowd->now.steps[place]));
    bool is_idle = lane->stance != WD_WALKING && lane->stance != WD_WAITING;
    if (is_idle && !will_go_back(one, lane)) return check->progress->delay >= patience;
    // One that is only here for now takes the spot once nothing moves any more.
    if (lane->goal != check->avoider->goal || is_idle)
        return lane->stance != WD_WALKING && wd_seconds_without_news(check) >= patience;
    return one->is_shared && is_nearer(one, place, distance) &&
           (distance < WD_BESIDE * lane->radius || check->progress->delay >= WD_SETTLING);
}

bool wd_look_round(wd_claim *one, double reach, bool (*see)(void *, uint32_t, double))
{
    return wd_look_at_spot(one->check->crowd, &(wd_onlooker){one->check->avoider->place, one->spot, reach, see, one});
}

bool wd_is_spot_taken(const wd_checkup *check, vec spot)
{
    return wd_look_round(&(wd_claim){check, spot, false, 0}, *check->body->radius, wd_holds_spot);
}

static bool is_rival(void *context, uint32_t place, double distance)
{
    const wd_claim *one = context;
    return one->check->crowd->now.lanes[place].goal == one->check->avoider->goal &&
           !wd_has_settled(&one->check->crowd->now.lanes[place]) && is_nearer(one, place, distance);
}

bool wd_is_spot_contested(const wd_checkup *check, vec spot)
{
    return wd_look_round(&(wd_claim){check, spot, true, 0}, 2 * *check->body->radius, is_rival);
}
