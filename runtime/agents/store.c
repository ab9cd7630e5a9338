#include "agents/store.h"

#include "agents/changes.h"
#include "agents/path.h"
#include "agents/schedule.h"
#include "base/status.h"

#include <string.h>

#define COLUMN_INFO(type, name, ...) {"agent." #name, sizeof(type), offsetof(wd_row, name), FIRST(__VA_ARGS__, 0)},
#define FIRST(first, ...) first
const wd_column_info wd_columns[WD_COLUMN_COUNT] = {WD_COLUMNS(COLUMN_INFO, COLUMN_INFO)};

void wd_store_init(wd_store *store, wd_heap heap)
{
    wd_set_defaults(wd_store_schema(), store);
    store->heap = heap;
    store->earliest_wake = 1;
    const wd_schema *schemas[] = {WD_COLUMNS(WD_VALUE_SCHEMA, WD_RECORD_SCHEMA)};
    for (int column = 0; column < WD_COLUMN_COUNT; column++)
        wd_set_defaults(schemas[column], (char *)&store->blank + wd_columns[column].blank_offset);
}

static char *cell(const wd_store *store, int column, uint32_t slot)
{
    return (char *)wd_aligned_start(&store->memory[column]) + slot * wd_columns[column].size;
}

static wend_status grow_column(wd_store *store, int column, uint32_t capacity)
{
    WD_TRY(wd_aligned_grow(&store->heap, &store->memory[column], capacity * wd_columns[column].size));
#define REPOINT(type, name, ...) store->name = wd_aligned_start(&store->memory[WD_COLUMN_##name]);
    WD_COLUMNS(REPOINT, REPOINT)
    return WEND_OK;
}

wend_status wd_store_grow(wd_store *store, uint32_t capacity)
{
    for (int column = 0; column < WD_COLUMN_COUNT; column++)
        if (wd_is_in_use(store, column)) WD_TRY(grow_column(store, column, capacity));
    WD_TRY(wd_schedule_grow(store, capacity));
    store->capacity = capacity;
    return WEND_OK;
}

wend_status wd_store_reserve(wd_store *store)
{
    if (store->count - store->gaps >= WEND_MAX_AGENTS) return WEND_TOO_MANY_AGENTS;
    if (store->count < store->capacity) return WEND_OK;
    // Small steps keep the slack, and so the bytes an agent, low. Large blocks grow in place or by remapping.
    return wd_store_grow(store, wd_whole_strides(store->capacity + store->capacity / 64 + 1));
}

uint32_t wd_store_append(wd_store *store)
{
    uint32_t slot = store->count++;
#define CLEAR(type, name, ...)                                                                                         \
    if (store->name) store->name[slot] = store->blank.name;
    WD_COLUMNS(CLEAR, CLEAR)
    store->zones_are_stale = true;
    store->id[slot] = store->next_id++;
    store->wake[slot] = store->drive[slot].since = (uint32_t)store->tick;
    return slot;
}

wend_status wd_store_use(wd_store *store, wd_column column)
{
    if (wd_is_in_use(store, (int)column)) return WEND_OK;
    if (store->capacity == 0) WD_TRY(wd_store_reserve(store));
    WD_TRY(grow_column(store, (int)column, store->capacity));
    for (uint32_t slot = 0; slot < store->count; slot++)
        memcpy(cell(store, (int)column, slot), (char *)&store->blank + wd_columns[column].blank_offset,
               wd_columns[column].size);
    return WEND_OK;
}

static void close_gaps(wd_store *store)
{
    uint32_t kept = 0;
    for (uint32_t begin = 0, end; begin < store->count; begin = end + 1) {
        for (end = begin; end < store->count && !store->drive[end].despawned;) end++;
        for (int column = 0; column < WD_COLUMN_COUNT && end > begin && kept < begin; column++)
            if (wd_is_in_use(store, column))
                memmove(cell(store, column, kept), cell(store, column, begin), (end - begin) * wd_columns[column].size);
        kept += end - begin;
    }
    uint32_t old_count = store->count;
    store->count = kept;
    store->gaps = 0;
    store->crowd_is_stale |= store->lanes.places > 0;
    wd_forget_clearings(&store->watchlist);
    wd_schedule_rebuild(store, old_count);
}

void wd_store_remove(wd_store *store, uint32_t slot)
{
    wd_disturb_crowd(store, slot);
    if (store->standing) store->standing[slot] = WD_PACKED;
    store->drive[slot].despawned = true;
    wd_note_jump(store, slot);
    store->wake[slot] = (uint32_t)store->tick;
    if (++store->gaps > store->count / 4 + 16) close_gaps(store);
}

uint32_t wd_store_find(const wd_store *store, wend_agent_id id)
{
    uint32_t slot = wd_store_seek(store, id);
    return slot < store->count && store->id[slot] == id && !store->drive[slot].despawned ? slot : WD_NO_SLOT;
}

void wd_write_back_all(wd_store *store)
{
    for (uint32_t slot = 0; store->avoider && slot < store->count; slot++)
        if (wd_lane_is_ahead(&store->lanes, &store->avoider[slot]) && !store->drive[slot].despawned)
            wd_write_back(&store->lanes, &store->avoider[slot], &store->piece[slot], &store->drive[slot],
                          &store->look[slot]);
}

static void visit_paths(const wd_store *store, void (*visit)(wend_path *, void *), void *context)
{
    for (uint32_t slot = 0; slot < store->count; slot++) {
        wd_prefetch_path_after(store, slot);
        if (wd_has_path(&store->course[slot])) visit(store->course[slot].to.path, context);
        WD_EACH_QUEUED (queued, store, slot)
            if (wd_has_path(&queued->order.course)) visit(queued->order.course.to.path, context);
    }
}

static void add_share(wend_path *path, void *sum) { *(double *)sum += wd_path_share(path); }

size_t wd_store_path_bytes(const wd_store *store)
{
    double sum = 0;
    visit_paths(store, add_share, &sum);
    return (size_t)sum;
}

static void release(wend_path *path, void *unused)
{
    (void)unused;
    wend_path_release(path);
}

void wd_store_release_paths(wd_store *store)
{
    visit_paths(store, release, NULL);
    store->count = 0;
}

void wd_store_free(wd_store *store)
{
    wd_store_release_paths(store);
    for (int column = 0; column < WD_COLUMN_COUNT; column++) {
        wd_aligned_free(&store->heap, &store->memory[column]);
        wd_aligned_free(&store->heap, &store->spare[column]);
    }
    wd_aligned_free(&store->heap, &store->block_memory);
    WD_FREE_ARRAYS(&store->heap, &store->queued, &store->changes, &store->classes, &store->touched);
    WD_FREE_ARRAYS(&store->heap, &store->watchlist.clearings, &store->watchlist.dues, &store->watchlist.blocks);
    wd_tags_free(&store->tag_names, &store->heap);
    WD_FREE_ARRAYS(&store->heap, &store->events.waiting, &store->events.published);
}
