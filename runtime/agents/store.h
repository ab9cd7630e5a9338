// The agents' columns. Slots are in id order, so iteration, ties and events follow ids with no sorting. A despawned
// agent leaves a gap, and the gaps are closed up now and then.
#pragma once

#include "base/ids.h"
#include "base/pool.h"
#include "agents/lanes.h"
#include "agents/events.h"
#include "agents/intent.h"
#include "agents/records.h"
#include "agents/tags.h"
#include "wend/grid.h"

/// The hash covers state alone. Snapshots hold all three, because a wake also depends on the grid and the crowd.
typedef enum wd_role { WD_STATE, WD_DERIVED, WD_PRESENTATION } wd_role;

// Type, name, role, and for a column that is allocated on first use, the value that stands for it until then.
#define WD_COLUMNS(X)                                                                                                  \
    X(wend_agent_id, id, WD_STATE, NULL)                                                                               \
    X(wd_piece, piece, WD_STATE, NULL)                                                                                 \
    X(wd_drive, drive, WD_STATE, NULL)                                                                                 \
    X(wd_order, order, WD_STATE, NULL)                                                                                 \
    X(wend_order_id, order_id, WD_STATE, NULL)                                                                         \
    X(double, heading, WD_STATE, NULL)                                                                                 \
    X(double, radius, WD_STATE, NULL)                                                                                  \
    X(double, time_scale, WD_STATE, &(const double){1})                                                                \
    X(uint64_t, tags, WD_STATE, &(const uint64_t){0})                                                                  \
    X(float, cost, WD_STATE, &(const float){1})                                                                        \
    X(wd_errand, errand, WD_STATE, &(const wd_errand){.mark = 0})                                                      \
    X(wd_avoider, avoider, WD_STATE, &(const wd_avoider){.within = -1})                                                \
    X(wd_intent, intent, WD_STATE, &(const wd_intent){.other = 0})                                                     \
    X(uint32_t, wake, WD_DERIVED, NULL)                                                                                \
    X(wd_look, look, WD_PRESENTATION, NULL)

#define WD_COLUMN_INDEX(type, name, role, blank) WD_COLUMN_##name,
#define WD_COLUMN_POINTER(type, name, role, blank) type *name;
typedef enum wd_column { WD_COLUMNS(WD_COLUMN_INDEX) WD_COLUMN_COUNT } wd_column;

typedef struct wd_column_info {
    const char *section; ///< Its name in a snapshot.
    size_t size;
    wd_role role;
    const void *blank;
} wd_column_info;

extern const wd_column_info wd_columns[WD_COLUMN_COUNT];

typedef struct wd_store {
    WD_COLUMNS(WD_COLUMN_POINTER)
    wd_aligned memory[WD_COLUMN_COUNT];
    uint32_t count, capacity; ///< Slots, gaps included.
    uint32_t gaps;
    uint32_t busy;     ///< Orders under way, plus extras.
    uint32_t steerers; ///< Steering orders under way.
    // For caches: what has happened since they last looked.
    bool steerers_changed; ///< A steering order has begun or ended.
    bool places_changed;   ///< An agent was moved between ticks.
    bool zones_are_stale;  ///< That, or anything else between ticks that may change who is in a zone.

    uint32_t *block_wake; ///< See schedule.h.
    wd_aligned block_memory;
    uint64_t earliest_wake;

    uint64_t tick;
    double tick_seconds;
    wend_agent_id next_id;
    wend_order_id next_order_id;
    bool all_heard; ///< The world wants every waypoint.

    wend_grid *grid;   ///< The world holds a share of it.
    wd_array requests; ///< The ids of agents that wait for a route, from `first_request` on.
    size_t first_request;
    struct wd_crowd *crowd; ///< NULL until an agent avoids.
    wd_lane_view lanes;     ///< Its packs, for reading the agents that it carries.
    bool crowd_is_stale;    ///< An edit has outdated its packs.
    bool crowd_is_stirred;  ///< An avoider has something new to do.
    wd_array track_sets;    ///< Of wend_tracks *. The world makes and frees them.
    uint64_t last_track_set;

    wd_aligned spare[WD_COLUMN_COUNT]; ///< For the next restore: new pages would cost it more than all its work.
    wd_pool extras, queued;
    wd_tags tag_names;
    wd_events events;
    wd_heap heap;
} wd_store;

static inline bool wd_is_in_use(const wd_store *store, int column)
{
    return !wd_columns[column].blank || store->memory[column].block;
}

/// After this, one wd_store_append cannot fail.
wend_status wd_store_reserve(wd_store *store);
/// Adds a slot with the next id, and all else zero or blank.
uint32_t wd_store_append(wd_store *store);
/// Allocates a column that waits for its first use.
wend_status wd_store_use(wd_store *store, wd_column column);
/// Other agents may change slots.
void wd_store_remove(wd_store *store, uint32_t slot);
/// The first slot whose id is at least `id`, which may be a gap, or the count.
static inline uint32_t wd_store_seek(const wd_store *store, wend_agent_id id)
{
    return wd_seek_id(store->id, store->count, id);
}
uint32_t wd_store_find(const wd_store *store, wend_agent_id id);
/// Brings the columns of all carried agents up to date, which changes no result.
void wd_write_back_all(wd_store *store);
uint64_t wd_store_digest(const wd_store *store, uint64_t digest);
size_t wd_store_path_bytes(const wd_store *store);
/// Leaves it with no slots, and fit only to be freed.
void wd_store_release_paths(wd_store *store);
void wd_store_free(wd_store *store);

/// For a loop over the slots that looks into their paths, which lie anywhere.
static inline void wd_prefetch_path_after(const wd_store *store, uint32_t slot)
{
    enum { AHEAD = 8, CACHE_LINE = 64, LINES = 3 };
    if (slot + AHEAD >= store->count || !wd_has_path(&store->order[slot + AHEAD])) return;
    for (int line = 0; line < LINES; line++)
        wd_prefetch((const char *)store->order[slot + AHEAD].path + line * CACHE_LINE);
}

static inline void wd_note_jump(wd_store *store) { store->places_changed = store->zones_are_stale = true; }

static inline double wd_time_scale(const wd_store *store, uint32_t slot)
{
    return store->time_scale ? store->time_scale[slot] : 1;
}

static inline uint64_t wd_tags_of(const wd_store *store, uint32_t slot) { return store->tags ? store->tags[slot] : 0; }

static inline wd_extra *wd_extra_of(const wd_store *store, uint32_t slot)
{
    uint32_t index = store->order[slot].extra;
    return index ? wd_pool_at(&store->extras, sizeof(wd_extra), index) : NULL;
}

static inline wd_queued *wd_queued_at(const wd_store *store, uint32_t index)
{
    return index ? wd_pool_at(&store->queued, sizeof(wd_queued), index) : NULL;
}

static inline wd_queued *wd_first_queued(const wd_store *store, uint32_t slot)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    return extra ? wd_queued_at(store, extra->first_queued) : NULL;
}

static inline wd_queued *wd_next_queued(const wd_store *store, const wd_queued *queued)
{
    return wd_queued_at(store, queued->next);
}

/// For an edit of what the packs hold of an agent: its place, size, pace or filters.
static inline void wd_disturb_crowd(wd_store *store, uint32_t slot)
{
    if (store->avoider && store->avoider[slot].avoids) store->crowd_is_stale = true;
}
