// The track sets that a world owns.
#include "order/kinds.h"
#include "track/set.h"
#include "sim/world.h"

#include <string.h>

wend_status wend_world_add_tracks(wend_world *world, const wend_tracks_def *def, wend_tracks **out)
{
    if (!def || !out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    wd_store *store = &world->store;
    wend_tracks_def own = *def;
    own.grid = def->dims > 1 ? store->grid : NULL;
    own.simd = world->kernels->simd;
    own.allocator = store->heap.allocator;
    WD_TRY(wd_array_reserve(&store->heap, &store->track_sets, sizeof(wend_tracks *), 1));
    WD_TRY(wend_tracks_create(&own, out));
    (*out)->serial = ++store->last_track_set;
    wd_track_sets(world)[store->track_sets.count++] = *out;
    return WEND_OK;
}

wend_status wend_world_remove_tracks(wend_world *world, wend_tracks *tracks)
{
    wend_tracks **sets = wd_track_sets(world);
    size_t *count = &world->store.track_sets.count;
    for (size_t i = 0; i < *count; i++) {
        if (sets[i] != tracks) continue;
        memmove(sets + i, sets + i + 1, (--*count - i) * sizeof(wend_tracks *));
        wend_tracks_destroy(tracks);
        return WEND_OK;
    }
    return WEND_FOREIGN_TRACK;
}

wend_status wend_agent_mirror(wend_world *world, wend_agent_id id, const wend_tracks *tracks, wend_track_id track)
{
    uint32_t slot;
    WD_TRY(wd_slot_to_change(world, id, &slot));
    return wd_mirror(&world->store, slot, tracks, track);
}
