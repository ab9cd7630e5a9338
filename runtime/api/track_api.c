// Making track sets, and those that a world owns.
#include "sim/world.h"

#include <string.h>

wend_status wend_tracks_create(const wend_tracks_def *def, wend_tracks **out)
{
    if (out) *out = NULL;
    if (!def || !out) return WEND_BAD_ARGUMENT;
    const wd_kernels *kernels = wd_kernels_for(def->simd);
    return kernels ? wd_tracks_create(def, wd_track_kernels_of(kernels), out) : WEND_BAD_SIMD;
}

wend_status wend_world_add_tracks(wend_world *world, const wend_tracks_def *def, wend_tracks **out)
{
    if (!def || !out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    wd_store *store = &world->state.store;
    wd_track_sets *sets = &world->state.tracks;
    wend_tracks_def own = *def;
    own.grid = def->dims > 1 ? store->grid : NULL;
    own.allocator = store->heap.allocator;
    WD_TRY(wd_array_reserve(&store->heap, &sets->list, sizeof(wend_tracks *), 1));
    WD_TRY(wd_tracks_create(&own, wd_track_kernels_of(world->kernels), out));
    (*out)->serial = ++sets->last_serial;
    WD_PUSH(wend_tracks *, sets->list) = *out;
    return WEND_OK;
}

wend_status wend_world_remove_tracks(wend_world *world, wend_tracks *tracks)
{
    wend_tracks **sets = wd_sets_of(&world->state.tracks);
    size_t *count = &world->state.tracks.list.count;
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
    return tracks ? wd_mirror(&world->orders, slot, tracks, track) : WEND_BAD_ARGUMENT;
}
