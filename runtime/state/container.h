// The container of a snapshot: a header, named sections whose parts are each padded to 8 bytes, and a checksum.
#pragma once

#include "base/heap.h"
#include "base/simd.h"
#include "base/status.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "snapshots copy records as they lie in memory, which must be little-endian"
#endif

/// Refuses the snapshot from the calling function unless `condition` holds.
#define WD_REQUIRE(condition) WD_TRY(wd_sound_if(condition))
static inline wend_status wd_sound_if(bool condition) { return condition ? WEND_OK : WEND_UNSOUND_SNAPSHOT; }

/// Counters stay below this, so that Lua's numbers hold them.
#define WD_MOST_COUNTED (UINT64_C(1) << 53)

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
/// Returns where to write a part, or NULL if it does not fit.
char *wd_make_room(wd_writer *writer, size_t size);
/// Returns the copy, or NULL.
char *wd_put(wd_writer *writer, const void *data, size_t size);
wend_status wd_end_snapshot(wd_writer *writer, const wd_kernels *kernels);

/// What is left to read. `at` is NULL for a section that is missing.
typedef struct wd_reader {
    const char *at;
    size_t left;
} wd_reader;

/// Checks the header, the checksum and the chain of sections.
wend_status wd_open_snapshot(const void *snapshot, size_t size, const wd_kernels *kernels, wd_reader *sections);
wd_reader wd_find_section(wd_reader sections, const char *name);
/// Passes a part and returns it, not aligned; NULL if there is not that much left.
const char *wd_take(wd_reader *reader, uint64_t count, size_t item_size);
wend_status wd_get(wd_reader *reader, void *out, size_t size);
/// Fills an empty array. It allocates only once it knows that the items are there.
wend_status wd_get_array(wd_reader *reader, wd_heap *heap, wd_array *array, uint64_t count, size_t item_size);
wend_status wd_get_aligned(wd_reader *reader, wd_heap *heap, wd_aligned *memory, uint64_t count, size_t item_size);
