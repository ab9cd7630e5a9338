#include "crowd/index.h"

#include "base/status.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 11, GROUP = 4 };

typedef struct digit {
    bool of_row;
    uint32_t shift, mask;
} digit;

// Both loops read a group before they write any of it, since a processor may hold back reads until it knows where the
// writes before them go.
static inline void read_digits(const wd_index_entry *from, digit by, uint32_t *digits)
{
    for (size_t i = 0; i < GROUP; i++) digits[i] = (by.of_row ? from[i].row : from[i].column) >> by.shift & by.mask;
}

// The count is whole groups.
static inline void sort_by_digit(const wd_index_entry *from, wd_index_entry *to, size_t count, digit by)
{
    uint32_t starts[1 << MOST_DIGIT_BITS], digits[GROUP], places[GROUP];
    memset(starts, 0, (by.mask + 1) * sizeof *starts);
    for (size_t at = 0; at < count; at += GROUP) {
        read_digits(from + at, by, digits);
        for (size_t i = 0; i < GROUP; i++) starts[digits[i]]++;
    }
    for (uint32_t value = 0, sum = 0; value <= by.mask; value++) {
        sum += starts[value];
        starts[value] = sum - starts[value];
    }
    for (size_t at = 0; at < count; at += GROUP) {
        wd_index_entry group[GROUP];
        for (size_t i = 0; i < GROUP; i++) group[i] = from[at + i];
        read_digits(group, by, digits);
        for (size_t i = 0; i < GROUP; i++) places[i] = starts[digits[i]]++;
        for (size_t i = 0; i < GROUP; i++) to[places[i]] = group[i];
    }
}

// A stable radix sort by the row or the column, in as few passes as its largest value needs.
static inline void sort_by(wd_index *index, size_t count, bool by_row, uint32_t largest)
{
    uint32_t bits = largest ? wd_highest_bit(largest) + 1 : 0, passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    for (uint32_t pass = 0; pass < passes; pass++) {
        uint32_t width = (bits + passes - 1) / passes;
        sort_by_digit(index->entries.items, index->spare.items, count,
                      (digit){by_row, pass * width, (1U << width) - 1});
        wd_array sorted = index->spare;
        index->spare = index->entries;
        index->entries = sorted;
    }
}

static void find_bounds(const vec *points, uint32_t count, vec *low, vec *high)
{
    vec lows[2] = {points[0], points[count - 1]}, highs[2] = {lows[0], lows[1]}; // Two, so that neither waits.
    for (uint32_t at = 0; at + 1 < count; at += 2) {
        for (uint32_t i = 0; i < 2; i++) {
            lows[i] = (vec){lesser(lows[i].x, points[at + i].x), lesser(lows[i].y, points[at + i].y)};
            highs[i] = (vec){greater(highs[i].x, points[at + i].x), greater(highs[i].y, points[at + i].y)};
        }
    }
    *low = (vec){lesser(lows[0].x, lows[1].x), lesser(lows[0].y, lows[1].y)};
    *high = (vec){greater(highs[0].x, highs[1].x), greater(highs[0].y, highs[1].y)};
}

wend_status wd_index_build(wd_heap *heap, wd_index *index, const vec *points, uint32_t count, double row_height)
{
    index->entries.count = 0;
    size_t padded = ((size_t)count + GROUP - 1) / GROUP * GROUP;
    WD_TRY(wd_array_reserve(heap, &index->entries, sizeof(wd_index_entry), padded));
    WD_TRY(wd_array_reserve(heap, &index->spare, sizeof(wd_index_entry), padded));
    vec low = {0, 0}, high = low;
    if (count > 0) find_bounds(points, count, &low, &high);
    index->origin = low;
    index->per_row = 1 / row_height;
    const wd_index_entry last = {wd_index_column(index, high.x), wd_index_row(index, high.y), 0};
    wd_index_entry *entries = index->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (wd_index_entry){wd_index_column(index, points[i].x), wd_index_row(index, points[i].y), i};
    for (size_t i = count; i < padded; i++) entries[i] = last; // They stay at the end.
    sort_by(index, padded, false, last.column);
    sort_by(index, padded, true, last.row);
    index->entries.count = count;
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
