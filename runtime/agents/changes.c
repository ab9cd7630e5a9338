#include "agents/changes.h"

#include "base/sort.h"
#include "base/status.h"

wend_status wd_reserve_change(wd_store *store)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_change));
    return wd_array_reserve(&store->heap, &store->changes, sizeof(wd_change), 1);
}

wd_change *wd_open_change(wd_store *store, uint32_t slot)
{
    if (!store->change[slot]) {
        WD_PUSH(wd_change, store->changes) = (wd_change){.agent = store->id[slot]};
        store->change[slot] = (uint32_t)store->changes.count;
    }
    return wd_change_of(store, slot);
}

void wd_close_change(wd_store *store, uint32_t slot)
{
    const wd_change *change = wd_change_of(store, slot);
    if (!(change->changed | change->tag_flips | change->ignore_flips | change->class_flips))
        wd_take_change(store, slot);
}

wd_change wd_take_change(wd_store *store, uint32_t slot)
{
    wd_change *place = wd_change_of(store, slot);
    if (!place) return (wd_change){.agent = store->id[slot]};
    wd_change taken = *place;
    *place = WD_ITEMS(wd_change, store->changes)[--store->changes.count];
    store->change[wd_store_seek(store, place->agent)] = store->change[slot];
    store->change[slot] = 0;
    return taken;
}

static bool precedes(const void *a, const void *b)
{
    return ((const wd_change *)a)->agent < ((const wd_change *)b)->agent;
}

void wd_sort_changes(wd_store *store)
{
    wd_sort(store->changes.items, store->changes.count, store->changes.count, sizeof(wd_change), precedes);
    for (uint32_t i = 0; i < store->changes.count; i++)
        store->change[wd_store_seek(store, WD_ITEMS(wd_change, store->changes)[i].agent)] = i + 1;
}
