/// Snapshots: all of a world's simulation state as bytes, for saves and rollback. See docs/snapshots.md.
#ifndef WEND_SNAPSHOT_H
#define WEND_SNAPSHOT_H

#include "event.h"
#include "grid.h"
#include "query.h"
#include "track.h"
#include "world.h"

#define WEND_SNAPSHOT_VERSION 3

/// Writes a snapshot, and its length to `*size`. WEND_SMALL_BUFFER means that `*size` is more than `capacity`; so
/// pass NULL and 0 to ask for the length. Changes no state.
WEND_API wend_status wend_world_snapshot(wend_world *world, void *buffer, size_t capacity, size_t *size);

/// Makes a world from a snapshot, whose tick rate, seed and search budget outrank those of `def`. `def` may be NULL.
WEND_API wend_status wend_world_create_from(const wend_world_def *def, const void *snapshot, size_t size,
                                            wend_world **out);

/// Puts a world in a snapshot's state, and clears its last events. Its time scale, threads, statistics and who hears
/// waypoints stay. So does its grid, with the snapshot's cells, unless the snapshot has none; and so does each track
/// set whose id is in the snapshot. The other sets are destroyed.
///
/// Unless `past` is NULL, it gets a world with the agents as they were just before, to read and then recycle or
/// destroy.
WEND_API wend_status wend_world_restore(wend_world *world, const void *snapshot, size_t size, wend_world **past);
/// Destroys `past`, but `world` keeps the memory of its agents, if that is at most 16 MiB, to read the next snapshot
/// into. A restore with no `past` does this itself. NULL is allowed.
WEND_API void wend_world_recycle(wend_world *world, wend_world *past);

// For rollback, the cells of a grid can be kept apart, so that many snapshots share one copy of them. Neither part is
// for a file.

/// As wend_world_snapshot, without the cells of the world's grid.
WEND_API wend_status wend_world_snapshot_apart(wend_world *world, void *buffer, size_t capacity, size_t *size);
/// Writes a grid's cells, and their length to `*size`, as wend_world_snapshot does.
WEND_API wend_status wend_grid_copy_cells(const wend_grid *grid, void *buffer, size_t capacity, size_t *size);
/// As wend_world_restore, with a copy of the cells that the grid had then; NULL if there was no grid. It reads them
/// only if the grid's differ.
WEND_API wend_status wend_world_restore_apart(wend_world *world, const void *snapshot, size_t size, const void *cells,
                                              size_t cells_size, wend_world **past);
/// Of a grid's shape and cells, in constant time. While it stays the same, so does a copy of the cells.
WEND_API uint64_t wend_grid_cells_hash(const wend_grid *grid);
/// Likewise, and also of its terrains, classes and portals.
WEND_API uint64_t wend_grid_hash(const wend_grid *grid);

/// Describes the first difference between the states of two worlds, such as "agent 12: speed is 4, and 3.5 in the
/// other", in up to `size` bytes. The text is empty if there is none, and then their hashes are equal.
WEND_API wend_status wend_world_compare(wend_world *world, wend_world *other, char *text, size_t size);

// The rest tell what a restored world holds.

typedef struct wend_holding {
    wend_agent_id agent;
    wend_order_id order; ///< 0 stands for the agent itself.
} wend_holding;

/// Writes up to `most` entries and returns how many there are: each agent by id, followed by its orders with a goal.
WEND_API size_t wend_world_holdings(const wend_world *world, wend_holding *out, size_t most);
/// Likewise, but only those that `other` lacks.
WEND_API size_t wend_world_holdings_beyond(const wend_world *world, const wend_world *other, wend_holding *out,
                                           size_t most);
/// The answers that will come with the next tick's events. Good until the world next changes.
WEND_API const wend_event *wend_world_waiting_events(const wend_world *world, size_t *count);

/// The first zone whose id is above `after`, or 0. `*tag` is NULL if it has none.
WEND_API wend_zone_id wend_world_next_zone(const wend_world *world, wend_zone_id after, wend_area *area,
                                           const char **tag);

/// The world's first track set whose id is above `after`, or NULL.
WEND_API wend_tracks *wend_world_next_tracks(const wend_world *world, uint64_t after);
/// From its world's counter, which starts at 1; 0 for a set with no world.
WEND_API uint64_t wend_tracks_id(const wend_tracks *tracks);

#endif
