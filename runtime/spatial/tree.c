#include "spatial/tree.h"

#include "base/status.h"

// Small, because it is moved many times.
typedef struct centre {
    double along[2];
    size_t item;
} centre;
_Static_assert(sizeof(centre) <= sizeof(wd_summary), "they are sorted in the room for the nodes");

// Puts the least `half` first. The pivots are scattered, so that no likely order of the items makes it slow.
static void split(centre *list, size_t count, size_t half, size_t axis)
{
    uint64_t dice = count;
    for (size_t low = 0, high = count; high - low > 1;) {
        dice = dice * 6364136223846793005U + 1442695040888963407U;
        const double pivot = list[low + ((dice >> 32) * (high - low) >> 32)].along[axis];
        size_t end = low;
        for (int takes_equals = 0; takes_equals <= 1 && (!takes_equals || end == low); takes_equals++) {
            for (size_t at = low; at < high; at++) { // Without a branch, which could not be predicted.
                const centre one = list[at];
                list[at] = list[end];
                list[end] = one;
                end += (size_t)(takes_equals ? one.along[axis] <= pivot : one.along[axis] < pivot);
            }
            if (takes_equals && half <= end) return;
        }
        if (half == end) return;
        *(half < end ? &high : &low) = end;
    }
}

static size_t longer_axis(const centre *list, size_t count)
{
    wd_bounds all = WD_NOWHERE;
    for (size_t at = 0; at < count; at++) {
        vec point = {list[at].along[0], list[at].along[1]};
        all = wd_bounds_union(all, (wd_bounds){point, point});
    }
    return all.high.y - all.low.y > all.high.x - all.low.x;
}

static void sort_items(wd_tree *tree)
{
    wd_summary *items = tree->items.items;
    centre *list = tree->nodes.items;
    const size_t count = tree->items.count;
    for (size_t at = 0; at < count; at++) {
        vec twice = vec_add(vec_within_limits(items[at].bounds.low), vec_within_limits(items[at].bounds.high));
        list[at] = (centre){{twice.x, twice.y}, at};
    }
    for (size_t half = (size_t)tree->leaves * WD_LEAF / 2; half >= WD_LEAF; half /= 2) {
        for (size_t begin = 0; begin + half < count; begin += 2 * half) {
            size_t length = count - begin < 2 * half ? count - begin : 2 * half;
            split(list + begin, length, half, longer_axis(list + begin, length));
        }
    }
    for (size_t start = 0; start < count; start++) { // Round each cycle of the new order.
        const wd_summary held = items[start];
        size_t at = start;
        for (size_t from; (from = list[at].item) != start && from != at; at = from) {
            items[at] = items[from];
            list[at].item = at;
        }
        items[at] = held;
        list[at].item = at;
    }
}

wend_status wd_tree_build(wd_heap *heap, wd_tree *tree)
{
    for (tree->leaves = 1; (size_t)tree->leaves * WD_LEAF < tree->items.count;) tree->leaves *= 2;
    size_t for_sorting = tree->items.count * sizeof(centre) / sizeof(wd_summary) + 1, nodes = 2 * (size_t)tree->leaves;
    WD_TRY(wd_array_reserve(heap, &tree->nodes, sizeof(wd_summary), nodes > for_sorting ? nodes : for_sorting));
    sort_items(tree);
    wd_tree_refit(tree);
    return WEND_OK;
}

static inline wd_summary sum_of(const wd_summary *list, size_t begin, size_t end)
{
    wd_summary sum = WD_NOTHING;
    for (size_t at = begin; at < end; at++) {
        sum.bounds = wd_bounds_union(sum.bounds, list[at].bounds);
        sum.any_tags |= list[at].any_tags;
        sum.all_tags &= list[at].all_tags;
        sum.first = list[at].first < sum.first ? list[at].first : sum.first;
    }
    return sum;
}

static void refit_node(wd_tree *tree, size_t node)
{
    wd_summary *nodes = tree->nodes.items;
    size_t begin = (node - tree->leaves) * WD_LEAF, count = tree->items.count;
    nodes[node] = node < tree->leaves
                      ? sum_of(nodes, 2 * node, 2 * node + 2)
                      : sum_of(tree->items.items, begin, begin + WD_LEAF < count ? begin + WD_LEAF : count);
}

void wd_tree_refit(wd_tree *tree)
{
    for (size_t node = 2 * (size_t)tree->leaves - 1; node > 0; node--) refit_node(tree, node);
}

void wd_tree_refit_item(wd_tree *tree, uint32_t at)
{
    for (size_t node = tree->leaves + at / WD_LEAF; node > 0; node /= 2) refit_node(tree, node);
}

double wd_tree_spread(const wd_tree *tree)
{
    double sum = 0;
    for (size_t leaf = 0; leaf * WD_LEAF < tree->items.count; leaf++) {
        const wd_bounds *bounds = &WD_ITEMS(wd_summary, tree->nodes)[tree->leaves + leaf].bounds;
        sum += greater(bounds->high.x - bounds->low.x, 0) + greater(bounds->high.y - bounds->low.y, 0);
    }
    return sum;
}
