// The index that questions about agents use. It is a cache, made only once that is cheaper than looking at everyone.
// An agent that changes between ticks leaves its tree for a small one, and small trees merge into larger ones, so a
// change costs by the logarithm of the agents. After a tick the trees keep their shape for as long as that fits.
#pragma once

#include "agents/store.h"
#include "spatial/tree.h"

enum { WD_TREES = 12 };

typedef struct wd_forest {
    wd_tree trees[WD_TREES]; ///< Each may hold four times as many as the one before. Items are numbered by slot.
    wd_array places;         ///< Of uint32_t, by slot: the tree and the place in it. Empty while there is no index.
    bool is_fresh;
    uint64_t tick;    ///< Of the last question,
    uint64_t removed; ///< and how many slots had been closed up.
    double wasted;    ///< Looks at agents since it was fresh, which it would have spared. Questions add to that.
    double spread;    ///< Of its trees, when they were planted.
    double largest;   ///< No radius is larger. Negative until that is needed.
} wd_forest;

/// Comes before each question. False if that should look at everyone, as it also must with no memory for an index.
bool wd_forest_prepare(wd_store *store, wd_forest *forest);
double wd_largest_radius(const wd_store *store, wd_forest *forest);
void wd_forest_free(wd_heap *heap, wd_forest *forest);

static inline wd_summary wd_summary_of(const wd_store *store, uint32_t slot, vec position)
{
    uint64_t tags = wd_tags_of(store, slot);
    return store->drive[slot].despawned ? WD_NOTHING : (wd_summary){{position, position}, tags, tags, slot};
}
