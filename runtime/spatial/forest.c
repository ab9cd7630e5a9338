#include "spatial/forest.h"

#include "agents/changes.h"
#include "agents/position.h"
#include "base/status.h"

enum {
    FEWEST_TO_INDEX = 32,
    SCANS_A_REFIT_COSTS = 2,
    SCANS_A_PLANTING_COSTS = 8,
    MOST_SPREAD = 2, ///< Times that of new trees.
    SMALLEST_TREE = 16,
    PLACE_BITS = 28,
};
#define NO_PLACE UINT32_MAX

static wd_summary summary_now(const wd_store *store, uint32_t slot)
{
    return wd_summary_of(store, slot, wd_position_at(store, slot));
}

static double radius_of(const wd_store *store, uint32_t slot)
{
    return wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]);
}

static wd_tree *tree_of(wd_forest *forest, uint32_t place) { return &forest->trees[place >> PLACE_BITS]; }
static uint32_t place_in_tree(uint32_t place) { return place & ((1U << PLACE_BITS) - 1); }
static wd_summary *item_at(wd_forest *forest, uint32_t place)
{
    return WD_ITEMS(wd_summary, tree_of(forest, place)->items) + place_in_tree(place);
}

static double spread_of(const wd_forest *forest)
{
    double sum = 0;
    for (int tree = 0; tree < WD_TREES; tree++) sum += wd_tree_spread(&forest->trees[tree]);
    return sum;
}

static void fell(wd_forest *forest)
{
    for (int tree = 0; tree < WD_TREES; tree++) forest->trees[tree].items.count = 0;
    forest->places.count = 0;
    forest->is_fresh = false;
}

// Empties the smaller trees into the first that has room for them and for `more`.
static wend_status merge(wd_heap *heap, wd_forest *forest, size_t more, uint32_t *into)
{
    size_t count = more + forest->trees[0].items.count;
    for (*into = 0; count > (size_t)SMALLEST_TREE << 2 * *into && *into + 1 < WD_TREES;)
        count += forest->trees[++*into].items.count;
    wd_array *merged = &forest->trees[*into].items;
    WD_TRY(wd_array_reserve(heap, merged, sizeof(wd_summary), count - merged->count));
    for (uint32_t tree = *into + 1; tree-- > 0;) {
        const wd_array items = forest->trees[tree].items;
        forest->trees[tree].items.count = 0;
        for (size_t at = 0; at < items.count; at++)
            if (WD_ITEMS(wd_summary, items)[at].first != UINT32_MAX)
                WD_PUSH(wd_summary, *merged) = WD_ITEMS(wd_summary, items)[at];
    }
    return WEND_OK;
}

static void add(const wd_store *store, wd_forest *forest, wd_array *items, uint32_t slot)
{
    WD_ITEMS(uint32_t, forest->places)[slot] = store->drive[slot].despawned ? NO_PLACE : 0;
    if (!store->drive[slot].despawned) WD_PUSH(wd_summary, *items) = summary_now(store, slot);
    if (forest->largest >= 0) forest->largest = greater(forest->largest, radius_of(store, slot));
}

// Takes in the agents that have changed, and those that it does not know.
static wend_status take_in(wd_store *store, wd_forest *forest)
{
    const uint32_t known = (uint32_t)forest->places.count, *touched = store->touched.items;
    WD_TRY(wd_array_reserve(&store->heap, &forest->places, sizeof(uint32_t), store->count - known));
    uint32_t *places = forest->places.items, into;
    for (size_t i = 0; i < store->touched.count; i++) {
        uint32_t place = touched[i] < known ? places[touched[i]] : NO_PLACE;
        if (place == NO_PLACE) continue;
        *item_at(forest, place) = WD_NOTHING;
        wd_tree_refit_item(tree_of(forest, place), place_in_tree(place));
        places[touched[i]] = NO_PLACE;
    }
    WD_TRY(merge(&store->heap, forest, store->touched.count + store->count - known, &into));
    wd_tree *tree = &forest->trees[into];
    for (size_t i = 0; i < store->touched.count; i++)
        if (touched[i] < known && places[touched[i]] == NO_PLACE) add(store, forest, &tree->items, touched[i]);
    for (uint32_t slot = known; slot < store->count; slot++) add(store, forest, &tree->items, slot);
    forest->places.count = store->count;
    store->touched.count = 0;
    WD_TRY(wd_tree_build(&store->heap, tree));
    for (uint32_t at = 0; at < tree->items.count; at++)
        places[WD_ITEMS(wd_summary, tree->items)[at].first] = into << PLACE_BITS | at;
    return WEND_OK;
}

static wend_status plant(wd_store *store, wd_forest *forest)
{
    WD_TRY(wd_array_reserve(&store->heap, &store->touched, sizeof(uint32_t), store->count / 8));
    WD_TRY(take_in(store, forest));
    forest->spread = spread_of(forest);
    return WEND_OK;
}

static bool refit(const wd_store *store, wd_forest *forest)
{
    uint32_t *places = forest->places.items;
    for (uint32_t slot = 0; slot < forest->places.count; slot++) {
        if (places[slot] == NO_PLACE) continue;
        *item_at(forest, places[slot]) = summary_now(store, slot);
        if (store->drive[slot].despawned) places[slot] = NO_PLACE;
    }
    for (int tree = 0; tree < WD_TREES; tree++)
        if (forest->trees[tree].items.count > 0) wd_tree_refit(&forest->trees[tree]);
    return spread_of(forest) <= MOST_SPREAD * forest->spread;
}

static bool refresh(wd_store *store, wd_forest *forest)
{
    store->touched.count = 0;
    forest->largest = -1;
    if (forest->places.count > 0 && forest->wasted >= SCANS_A_REFIT_COSTS * (double)store->count) {
        if (refit(store, forest)) return true;
        fell(forest);
    }
    if (forest->wasted < SCANS_A_PLANTING_COSTS * (double)store->count) return false;
    if (plant(store, forest) == WEND_OK) return true;
    fell(forest);
    forest->wasted = 0;
    return false;
}

bool wd_forest_prepare(wd_store *store, wd_forest *forest)
{
    uint64_t removed = store->next_id - store->count;
    if (removed != forest->removed) fell(forest);
    if (store->tick != forest->tick || (store->has_lost_touch && forest->is_fresh)) forest->is_fresh = false;
    if (store->tick != forest->tick || forest->is_fresh) forest->wasted = 0;
    store->has_lost_touch = false;
    forest->tick = store->tick;
    forest->removed = removed;
    if (store->count < FEWEST_TO_INDEX) return false;
    if (!forest->is_fresh) forest->is_fresh = refresh(store, forest);
    bool has_news = store->touched.count > 0 || forest->places.count < store->count;
    if (forest->is_fresh && has_news && take_in(store, forest) != WEND_OK) fell(forest);
    return forest->is_fresh;
}

double wd_largest_radius(const wd_store *store, wd_forest *forest)
{
    if (forest->largest >= 0) return forest->largest;
    for (uint32_t slot = 0; slot < store->count; slot++)
        forest->largest = greater(forest->largest, radius_of(store, slot));
    return forest->largest;
}

void wd_forest_free(wd_heap *heap, wd_forest *forest)
{
    for (int tree = 0; tree < WD_TREES; tree++)
        WD_FREE_ARRAYS(heap, &forest->trees[tree].items, &forest->trees[tree].nodes);
    WD_FREE_ARRAYS(heap, &forest->places);
}
