#include "crowd/index.h"

#include "base/status.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 11 };

// A stable radix sort by the row or the column, in as few passes as its largest value needs.
static void sort_by(wd_index *index, bool by_row, uint32_t largest)
{
    uint32_t bits = largest ? wd_highest_bit(largest) + 1 : 0, passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    for (uint32_t pass = 0; pass < passes; pass++) {
        uint32_t width = (bits + passes - 1) / passes, shift = pass * width, mask = (1U << width) - 1;
        uint32_t starts[1 << MOST_DIGIT_BITS];
        memset(starts, 0, (mask + 1) * sizeof *starts);
        const wd_index_entry *from = index->entries.items;
        wd_index_entry *to = index->spare.items;
        size_t count = index->entries.count;
        for (size_t i = 0; i < count; i++) starts[(by_row ? from[i].row : from[i].column) >> shift & mask]++;
        for (uint32_t digit = 0, sum = 0; digit <= mask; digit++) {
            sum += starts[digit];
            starts[digit] = sum - starts[digit];
        }
        for (size_t i = 0; i < count; i++)
            to[starts[(by_row ? from[i].row : from[i].column) >> shift & mask]++] = from[i];
        wd_array sorted = {to, count, index->spare.capacity};
        index->spare = (wd_array){index->entries.items, 0, index->entries.capacity};
        index->entries = sorted;
    }
}

wend_status wd_index_build(wd_heap *heap, wd_index *index, const vec *points, uint32_t count, double row_height)
{
    index->entries.count = 0;
    WD_TRY(wd_array_reserve(heap, &index->entries, sizeof(wd_index_entry), count));
    WD_TRY(wd_array_reserve(heap, &index->spare, sizeof(wd_index_entry), count));
    vec low = count ? points[0] : (vec){0, 0}, high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = (vec){lesser(low.x, points[i].x), lesser(low.y, points[i].y)};
        high = (vec){greater(high.x, points[i].x), greater(high.y, points[i].y)};
    }
    index->origin = low;
    index->per_row = 1 / row_height;
    wd_index_entry *entries = index->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (wd_index_entry){wd_index_column(index, points[i].x), wd_index_row(index, points[i].y), i};
    index->entries.count = count;
    sort_by(index, false, wd_index_column(index, high.x));
    sort_by(index, true, wd_index_row(index, high.y));
    return WEND_OK;
}

void wd_index_free(wd_heap *heap, wd_index *index)
{
    wd_array_free(heap, &index->entries, sizeof(wd_index_entry));
    wd_array_free(heap, &index->spare, sizeof(wd_index_entry));
}

uint32_t wd_index_seek(const wd_index *index, uint64_t key, uint32_t hint)
{
    uint32_t count = (uint32_t)index->entries.count;
    uint32_t low = hint > 0 && hint <= count && wd_index_key_at(index, hint - 1) < key ? hint : 0, span = 16;
    for (; span <= count - low && wd_index_key_at(index, low + span - 1) < key; span *= 2) low += span;
    for (span /= 2; span > 0; span /= 2) // Without a branch on the keys, which could not be predicted.
        if (span <= count - low) low += span * (wd_index_key_at(index, low + span - 1) < key);
    return low;
}

wd_index_walk wd_index_begin(const wd_index *index, vec low, vec high)
{
    uint32_t first_column = wd_index_column(index, low.x);
    return (wd_index_walk){wd_index_seek(index, wd_index_key(wd_index_row(index, low.y), first_column), 0),
                           wd_index_row(index, high.y), first_column, wd_index_column(index, high.x)};
}

bool wd_index_next(const wd_index *index, wd_index_walk *walk, uint32_t *item)
{
    while (walk->at < index->entries.count) {
        const wd_index_entry *entry = (const wd_index_entry *)index->entries.items + walk->at;
        if (entry->row > walk->last_row) break;
        if (entry->column >= walk->first_column && entry->column <= walk->last_column) {
            walk->at++;
            *item = entry->item;
            return true;
        }
        uint32_t row = entry->row + (entry->column > walk->last_column);
        walk->at = wd_index_seek(index, wd_index_key(row, walk->first_column), walk->at);
    }
    return false;
}
