// The topics of a snapshot. Each is read into a blank world, and checked against those read before it; whatever
// happens, that world can be destroyed.
#pragma once

#include "state/container.h"
#include "sim/world.h"

/// The counters, tags, waiting events, route requests and zones.
void wd_write_world(wd_writer *writer, const wend_world *world);
wend_status wd_read_world(wd_reader sections, wend_world *world, uint32_t *slots);

/// The columns, queued orders and paths. It shares the equal paths of `present`, and uses up its spare columns.
wend_status wd_write_agents(wd_writer *writer, wd_store *store);
wend_status wd_read_agents(wd_reader sections, wd_store *store, uint32_t slots, wd_store *present);
/// Leaves `past` fit only to be freed.
void wd_keep_spare_columns(wd_store *store, wd_store *past);
/// Also works out what follows from the columns: counts, and the wake schedule.
wend_status wd_check_agents(wd_store *store);

void wd_write_crowd(wd_writer *writer, const wd_store *store);
wend_status wd_read_crowd(wd_reader sections, wd_store *store);

void wd_write_tracks(wd_writer *writer, const wd_store *store);
wend_status wd_read_tracks(wd_reader sections, wend_world *world);

void wd_write_grid(wd_writer *writer, const wend_grid *grid);
/// Reads into the world's own grid, which it may make or drop. All or nothing.
wend_status wd_read_grid(wd_reader sections, wend_world *world, bool agents_have_errands);

/// False for NaN.
static inline bool wd_is_within(vec point, double most) { return (fabs(point.x) <= most) & (fabs(point.y) <= most); }

/// Whether all these bits stand for tags that have names.
static inline bool wd_are_tags(const wd_store *store, uint64_t bits)
{
    return store->tag_names.count == WEND_MAX_TAGS || bits >> store->tag_names.count == 0;
}

/// An agent may stray past the limit of coordinates, as on the outside of a turn, but not this far.
#define WD_FURTHEST (16 * WEND_MAX_COORDINATE)
