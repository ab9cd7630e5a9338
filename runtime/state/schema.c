#include "state/schema.h"

#include <string.h>

uint64_t wd_default_bits(const wd_field *field)
{
    uint64_t bits = 0;
    if (field->scalar < WD_F32) return (uint64_t)field->initial;
    if (field->scalar == WD_F32) memcpy(&bits, &(float){(float)field->initial}, sizeof(float));
    if (field->scalar == WD_F64) memcpy(&bits, &field->initial, sizeof(double));
    return bits;
}

void wd_set_defaults(const wd_schema *schema, void *record)
{
    memset(record, 0, schema->size);
    for (const wd_field *field = schema->fields; field < schema->fields + schema->count; field++) {
        uint64_t bits = wd_default_bits(field);
        for (uint32_t at = 0, size = wd_scalar_size(field->scalar); bits && at < field->size; at += size)
            memcpy((char *)record + field->offset + at, &bits, size);
    }
}

// Keys that rise as the numbers do, with the two zeros next to each other and NaN beyond the infinities.
static inline uint64_t key_of(const char *number, wd_scalar scalar)
{
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * wd_scalar_size(scalar) - 1);
    memcpy(&bits, number, wd_scalar_size(scalar));
    return scalar < WD_F32 ? bits : bits & sign ? sign - 1 - bits : bits;
}

static inline uint64_t key_of_limit(double limit, wd_scalar scalar)
{
    if (scalar < WD_F32) return limit >= 0x1p64 ? UINT64_MAX : (uint64_t)greater(limit, 0);
    float narrow = (float)(isinf(limit) ? limit : clamp(limit, -FLT_MAX, FLT_MAX));
    return key_of(scalar == WD_F32 ? (const char *)&narrow : (const char *)&limit, scalar);
}

static inline bool holds(const wd_field *field, wd_scalar scalar, const char *first, const char *end, size_t stride)
{
    uint64_t low = key_of_limit(field->low == 0 ? -0.0 : field->low, scalar);
    uint64_t span = key_of_limit(field->high, scalar) - low;
    for (uint32_t at = 0; at < field->size && span < UINT64_MAX; at += wd_scalar_size(scalar))
        for (const char *record = first; record < end; record += stride)
            if (key_of(record + field->offset + at, scalar) - low > span) return false;
    return true;
}

static bool is_in_range(const wd_field *field, const char *first, const char *end, size_t stride)
{
    switch (field->scalar) { // Spelled out, so that each gets a loop of its own.
    case WD_U8: return holds(field, WD_U8, first, end, stride);
    case WD_U32: return holds(field, WD_U32, first, end, stride);
    case WD_U64: return holds(field, WD_U64, first, end, stride);
    case WD_F32: return holds(field, WD_F32, first, end, stride);
    default: return holds(field, WD_F64, first, end, stride);
    }
}

// Most ranges start at 0 or are even about it. Then a number is surely in range if its top word is small enough, and
// adding what that word's limit lacks to its top bit shows this for whole vectors of words, whatever their types.
void wd_make_sieve(const wd_schema *schema, wd_sieve *sieve)
{
    *sieve = (wd_sieve){.words = schema->size / sizeof(uint32_t)};
    for (uint32_t i = 0; i < schema->count && schema->size % sizeof(uint32_t) == 0; i++) {
        const wd_field *field = &schema->fields[i];
        uint32_t size = wd_scalar_size(field->scalar), word = size < sizeof word ? size : sizeof word;
        uint64_t limit = key_of_limit(field->high, field->scalar), top = UINT64_C(1) << (8 * word - 1);
        if (size > word) limit = (limit >> 32) - 1;
        if (limit >= top || (field->low != 0 && field->low != -field->high)) continue;
        uint64_t bits = field->low < 0 && field->scalar >= WD_F32 ? top - 1 : 2 * top - 1;
        for (uint32_t at = field->offset + size - word; at < field->offset + field->size; at += size) {
            memcpy((char *)sieve->bits + at, &bits, word);
            memcpy((char *)sieve->lack + at, &(uint64_t){top - 1 - limit}, word);
            memcpy((char *)sieve->tops + at, &top, word);
        }
        sieve->fields |= 1U << i;
    }
    for (uint32_t at = sieve->words, from = 0; from < WD_SIEVE_ROWS; at++, from++)
        sieve->bits[at] = sieve->bits[from], sieve->lack[at] = sieve->lack[from], sieve->tops[at] = sieve->tops[from];
}

bool wd_are_in_range(const wd_schema *schema, const wd_sieve *sieve, wd_sift_kernel *sift, const char *records,
                     size_t count)
{
    const char *end = records + count * schema->size, *rest = end - count % WD_SIEVE_ROWS * schema->size;
    uint32_t cleared = sieve->fields && sift(sieve, records, count / WD_SIEVE_ROWS) ? sieve->fields : 0;
    for (uint32_t i = 0; i < schema->count; i++) {
        const wd_field *field = &schema->fields[i];
        const char *from = cleared >> i & 1 ? rest : records;
        if (from < end && field->low <= field->high && !is_in_range(field, from, end, schema->size)) return false;
    }
    return true;
}
