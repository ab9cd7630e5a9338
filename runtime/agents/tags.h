// The names of a world's tags. Each has one bit, given out in order of first use.
#pragma once

#include "base/heap.h"

typedef struct wd_tags {
    uint32_t count;
    uint32_t on_trial;          ///< The last so many are new since the last tick, and only agents have used them.
    char *names[WEND_MAX_TAGS]; ///< Those beyond the count are forgotten, but a host may still point at them.
    uint32_t holders[WEND_MAX_TAGS];
} wd_tags;

/// 0 for a name that was never used.
uint64_t wd_tags_find(const wd_tags *tags, const char *name);
/// Adds the names that are new, all or none, and gives the bits of all.
wend_status wd_tags_add(wd_tags *tags, wd_heap *heap, const char *const *names, size_t count, uint64_t *bits);
/// Sets an agent's bits, and keeps the counts of holders.
void wd_tags_assign(wd_tags *tags, uint64_t *held, uint64_t bits);

/// As wd_tags_assign, to flip one tag. A name that is added and unused again before the next tick is forgotten.
wend_status wd_tags_flip(wd_tags *tags, wd_heap *heap, uint64_t *held, const char *name, uint64_t *bit);
void wd_tags_free(wd_tags *tags, wd_heap *heap);
/// Returns how many names it wrote.
size_t wd_tags_names(const wd_tags *tags, uint64_t bits, const char **out);

/// Whether all these bits stand for tags that have names.
static inline bool wd_are_tags(const wd_tags *tags, uint64_t bits)
{
    return tags->count == WEND_MAX_TAGS || bits >> tags->count == 0;
}
