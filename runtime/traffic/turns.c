#include "traffic/turns.h"

#include "terrain/sweep.h"

#define DECISION_PACES 0.5
#define URGENT_PACES 7.5    // For which one that is cornered goes first.
#define DEADLOCK_PACES 20.0 // Of getting nowhere, before it does so although others may yet make room.
#define KNOT_PACES 3.0      // Of getting no nearer, after which it takes turns in the open too.
#define HELD_UP_PACES 6.0   // Of getting no nearer, after which it no longer tries to graze past others.
#define DETOUR_PACES 15.0   // Of getting no nearer, after which it asks whether another way is better.
#define PATIENCE 10.0       // Seconds of getting no nearer: half of what makes it stuck. Then only ranks count.
#define SOMEWHERE 0.4       // Radii: a move that counts.
#define ELBOW_ROOM 5.0      // Radii, or at least two cells: with no wall that near, steering round will do.
#define BEYOND 0.5   // The cosine of the angle from its driver, past which a neighbour is beyond it, if round a bend.
#define GLANCING 0.3 // The share of a step that a wall must leave, for its way to be followed.
#define WEDGED 0.98  // Of the two radii.
enum { LONGEST_PERIOD = 8 }; // Ticks.

static vec intent_of(const wd_neighbour *other, const wd_body *body)
{
    const wd_walker *walker = &body->store->walker[other->slot];
    if (!walker->is_confined) return other->step;
    vec intent = vec_scale(vec_widen(walker->intent), body->speed * body->dt);
    // A wall may turn its effort against whoever it is wedged with.
    double distance = vec_length(other->way);
    bool is_wedged =
        walker->still > WD_CORNERED_PACES * wd_pace_of(body) && distance < WEDGED * other->reach && distance > 0;
    return is_wedged ? vec_scale(other->way, -vec_length(intent) / distance) : intent;
}

static void list_neighbours(const wd_crowd *crowd, uint32_t place, wd_turn_taker *one)
{
    const wd_store *store = one->body.store;
    one->count = 0;
    for (uint32_t i = 0; i < crowd->now.packs[place / WD_PACK].neighbours; i++) {
        const wd_rank *rank = wd_rank_at(crowd, place / WD_PACK, i);
        if (rank->share[place % WD_PACK] == 0) continue;
        uint32_t other = rank->neighbour[place % WD_PACK], slot = crowd->now.lanes[other].slot;
        if (one->body.avoider->is_soft && store->avoider[slot].is_soft) continue;
        // Those who have arrived at its goal do not step aside for it, so it has to push in among them.
        const wd_lane *lane = &crowd->now.lanes[other];
        if (one->body.avoider->is_pressing && lane->goal == one->body.avoider->goal &&
            (lane->stance == WD_GATHERED || lane->stance == WD_LANDED))
            continue;
        wd_neighbour *near = &one->neighbours[one->count++];
        vec position = vec_add(crowd->now.bases[other], vec_widen(crowd->now.offsets[other]));
        *near = (wd_neighbour){vec_sub(position, one->position), vec_widen(crowd->now.steps[other]),
                               .reach = rank->reach[place % WD_PACK], .slot = slot};
        wd_body body = wd_body_at(store, slot);
        near->intent = intent_of(near, &body);
        bool will_stop = wd_has_goal(body.course) && !wd_repeats(body.course) && !body.course->has_moving_goal;
        near->way_left = will_stop ? wd_remaining(body.course, position) : INFINITY;
        // One behind a wall is in nobody's way.
        near->is_in_sight = wd_is_clear(one->body.cells, one->position, position, 0);
        near->is_firm = wd_is_fixed(&body) || body.avoider->priority > one->body.avoider->priority;
        near->goes_first =
            near->is_in_sight && (near->is_firm || (!wd_flow_together(one->walker, &store->walker[slot]) &&
                                                    !wd_are_in_step(store, one->body.slot, slot) &&
                                                    wd_must_yield(store, one->body.slot, slot)));
    }
}

static bool is_near_walls(const wd_turn_taker *one, double distance)
{
    const wd_cells *cells = one->body.cells;
    vec at = wd_to_cells(cells, one->position);
    return wd_bits_any_in_box(&cells->walls, wd_box_around(&cells->walls, at, at, distance * cells->per_cell));
}

// A queue reaches out into the open, so that those at its back do not press on it.
static bool is_confined(const wd_turn_taker *one)
{
    const wd_body *body = &one->body;
    if (wd_is_astray(one)) return true;
    if (one->count == 0) return false;
    // In a knot of others it has no more room than between walls.
    if (wd_is_under_way(body) &&
        (body->store->progress[body->slot].delay > KNOT_PACES * wd_pace_of(body) || one->walker->is_yielding))
        return true;
    // A portal is a door too.
    if (wd_heads_for_portal(body->course) &&
        vec_distance(wd_current_vertex(body->course).point, one->position) < ELBOW_ROOM * *body->radius)
        return true;
    if (is_near_walls(one, greater(ELBOW_ROOM * *body->radius, 2 * body->cells->cell))) return true;
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        const wd_walker *walker = &body->store->walker[other->slot];
        if (walker->is_confined && walker->delay > wd_pace_of(body) && vec_length(other->way) < 2 * other->reach &&
            wd_turn_rank(body->store, other->slot) < wd_turn_rank(body->store, body->slot))
            return true;
    }
    return false;
}

static bool is_anyone_driven(const wd_turn_taker *one)
{
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++)
        if (other->is_in_sight && one->body.store->walker[other->slot].is_yielding) return true;
    return false;
}

static void watch_progress(wd_store *store, wd_planner *planner, const wd_turn_taker *one, double seconds, bool is_lost)
{
    const wd_body *body = &one->body;
    wd_walker *walker = one->walker;
    double enough = SOMEWHERE * greater(*body->radius, 0.1 * body->cells->cell), pace = wd_pace_of(body);
    walker->still += (float)seconds;
    if (vec_distance(walker->anchor, one->position) > enough) {
        walker->anchor = one->position;
        walker->still = 0;
    }
    // One that is on its way out of a dead end must not lose its turn halfway.
    if (!walker->is_in_file || walker->still > WD_CORNERED_PACES * pace || !is_anyone_driven(one))
        walker->urgency = (float)greater(0, walker->urgency - seconds);
    if (!wd_is_under_way(body) || body->drive->phase == WD_ASLEEP) {
        walker->best = walker->delay = 0;
        return;
    }
    double remaining = wd_remaining(body->course, one->position), delay = walker->delay;
    walker->delay += (float)seconds;
    if (walker->best > 0 && remaining < walker->best - enough) walker->delay = 0;
    if (walker->best == 0 || walker->delay == 0) walker->best = (float)remaining;
    bool is_due = floor(walker->delay / (DETOUR_PACES * pace)) > floor(delay / (DETOUR_PACES * pace));
    if (body->course->is_routed && (is_lost || is_due) && !store->route[body->slot].is_wanted)
        wd_ask(store, planner, body->slot);
}

// Whether someone beyond it has yet to make room.
static bool has_someone_behind(const wd_turn_taker *one, const wd_neighbour *driver)
{
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++)
        if (!other->goes_first && other->is_in_sight &&
            vec_dot(other->way, driver->way) < BEYOND * vec_length(other->way) * vec_length(driver->way) &&
            vec_length(other->way) < 1.5 * other->reach)
            return true;
    return false;
}

static bool is_in_dead_end(const wd_turn_taker *one, const wd_neighbour *driver)
{
    bool is_its_turn = one->body.store->walker[driver->slot].urgency > 0;
    double paces = is_its_turn || has_someone_behind(one, driver) ? DEADLOCK_PACES : WD_CORNERED_PACES;
    return vec_dot(vec_widen(one->walker->wanted), driver->intent) <= 0 &&
           one->walker->still >= paces * wd_pace_of(&one->body) && !vec_is_zero(driver->intent) &&
           is_near_walls(one, 1.5 * *one->body.radius);
}

// An idler that has stepped aside for long, and is still in the way.
static bool is_plugging(const wd_turn_taker *one, const wd_neighbour *driver)
{
    const wd_body *body = &one->body;
    return !wd_is_under_way(body) && body->store->walker[driver->slot].is_impatient &&
           (double)(body->store->tick - one->walker->cornered) * body->dt > PATIENCE;
}

static void decide(const wd_turn_taker *one, vec wanted)
{
    const wd_body *body = &one->body;
    wd_walker *walker = one->walker;
    wd_decision decision = wd_give_way(one, wanted);
    walker->intent = vec_narrow(decision.stick);
    wd_borrow_rank(one);
    walker->is_yielding = decision.gives_way_to != NULL;
    walker->waits_for = decision.gives_way_to ? body->store->id[decision.gives_way_to->slot] : 0;
    // One that means to step aside and yet gets nowhere is wedged.
    bool is_trapped = decision.is_cornered || !vec_is_zero(decision.stick);
    if (!decision.gives_way_to) return;
    bool is_plug = is_plugging(one, decision.gives_way_to);
    if (!is_plug && !(is_trapped && is_in_dead_end(one, decision.gives_way_to))) return;
    walker->urgency = (float)(URGENT_PACES * wd_pace_of(body));
    walker->cornered = body->store->tick;
    walker->still = 0;
    vec way = decision.is_cornered || is_plug ? decision.gives_way_to->way : decision.stick;
    walker->way_out = vec_narrow(vec_div(way, greater(vec_length(way), DBL_MIN)));
}

static vec follow_way_out(const wd_turn_taker *one)
{
    vec way = wd_along_walls(one, vec_widen(one->walker->way_out));
    if (vec_length(way) > GLANCING) one->walker->way_out = vec_narrow(vec_div(way, vec_length(way)));
    return vec_widen(one->walker->way_out);
}

static void release(wd_store *store, uint32_t slot)
{
    if (!store->walker[slot].is_confined) return;
    store->walker[slot] = store->blank.walker;
    if (store->avoider[slot].is_driven) wd_rouse(store, slot); // The crowd needs a fresh aim.
}

static void take_turn(wd_store *store, const wd_crowd *crowd, wd_planner *planner, const wd_flows *flows,
                      uint32_t place)
{
    uint32_t slot = crowd->now.lanes[place].slot;
    wd_turn_taker one;
    one.flows = flows;
    one.body = wd_body_at(store, slot);
    if (!one.body.avoider || !one.body.cells) return;
    const wd_body *body = &one.body;
    wd_walker *walker = one.walker = &store->walker[slot];
    uint32_t period = (uint32_t)clamp(DECISION_PACES * wd_pace_of(body) / body->dt + 0.5, 1, LONGEST_PERIOD);
    bool decides = (store->tick + store->id[slot]) % period == 0;
    if (!decides && !walker->is_confined) return;
    one.position = wd_position(body);
    one.full_step = body->speed * body->dt;
    if (decides) list_neighbours(crowd, place, &one);
    if (wd_is_fixed(body) || (decides && !is_confined(&one))) {
        release(store, slot);
        return;
    }
    if (!walker->is_confined) walker->anchor = one.position;
    walker->is_confined = true;
    vec wanted;
    bool is_lost = !wd_wanted_stick(store, &one, &wanted),
         is_idle = !wd_is_under_way(body) || body->drive->phase == WD_ASLEEP;
    if (is_idle && walker->urgency > 0 && vec_is_zero(wanted)) wanted = follow_way_out(&one);
    walker->wanted = vec_narrow(wanted);
    if (decides) {
        watch_progress(store, planner, &one, period * body->dt, is_lost);
        walker->is_in_file = wd_is_in_file(&one, wanted);
        one.is_getting_on = !is_idle && (walker->is_in_throng || walker->delay <= HELD_UP_PACES * wd_pace_of(body));
        walker->is_impatient = !is_idle && store->progress[slot].delay > PATIENCE;
        wd_feel_throng(&one);
        decide(&one, wanted);
    }
    // One at rest that steps aside is awake until it has stopped again.
    if (body->drive->phase == WD_ASLEEP && !wd_is_under_way(body) && !vec_is_zero(wd_direction_at(body, wd_age(body))))
        wd_rouse(store, slot);
}

static bool is_anyone_confined(const wd_store *store)
{
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (store->walker[slot].is_confined && !store->drive[slot].despawned) return true;
    return false;
}

wend_status wd_take_turns(wd_store *store, const wd_crowd *crowd, wd_planner *planner)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_walker));
    WD_TRY(wd_reserve_requests(store, planner, 0));
    // Flows that are not kept up must not be read.
    const wd_flows none = {0}, *flows = store->grid && is_anyone_confined(store) ? &planner->flows : &none;
    if (flows != &none) WD_TRY(wd_update_flows(store, planner));
    for (uint32_t at = 0; at < crowd->now.count; at++) {
        const wd_pack *pack = &crowd->now.packs[at];
        for (uint32_t lane = 0, place = at * WD_PACK; lane < pack->count; lane++, place++) {
            if (store->grid && pack->driven >> lane & 1)
                take_turn(store, crowd, planner, flows, place);
            else
                release(store, crowd->now.lanes[place].slot);
        }
    }
    return WEND_OK;
}
