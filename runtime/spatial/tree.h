// A tree of boxes, halved along the longer side at each level. A node also sums up the tags below it, so a search
// passes over an army of the wrong side at once.
#pragma once

#include "base/bounds.h"
#include "base/heap.h"

/// An item, or all the items below a node.
typedef struct wd_summary {
    wd_bounds bounds;
    uint64_t any_tags, all_tags;
    uint32_t first; ///< An item's own number; for a node, the least.
} wd_summary;

#define WD_NOTHING ((wd_summary){WD_NOWHERE, 0, UINT64_MAX, UINT32_MAX})
enum { WD_LEAF = 8, WD_DEEPEST = 32 };

typedef struct wd_tree {
    wd_array items, nodes; ///< Of wd_summary. The root is node 1, and the children of node n are 2n and 2n + 1.
    uint32_t leaves;       ///< A power of two. They are the last nodes, and each has WD_LEAF items in a row.
} wd_tree;

/// Sorts the items, and makes the nodes.
wend_status wd_tree_build(wd_heap *heap, wd_tree *tree);
/// After items have changed in place.
void wd_tree_refit(wd_tree *tree);
void wd_tree_refit_item(wd_tree *tree, uint32_t at);
/// The sum of the leaves' sides, which grows as items drift apart.
double wd_tree_spread(const wd_tree *tree);

/// Whether a search need look at an item, or below a node.
typedef bool wd_tree_test(void *search, const wd_summary *summary);
typedef void wd_tree_visit(void *search, const wd_summary *item);

/// Visits the items that pass the test, roughly from the point outwards, so that a search can narrow as it goes. It is
/// inline, so that each use gets code of its own.
static inline void wd_tree_search(const wd_tree *tree, vec from, void *search, wd_tree_test *test, wd_tree_visit *visit)
{
    const wd_summary *nodes = tree->nodes.items, *items = tree->items.items;
    const wd_bounds point = {from, from};
    size_t stack[WD_DEEPEST] = {1};
    for (size_t depth = tree->items.count > 0; depth > 0;) {
        size_t node = stack[--depth];
        if (nodes[node].first == UINT32_MAX || !test(search, &nodes[node])) continue;
        if (node < tree->leaves) {
            const wd_summary *pair = &nodes[2 * node];
            double left = wd_bounds_square(pair[0].bounds, point), right = wd_bounds_square(pair[1].bounds, point);
            size_t nearer = 2 * node + (right < left || (right == left && pair[1].first < pair[0].first));
            stack[depth++] = nearer ^ 1;
            stack[depth++] = nearer;
            continue;
        }
        size_t at = (node - tree->leaves) * WD_LEAF;
        for (size_t end = at + WD_LEAF < tree->items.count ? at + WD_LEAF : tree->items.count; at < end; at++)
            if (items[at].first != UINT32_MAX && test(search, &items[at])) visit(search, &items[at]);
    }
}
