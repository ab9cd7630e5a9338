// The kernels of poses.h. Each operation is one of wd_piece_offset, wd_piece_step or wend_atan2, in the same order.
#pragma once

#include "base/maths.h"
#include "motion/poses.h"

static inline wide_real real_size(wide_real a) { return real_max(a, real_sub(real_splat(0), a)); }
static inline wide_real real_add_product(wide_real a, wide_real b, wide_real c) { return real_add(a, real_mul(b, c)); }
static inline wide_real real_sub_product(wide_real a, wide_real b, wide_real c) { return real_sub(a, real_mul(b, c)); }

_Static_assert(offsetof(wd_piece, span) == offsetof(wd_piece, burn) + sizeof(double), "they are read as a pair");

typedef struct wide_piece {
    wide_real x, y, vx, vy, ax, ay, burn, span;
} wide_piece;

static inline wide_piece gather_pieces(const wd_piece *pieces, const uint32_t *slots)
{
    const size_t width = sizeof *pieces / sizeof(double);
    wide_piece piece;
    real_gather_pairs(&pieces->origin.x, width, slots, &piece.x, &piece.y);
    real_gather_pairs(&pieces->velocity.x, width, slots, &piece.vx, &piece.vy);
    real_gather_pairs(&pieces->acceleration.x, width, slots, &piece.ax, &piece.ay);
    real_gather_pairs(&pieces->burn, width, slots, &piece.burn, &piece.span);
    return piece;
}

// One coordinate, for a piece whose burn has `gained` so much by `time`.
static inline wide_real shown_at(wide_real origin, wide_real velocity, wide_real acceleration, wide_real time,
                                 wide_real gained, wide_real step, wide_real back)
{
    return real_add_product(real_add(origin, real_add_product(real_mul(velocity, time), acceleration, gained)), step,
                            back);
}

// Lists the places of those of which nothing is noted, and returns their number.
static uint32_t pose_steady(const wd_store *store, double blend, wd_sights *sights, uint32_t *others)
{
    enum { AHEAD = 48 };
    const wide_real now = real_splat((double)store->tick), back = real_splat(blend - 1), half = real_splat(0.5);
    const wide_real tick_seconds = real_splat(store->tick_seconds);
    const wd_piece *pieces = store->piece;
    const wd_steady *steady = store->steady;
    const double *time_scales = store->time_scale;
    const size_t count = sights->count, ahead = sights->slots[count - 1] + AHEAD < store->count ? AHEAD : 0;
    uint32_t other_count = 0;
    uint64_t unknowns[WD_SIGHTS / 64] = {0};
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const uint32_t *slots = sights->slots + i;
        for (size_t lane = 0; lane < REAL_LANES; lane++) wd_prefetch(pieces + slots[lane] + ahead);
        wd_prefetch(steady + slots[0] + ahead);
        wide_real heading, since, dt = tick_seconds;
        real_gather_pairs(&steady->heading, 2, slots, &heading, &since);
        if (time_scales) {
            double scales[REAL_LANES];
            for (size_t lane = 0; lane < REAL_LANES; lane++) scales[lane] = time_scales[slots[lane]];
            dt = real_mul(dt, real_load(scales));
        }
        const uint32_t unknown = real_greater_bits(since, now);
        const wide_piece piece = gather_pieces(pieces, slots);
        wide_real time = real_mul(real_sub(now, since), dt), gain = real_mul(piece.burn, dt);
        wide_real gained = real_mul(piece.burn, real_sub_product(time, half, piece.burn));
        wide_real step_x = real_add_product(real_mul(piece.vx, dt), piece.ax, gain);
        wide_real step_y = real_add_product(real_mul(piece.vy, dt), piece.ay, gain);
        real_store(sights->x + i, shown_at(piece.x, piece.vx, piece.ax, time, gained, step_x, back));
        real_store(sights->y + i, shown_at(piece.y, piece.vy, piece.ay, time, gained, step_y, back));
        real_store(sights->heading + i, heading);
        unknowns[i / 64] |= (uint64_t)unknown << i % 64;
    }
    for (uint32_t word = 0; word < WD_SIGHTS / 64; word++)
        for (uint64_t bits = unknowns[word]; bits; bits &= bits - 1)
            others[other_count++] = 64 * word + wd_lowest_bit(bits);
    return other_count;
}

// Returns a bit for each that has a direction, and has had it for two ticks.
static uint64_t pose_on_rails(wd_rail_batch *batch, double blend, wd_poses *out)
{
    const wide_real zero = real_splat(0), half = real_splat(0.5), one = real_splat(1), back = real_splat(blend - 1);
    uint64_t cruising = 0, has_way = 0;
    for (size_t i = 0, count = out->count; i < count; i += REAL_LANES) {
        const wide_piece piece = gather_pieces(batch->pieces, out->slots + i);
        wide_real age = real_load(batch->age + i), dt = real_load(batch->dt + i), time = real_mul(age, dt);
        wide_real burn = piece.burn, burnt = real_min(time, burn);
        wide_real gained = real_mul(burnt, real_sub_product(time, half, burnt));
        wide_real before = real_min(real_mul(real_sub(age, one), dt), burn);
        wide_real burning = real_min(real_sub(burn, before), dt);
        wide_real gain = real_add_product(real_mul(before, dt), burning, real_sub_product(dt, half, burning));
        wide_real step_x = real_add_product(real_mul(piece.vx, dt), piece.ax, gain);
        wide_real step_y = real_add_product(real_mul(piece.vy, dt), piece.ay, gain);
        real_store(out->x + i, shown_at(piece.x, piece.vx, piece.ax, time, gained, step_x, back));
        real_store(out->y + i, shown_at(piece.y, piece.vy, piece.ay, time, gained, step_y, back));
        real_store(batch->way_x + i, step_x);
        real_store(batch->way_y + i, step_y);
        uint32_t burns = real_greater_bits(burn, real_mul(real_sub(age, real_splat(2)), dt));
        cruising |= (uint64_t)(~burns & real_greater_bits(age, one)) << i;
    }
    for (size_t i = 0, count = out->count; i < count; i += REAL_LANES) {
        wide_real scale = real_div(one, real_mul(real_load(batch->pace + i), real_load(batch->dt + i)));
        wide_real way_x = real_narrow(real_mul(real_load(batch->way_x + i), scale));
        wide_real way_y = real_narrow(real_mul(real_load(batch->way_y + i), scale));
        real_store(batch->way_x + i, way_x);
        real_store(batch->way_y + i, way_y);
        has_way |= (uint64_t)real_greater_bits(real_max(real_size(way_x), real_size(way_y)), zero) << i;
    }
    return cruising & has_way;
}

// Of finite vectors, padded to a multiple of the lanes. In passes, so that the divisions of many overlap.
static void angles_of(const double *x, const double *y, size_t count, double *angles)
{
    const wide_real zero = real_splat(0), one = real_splat(1);
    double eighths[2 * WD_POSES];
    for (size_t i = 0; i < count; i += REAL_LANES) {
        wide_real across = real_size(real_load(x + i)), up = real_size(real_load(y + i));
        wide_real ratio = real_div(real_min(across, up), real_max(real_max(across, up), real_splat(0x1p-1074)));
        wide_real whole = real_whole(real_mul(real_add_product(one, ratio, real_splat(16)), real_splat(0.5)));
        real_store(eighths + i, whole);
        real_store(angles + i, ratio);
    }
    for (size_t i = 0; i < count; i += REAL_LANES) {
        wide_real ratio = real_load(angles + i), near = real_mul(real_load(eighths + i), real_splat(0.125));
        wide_real z = real_div(real_sub(ratio, near), real_add_product(one, ratio, near));
        wide_real z2 = real_mul(z, z), z4 = real_mul(z2, z2);
        wide_real later = real_add_product(real_sub_product(real_splat(1.0 / 7), z2, real_splat(1.0 / 9)), z4,
                                           real_sub_product(real_splat(1.0 / 11), z2, real_splat(1.0 / 13)));
        wide_real terms = real_add_product(real_sub_product(real_splat(1.0 / 3), z2, real_splat(1.0 / 5)), z4, later);
        real_store(angles + i, real_sub_product(z, real_mul(z, z2), terms));
    }
    for (size_t i = 0; i < count; i += REAL_LANES) {
        wide_real own_x = real_load(x + i), own_y = real_load(y + i);
        wide_real least = real_add(real_look_up(wd_angles_of_eighths, real_load(eighths + i)), real_load(angles + i));
        wide_real inward = real_if_greater(zero, own_x, real_sub(zero, least), least);
        wide_real flat = real_add(real_if_greater(zero, own_x, real_splat(WD_PI), zero), inward);
        wide_real steep = real_sub(real_splat(WD_PI / 2), inward);
        wide_real angle = real_if_greater(real_size(own_y), real_size(own_x), steep, flat);
        real_store(angles + i, real_if_greater(zero, own_y, real_mul(angle, real_splat(-1)), angle));
    }
}
