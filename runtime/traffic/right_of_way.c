// Which of two avoiders goes first.
#include "terrain/sweep.h"
#include "traffic/turns.h"

#define MEMORY_PACES 5.0     // Over which it averages its followers.
#define PATIENCE_PACES 100.0 // Of giving way, for each of which its demand counts once more.
#define OWN_DEMAND 5.0       // What it counts for, beside one for each follower.
#define RIGHT_OF_WAY 4.0     // Times the demand, in single file: whoever is in there comes out before others go in.
#define STRONGER 2.0         // Times another's demand, from which it goes first whichever order is older.
#define TIER (UINT64_C(1) << 56)
enum { MOST_LENDERS = 64 }; // So a rank that goes round a loop dies out.

// The lower goes first: the oldest order, then those with no answer to wait for, and last the idle.
static uint64_t own_rank(const wd_store *store, uint32_t slot)
{
    const wd_walker *walker = &store->walker[slot];
    if (walker->urgency > 0) return 0;
    if (store->course[slot].mode <= WD_BRAKE || store->drive[slot].phase == WD_ASLEEP)
        return (walker->is_yielding ? 3 : 4) * TIER + store->id[slot];
    return store->order_id[slot] ? TIER + store->order_id[slot] : 2 * TIER + store->id[slot];
}

uint64_t wd_turn_rank(const wd_store *store, uint32_t slot)
{
    const wd_walker *walker = &store->walker[slot];
    uint64_t own = own_rank(store, slot);
    return walker->lenders > 0 && walker->lent_rank < own ? walker->lent_rank : own;
}

// Whoever holds up most others should get on. So a stream that leaves a door parts the crowd that waits for it.
static double demand_of(const wd_body *body)
{
    const wd_walker *walker = &body->store->walker[body->slot];
    return (walker->is_in_file ? RIGHT_OF_WAY : 1) * (OWN_DEMAND + walker->followers) *
           (1 + walker->yielded / (PATIENCE_PACES * wd_pace_of(body)));
}

bool wd_must_yield(const wd_body *own, const wd_body *other)
{
    const wd_store *store = own->store;
    if (wd_is_fixed(other) || other->avoider->priority > own->avoider->priority) return true;
    // Those that have gathered round a goal stay there.
    if (own->course->mode <= WD_BRAKE && own->avoider->goal && own->avoider->goal == other->avoider->goal) return false;
    uint64_t ours = wd_turn_rank(store, own->slot), theirs = wd_turn_rank(store, other->slot);
    const wd_walker *walker = &store->walker[own->slot], *its = &store->walker[other->slot];
    bool is_lent = walker->lenders > 0 || its->lenders > 0;
    if (ours / TIER == 1 && theirs / TIER == 1 && !is_lent && !(walker->is_in_file && its->is_in_file)) {
        double demand = demand_of(own), rival = demand_of(other);
        if (demand > STRONGER * rival || rival > STRONGER * demand) return rival > demand;
    }
    if (ours != theirs) return theirs < ours;
    if (walker->lenders != its->lenders) return its->lenders < walker->lenders;
    return walker->urgency != its->urgency ? its->urgency > walker->urgency : other->slot < own->slot;
}

static bool is_in_file(const wd_turn_taker *one, vec wanted)
{
    if (vec_is_zero(wanted)) return false;
    double radius = *one->body.radius;
    vec aside = vec_scale((vec){-wanted.y, wanted.x}, radius / vec_length(wanted));
    for (int side = -1; side <= 1; side += 2) {
        vec spot = vec_add_scaled(one->position, aside, side);
        if (wd_is_clear(one->body.cells, spot, spot, radius)) return false;
    }
    return true;
}

void wd_renew_demand(const wd_turn_taker *one, vec wanted, double seconds)
{
    const wd_body *body = &one->body;
    wd_walker *walker = one->walker;
    double followers = wd_streams_at(one->flows, body->cells, one->position, wanted).along;
    walker->followers +=
        (float)((followers - walker->followers) * lesser(1, seconds / (MEMORY_PACES * wd_pace_of(body))));
    walker->is_in_file = is_in_file(one, wanted);
    if (walker->order != body->store->order_id[body->slot]) walker->yielded = 0;
    walker->order = body->store->order_id[body->slot];
    if (walker->is_yielding) walker->yielded += (float)seconds;
}

// One that cannot step aside has to be let through by those beyond it, just as whoever drives it has.
void wd_borrow_rank(const wd_turn_taker *one)
{
    const wd_store *store = one->body.store;
    wd_walker *walker = one->walker;
    bool is_stopped = walker->still > WD_CORNERED_PACES * wd_pace_of(&one->body) || walker->lenders > 0;
    walker->lent_rank = own_rank(store, one->body.slot);
    walker->lenders = 0;
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        uint64_t rank = wd_turn_rank(store, other->slot);
        uint32_t lenders = store->walker[other->slot].lenders + 1;
        if (lenders > MOST_LENDERS ||
            (rank != walker->lent_rank ? rank > walker->lent_rank : lenders >= walker->lenders) ||
            !wd_is_driven_by(one, other) || !(is_stopped || is_in_file(one, other->way)))
            continue;
        walker->lent_rank = rank;
        walker->lenders = lenders;
    }
    if (walker->lenders == 0) walker->lent_rank = 0;
}
