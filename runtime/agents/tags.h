// The names of a world's tags. Each has one bit, given out in order of first use.
#pragma once

#include "base/heap.h"

typedef struct wd_tags {
    uint32_t count;
    char *names[WEND_MAX_TAGS];
    uint32_t holders[WEND_MAX_TAGS];
} wd_tags;

/// 0 for a name that was never used.
uint64_t wd_tags_find(const wd_tags *tags, const char *name);
/// Adds the names that are new, all or none, and gives the bits of all.
wend_status wd_tags_add(wd_tags *tags, wd_heap *heap, const char *const *names, size_t count, uint64_t *bits);
/// Sets an agent's bits, and keeps the counts of holders.
void wd_tags_assign(wd_tags *tags, uint64_t *held, uint64_t bits);

void wd_tags_free(wd_tags *tags, wd_heap *heap);
/// Returns how many names it wrote.
size_t wd_tags_names(const wd_tags *tags, uint64_t bits, const char **out);

/// Whether all these bits stand for tags that have names.
static inline bool wd_are_tags(const wd_tags *tags, uint64_t bits)
{
    return tags->count == WEND_MAX_TAGS || bits >> tags->count == 0;
}
