// A heap sort, because qsort may allocate, and a search. They are inline, so that each use gets code of its own.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef bool wd_precedes(const void *a, const void *b);

static inline void wd_swap_bytes(char *a, char *b, size_t size)
{
    char held[32];
    for (size_t some; size > 0; size -= some, a += some, b += some) {
        some = size < sizeof held ? size : sizeof held;
        memcpy(held, a, some);
        memcpy(a, b, some);
        memcpy(b, held, some);
    }
}

static inline void wd_sink(char *heap, size_t count, size_t root, size_t size, wd_precedes *precedes)
{
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        if (child + 1 < count && precedes(heap + child * size, heap + (child + 1) * size)) child++;
        if (!precedes(heap + root * size, heap + child * size)) break;
        wd_swap_bytes(heap + root * size, heap + child * size, size);
    }
}

/// Puts the least `kept` of the items first, in order.
static inline void wd_sort(void *items, size_t count, size_t kept, size_t size, wd_precedes *precedes)
{
    char *list = items;
    size_t sorted = 1;
    while (sorted < count && precedes(list + (sorted - 1) * size, list + sorted * size)) sorted++;
    if (sorted >= count || kept == 0) return;
    for (size_t root = kept / 2; root-- > 0;) wd_sink(list, kept, root, size, precedes);
    for (size_t i = kept; i < count; i++) {
        if (!precedes(list + i * size, list)) continue;
        wd_swap_bytes(list, list + i * size, size);
        wd_sink(list, kept, 0, size, precedes);
    }
    while (--kept > 0) {
        wd_swap_bytes(list, list + kept * size, size);
        wd_sink(list, kept, 0, size, precedes);
    }
}

/// The first of some sorted records whose key, at that offset, is at least `key`; or their count.
static inline size_t wd_seek_key(const void *records, size_t count, size_t size, size_t offset, uint64_t key)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool is_before = *(const uint64_t *)((const char *)records + middle * size + offset) < key;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}
