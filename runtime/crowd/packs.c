// The memory of the packs, and splitting the sorted avoiders into them.
#include "base/status.h"
#include "crowd/crowd.h"

static void *take(char **next, size_t count, size_t item_size)
{
    char *part = *next;
    *next += count * item_size;
    return part;
}

// With room to spare, because the number of packs wavers from one packing to the next.
static wend_status reserve(wd_heap *heap, wd_aligned *memory, size_t size)
{
    return size <= memory->size ? WEND_OK : wd_aligned_grow(heap, memory, size + size / 8);
}

size_t wd_packing_size(size_t packs)
{
    size_t lane = sizeof(vec) + 2 * sizeof(vec32) + sizeof(wd_lane) + 1;
    return packs * (sizeof(wd_gait) + sizeof(wd_pack) + sizeof(wd_choice) + sizeof(wd_aims) + WD_PACK * lane);
}

wend_status wd_packing_make(wd_heap *heap, wd_packing *packing, uint32_t packs)
{
    WD_TRY(reserve(heap, &packing->memory, wd_packing_size(packs ? packs : 1)));
    char *next = wd_aligned_start(&packing->memory);
    size_t places = (size_t)packs * WD_PACK;
    packing->count = packs;
    packing->gaits = take(&next, packs, sizeof(wd_gait));
    packing->packs = take(&next, packs, sizeof(wd_pack));
    packing->bases = take(&next, places, sizeof(vec));
    packing->offsets = take(&next, places, sizeof(vec32));
    packing->steps = take(&next, places, sizeof(vec32));
    packing->lanes = take(&next, places, sizeof(wd_lane));
    packing->choices = take(&next, packs, sizeof(wd_choice));
    packing->aims = take(&next, packs, sizeof(wd_aims));
    packing->states = take(&next, places, 1);
    return WEND_OK;
}

wend_status wd_survey_make(wd_heap *heap, wd_crowd *crowd)
{
    wd_survey *survey = &crowd->survey;
    uint32_t packs = crowd->now.count;
    size_t places = (size_t)packs * WD_PACK, filtered = crowd->has_filters ? places : 0;
    size_t ranks = (size_t)packs * WD_NEIGHBOURS, entries = (size_t)crowd->count + WD_END_KEYS;
    size_t soft_ranks = crowd->has_soft ? ranks : 0;
    WD_TRY(reserve(
        heap, &crowd->spare.memory,
        ranks * sizeof(wd_rank) + soft_ranks * sizeof(wd_floats) + places * (2 * sizeof(vec32) + sizeof(wd_outline)) +
            filtered * (sizeof(wd_filter) + sizeof(vec32)) + entries * (sizeof(uint64_t) + 2 * sizeof(uint32_t))));
    char *next = wd_aligned_start(&crowd->spare.memory);
    for (int pass = 0; pass < 2; pass++) survey->passes[pass] = take(&next, places, sizeof(vec32));
    survey->outlines = take(&next, places, sizeof(wd_outline));
    survey->ranks = take(&next, ranks, sizeof(wd_rank));
    survey->softness = take(&next, soft_ranks, sizeof(wd_floats));
    survey->filters = take(&next, filtered, sizeof(wd_filter));
    survey->priorities = take(&next, filtered, sizeof(vec32));
    survey->keys = take(&next, entries, sizeof(uint64_t));
    survey->places = take(&next, entries, sizeof(uint32_t));
    survey->spots = take(&next, entries, sizeof(uint32_t));
    for (size_t at = crowd->count; at < entries; at++) {
        survey->keys[at] = UINT64_MAX;
        survey->places[at] = survey->spots[at] = 0;
    }
    return WEND_OK;
}

static uint32_t run_size(const wd_index *index, uint32_t first)
{
    uint32_t count = index->entries.count - first < WD_PACK ? (uint32_t)index->entries.count - first : WD_PACK;
    while (wd_index_key_at(index, first + count - 1) - wd_index_key_at(index, first) > WD_WIDEST_PACK) count--;
    return count;
}

wend_status wd_crowd_pack(wd_heap *heap, wd_workers *workers, wd_crowd *crowd, uint32_t count, double range)
{
    WD_TRY(wd_index_build(heap, workers, &crowd->index, crowd->points.items, count, range));
    WD_TRY(wd_array_reserve(heap, &crowd->firsts, sizeof(uint32_t), (size_t)count + 1));
    uint32_t packs = 0, *firsts = crowd->firsts.items;
    // Short runs share a pack, so that a thin crowd fills its lanes too.
    for (uint32_t first = 0, size; first < count; first += size) {
        size = run_size(&crowd->index, first);
        if (packs == 0 || first + size - firsts[packs - 1] > WD_PACK) firsts[packs++] = first;
    }
    firsts[packs] = count;
    WD_TRY(wd_packing_make(heap, &crowd->spare, packs));

    wd_packing fresh = crowd->spare;
    crowd->spare = crowd->now;
    crowd->now = fresh;
    crowd->is_surveyed = crowd->is_ranked = false;
    crowd->count = count;
    crowd->range = range;
    crowd->origin = crowd->index.origin;
    return WEND_OK;
}

wd_lane_view wd_view_lanes(const wd_crowd *crowd, uint32_t tick)
{
    const wd_packing *now = &crowd->now;
    return (wd_lane_view){now->gaits, now->bases, now->offsets, now->states, now->count * WD_PACK, tick};
}

void wd_free_crowd(wd_heap *heap, wd_crowd *crowd)
{
    if (!crowd) return;
    WD_FREE_ARRAYS(heap, &crowd->index.entries, &crowd->index.spare, &crowd->points, &crowd->sources, &crowd->firsts,
                   &crowd->gatherings, &crowd->dozers, &crowd->tiles, &crowd->dormitory.points, &crowd->dormitory.ids,
                   &crowd->dormitory.index.entries, &crowd->dormitory.index.spare, &crowd->drafts, &crowd->discs,
                   &crowd->contacts, &crowd->disc_at);
    wd_aligned_free(heap, &crowd->now.memory);
    wd_aligned_free(heap, &crowd->spare.memory);
    wd_free(heap, crowd, sizeof *crowd);
}
