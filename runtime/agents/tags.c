#include "agents/tags.h"

#include "base/exact.h"

#include <string.h>

uint64_t wd_tags_find(const wd_tags *tags, const char *name)
{
    for (uint32_t i = 0; i < tags->count; i++)
        if (strcmp(tags->names[i], name) == 0) return UINT64_C(1) << i;
    return 0;
}

static void shrink_to(wd_tags *tags, wd_heap *heap, uint32_t count)
{
    while (tags->count > count) {
        char *name = tags->names[--tags->count];
        wd_free(heap, name, strlen(name) + 1);
    }
}

static wend_status add_one(wd_tags *tags, wd_heap *heap, const char *name)
{
    if (!name || !*name) return WEND_BAD_TAG;
    if (wd_tags_find(tags, name)) return WEND_OK;
    if (tags->count == WEND_MAX_TAGS) return WEND_TOO_MANY_TAGS;
    size_t size = strlen(name) + 1;
    char *copy = wd_resize(heap, NULL, 0, size);
    if (!copy) return WEND_NO_MEMORY;
    tags->names[tags->count++] = memcpy(copy, name, size);
    return WEND_OK;
}

wend_status wd_tags_add(wd_tags *tags, wd_heap *heap, const char *const *names, size_t count, uint64_t *bits)
{
    uint32_t before = tags->count;
    *bits = 0;
    for (size_t i = 0; i < count; i++) {
        wend_status status = add_one(tags, heap, names[i]);
        if (status != WEND_OK) {
            shrink_to(tags, heap, before);
            return status;
        }
        *bits |= wd_tags_find(tags, names[i]);
    }
    return WEND_OK;
}

void wd_tags_assign(wd_tags *tags, uint64_t *held, uint64_t bits)
{
    for (uint64_t gained = bits & ~*held; gained; gained &= gained - 1) tags->holders[wd_lowest_bit(gained)]++;
    for (uint64_t lost = *held & ~bits; lost; lost &= lost - 1) tags->holders[wd_lowest_bit(lost)]--;
    *held = bits;
}

void wd_tags_free(wd_tags *tags, wd_heap *heap) { shrink_to(tags, heap, 0); }

size_t wd_tags_names(const wd_tags *tags, uint64_t bits, const char **out)
{
    size_t count = 0;
    for (; bits; bits &= bits - 1) out[count++] = tags->names[wd_lowest_bit(bits)];
    return count;
}
