#include "spatial/clearing.h"

#include "agents/position.h"
#include "agents/schedule.h"

#define ROUNDING 0x1p-40      // A share of the sizes in a sum that is more than it can be off by.
#define LEAST_DISTANCE 1e-150 // A distance whose square is not yet 0.
#define SQUARE_IN_DISC 0.707  // Half its side, for a radius of 1.

static double size_of(vec a) { return fabs(a.x) + fabs(a.y); }

static wd_bounds square_round(vec point, double half)
{
    return (wd_bounds){vec_sub(point, (vec){half, half}), vec_add(point, (vec){half, half})};
}

static double slack_of(const wd_region *circle)
{
    return ROUNDING * (lesser(circle->radius, WD_LONGEST_STEP) + size_of(circle->low)) + LEAST_DISTANCE;
}

wd_bounds wd_bounds_of(const wd_region *region)
{
    if (region->radius < 0) return (wd_bounds){region->low, region->high};
    return square_round(region->low, region->radius + slack_of(region));
}

static void keep_within(wd_bounds *clearing, wd_bounds box)
{
    *clearing = (wd_bounds){vec_greater(clearing->low, box.low), vec_lesser(clearing->high, box.high)};
}

void wd_cut_clearing(wd_bounds *clearing, vec point, const wd_region *region)
{
    wd_bounds box = wd_bounds_of(region);
    vec before = vec_sub(box.low, point), after = vec_sub(point, box.high), gap = vec_greater(before, after);
    if (gap.x > 0 && gap.x >= gap.y) {
        if (before.x > 0) clearing->high.x = lesser(clearing->high.x, box.low.x);
        if (after.x > 0) clearing->low.x = greater(clearing->low.x, box.high.x);
    } else if (gap.y > 0) {
        if (before.y > 0) clearing->high.y = lesser(clearing->high.y, box.low.y);
        if (after.y > 0) clearing->low.y = greater(clearing->low.y, box.high.y);
    } else if (region->radius < 0) {
        keep_within(clearing, box);
    } else {
        double to_edge = fabs(vec_distance(point, region->low) - region->radius) - slack_of(region);
        keep_within(clearing, square_round(point, SQUARE_IN_DISC * greater(to_edge, 0)));
    }
}

static double seconds_for(double room, double speed) { return speed > 0 ? room / speed : INFINITY; }

uint64_t wd_leaves_clearing(const wd_store *store, uint32_t slot)
{
    const wd_bounds clearing = WD_ITEMS(wd_bounds, store->watchlist.clearings)[slot];
    const vec point = wd_position_at(store, slot);
    if (!wd_on_rail(&store->drive[slot]))
        return wd_bounds_enclose(clearing, (wd_bounds){point, point}) ? WD_NOT_DUE : store->tick;

    // Its velocity stays between the first and the last of its piece.
    const wd_piece *piece = &store->piece[slot];
    const vec last = vec_add_scaled(piece->velocity, piece->acceleration, piece->burn);
    const vec least = vec_lesser(vec_lesser(piece->velocity, last), (vec){0, 0}),
              most = vec_greater(vec_greater(piece->velocity, last), (vec){0, 0});
    const double dt = store->tick_seconds * wd_time_scale(store, slot), ticks = wd_wait(store, store->wake[slot]);
    const double longest = (ticks + ((uint32_t)store->tick - store->drive[slot].since)) * dt;
    const wd_bounds here = square_round(point, ROUNDING * (size_of(point) + size_of(vec_sub(most, least)) * longest));
    const wd_bounds swept = {vec_add_scaled(here.low, least, ticks * dt), vec_add_scaled(here.high, most, ticks * dt)};
    if (wd_bounds_enclose(clearing, swept)) return WD_NOT_DUE;
    if (!wd_bounds_enclose(clearing, here)) return store->tick;
    const vec behind = vec_sub(here.low, clearing.low), ahead = vec_sub(clearing.high, here.high);
    double seconds = lesser(lesser(seconds_for(behind.x, -least.x), seconds_for(behind.y, -least.y)),
                            lesser(seconds_for(ahead.x, most.x), seconds_for(ahead.y, most.y)));
    return store->tick + 1 + (uint64_t)lesser(seconds / dt, ticks);
}

// A rough test, which spares most agents the exact one.
static inline bool keeps_well_within(const wd_store *store, uint32_t slot)
{
    const wd_piece *piece = &store->piece[slot];
    const vec most =
        vec_add_scaled(vec_unsigned(piece->velocity), vec_unsigned(piece->acceleration), fabs(piece->burn));
    const double ticks = (uint32_t)(store->wake[slot] - store->drive[slot].since - 1) + 1.0;
    const vec reach = vec_scale(most, ticks * store->tick_seconds * wd_time_scale(store, slot));
    return wd_on_rail(&store->drive[slot]) &&
           wd_bounds_enclose(WD_ITEMS(wd_bounds, store->watchlist.clearings)[slot],
                             (wd_bounds){vec_sub(piece->origin, reach), vec_add(piece->origin, reach)});
}

uint64_t wd_foresee_crossings(const wd_store *store, const uint32_t *slots, uint32_t count)
{
    _Static_assert(WD_BLOCK % WD_WATCHLIST_BLOCK == 0, "threads share no block");
    uint64_t earliest = WD_NOT_DUE;
    for (uint32_t i = 0; i < count; i++) {
        bool is_watched = slots[i] < store->watchlist.clearings.count;
        if (!is_watched || keeps_well_within(store, slots[i])) continue;
        uint64_t due = wd_leaves_clearing(store, slots[i]);
        if (due == WD_NOT_DUE) continue;
        wd_look_by(&store->watchlist, slots[i], due);
        earliest = due < earliest ? due : earliest;
    }
    return earliest;
}
