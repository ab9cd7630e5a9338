// The parallel part of a tick, for a list of due agents. It allocates nothing, and writes only those agents' slots.
#pragma once

#include "base/simd.h"
#include "agents/store.h"

enum { WD_MOVE_BATCH = 128 };

/// Moves up to WD_MOVE_BATCH agents, and returns how many reports it wrote, at most one each.
uint32_t wd_move(wd_store *store, const wd_kernels *kernels, const uint32_t *slots, uint32_t count, wd_report *reports);
