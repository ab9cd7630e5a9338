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

bool wd_are_in_range(const wd_schema *schema, const void *records, size_t count)
{
    const char *end = (const char *)records + count * schema->size;
    bool are = true;
    for (const wd_field *field = schema->fields; are && field < schema->fields + schema->count; field++) {
        if (field->low > field->high) continue;
        switch (field->scalar) { // Spelled out, so that each gets a loop of its own.
        case WD_U8: are = holds(field, WD_U8, records, end, schema->size); break;
        case WD_U32: are = holds(field, WD_U32, records, end, schema->size); break;
        case WD_U64: are = holds(field, WD_U64, records, end, schema->size); break;
        case WD_F32: are = holds(field, WD_F32, records, end, schema->size); break;
        case WD_F64: are = holds(field, WD_F64, records, end, schema->size); break;
        }
    }
    return are;
}
