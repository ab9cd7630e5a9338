// The orders that wait their turn: a list for each agent, in one pool.
#include "agents/store.h"
#include "base/status.h"

wend_status wd_reserve_queued(wd_store *store, size_t count)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_last_queued));
    WD_TRY(wd_store_use(store, WD_COLUMN_first_queued));
    return wd_pool_reserve(&store->heap, &store->queued, sizeof(wd_queued), count);
}

static uint32_t *link_after(const wd_store *store, uint32_t slot, uint32_t index)
{
    return index ? &wd_queued_at(store, index)->next : &store->first_queued[slot];
}

void wd_enqueue(wd_store *store, uint32_t slot, const wd_order *order)
{
    uint32_t index = wd_pool_take(&store->queued, sizeof(wd_queued));
    *wd_queued_at(store, index) = (wd_queued){*order, 0};
    *link_after(store, slot, store->last_queued[slot]) = index;
    store->last_queued[slot] = index;
}

wd_order wd_dequeue(wd_store *store, uint32_t slot, const wd_queued *queued)
{
    uint32_t before = 0, index;
    while (wd_queued_at(store, index = *link_after(store, slot, before)) != queued) before = index;
    *link_after(store, slot, before) = queued->next;
    if (store->last_queued[slot] == index) store->last_queued[slot] = before;
    wd_order order = queued->order;
    wd_pool_give(&store->queued, sizeof *queued, index);
    return order;
}
