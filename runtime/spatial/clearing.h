// An agent's clearing: finding it, and how long the agent keeps to it. See agents/watchlist.h.
#pragma once

#include "spatial/finder.h"

/// A little more than the region, so that no rounding puts a point of it outside.
wd_bounds wd_bounds_of(const wd_region *region);
/// Cuts a clearing round the point back to one side of the region's edge.
void wd_cut_clearing(wd_bounds *clearing, vec point, const wd_region *region);
/// The first tick in which it may be out of its clearing. WD_NOT_DUE if that is not before its next decision.
uint64_t wd_leaves_clearing(const wd_store *store, uint32_t slot);
/// For agents that have just decided: makes them due by then. Returns the earliest such tick.
uint64_t wd_foresee_crossings(const wd_store *store, const uint32_t *slots, uint32_t count);
