// Avoiders at rest that are far from any that moves leave the packs, so that they cost nothing. They are woken well
// before one that moves could have them as neighbours.
#include "base/random.h"
#include "crowd/avoid.h"

#include <string.h>

#define WAKING_RANGES 2.0 // So near to one that moves, the dormant wake. They doze again twice as far off.
#define WIDEST_LOOK 8.0   // Times that: those that move and are so near each other share a look for the dormant.
enum { DOZE_PACKINGS = 20, FEWEST_DOZERS = WD_MANY_AGENTS / 2, BITS_A_MOVER = 256 };

static uint32_t slot_of(const wd_crowd *crowd, uint32_t item)
{
    uint32_t source = WD_ITEMS(uint32_t, crowd->sources)[item];
    return source & WD_FROM_COLUMNS ? source & ~WD_FROM_COLUMNS : crowd->now.lanes[source].slot;
}

// Whether it moves, means to, or is being pushed.
static bool is_restless(const wd_store *store, const wd_crowd *crowd, uint32_t item)
{
    uint32_t source = WD_ITEMS(uint32_t, crowd->sources)[item];
    if (!(source & WD_FROM_COLUMNS))
        return crowd->now.states[source] != WD_LANE_RESTING || !vec_is_zero(vec_widen(crowd->now.offsets[source]));
    wd_body body = wd_body_at(store, source & ~WD_FROM_COLUMNS);
    wd_assume(body.avoider);
    return store->standing[body.slot] == WD_JOINING || body.course->mode != WD_REST || body.avoider->was_shoved ||
           !vec_is_zero(wd_last_step(&body));
}

static double waking_distance(const wd_store *store, const wd_crowd *crowd)
{
    return WAKING_RANGES * wd_longest_range(store, crowd);
}

// Tiles share bits, which only keeps a few more awake.
static size_t bit_of(const wd_crowd *crowd, vec point, double side, int across, int down)
{
    const double far = 0x1p62;
    uint64_t x = (uint64_t)((int64_t)floor(clamp(point.x / side, -far, far)) + across);
    uint64_t y = (uint64_t)((int64_t)floor(clamp(point.y / side, -far, far)) + down);
    return (size_t)(wd_mix(wd_mix(x) + y) & (crowd->tiles.count * 8 - 1));
}

static wend_status mark_restless(wd_store *store, wd_crowd *crowd, uint32_t listed, uint32_t restless, double side)
{
    size_t bytes = 8;
    while (bytes * 8 < (size_t)restless * BITS_A_MOVER) bytes *= 2;
    crowd->tiles.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->tiles, 1, bytes));
    memset(crowd->tiles.items, 0, crowd->tiles.count = bytes);
    for (uint32_t item = 0; item < listed; item++) {
        for (int tile = is_restless(store, crowd, item) ? 0 : 9; tile < 9; tile++) {
            size_t bit = bit_of(crowd, WD_ITEMS(vec, crowd->points)[item], side, tile % 3 - 1, tile / 3 - 1);
            WD_ITEMS(uint8_t, crowd->tiles)[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
    return WEND_OK;
}

// Those who have gathered round a goal stay, because whoever comes there has to know of them from afar.
static bool can_doze(const wd_store *store, const wd_crowd *crowd, uint32_t item, double side)
{
    size_t bit = bit_of(crowd, WD_ITEMS(vec, crowd->points)[item], side, 0, 0);
    uint32_t slot = slot_of(crowd, item);
    return !(WD_ITEMS(uint8_t, crowd->tiles)[bit / 8] >> bit % 8 & 1) && store->drive[slot].phase == WD_ASLEEP &&
           store->avoider[slot].stance != WD_GATHERED && (float)store->radius[slot] <= crowd->usual_radius;
}

wend_status wd_pick_dozers(wd_store *store, wd_crowd *crowd, uint32_t *listed)
{
    crowd->dozers.count = 0;
    if (crowd->doze_wait > 0 || *listed < WD_MANY_AGENTS) return WEND_OK;
    uint32_t restless = 0, sleepy = 0, kept = 0;
    for (uint32_t item = 0; item < *listed; item++) restless += is_restless(store, crowd, item);
    // It takes a new index of all the dormant, so it has to be worth that.
    const uint32_t fewest = (uint32_t)wd_max(FEWEST_DOZERS, (int)*listed / 4);
    if (*listed - restless < fewest) return WEND_OK;
    const double side = 2 * waking_distance(store, crowd);
    WD_TRY(mark_restless(store, crowd, *listed, restless, side));
    for (uint32_t item = 0; item < *listed; item++) sleepy += can_doze(store, crowd, item, side);
    if (sleepy < fewest) return WEND_OK;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->dozers, sizeof(uint32_t), sleepy));
    for (uint32_t item = 0; item < *listed; item++) {
        if (can_doze(store, crowd, item, side)) {
            WD_PUSH(uint32_t, crowd->dozers) = slot_of(crowd, item);
            continue;
        }
        WD_ITEMS(vec, crowd->points)[kept] = WD_ITEMS(vec, crowd->points)[item];
        WD_ITEMS(uint32_t, crowd->sources)[kept++] = WD_ITEMS(uint32_t, crowd->sources)[item];
    }
    *listed = kept;
    return WEND_OK;
}

void wd_put_dozers_to_sleep(wd_store *store, wd_crowd *crowd)
{
    if (wd_has_many(store)) crowd->doze_wait = (uint8_t)(crowd->doze_wait > 0 ? crowd->doze_wait - 1 : DOZE_PACKINGS);
    if (store->joiners >= FEWEST_DOZERS) crowd->doze_wait = 0; // They count as restless only in their first packing.
    for (size_t at = 0; at < crowd->dozers.count; at++) {
        uint32_t slot = WD_ITEMS(uint32_t, crowd->dozers)[at];
        store->avoider[slot].is_driven = false;
        wd_body body = wd_body_at(store, slot);
        wd_catch_up(&body);
        wd_drop_nose(&body);
        if (store->walker) store->walker[slot] = store->blank.walker;
        wd_leave_unpacked(store, slot, WD_DORMANT);
    }
    store->dozings += crowd->dozers.count > 0;
    crowd->dormitory.is_made &= crowd->dozers.count == 0;
}

static wend_status make_dormitory(wd_store *store, wd_dormitory *dormitory, double row_height)
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) count += store->standing[slot] == WD_DORMANT;
    dormitory->points.count = dormitory->ids.count = dormitory->letdowns = 0;
    WD_TRY(wd_array_reserve(&store->heap, &dormitory->points, sizeof(vec), count));
    WD_TRY(wd_array_reserve(&store->heap, &dormitory->ids, sizeof(wend_agent_id), count));
    dormitory->low = (vec){INFINITY, INFINITY};
    dormitory->high = (vec){-INFINITY, -INFINITY};
    for (uint32_t slot = 0; dormitory->ids.count < count; slot++) {
        if (store->standing[slot] != WD_DORMANT) continue;
        vec point = WD_PUSH(vec, dormitory->points) = wd_position_at(store, slot);
        WD_PUSH(wend_agent_id, dormitory->ids) = store->id[slot];
        dormitory->low = vec_lesser(dormitory->low, point);
        dormitory->high = vec_greater(dormitory->high, point);
    }
    if (count > 0)
        WD_TRY(wd_index_build(&store->heap, NULL, &dormitory->index, dormitory->points.items, (uint32_t)count,
                              row_height));
    dormitory->is_made = true;
    return WEND_OK;
}

static bool wake_box(wd_store *store, wd_dormitory *dormitory, vec low, vec high)
{
    bool has_woken = false;
    if (low.x > dormitory->high.x || low.y > dormitory->high.y || high.x < dormitory->low.x ||
        high.y < dormitory->low.y)
        return false;
    wd_index_walk walk = wd_index_begin(&dormitory->index, low, high);
    for (uint32_t item; wd_index_next(&dormitory->index, &walk, &item);) {
        vec point = WD_ITEMS(vec, dormitory->points)[item];
        if (!in_range(point.x, low.x, high.x) || !in_range(point.y, low.y, high.y)) continue;
        uint32_t slot = wd_store_find(store, WD_ITEMS(wend_agent_id, dormitory->ids)[item]);
        if (slot != WD_NO_SLOT && store->standing[slot] == WD_DORMANT) {
            store->standing[slot] = WD_WOKEN;
            has_woken = true;
        } else {
            dormitory->letdowns++;
        }
    }
    return has_woken;
}

wend_status wd_wake_dormant(wd_store *store, wd_crowd *crowd, uint32_t listed, bool *has_woken)
{
    wd_dormitory *dormitory = &crowd->dormitory;
    const double distance = waking_distance(store, crowd);
    *has_woken = false;
    dormitory->is_made &= dormitory->letdowns <= 4 * dormitory->ids.count;
    if (!dormitory->is_made) WD_TRY(make_dormitory(store, dormitory, distance));
    vec low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t item = 0; dormitory->ids.count > 0 && item < listed; item++) {
        if (!is_restless(store, crowd, item)) continue;
        double reach = distance + (crowd->has_giants ? store->radius[slot_of(crowd, item)] : 0);
        vec point = WD_ITEMS(vec, crowd->points)[item];
        vec own_low = vec_sub(point, (vec){reach, reach}), own_high = vec_add(point, (vec){reach, reach});
        vec size = vec_sub(vec_greater(high, own_high), vec_lesser(low, own_low));
        bool is_apart = size.x > WIDEST_LOOK * distance || size.y > 3 * distance;
        if (is_apart) *has_woken |= wake_box(store, dormitory, low, high);
        low = is_apart ? own_low : vec_lesser(low, own_low);
        high = is_apart ? own_high : vec_greater(high, own_high);
    }
    *has_woken |= wake_box(store, dormitory, low, high);
    return WEND_OK;
}
