#include "base/pool.h"

#include <string.h>

wend_status wd_pool_reserve(wd_heap *heap, wd_pool *pool, size_t size, size_t count)
{
    if (pool->first_free && count == 1) return WEND_OK;
    return pool->records.count + count <= UINT32_MAX ? wd_array_reserve(heap, &pool->records, size, count)
                                                     : WEND_NO_MEMORY;
}

uint32_t wd_pool_take(wd_pool *pool, size_t size)
{
    uint32_t index = pool->first_free;
    if (index)
        memcpy(&pool->first_free, wd_pool_at(pool, size, index), sizeof index);
    else
        index = (uint32_t)++pool->records.count;
    memset(wd_pool_at(pool, size, index), 0, size);
    return index;
}

void wd_pool_give(wd_pool *pool, size_t size, uint32_t index)
{
    memcpy(wd_pool_at(pool, size, index), &pool->first_free, sizeof index);
    pool->first_free = index;
}
