#include "agents/walk_agents.h"

#include "agents/changes.h"
#include "agents/schedule.h"

#include <string.h>

// A larger world is loaded now and then rather than rolled back in every frame, and would only waste the memory.
enum { MOST_SPARE_BYTES = 16 << 20 };

// Between ticks, only cancellations wait.
#define EVENT(F)                                                                                                       \
    F(wend_agent_id, agent, 0, WD_RANGE(1, 0x1p52))                                                                    \
    F(wend_order_id, order, 0, WD_COUNTER)                                                                             \
    F(wend_event_kind, kind, 0, WD_RANGE(WEND_EVENT_CANCEL, WEND_EVENT_CANCEL))                                        \
    F(uint32_t, detail, 0, WD_UP_TO(0))
WD_SCHEMA(wend_event, EVENT)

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
        if (wd_columns[column].presence != WD_INDEX)
            move_memory(&past->memory[column], &past->heap, &store->spare[column], &store->heap);
}

static wend_status make_columns(const wd_walk *walk, wd_store *store, uint32_t slots, wd_store *present)
{
    uint32_t capacity = wd_whole_strides(slots + 1);
    WD_REQUIRE(slots <= wd_find_section(walk->sections, wd_columns[WD_COLUMN_id].table).left / sizeof(wend_agent_id));
    for (int column = 0; column < WD_COLUMN_COUNT; column++) {
        const wd_column_info *info = &wd_columns[column];
        if (info->presence == WD_INDEX || (info->presence == WD_ON_USE && !wd_has_table(walk, info->table))) continue;
        if (present->spare[column].size <= 2 * (size_t)capacity * info->size)
            move_memory(&present->spare[column], &present->heap, &store->memory[column], &store->heap);
        WD_TRY(wd_aligned_grow(&store->heap, &store->memory[column], capacity * info->size));
    }
    store->capacity = slots; // The schedule puts to sleep what lies beyond the old capacity.
    return wd_store_grow(store, capacity);
}

static void walk_without_gaps(wd_walk *walk, const wd_store *store, char *cells, size_t size)
{
    for (uint32_t begin = 0, end; begin < store->count; begin = end + 1) {
        for (end = store->gaps > 0 ? begin : store->count; end < store->count && !store->drive[end].despawned;) end++;
        wd_walk_rows(walk, cells + begin * size, end - begin);
    }
}

// Returns the copy of the courses, when writing.
static char *walk_columns(wd_walk *walk, wd_store *store, uint32_t slots)
{
    const wd_schema *schemas[] = {WD_COLUMNS(WD_VALUE_SCHEMA, WD_RECORD_SCHEMA)};
    char *courses = NULL;
    for (int column = 0; column < WD_COLUMN_COUNT && walk->status == WEND_OK; column++) {
        if (wd_columns[column].presence == WD_INDEX || !wd_is_in_use(store, column)) continue;
        char *cells = wd_aligned_start(&store->memory[column]), *copy = NULL;
        if (wd_is_abstract(walk)) {
            wd_open_table(walk, wd_columns[column].table, schemas[column]);
            walk_without_gaps(walk, store, cells, wd_columns[column].size);
        } else {
            copy = wd_walk_table(walk, wd_columns[column].table, schemas[column], cells, slots);
        }
        if (column == WD_COLUMN_course) courses = copy;
    }
    return courses;
}

// Their names in the order of their bits, each ended by a zero.
static void walk_tags(wd_walk *walk, wd_store *store)
{
    size_t left = wd_open_table(walk, "tag", WD_VALUES(uint8_t, letter, 0, WD_ANY));
    for (uint32_t i = 0; i < store->tag_names.count; i++)
        wd_walk_rows(walk, store->tag_names.names[i], strlen(store->tag_names.names[i]) + 1);
    for (const char *name = left > 0 ? wd_take_rows(walk, left) : NULL; name && left > 0;) {
        const char *end = memchr(name, 0, left);
        bool is_new =
            end && end > name && store->tag_names.count < WEND_MAX_TAGS && !wd_tags_find(&store->tag_names, name);
        if (!wd_walk_on(walk, is_new ? wd_tags_add(&store->tag_names, &store->heap, &name, 1, &(uint64_t){0})
                                     : WEND_UNSOUND_SNAPSHOT))
            return;
        left -= (size_t)(end + 1 - name);
        name = end + 1;
    }
}

// Returns the start of the copy, when writing.
static char *walk_queued(wd_walk *walk, wd_store *store, const char *table, const wd_schema *schema, size_t offset)
{
    char *first = NULL;
    wd_open_table(walk, table, schema);
    for (uint32_t slot = 0; store->first_queued && slot < store->count; slot++) {
        WD_EACH_QUEUED (queued, store, slot) {
            char *copy = wd_walk_rows(walk, (char *)&queued->order + offset, 1);
            first = first ? first : copy;
        }
    }
    return first;
}

static char *walk_queues(wd_walk *walk, wd_store *store)
{
    size_t stored = wd_open_table(walk, "queue.agent", WD_VALUES(wend_agent_id, agent, 0, WD_ANY));
    for (uint32_t slot = 0; store->first_queued && slot < store->count; slot++)
        WD_EACH_QUEUED (queued, store, slot) wd_walk_rows(walk, &store->id[slot], 1);
    if (stored > 0) wd_walk_on(walk, wd_reserve_queued(store, stored));
    for (wend_agent_id id = 0; stored > 0 && walk->status == WEND_OK; stored--) {
        wd_walk_rows(walk, &id, 1);
        uint32_t slot = wd_store_find(store, id);
        if (wd_walk_on(walk, wd_sound_if(slot != WD_NO_SLOT))) wd_enqueue(store, slot, &(wd_order){.id = 0});
    }
    walk_queued(walk, store, "queue.order_id", WD_VALUES(wend_order_id, order_id, 0, WD_COUNTER),
                offsetof(wd_order, id));
    walk_queued(walk, store, "queue.task", wd_task_schema(), offsetof(wd_order, task));
    walk_queued(walk, store, "queue.goal", wd_goal_schema(), offsetof(wd_order, goal));
    return walk_queued(walk, store, "queue.course", wd_course_schema(), offsetof(wd_order, course));
}

static void walk_changes(wd_walk *walk, wd_store *store)
{
    wd_sort_changes(store);
    wd_walk_array(walk, "change", wd_change_schema(), &store->changes);
    if (wd_has_read(walk) && store->changes.count > 0) wd_walk_on(walk, wd_store_use(store, WD_COLUMN_change));
    for (uint32_t i = 0; wd_has_read(walk) && i < store->changes.count; i++) {
        uint32_t slot = wd_store_find(store, WD_ITEMS(wd_change, store->changes)[i].agent);
        if (wd_walk_on(walk, wd_sound_if(slot != WD_NO_SLOT && !store->change[slot]))) store->change[slot] = i + 1;
    }
}

// Works out what follows from the columns.
static wend_status take_stock(wd_store *store)
{
    wend_agent_id last = 0;
    for (uint32_t slot = 0; slot < store->count; last = store->id[slot++]) {
        WD_REQUIRE(store->id[slot] > last && wd_are_tags(&store->tag_names, wd_tags_of(store, slot)));
        store->gaps += store->drive[slot].despawned;
        store->busy += (uint32_t)(store->course[slot].mode != WD_REST) + wd_is_shoved(store, slot);
        if (store->tags) wd_tags_assign(&store->tag_names, &(uint64_t){0}, store->tags[slot]);
    }
    WD_REQUIRE(last < store->next_id && store->count - store->gaps <= WEND_MAX_AGENTS);
    for (size_t i = 0; i < store->events.waiting.count; i++)
        WD_REQUIRE(WD_ITEMS(wend_event, store->events.waiting)[i].agent < store->next_id);
    store->tick_seconds = 1 / store->tick_rate;
    store->earliest_wake = store->tick + 1 + UINT32_MAX;
    wd_schedule_rebuild(store, store->count);
    return WEND_OK;
}

void wd_walk_agents(wd_walk *walk, wd_store *store, wd_store *present)
{
    wd_write_back_all(store);
    wd_events_sort(&store->events);
    wd_walk_struct(walk, "world", wd_store_schema(), store);
    // Their number decides when the gaps are closed up, and then the crowd is packed afresh.
    if (wd_is_abstract(walk)) wd_walk_table(walk, "world", WD_VALUES(uint32_t, gaps, 0, WD_ANY), &store->gaps, 1);
    uint32_t slots = store->count;
    if (wd_is_reading(walk)) store->count = 0; // Until its courses can be trusted to hold paths.
    if (wd_has_read(walk)) wd_walk_on(walk, make_columns(walk, store, slots, present));
    walk_tags(walk, store);
    wd_walk_table(walk, "tag.on_trial", WD_VALUES(uint32_t, count, 0, WD_UP_TO(store->tag_names.count)),
                  &store->tag_names.on_trial, 1);
    wd_walk_array(walk, "event", wend_event_schema(), &store->events.waiting);
    char *courses[2] = {walk_columns(walk, store, slots)};
    if (wd_has_read(walk)) store->count = slots;
    if (wd_has_read(walk)) wd_walk_on(walk, take_stock(store));
    walk_changes(walk, store);
    courses[1] = walk_queues(walk, store);
    wd_walk_targets(walk, store, present, courses);
}
