// The state of a world's track sets. Each table holds the rows of all sets, one set after another.
#include "track/set.h"

#include <string.h>

static wend_status read_set(wd_walk *walk, wd_track_sets *sets, wd_track_kernels kernels, size_t *ids_left)
{
    wend_tracks head = {0}, *set;
    wd_walk_fields(walk, &head);
    WD_TRY(walk->status);
    uint64_t last = sets->list.count > 0 ? wd_sets_of(sets)[sets->list.count - 1]->serial : 0;
    WD_REQUIRE(head.serial > last && head.serial <= sets->last_serial && head.count <= *ids_left);
    WD_REQUIRE((head.from_zero & ~head.angles) == 0 && (head.bounded | head.angles) >> head.dims == 0);
    WD_REQUIRE(head.mode == WEND_BUFFER || (head.delay == 0 && !head.delay_adapts));
    if (!head.class_name[0]) memset(head.class_name, 0, sizeof head.class_name);
    WD_REQUIRE(!head.class_name[0] || wd_is_sound_name(head.class_name));
    *ids_left -= head.count;
    wend_tracks_def def = {.dims = head.dims, .mode = head.mode, .snap = head.snap, .allocator = walk->heap->allocator};
    WD_TRY(wd_array_reserve(walk->heap, &sets->list, sizeof(wend_tracks *), 1));
    WD_TRY(wd_tracks_create(&def, kernels, &set));
    WD_PUSH(wend_tracks *, sets->list) = memcpy(set, &head, offsetof(wend_tracks, sender));
    return set->count > 0 ? wd_tracks_grow(set, set->count) : WEND_OK;
}

// The runs of its slots that count, of an array that has `rows` rows for each slot, `stride` bytes apart.
static void walk_slots(wd_walk *walk, const wend_tracks *set, void *array, size_t stride, size_t rows)
{
    bool skips_gaps = wd_is_abstract(walk) && set->gaps > 0;
    uint32_t run = skips_gaps || stride != rows * walk->schema.size ? 1 : set->count;
    for (uint32_t slot = 0; slot < set->count && walk->status == WEND_OK; slot += run)
        if (!skips_gaps || !wd_history_at(set, slot)->removed)
            wd_walk_rows(walk, (char *)array + slot * stride, run * rows);
}

#define EACH_SET(set) for (wend_tracks **set = wd_sets_of(sets), **end = set + sets->list.count; set < end; set++)

static void walk_columns(wd_walk *walk, const wd_track_sets *sets)
{
    const struct {
        const char *table;
        const wd_schema *schema;
    } columns[WD_TRACK_COLUMNS + WD_DIM_COLUMNS] = {
        {"track.stamp", WD_VALUES(double, stamp, 0, WD_NUMBER)},
        {"track.blend_start", WD_VALUES(double, blend_start, 0, WD_NUMBER)},
        {"track.blend_rate", WD_VALUES(double, blend_rate, 0, WD_UP_TO(INFINITY))},
        {"track.base", WD_VALUES(double, base, 0, WD_NUMBER)},
        {"track.velocity", WD_VALUES(double, velocity, 0, WD_NUMBER)},
        {"track.error", WD_VALUES(double, error, 0, WD_NUMBER)},
        {"track.error_rate", WD_VALUES(double, error_rate, 0, WD_NUMBER)},
        {"track.low", WD_VALUES(double, low, -INFINITY, WD_RANGE(-INFINITY, WEND_MAX_COORDINATE))},
        {"track.high", WD_VALUES(double, high, INFINITY, WD_RANGE(-WEND_MAX_COORDINATE, INFINITY))},
    };
    for (int which = 0; which < WD_TRACK_COLUMNS + WD_DIM_COLUMNS; which++) {
        wd_open_table(walk, columns[which].table, columns[which].schema);
        EACH_SET (set)
            for (int dim = 0; dim < (which < WD_TRACK_COLUMNS ? 1 : (*set)->dims); dim++)
                walk_slots(walk, *set, (*set)->column[which + dim * WD_DIM_COLUMNS], sizeof(double), 1);
    }
}

static wend_status take_stock(wend_tracks *set)
{
    wend_track_id last = 0;
    for (uint32_t slot = 0; slot < set->count; last = wd_track_ids(set)[slot++]) {
        const wd_history *history = wd_history_at(set, slot);
        WD_REQUIRE(wd_track_ids(set)[slot] > last && history->count <= set->most_samples);
        WD_REQUIRE(set->mode != WEND_BUFFER || history->count > 0 || history->held);
        for (int dim = 0; dim < set->dims; dim++)
            WD_REQUIRE(wd_dim_column(set, dim, WD_LOW)[slot] <= wd_dim_column(set, dim, WD_HIGH)[slot]);
        set->gaps += history->removed;
    }
    return wd_sound_if(last < set->next_id);
}

void wd_walk_tracks(wd_walk *walk, wd_track_sets *sets, wd_track_kernels kernels)
{
    wd_walk_struct(walk, "track_sets", wd_track_sets_schema(), sets);
    if (sets->last_serial == 0) return;
    size_t ids_left = wd_find_section(walk->sections, "track.id").left / sizeof(wend_track_id);
    size_t stored = wd_open_table(walk, "track_set", wend_tracks_schema());
    for (size_t i = 0; i < sets->list.count; i++) wd_walk_fields(walk, wd_sets_of(sets)[i]);
    while (stored-- > 0 && wd_walk_on(walk, read_set(walk, sets, kernels, &ids_left))) continue;
    if (sets->list.count == 0 || walk->status != WEND_OK) return;

    wd_open_table(walk, "track_set.sender", wd_sender_schema());
    EACH_SET (set) wd_walk_rows(walk, &(*set)->sender, 1);
    wd_open_table(walk, "track_set.streak", wd_streak_schema());
    EACH_SET (set) wd_walk_fields(walk, &(*set)->sender.streak);
    wd_open_table(walk, "track_set.pace", wd_sender_pace_schema());
    EACH_SET (set) wd_walk_fields(walk, &(*set)->sender.pace);
    wd_open_table(walk, "track.id", WD_VALUES(wend_track_id, id, 0, WD_COUNTER));
    EACH_SET (set) walk_slots(walk, *set, wd_aligned_start(&(*set)->ids), sizeof(wend_track_id), 1);
    wd_open_table(walk, "track.history", wd_history_schema());
    EACH_SET (set) walk_slots(walk, *set, wd_aligned_start(&(*set)->histories), (*set)->history_size, 1);
    wd_open_table(walk, "track.sample", WD_VALUES(double, number, 0, WD_NUMBER));
    EACH_SET (set) {
        size_t size = (*set)->history_size, numbers = (size - sizeof(wd_history)) / sizeof(double);
        if ((*set)->count > 0) walk_slots(walk, *set, wd_history_at(*set, 0) + 1, size, numbers);
    }
    walk_columns(walk, sets);
    EACH_SET (set)
        if (wd_has_read(walk)) wd_walk_on(walk, take_stock(*set));
}
