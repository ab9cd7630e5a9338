#include "agents/store.h"

#include "base/random.h"
#include "base/status.h"
#include "agents/path.h"
#include "agents/schedule.h"

#define COLUMN_INFO(type, name, role, blank)                                                                           \
    {WD_COLUMN_##name == WD_COLUMN_avoider ? "agent.member" : "agent." #name, sizeof(type), role, blank},
const wd_column_info wd_columns[WD_COLUMN_COUNT] = {WD_COLUMNS(COLUMN_INFO)};

static char *cell(const wd_store *store, int column, uint32_t slot)
{
    return (char *)wd_aligned_start(&store->memory[column]) + slot * wd_columns[column].size;
}

static wend_status grow_column(wd_store *store, int column, uint32_t capacity)
{
    WD_TRY(wd_aligned_grow(&store->heap, &store->memory[column], capacity * wd_columns[column].size));
#define REPOINT(type, name, role, blank) store->name = wd_aligned_start(&store->memory[WD_COLUMN_##name]);
    WD_COLUMNS(REPOINT)
    return WEND_OK;
}

wend_status wd_store_reserve(wd_store *store)
{
    if (store->count - store->gaps >= WEND_MAX_AGENTS) return WEND_TOO_MANY_AGENTS;
    if (store->count < store->capacity) return WEND_OK;
    // Small steps keep the slack, and so the bytes an agent, low. Large blocks grow in place or by remapping.
    uint32_t capacity = wd_whole_strides(store->capacity + store->capacity / 64 + 1);
    for (int column = 0; column < WD_COLUMN_COUNT; column++)
        if (wd_is_in_use(store, column)) WD_TRY(grow_column(store, column, capacity));
    WD_TRY(wd_schedule_grow(store, capacity));
    store->capacity = capacity;
    return WEND_OK;
}

static inline void clear_cell(void *column, uint32_t slot, size_t size, const void *blank)
{
    if (!blank)
        memset((char *)column + slot * size, 0, size);
    else if (column)
        memcpy((char *)column + slot * size, blank, size);
}

uint32_t wd_store_append(wd_store *store)
{
    uint32_t slot = store->count++;
#define CLEAR(type, name, role, blank) clear_cell(store->name, slot, sizeof(type), blank);
    WD_COLUMNS(CLEAR)
    store->zones_are_stale = true;
    store->id[slot] = store->next_id++;
    store->wake[slot] = store->drive[slot].since = (uint32_t)store->tick;
    return slot;
}

wend_status wd_store_use(wd_store *store, wd_column column)
{
    if (wd_is_in_use(store, (int)column)) return WEND_OK;
    WD_TRY(grow_column(store, (int)column, store->capacity));
    for (uint32_t slot = 0; slot < store->count; slot++)
        memcpy(cell(store, (int)column, slot), wd_columns[column].blank, wd_columns[column].size);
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
    store->crowd_is_stale = true;
    wd_schedule_rebuild(store, old_count);
}

void wd_store_remove(wd_store *store, uint32_t slot)
{
    wd_disturb_crowd(store, slot);
    store->drive[slot].despawned = true;
    store->zones_are_stale = true;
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
            wd_write_back(&store->lanes, store->avoider[slot].place, &store->piece[slot], &store->drive[slot],
                          &store->look[slot]);
}

static uint64_t digest_order(uint64_t digest, wd_order order)
{
    if (wd_has_path(&order)) order.path_digest = order.path->digest;
    order.extra = order.heard = 0;
    return wd_digest(digest, &order, sizeof order);
}

// Orders refer to paths and pools, which count by their content.
static uint64_t digest_orders(const wd_store *store, uint32_t slot, uint64_t digest)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    if (extra) digest = wd_digest(digest, extra, offsetof(wd_extra, first_queued));
    for (const wd_queued *queued = wd_first_queued(store, slot); queued; queued = wd_next_queued(store, queued))
        digest = digest_order(wd_digest_word(digest, queued->id), queued->order);
    return digest_order(digest, store->order[slot]);
}

uint64_t wd_store_digest(const wd_store *store, uint64_t digest)
{
    uint64_t counters[] = {store->tick, store->next_id, store->next_order_id};
    digest = wd_tags_digest(&store->tag_names, wd_digest(digest, counters, sizeof counters));
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (store->drive[slot].despawned) continue;
        wd_piece piece = store->piece[slot];
        wd_drive drive = store->drive[slot];
        if (store->avoider && wd_lane_is_ahead(&store->lanes, &store->avoider[slot]))
            wd_write_back(&store->lanes, store->avoider[slot].place, &piece, &drive, &(wd_look){{0, 0}, {0, 0}});
        for (int column = 0; column < WD_COLUMN_COUNT; column++) {
            if (wd_columns[column].role != WD_STATE) continue;
            if (column == WD_COLUMN_intent && !wd_is_steering(&store->order[slot])) continue;
            // A blank cell counts for nothing, so that it does not matter whether its column is in use.
            const void *value = wd_is_in_use(store, column) ? cell(store, column, slot) : NULL,
                       *blank = wd_columns[column].blank;
            if (!value || (blank && memcmp(value, blank, wd_columns[column].size) == 0)) continue;
            if (column == WD_COLUMN_piece) value = &piece;
            if (column == WD_COLUMN_drive) value = &drive;
            if (blank) digest = wd_digest_word(digest, (uint64_t)column);
            digest = column == WD_COLUMN_order ? digest_orders(store, slot, digest)
                                               : wd_digest(digest, value, wd_columns[column].size);
        }
    }
    return digest;
}

static void visit_paths(const wd_store *store, void (*visit)(wend_path *, void *), void *context)
{
    for (uint32_t slot = 0; slot < store->count; slot++) {
        wd_prefetch_path_after(store, slot);
        if (wd_has_path(&store->order[slot])) visit(store->order[slot].path, context);
        for (const wd_queued *queued = wd_first_queued(store, slot); queued; queued = wd_next_queued(store, queued))
            if (wd_has_path(&queued->order)) visit(queued->order.path, context);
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
    wd_array_free(&store->heap, &store->extras.records, sizeof(wd_extra));
    wd_array_free(&store->heap, &store->queued.records, sizeof(wd_queued));
    wd_array_free(&store->heap, &store->requests, sizeof(wend_agent_id));
    wd_tags_free(&store->tag_names, &store->heap);
    wd_events_free(&store->events, &store->heap);
}
