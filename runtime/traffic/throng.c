// A throng is a press of avoiders that all go one way. Nobody in it gives way, which would only leave gaps in a door.
#include "traffic/turns.h"

#define CLOSE 2.0            // Times the two radii: a neighbour that is part of the press.
#define STRAY_ROUTES 0.2     // Of the routes that lead its way: fewer against it are only those that merge with it.
#define WIDEST_MERGE -0.5    // The cosine of the angle between two that make for one door from either side.
#define ARCHED_PACES 8.0     // Of getting nowhere, after which ranks have to break up the arch that it is part of.
enum { FEWEST = 3 };         // Close neighbours.
enum { FURTHEST_WORD = 12 }; // Through how many others it hears of oncoming traffic, and stops pressing.

void wd_feel_throng(const wd_turn_taker *one)
{
    wd_walker *walker = one->walker;
    vec wanted = vec_widen(walker->wanted);
    wd_streams streams = wd_streams_at(one->flows, one->body.cells, one->position, wanted);
    int opposition = streams.oncoming > STRAY_ROUTES * streams.along ? FURTHEST_WORD : 0, close = 0;
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        if (!other->is_in_sight || vec_length(other->way) > CLOSE * other->reach) continue;
        close++;
        opposition = wd_max(opposition, one->body.store->walker[other->slot].opposition - 1);
    }
    walker->opposition = (uint8_t)opposition;
    walker->is_in_throng = opposition == 0 && close >= FEWEST && !vec_is_zero(wanted) &&
                           walker->still < ARCHED_PACES * wd_pace_of(&one->body);
}

bool wd_flow_together(const wd_walker *own, const wd_walker *its)
{
    vec a = vec_widen(own->wanted), b = vec_widen(its->wanted);
    return own->is_in_throng && its->is_in_throng && vec_dot(a, b) > WIDEST_MERGE * vec_length(a) * vec_length(b);
}
