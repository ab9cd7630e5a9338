// The marches of a world, as state.
#include "group/march.h"

#define END_STRIDE 2.0 // Spacings, over which a trail's direction at each end is taken.

void wd_measure_march(wd_march *march) { wd_measure_trail(&march->trail, march->repeats, END_STRIDE * march->spacing); }

void wd_free_march(wd_heap *heap, wd_march *march) { WD_FREE_ARRAYS(heap, &march->marchers, &march->trail.bends); }

void wd_free_marches(wd_heap *heap, wd_array *marches)
{
    for (size_t i = 0; i < marches->count; i++) wd_free_march(heap, WD_ITEMS(wd_march, *marches) + i);
    WD_FREE_ARRAYS(heap, marches);
}

// One list of each march, all in one table, with their lengths in another.
static void walk_lists(wd_walk *walk, wd_array *marches, const char *lengths, const char *table,
                       const wd_schema *schema, size_t offset)
{
    wd_open_table(walk, lengths, WD_VALUES(uint32_t, count, 0, WD_ANY));
    for (size_t i = 0; i < marches->count; i++) {
        wd_array *list = (wd_array *)((char *)(WD_ITEMS(wd_march, *marches) + i) + offset);
        uint32_t count = (uint32_t)list->count;
        wd_walk_rows(walk, &count, 1);
        list->count = count;
    }
    size_t left = wd_open_table(walk, table, schema);
    for (size_t i = 0; i < marches->count; i++) {
        wd_array *list = (wd_array *)((char *)(WD_ITEMS(wd_march, *marches) + i) + offset);
        size_t count = list->count;
        if (wd_is_reading(walk)) {
            list->count = 0;
            if (!wd_walk_on(walk, wd_sound_if(count > 0 && count <= left)) ||
                !wd_walk_on(walk, wd_array_reserve(walk->heap, list, schema->size, count)))
                continue;
            list->count = count;
            left -= count;
        }
        wd_walk_rows(walk, list->items, count);
    }
}

static wend_status check_march(wd_march *march)
{
    wd_measure_march(march);
    const wd_trail *trail = &march->trail;
    WD_REQUIRE(trail->length > 0 && march->repeats == (trail->lap > 0));
    return wd_sound_if(march->path_points < trail->bends.count && (march->path_points > 0 || !march->repeats));
}

void wd_walk_marches(wd_walk *walk, wd_array *marches)
{
    if (!wd_is_reading(walk) && marches->count == 0) return;
    size_t stored = wd_open_table(walk, "march", wd_march_schema());
    if (stored > 0 && wd_walk_on(walk, wd_array_reserve(walk->heap, marches, sizeof(wd_march), stored)))
        while (marches->count < stored) WD_PUSH(wd_march, *marches) = (wd_march){.spacing = 1};
    for (size_t i = 0; i < marches->count; i++) wd_walk_fields(walk, WD_ITEMS(wd_march, *marches) + i);
    walk_lists(walk, marches, "march.marchers", "march.marcher", wd_marcher_schema(), offsetof(wd_march, marchers));
    walk_lists(walk, marches, "march.bends", "march.bend", wd_trail_bend_schema(), offsetof(wd_march, trail.bends));
    for (size_t i = 0; wd_has_read(walk) && i < marches->count; i++)
        wd_walk_on(walk, check_march(WD_ITEMS(wd_march, *marches) + i));
}
