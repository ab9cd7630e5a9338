// The agents' columns. Slots are in id order, so iteration, ties and events follow ids with no sorting. A despawned
// agent leaves a gap, and the gaps are closed up now and then.
#pragma once

#include "agents/events.h"
#include "agents/lanes.h"
#include "agents/watchlist.h"
#include "agents/station.h"
#include "agents/tags.h"
#include "agents/task.h"
#include "agents/walker.h"
#include "base/ids.h"

#include "wend/grid.h"

#include <string.h>

/// A column that is allocated on first use counts as all defaults until then. So does an index, which is no state.
typedef enum wd_presence { WD_ALWAYS, WD_ON_USE, WD_INDEX } wd_presence;

/// Where an avoider is, as the crowd sees it.
typedef enum wd_standing {
    WD_PACKED,
    WD_JOINING, ///< The next packing takes it from its columns, and wakes the dormant round it.
    WD_DORMANT, ///< At rest, far from any that moves, and in no pack.
    WD_WOKEN,   ///< The next packing takes it.
} wd_standing;

/// V is a column of values, with their default and range, and R one of records.
#define WD_COLUMNS(V, R)                                                                                               \
    V(wend_agent_id, id, WD_ALWAYS, 0, WD_COUNTER)                                                                     \
    R(wd_drive, drive, WD_ALWAYS)                                                                                      \
    R(wd_piece, piece, WD_ALWAYS)                                                                                      \
    V(wend_order_id, order_id, WD_ALWAYS, 0, WD_COUNTER)                                                               \
    R(wd_task, task, WD_ALWAYS)                                                                                        \
    R(wd_course, course, WD_ALWAYS)                                                                                    \
    R(wd_look, look, WD_ALWAYS)                                                                                        \
    V(double, heading, WD_ALWAYS, 0, WD_FINITE)                                                                        \
    V(double, radius, WD_ALWAYS, 0, WD_UP_TO(WEND_MAX_COORDINATE))                                                     \
    V(uint32_t, wake, WD_ALWAYS, 0, WD_ANY) /* See schedule.h. */                                                      \
    V(double, time_scale, WD_ON_USE, 1, WD_UP_TO(WEND_MAX_TIME_SCALE))                                                 \
    V(uint64_t, tags, WD_ON_USE, 0, WD_ANY)                                                                            \
    V(float, cost, WD_ON_USE, 1, WD_RANGE(WEND_MIN_COST, WEND_MAX_COST)) /* Of its ground. */                          \
    V(uint64_t, class_key, WD_ON_USE, 0, WD_ANY)                                                                       \
    R(wd_helm, helm, WD_ON_USE)                                                                                        \
    R(wd_shove, shove, WD_ON_USE)                                                                                      \
    R(wd_goal, goal, WD_ON_USE)                                                                                        \
    R(wd_roam, roam, WD_ON_USE)                                                                                        \
    R(wd_route, route, WD_ON_USE)                                                                                      \
    R(wd_progress, progress, WD_ON_USE)                                                                                \
    R(wd_marching, marching, WD_ON_USE)                                                                                \
    R(wd_avoider, avoider, WD_ON_USE)                                                                                  \
    V(uint8_t, standing, WD_ON_USE, 0, WD_UP_TO(WD_WOKEN))                                                             \
    R(wd_walker, walker, WD_ON_USE)                                                                                    \
    R(wd_post, post, WD_ON_USE)                                                                                        \
    R(wd_station, station, WD_ON_USE)                                                                                  \
    R(wd_steady, steady, WD_INDEX)                                                                                     \
    V(uint32_t, change, WD_INDEX, 0, WD_ANY)      /* Into `changes`, from 1. */                                        \
    V(uint32_t, class_index, WD_INDEX, 0, WD_ANY) /* Into `classes`, from 1. */                                        \
    V(uint32_t, first_queued, WD_INDEX, 0, WD_ANY)                                                                     \
    V(uint32_t, last_queued, WD_INDEX, 0, WD_ANY)

#define WD_STORE(F)                                                                                                    \
    F(uint64_t, tick, 0, WD_UP_TO(0x1p53))                                                                             \
    F(double, tick_rate, 60, WD_RANGE(1e-3, 1e6))                                                                      \
    F(uint64_t, random, 0, WD_ANY)                                                                                     \
    F(wend_agent_id, next_id, 1, WD_RANGE(1, 0x1p52))                                                                  \
    F(wend_order_id, next_order_id, 1, WD_RANGE(1, 0x1p52))                                                            \
    F(uint32_t, count, 0, WD_UP_TO(2 * WEND_MAX_AGENTS), WD_UNHASHED) /* Slots, gaps included. */                      \
    F(bool, zones_are_stale, 0, WD_FLAG)       /* A change between ticks may have changed who is in a zone. */         \
    F(bool, crowd_is_stale, 0, WD_FLAG)        /* A change has outdated its packs. */                                  \
    F(bool, crowd_needs_census, 0, WD_FLAG)    /* One has changed its speed, or is new. */                             \
    F(uint32_t, joiners, 0, WD_ANY)            /* How often one has been set to join since the last packing. */        \
    F(bool, crowd_is_stirred, 0, WD_FLAG)      /* An avoider has something new to do. */                               \
    F(bool, stations_have_news, 0, WD_FLAG)    /* Since the last look at them, the grid or a setting has changed. */   \
    F(uint64_t, stations_next_look, 0, WD_ANY) /* A tick; 0 while all is quiet. */

#define WD_COLUMN_INDEX(type, name, ...) WD_COLUMN_##name,
#define WD_COLUMN_POINTER(type, name, ...) type *name;
#define WD_VALUE_SCHEMA(type, name, presence, ...) WD_VALUES(type, name, __VA_ARGS__),
#define WD_RECORD_SCHEMA(type, ...) type##_schema(),
typedef enum wd_column { WD_COLUMNS(WD_COLUMN_INDEX, WD_COLUMN_INDEX) WD_COLUMN_COUNT } wd_column;

typedef struct wd_column_info {
    const char *table; ///< Its name in a snapshot.
    size_t size, blank_offset;
    wd_presence presence;
} wd_column_info;

extern const wd_column_info wd_columns[WD_COLUMN_COUNT];

typedef struct wd_row {
    WD_COLUMNS(WD_MEMBER, WD_MEMBER)
} wd_row;

typedef struct wd_store {
    WD_STORE(WD_MEMBER)
    WD_COLUMNS(WD_COLUMN_POINTER, WD_COLUMN_POINTER)
    wd_array queued;     ///< Of wd_queued, named by their index from 1.
    uint32_t first_free; ///< Of those, which are then linked like the others.
    wd_array changes;    ///< Of wd_change.
    wd_tags tag_names;
    wd_array classes; ///< Of wd_known_class: all that any agent has had. See motion/classes.h.
    wd_events events;

    // These follow from the state.
    double tick_seconds;
    uint32_t gaps;
    uint32_t busy;        ///< Courses other than rest, plus shoves.
    uint32_t *block_wake; ///< See schedule.h.
    uint64_t earliest_wake;
    wd_array touched;    ///< Slots that have changed since the finder last looked. It makes the room for them,
    bool has_lost_touch; ///< and this says that there was too little.
    wd_watchlist watchlist;
    wend_grid *grid;    ///< The world holds a share of it.
    wd_lane_view lanes; ///< Of the crowd's packs.
    uint32_t dozings;   ///< For caches: it goes up whenever avoiders become dormant.

    uint32_t capacity;
    wd_aligned memory[WD_COLUMN_COUNT], block_memory;
    wd_aligned spare[WD_COLUMN_COUNT]; ///< For the next restore: new pages would cost it more than all its work.
    wd_row blank;                      ///< The defaults.
    wd_heap heap;
} wd_store;
WD_SCHEMA(wd_store, WD_STORE)

static inline bool wd_is_in_use(const wd_store *store, int column)
{
    return wd_columns[column].presence == WD_ALWAYS || store->memory[column].block;
}

void wd_store_init(wd_store *store, wd_heap heap);
/// Gives the columns in use room for this many slots, a whole number of strides.
wend_status wd_store_grow(wd_store *store, uint32_t capacity);
/// After this, one wd_store_append cannot fail.
wend_status wd_store_reserve(wd_store *store);
/// Adds a slot with the next id, and all else at its default.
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
/// Brings the columns of all agents whose lanes are ahead up to date, which changes no result.
void wd_write_back_all(wd_store *store);
size_t wd_store_path_bytes(const wd_store *store);
/// Leaves it with no slots, and fit only to be freed.
void wd_store_release_paths(wd_store *store);
void wd_store_free(wd_store *store);

/// After this, that many wd_enqueue cannot fail.
wend_status wd_reserve_queued(wd_store *store, size_t count);
void wd_enqueue(wd_store *store, uint32_t slot, const wd_order *order);
/// Takes one of its waiting orders out of the queue.
wd_order wd_dequeue(wd_store *store, uint32_t slot, const wd_queued *queued);

static inline wd_queued *wd_queued_at(const wd_store *store, uint32_t index)
{
    return index ? WD_ITEMS(wd_queued, store->queued) + index - 1 : NULL;
}

static inline wd_queued *wd_first_queued(const wd_store *store, uint32_t slot)
{
    return store->first_queued ? wd_queued_at(store, store->first_queued[slot]) : NULL;
}

#define WD_EACH_QUEUED(queued, store, slot)                                                                            \
    for (wd_queued *queued = wd_first_queued(store, slot); queued; queued = wd_queued_at(store, queued->next))

/// For a loop over the slots that looks into their paths, which lie anywhere.
static inline void wd_prefetch_path_after(const wd_store *store, uint32_t slot)
{
    enum { AHEAD = 8, CACHE_LINE = 64, LINES = 3 };
    if (slot + AHEAD >= store->count || !wd_has_path(&store->course[slot + AHEAD])) return;
    for (int line = 0; line < LINES; line++)
        wd_prefetch((const char *)store->course[slot + AHEAD].to.path + line * CACHE_LINE);
}

/// Tells the finder and the zones that an agent's place, size or tags have changed, or that it is gone.
static inline void wd_touch(wd_store *store, uint32_t slot)
{
    if (store->touched.count < store->touched.capacity)
        WD_PUSH(uint32_t, store->touched) = slot;
    else
        store->has_lost_touch = true;
    wd_look_soon(&store->watchlist, slot, WD_HAS_CHANGED);
}

static inline void wd_note_jump(wd_store *store, uint32_t slot)
{
    store->zones_are_stale = true;
    wd_touch(store, slot);
}

static inline double wd_time_scale(const wd_store *store, uint32_t slot)
{
    return store->time_scale ? store->time_scale[slot] : 1;
}
static inline uint64_t wd_tags_of(const wd_store *store, uint32_t slot) { return store->tags ? store->tags[slot] : 0; }
static inline bool wd_is_vehicle(const wd_store *store, uint32_t slot)
{
    return store->helm && store->helm[slot].turn_rate < INFINITY;
}
static inline bool wd_avoids(const wd_store *store, uint32_t slot)
{
    return store->avoider && store->avoider[slot].avoids;
}
static inline bool wd_is_confined(const wd_store *store, uint32_t slot)
{
    return store->walker && store->walker[slot].is_confined;
}

static inline bool wd_is_driven(const wd_store *store, uint32_t slot)
{
    return store->avoider && store->avoider[slot].is_driven;
}
/// Then their march keeps them out of each other's way.
static inline bool wd_are_in_step(const wd_store *store, uint32_t a, uint32_t b)
{
    return store->marching && store->marching[a].in_step && store->marching[a].in_step == store->marching[b].in_step;
}
/// The same for those in step, and seldom for others; 0 for one that is not marching.
static inline uint8_t wd_march_mark(const wd_store *store, uint32_t slot)
{
    uint64_t in_step = store->marching ? store->marching[slot].in_step : 0;
    return in_step ? (uint8_t)(1 + in_step % 251) : 0;
}
static inline bool wd_keeps_place(const wd_store *store, uint32_t slot)
{
    return store->station && store->station[slot].is_kept;
}
static inline bool wd_is_shoved(const wd_store *store, uint32_t slot)
{
    return store->shove && !vec_is_zero(store->shove[slot].by);
}

/// Among fewer agents, the crowd takes in every change at once, and nobody is dormant.
enum { WD_MANY_AGENTS = 512 };
static inline bool wd_has_many(const wd_store *store) { return store->count - store->gaps >= WD_MANY_AGENTS; }

static inline bool wd_is_dormant(const wd_store *store, uint32_t slot)
{
    return store->standing && store->standing[slot] == WD_DORMANT;
}

/// The first slot from that one on that is not dormant, or the count. There must be a crowd.
static inline uint32_t wd_skip_dormant(const wd_store *store, uint32_t slot)
{
    for (uint64_t eight; slot < store->count && store->standing[slot] == WD_DORMANT; slot++) {
        for (; slot + 9 < store->count; slot += 8) {
            memcpy(&eight, store->standing + slot + 1, sizeof eight);
            if (eight != UINT64_C(0x0101010101010101) * WD_DORMANT) break;
        }
    }
    return slot;
}

/// For an avoider that the next packing must take from its columns.
static inline void wd_summon(wd_store *store, uint32_t slot)
{
    store->standing[slot] = WD_JOINING;
    store->joiners++;
}

/// For a change to what the packs hold of an agent: its place, size, pace or filter.
static inline void wd_disturb_crowd(wd_store *store, uint32_t slot)
{
    if (!wd_avoids(store, slot)) return;
    store->crowd_is_stale |= store->standing[slot] == WD_PACKED || !wd_has_many(store);
    store->crowd_needs_census = true;
    wd_summon(store, slot);
}

/// For an avoider that is in no pack.
static inline void wd_leave_unpacked(wd_store *store, uint32_t slot, wd_standing standing)
{
    store->standing[slot] = (uint8_t)standing;
    store->avoider[slot].place = UINT32_MAX;
}
