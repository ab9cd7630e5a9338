// The container of a snapshot: a header, named sections that are each padded to 8 bytes, and a checksum.
#pragma once

#include "base/heap.h"
#include "base/status.h"
#include "state/checksum.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "snapshots copy records as they lie in memory, which must be little-endian"
#endif

/// Refuses the snapshot from the calling function unless `condition` holds.
#define WD_REQUIRE(condition) WD_TRY(wd_sound_if(condition))
static inline wend_status wd_sound_if(bool condition) { return condition ? WEND_OK : WEND_UNSOUND_SNAPSHOT; }

/// memcpy, for long runs to and from a snapshot.
void wd_copy(void *to, const void *from, size_t size);

/// It goes on counting once the buffer is full.
typedef struct wd_writer {
    char *bytes;
    size_t capacity, size;
    size_t section; ///< Where the open section starts.
} wd_writer;

wd_writer wd_begin_snapshot(void *buffer, size_t capacity);
/// Ends the section before it.
void wd_begin_section(wd_writer *writer, const char *name);
/// The content of the open section, which must fit so far.
char *wd_section_start(const wd_writer *writer);
/// Returns where to write a part, or NULL if it does not fit.
char *wd_make_room(wd_writer *writer, size_t size);
void wd_put(wd_writer *writer, const void *data, size_t size);
void wd_end_section(wd_writer *writer);
wend_status wd_end_snapshot(wd_writer *writer, wd_checksum_kernel *stir);

/// What is left to read. `at` is NULL for a section that is missing.
typedef struct wd_reader {
    const char *at;
    size_t left;
} wd_reader;

/// Checks the header, the checksum and the chain of sections.
wend_status wd_open_snapshot(const void *snapshot, size_t size, wd_checksum_kernel *stir, wd_reader *sections,
                             uint64_t *version);
wd_reader wd_find_section(wd_reader sections, const char *name);
/// Passes a part and its padding, and returns it, not aligned; NULL if there is not that much left.
const char *wd_take(wd_reader *reader, uint64_t count, size_t item_size);
wend_status wd_get(wd_reader *reader, void *out, size_t size);
