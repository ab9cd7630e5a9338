#include "agents/tags.h"

#include "base/exact.h"
#include "base/status.h"

#include <string.h>

uint64_t wd_tags_find(const wd_tags *tags, const char *name)
{
    for (uint32_t i = 0; i < tags->count; i++)
        if (strcmp(tags->names[i], name) == 0) return UINT64_C(1) << i;
    return 0;
}

static void free_name(wd_heap *heap, char *name) { wd_free(heap, name, name ? strlen(name) + 1 : 0); }

static wend_status add_one(wd_tags *tags, wd_heap *heap, const char *name)
{
    if (!name || !*name) return WEND_BAD_TAG;
    if (wd_tags_find(tags, name)) return WEND_OK;
    if (tags->count == WEND_MAX_TAGS) return WEND_TOO_MANY_TAGS;
    uint32_t at = tags->count;
    while (at < WEND_MAX_TAGS - 1 && tags->names[at] && strcmp(tags->names[at], name) != 0) at++;
    char *own = tags->names[at];
    if (!own || strcmp(own, name) != 0) {
        own = wd_resize(heap, NULL, 0, strlen(name) + 1);
        if (!own) return WEND_NO_MEMORY;
        memcpy(own, name, strlen(name) + 1);
        free_name(heap, tags->names[at]); // Only past the limit of names ever used.
    }
    tags->names[at] = tags->names[tags->count];
    tags->names[tags->count++] = own;
    return WEND_OK;
}

wend_status wd_tags_add(wd_tags *tags, wd_heap *heap, const char *const *names, size_t count, uint64_t *bits)
{
    uint32_t before = tags->count;
    *bits = 0;
    for (size_t i = 0; i < count; i++) {
        wend_status status = add_one(tags, heap, names[i]);
        if (status != WEND_OK) {
            tags->count = before;
            return status;
        }
        *bits |= wd_tags_find(tags, names[i]);
    }
    if (*bits && wd_highest_bit(*bits) + tags->on_trial >= before) tags->on_trial = 0;
    return WEND_OK;
}

void wd_tags_assign(wd_tags *tags, uint64_t *held, uint64_t bits)
{
    for (uint64_t gained = bits & ~*held; gained; gained &= gained - 1) tags->holders[wd_lowest_bit(gained)]++;
    for (uint64_t lost = *held & ~bits; lost; lost &= lost - 1) tags->holders[wd_lowest_bit(lost)]--;
    *held = bits;
}

wend_status wd_tags_flip(wd_tags *tags, wd_heap *heap, uint64_t *held, const char *name, uint64_t *bit)
{
    uint32_t before = tags->count;
    WD_TRY(add_one(tags, heap, name));
    tags->on_trial += tags->count - before;
    *bit = wd_tags_find(tags, name);
    wd_tags_assign(tags, held, *held ^ *bit);
    for (; tags->on_trial > 0 && tags->holders[tags->count - 1] == 0; tags->on_trial--) tags->count--;
    return WEND_OK;
}

void wd_tags_free(wd_tags *tags, wd_heap *heap)
{
    for (int at = 0; at < WEND_MAX_TAGS; at++) free_name(heap, tags->names[at]);
}

size_t wd_tags_names(const wd_tags *tags, uint64_t bits, const char **out)
{
    size_t count = 0;
    for (; bits; bits &= bits - 1) out[count++] = tags->names[wd_lowest_bit(bits)];
    return count;
}
