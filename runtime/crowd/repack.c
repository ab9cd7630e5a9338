// When and of whom the packs are made.
#include "crowd/avoid.h"

#define GIANT_RADII 4.0 // Above this many times the mean radius.
#define WANTED_CANDIDATES 56.0
#define RANGE_FALL 0.8 // The most that the range changes from one packing to the next, so that it does not swing.
#define RANGE_RISE 1.1

wend_status wd_use_crowd(wd_store *store, wd_crowd **crowd)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_progress));
    WD_TRY(wd_store_use(store, WD_COLUMN_post));
    if (!*crowd) *crowd = wd_allocate_zeroed(&store->heap, sizeof **crowd);
    return *crowd ? wd_store_use(store, WD_COLUMN_avoider) : WEND_NO_MEMORY;
}

// Looks over the avoiders after a change: who they are, and how large and fast.
static void take_census(wd_store *store, wd_crowd *crowd)
{
    uint32_t *slots = crowd->sources.items, count = 0;
    double radii = 0, largest = 0;
    crowd->longest_step = 0;
    crowd->has_filters = crowd->has_soft = false;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        const wd_avoider *avoider = &store->avoider[slot];
        if (!avoider->avoids || store->drive[slot].despawned) continue;
        slots[count++] = slot;
        radii += store->radius[slot];
        largest = greater(largest, store->radius[slot]);
        double top_speed =
            store->drive[slot].speed / (store->grid ? lesser(wd_cells_of(store, slot)->speeds.least, 1) : 1);
        crowd->longest_step =
            greater(crowd->longest_step, top_speed * store->tick_seconds * wd_time_scale(store, slot));
        crowd->has_soft |= avoider->is_soft || wd_march_mark(store, slot);
        crowd->has_filters |= avoider->ignores || avoider->priority != store->avoider[slots[0]].priority;
    }
    crowd->count = count;
    uint32_t giants = 0;
    double usual = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_giant = store->radius[slots[i]] * count > GIANT_RADII * radii;
        giants += is_giant;
        usual = is_giant ? usual : greater(usual, store->radius[slots[i]]);
    }
    crowd->has_giants = giants > 0 && giants <= WD_MOST_GIANTS;
    crowd->usual_radius = (float)(crowd->has_giants ? usual : largest);
}

// Far enough to see trouble coming where there is room, and no further than a handful of neighbours in a throng.
static double next_range(const wd_store *store, wd_crowd *crowd)
{
    double least = greater(3 * crowd->usual_radius + 2 * crowd->longest_step, 1e-6);
    double most = greater(
        least, clamp(crowd->longest_step / store->tick_seconds, 8 * crowd->usual_radius, 24 * crowd->usual_radius));
    if (crowd->candidates == 0) return most;
    return clamp(crowd->range * clamp(sqrt(WANTED_CANDIDATES / crowd->candidates), RANGE_FALL, RANGE_RISE), least,
                 most);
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

static wend_status pack(const wd_crowd_run *run)
{
    wd_store *store = run->store;
    wd_crowd *crowd = run->crowd;
    size_t most = store->crowd_is_stale ? store->count : crowd->count;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->sources, sizeof(uint32_t), most));
    WD_TRY(wd_array_reserve(&store->heap, &crowd->points, sizeof(vec), most));
    if (store->crowd_is_stale) {
        wd_write_back_all(store);
        take_census(store, run->crowd);
        const uint32_t *slots = crowd->sources.items;
        for (uint32_t item = 0; item < crowd->count; item++) list_from_columns(store, run->crowd, item, slots[item]);
    } else {
        wd_for_packs(run, list_from_packs);
    }
    WD_TRY(wd_crowd_pack(&store->heap, run->workers, crowd, next_range(store, run->crowd)));
    store->lanes = wd_view_lanes(crowd, (uint32_t)store->tick);
    crowd->is_hurried = crowd->age < crowd->period;
    double margin = crowd->range - 2 * crowd->usual_radius;
    crowd->period = (uint32_t)clamp(margin / greater(2 * crowd->longest_step, 1e-30), 1, WD_LONGEST_PERIOD);
    crowd->age = 0;
    wd_for_packs(run, wd_fill_packs);
    store->crowd_is_stale = false;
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
        for (uint32_t lane = 0; crowd->has_filters && lane < crowd->now.packs[at].count; lane++) {
            uint32_t place = at * WD_PACK + lane, slot = crowd->now.lanes[place].slot;
            crowd->survey.filters[place] =
                (wd_filter){wd_tags_of(store, slot), store->avoider[slot].ignores, store->avoider[slot].priority};
        }
    }
    return gathered;
}

static void list_giants(wd_crowd *crowd)
{
    crowd->giant_count = 0;
    if (!crowd->has_giants) return;
    for (uint32_t place = 0; place < crowd->now.count * WD_PACK; place++)
        if (crowd->survey.outlines[place].radius > crowd->usual_radius) crowd->giants[crowd->giant_count++] = place;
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
static void hand_over(wd_store *store, wd_crowd *crowd, uint32_t place)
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
}

// After a restore this finds what the packs knew before, and so hands nobody over.
static void pick_neighbours(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    crowd->candidates = (double)wd_for_packs(run, find_neighbours) / greater(1, crowd->count);
    uint64_t changes = wd_for_packs(run, count_changes); // Usually none, and the packs are in the workers' caches.
    for (uint32_t at = 0; changes > 0; at++) {
        wd_pack *one = &crowd->now.packs[at];
        if (one->driven == one->crowded) continue;
        changes--;
        for (uint32_t changed = one->driven ^ one->crowded; changed; changed &= changed - 1)
            hand_over(run->store, run->crowd, at * WD_PACK + wd_lowest_bit(changed));
        one->driven = one->crowded;
    }
    crowd->is_ranked = true;
}

wend_status wd_repack(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    if (run->store->crowd_is_stale || crowd->age >= crowd->period) WD_TRY(pack(run));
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
