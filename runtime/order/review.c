// What an order does differently in a crowd.
#include "base/random.h"
#include "motion/terrain.h"
#include "order/avoid.h"

enum { REVIEW_TICKS = 18, CALM_REVIEW_TICKS = 3 * REVIEW_TICKS };
#define TOUCH 1.15        // As a share of the two radii.
#define PACKING 0.82      // The share of a settled cluster's area that is discs.
#define PATIENCE 1.25     // Seconds without progress that make a stall,
#define JAM_PATIENCE 10.0 // and in a jam, which may be moving somewhere else.

static vec final_goal(const wd_store *store, uint32_t slot)
{
    const wd_order *order = &store->order[slot];
    if (order->kind == WEND_ORDER_GO_TO) return store->errand[slot].goal;
    return wd_has_path(order) ? order->path->points[order->path->count - 1] : order->target;
}

uint32_t wd_goal_digest(const wd_store *store, uint32_t slot)
{
    if (store->order[slot].kind == WEND_ORDER_CHASE) return 0; // It presses on, and settles with nobody.
    if (!wd_has_goal(&store->order[slot]) || wd_repeats(&store->order[slot])) return 0;
    vec goal = final_goal(store, slot);
    return (uint32_t)wd_mix(wd_digest(0, &goal, sizeof goal)) | 1;
}

typedef struct company {
    uint32_t touching, sharing; ///< Neighbours that it touches, and those of them with its goal.
    bool is_in_jam;
    uint32_t news_age;    ///< Ticks since the latest progress that any neighbour knows of.
    bool has_settled_one; ///< One of those is at rest.
} company;

static company company_of(const wd_crowd *crowd, const wd_avoidance *member, uint32_t now)
{
    const wd_avoider *avoiders = crowd->now.avoiders;
    const vec32 *offsets = crowd->now.offsets, *steps = crowd->now.steps;
    uint32_t at = member->place / WD_PACK, lane = member->place % WD_PACK;
    company found = {.is_in_jam = wd_rank_at(crowd, at, 2)->share[lane] > 0, .news_age = now - member->progressed};
    for (uint32_t i = 0; i < crowd->now.packs[at].near; i++) {
        const wd_rank *rank = wd_rank_at(crowd, at, i);
        if (rank->share[lane] == 0) continue;
        uint32_t other = rank->neighbour[lane];
        vec moved = vec_sub(vec_widen(offsets[other]), vec_widen(offsets[member->place]));
        vec way = vec_add((vec){rank->apart_x[lane], rank->apart_y[lane]}, moved);
        double reach = TOUCH * rank->reach[lane];
        bool touches = vec_dot(way, way) < reach * reach;
        uint32_t age = now - avoiders[other].seen.progressed;
        found.news_age = age < found.news_age ? age : found.news_age;
        found.touching += touches;
        if (!touches || avoiders[other].seen.goal != member->goal) continue;
        found.sharing++;
        found.has_settled_one |= steps[other].x == 0 && steps[other].y == 0;
    }
    return found;
}

// A point that others are pressing on counts as passed from a little further off, and a route's as soon as the next
// is in sight.
static void pass_crowded_point(const wd_body *body, const company *near, wd_report *report)
{
    wd_vertex vertex = wd_current_vertex(body->order);
    if (vertex.is_end) return;
    vec position = body->piece->origin;
    bool passes = near->touching > 0 && vec_distance(position, vertex.point) <= body->order->corner + 3 * *body->radius;
    if (body->order->kind == WEND_ORDER_GO_TO && body->cells) {
        vec next = wd_vertex_at(body->order, vertex.next).point;
        passes = (body->cells->slow_count == 0 || passes) && wd_is_clear(body->cells, position, next, *body->radius);
    }
    if (passes) wd_pass(body->order, &vertex, report);
}

// Word of progress spreads from neighbour to neighbour, so that the back of a long queue knows that it is no deadlock.
static void note_waiting(wd_errand *errand, const wd_body *body, const company *near, double seconds, wd_report *report)
{
    // Turning round, or going round someone, is no stall.
    bool is_slow = vec_length(vec_widen(body->drive->direction)) < 0.5 || near->touching > near->sharing;
    double pace = (is_slow ? 1 : 0.2) * lesser(1, body->drive->accel);
    errand->waited += (float)(seconds * pace / (near->is_in_jam ? JAM_PATIENCE : PATIENCE));
    report->stalled = errand->waited >= 1;
    if (report->stalled && near->is_in_jam && near->news_age * body->dt < JAM_PATIENCE) errand->stalls = 0;
}

// How far it is outside the disc that those who have settled round its goal would fill.
static double outside_cluster(const wd_store *store, uint32_t slot, const wd_body *body)
{
    double settled = store->crowd->settled[store->member[slot].goal / 2 % WD_GOAL_BINS];
    return vec_distance(body->piece->origin, final_goal(store, slot)) - *body->radius - sqrt(settled / PACKING);
}

static bool has_reached_cluster(const wd_store *store, uint32_t slot, const wd_body *body, const company *near)
{
    const wd_avoidance *member = &store->member[slot];
    const wd_errand *errand = &store->errand[slot];
    if (!member->goal) return false;
    // A route ends at the one point where it comes within reach, which others may be standing on. Any other will do.
    double within = body->order->kind == WEND_ORDER_GO_TO ? errand->within : 0;
    if (within > 0 && vec_distance(body->piece->origin, errand->goal) <= within) return true;
    if (near->touching == 0) return false;
    if (body->order->kind == WEND_ORDER_FOLLOW && !wd_current_vertex(body->order).is_end) return false;
    double radius = *body->radius;
    if (near->sharing == 0) // Its spot may be taken.
        return errand->stalls > 0 && vec_distance(body->piece->origin, final_goal(store, slot)) <= 2.5 * radius;
    // The longer it finds no way further in, the less it asks: walls may leave no room for a disc.
    double seconds = (errand->stalls + (double)errand->waited) * (near->is_in_jam ? JAM_PATIENCE : PATIENCE);
    double excess = outside_cluster(store, slot, body);
    return excess <= 0 || (near->has_settled_one && (excess <= 0.1 * radius * seconds * seconds || errand->stalls > 1));
}

bool wd_review_driven(wd_store *store, const wd_body *body, wd_report *report)
{
    uint32_t slot = report->slot;
    wd_avoidance *member = &store->member[slot];
    double seconds = lesser(body->now - member->reviewed, CALM_REVIEW_TICKS) * body->dt;
    member->reviewed = body->now;
    if (body->drive->phase == WD_ASLEEP || !wd_is_under_way(body)) return false;
    if (!member->is_settling) {
        wd_errand *errand = &store->errand[slot];
        double enough = lesser(0.2 * *body->radius, 0.1 * body->speed * lesser(1, body->drive->accel));
        bool is_getting_on = wd_note_progress(errand, body, enough);
        if (is_getting_on) member->progressed = body->now;
        if (!is_getting_on || wd_has_path(body->order) || outside_cluster(store, slot, body) <= 0) {
            company near = company_of(store->crowd, member, body->now);
            member->progressed = body->now - near.news_age;
            if (wd_has_path(body->order)) pass_crowded_point(body, &near, report);
            member->is_settling = has_reached_cluster(store, slot, body, &near);
            if (!member->is_settling && !is_getting_on) note_waiting(errand, body, &near, seconds, report);
        }
    }
    wd_vertex vertex = wd_current_vertex(body->order);
    double stick_step = body->drive->accel * body->dt;
    bool can_rest = vec_length(vec_widen(body->drive->direction)) <= stick_step;
    if (member->is_settling && can_rest) {
        wd_record_tick(body, body->drive->direction, (vec32){0, 0}, (vec){0, 0});
        if (vertex.is_end) wd_pass(body->order, &vertex, report);
        body->drive->phase = WD_ASLEEP;
        report->arrived = true;
        return true;
    }
    // Steering in 32 bits gets within a hair of a point. This lands on it.
    vec step = vec_sub(vertex.point, body->piece->origin);
    if (can_rest && vertex.within == 0 && vec_length(step) <= 0.25 * lesser(stick_step, 1) * body->speed * body->dt &&
        !(body->cells && wd_slide(body->cells, body->piece->origin, &step, *body->radius, NULL))) {
        wd_stand_at(body, vertex.point);
        store->carrier.states[member->place] = WD_LANE_PLACED;
    }
    return false;
}

// How much longer than `ticks` from now it is until a tick that neither packs nor picks neighbours.
static uint32_t ticks_to_lull(const wd_crowd *crowd, uint32_t ticks)
{
    if (crowd->period < WD_LONGEST_PERIOD || crowd->is_hurried) return 0;
    uint32_t age = (crowd->age + ticks) % WD_LONGEST_PERIOD;
    return age == 0 ? 1 : age == WD_LONGEST_PERIOD - 1 ? 2 : 0;
}

// Often enough that it is being watched every tick by the time it nears its point.
static uint32_t ticks_to_review(const wd_store *store, uint32_t slot, const wd_body *body, double ticks_away)
{
    const wd_avoidance *member = &store->member[slot];
    // One that is getting on towards a far point has nothing to reconsider.
    bool is_calm = body->order->kind == WEND_ORDER_MOVE_TO && !member->is_watched && store->errand[slot].waited == 0 &&
                   outside_cluster(store, slot, body) > 2 * CALM_REVIEW_TICKS * body->drive->speed * body->dt &&
                   ticks_away > 2 * CALM_REVIEW_TICKS + 1 / (body->drive->accel * body->dt);
    uint32_t turn = body->now + (uint32_t)store->id[slot] / 4;
    uint32_t in_turn = is_calm ? CALM_REVIEW_TICKS - turn % CALM_REVIEW_TICKS : REVIEW_TICKS - turn % REVIEW_TICKS;
    in_turn += ticks_to_lull(store->crowd, in_turn);
    if (member->within < 0) return vec_is_zero(member->aim) ? 1 : in_turn;
    return (uint32_t)clamp(ticks_away - 1, 1, in_turn);
}

void wd_take_wish(wd_store *store, const wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    uint32_t slot = report->slot;
    wd_avoidance *member = &store->member[slot];
    vec old_aim = member->aim;
    bool was_point = member->within >= 0;
    member->aim = (vec){0, 0};
    member->carry = 0;
    member->within = -1;
    double ticks_away = 0;
    uint32_t lane = batch ? --batch->count : 0;
    if (batch && !member->is_settling) {
        vec aim = {batch->aim_x[lane], batch->aim_y[lane]};
        member->carry = batch->carry[lane];
        member->within = batch->within[lane];
        if (member->within >= 0) ticks_away = vec_length(aim) - member->within;
        member->aim =
            member->within < 0 ? aim : vec_add_scaled(body->piece->origin, aim, body->drive->speed * body->dt);
    }
    double step = body->drive->speed * body->dt;
    member->is_watched = member->within < 0 ? was_point || !vec_equal(old_aim, member->aim)
                                            : ticks_away < REVIEW_TICKS + 1 / (body->drive->accel * body->dt) ||
                                                  vec_distance(old_aim, member->aim) > 0.01 * ticks_away * step;
    if (report->arrived) report->stalled = false;
    wd_fill_wish(store, slot, body);
    if (wd_age(body) == 0) store->carrier.states[member->place] = WD_LANE_PLACED;
    if (batch && !wd_is_under_way(body) && member->within < 0 && vec_is_zero(member->aim))
        wd_settle_stick(body, report);
    store->wake[slot] = body->now + (body->drive->phase == WD_ASLEEP
                                         ? 0
                                         : ticks_to_review(store, slot, body, ticks_away - body->order->corner / step));
}
