// Taking and restoring snapshots. A restore builds and checks a second world, and then the two change places.
#include "track/set.h"
#include "sim/snapshot_parts.h"

#define SWAP(type, a, b)                                                                                               \
    do {                                                                                                               \
        type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

wend_status wend_world_snapshot(wend_world *world, void *buffer, size_t capacity, size_t *size)
{
    if (!size || (!buffer && capacity > 0)) return WEND_BAD_ARGUMENT;
    *size = 0;
    if (world->unreturned || world->planner.is_mid_tick || world->steering.has_thought) return WEND_MID_TICK;
    wd_write_back_all(&world->store);
    wd_writer writer = wd_begin_snapshot(buffer, capacity);
    wd_write_world(&writer, world);
    WD_TRY(wd_write_agents(&writer, &world->store));
    wd_write_crowd(&writer, &world->store);
    wd_write_tracks(&writer, &world->store);
    wd_write_grid(&writer, world->store.grid);
    wend_status status = wd_end_snapshot(&writer, world->kernels);
    *size = writer.size;
    return status;
}

// The grid comes last, because it is read in place: that keeps its address, and what it knows for searches.
static wend_status read_all(wd_reader sections, wend_world *fresh, wend_world *world)
{
    uint32_t slots;
    WD_TRY(wd_read_world(sections, fresh, &slots));
    WD_TRY(wd_read_agents(sections, &fresh->store, slots, &world->store));
    WD_TRY(wd_check_agents(&fresh->store));
    WD_TRY(wd_read_crowd(sections, &fresh->store));
    WD_TRY(wd_read_tracks(sections, fresh));
    return wd_read_grid(sections, world, fresh->store.errand != NULL);
}

// A set that is in both worlds keeps its address.
static void hand_over_tracks(wend_world *world, wend_world *fresh)
{
    wend_tracks **old_sets = wd_track_sets(world), **new_sets = wd_track_sets(fresh);
    size_t old = 0, old_count = world->store.track_sets.count;
    for (size_t i = 0; i < fresh->store.track_sets.count; i++) {
        wd_tracks_set_grid(new_sets[i], world->store.grid);
        while (old < old_count && old_sets[old]->serial < new_sets[i]->serial) old++;
        if (old == old_count || old_sets[old]->serial != new_sets[i]->serial) continue;
        SWAP(wend_tracks, *old_sets[old], *new_sets[i]);
        SWAP(wend_tracks *, old_sets[old], new_sets[i]);
    }
    for (size_t i = 0; i < old_count; i++) wend_tracks_destroy(old_sets[i]);
    world->store.track_sets.count = 0;
}

// All that a store's heap has counted goes with it, but for the workers.
static void change_places(wend_world *world, wend_world *fresh)
{
    hand_over_tracks(world, fresh);
    SWAP(wend_grid *, world->store.grid, fresh->store.grid);
    fresh->store.all_heard = world->store.all_heard;
    fresh->planner.searches = world->planner.searches;
    fresh->store.heap.bytes += world->workers.bytes;
    world->store.heap.bytes -= world->workers.bytes;
    SWAP(wd_store, world->store, fresh->store);
    SWAP(wd_planner, world->planner, fresh->planner);
    SWAP(wd_steering, world->steering, fresh->steering);
    SWAP(wd_zones, world->zones, fresh->zones);
    SWAP(wd_finder, world->finder, fresh->finder);
    SWAP(wd_aligned, world->reports, fresh->reports);
    SWAP(uint64_t, world->random, fresh->random);
    SWAP(double, world->clock.tick_rate, fresh->clock.tick_rate);
    world->unsettled = world->unreturned = false;
}

wend_status wend_world_restore(wend_world *world, const void *snapshot, size_t size, wend_world **past)
{
    if (past) *past = NULL;
    if (!snapshot && size > 0) return WEND_BAD_ARGUMENT;
    wd_reader sections;
    WD_TRY(wd_open_snapshot(snapshot, size, world->kernels, &sections));
    wend_world_def def = wend_default_world_def();
    def.simd = world->kernels->simd;
    def.allocator = world->store.heap.allocator;
    wend_world *other;
    WD_TRY(wend_world_create(&def, &other));
    wend_status status = read_all(sections, other, world);
    if (status != WEND_OK) {
        wend_world_destroy(other);
        return status;
    }
    change_places(world, other);
    if (past)
        *past = other;
    else
        wend_world_recycle(world, other);
    return WEND_OK;
}

void wend_world_recycle(wend_world *world, wend_world *past)
{
    if (!past || past == world) return;
    const wend_allocator *own = &world->store.heap.allocator, *other = &past->store.heap.allocator;
    if (own->resize == other->resize && own->context == other->context)
        wd_keep_spare_columns(&world->store, &past->store);
    wend_world_destroy(past);
}

wend_status wend_world_create_from(const wend_world_def *def, const void *snapshot, size_t size, wend_world **out)
{
    wend_world_def defaults = wend_default_world_def();
    WD_TRY(wend_world_create(def ? def : &defaults, out));
    wend_status status = wend_world_restore(*out, snapshot, size, NULL);
    if (status == WEND_OK) return WEND_OK;
    wend_world_destroy(*out);
    *out = NULL;
    return status;
}
