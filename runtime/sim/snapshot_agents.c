// The agents of a snapshot: a section for each column in use, and what their orders refer to.
#include "agents/schedule.h"
#include "sim/snapshot_parts.h"
#include "sim/snapshot_paths.h"

#include <string.h>

// A larger world is loaded now and then rather than rolled back in every frame, and would only waste the memory.
enum { MOST_SPARE_BYTES = 16 << 20 };

/// Of an agent whose order has an `extra` of 1. Its queued orders follow.
typedef struct extra_head {
    vec shove;
    double shove_seconds;
    uint64_t queued;
} extra_head;

typedef struct queued_order {
    wd_order order;
    wend_order_id id;
} queued_order;

// Patches the copy field by field: to copy an order whose fields were just changed would stall on those stores.
static inline void write_order(wd_writer *writer, char *room, const wd_order *order, wd_path_numbers *numbers)
{
    uint64_t number = wd_has_path(order) ? wd_number_path(writer, numbers, order->path) : 0;
    if (!room) return;
    memcpy(room, order, sizeof *order);
    if (wd_has_path(order)) memcpy(room + offsetof(wd_order, path_digest), &number, sizeof number);
    memcpy(room + offsetof(wd_order, extra), &(uint32_t){order->extra != 0}, sizeof order->extra);
    room[offsetof(wd_order, heard)] = (char)(order->heard & WD_HEARD_BY_ORDER);
}

// Returns the room that it leaves for the orders.
static char *write_columns(wd_writer *writer, const wd_store *store)
{
    char *orders = NULL;
    for (int column = 0; column < WD_COLUMN_COUNT; column++) {
        if (!wd_is_in_use(store, column)) continue;
        wd_begin_section(writer, wd_columns[column].section);
        size_t size = store->count * wd_columns[column].size;
        if (column == WD_COLUMN_order)
            orders = wd_make_room(writer, size);
        else
            wd_put(writer, wd_aligned_start(&store->memory[column]), size);
    }
    return orders;
}

static void write_orders_and_paths(wd_writer *writer, char *room, const wd_store *store, wd_path_numbers *numbers)
{
    wd_begin_section(writer, "paths");
    for (uint32_t slot = 0; slot < store->count; slot++) {
        wd_prefetch_path_after(store, slot);
        write_order(writer, room ? room + slot * sizeof(wd_order) : NULL, &store->order[slot], numbers);
        for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q))
            if (wd_has_path(&q->order)) wd_number_path(writer, numbers, q->order.path);
    }
}

static void write_extras(wd_writer *writer, const wd_store *store, wd_path_numbers *numbers)
{
    wd_begin_section(writer, "extras");
    for (uint32_t slot = 0; slot < store->count && store->extras.records.count > 0; slot++) {
        const wd_extra *extra = wd_extra_of(store, slot);
        if (!extra) continue;
        extra_head head = {extra->shove, extra->shove_seconds, 0};
        for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q)) head.queued++;
        wd_put(writer, &head, sizeof head);
        for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q)) {
            write_order(writer, wd_make_room(writer, sizeof q->order), &q->order, numbers);
            wd_put(writer, &q->id, sizeof q->id);
        }
    }
}

wend_status wd_write_agents(wd_writer *writer, wd_store *store)
{
    wd_path_numbers numbers;
    wend_status status = wd_path_numbers_make(&store->heap, &numbers, store->busy + store->queued.records.count);
    if (status == WEND_OK) {
        write_orders_and_paths(writer, write_columns(writer, store), store, &numbers);
        write_extras(writer, store, &numbers);
    }
    wd_path_numbers_free(&store->heap, &numbers);
    return status;
}

static void move_memory(wd_aligned *from, wd_heap *from_heap, wd_aligned *to, wd_heap *to_heap)
{
    from_heap->bytes -= wd_aligned_bytes(from);
    to_heap->bytes += wd_aligned_bytes(from);
    *to = *from;
    *from = (wd_aligned){0};
}

void wd_keep_spare_columns(wd_store *store, wd_store *past)
{
    size_t size = 0;
    for (int column = 0; column < WD_COLUMN_COUNT; column++) {
        wd_aligned_free(&store->heap, &store->spare[column]);
        size += past->memory[column].size;
    }
    if (size > MOST_SPARE_BYTES) return;
    wd_store_release_paths(past);
    for (int column = 0; column < WD_COLUMN_COUNT; column++)
        move_memory(&past->memory[column], &past->heap, &store->spare[column], &store->heap);
}

static wend_status read_columns(wd_reader sections, wd_store *store, uint32_t slots, wd_store *present)
{
    uint32_t capacity = wd_whole_strides(slots + 1);
    for (int column = 0; column < WD_COLUMN_COUNT; column++) {
        wd_reader section = wd_find_section(sections, wd_columns[column].section);
        if (!section.at && wd_columns[column].blank) continue;
        const char *cells = wd_take(&section, slots, wd_columns[column].size);
        if (!cells || section.left > 0) return WEND_UNSOUND_SNAPSHOT;
        size_t size = capacity * wd_columns[column].size;
        if (present->spare[column].size <= 2 * size)
            move_memory(&present->spare[column], &present->heap, &store->memory[column], &store->heap);
        WD_TRY(wd_aligned_grow(&store->heap, &store->memory[column], size));
        wd_copy(wd_aligned_start(&store->memory[column]), cells, slots * wd_columns[column].size);
    }
#define POINT(type, name, role, blank) store->name = wd_aligned_start(&store->memory[WD_COLUMN_##name]);
    WD_COLUMNS(POINT)
    store->capacity = slots; // The schedule puts to sleep what lies beyond the old capacity.
    WD_TRY(wd_schedule_grow(store, capacity));
    store->capacity = capacity;
    return WEND_OK;
}

static wend_status read_queued(wd_reader *extras, wd_store *store, wd_extra *extra, wd_path_source *paths)
{
    queued_order queued;
    WD_TRY(wd_get(extras, &queued, sizeof queued));
    WD_TRY(wd_pool_reserve(&store->heap, &store->queued, sizeof(wd_queued)));
    if (wd_has_path(&queued.order)) WD_TRY(wd_link_path(paths, &queued.order, NULL));
    uint32_t index = wd_pool_take(&store->queued, sizeof(wd_queued));
    *wd_queued_at(store, index) = (wd_queued){queued.order, queued.id, 0};
    *(extra->last_queued ? &wd_queued_at(store, extra->last_queued)->next : &extra->first_queued) = index;
    extra->last_queued = index;
    return WEND_OK;
}

static wend_status read_extra(wd_reader *extras, wd_store *store, uint32_t slot, wd_path_source *paths)
{
    extra_head head;
    WD_TRY(wd_get(extras, &head, sizeof head));
    wd_extra *extra = wd_extra_get(store, slot);
    if (!extra) return WEND_NO_MEMORY;
    extra->shove = head.shove;
    extra->shove_seconds = head.shove_seconds;
    for (uint64_t i = 0; i < head.queued; i++) WD_TRY(read_queued(extras, store, extra, paths));
    return WEND_OK;
}

// The count follows the orders that have been linked, so that only real paths are released after a failure.
static wend_status link_orders(wd_reader extras, wd_store *store, uint32_t slots, wd_path_source *paths,
                               const wd_store *present)
{
    uint32_t twin = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        while (twin < present->count && present->id[twin] < store->id[slot]) twin++;
        bool has_twin = twin < present->count && present->id[twin] == store->id[slot];
        const wd_order *now = has_twin ? &present->order[twin] : &(const wd_order){.kind = WEND_ORDER_IDLE};
        wd_prefetch_path_after(present, twin);
        wd_order *order = &store->order[slot];
        bool has_extra = order->extra != 0;
        order->extra = 0;
        order->heard = (order->heard & WD_HEARD_BY_ORDER) | (now->heard & WD_HEARD_BY_AGENT);
        if (wd_has_path(order)) WD_TRY(wd_link_path(paths, order, wd_has_path(now) ? now->path : NULL));
        store->count = slot + 1;
        if (has_extra) WD_TRY(read_extra(&extras, store, slot, paths));
    }
    return wd_sound_if(extras.left == 0 && paths->section.left == 0);
}

wend_status wd_read_agents(wd_reader sections, wd_store *store, uint32_t slots, wd_store *present)
{
    WD_TRY(read_columns(sections, store, slots, present));
    wd_path_source paths = {.section = wd_find_section(sections, "paths"), .heap = &store->heap};
    wend_status status = link_orders(wd_find_section(sections, "extras"), store, slots, &paths, present);
    wd_array_free(&store->heap, &paths.paths, sizeof(wend_path *));
    return status;
}
