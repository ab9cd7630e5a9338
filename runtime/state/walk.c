// Tables to and from a snapshot. docs/formats.md describes the bytes.
#include "state/walk.h"

#include <string.h>

enum { CHUNK_BYTES = 16 << 10 }; // Copied at a time, so that the passes over it stay in the nearest cache.

static void write_head(wd_walk *walk)
{
    wd_begin_section(&walk->writer, walk->name);
    wd_put(&walk->writer, &(wd_table_head){0, walk->schema.size, walk->schema.count}, sizeof(wd_table_head));
    wd_put(&walk->writer, walk->stored, walk->schema.count * sizeof(wd_stored_field));
}

// Copies the fields that both schemas have, by name. The others keep their defaults.
static wend_status convert(wd_walk *walk, wd_table_head head, const char *fields)
{
    size_t size = walk->schema.size, rows = (size_t)head.rows;
    WD_TRY(wd_array_reserve(walk->heap, &walk->converted, 1, rows * size));
    char *to = walk->converted.items;
    for (size_t row = 0; row < rows; row++) wd_set_defaults(&walk->schema, to + row * size);
    for (uint32_t i = 0; i < head.fields * walk->schema.count; i++) {
        wd_stored_field stored, own = walk->stored[i % walk->schema.count];
        memcpy(&stored, fields + i / walk->schema.count * sizeof stored, sizeof stored);
        if (memcmp(stored.name, own.name, sizeof own.name) != 0) continue;
        WD_REQUIRE(stored.scalar == own.scalar && (uint64_t)stored.offset + stored.size <= head.row_size);
        for (size_t row = 0; row < rows; row++)
            memcpy(to + row * size + own.offset, walk->source + row * head.row_size + stored.offset,
                   stored.size < own.size ? stored.size : own.size);
    }
    walk->source = to;
    return WEND_OK;
}

static wend_status read_head(wd_walk *walk)
{
    wd_reader section = wd_find_section(walk->sections, walk->name);
    wd_table_head head;
    if (!section.at) return WEND_OK;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(head.row_size > 0 && head.fields <= WD_MOST_ROW_BYTES);
    const char *fields = wd_take(&section, head.fields, sizeof(wd_stored_field));
    walk->source = wd_take(&section, head.rows, head.row_size);
    if (!fields || !walk->source) return WEND_UNSOUND_SNAPSHOT;
    if (head.row_size != walk->schema.size || head.fields != walk->schema.count ||
        memcmp(fields, walk->stored, head.fields * sizeof(wd_stored_field)) != 0)
        WD_TRY(convert(walk, head, fields));
    walk->rows = (size_t)head.rows;
    wd_make_sieve(&walk->schema, &walk->sieve);
    return WEND_OK;
}

size_t wd_open_table(wd_walk *walk, const char *name, const wd_schema *schema)
{
    const wd_field *last = &schema->fields[schema->count - 1];
    uint32_t covered = (last->offset + last->size + 7) / 8 * 8;
    walk->name = name;
    walk->row = walk->rows = 0;
    walk->schema = (wd_schema){memcpy(walk->fields, schema->fields, schema->count * sizeof *last), schema->count,
                               schema->size <= WD_MOST_ROW_BYTES ? schema->size : covered};
    memset(walk->masks, 0, sizeof walk->masks);
    for (uint32_t i = 0; i < schema->count; i++) {
        const wd_field *field = &schema->fields[i];
        memset((char *)walk->masks + field->offset, 0xff, field->size);
        walk->stored[i] = (wd_stored_field){{0}, field->offset, (uint16_t)field->size, (uint16_t)field->scalar};
        memcpy(walk->stored[i].name, field->name, strlen(field->name));
    }
    if (wd_is_abstract(walk)) wd_open_digest(walk);
    if (wd_has_read(walk)) wd_walk_on(walk, read_head(walk));
    return walk->rows;
}

// Padding, and what a struct has beyond its schema, becomes zero.
static bool copy_rows(const wd_walk *walk, char *to, const char *from, size_t count)
{
    const size_t size = walk->schema.size, most = CHUNK_BYTES / size / WD_SIEVE_ROWS * WD_SIEVE_ROWS;
    for (size_t some; count > 0; count -= some, to += some * size, from += some * size) {
        some = count < most ? count : most;
        wd_copy(to, from, some * size);
        for (size_t word = 0; word < size / sizeof(uint32_t); word++) {
            uint32_t bits, mask = walk->masks[word];
            for (size_t at = word * sizeof bits; mask != UINT32_MAX && at < some * size; at += size) {
                memcpy(&bits, to + at, sizeof bits);
                memcpy(to + at, &(uint32_t){bits & mask}, sizeof bits);
            }
        }
        if (wd_is_reading(walk) && !wd_are_in_range(&walk->schema, &walk->sieve, walk->sift, to, some)) return false;
    }
    return true;
}

const char *wd_take_rows(wd_walk *walk, size_t count)
{
    if (!wd_walk_on(walk, wd_sound_if(count <= walk->rows - walk->row))) return NULL;
    walk->row += count;
    return walk->source + (walk->row - count) * walk->schema.size;
}

char *wd_add_rows(wd_walk *walk, size_t count)
{
    if (walk->row == 0) write_head(walk); // Not before, so that an empty table takes no room.
    walk->row += count;
    char *room = wd_make_room(&walk->writer, count * walk->schema.size);
    if (room) memcpy(wd_section_start(&walk->writer), &(uint64_t){walk->row}, sizeof(uint64_t));
    return room;
}

char *wd_walk_rows(wd_walk *walk, void *records, size_t count)
{
    if (walk->status != WEND_OK || count == 0) return NULL;
    if (wd_is_abstract(walk)) wd_digest_rows(walk, records, count);
    const char *stored = wd_is_reading(walk) ? wd_take_rows(walk, count) : NULL;
    if (stored) wd_walk_on(walk, wd_sound_if(copy_rows(walk, records, stored, count)));
    char *room = walk->mode == WD_WRITING ? wd_add_rows(walk, count) : NULL;
    if (room) copy_rows(walk, room, records, count);
    return room;
}

void wd_walk_fields(wd_walk *walk, void *owner)
{
    uint64_t row[WD_MOST_ROW_BYTES / sizeof(uint64_t)] = {0};
    const wd_field *last = &walk->fields[walk->schema.count - 1];
    memcpy(row, owner, last->offset + last->size);
    if (wd_is_reading(walk) && walk->rows == 0)
        wd_set_defaults(&walk->schema, row);
    else
        wd_walk_rows(walk, row, 1);
    if (wd_has_read(walk)) memcpy(owner, row, last->offset + last->size);
}

void wd_walk_struct(wd_walk *walk, const char *name, const wd_schema *schema, void *owner)
{
    wd_open_table(walk, name, schema);
    wd_walk_fields(walk, owner);
}

char *wd_walk_table(wd_walk *walk, const char *name, const wd_schema *schema, void *records, size_t count)
{
    size_t rows = wd_open_table(walk, name, schema);
    if (rows > 0) wd_walk_on(walk, wd_sound_if(rows == count));
    if (rows > 0 || !wd_is_reading(walk)) return wd_walk_rows(walk, records, count);
    for (size_t i = 0; wd_has_read(walk) && i < count; i++) wd_set_defaults(schema, (char *)records + i * schema->size);
    return NULL;
}

void wd_walk_array(wd_walk *walk, const char *name, const wd_schema *schema, wd_array *array)
{
    if (!wd_is_reading(walk) && array->count == 0) return;
    size_t rows = wd_open_table(walk, name, schema);
    if (wd_has_read(walk) && wd_walk_on(walk, wd_array_reserve(walk->heap, array, schema->size, rows)))
        array->count = rows;
    wd_walk_rows(walk, array->items, array->count);
}

wend_status wd_end_walk(wd_walk *walk)
{
    WD_FREE_ARRAYS(walk->heap, &walk->converted, &walk->entries);
    return walk->status;
}
