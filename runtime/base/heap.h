// Counted allocation through the host's allocator, and growable arrays on top of it.
#pragma once

#include "wend/base.h"

typedef struct wd_heap {
    wend_allocator allocator;
    size_t bytes;
} wd_heap;

/// `allocator` may be NULL or all zero.
wd_heap wd_heap_make(const wend_allocator *allocator);
/// NULL on failure, with the block as it was.
void *wd_resize(wd_heap *heap, void *block, size_t old_size, size_t new_size);
void *wd_allocate_zeroed(wd_heap *heap, size_t size);
void wd_free(wd_heap *heap, void *block, size_t size);

typedef struct wd_array {
    void *items;
    size_t count, capacity, bytes;
} wd_array;

/// Makes room for `more` items beyond the count.
wend_status wd_array_reserve(wd_heap *heap, wd_array *array, size_t item_size, size_t more);
/// The list ends with NULL.
void wd_free_each(wd_heap *heap, wd_array *const *arrays);
#define WD_FREE_ARRAYS(heap, ...) wd_free_each(heap, (wd_array *const[]){__VA_ARGS__, NULL})

#define WD_ITEMS(type, array) ((type *)(array).items)
/// There must be room.
#define WD_PUSH(type, array) (WD_ITEMS(type, array)[(array).count++])

/// Memory that starts on a cache line and keeps its contents as it grows.
typedef struct wd_aligned {
    void *block;
    size_t size;
} wd_aligned;

void *wd_aligned_start(const wd_aligned *memory);
/// As its heap counts it.
size_t wd_aligned_bytes(const wd_aligned *memory);
wend_status wd_aligned_grow(wd_heap *heap, wd_aligned *memory, size_t size);
void wd_aligned_free(wd_heap *heap, wd_aligned *memory);
