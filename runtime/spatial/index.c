#include "spatial/index.h"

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
