// The hash and the comparison. Both see only the numbers that differ from their defaults, each under the names of its
// table and field. So a new field, or a column that has yet to be used, changes neither.
#include "base/random.h"
#include "state/walk.h"

#include <stdio.h>
#include <stdlib.h>

void wd_open_digest(wd_walk *walk)
{
    uint64_t table = wd_digest(0, walk->name, strlen(walk->name));
    for (uint32_t i = 0; i < walk->schema.count; i++) {
        walk->keys[i] = wd_mix(wd_digest(table, walk->fields[i].name, strlen(walk->fields[i].name)));
        walk->defaults[i] = wd_default_bits(&walk->fields[i]);
    }
}

static inline uint64_t load(const char *number, uint32_t size)
{
    uint64_t bits = 0;
    memcpy(&bits, number, size);
    return bits;
}

// A sum, so that no number waits for the one before.
static inline void hash_numbers(wd_walk *walk, uint32_t field, uint64_t key, const char *first, size_t count,
                                uint32_t size)
{
    uint64_t sum = 0, initial = walk->defaults[field];
    for (size_t row = 0, stride = walk->schema.size; row < count; row++, key += WD_GOLDEN) {
        uint64_t bits = load(first + row * stride, size);
        if (bits != initial) sum += wd_mix(wd_mix(key) ^ bits);
    }
    walk->hash += sum;
}

static void hash_rows(wd_walk *walk, const char *records, size_t count)
{
    for (uint32_t i = 0; i < walk->schema.count; i++) {
        const wd_field *field = &walk->fields[i];
        for (uint32_t at = 0, size = wd_scalar_size(field->scalar); !field->is_unhashed && at < field->size;
             at += size) {
            uint64_t key = walk->keys[i] + at + walk->row * WD_GOLDEN;
            if (size == 1) hash_numbers(walk, i, key, records + field->offset + at, count, 1);
            if (size == 4) hash_numbers(walk, i, key, records + field->offset + at, count, 4);
            if (size == 8) hash_numbers(walk, i, key, records + field->offset + at, count, 8);
        }
    }
}

static void list_row(wd_walk *walk, const char *record)
{
    for (uint32_t i = 0; i < walk->schema.count; i++) {
        const wd_field *field = &walk->fields[i];
        uint32_t size = wd_scalar_size(field->scalar);
        wd_entry entry = {walk->name,        field->name, walk->row,          0,
                          walk->defaults[i], 0,           field->size / size, field->scalar};
        for (; !field->is_unhashed && entry.element < entry.elements; entry.element++) {
            entry.bits = load(record + field->offset + entry.element * size, size);
            if (entry.bits != entry.initial &&
                wd_walk_on(walk, wd_array_reserve(walk->heap, &walk->entries, sizeof entry, 1)))
                ((wd_entry *)walk->entries.items)[walk->entries.count++] = entry;
        }
    }
}

void wd_digest_rows(wd_walk *walk, const char *records, size_t count)
{
    const size_t most = walk->mode == WD_HASHING ? 256 : 1; // As many as stay in the nearest cache.
    for (size_t some; count > 0; count -= some, records += some * walk->schema.size, walk->row += some) {
        some = count < most ? count : most;
        if (walk->mode == WD_HASHING) hash_rows(walk, records, some);
        if (walk->mode == WD_LISTING) list_row(walk, records);
    }
}

static bool is_same_place(const wd_entry *a, const wd_entry *b)
{
    return a->row == b->row && a->element == b->element && !strcmp(a->field, b->field) && !strcmp(a->table, b->table);
}

bool wd_find_difference(const wd_array *a, const wd_array *b, wd_entry *first, uint64_t *other)
{
    const wd_entry *ours = a->items, *theirs = b->items;
    size_t at = 0;
    while (at < a->count && at < b->count && is_same_place(&ours[at], &theirs[at]) && ours[at].bits == theirs[at].bits)
        at++;
    if (at == a->count && at == b->count) return false;
    size_t twin = at;
    while (at < a->count && twin < b->count && !is_same_place(&ours[at], &theirs[twin])) twin++;
    bool lacks_theirs = at == a->count || (twin > at && twin < b->count);
    *first = lacks_theirs ? theirs[at] : ours[at];
    *other = lacks_theirs || twin < b->count ? theirs[at].bits : first->initial;
    if (lacks_theirs) first->bits = first->initial;
    return true;
}

// With the fewest digits that tell it from its neighbours.
static void show_number(char text[32], wd_scalar scalar, uint64_t bits)
{
    float narrow;
    double wide;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    snprintf(text, 32, "%llu", (unsigned long long)bits);
    for (int digits = 6; scalar >= WD_F32 && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, 32, "%.*g", digits, scalar == WD_F32 ? narrow : wide);
        if (scalar == WD_F32 ? strtof(text, NULL) == narrow : strtod(text, NULL) == wide) break;
    }
}

void wd_describe_difference(char *text, size_t size, const char *owner, const wd_entry *first, uint64_t other)
{
    char ours[32], theirs[32], element[16] = "";
    show_number(ours, first->scalar, first->bits);
    show_number(theirs, first->scalar, other);
    if (first->elements > 1) snprintf(element, sizeof element, "[%u]", (unsigned)first->element);
    snprintf(text, size, "%s: %s%s is %s, and %s in the other", owner, first->field, element, ours, theirs);
}
