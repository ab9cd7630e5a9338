#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *system_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

wd_heap wd_heap_make(const wend_allocator *allocator)
{
    return (wd_heap){allocator && allocator->resize ? *allocator : (wend_allocator){system_resize, NULL}, 0};
}

void *wd_resize(wd_heap *heap, void *block, size_t old_size, size_t new_size)
{
    void *moved = heap->allocator.resize(heap->allocator.context, block, old_size, new_size);
    if (moved) heap->bytes += new_size - old_size;
    return moved;
}

void *wd_allocate_zeroed(wd_heap *heap, size_t size)
{
    void *block = wd_resize(heap, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void wd_free(wd_heap *heap, void *block, size_t size)
{
    if (!block) return;
    heap->bytes -= size; // First, because the heap itself may live in the block.
    heap->allocator.resize(heap->allocator.context, block, size, 0);
}

wend_status wd_array_reserve(wd_heap *heap, wd_array *array, size_t item_size, size_t more)
{
    if (more <= array->capacity - array->count) return WEND_OK;
    if (more > SIZE_MAX / 4 / item_size - array->count) return WEND_NO_MEMORY;
    size_t capacity = array->capacity + array->capacity / 2 + 16;
    if (capacity < array->count + more) capacity = array->count + more;
    void *items = wd_resize(heap, array->items, array->bytes, capacity * item_size);
    if (!items) return WEND_NO_MEMORY;
    *array = (wd_array){items, array->count, capacity, capacity * item_size};
    return WEND_OK;
}

void wd_free_each(wd_heap *heap, wd_array *const *arrays)
{
    for (; *arrays; **arrays++ = (wd_array){0}) wd_free(heap, (*arrays)->items, (*arrays)->bytes);
}

static size_t padding_of(const void *block) { return (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE; }

void *wd_aligned_start(const wd_aligned *memory)
{
    return memory->block ? (char *)memory->block + padding_of(memory->block) : NULL;
}

size_t wd_aligned_bytes(const wd_aligned *memory) { return memory->block ? memory->size + CACHE_LINE : 0; }

wend_status wd_aligned_grow(wd_heap *heap, wd_aligned *memory, size_t size)
{
    if (size <= memory->size) return WEND_OK;
    size_t old_padding = padding_of(memory->block);
    char *block = wd_resize(heap, memory->block, wd_aligned_bytes(memory), size + CACHE_LINE);
    if (!block) return WEND_NO_MEMORY;
    if (padding_of(block) != old_padding) memmove(block + padding_of(block), block + old_padding, memory->size);
    *memory = (wd_aligned){block, size};
    return WEND_OK;
}

void wd_aligned_free(wd_heap *heap, wd_aligned *memory)
{
    wd_free(heap, memory->block, wd_aligned_bytes(memory));
    *memory = (wd_aligned){0};
}
