// What an order does differently in a crowd.
#include "base/random.h"
#include "motion/footing.h"
#include "crowd/avoid.h"

enum { CHECKUP_TICKS = 18, CALM_CHECKUP_TICKS = 3 * CHECKUP_TICKS };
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
    bool has_resting_one; ///< One of those is at rest.
} company;

static company company_of(const wd_crowd *crowd, const wd_avoider *avoider, uint32_t now)
{
    const wd_lane *lanes = crowd->now.lanes;
    const vec32 *offsets = crowd->now.offsets, *steps = crowd->now.steps;
    uint32_t at = avoider->place / WD_PACK, lane = avoider->place % WD_PACK;
    company found = {.is_in_jam = wd_rank_at(crowd, at, 2)->share[lane] > 0, .news_age = now - avoider->progressed};
    for (uint32_t i = 0; i < crowd->now.packs[at].near; i++) {
        const wd_rank *rank = wd_rank_at(crowd, at, i);
        if (rank->share[lane] == 0) continue;
        uint32_t other = rank->neighbour[lane];
        vec moved = vec_sub(vec_widen(offsets[other]), vec_widen(offsets[avoider->place]));
        vec way = vec_add((vec){rank->apart_x[lane], rank->apart_y[lane]}, moved);
        double reach = TOUCH * rank->reach[lane];
        bool touches = vec_dot(way, way) < reach * reach;
        uint32_t age = now - lanes[other].seen.progressed;
        found.news_age = age < found.news_age ? age : found.news_age;
        found.touching += touches;
        if (!touches || lanes[other].seen.goal != avoider->goal) continue;
        found.sharing++;
        found.has_resting_one |= steps[other].x == 0 && steps[other].y == 0;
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
    double gathered = store->crowd->gathered[store->avoider[slot].goal / 2 % WD_GOAL_BINS];
    return vec_distance(body->piece->origin, final_goal(store, slot)) - *body->radius - sqrt(gathered / PACKING);
}

static bool has_reached_cluster(const wd_store *store, uint32_t slot, const wd_body *body, const company *near)
{
    const wd_avoider *avoider = &store->avoider[slot];
    const wd_errand *errand = &store->errand[slot];
    if (!avoider->goal) return false;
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
    return excess <= 0 || (near->has_resting_one && (excess <= 0.1 * radius * seconds * seconds || errand->stalls > 1));
}

bool wd_check_up(wd_store *store, const wd_body *body, wd_report *report)
{
    uint32_t slot = report->slot;
    wd_avoider *avoider = &store->avoider[slot];
    double seconds = lesser(body->now - avoider->checked, CALM_CHECKUP_TICKS) * body->dt;
    avoider->checked = body->now;
    if (body->drive->phase == WD_ASLEEP || !wd_is_under_way(body)) return false;
    if (!avoider->is_arriving) {
        wd_errand *errand = &store->errand[slot];
        double enough = lesser(0.2 * *body->radius, 0.1 * body->speed * lesser(1, body->drive->accel));
        bool is_getting_on = wd_note_progress(errand, body, enough);
        if (is_getting_on) avoider->progressed = body->now;
        if (!is_getting_on || wd_has_path(body->order) || outside_cluster(store, slot, body) <= 0) {
            company near = company_of(store->crowd, avoider, body->now);
            avoider->progressed = body->now - near.news_age;
            if (wd_has_path(body->order)) pass_crowded_point(body, &near, report);
            avoider->is_arriving = has_reached_cluster(store, slot, body, &near);
            if (!avoider->is_arriving && !is_getting_on) note_waiting(errand, body, &near, seconds, report);
        }
    }
    wd_vertex vertex = wd_current_vertex(body->order);
    double stick_step = body->drive->accel * body->dt;
    bool can_rest = vec_length(vec_widen(body->drive->direction)) <= stick_step;
    if (avoider->is_arriving && can_rest) {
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
        store->lanes.states[avoider->place] = WD_LANE_PLACED;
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
static uint32_t ticks_to_checkup(const wd_store *store, uint32_t slot, const wd_body *body, double ticks_away)
{
    const wd_avoider *avoider = &store->avoider[slot];
    // One that is getting on towards a far point has nothing to reconsider.
    bool is_calm = body->order->kind == WEND_ORDER_MOVE_TO && !avoider->is_watched && store->errand[slot].waited == 0 &&
                   outside_cluster(store, slot, body) > 2 * CALM_CHECKUP_TICKS * body->drive->speed * body->dt &&
                   ticks_away > 2 * CALM_CHECKUP_TICKS + 1 / (body->drive->accel * body->dt);
    uint32_t turn = body->now + (uint32_t)store->id[slot] / 4;
    uint32_t in_turn = is_calm ? CALM_CHECKUP_TICKS - turn % CALM_CHECKUP_TICKS : CHECKUP_TICKS - turn % CHECKUP_TICKS;
    in_turn += ticks_to_lull(store->crowd, in_turn);
    if (avoider->within < 0) return vec_is_zero(avoider->aim) ? 1 : in_turn;
    return (uint32_t)clamp(ticks_away - 1, 1, in_turn);
}

void wd_take_aim(wd_store *store, const wd_body *body, wd_steer_batch *batch, wd_report *report)
{
    uint32_t slot = report->slot;
    wd_avoider *avoider = &store->avoider[slot];
    vec old_aim = avoider->aim;
    bool was_point = avoider->within >= 0;
    avoider->aim = (vec){0, 0};
    avoider->exit_braking = 0;
    avoider->within = -1;
    double ticks_away = 0;
    uint32_t lane = batch ? --batch->count : 0;
    if (batch && !avoider->is_arriving) {
        vec aim = {batch->aim_x[lane], batch->aim_y[lane]};
        avoider->exit_braking = batch->exit_braking[lane];
        avoider->within = batch->within[lane];
        if (avoider->within >= 0) ticks_away = vec_length(aim) - avoider->within;
        avoider->aim =
            avoider->within < 0 ? aim : vec_add_scaled(body->piece->origin, aim, body->drive->speed * body->dt);
    }
    double step = body->drive->speed * body->dt;
    avoider->is_watched = avoider->within < 0 ? was_point || !vec_equal(old_aim, avoider->aim)
                                              : ticks_away < CHECKUP_TICKS + 1 / (body->drive->accel * body->dt) ||
                                                    vec_distance(old_aim, avoider->aim) > 0.01 * ticks_away * step;
    if (report->arrived) report->stalled = false;
    wd_fill_aim(store, slot, body);
    if (wd_age(body) == 0) store->lanes.states[avoider->place] = WD_LANE_PLACED;
    if (batch && !wd_is_under_way(body) && avoider->within < 0 && vec_is_zero(avoider->aim))
        wd_rest_or_coast(body, report);
    store->wake[slot] =
        body->now + (body->drive->phase == WD_ASLEEP
                         ? 0
                         : ticks_to_checkup(store, slot, body, ticks_away - body->order->corner / step));
}
