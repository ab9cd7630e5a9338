// flee: away from another agent. Where walls are in the way, it asks for a route to anywhere further off.
#include "order/think.h"
#include "terrain/sweep.h"
#include "traffic/traffic.h"

#define FORESIGHT 1.0     // Seconds.
#define FLIGHT 16.0       // Cells: how much further off a route is to take it.
#define NEAREST_PASS 0.33 // The share of its distance that a route must keep from the threat.
enum { TURNS_A_REQUEST = 5 };

// It runs from where the threat is heading, but never from a point beyond itself.
static vec way_from(const wd_thinker *thinker, wd_glimpse threat)
{
    vec away = vec_sub(thinker->position, threat.position);
    double speed = vec_length(threat.velocity);
    if (speed > 0) away = vec_add_scaled(away, threat.velocity, -lesser(FORESIGHT, 0.5 * vec_length(away) / speed));
    uint64_t random = thinker->body.store->id[thinker->body.slot];
    if (vec_is_zero(away)) away = wd_random_direction(&random);
    return wd_unit_or(away, (vec){1, 0});
}

static vec choose(const wd_thinker *thinker)
{
    wd_glimpse threat;
    const wd_body *body = &thinker->body;
    if (!wd_glimpse_other(thinker, &threat)) return wd_direction_at(body, wd_age(body));
    return wd_keep_off_walls(thinker, way_from(thinker, threat), FORESIGHT);
}

static bool leads_away(const wd_thinker *thinker, vec threat)
{
    const wd_body *body = &thinker->body;
    vec from = thinker->position;
    double distance = vec_distance(from, threat);
    for (uint32_t ahead = 0; ahead < wd_points_ahead(body->course); ahead++) {
        vec to = wd_point_ahead(body->course, ahead), leg = vec_sub(to, from);
        double share = vec_is_zero(leg) ? 0 : clamp(vec_dot(vec_sub(threat, from), leg) / vec_dot(leg, leg), 0, 1);
        if (vec_distance(vec_add_scaled(from, leg, share), threat) < NEAREST_PASS * distance) return false;
        from = to;
    }
    return vec_distance(from, threat) > distance;
}

static void ask_for_way_out(wd_orders *orders, const wd_thinker *thinker, wd_glimpse threat)
{
    const wd_body *body = &thinker->body;
    wd_route *route = &orders->store->route[body->slot];
    double cell = body->cells->cell, far = vec_distance(thinker->position, threat.position) + FLIGHT * cell;
    route->ending = WD_BEYOND_GOAL;
    route->goal = threat.position;
    route->within = wd_course_length(thinker->goal->distance < 0 ? far : lesser(far, thinker->goal->distance + cell));
    wd_forget_progress(orders->store, body->slot);
    wd_ask(orders->store, orders->planner, body->slot);
}

static void consider_route(wd_orders *orders, const wd_thinker *thinker)
{
    const wd_body *body = &thinker->body;
    wd_store *store = orders->store;
    wd_glimpse threat;
    if (!wd_glimpse_other(thinker, &threat)) return;
    double look = body->speed * (FORESIGHT + wd_braking_seconds(body));
    vec ahead = vec_add_scaled(thinker->position, way_from(thinker, threat), lesser(look, FLIGHT * body->cells->cell));
    bool is_barred = !wd_is_clear(body->cells, thinker->position, ahead, *body->radius);
    if (wd_has_path(body->course)) {
        bool is_near_end = wd_remaining(body->course, thinker->position) <
                           body->speed * (thinker->interval + wd_braking_seconds(body));
        if (!is_near_end && leads_away(thinker, threat.position)) return;
        wd_set_stick(store, body->slot, choose(thinker));
    } else {
        uint64_t turn = (store->tick + store->id[body->slot]) / (uint64_t)(thinker->interval / body->dt + 0.5);
        if (!store->task[body->slot].is_fresh && turn % TURNS_A_REQUEST != 0) return;
    }
    if (is_barred && !store->route[body->slot].is_wanted) ask_for_way_out(orders, thinker, threat);
}

static wend_status think(wd_orders *orders, const uint32_t *slots, size_t count)
{
    wd_store *store = orders->store;
    WD_TRY(wd_reserve_turns(orders, count));
    for (size_t i = 0; store->grid && i < count; i++) {
        if (!wd_has_turn(store, slots[i]) || !wd_can_move(store, slots[i])) continue;
        wd_thinker thinker = wd_thinker_at(orders, slots[i]);
        consider_route(orders, &thinker);
    }
    return wd_choose_sticks(orders, slots, count);
}

// Whatever becomes of a route, it runs on.
static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    if (!orders->store->course[slot].is_routed) return WD_GOES_ON;
    wd_thinker thinker = wd_thinker_at(orders, slot);
    wd_glimpse threat;
    bool keeps_it = news == WD_ROUTED && wd_glimpse_other(&thinker, &threat) && leads_away(&thinker, threat.position);
    if (keeps_it) return WD_GOES_ON;
    wd_set_stick(orders->store, slot, wd_can_move(orders->store, slot) ? choose(&thinker) : (vec){0, 0});
    return WD_GOES_ON;
}

static wd_outcome judge(const wd_store *store, uint32_t slot) { return wd_judge_pursuit(store, slot, false); }

static double remaining(const wd_store *store, uint32_t slot)
{
    (void)store;
    (void)slot;
    return 0;
}

const wd_kind wd_flee_kind = {
    .name = "flee",
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_STICK) | WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .start = wd_keep_stick,
    .think = think,
    .choose = choose,
    .judge = judge,
    .react = react,
    .remaining = remaining,
};
