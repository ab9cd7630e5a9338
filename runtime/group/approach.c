// Where members come at a formation from. One that has walls in its way is taken to stand as far off as it has to walk,
// in the direction from which it will arrive, so that those who come first get the slots that are furthest in.
#include "group/formation.h"
#include "group/trail.h"

#define NEARBY 0.25 // Of the length of another's route: from so near, and in sight, a member shares it.
#define FURTHEST                                                                                                       \
    256.0 // Cells. From further off a search would make the call long, and the way shuffles members anyway.
enum { MOST_ROUTES = 16 }; // Searches for one formation. The other members share the nearest.

typedef struct approach {
    const wd_disc *member;
    vec first_turn, first_way, last_way;
    double beyond_turn; ///< The length from there on.
    bool is_found;
} approach;

static wend_status find_approach(wd_heap *heap, wend_grid *grid, const wd_disc *member, vec goal, approach *out)
{
    wd_trail trail = {0};
    wd_trip trip = {grid, member->cells, member->position, member->radius, &goal, 1, .ending = WD_WITHIN_GOAL};
    wend_status status = wd_find_trail(heap, trip, &trail);
    *out = (approach){member, .is_found = status == WEND_OK && trail.bends.count > 1};
    if (out->is_found) {
        wd_measure_trail(&trail, false, member->cells->cell);
        const wd_trail_bend *turn =
            WD_ITEMS(wd_trail_bend, trail.bends) + !WD_ITEMS(wd_trail_bend, trail.bends)[1].portal;
        *out = (approach){member, turn->point, trail.first_way, trail.last_way, trail.length - turn->distance, true};
    }
    WD_FREE_ARRAYS(heap, &trail.bends);
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}

static bool may_share(const approach *known, const wd_disc *member)
{
    vec from = known->member->position;
    double length = known->is_found ? vec_distance(from, known->first_turn) + known->beyond_turn : INFINITY;
    return known->member->cells == member->cells && vec_distance(from, member->position) <= NEARBY * length &&
           wd_is_clear(member->cells, member->position, from, 0);
}

// Those who share a route keep their sides, as a rank does that wheels.
static vec unfolded(const approach *by, vec position, vec goal)
{
    double walk = vec_distance(position, by->first_turn) + by->beyond_turn;
    double across = vec_cross(by->first_way, vec_sub(position, by->member->position));
    return vec_add(goal, wd_out_of_frame((vec){-walk, across}, by->last_way));
}

wend_status wd_unfold_approaches(wd_heap *heap, wend_grid *grid, const wd_disc *members, vec goal, wd_mark *marks,
                                 size_t count)
{
    approach known[MOST_ROUTES];
    size_t found = 0;
    for (wd_mark *mark = marks; grid && count > 1 && mark < marks + count; mark++) {
        const wd_disc *member = &members[mark->index];
        bool is_far = vec_distance(member->position, goal) > FURTHEST * member->cells->cell;
        if (is_far || wd_is_clear(member->cells, member->position, goal, 0)) continue;
        const approach *nearest = NULL;
        for (const approach *one = known; one < known + found; one++)
            if (!nearest || vec_distance(one->member->position, member->position) <
                                vec_distance(nearest->member->position, member->position))
                nearest = one;
        if (found < MOST_ROUTES && !(nearest && may_share(nearest, member))) {
            nearest = &known[found];
            WD_TRY(find_approach(heap, grid, member, goal, &known[found++]));
        }
        if (nearest && nearest->is_found) mark->point = unfolded(nearest, member->position, goal);
    }
    return WEND_OK;
}
