// Finding the agents in an area. All of it is a cache: the answer is the same with the index or without.
#pragma once

#include "spatial/index.h"
#include "agents/store.h"
#include "wend/query.h"

typedef struct wd_match {
    double key;
    uint32_t slot;
} wd_match;

typedef struct wd_finder {
    wd_index index;
    wd_array points;  ///< Of vec, by slot: the agents that are in the index.
    uint64_t tick;    ///< When it was built,
    uint64_t removed; ///< and how many slots had been closed up.
    uint64_t looks;   ///< At agents that are not in it, since then.
    wd_array matches, ids;
} wd_finder;

/// An area and a filter on tags, without padding.
typedef struct wd_region {
    vec low, high; ///< A box; a circle's centre, twice.
    double radius; ///< Negative for a box.
    uint64_t tags; ///< It needs one of these, unless there are none.
} wd_region;

wend_status wd_make_region(const wend_area *area, wd_region *out);
/// Leaves the region's agents in `matches`, in any order, with keys of 0.
wend_status wd_gather(wd_store *store, wd_finder *finder, const wd_region *region);
/// Keeps the first `limit` matches, by key and then slot, in order.
void wd_sort_matches(wd_array *matches, size_t limit);
void wd_finder_free(wd_heap *heap, wd_finder *finder);
