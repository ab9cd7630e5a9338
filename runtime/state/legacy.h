// Snapshots of formats 1 and 2.
#pragma once

#include "state/container.h"

/// Format 1 has another checksum, before its sections instead of after them. Passes that, and says whether it is right.
bool wd_open_first_format(wd_reader *sections);
/// Rewrites their sections as tables of format 3, in `bytes`, and points `sections` at those.
wend_status wd_upgrade(wd_heap *heap, wd_reader *sections, wd_array *bytes);
