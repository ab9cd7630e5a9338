// The crowd of a snapshot, which may be between two packings. Its records are tuned from release to release, so they
// go with their sizes; a reader whose own differ packs the crowd afresh.
#include "order/avoid.h"
#include "world/snapshot_parts.h"

#include <float.h>
#include <string.h>

typedef struct crowd_layout {
    uint32_t head, pack, choice, avoider, lanes, goal_bins;
} crowd_layout;

typedef struct crowd_head {
    double range, usual_radius, longest_step, candidates;
    uint32_t period, age, packs;
    uint8_t has_manners, is_awake, is_hurried, unused;
} crowd_head;

static const crowd_layout LAYOUT = {sizeof(crowd_head), sizeof(wd_pack), sizeof(wd_choice),
                                    sizeof(wd_avoider), WD_PACK,         WD_GOAL_BINS};

// Padding, and the offsets of empty lanes, hold whatever was in memory.
static void write_packs(wd_writer *writer, const wd_crowd *crowd)
{
    size_t packs = crowd->packs.count, places = packs * WD_PACK;
    wd_put(writer, crowd->settled, sizeof crowd->settled);
    char *copies = wd_put(writer, crowd->packs.items, packs * sizeof(wd_pack));
    wd_put(writer, crowd->avoiders.items, places * sizeof(wd_avoider));
    wd_put(writer, crowd->steps.items, places * sizeof(vec32));
    char *offsets = wd_put(writer, crowd->offsets[0].items, places * sizeof(vec32));
    for (size_t at = 0; offsets && at < packs; at++) {
        const wd_pack *pack = wd_pack_at(crowd, (uint32_t)at);
        memset(copies + at * sizeof *pack + offsetof(wd_pack, unused), 0, sizeof pack->unused);
        memset(offsets + (at * WD_PACK + pack->count) * sizeof(vec32), 0, (WD_PACK - pack->count) * sizeof(vec32));
    }
}

void wd_write_crowd(wd_writer *writer, const wd_store *store)
{
    if (!store->member) return;
    const wd_crowd *crowd = store->crowd;
    crowd_head head = {.range = crowd->range,
                       .usual_radius = crowd->usual_radius,
                       .longest_step = crowd->longest_step,
                       .candidates = crowd->candidates,
                       .period = crowd->period,
                       .age = crowd->age,
                       .packs = (uint32_t)crowd->choices.count,
                       .has_manners = crowd->has_manners,
                       .is_awake = crowd->is_awake,
                       .is_hurried = crowd->is_hurried};
    wd_begin_section(writer, "crowd");
    wd_put(writer, &LAYOUT, sizeof LAYOUT);
    wd_put(writer, &head, sizeof head);
    wd_put(writer, crowd->choices.items, head.packs * sizeof(wd_choice));
    if (!store->crowd_is_stale) write_packs(writer, crowd); // Otherwise the next tick makes them afresh.
}

static wend_status fill_with_zeros(wd_heap *heap, wd_array *array, size_t count, size_t item_size)
{
    if (count == 0) return WEND_OK;
    WD_TRY(wd_array_reserve(heap, array, item_size, count));
    memset(array->items, 0, count * item_size);
    array->count = count;
    return WEND_OK;
}

static bool are_within(const void *floats, size_t size, float low, float high)
{
    int outside = 0;
    for (size_t at = 0; at + sizeof(float[WD_PACK]) <= size; at += sizeof(float[WD_PACK])) {
        float lanes[WD_PACK];
        memcpy(lanes, (const char *)floats + at, sizeof lanes);
        for (int lane = 0; lane < WD_PACK; lane++) outside |= !(lanes[lane] >= low) | !(lanes[lane] <= high);
    }
    return !outside;
}

#define LANES_WITHIN(field, low, high) are_within(field, sizeof(field), low, high)
#define FAR 1e15f

static bool has_sound_lanes(const wd_pack *pack)
{
    return LANES_WITHIN(pack->direction_x, -2, 2) && LANES_WITHIN(pack->direction_y, -2, 2) &&
           LANES_WITHIN(pack->aim_x, -FAR, FAR) && LANES_WITHIN(pack->aim_y, -FAR, FAR) &&
           LANES_WITHIN(pack->accel, 1e-7f, 4) && LANES_WITHIN(pack->carry, 0, FLT_MAX) &&
           LANES_WITHIN(pack->within, -1, FLT_MAX) && LANES_WITHIN(pack->per_unit, 0, 1e6f) &&
           LANES_WITHIN(pack->full_step, 0, FAR) && LANES_WITHIN(pack->radius, 0, 1e9f) &&
           LANES_WITHIN(pack->apart_x, -FAR, FAR) && LANES_WITHIN(pack->apart_y, -FAR, FAR) &&
           LANES_WITHIN(pack->reach, 0, 2e9f) && LANES_WITHIN(pack->share, 0, 1);
}

static bool is_avoider(const wd_store *store, uint32_t slot)
{
    return slot < store->count && store->member[slot].avoids && !store->drive[slot].despawned;
}

static bool is_sound_pack(const wd_store *store, uint32_t at)
{
    const wd_crowd *crowd = store->crowd;
    const wd_pack *pack = wd_pack_at(crowd, at);
    if (pack->count < 1 || pack->count > WD_PACK || pack->driven >> pack->count || pack->near > pack->neighbours ||
        pack->neighbours > WD_NEIGHBOURS || !has_sound_lanes(pack))
        return false;
    for (uint32_t lane = 0, place = at * WD_PACK; lane < WD_PACK; lane++, place++) {
        for (int rank = 0; rank < WD_NEIGHBOURS; rank++)
            if (pack->neighbour[rank][lane] >= crowd->avoiders.count) return false;
        if (pack->within[lane] < 0 && !wd_is_within((vec){pack->aim_x[lane], pack->aim_y[lane]}, 2)) return false;
        const wd_avoider *avoider = wd_avoider_at(crowd, place);
        if (lane >= pack->count) continue;
        if (!is_avoider(store, avoider->slot) || !wd_is_within(avoider->base, WD_FURTHEST)) return false;
        const wd_avoidance *member = &store->member[avoider->slot];
        if (member->place != place || member->is_driven != (pack->driven >> lane & 1)) return false;
    }
    return true;
}

// Lists the avoiders, as the census did that the packs were made from.
static wend_status list_avoiders(wd_store *store, size_t in_packs)
{
    wd_crowd *crowd = store->crowd;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->slots, sizeof(uint32_t), store->count));
    size_t giants = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_avoider(store, slot)) continue;
        ((uint32_t *)crowd->slots.items)[crowd->slots.count++] = slot;
        giants += (float)store->radius[slot] > crowd->usual_radius;
    }
    WD_REQUIRE(crowd->slots.count == in_packs && giants <= WD_MOST_GIANTS);
    return fill_with_zeros(&store->heap, &crowd->points, in_packs, sizeof(vec));
}

static wend_status read_packs(wd_reader section, wd_store *store, uint32_t packs)
{
    wd_crowd *crowd = store->crowd;
    wd_heap *heap = &store->heap;
    size_t places = (size_t)packs * WD_PACK, in_packs = 0;
    WD_TRY(wd_get(&section, crowd->settled, sizeof crowd->settled));
    WD_TRY(wd_get_array(&section, heap, &crowd->packs, packs, sizeof(wd_pack)));
    WD_TRY(wd_get_array(&section, heap, &crowd->avoiders, places, sizeof(wd_avoider)));
    WD_TRY(wd_get_array(&section, heap, &crowd->steps, places, sizeof(vec32)));
    WD_TRY(wd_get_array(&section, heap, &crowd->offsets[0], places, sizeof(vec32)));
    for (int i = 1; i < 3; i++) WD_TRY(fill_with_zeros(heap, &crowd->offsets[i], places, sizeof(vec32)));
    for (int bin = 0; bin < WD_GOAL_BINS; bin++) WD_REQUIRE(in_range(crowd->settled[bin], 0, DBL_MAX));
    WD_REQUIRE(are_within(crowd->steps.items, places * sizeof(vec32), -FAR, FAR));
    WD_REQUIRE(are_within(crowd->offsets[0].items, places * sizeof(vec32), -FAR, FAR));
    for (uint32_t at = 0; at < packs; in_packs += wd_pack_at(crowd, at++)->count) WD_REQUIRE(is_sound_pack(store, at));
    return list_avoiders(store, in_packs);
}

// A packing looks up the last choice of each driven avoider. Returns how many packs that takes.
static size_t packs_chosen_from(const wd_store *store)
{
    size_t packs = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        size_t pack = store->member[slot].place / WD_PACK;
        if (is_avoider(store, slot) && store->member[slot].is_driven && pack >= packs) packs = pack + 1;
    }
    return packs;
}

static wend_status start_afresh(wd_store *store)
{
    for (uint32_t slot = 0; slot < store->count; slot++) store->member[slot].place = 0;
    store->crowd_is_stale = true;
    return fill_with_zeros(&store->heap, &store->crowd->choices, 1, sizeof(wd_choice));
}

wend_status wd_read_crowd(wd_reader sections, wd_store *store)
{
    if (!store->member) return WEND_OK;
    wd_crowd *crowd = store->crowd = wd_allocate_zeroed(&store->heap, sizeof *crowd);
    if (!crowd) return WEND_NO_MEMORY;
    wd_reader section = wd_find_section(sections, "crowd");
    const char *layout = wd_take(&section, 1, sizeof LAYOUT);
    if (!layout || memcmp(layout, &LAYOUT, sizeof LAYOUT) != 0) return start_afresh(store);
    crowd_head head;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(in_range(head.range, 0, FLT_MAX) && in_range(head.longest_step, 0, FLT_MAX) && head.period <= 64);
    WD_REQUIRE(in_range(head.usual_radius, 0, WEND_MAX_COORDINATE) && head.usual_radius == (float)head.usual_radius);
    WD_REQUIRE(in_range(head.candidates, 0, WD_MOST_CANDIDATES));
    crowd->range = head.range;
    crowd->usual_radius = head.usual_radius;
    crowd->longest_step = head.longest_step;
    crowd->candidates = head.candidates;
    crowd->period = head.period;
    crowd->age = head.age;
    crowd->has_manners = head.has_manners;
    crowd->is_awake = head.is_awake;
    crowd->is_hurried = head.is_hurried;
    WD_TRY(wd_get_array(&section, &store->heap, &crowd->choices, head.packs, sizeof(wd_choice)));
    WD_REQUIRE(are_within(crowd->choices.items, head.packs * sizeof(wd_choice), -2, 2));
    if (store->crowd_is_stale) return wd_sound_if(packs_chosen_from(store) <= head.packs);
    return read_packs(section, store, head.packs);
}
