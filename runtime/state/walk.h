// A walk over state, table by table. Each topic has one function that names its tables, and that function hashes,
// lists, writes and reads them. After the first failure, a walk does nothing more.
#pragma once

#include "state/container.h"
#include "state/schema.h"

typedef enum wd_walk_mode { WD_HASHING, WD_LISTING, WD_WRITING, WD_READING } wd_walk_mode;

/// A number that the hash would take in.
typedef struct wd_entry {
    const char *table, *field;
    size_t row;
    uint64_t bits, initial;
    uint32_t element, elements;
    wd_scalar scalar;
} wd_entry;

/// How a table starts in a snapshot. Its fields follow, and then its rows.
typedef struct wd_table_head {
    uint64_t rows;
    uint32_t row_size, fields;
} wd_table_head;

typedef struct wd_stored_field {
    char name[WD_NAME_BYTES];
    uint32_t offset;
    uint16_t size, scalar;
} wd_stored_field;

typedef struct wd_walk {
    wd_walk_mode mode;
    wend_status status;
    wd_heap *heap; ///< Hashing needs none.
    uint64_t hash;
    wd_array entries; ///< Of wd_entry, when listing.
    wd_writer writer;
    wd_reader sections;
    wd_sift_kernel *sift;
    bool keeps_cells_apart; ///< The grid's cells are not in the snapshot. When reading, they are in `cells`.
    wd_reader cells;

    // The open table.
    const char *name;
    wd_field fields[WD_MOST_FIELDS];
    wd_stored_field stored[WD_MOST_FIELDS];
    wd_schema schema;
    size_t row, rows; ///< How many were walked, and when reading, how many there are.
    uint64_t keys[WD_MOST_FIELDS], defaults[WD_MOST_FIELDS];
    const char *source;
    wd_array converted; ///< The rows of a table that has another schema.
    uint32_t masks[WD_MOST_ROW_BYTES / 4];
    wd_sieve sieve;
} wd_walk;

/// Returns how many rows it has when reading, else 0. A missing table has none.
size_t wd_open_table(wd_walk *walk, const char *name, const wd_schema *schema);
/// The next rows of the open table. When writing, returns their copy, or NULL if it does not fit.
char *wd_walk_rows(wd_walk *walk, void *records, size_t count);
/// When reading: the next rows, unchecked and not aligned, or NULL.
const char *wd_take_rows(wd_walk *walk, size_t count);
/// When writing: room for the next rows, or NULL if they do not fit.
char *wd_add_rows(wd_walk *walk, size_t count);
/// One row, for a struct that goes on beyond its schema.
void wd_walk_fields(wd_walk *walk, void *owner);
/// Returns its status.
wend_status wd_end_walk(wd_walk *walk);

/// These are whole tables. A missing one is read as the defaults, or for an array as empty. The first
/// returns what wd_walk_rows does.
char *wd_walk_table(wd_walk *walk, const char *name, const wd_schema *schema, void *records, size_t count);
void wd_walk_struct(wd_walk *walk, const char *name, const wd_schema *schema, void *owner);
void wd_walk_array(wd_walk *walk, const char *name, const wd_schema *schema, wd_array *array);

static inline bool wd_is_reading(const wd_walk *walk) { return walk->mode == WD_READING; }
/// Whether it is of what state means, rather than of how it is stored: gaps are left out, and paths go by content.
static inline bool wd_is_abstract(const wd_walk *walk) { return walk->mode < WD_WRITING; }

/// Takes in the status of a step, and returns whether the walk goes on.
static inline bool wd_walk_on(wd_walk *walk, wend_status status)
{
    if (walk->status == WEND_OK) walk->status = status;
    return walk->status == WEND_OK;
}

/// Whether something was read without a fault, and so is now to be checked and linked.
static inline bool wd_has_read(const wd_walk *walk) { return wd_is_reading(walk) && walk->status == WEND_OK; }
static inline bool wd_has_table(const wd_walk *walk, const char *name)
{
    return wd_find_section(walk->sections, name).at != NULL;
}

/// Of two listings. Returns false if they are equal; `other` gets the value that the second has for `first`'s.
bool wd_find_difference(const wd_array *a, const wd_array *b, wd_entry *first, uint64_t *other);

void wd_describe_difference(char *text, size_t size, const char *owner, const wd_entry *first, uint64_t other);

// Inside the walk.
void wd_open_digest(wd_walk *walk);
void wd_digest_rows(wd_walk *walk, const char *records, size_t count);
