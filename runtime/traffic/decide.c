// One avoider's turn. It changes only its draft, so that many can take theirs at once.
#include "traffic/turns.h"

#define DECISION_PACES 0.5
#define URGENT_PACES 7.5    // For which one that is cornered goes first.
#define DEADLOCK_PACES 20.0 // Of getting nowhere, before it does so although others may yet make room.
#define HELD_UP_PACES 6.0   // Of getting no nearer, after which it no longer tries to graze past others.
#define DETOUR_PACES 15.0   // Of getting no nearer, after which it asks whether another way is better.
#define PATIENCE 10.0       // Seconds of getting no nearer: half of what makes it stuck. Then only ranks count.
#define SOMEWHERE 0.4       // Radii: a move that counts.
#define BEYOND 0.5   // The cosine of the angle from its driver, past which a neighbour is beyond it, if round a bend.
#define GLANCING 0.3 // The share of a step that a wall must leave, for its way to be followed.
enum { LONGEST_PERIOD = 8, LONGEST_HOLD = 4 * LONGEST_PERIOD }; // Ticks.

static bool is_anyone_driven(const wd_turn_taker *one)
{
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++)
        if (other->is_in_sight && one->body.store->walker[other->slot].is_yielding) return true;
    return false;
}

// Returns whether it is time to ask if another way is better.
static bool watch_progress(const wd_turn_taker *one, double seconds)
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
    if (walker->urgency > 0 &&
        (!walker->is_in_file || walker->still > WD_CORNERED_PACES * pace || !is_anyone_driven(one)))
        walker->urgency = (float)greater(0, walker->urgency - seconds);
    if (!wd_is_under_way(body) || body->drive->phase == WD_ASLEEP) {
        walker->best = walker->delay = 0;
        if (!walker->is_yielding && walker->urgency == 0) walker->still = 0; // It has not tried to get anywhere.
        return false;
    }
    double remaining = wd_remaining(body->course, one->position), delay = walker->delay;
    walker->delay += (float)seconds;
    if (walker->best > 0 && remaining < walker->best - enough) walker->delay = 0;
    if (walker->best == 0 || walker->delay == 0) walker->best = (float)remaining;
    return walker->delay > 0 && floor(walker->delay / (DETOUR_PACES * pace)) > floor(delay / (DETOUR_PACES * pace));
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
           wd_is_near_walls(one, 1.5 * *one->body.radius);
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

// Returns whether it wants another route.
static bool weigh_up(wd_turn_taker *one, wd_want want, bool is_idle)
{
    const wd_body *body = &one->body;
    wd_walker *walker = one->walker;
    wd_size_up_neighbours(one);
    bool is_due = watch_progress(one, wd_max(walker->elapsed, 1) * body->dt);
    walker->elapsed = 0;
    walker->is_in_file = wd_is_in_file(one, want.stick);
    one->is_getting_on = !is_idle && (walker->is_in_throng || walker->delay <= HELD_UP_PACES * wd_pace_of(body));
    walker->is_impatient = !is_idle && body->store->progress[body->slot].delay > PATIENCE;
    wd_feel_throng(one);
    decide(one, want.stick);
    walker->is_cruising = !is_idle && walker->delay == 0 && walker->urgency == 0 && walker->lenders == 0 &&
                          !walker->is_yielding && !walker->is_in_file && !walker->is_in_throng;
    return !is_idle && body->course->is_routed && (want.is_lost || is_due);
}

void wd_take_turn(const wd_store *store, const wd_crowd *crowd, const wd_flows *flows, uint32_t place, bool decides,
                  wd_draft *draft)
{
    uint32_t slot = crowd->now.lanes[place].slot;
    wd_course course = store->course[slot];
    wd_turn_taker one;
    one.flows = flows;
    one.body = wd_body_at(store, slot);
    wd_assume(one.body.avoider && one.body.cells);
    one.body.course = &course;
    const wd_body *body = &one.body;
    *draft = (wd_draft){store->walker[slot], course.cursor, false, false};
    wd_walker *walker = one.walker = &draft->walker;
    one.position = wd_position(body);
    one.full_step = body->speed * body->dt;
    if (decides) {
        walker->period = (uint8_t)clamp(DECISION_PACES * wd_pace_of(body) / body->dt + 0.5, 1, LONGEST_PERIOD);
        walker->lull = (uint8_t)(walker->period - 1 - (store->tick + store->id[slot]) % walker->period);
        wd_list_neighbours(crowd, place, &one);
    }
    if (wd_is_fixed(body) || (decides && !wd_lacks_room(&one))) {
        draft->rouses = walker->is_confined; // The crowd needs a fresh aim.
        *walker = (wd_walker){.lull = walker->lull};
        return;
    }
    if (!walker->is_confined) walker->anchor = one.position;
    walker->is_confined = true;
    wd_want want = wd_wanted_stick(&one);
    bool is_asleep = body->drive->phase == WD_ASLEEP, is_idle = !wd_is_under_way(body) || is_asleep;
    if (is_idle && walker->urgency > 0 && vec_is_zero(want.stick)) want.stick = follow_way_out(&one);
    walker->wanted = vec_narrow(want.stick);
    if (decides) draft->asks = weigh_up(&one, want, is_idle);
    walker->is_cruising &= !is_idle;
    bool stands = is_asleep && vec_is_zero(vec_widen(wd_stick_of(walker)));
    walker->holds = (uint8_t)clamp(stands ? LONGEST_HOLD : want.room / one.full_step, 0, LONGEST_HOLD);
    // On its last leg its checkups see to the landing. One at rest that steps aside is awake until it has stopped
    // again.
    draft->rouses = (course.cursor != draft->cursor && course.cursor == course.to.last) ||
                    (is_asleep && !wd_is_under_way(body) && !vec_is_zero(wd_direction_at(body, wd_age(body))));
    draft->cursor = course.cursor;
}
