// Finding agents. The answer is the same with the index or without.
#pragma once

#include "spatial/forest.h"
#include "wend/query.h"

typedef struct wd_match {
    double key;
    uint32_t slot;
} wd_match;

typedef struct wd_finder {
    wd_forest forest;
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

/// A region, and what else an agent needs.
typedef struct wd_wanted {
    wd_region region;
    uint64_t all_tags, no_tags;
    uint32_t except; ///< A slot, or WD_NO_SLOT.
    bool by_disc;    ///< Its disc need only meet the region.
    vec centre;
    bool by_distance; ///< From the centre. The keys of its matches are the squares of that, and otherwise 0.
    size_t limit;     ///< If not 0, only so many are needed: the first by key, and then by slot.
} wd_wanted;

wend_status wd_make_region(const wend_area *area, wd_region *out);
bool wd_region_contains(const wd_region *region, vec point);
/// Leaves them in `matches`, in any order.
wend_status wd_gather_wanted(wd_store *store, wd_finder *finder, const wd_wanted *wanted);
/// The same for all of a region's agents.
wend_status wd_gather(wd_store *store, wd_finder *finder, const wd_region *region);
/// Keeps the first `limit` matches, by key and then slot, in order.
void wd_sort_matches(wd_array *matches, size_t limit);
void wd_finder_free(wd_heap *heap, wd_finder *finder);
