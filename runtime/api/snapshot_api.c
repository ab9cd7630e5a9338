// The calls that walk a world's state. A restore builds and checks a second world, and then the two change states.
#include "agents/walk_agents.h"
#include "base/random.h"
#include "sim/world.h"
#include "state/legacy.h"

uint64_t wend_world_hash(const wend_world *world)
{
    wd_walk walk = {.mode = WD_HASHING};
    wd_walk_world(&walk, (wend_world *)world, (wend_world *)world); // It may tidy up, which changes no result.
    return wd_mix(walk.hash);
}

static wend_status write_snapshot(wend_world *world, void *buffer, size_t capacity, size_t *size, bool is_apart)
{
    if (!size || (!buffer && capacity > 0)) return WEND_BAD_ARGUMENT;
    *size = 0;
    if (world->state.phase > 0) return WEND_MID_TICK;
    wd_walk walk = {.mode = WD_WRITING, .writer = wd_begin_snapshot(buffer, capacity), .keeps_cells_apart = is_apart};
    wd_walk_world(&walk, world, world);
    WD_TRY(walk.status);
    wend_status status = wd_end_snapshot(&walk.writer, world->kernels->checksum);
    *size = walk.writer.size;
    return status;
}

wend_status wend_world_snapshot(wend_world *world, void *buffer, size_t capacity, size_t *size)
{
    return write_snapshot(world, buffer, capacity, size, false);
}

wend_status wend_world_snapshot_apart(wend_world *world, void *buffer, size_t capacity, size_t *size)
{
    return write_snapshot(world, buffer, capacity, size, true);
}

static wend_status read_into(wend_world *fresh, wend_world *world, wd_reader sections, uint64_t version,
                             wd_reader cells)
{
    wd_walk walk = {.mode = WD_READING,
                    .heap = &fresh->state.store.heap,
                    .sections = sections,
                    .sift = world->kernels->sift,
                    .keeps_cells_apart = cells.at != NULL,
                    .cells = cells};
    wd_array upgraded = {0};
    if (version < WEND_SNAPSHOT_VERSION) wd_walk_on(&walk, wd_upgrade(walk.heap, &walk.sections, &upgraded));
    if (walk.status == WEND_OK) wd_walk_world(&walk, fresh, world);
    WD_FREE_ARRAYS(walk.heap, &upgraded);
    return wd_end_walk(&walk);
}

wend_status wend_world_restore_apart(wend_world *world, const void *snapshot, size_t size, const void *cells,
                                     size_t cells_size, wend_world **past)
{
    if (past) *past = NULL;
    if (!snapshot && size > 0) return WEND_BAD_ARGUMENT;
    wd_reader sections;
    uint64_t version;
    WD_TRY(wd_open_snapshot(snapshot, size, world->kernels->checksum, &sections, &version));
    wend_world_def def = wend_default_world_def();
    def.simd = world->kernels->simd;
    def.allocator = world->state.store.heap.allocator;
    wend_world *other;
    WD_TRY(wend_world_create(&def, &other));
    wend_status status = read_into(other, world, sections, version, (wd_reader){cells, cells_size});
    if (status != WEND_OK) {
        wend_world_destroy(other);
        return status;
    }
    wd_change_states(world, other);
    if (past)
        *past = other;
    else
        wend_world_recycle(world, other);
    return WEND_OK;
}

wend_status wend_world_restore(wend_world *world, const void *snapshot, size_t size, wend_world **past)
{
    return wend_world_restore_apart(world, snapshot, size, NULL, 0, past);
}

void wend_world_recycle(wend_world *world, wend_world *past)
{
    if (!past || past == world) return;
    const wend_allocator *own = &world->state.store.heap.allocator, *other = &past->state.store.heap.allocator;
    if (own->resize == other->resize && own->context == other->context)
        wd_keep_spare_columns(&world->state.store, &past->state.store);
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
