#include "agents/schedule.h"

#include "base/status.h"

static void put_to_sleep(wd_store *store, uint32_t *wakes, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++) wakes[i] = (uint32_t)store->tick;
}

wend_status wd_schedule_grow(wd_store *store, uint32_t capacity)
{
    WD_TRY(wd_aligned_grow(&store->heap, &store->block_memory, capacity / WD_BLOCK * sizeof(uint32_t)));
    store->block_wake = wd_aligned_start(&store->block_memory);
    put_to_sleep(store, store->wake, store->capacity, capacity);
    put_to_sleep(store, store->block_wake, store->capacity / WD_BLOCK, capacity / WD_BLOCK);
    return WEND_OK;
}

void wd_schedule_rebuild(wd_store *store, uint32_t old_count)
{
    put_to_sleep(store, store->wake, store->count, old_count);
    put_to_sleep(store, store->block_wake, 0, wd_whole_strides(old_count) / WD_BLOCK);
    for (uint32_t slot = 0; slot < store->count; slot++) wd_schedule_note(store, slot);
}
