// The kernel takes everyone for an agent that cruises on a rail, as most do. The others are then put right.
#include "motion/poses.h"

#include "motion/body.h"

static size_t padded(size_t count) { return (count + WD_MAX_LANES - 1) / WD_MAX_LANES * WD_MAX_LANES; }

// Those that the kernel cannot place get an age of 0.
static void fill_batch(const wd_store *store, wd_poses *poses, wd_rail_batch *restrict batch)
{
    const size_t count = padded(poses->count);
    const uint32_t *slots = poses->slots, now = (uint32_t)store->tick;
    for (size_t i = poses->count; i < count; i++) poses->slots[i] = slots[0];
    batch->pieces = store->piece;
    const wd_drive *drives = store->drive;
    uint32_t ages[WD_POSES];
    for (size_t i = 0; i < count; i++) {
        const wd_drive *drive = &drives[slots[i]];
        ages[i] = wd_on_rail(drive) ? now - drive->since : 0;
        batch->pace[i] = drive->speed;
    }
    for (size_t i = 0; i < count; i++) batch->age[i] = ages[i];
    for (size_t i = 0; i < count; i++) batch->dt[i] = store->tick_seconds;
    for (size_t i = 0; store->cost && i < count; i++) batch->pace[i] /= store->cost[slots[i]];
    for (size_t i = 0; store->time_scale && i < count; i++) {
        batch->dt[i] *= store->time_scale[slots[i]];
        if (batch->dt[i] < WD_STANDSTILL) batch->age[i] = 0;
    }
}

static bool has_stood_still(const wd_store *store, uint32_t slot)
{
    const wd_drive *drive = &store->drive[slot];
    return !wd_on_rail(drive) && drive->since != (uint32_t)store->tick && vec_is_zero(vec_widen(drive->direction)) &&
           !(store->avoider && (store->avoider[slot].is_driven || !vec_is_zero(vec_widen(store->avoider[slot].nose))));
}

static void set_way(wd_rail_batch *batch, size_t at, vec way)
{
    batch->way_x[at] = way.x;
    batch->way_y[at] = way.y;
}

static vec way_at(const wd_rail_batch *batch, size_t at) { return (vec){batch->way_x[at], batch->way_y[at]}; }

static void place(wd_poses *poses, size_t at, vec shown)
{
    poses->x[at] = shown.x;
    poses->y[at] = shown.y;
}

// `before` is the place of its direction a tick earlier.
static double blended_heading(const wd_store *store, const wd_rail_batch *batch, const wd_poses *poses, size_t at,
                              size_t before, double blend)
{
    const uint32_t slot = poses->slots[at];
    if (store->helm) {
        wd_body body = wd_body_at(store, slot);
        if (wd_spin(&body) != 0) return wd_render_heading(&body, blend);
    }
    double now = vec_is_zero(way_at(batch, at)) ? store->heading[slot] : poses->heading[at];
    if (vec_equal(way_at(batch, before), way_at(batch, at))) return now;
    return wd_heading_between(vec_is_zero(way_at(batch, before)) ? store->heading[slot] : poses->heading[before], now,
                              blend);
}

uint64_t wd_find_poses(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                       wd_poses *poses)
{
    wd_rail_batch batch;
    fill_batch(store, poses, &batch);
    const uint64_t all = UINT64_MAX >> (WD_POSES - poses->count);
    const uint64_t others = all & ~kernels->pose_on_rails(&batch, blend, poses);
    uint64_t still = 0, steady = all & ~others;
    size_t ways = poses->count;
    for (uint64_t bits = others; bits; bits &= bits - 1) {
        const uint32_t at = wd_lowest_bit(bits), slot = poses->slots[at];
        if (has_stood_still(store, slot)) {
            const wd_piece *piece = &store->piece[slot];
            still |= UINT64_C(1) << at;
            steady |= (uint64_t)(!wd_avoids(store, slot) && vec_is_zero(piece->velocity) && piece->burn == 0) << at;
            place(poses, at, vec_add_scaled(piece->origin, (vec){0, 0}, blend - 1));
            set_way(&batch, at, (vec){1, 0});
            continue;
        }
        wd_body body = wd_body_at(store, slot);
        if (batch.age[at] == 0) place(poses, at, wd_render_position(&body, blend));
        if (!wants_headings) continue;
        wd_facing facing = wd_facing_of(&body);
        set_way(&batch, at, facing.now);
        set_way(&batch, ways++, facing.before);
    }
    if (!wants_headings) return steady;
    for (size_t at = ways; at < padded(ways); at++) set_way(&batch, at, (vec){1, 0});
    if (still != all) kernels->angles_of(batch.way_x, batch.way_y, ways, poses->heading);
    for (uint64_t bits = still; bits; bits &= bits - 1)
        poses->heading[wd_lowest_bit(bits)] = store->heading[poses->slots[wd_lowest_bit(bits)]];
    size_t before = poses->count;
    for (uint64_t bits = others & ~still; bits; bits &= bits - 1)
        poses->heading[wd_lowest_bit(bits)] =
            blended_heading(store, &batch, poses, wd_lowest_bit(bits), before++, blend);
    return steady;
}
