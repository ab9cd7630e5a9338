// The calls of wend/crowd.h.
#include "agents/changes.h"
#include "sim/world.h"

wend_status wend_agent_ignore(wend_world *world, wend_agent_id id, const char *const *tags, size_t count)
{
    wd_store *store = &world->state.store;
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    if (count > 0 && !tags) return WEND_BAD_ARGUMENT;
    if (count == 0 && !store->avoider) return WEND_OK;
    WD_TRY(wd_use_crowd(store, &world->state.crowd));
    WD_TRY(wd_reserve_change(store));
    if (count > 0) WD_TRY(wd_store_use(store, WD_COLUMN_tags));
    uint64_t bits;
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, tags, count, &bits));
    wd_open_change(store, slot)->ignore_flips ^= bits ^ store->avoider[slot].ignores;
    wd_close_change(store, slot);
    store->avoider[slot].ignores = bits;
    return WEND_OK;
}

size_t wend_agent_ignored(const wend_world *world, wend_agent_id id, const char *out[WEND_MAX_TAGS])
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id);
    return slot != WD_NO_SLOT && store->avoider ? wd_tags_names(&store->tag_names, store->avoider[slot].ignores, out)
                                                : 0;
}

wend_agent_id wend_agent_waits_for(const wend_world *world, wend_agent_id id)
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id);
    if (slot == WD_NO_SLOT || !store->walker || !wd_is_driven(store, slot)) return 0;
    return wend_agent_alive(world, store->walker[slot].waits_for) ? store->walker[slot].waits_for : 0;
}
