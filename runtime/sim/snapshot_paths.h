// The paths of a snapshot. Each is stored once, however many copies there are, and orders name it by its number.
#pragma once

#include "agents/path.h"
#include "agents/records.h"
#include "state/container.h"

typedef struct wd_path_numbers {
    wd_array paths;    ///< Of const wend_path *, by number.
    uint32_t *buckets; ///< By digest: a number plus 1.
    size_t bucket_count;
} wd_path_numbers;

/// For up to `most` paths. Free it even after a failure.
wend_status wd_path_numbers_make(wd_heap *heap, wd_path_numbers *numbers, size_t most);
/// Writes the path if it is new, so the open section must then be that of the paths.
uint32_t wd_number_path(wd_writer *writer, wd_path_numbers *numbers, const wend_path *path);
void wd_path_numbers_free(wd_heap *heap, wd_path_numbers *numbers);

/// Numbers are in order of first use, so paths are read as the orders come.
typedef struct wd_path_source {
    wd_reader section;
    wd_array paths; ///< Of wend_path *: those read so far. The orders hold the shares.
    wd_heap *heap;
} wd_path_source;

/// Turns an order's number into a share of its path. `likely`, which may be NULL, is used if it has those points.
wend_status wd_link_path(wd_path_source *source, wd_order *order, wend_path *likely);
