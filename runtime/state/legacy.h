// Snapshots of formats 1 and 2.
#pragma once

#include "state/container.h"

/// The checksum of format 1. `size` is a multiple of 8.
uint64_t wd_first_checksum(const char *bytes, size_t size);
/// Rewrites their sections as tables of format 3, in `bytes`, and points `sections` at those.
wend_status wd_upgrade(wd_heap *heap, wd_reader *sections, wd_array *bytes);
