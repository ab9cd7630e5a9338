// The neighbour index: points sorted into rows, and along each row. It has no cells to store, so it costs the same
// however far apart the points are, and what is near in the plane lies in a few runs of the sorted list.
#pragma once

#include "base/heap.h"
#include "base/vec.h"
#include "base/workers.h"

enum { WD_COLUMNS_A_ROW = 4 };        ///< A column is this much narrower than a row is high.
#define WD_LAST_CELL (UINT32_MAX - 2) ///< The row or column of all that lies beyond.

typedef struct wd_index_entry {
    uint32_t column, row;
    uint32_t item; ///< Its place in the list that the index was built from.
} wd_index_entry;

typedef struct wd_index {
    vec origin;
    double per_row;
    wd_array entries, spare; ///< Of wd_index_entry. Equal places keep the order of the list.
} wd_index;

/// `workers` may be NULL.
wend_status wd_index_build(wd_heap *heap, wd_workers *workers, wd_index *index, const vec *points, uint32_t count,
                           double row_height);

static inline uint32_t wd_index_row(const wd_index *index, double y)
{
    return (uint32_t)clamp((y - index->origin.y) * index->per_row, 0, WD_LAST_CELL);
}

static inline uint32_t wd_index_column(const wd_index *index, double x)
{
    return (uint32_t)clamp((x - index->origin.x) * index->per_row * WD_COLUMNS_A_ROW, 0, WD_LAST_CELL);
}

static inline uint64_t wd_index_key(uint32_t row, uint32_t column) { return (uint64_t)row << 32 | column; }

static inline uint64_t wd_index_key_at(const wd_index *index, uint32_t at)
{
    const wd_index_entry *entry = (const wd_index_entry *)index->entries.items + at;
    return wd_index_key(entry->row, entry->column);
}

/// The first entry whose key is at least this, or the count. Quick if that is at `hint` or a little after it.
uint32_t wd_index_seek(const wd_index *index, uint64_t key, uint32_t hint);

/// Goes through the entries in and just around a box.
typedef struct wd_index_walk {
    uint32_t at, last_row, first_column, last_column;
} wd_index_walk;

wd_index_walk wd_index_begin(const wd_index *index, vec low, vec high);
/// Gives the next entry's item, or returns false.
bool wd_index_next(const wd_index *index, wd_index_walk *walk, uint32_t *item);
