// Finding the agents in an area. All of it is a cache: the answer is the same with the index or without.
#pragma once

#include "agents/store.h"
#include "spatial/index.h"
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
    double largest;   ///< Radius in it, or negative until that is needed.
    wd_array matches, ids;
} wd_finder;

/// An area and a filter on tags.
#define WD_REGION(F)                                                                                                   \
    F(vec, low, 0, WD_WITHIN(WEND_MAX_COORDINATE)) /* A box; a circle's centre, twice. */                              \
    F(vec, high, 0, WD_FINITE)                                                                                         \
    F(double, radius, 0, WD_RANGE(-1, INFINITY)) /* -1 for a box. */                                                   \
    F(uint64_t, tags, 0, WD_ANY)                 /* An agent needs one of these, unless there are none. */             \
    F(uint64_t, zone, 0, WD_UP_TO(UINT32_MAX))   /* Its id, if it is one. */
WD_RECORD(wd_region, WD_REGION)

wend_status wd_make_region(const wend_area *area, wd_region *out);
/// Leaves the region's agents in `matches`, in any order, with keys of 0.
wend_status wd_gather(wd_store *store, wd_finder *finder, const wd_region *region);
/// The same for those whose discs meet it.
wend_status wd_gather_touching(wd_store *store, wd_finder *finder, const wd_region *region);
/// Keeps the first `limit` matches, by key and then slot, in order.
void wd_sort_matches(wd_array *matches, size_t limit);
void wd_finder_free(wd_heap *heap, wd_finder *finder);
