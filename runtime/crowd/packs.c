// Making the packs.
#include "base/status.h"
#include "crowd/crowd.h"

// Bounds the candidates that a pack shares, and keeps their offsets precise.
enum { WIDEST_PACK = 32 * WD_COLUMNS_A_ROW };

static wend_status resize(wd_heap *heap, wd_array *array, size_t item_size, size_t count)
{
    if (count > array->count) WD_TRY(wd_array_reserve(heap, array, item_size, count - array->count));
    array->count = count;
    return WEND_OK;
}

static uint32_t pack_size(const wd_index *index, uint32_t first)
{
    uint32_t count = index->entries.count - first < WD_PACK ? (uint32_t)index->entries.count - first : WD_PACK;
    while (wd_index_key_at(index, first + count - 1) - wd_index_key_at(index, first) > WIDEST_PACK) count--;
    return count;
}

wend_status wd_crowd_pack(wd_heap *heap, wd_crowd *crowd)
{
    uint32_t count = (uint32_t)crowd->points.count;
    WD_TRY(wd_index_build(heap, &crowd->index, crowd->points.items, count, crowd->range));
    size_t packs = 0;
    for (uint32_t first = 0; first < count; first += pack_size(&crowd->index, first)) packs++;
    WD_TRY(resize(heap, &crowd->packs, sizeof(wd_pack), packs));
    WD_TRY(resize(heap, &crowd->old_choices, sizeof(wd_choice), packs));
    WD_TRY(resize(heap, &crowd->avoiders, sizeof(wd_avoider), packs * WD_PACK));
    WD_TRY(resize(heap, &crowd->manners, sizeof(wd_manners), crowd->has_manners ? packs * WD_PACK : 0));
    WD_TRY(resize(heap, &crowd->places, sizeof(uint32_t), count));
    WD_TRY(resize(heap, &crowd->steps, sizeof(vec32), packs * WD_PACK));
    for (int i = 0; i < 3; i++) WD_TRY(resize(heap, &crowd->offsets[i], sizeof(vec32), packs * WD_PACK));

    wd_array fresh = crowd->old_choices;
    crowd->old_choices = crowd->choices;
    crowd->choices = fresh;
    wd_pack *pack = crowd->packs.items;
    for (uint32_t first = 0; first < count; first += pack++->count) {
        pack->first = first;
        pack->count = pack_size(&crowd->index, first);
    }
    return WEND_OK;
}

void wd_crowd_free(wd_heap *heap, wd_crowd *crowd)
{
    wd_index_free(heap, &crowd->index);
    wd_array_free(heap, &crowd->points, sizeof(vec));
    wd_array_free(heap, &crowd->slots, sizeof(uint32_t));
    wd_array_free(heap, &crowd->packs, sizeof(wd_pack));
    wd_array_free(heap, &crowd->choices, sizeof(wd_choice));
    wd_array_free(heap, &crowd->old_choices, sizeof(wd_choice));
    wd_array_free(heap, &crowd->avoiders, sizeof(wd_avoider));
    wd_array_free(heap, &crowd->manners, sizeof(wd_manners));
    wd_array_free(heap, &crowd->places, sizeof(uint32_t));
    wd_array_free(heap, &crowd->steps, sizeof(vec32));
    for (int i = 0; i < 3; i++) wd_array_free(heap, &crowd->offsets[i], sizeof(vec32));
}
