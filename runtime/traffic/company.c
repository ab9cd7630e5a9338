// Whom an avoider has to reckon with, and whether it has room to just steer round them.
#include "terrain/sweep.h"
#include "traffic/turns.h"

#define KNOT_PACES 3.0    // Of getting no nearer, after which it takes turns in the open too.
#define ELBOW_ROOM 5.0    // Radii, or at least two cells: with no wall that near, steering round will do.
#define RELEVANT 3.5      // Times the two radii: one that is further off is in nobody's way before the next decision.
#define WEDGED 0.98       // Of the two radii.
#define CLEAR 1.1         // Times those: the room that lets it skip a decision,
#define CLEAR_PERIODS 3.5 // if it lasts so many of them.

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

static bool is_on_last_legs(const wd_course *course)
{
    return wd_has_goal(course) && !wd_repeats(course) && !course->has_moving_goal &&
           (!wd_has_path(course) || course->cursor + 1 >= course->to.last);
}

void wd_list_neighbours(const wd_crowd *crowd, uint32_t place, wd_turn_taker *one)
{
    const wd_avoider *avoider = one->body.avoider;
    one->count = 0;
    one->has_company = false;
    for (uint32_t i = 0; i < crowd->now.packs[place / WD_PACK].neighbours; i++) {
        const wd_rank *rank = wd_rank_at(crowd, place / WD_PACK, i);
        if (rank->share[place % WD_PACK] == 0) continue;
        uint32_t other = rank->neighbour[place % WD_PACK];
        const wd_lane *lane = &crowd->now.lanes[other];
        if (avoider->is_soft && lane->is_soft) continue;
        // Those who have arrived at its goal do not step aside for it, so it has to push in among them.
        if (avoider->is_pressing && lane->goal == avoider->goal &&
            (lane->stance == WD_GATHERED || lane->stance == WD_LANDED))
            continue;
        one->has_company = true;
        vec way = vec_sub(wd_place_position(crowd, other), one->position);
        double reach = rank->reach[place % WD_PACK];
        one->neighbours[one->count] =
            (wd_neighbour){way, vec_widen(crowd->now.steps[other]), .reach = reach, .slot = lane->slot};
        one->count += vec_dot(way, way) <= RELEVANT * RELEVANT * reach * reach;
    }
    for (int i = 0; i < one->count; i++) wd_prefetch_avoider(one->body.store, one->neighbours[i].slot);
}

void wd_size_up_neighbours(wd_turn_taker *one)
{
    const wd_store *store = one->body.store;
    for (wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        wd_body body = wd_body_at(store, other->slot);
        wd_assume(body.avoider && body.cells && one->body.cells);
        vec position = vec_add(one->position, other->way);
        other->intent = intent_of(other, &body);
        other->way_left = is_on_last_legs(body.course) ? wd_remaining(body.course, position) : INFINITY;
        // One behind a wall is in nobody's way.
        other->is_in_sight = wd_is_far_from_walls(one->body.cells, one->position, position, 0) ||
                             wd_is_clear(one->body.cells, one->position, position, 0);
        other->is_firm = wd_is_fixed(&body) || body.avoider->priority > one->body.avoider->priority;
        other->goes_first =
            other->is_in_sight && (other->is_firm || (!wd_flow_together(one->walker, &store->walker[other->slot]) &&
                                                      !wd_are_in_step(store, one->body.slot, other->slot) &&
                                                      wd_must_yield(store, one->body.slot, other->slot)));
    }
}

bool wd_has_clear_way(const wd_crowd *crowd, uint32_t place, uint32_t period)
{
    const wd_packing *now = &crowd->now;
    const uint32_t lane = place % WD_PACK;
    const vec own = vec_widen(now->offsets[place]), step = vec_widen(now->steps[place]);
    bool is_clear = true;
    for (uint32_t i = 0; i < now->packs[place / WD_PACK].neighbours; i++) {
        const wd_rank *rank = wd_rank_at(crowd, place / WD_PACK, i);
        uint32_t other = rank->neighbour[lane];
        vec way =
            vec_add((vec){rank->apart_x[lane], rank->apart_y[lane]}, vec_sub(vec_widen(now->offsets[other]), own));
        vec closing = vec_sub(step, vec_widen(now->steps[other]));
        double ticks = clamp(vec_dot(way, closing) / (vec_dot(closing, closing) + WD_TINY), 0, CLEAR_PERIODS * period);
        vec nearest = vec_add_scaled(way, closing, -ticks);
        is_clear &= vec_dot(nearest, nearest) >= CLEAR * CLEAR * rank->reach[lane] * rank->reach[lane];
    }
    return is_clear;
}

bool wd_is_near_walls(const wd_turn_taker *one, double distance)
{
    const wd_cells *cells = one->body.cells;
    vec at = wd_to_cells(cells, one->position);
    return wd_bits_any_in_box(&cells->walls, wd_box_around(&cells->walls, at, at, distance * cells->per_cell));
}

// A queue reaches out into the open, so that those at its back do not press on it.
bool wd_lacks_room(const wd_turn_taker *one)
{
    const wd_body *body = &one->body;
    if (!one->has_company) return wd_is_astray(one);
    if (wd_is_near_walls(one, greater(ELBOW_ROOM * *body->radius, 2 * body->cells->cell)) || wd_is_astray(one))
        return true;
    // In a knot of others it has no more room than between walls.
    if (wd_is_under_way(body) &&
        (body->store->progress[body->slot].delay > KNOT_PACES * wd_pace_of(body) || one->walker->is_yielding))
        return true;
    // A portal is a door too.
    if (wd_heads_for_portal(body->course) &&
        vec_distance(wd_current_vertex(body->course).point, one->position) < ELBOW_ROOM * *body->radius)
        return true;
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        const wd_walker *walker = &body->store->walker[other->slot];
        if (walker->is_confined && walker->delay > wd_pace_of(body) && vec_length(other->way) < 2 * other->reach &&
            wd_turn_rank(body->store, other->slot) < wd_turn_rank(body->store, body->slot))
            return true;
    }
    return false;
}
