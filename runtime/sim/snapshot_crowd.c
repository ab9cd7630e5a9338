// The crowd of a snapshot. The section "crowd" has what any release can go on from, by packing afresh. "crowd.packs"
// has the packs as they are between two packings; it is tuned from release to release, and other layouts are skipped.
#include "crowd/nearest.h"
#include "crowd/avoid.h"
#include "sim/snapshot_parts.h"

#include <float.h>
#include <string.h>

/// The sizes of records. Version 1 also gives those of its packs, which end the section and are not read.
typedef struct crowd_layout {
    uint32_t head, old_pack, choice, old_avoider, lanes, old_goal_bins;
} crowd_layout;

typedef struct crowd_head {
    double range, usual_radius, longest_step, candidates;
    uint32_t period, age, packs;
    uint8_t has_filters, is_awake, is_hurried, unused;
} crowd_head;

typedef struct packs_head {
    uint64_t layout;
    vec origin;
} packs_head;

enum { PACKS_LAYOUT = 1 }; // Count it up with any change to wd_packing's records.
static const crowd_layout LAYOUT = {sizeof(crowd_head), 0, sizeof(wd_choice), 0, WD_PACK, 0};

static void write_packs(wd_writer *writer, const wd_crowd *crowd)
{
    const wd_packing *now = &crowd->now;
    const char *block = wd_aligned_start(&now->memory);
    wd_begin_section(writer, "crowd.packs");
    wd_put(writer, &(packs_head){PACKS_LAYOUT, crowd->origin}, sizeof(packs_head));
    wd_put(writer, crowd->gathered, sizeof crowd->gathered);
    char *copy = wd_put(writer, block, wd_packing_size(now->count));
    const size_t derived = offsetof(wd_pack, neighbours);
    for (uint32_t at = 0; copy && at < now->count; at++)
        memset(copy + ((const char *)&now->packs[at] - block) + derived, 0, sizeof(wd_pack) - derived);
}

void wd_write_crowd(wd_writer *writer, const wd_store *store)
{
    if (!store->avoider) return;
    const wd_crowd *crowd = store->crowd;
    crowd_head head = {.range = crowd->range,
                       .usual_radius = crowd->usual_radius,
                       .longest_step = crowd->longest_step,
                       .candidates = crowd->candidates,
                       .period = crowd->period,
                       .age = crowd->age,
                       .packs = crowd->now.count,
                       .has_filters = crowd->has_filters,
                       .is_awake = crowd->is_awake,
                       .is_hurried = crowd->is_hurried};
    wd_begin_section(writer, "crowd");
    wd_put(writer, &LAYOUT, sizeof LAYOUT);
    wd_put(writer, &head, sizeof head);
    wd_put(writer, crowd->now.choices, head.packs * sizeof(wd_choice));
    if (!store->crowd_is_stale && head.packs > 0) write_packs(writer, crowd); // Else the next tick makes them afresh.
}

static bool are_within(const void *floats, size_t size, float low, float high)
{
    int outside[WD_PACK] = {0}, any = 0;
    for (size_t at = 0; at < size; at += sizeof(float[WD_PACK])) {
        float lanes[WD_PACK];
        memcpy(lanes, (const char *)floats + at, sizeof lanes);
        for (int lane = 0; lane < WD_PACK; lane++) outside[lane] |= -!(lanes[lane] >= low) | -!(lanes[lane] <= high);
    }
    for (int lane = 0; lane < WD_PACK; lane++) any |= outside[lane];
    return !any;
}

#define LANES_WITHIN(field, low, high) are_within(field, sizeof(field), low, high)
#define FAR 1e15f

static bool has_sound_rows(const wd_crowd *crowd, uint32_t at)
{
    const wd_pack *pack = &crowd->now.packs[at];
    const wd_aims *aims = &crowd->now.aims[at];
    const wd_gait *gait = &crowd->now.gaits[at];
    return are_within(gait, offsetof(wd_gait, step_x), -2, 2) && LANES_WITHIN(gait->step_x, -FAR, FAR) &&
           LANES_WITHIN(gait->step_y, -FAR, FAR) && LANES_WITHIN(aims->aim_x, -FAR, FAR) &&
           LANES_WITHIN(aims->aim_y, -FAR, FAR) && LANES_WITHIN(aims->exit_braking, 0, FLT_MAX) &&
           LANES_WITHIN(aims->within, -1, FLT_MAX) && LANES_WITHIN(aims->per_unit, 0, 1e6f) &&
           LANES_WITHIN(pack->accel, 1e-7f, 4) && LANES_WITHIN(pack->full_step, 0, (float)lesser(crowd->range, FAR)) &&
           LANES_WITHIN(pack->radius, 0, 1e9f);
}

static bool is_avoider(const wd_store *store, uint32_t slot)
{
    return slot < store->count && store->avoider[slot].avoids && !store->drive[slot].despawned;
}

static bool is_lightness(float lightness) { return lightness >= 0 && lightness <= 1e6f; }

static bool is_sound_lane(const wd_store *store, uint32_t place, bool is_driven)
{
    const wd_packing *now = &store->crowd->now;
    const wd_lane *avoider = &now->lanes[place];
    uint32_t slot = avoider->slot;
    if (!is_avoider(store, slot) || store->avoider[slot].place != place || store->avoider[slot].is_driven != is_driven)
        return false;
    if (avoider->radius != (float)store->radius[slot] ||
        avoider->radius != now->packs[place / WD_PACK].radius[place % WD_PACK] ||
        !is_lightness(avoider->seen.lightness) || !is_lightness(avoider->latest.lightness))
        return false;
    bool will_run = store->crowd->is_awake || store->crowd_is_stirred;
    if (is_driven && !will_run && store->drive[slot].phase != WD_ASLEEP) return false;
    if (!is_driven || now->states[place] == WD_LANE_WRITTEN) return now->states[place] == WD_LANE_WRITTEN;
    if (now->states[place] == WD_LANE_RESTING) return store->drive[slot].phase == WD_ASLEEP;
    return now->states[place] == WD_LANE_AHEAD && store->drive[slot].phase == WD_FREE &&
           vec_equal(wd_lane_position(&store->lanes, place), store->piece[slot].origin);
}

static bool is_sound_pack(const wd_store *store, uint32_t at)
{
    const wd_crowd *crowd = store->crowd;
    const wd_packing *now = &crowd->now;
    const wd_pack *pack = &now->packs[at];
    const wd_aims *aims = &now->aims[at];
    if (pack->first != crowd->count || pack->count < 1 || pack->count > WD_PACK || pack->driven >> pack->count ||
        !has_sound_rows(crowd, at))
        return false;
    for (uint32_t lane = 0, place = at * WD_PACK; lane < WD_PACK; lane++, place++) {
        if (aims->within[lane] < 0 && !wd_is_within((vec){aims->aim_x[lane], aims->aim_y[lane]}, 2)) return false;
        if (!wd_is_within(now->bases[place], WD_FURTHEST)) return false;
        const wd_lane *avoider = &now->lanes[place];
        bool is_sound = lane < pack->count ? is_sound_lane(store, place, pack->driven >> lane & 1)
                                           : avoider->radius == 0 && avoider->seen.lightness == 0;
        if (!is_sound) return false;
    }
    return true;
}

// Counts the avoiders, as the census did that the packs were made from.
static wend_status check_census(const wd_store *store)
{
    wd_crowd *crowd = store->crowd;
    uint32_t count = 0, giants = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_avoider(store, slot)) continue;
        count++;
        giants += (float)store->radius[slot] > crowd->usual_radius;
    }
    crowd->has_giants = giants > 0;
    return wd_sound_if(count == crowd->count && giants <= WD_MOST_GIANTS);
}

static wend_status read_packs(wd_reader section, wd_store *store)
{
    wd_crowd *crowd = store->crowd;
    const wd_packing *now = &crowd->now;
    WD_REQUIRE(wd_is_within(crowd->origin, WD_FURTHEST) && crowd->range >= 1e-7);
    WD_TRY(wd_get(&section, crowd->gathered, sizeof crowd->gathered));
    WD_TRY(wd_get(&section, wd_aligned_start(&now->memory), wd_packing_size(now->count)));
    for (int bin = 0; bin < WD_GOAL_BINS; bin++) WD_REQUIRE(in_range(crowd->gathered[bin], 0, DBL_MAX));
    size_t pairs = (size_t)now->count * WD_PACK * sizeof(vec32);
    WD_REQUIRE(are_within(now->steps, pairs, -FAR, FAR) && are_within(now->offsets, pairs, -1e10f, 1e10f));
    for (uint32_t at = 0; at < now->count; crowd->count += now->packs[at++].count) WD_REQUIRE(is_sound_pack(store, at));
    return check_census(store);
}

// The next tick packs afresh, and looks up the last choice of each driven avoider.
static wend_status keep_only_choices(wd_store *store, const char *choices)
{
    const wd_packing *now = &store->crowd->now;
    memset(wd_aligned_start(&now->memory), 0, wd_packing_size(now->count));
    memcpy(now->choices, choices, now->count * sizeof(wd_choice));
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_avoider(store, slot)) continue;
        WD_REQUIRE(!store->avoider[slot].is_driven || store->avoider[slot].place < now->count * WD_PACK);
        store->crowd_is_stale = true;
    }
    return WEND_OK;
}

static wend_status read_head(wd_reader *section, wd_crowd *crowd, uint32_t *packs)
{
    crowd_layout layout;
    crowd_head head;
    WD_TRY(wd_get(section, &layout, sizeof layout));
    WD_REQUIRE(layout.head == LAYOUT.head && layout.choice == LAYOUT.choice && layout.lanes == LAYOUT.lanes);
    WD_TRY(wd_get(section, &head, sizeof head));
    WD_REQUIRE(in_range(head.range, 0, FLT_MAX) && in_range(head.longest_step, 0, FLT_MAX));
    WD_REQUIRE(in_range(head.usual_radius, 0, WEND_MAX_COORDINATE) && head.usual_radius == (float)head.usual_radius);
    WD_REQUIRE(in_range(head.candidates, 0, WD_MOST_CANDIDATES) && head.period <= WD_LONGEST_PERIOD);
    crowd->range = head.range;
    crowd->usual_radius = head.usual_radius;
    crowd->longest_step = head.longest_step;
    crowd->candidates = head.candidates;
    crowd->period = head.period;
    crowd->age = head.age;
    crowd->has_filters = head.has_filters;
    crowd->is_awake = head.is_awake;
    crowd->is_hurried = head.is_hurried;
    *packs = head.packs;
    return WEND_OK;
}

wend_status wd_read_crowd(wd_reader sections, wd_store *store)
{
    if (!store->avoider) return WEND_OK;
    wd_crowd *crowd = store->crowd = wd_allocate_zeroed(&store->heap, sizeof *crowd);
    if (!crowd) return WEND_NO_MEMORY;
    wd_reader section = wd_find_section(sections, "crowd"), rest = wd_find_section(sections, "crowd.packs");
    uint32_t packs;
    WD_TRY(read_head(&section, crowd, &packs));
    const char *choices = wd_take(&section, packs, sizeof(wd_choice));
    WD_REQUIRE(choices && packs <= WEND_MAX_AGENTS);
    WD_TRY(wd_packing_make(&store->heap, &crowd->now, packs));
    store->lanes = wd_view_lanes(crowd, (uint32_t)store->tick);
    packs_head head;
    if (!store->crowd_is_stale && wd_get(&rest, &head, sizeof head) == WEND_OK && head.layout == PACKS_LAYOUT) {
        crowd->origin = head.origin;
        WD_TRY(read_packs(rest, store));
    } else {
        WD_TRY(keep_only_choices(store, choices));
    }
    return wd_sound_if(are_within(crowd->now.choices, packs * sizeof(wd_choice), -2, 2));
}
