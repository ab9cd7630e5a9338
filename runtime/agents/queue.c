// The orders that wait their turn: a list for each agent, in one array.
#include "agents/store.h"
#include "base/status.h"

wend_status wd_reserve_queued(wd_store *store, size_t count)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_last_queued));
    WD_TRY(wd_store_use(store, WD_COLUMN_first_queued));
    if (store->first_free && count == 1) return WEND_OK;
    return store->queued.count + count > UINT32_MAX
               ? WEND_NO_MEMORY
               : wd_array_reserve(&store->heap, &store->queued, sizeof(wd_queued), count);
}

static uint32_t *link_after(const wd_store *store, uint32_t slot, uint32_t index)
{
    return index ? &wd_queued_at(store, index)->next : &store->first_queued[slot];
}

void wd_enqueue(wd_store *store, uint32_t slot, const wd_order *order)
{
    uint32_t index = store->first_free ? store->first_free : (uint32_t)++store->queued.count;
    if (store->first_free) store->first_free = wd_queued_at(store, index)->next;
    *wd_queued_at(store, index) = (wd_queued){*order, 0};
    *link_after(store, slot, store->last_queued[slot]) = index;
    store->last_queued[slot] = index;
}

wd_order wd_dequeue(wd_store *store, uint32_t slot, const wd_queued *queued)
{
    uint32_t before = 0, index = (uint32_t)(queued - WD_ITEMS(wd_queued, store->queued)) + 1;
    while (*link_after(store, slot, before) != index) before = *link_after(store, slot, before);
    *link_after(store, slot, before) = queued->next;
    if (store->last_queued[slot] == index) store->last_queued[slot] = before;
    WD_ITEMS(wd_queued, store->queued)[index - 1].next = store->first_free;
    store->first_free = index;
    return queued->order;
}
