// When and of whom the packs are made.
#include "crowd/avoid.h"

#include <string.h>

#define WANTED_CANDIDATES 56.0
#define RANGE_FALL 0.8 // The most that the range changes from one packing to the next, so that it does not swing.
#define RANGE_RISE 1.1
// Joiners wait for the next packing only if the packs hold many, and so many times their number.
enum { MANY_PACKED = 2048, PACKED_TO_A_JOINER = 16 };

wend_status wd_use_crowd(wd_store *store, wd_crowd **crowd)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_progress));
    WD_TRY(wd_store_use(store, WD_COLUMN_post));
    WD_TRY(wd_store_use(store, WD_COLUMN_standing));
    if (!*crowd) *crowd = wd_allocate_zeroed(&store->heap, sizeof **crowd);
    return *crowd ? wd_store_use(store, WD_COLUMN_avoider) : WEND_NO_MEMORY;
}

static double shortest_range(const wd_crowd *crowd)
{
    return greater(3 * crowd->usual_radius + 2 * crowd->longest_step, 1e-6);
}

double wd_longest_range(const wd_store *store, const wd_crowd *crowd)
{
    return greater(shortest_range(crowd),
                   clamp(crowd->longest_step / store->tick_seconds, 8 * crowd->usual_radius, 24 * crowd->usual_radius));
}

// Far enough to see trouble coming where there is room, and no further than a handful of neighbours in a throng.
static double next_range(const wd_store *store, wd_crowd *crowd, uint32_t listed)
{
    if (crowd->candidates == 0) return wd_longest_range(store, crowd);
    // Many who have just woken or joined may stand far closer than those that the range has followed.
    if (wd_has_many(store) && listed > 2 * crowd->now.count * WD_PACK) return shortest_range(crowd);
    return clamp(crowd->range * clamp(sqrt(WANTED_CANDIDATES / crowd->candidates), RANGE_FALL, RANGE_RISE),
                 shortest_range(crowd), wd_longest_range(store, crowd));
}

static void list_from_columns(const wd_store *store, wd_crowd *crowd, uint32_t item, uint32_t slot)
{
    WD_ITEMS(vec, crowd->points)[item] = wd_position_at(store, slot);
    WD_ITEMS(uint32_t, crowd->sources)[item] = slot | WD_FROM_COLUMNS;
}

static uint64_t list_from_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_crowd *crowd = run->crowd;
    const wd_packing now = crowd->now;
    vec *points = crowd->points.items;
    uint32_t *sources = crowd->sources.items;
    for (uint32_t at = begin; at < end; at++) {
        uint32_t item = now.packs[at].first;
        for (uint32_t place = at * WD_PACK, stop = place + now.packs[at].count; place < stop; place++, item++) {
            points[item] = vec_add(now.bases[place], vec_widen(now.offsets[place]));
            sources[item] = place;
            if (now.states[place] != WD_LANE_AHEAD && now.states[place] != WD_LANE_RESTING)
                list_from_columns(run->store, run->crowd, item, now.lanes[place].slot);
        }
    }
    return 0;
}

static void list_by_standing(const wd_store *store, wd_crowd *crowd, wd_standing standing, uint32_t *listed)
{
    const uint8_t *end = store->standing + store->count;
    for (const uint8_t *at = store->standing; (at = memchr(at, (int)standing, (size_t)(end - at))); at++)
        list_from_columns(store, crowd, (*listed)++, (uint32_t)(at - store->standing));
}

// After a failure it gives the same list again.
static wend_status list_avoiders(const wd_crowd_run *run, uint32_t *listed)
{
    wd_store *store = run->store;
    wd_crowd *crowd = run->crowd;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->sources, sizeof(uint32_t), store->count));
    WD_TRY(wd_array_reserve(&store->heap, &crowd->points, sizeof(vec), store->count));
    if (store->crowd_is_stale) wd_write_back_all(store);
    if (store->crowd_is_stale || store->crowd_needs_census) wd_take_census(store, crowd);
    *listed = store->crowd_is_stale ? 0 : crowd->count;
    for (uint32_t slot = 0; store->crowd_is_stale && slot < store->count; slot++)
        if (store->standing[slot] < WD_DORMANT && store->avoider[slot].avoids && !store->drive[slot].despawned)
            list_from_columns(store, crowd, (*listed)++, slot);
    if (!store->crowd_is_stale) wd_for_packs(run, list_from_packs);
    if (!store->crowd_is_stale && store->joiners > 0) list_by_standing(store, crowd, WD_JOINING, listed);
    bool has_woken;
    WD_TRY(wd_pick_dozers(store, crowd, listed));
    WD_TRY(wd_wake_dormant(store, crowd, *listed, &has_woken));
    store->joiners += has_woken;
    if (store->joiners > 0) list_by_standing(store, crowd, WD_WOKEN, listed);
    return WEND_OK;
}

static wend_status pack(const wd_crowd_run *run)
{
    wd_store *store = run->store;
    wd_crowd *crowd = run->crowd;
    uint32_t listed;
    WD_TRY(list_avoiders(run, &listed));
    WD_TRY(wd_crowd_pack(&store->heap, run->workers, crowd, listed, next_range(store, run->crowd, listed)));
    wd_put_dozers_to_sleep(store, crowd);
    store->lanes = wd_view_lanes(crowd, (uint32_t)store->tick);
    crowd->is_hurried = crowd->age < crowd->period;
    double margin = crowd->range - 2 * crowd->usual_radius;
    crowd->period = (uint32_t)clamp(margin / greater(2 * crowd->longest_step, 1e-30), 1, WD_LONGEST_PERIOD);
    crowd->age = 0;
    wd_for_packs(run, wd_fill_packs);
    store->crowd_is_stale = store->crowd_needs_census = false;
    store->joiners = 0;
    crowd->is_awake = true;
    return WEND_OK;
}

static uint8_t vehicles_in(const wd_store *store, const wd_packing *now, uint32_t at)
{
    uint32_t vehicles = 0;
    for (uint32_t lane = 0; lane < now->packs[at].count; lane++)
        vehicles |= (uint32_t)wd_is_vehicle(store, now->lanes[at * WD_PACK + lane].slot) << lane;
    return (uint8_t)vehicles;
}

static void survey_filters(const wd_store *store, const wd_crowd *crowd, uint32_t at)
{
    for (uint32_t place = at * WD_PACK; place < (at + 1) * WD_PACK; place++) {
        const wd_lane *lane = &crowd->now.lanes[place];
        const uint32_t slot =
            place % WD_PACK < crowd->now.packs[at].count ? lane->slot : crowd->now.lanes[at * WD_PACK].slot;
        const wd_avoider *avoider = &store->avoider[slot];
        const double bounded = clamp(avoider->priority, -FLT_MAX, FLT_MAX);
        const float rough = vec_narrow((vec){bounded, 0}).x;
        crowd->survey.priorities[place] = (vec32){rough, (float)clamp(avoider->priority - rough, -FLT_MAX, FLT_MAX)};
        crowd->survey.filters[place] = (wd_filter){wd_tags_of(store, slot), avoider->ignores, avoider->priority,
                                                   lane->lightness > 0 ? rough : INFINITY};
    }
}

// Returns how many have gathered round a goal.
static uint64_t survey_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_store *store = run->store;
    const wd_crowd *crowd = run->crowd;
    uint64_t gathered = 0;
    for (uint32_t at = begin; at < end; at++) {
        wd_survey_pack(crowd, at);
        crowd->now.packs[at].vehicles = store->helm ? vehicles_in(store, &crowd->now, at) : 0;
        for (uint32_t place = at * WD_PACK; place < (at + 1) * WD_PACK; place++)
            gathered += crowd->now.lanes[place].stance == WD_GATHERED;
        if (crowd->has_filters) survey_filters(store, crowd, at);
    }
    return gathered;
}

static void list_giants(wd_crowd *crowd)
{
    crowd->giant_count = 0;
    if (!crowd->has_giants) return;
    for (uint32_t place = 0; place < crowd->now.count * WD_PACK; place++)
        if (crowd->giant_count < WD_MOST_GIANTS && crowd->survey.outlines[place].radius > crowd->usual_radius)
            crowd->giants[crowd->giant_count++] = place;
}

static wend_status survey(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    if (crowd->is_surveyed) return WEND_OK;
    WD_TRY(wd_survey_make(&run->store->heap, crowd));
    WD_TRY(wd_count_gatherings(&run->store->heap, crowd, (size_t)wd_for_packs(run, survey_packs)));
    list_giants(crowd);
    crowd->is_surveyed = true;
    return WEND_OK;
}

static uint64_t find_neighbours(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    return wd_crowd_find_neighbours(run->crowd, run->kernels, begin, end);
}

static uint64_t count_changes(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_pack *packs = run->crowd->now.packs;
    uint64_t changes = 0;
    for (uint32_t at = begin; at < end; at++) changes += packs[at].driven != packs[at].crowded;
    return changes;
}

// Either way the agent is roused, so that its course is looked at in this tick.
void wd_hand_over(wd_store *store, wd_crowd *crowd, uint32_t place)
{
    uint32_t slot = crowd->now.lanes[place].slot;
    wd_rouse(store, slot);
    wd_body body = wd_body_at(store, slot);
    wd_drop_nose(&body);
    wd_avoider *avoider = &store->avoider[slot];
    avoider->is_driven = !avoider->is_driven;
    avoider->is_arriving = false;
    if (wd_has_goal(&store->course[slot]) && store->drive[slot].phase != WD_ASLEEP && !store->progress[slot].is_short)
        avoider->stance = WD_WALKING;
    avoider->goal = avoider->goal ? avoider->goal : wd_goal_digest(store, slot);
    wd_clear_lane(&crowd->now, place);
    crowd->now.packs[place / WD_PACK].driven ^= 1U << place % WD_PACK;
}

static void pick_neighbours(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    crowd->candidates = (double)wd_for_packs(run, find_neighbours) / greater(1, crowd->count);
    // Usually none, and the packs are in the workers' caches. Packs that a restore has brought have had theirs.
    uint64_t changes = crowd->age == 0 ? wd_for_packs(run, count_changes) : 0;
    for (uint32_t at = 0; changes > 0; at++) {
        wd_pack *one = &crowd->now.packs[at];
        if (one->driven == one->crowded) continue;
        changes--;
        for (uint32_t changed = one->driven ^ one->crowded; changed; changed &= changed - 1) {
            uint32_t place = at * WD_PACK + wd_lowest_bit(changed);
            if (wd_is_lane_driven(crowd, place) || !wd_is_shoved(run->store, crowd->now.lanes[place].slot))
                wd_hand_over(run->store, crowd, place);
        }
    }
    crowd->is_ranked = true;
}

wend_status wd_repack(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    bool is_urgent =
        run->store->joiners > (crowd->is_awake && crowd->count >= MANY_PACKED ? crowd->count / PACKED_TO_A_JOINER : 0);
    if (run->store->crowd_is_stale || is_urgent || crowd->age >= crowd->period) WD_TRY(pack(run));
    WD_TRY(survey(run));
    if (!crowd->is_ranked) pick_neighbours(run);
    return WEND_OK;
}

wend_status wd_pack_ahead(const wd_crowd_run *run)
{
    const wd_crowd *crowd = run->crowd;
    if (!crowd->is_awake || crowd->age < crowd->period || run->store->crowd_is_stale) return WEND_OK;
    WD_TRY(pack(run));
    return survey(run);
}
