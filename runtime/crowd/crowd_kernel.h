// Moving the packs and pushing them apart; see crowd.h. Needs a wide type.
#pragma once

#include "crowd/soft_kernel.h"

#define SLOP 0.004f // Overlap that is left alone, as a share of the two radii, so that pushing comes to an end.

// The direction pulls the nose round as it would a trailer, and from behind no less than from the side.
static inline wide_vec trail(wide_vec nose, wide_vec direction, wide gain)
{
    const wide zero = wide_splat(0);
    wide aside = wide_vec_cross(nose, direction), ahead = wide_vec_dot(nose, direction);
    wide pull = wide_select(wide_greater(zero, aside), wide_min(aside, ahead), wide_max(aside, wide_sub(zero, ahead)));
    pull = wide_mul(pull, gain);
    // This keeps its length near 1 with no root, and changes nothing without a pull.
    wide square = wide_mul(pull, pull), excess = wide_sub(wide_vec_dot(nose, nose), wide_splat(1));
    wide scale = wide_sub(wide_splat(1), wide_mul(square, wide_add(wide_splat(0.5f), excess)));
    wide_vec turned = {wide_sub(nose.x, wide_mul(nose.y, pull)), wide_add(nose.y, wide_mul(nose.x, pull))};
    return wide_vec_scale(turned, scale);
}

// Smooths and integrates, into the first pass.
static void steer_packs(const wd_crowd *crowd, uint32_t begin, uint32_t end, float nose_gain)
{
    const wd_packing now = crowd->now;
    vec32 *to = crowd->survey.passes[0];
    for (size_t at = begin; at < end; at++) {
        const wd_pack *pack = &now.packs[at];
        const wd_choice *choice = &now.choices[at];
        wd_gait *gait = &now.gaits[at];
        for (size_t i = 0, place = at * WD_PACK; i < WD_PACK; i += WIDE_LANES, place += WIDE_LANES) {
            wide_vec before = wide_vec_load(gait->direction_x + i, gait->direction_y + i);
            wide_vec direction =
                wide_move_towards(before, wide_vec_load(choice->x + i, choice->y + i), wide_load(pack->accel + i));
            wide_vec step = wide_vec_scale(direction, wide_load(pack->full_step + i));
            wide_vec nose = wide_vec_load(gait->nose_x + i, gait->nose_y + i);
            wide_vec_store(gait->before_x + i, gait->before_y + i, nose);
            wide_vec_store(gait->direction_x + i, gait->direction_y + i, direction);
            wide_vec_store(gait->nose_x + i, gait->nose_y + i, trail(nose, direction, wide_splat(nose_gain)));
            wide_vec_store_pairs(to + place, wide_vec_add(wide_vec_load_pairs(now.offsets + place), step));
        }
    }
}

typedef struct contacts {
    const wd_rank *ranks; ///< The pack's nearest. The next is a whole crowd further on.
    size_t stride, count;
    const vec32 *from;
} contacts;

static inline wide_vec way_to(const contacts *near, const wd_rank *rank, size_t i, wide_vec own)
{
    wide_vec moved = wide_vec_sub(wide_vec_gather(near->from, rank->neighbour + i), own);
    return wide_vec_add(wide_vec_load(rank->apart_x + i, rank->apart_y + i), moved);
}

// Marks the lanes that may overlap one of their neighbours in the first pass.
static void find_overlaps(const wd_crowd *crowd, uint32_t begin, uint32_t end)
{
    for (size_t at = begin; at < end; at++) {
        wd_pack *pack = &crowd->now.packs[at];
        const contacts near = {crowd->survey.ranks + at, crowd->now.count, pack->near, crowd->survey.passes[0]};
        uint32_t touching = 0;
        for (size_t i = 0; i < WD_PACK; i += WIDE_LANES) {
            wide_vec own = wide_vec_load_pairs(near.from + at * WD_PACK + i);
            for (size_t nth = 0; nth < near.count; nth++) {
                const wd_rank *rank = near.ranks + nth * near.stride;
                wide_vec way = way_to(&near, rank, i, own);
                wide reach = wide_load(rank->reach + i);
                touching |= wide_bits(wide_greater(wide_mul(reach, reach), wide_vec_dot(way, way))) << i;
            }
        }
        pack->touching = (uint8_t)touching;
    }
}

static inline wide_vec push_from(const wd_rank *rank, size_t i, wide_vec way)
{
    const wide zero = wide_splat(0), distance = wide_max(wide_vec_length(way), wide_splat(WD_TINY));
    wide reach = wide_mul(wide_load(rank->reach + i), wide_splat(1 - SLOP));
    wide owed = wide_mul(wide_max(wide_sub(reach, distance), zero), wide_load(rank->share + i));
    return wide_vec_scale(way, wide_div(wide_sub(zero, owed), distance));
}

// The sum of the pushes on some lanes. Returns false, having skipped the slow operations, if none of them overlaps.
static inline bool sum_overlaps(const contacts *near, size_t i, wide_vec own, wide_vec *push)
{
    const wide zero = wide_splat(0);
    wide_vec ways[WD_NEIGHBOURS];
    wide deepest = zero;
    for (size_t at = 0; at < near->count; at++) {
        const wd_rank *rank = near->ranks + at * near->stride;
        wide_vec way = ways[at] = way_to(near, rank, i, own);
        wide reach = wide_mul(wide_load(rank->reach + i), wide_splat(1 - SLOP));
        deepest = wide_max(deepest, wide_sub(wide_mul(reach, reach), wide_vec_dot(way, way)));
    }
    wide_mask overlaps = wide_greater(deepest, zero);
    if (!wide_any(overlaps)) return false;
    wide_vec sum = {zero, zero};
    for (size_t at = 0; at < near->count; at++)
        sum = wide_vec_add(sum, push_from(near->ranks + at * near->stride, i, ways[at]));
    *push = wide_vec_select(overlaps, sum, (wide_vec){zero, zero}); // Or a lane would depend on those beside it.
    return true;
}

static wide unresolved_lanes(const wd_pack *pack, size_t i)
{
    _Alignas(32) float ones[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) ones[lane] = pack->resolved >> (i + lane) & 1 ? 0.0f : 1.0f;
    return wide_load(ones);
}

// What runs into a contact is also taken out of the direction. Returns whether it moved any lane.
static bool apply_push(const wd_pack *pack, wd_gait *gait, size_t i, wide_vec push, wide_vec *own)
{
    const wide zero = wide_splat(0), tiny = wide_splat(WD_TINY);
    wide radius = wide_load(pack->radius + i), full = wide_max(wide_load(pack->full_step + i), tiny);
    if (pack->resolved) push = wide_vec_scale(push, unresolved_lanes(pack, i));
    wide length = wide_max(wide_vec_length(push), tiny);
    wide_mask matters = wide_greater(length, wide_max(wide_mul(radius, wide_splat(SLOP / 8)), tiny));
    wide kept = wide_min(length, wide_add(wide_mul(radius, wide_splat(0.25f)), full));
    wide_vec away = wide_vec_scale(push, wide_div(wide_splat(1), length));
    wide_vec direction = wide_vec_load(gait->direction_x + i, gait->direction_y + i);
    wide against =
        wide_min(wide_max(wide_sub(zero, wide_vec_dot(direction, away)), zero), wide_div(wide_add(kept, kept), full));
    direction = wide_vec_select(matters, wide_vec_add(direction, wide_vec_scale(away, against)), direction);
    wide_vec_store(gait->direction_x + i, gait->direction_y + i, direction);
    *own = wide_vec_select(matters, wide_vec_add(*own, wide_vec_scale(away, kept)), *own);
    return wide_any(matters);
}

// The first pass, in a crowd that has soft avoiders. Returns whether it moved any lane.
static bool push_and_squeeze(const wd_crowd *crowd, const contacts *near, size_t at, size_t i, wide_vec *own)
{
    const wide zero = wide_splat(0);
    const wide_vec step = wide_vec_load_pairs(crowd->now.steps + at * WD_PACK + i);
    pressure on = {{zero, zero}, {zero, zero}, wide_vec_dot(step, step), zero};
    for (size_t nth = 0; nth < near->count; nth++) {
        const wd_rank *rank = near->ranks + nth * near->stride;
        add_pressure(&on, push_from(rank, i, way_to(near, rank, i, *own)), softness_of(&crowd->survey, rank, i),
                     wide_vec_gather(crowd->now.steps, rank->neighbour + i));
    }
    wide_vec squeeze = squeeze_of(&on);
    *own = wide_vec_add(*own, squeeze);
    bool is_pushed = apply_push(&crowd->now.packs[at], &crowd->now.gaits[at], i, on.push, own);
    return is_pushed || wide_any(wide_greater(wide_vec_extent(squeeze), zero));
}

// For the second, which leaves soft pairs out, because the steps that tell who moves are being written.
static wide_vec sum_hard_overlaps(const wd_survey *survey, const contacts *near, size_t i, wide_vec own)
{
    wide_vec sum = {wide_splat(0), wide_splat(0)};
    for (size_t nth = 0; nth < near->count; nth++) {
        const wd_rank *rank = near->ranks + nth * near->stride;
        wide hardness = wide_sub(wide_splat(1), softness_of(survey, rank, i));
        sum = wide_vec_add(sum, wide_vec_scale(push_from(rank, i, way_to(near, rank, i, own)), hardness));
    }
    return sum;
}

// One Jacobi pass over the overlaps, from the first pass into the second. Returns how many packs it pushed.
static uint32_t separate_packs(const wd_crowd *crowd, uint32_t begin, uint32_t end)
{
    const wd_packing now = crowd->now;
    const wd_survey survey = crowd->survey;
    uint32_t pushed = 0;
    for (size_t at = begin; at < end; at++) {
        wd_pack *pack = &now.packs[at];
        const contacts near = {survey.ranks + at, now.count, pack->near, survey.passes[0]};
        bool was_pushed = false;
        for (size_t i = 0, place = at * WD_PACK; i < WD_PACK; i += WIDE_LANES, place += WIDE_LANES) {
            wide_vec own = wide_vec_load_pairs(near.from + place), push;
            if (crowd->has_soft)
                was_pushed |= push_and_squeeze(crowd, &near, at, i, &own);
            else if (sum_overlaps(&near, i, own, &push))
                was_pushed |= apply_push(pack, &now.gaits[at], i, push, &own);
            wide_vec_store_pairs(survey.passes[1] + place, own);
        }
        pack->was_pushed = was_pushed;
        pushed += was_pushed;
    }
    return pushed;
}

// In a tight cluster the second pass can undo the first, all but the rounding, and the cluster would never come to
// rest.
static inline wide_vec without_tremor(const wd_pack *pack, const wd_gait *gait, size_t i, wide_vec before,
                                      wide_vec after)
{
    wide_mask steers =
        wide_greater(wide_vec_extent(wide_vec_load(gait->direction_x + i, gait->direction_y + i)), wide_splat(0));
    wide least = wide_select(steers, wide_splat(0), wide_mul(wide_load(pack->radius + i), wide_splat(WD_TREMOR)));
    return wide_vec_select(wide_greater(least, wide_vec_extent(wide_vec_sub(after, before))), before, after);
}

// A second pass for the packs that the first pushed, and the end of the tick. The old offsets go to the first pass.
static void finish_packs(const wd_crowd *crowd, uint32_t begin, uint32_t end)
{
    const wd_packing now = crowd->now;
    const wd_survey survey = crowd->survey;
    const wide zero = wide_splat(0);
    for (size_t at = begin; at < end; at++) {
        wd_pack *pack = &now.packs[at];
        wd_gait *gait = &now.gaits[at];
        const contacts near = {survey.ranks + at, now.count, pack->near, survey.passes[1]};
        uint32_t steering = 0, displaced = 0;
        for (size_t i = 0, place = at * WD_PACK; i < WD_PACK; i += WIDE_LANES, place += WIDE_LANES) {
            wide_vec own = wide_vec_load_pairs(near.from + place), before = wide_vec_load_pairs(now.offsets + place),
                     push;
            if (pack->was_pushed) {
                if (crowd->has_soft)
                    apply_push(pack, gait, i, sum_hard_overlaps(&survey, &near, i, own), &own);
                else if (sum_overlaps(&near, i, own, &push))
                    apply_push(pack, gait, i, push, &own);
                own = without_tremor(pack, gait, i, before, own);
            }
            wide_vec step = wide_vec_sub(own, before);
            wide_vec direction = wide_vec_load(gait->direction_x + i, gait->direction_y + i);
            wide_vec meant = wide_vec_scale(direction, wide_load(pack->full_step + i));
            wide_vec_store_pairs(survey.passes[0] + place, before);
            wide_vec_store_pairs(now.offsets + place, own);
            wide_vec_store_pairs(now.steps + place, meant);
            wide_vec_store(gait->step_x + i, gait->step_y + i, step);
            steering |= wide_bits(wide_greater(wide_vec_extent(direction), zero)) << i;
            displaced |= wide_bits(wide_greater(wide_vec_extent(step), zero)) << i;
        }
        pack->steering = (uint8_t)steering;
        pack->displaced = (uint8_t)displaced;
    }
}
