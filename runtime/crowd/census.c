// What the crowd knows of its avoiders as a whole, and the changes that it can take in without new packs.
#include "crowd/avoid.h"

#define GIANT_RADII 4.0 // Above this many times the mean radius.
#define SPRINT 2.0      // Times the longest step: what the packs can bear until they are next made.

static bool is_avoider(const wd_store *store, uint32_t slot)
{
    return store->avoider[slot].avoids && !store->drive[slot].despawned;
}

static double top_step(const wd_store *store, uint32_t slot, double speed)
{
    double least_cost = store->grid ? lesser(wd_cells_of(store, slot)->speeds.least, 1) : 1;
    return speed / least_cost * store->tick_seconds * wd_time_scale(store, slot);
}

static void find_giants(wd_store *store, wd_crowd *crowd, double least_giant, double largest)
{
    uint32_t giants = 0;
    double usual = largest > least_giant ? 0 : largest;
    for (uint32_t slot = 0; largest > least_giant && slot < store->count; slot++) {
        if (!is_avoider(store, slot)) continue;
        bool is_giant = store->radius[slot] > least_giant;
        giants += is_giant;
        usual = is_giant ? usual : greater(usual, store->radius[slot]);
        if (is_giant && wd_is_dormant(store, slot)) wd_summon(store, slot);
    }
    crowd->has_giants = giants > 0 && giants <= WD_MOST_GIANTS;
    crowd->usual_radius = (float)(crowd->has_giants ? usual : largest);
}

void wd_take_census(wd_store *store, wd_crowd *crowd)
{
    const wd_avoider *first = NULL;
    double radii = 0, largest = 0, count = 0, longest_step = 0;
    bool has_soft = false, has_filters = false;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_avoider(store, slot)) continue;
        const wd_avoider *avoider = &store->avoider[slot];
        first = first ? first : avoider;
        count++;
        radii += store->radius[slot];
        largest = greater(largest, store->radius[slot]);
        longest_step = greater(longest_step, top_step(store, slot, store->drive[slot].speed));
        has_soft |= avoider->is_soft || wd_march_mark(store, slot);
        has_filters |= avoider->ignores || avoider->priority != first->priority;
    }
    crowd->longest_step = longest_step;
    crowd->has_soft = has_soft;
    crowd->has_filters = has_filters;
    find_giants(store, crowd, GIANT_RADII * radii / greater(count, 1), largest);
}

void wd_note_pace(wd_store *store, const wd_crowd *crowd, uint32_t slot, double speed)
{
    if (!wd_avoids(store, slot)) return;
    double old = store->drive[slot].speed;
    if (!wd_has_many(store) || store->standing[slot] != WD_PACKED || lesser(old, speed) < WD_STANDSTILL ||
        top_step(store, slot, speed) > SPRINT * crowd->longest_step)
        wd_disturb_crowd(store, slot);
    store->crowd_needs_census |= top_step(store, slot, greater(old, speed)) >= crowd->longest_step && speed != old;
}

void wd_note_shove(wd_store *store, wd_crowd *crowd, uint32_t slot)
{
    if (wd_avoids(store, slot) && wd_has_many(store)) store->avoider[slot].was_shoved = true;
    if (!wd_has_many(store) || store->crowd_is_stale) {
        wd_disturb_crowd(store, slot);
    } else if (wd_is_driven(store, slot)) {
        wd_hand_over(store, crowd, store->avoider[slot].place);
    }
}
