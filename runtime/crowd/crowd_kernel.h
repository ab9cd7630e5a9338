// Avoidance for one pack; see crowd.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "crowd/crowd.h"

#define TINY 1e-18f
#define HORIZON_TICKS 60.0f
#define COMFORT 1.1f // Avoiders steer as if this much larger.
#define VEER 0.85f   // The tangent of the turn to the right when wholly held up.
#define SLOP 0.004f  // Overlap that is left alone, as a share of the two radii, so that pushing comes to an end.

// Each candidate sinks through a sorted list by min and max. Its number rides in the low bits of its distance.
static void find_nearest(wd_nearest_job *job)
{
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        const wide_vec own = wide_vec_load(job->own_x + i, job->own_y + i);
        wide best[WD_NEIGHBOURS + 1];
        for (int rank = 0; rank <= WD_NEIGHBOURS; rank++) best[rank] = wide_splat(1e30f);
        for (uint32_t c = 0; c < job->count; c++) {
            wide square;
            if (c < job->plain) {
                wide_vec way =
                    wide_vec_sub((wide_vec){wide_splat(job->points[c].x), wide_splat(job->points[c].y)}, own);
                square = wide_vec_dot(way, way);
            } else {
                square = wide_load(job->given[c] + i);
            }
            wide key = wide_with_low_byte(wide_add(square, wide_splat(1)), c);
            for (int rank = 0; rank <= WD_NEIGHBOURS; rank++) {
                wide nearer = wide_min(best[rank], key);
                key = wide_max(best[rank], key);
                best[rank] = nearer;
            }
        }
        for (int rank = 0; rank <= WD_NEIGHBOURS; rank++) wide_store_bits(job->nearest[rank] + i, best[rank]);
    }
}

static inline wide_vec way_to_neighbour(const wd_pack_job *job, uint32_t rank, uint32_t i, wide_vec own)
{
    const wd_pack *pack = job->pack;
    wide_vec moved = wide_vec_sub(wide_vec_gather(job->from, pack->neighbour[rank] + i), own);
    return wide_vec_add(wide_vec_load(pack->apart_x[rank] + i, pack->apart_y[rank] + i), moved);
}

// The edge of the velocity obstacle nearest to the relative velocity, as in ORCA (van den Berg and others, 2011): its
// outward normal, and how far inside it that velocity is.
static inline wide obstacle_edge(wide_vec way, wide_vec closing, wide reach, wide_vec *normal)
{
    const wide zero = wide_splat(0), per_tick = wide_splat(1 / HORIZON_TICKS);
    wide square = wide_max(wide_vec_dot(way, way), wide_splat(TINY));
    wide reach_square = wide_min(wide_mul(reach, reach), wide_mul(square, wide_splat(0.998f)));
    reach = wide_sqrt(reach_square);
    wide_vec from_cap = wide_vec_sub(closing, wide_vec_scale(way, per_tick));
    wide cap_square = wide_max(wide_vec_dot(from_cap, from_cap), wide_splat(TINY)),
         cap_distance = wide_sqrt(cap_square);
    wide_mask at_cap = wide_greater(wide_sub(zero, wide_vec_dot(from_cap, way)), wide_mul(reach, cap_distance));

    wide leg = wide_sqrt(wide_sub(square, reach_square));
    wide side = wide_select(wide_greater(wide_vec_cross(way, from_cap), zero), leg, wide_sub(zero, leg));
    wide_vec leg_normal = {wide_sub(wide_sub(zero, wide_mul(way.y, side)), wide_mul(way.x, reach)),
                           wide_sub(wide_mul(way.x, side), wide_mul(way.y, reach))};
    wide scale = wide_div(wide_splat(1), wide_select(at_cap, cap_distance, square));
    *normal = wide_vec_scale(wide_vec_select(at_cap, from_cap, leg_normal), scale);
    return wide_select(at_cap, wide_sub(wide_mul(reach, per_tick), cap_distance),
                       wide_sub(zero, wide_vec_dot(closing, *normal)));
}

// Projects the wish once onto each neighbour's half-plane, the nearest last, instead of solving for all at once.
static inline void decide(const wd_pack_job *job, uint32_t i, wide_vec own, wide_vec wish, wide veer)
{
    const wd_pack *pack = job->pack;
    const wide zero = wide_splat(0), one = wide_splat(1),
               full = wide_max(wide_load(pack->full_step + i), wide_splat(TINY));
    wide_vec step = wide_vec_load_pairs(job->steps + job->place + i);
    veer = wide_mul(veer, wide_load(job->choice->held + i));
    wide_vec veered = {wide_add(wish.x, wide_mul(wish.y, veer)), wide_sub(wish.y, wide_mul(wish.x, veer))};
    wide_vec chosen = wide_vec_scale(veered, wide_div(full, wide_sqrt(wide_add(one, wide_mul(veer, veer)))));
    wide changed = zero;
    for (uint32_t rank = pack->neighbours; rank-- > 0;) {
        wide_vec normal, closing = wide_vec_sub(step, wide_vec_gather(job->steps, pack->neighbour[rank] + i));
        wide share = wide_load(pack->share[rank] + i),
             reach = wide_mul(wide_load(pack->reach[rank] + i), wide_splat(COMFORT));
        wide depth = obstacle_edge(way_to_neighbour(job, rank, i, own), closing, reach, &normal);
        wide short_by = wide_sub(wide_mul(depth, share), wide_vec_dot(wide_vec_sub(chosen, step), normal));
        // A mover gives a resting avoider only a little room, since it can push that one aside.
        short_by = wide_mul(wide_max(short_by, zero), wide_min(wide_mul(share, wide_splat(2.5f)), one));
        chosen = wide_vec_add(chosen, wide_vec_scale(normal, short_by));
        changed = wide_add(changed, short_by);
    }
    wide wished = wide_max(wide_vec_length(wish), wide_splat(TINY)),
         length = wide_max(wide_vec_length(chosen), wide_splat(TINY));
    chosen = wide_vec_scale(chosen, wide_min(wide_div(one, full), wide_div(wished, length)));
    wide progress = wide_div(wide_div(wide_vec_dot(chosen, wish), wished), wished);
    wide held = wide_min(wide_max(wide_sub(one, progress), wide_splat(1e-3f)), one);
    wide_vec_store(job->choice->x + i, job->choice->y + i, chosen);
    wide_store(job->choice->held + i, wide_select(wide_greater(changed, zero), held, zero));
}

// Works out the wish, and from it the stick to steer for.
static void choose_for_pack(const wd_pack_job *job, uint32_t i, wide_vec own, wide_vec direction)
{
    const wd_pack *pack = job->pack;
    const wide zero = wide_splat(0);
    wide_vec aim = wide_vec_load(pack->aim_x + i, pack->aim_y + i), way = wide_vec_sub(aim, own);
    wide within = wide_load(pack->within + i);
    wide_mask is_stick = wide_greater(zero, within);
    wide_vec wish = stick_towards(wide_vec_scale(way, wide_load(pack->per_unit + i)), direction,
                                  wide_load(pack->accel + i), wide_load(pack->carry + i), within);
    wish = wide_vec_select(is_stick, aim, wish);
    if (job->decides) {
        wide radius = wide_load(pack->radius + i); // Veering at the goal would circle it.
        wide_mask is_far = wide_greater(wide_vec_dot(way, way), wide_mul(wide_mul(radius, radius), wide_splat(9)));
        decide(job, i, own, wish, wide_select(is_stick, wide_splat(VEER), wide_select(is_far, wide_splat(VEER), zero)));
    }
    wide_vec chosen = wide_vec_load(job->choice->x + i, job->choice->y + i);
    wide chosen_square = wide_max(wide_vec_dot(chosen, chosen), wide_splat(TINY));
    chosen =
        wide_vec_scale(chosen, wide_sqrt(wide_min(wide_div(wide_vec_dot(wish, wish), chosen_square), wide_splat(1))));
    wide_vec_store(job->choice->x + i, job->choice->y + i,
                   wide_vec_select(wide_greater(wide_load(job->choice->held + i), zero), chosen, wish));
}

// Smooths and integrates. Between decisions the stick stays as it is, unless some lane is braking or has a new wish.
static void steer_pack(const wd_pack_job *job)
{
    wd_pack *pack = job->pack;
    uint8_t is_watched = 0;
    for (uint32_t lane = 0; lane < WD_PACK; lane++) is_watched |= pack->is_watched[lane];
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        wide_vec own = wide_vec_load_pairs(job->from + job->place + i);
        wide_vec direction = wide_vec_load(pack->direction_x + i, pack->direction_y + i);
        if (job->decides || is_watched) choose_for_pack(job, i, own, direction);
        direction = wide_move_towards(direction, wide_vec_load(job->choice->x + i, job->choice->y + i),
                                      wide_load(pack->accel + i));
        wide_vec_store(pack->direction_x + i, pack->direction_y + i, direction);
        wide_vec_store_pairs(job->to + job->place + i,
                             wide_vec_add(own, wide_vec_scale(direction, wide_load(pack->full_step + i))));
    }
}

// The sum of the pushes on some lanes. Returns false, and skips the slow operations, if none of them overlaps.
static inline bool sum_overlaps(const wd_pack_job *job, uint32_t i, wide_vec own, wide_vec *push)
{
    const wd_pack *pack = job->pack;
    const wide zero = wide_splat(0);
    wide_vec ways[WD_NEIGHBOURS];
    wide squares[WD_NEIGHBOURS], reaches[WD_NEIGHBOURS], deepest = zero;
    for (uint32_t rank = 0; rank < pack->near; rank++) {
        ways[rank] = way_to_neighbour(job, rank, i, own);
        squares[rank] = wide_vec_dot(ways[rank], ways[rank]);
        reaches[rank] = wide_mul(wide_load(pack->reach[rank] + i), wide_splat(1 - SLOP));
        deepest = wide_max(deepest, wide_sub(wide_mul(reaches[rank], reaches[rank]), squares[rank]));
    }
    wide_mask overlaps = wide_greater(deepest, zero);
    if (!wide_any(overlaps)) return false;
    *push = (wide_vec){zero, zero};
    for (uint32_t rank = 0; rank < pack->near; rank++) {
        wide distance = wide_max(wide_sqrt(squares[rank]), wide_splat(TINY));
        wide owed = wide_mul(wide_max(wide_sub(reaches[rank], distance), zero), wide_load(pack->share[rank] + i));
        *push = wide_vec_sub(*push, wide_vec_scale(ways[rank], wide_div(owed, distance)));
    }
    *push = wide_vec_select(overlaps, *push, (wide_vec){zero, zero}); // Or a lane would depend on those beside it.
    return true;
}

// One Jacobi pass over the overlaps. What runs into a contact is also taken out of the direction. Returns whether it
// pushed any lane.
static bool separate_pack(const wd_pack_job *job)
{
    wd_pack *pack = job->pack;
    const wide zero = wide_splat(0), tiny = wide_splat(TINY);
    bool has_pushed = false;
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        wide_vec own = wide_vec_load_pairs(job->from + job->place + i), push;
        if (sum_overlaps(job, i, own, &push)) {
            wide radius = wide_load(pack->radius + i), full = wide_max(wide_load(pack->full_step + i), tiny);
            wide length = wide_max(wide_vec_length(push), tiny);
            wide_mask matters = wide_greater(length, wide_max(wide_mul(radius, wide_splat(SLOP / 8)), tiny));
            wide kept = wide_min(length, wide_add(wide_mul(radius, wide_splat(0.25f)), full));
            wide_vec away = wide_vec_scale(push, wide_div(wide_splat(1), length));
            wide_vec direction = wide_vec_load(pack->direction_x + i, pack->direction_y + i);
            wide against = wide_min(wide_max(wide_sub(zero, wide_vec_dot(direction, away)), zero),
                                    wide_div(wide_add(kept, kept), full));
            direction = wide_vec_select(matters, wide_vec_add(direction, wide_vec_scale(away, against)), direction);
            wide_vec_store(pack->direction_x + i, pack->direction_y + i, direction);
            own = wide_vec_select(matters, wide_vec_add(own, wide_vec_scale(away, kept)), own);
            has_pushed |= wide_any(matters);
        }
        wide_vec_store_pairs(job->to + job->place + i, own);
    }
    return has_pushed;
}

// Turns the nearest candidates into the pack's lists, for a pack where all avoid each other alike. Returns false if
// two stand on one spot, which is left to slower code.
static bool list_nearest(const wd_nearest_job *job, wd_pack *pack, float closing, float *ranks)
{
    const wide zero = wide_splat(0), one = wide_splat(1), range = wide_splat(job->range);
    bool has_twins = false;
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        const wide_vec own = wide_vec_load(job->own_x + i, job->own_y + i);
        const wide radius = wide_load(pack->radius + i), lightness = wide_load(job->own_lightness + i);
        wide found = zero, near = zero;
        for (uint32_t rank = 0; rank < WD_NEIGHBOURS; rank++) {
            const uint32_t *chosen = job->nearest[rank + 1] + i;
            wide_vec build = wide_vec_gather(job->builds, chosen);
            wide_vec apart = wide_vec_scale(wide_vec_sub(wide_vec_gather(job->points, chosen), own), range);
            wide_mask is_there = wide_greater(build.x, wide_splat(-1));
            wide reach = wide_select(is_there, wide_add(radius, build.x), zero), square = wide_vec_dot(apart, apart);
            wide_vec_store(pack->apart_x[rank] + i, pack->apart_y[rank] + i,
                           wide_vec_select(is_there, apart, (wide_vec){range, zero}));
            wide_store(pack->reach[rank] + i, reach);
            wide_store(pack->share[rank] + i,
                       wide_select(is_there, wide_div(lightness, wide_add(lightness, build.y)), zero));
            wide touching =
                wide_select(is_there, wide_add(wide_mul(reach, wide_splat(1.1f)), wide_splat(closing)), zero);
            found = wide_select(is_there, wide_add(found, one), found);
            near = wide_select(wide_greater(wide_mul(touching, touching), square), found, near);
            has_twins |= wide_any(wide_greater(wide_mul(wide_mul(reach, reach), wide_splat(1e-4f)), square));
        }
        wide_store(ranks + i, found);
        wide_store(ranks + WD_PACK + i, near);
    }
    return !has_twins;
}
