// Fixed-size records named by index, for what few agents have. Index 0 means none.
#pragma once

#include "base/heap.h"

typedef struct wd_pool {
    wd_array records;
    uint32_t first_free; ///< A free record starts with the index of the next.
} wd_pool;

static inline void *wd_pool_at(const wd_pool *pool, size_t size, uint32_t index)
{
    return (char *)pool->records.items + (index - 1) * size;
}

/// After this, `count` calls of wd_pool_take cannot fail.
wend_status wd_pool_reserve(wd_heap *heap, wd_pool *pool, size_t size, size_t count);
/// The record is zeroed.
uint32_t wd_pool_take(wd_pool *pool, size_t size);
void wd_pool_give(wd_pool *pool, size_t size, uint32_t index);
