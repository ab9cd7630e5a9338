// A binary heap of words: an estimate's bits, which order as it does, and then a number of the search's own.
#pragma once

#include "base/heap.h"

#include <string.h>

static inline uint64_t wd_open_key(double estimate)
{
    uint32_t bits;
    memcpy(&bits, &(float){(float)estimate}, sizeof bits);
    return (uint64_t)bits << 32;
}

static inline void wd_open_rise(uint64_t *heap, size_t at, uint64_t entry)
{
    for (; at > 0 && entry < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

/// There must be room.
static inline void wd_open_push(wd_array *list, uint64_t entry) { wd_open_rise(list->items, list->count++, entry); }

static inline uint64_t wd_open_pop(wd_array *list)
{
    uint64_t *heap = list->items, best = heap[0];
    size_t count = --list->count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += (heap[child + 1] < heap[child]) & (child + 1 < count);
        heap[at] = heap[child];
    }
    wd_open_rise(heap, at, heap[count]);
    return best;
}
