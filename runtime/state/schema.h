// State is declared once. A list of fields yields a record's struct and its schema, and walk.h does all else with that:
//
//     #define WD_SHOVE(F) F(vec, by, 0, WD_WITHIN(1e30)) F(double, seconds, 0, WD_FINITE_SIZE)
//     WD_RECORD(wd_shove, WD_SHOVE)
//
// A field is its type, name, default and range. Snapshots store the names, so a new field needs no migration, but a
// field may not change its name or type. A range holds for every number in the field; for floats it rules out NaN.
// Code that resets a record starts from its defaults, or else spec/c/schema_test.c sees that they are all 0.
#pragma once

#include "base/vec.h"

/// Snapshots store these values.
typedef enum wd_scalar { WD_U8, WD_U32, WD_U64, WD_F32, WD_F64 } wd_scalar;

enum { WD_NAME_BYTES = 24, WD_MOST_FIELDS = 32, WD_MOST_ROW_BYTES = 256 };

typedef struct wd_field {
    const char *name;
    uint32_t offset, size;
    wd_scalar scalar;
    bool is_unhashed; ///< Saved, but cannot change the future.
    double initial, low, high;
} wd_field;

typedef struct wd_schema {
    const wd_field *fields; ///< By offset. The bytes that they leave out are no state.
    uint32_t count, size;
} wd_schema;

#define WD_RANGE(least, most) .low = (least), .high = (most)
#define WD_UP_TO(most) WD_RANGE(0, most)
#define WD_WITHIN(most) WD_RANGE(-(most), most)
#define WD_ANY WD_WITHIN(INFINITY)
#define WD_FLAG WD_UP_TO(1)
#define WD_FINITE WD_WITHIN(DBL_MAX)
#define WD_FINITE_SIZE WD_UP_TO(DBL_MAX)
#define WD_COUNTER WD_UP_TO(0x1p52) ///< So that Lua's numbers hold it.
#define WD_UNCHECKED WD_RANGE(1, 0) ///< Its reader checks it.
#define WD_UNHASHED .is_unhashed = true

/// An agent may stray past the limit of coordinates, as on the outside of a turn, but not this far.
#define WD_FURTHEST (16 * WEND_MAX_COORDINATE)

// clang-format off
#define WD_SCALAR_OF(value) _Generic((value), bool: WD_U8, uint8_t: WD_U8, uint8_t *: WD_U8, int: WD_U32,             \
    uint32_t: WD_U32, uint64_t: WD_U64, float: WD_F32, float *: WD_F32, vec32: WD_F32, default: WD_F64)
#define WD_MEMBER(type, name, ...) type name; _Static_assert(sizeof #name <= WD_NAME_BYTES, "too long a name");
#define WD_FIELD(type, name, ...)                                                                                      \
    {#name, offsetof(self, name), sizeof(type), WD_SCALAR_OF(((self *)0)->name), .initial = __VA_ARGS__},
// clang-format on

/// Defines `type`_schema() for a struct that starts with LIST(WD_MEMBER), and may go on with what is no state.
#define WD_SCHEMA(type, LIST)                                                                                          \
    static inline const wd_schema *type##_schema(void)                                                                 \
    {                                                                                                                  \
        typedef type self;                                                                                             \
        static const wd_field fields[] = {LIST(WD_FIELD)};                                                             \
        static const wd_schema schema = {fields, sizeof fields / sizeof *fields, sizeof(type)};                        \
        _Static_assert(sizeof fields <= WD_MOST_FIELDS * sizeof *fields, "too many fields");                           \
        _Static_assert(sizeof(struct {LIST(WD_MEMBER)}) <= WD_MOST_ROW_BYTES, "too large");                            \
        return &schema;                                                                                                \
    }

#define WD_RECORD(type, LIST)                                                                                          \
    typedef struct type {                                                                                              \
        LIST(WD_MEMBER)                                                                                                \
    } type;                                                                                                            \
    WD_SCHEMA(type, LIST)

/// The schema of an array of plain values. It lives as long as the enclosing block.
#define WD_VALUES(type, name, ...)                                                                                     \
    (&(const wd_schema){&(const wd_field){#name, 0, sizeof(type), WD_SCALAR_OF(*(type *)0), .initial = __VA_ARGS__},   \
                        1, sizeof(type)})

static inline uint32_t wd_scalar_size(wd_scalar scalar)
{
    return scalar == WD_U8 ? 1 : scalar == WD_U32 || scalar == WD_F32 ? 4 : 8;
}

/// Of one number of the field.
uint64_t wd_default_bits(const wd_field *field);
void wd_set_defaults(const wd_schema *schema, void *record);

enum { WD_SIEVE_ROWS = 8, WD_SIEVE_WORDS = WD_MOST_ROW_BYTES / 4 + WD_SIEVE_ROWS }; // Such a tile is whole vectors.

/// A quick test that clears most fields of many records at once.
typedef struct wd_sieve {
    uint32_t words, fields; ///< Of a record; a bit for each field that it covers.
    uint32_t bits[WD_SIEVE_WORDS], lack[WD_SIEVE_WORDS],
        tops[WD_SIEVE_WORDS]; ///< By word, and on into the next record.
} wd_sieve;

typedef bool wd_sift_kernel(const wd_sieve *sieve, const char *records, size_t tiles);
void wd_make_sieve(const wd_schema *schema, wd_sieve *sieve);
bool wd_are_in_range(const wd_schema *schema, const wd_sieve *sieve, wd_sift_kernel *sift, const char *records,
                     size_t count);
