// Which of two avoiders goes first.
#include "terrain/sweep.h"
#include "traffic/traffic.h"
#include "traffic/turns.h"

#define PRESSED 1.02 // Of the two radii: so near, it has not got out of the other's way in time.
#define TIER (UINT64_C(1) << 56)
enum { MOST_LENDERS = 64 }; // So a rank that goes round a loop dies out.

// The lower goes first: the last to be cornered, the oldest order, those with no answer to wait for, and then the idle.
static uint64_t own_rank(const wd_store *store, uint32_t slot, const wd_walker *walker)
{
    if (walker->urgency > 0) return TIER - 1 - (walker->cornered << 8 | store->id[slot] % 256) % TIER;
    if (store->course[slot].mode <= WD_BRAKE || store->drive[slot].phase == WD_ASLEEP)
        return (walker->is_yielding ? 3 : 4) * TIER + store->id[slot];
    return store->order_id[slot] ? TIER + store->order_id[slot] : 2 * TIER + store->id[slot];
}

static uint64_t rank_of(const wd_store *store, uint32_t slot, const wd_walker *walker)
{
    uint64_t own = own_rank(store, slot, walker);
    return walker->lenders > 0 && walker->lent_rank < own ? walker->lent_rank : own;
}

uint64_t wd_turn_rank(const wd_store *store, uint32_t slot) { return rank_of(store, slot, &store->walker[slot]); }

// One that has arrived in range of a goal is walked round by those who come after it, for as long as they are patient.
static bool holds_post(const wd_store *store, uint32_t slot, uint32_t other)
{
    uint32_t goal = store->avoider[slot].goal;
    if (store->course[slot].mode > WD_BRAKE || !goal || goal != store->avoider[other].goal) return false;
    wd_body body = wd_body_at(store, other);
    return wd_is_under_way(&body) && wd_has_range(&body) && !store->walker[other].is_impatient &&
           store->walker[other].urgency == 0;
}

bool wd_must_yield(const wd_store *store, uint32_t own, uint32_t other)
{
    const wd_walker *walker = &store->walker[own], *its = &store->walker[other];
    if (holds_post(store, own, other)) return false;
    if (holds_post(store, other, own)) return true;
    // Those that have gathered round a goal stay there, unless someone has to get through them.
    bool insists = its->is_impatient || its->lenders > 0 || its->urgency > 0;
    uint32_t goal = store->avoider[own].goal;
    if (store->course[own].mode <= WD_BRAKE && goal && goal == store->avoider[other].goal && !insists) return false;
    uint64_t ours = wd_turn_rank(store, own), theirs = wd_turn_rank(store, other);
    // Whoever is in a narrow place comes out before others go in, so that a whole file passes at once.
    if (ours / TIER == 1 && theirs / TIER == 1 && walker->lenders + its->lenders == 0 &&
        walker->is_in_file != its->is_in_file && !(its->is_in_file ? walker : its)->is_impatient)
        return its->is_in_file;
    if (ours != theirs) return theirs < ours;
    return walker->lenders != its->lenders ? its->lenders < walker->lenders : other < own;
}

bool wd_is_in_file(const wd_turn_taker *one, vec way)
{
    if (vec_is_zero(way)) return false;
    double radius = *one->body.radius;
    vec aside = vec_scale((vec){-way.y, way.x}, radius / vec_length(way));
    for (int side = -1; side <= 1; side += 2) {
        vec spot = vec_add_scaled(one->position, aside, side);
        if (wd_is_clear(one->body.cells, spot, spot, radius)) return false;
    }
    return true;
}

static bool cannot_step_aside(const wd_turn_taker *one, const wd_neighbour *other, bool is_stopped)
{
    if (vec_length(other->way) < PRESSED * other->reach && vec_dot(other->way, other->intent) < 0) return true;
    return wd_is_driven_by(one, other) && (is_stopped || wd_is_in_file(one, other->way));
}

// One that cannot step aside has to be let through by those beyond it, just as whoever drives it has.
void wd_borrow_rank(const wd_turn_taker *one)
{
    const wd_store *store = one->body.store;
    wd_walker *walker = one->walker;
    bool is_stopped = walker->still > WD_CORNERED_PACES * wd_pace_of(&one->body) || walker->lenders > 0;
    uint64_t before = rank_of(store, one->body.slot, walker);
    walker->lent_rank = own_rank(store, one->body.slot, walker);
    walker->lenders = 0;
    for (const wd_neighbour *other = one->neighbours; other < one->neighbours + one->count; other++) {
        if (!other->goes_first) continue;
        uint64_t rank = wd_turn_rank(store, other->slot);
        uint32_t lenders = store->walker[other->slot].lenders + 1;
        if (lenders > MOST_LENDERS ||
            (rank != walker->lent_rank ? rank > walker->lent_rank : lenders >= walker->lenders) ||
            !cannot_step_aside(one, other, is_stopped))
            continue;
        walker->lent_rank = rank;
        walker->lenders = lenders;
    }
    // It gives one that has just been cornered its chance, or all of a file would claim to be, and none could back out.
    if (walker->lenders > 0 && walker->lent_rank < TIER && walker->lent_rank < before) walker->still = 0;
    if (walker->lenders == 0) walker->lent_rank = 0;
}
