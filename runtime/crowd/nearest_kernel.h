// Picking a pack's neighbours; see nearest.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "crowd/nearest.h"

enum { KEPT = WD_NEIGHBOURS + 1 }; // The nearest is the lane itself.

static inline void order_keys(wide_int *low, wide_int *high)
{
    wide_int lower = wide_key_min(*low, *high);
    *high = wide_key_max(*low, *high);
    *low = lower;
}

// Sorts the batch and lays it backwards over the end of the list. The lesser of each pair then rise and fall, which a
// bitonic merge puts in order.
static inline void keep_nearest(wide_int best[KEPT], wide_int a, wide_int b, wide_int c, wide_int d)
{
    _Static_assert(KEPT == 7 && WD_CANDIDATE_BATCH == 4, "the network is for these sizes");
    order_keys(&a, &b);
    order_keys(&c, &d);
    order_keys(&a, &c);
    order_keys(&b, &d);
    order_keys(&b, &c);
    best[6] = wide_key_min(best[6], a);
    best[5] = wide_key_min(best[5], b);
    best[4] = wide_key_min(best[4], c);
    best[3] = wide_key_min(best[3], d);
    order_keys(&best[0], &best[4]);
    order_keys(&best[1], &best[5]);
    order_keys(&best[2], &best[6]);
    order_keys(&best[0], &best[2]);
    order_keys(&best[3], &best[5]);
    order_keys(&best[4], &best[6]);
    order_keys(&best[1], &best[2]);
    order_keys(&best[3], &best[4]);
    order_keys(&best[5], &best[6]);
}

static inline wide_int key_of(wide_int square, wide_int *tag)
{
    wide_int key = wide_int_add(wide_int_times_256(wide_int_min(square, wide_int_splat(WD_SQUARE_RANGE))), *tag);
    *tag = wide_int_add(*tag, wide_int_splat(1));
    return key;
}

// The squared distance to a candidate, or the range for lanes that take no notice of it. None loses sight of itself.
static inline wide_int filtered(const wd_nearest_job *job, uint32_t i, uint32_t candidate)
{
    const wd_filter *its = &job->filters[job->places[candidate]];
    const wide_int zero = wide_int_splat(0);
    wide_int square = wide_square_of_halves(wide_int_splat(job->spots[candidate]), wide_int_load(job->own_spots + i));
    wide_int hidden = wide_int_select(wide_int_greater(square, zero), wide_int_splat(WD_SQUARE_RANGE), zero),
             shared = zero;
    for (int half = 0; half < 2; half++) {
        wide_int tags = wide_int_splat((uint32_t)(its->tags >> 32 * half));
        wide_int ignores = wide_int_splat((uint32_t)(its->ignores >> 32 * half));
        shared = wide_int_or(shared, wide_int_and(wide_int_load(job->own_ignores[half] + i), tags));
        shared = wide_int_or(shared, wide_int_and(wide_int_load(job->own_tags[half] + i), ignores));
    }
    square = wide_int_select(wide_int_greater(shared, zero), hidden, square);
    square = wide_int_select(wide_int_greater(zero, shared), hidden, square);
    return wide_int_select(wide_greater(wide_load(job->own_priorities + i), wide_splat(its->shown)), hidden, square);
}

static void find_nearest(wd_nearest_job *job)
{
    _Static_assert(WD_MOST_CANDIDATES == 256, "a key has a byte for the candidate");
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        const wide_int own = wide_int_load(job->own_spots + i), far = wide_int_splat(WD_KEY_IN_RANGE);
        wide_int best[KEPT] = {far, far, far, far, far, far, far}, tag = wide_int_splat(WD_KEY_BIAS);
        for (uint32_t at = 0; job->filters && at < job->plain; at += WD_CANDIDATE_BATCH) {
            wide_int a = key_of(filtered(job, i, at), &tag), b = key_of(filtered(job, i, at + 1), &tag);
            wide_int c = key_of(filtered(job, i, at + 2), &tag);
            keep_nearest(best, a, b, c, key_of(filtered(job, i, at + 3), &tag));
        }
        const uint32_t *end = job->spots + (job->filters ? 0 : job->plain);
        for (const uint32_t *spot = job->spots; spot < end; spot += WD_CANDIDATE_BATCH) {
            wide_int a = key_of(wide_square_of_halves(wide_int_splat(spot[0]), own), &tag);
            wide_int b = key_of(wide_square_of_halves(wide_int_splat(spot[1]), own), &tag);
            wide_int c = key_of(wide_square_of_halves(wide_int_splat(spot[2]), own), &tag);
            keep_nearest(best, a, b, c, key_of(wide_square_of_halves(wide_int_splat(spot[3]), own), &tag));
        }
        for (uint32_t c = job->plain; c < job->count; c++)
            keep_nearest(best, key_of(wide_int_load(job->given[c] + i), &tag), far, far, far);
        for (int rank = 0; rank < KEPT; rank++) wide_int_store(job->nearest[rank] + i, best[rank]);
    }
}

typedef struct wide_outline {
    wide_int x, y;
    wide radius, lightness;
} wide_outline;

static inline wide_outline gather_outlines(const wd_outline *outlines, const uint32_t *at)
{
    wide_outline all;
    wide_gather_quads(outlines, at, &all.x, &all.y, &all.radius, &all.lightness);
    return all;
}

// All of the giving way falls to the lower priority. Returns false if two differ by less than a float shows.
static inline bool share_by_priority(const vec32 *priorities, uint32_t place, wd_rank *rank, uint32_t i)
{
    const wide zero = wide_splat(0), one = wide_splat(1), share = wide_load(rank->share + i);
    const wide_vec own = wide_vec_load_pairs(priorities + place + i),
                   its = wide_vec_gather(priorities, rank->neighbour + i);
    wide_mask yields = wide_greater(its.x, own.x);
    wide_store(rank->share + i, wide_select(yields, wide_select(wide_greater(share, zero), one, zero), share));
    wide rest = wide_select(yields, zero, wide_select(wide_greater(own.x, its.x), zero, one));
    return !wide_any(wide_greater(
        wide_select(wide_greater(own.y, its.y), rest, wide_select(wide_greater(its.y, own.y), rest, zero)), zero));
}

// Turns the nearest candidates into the ranks of a pack. Returns false for what is left to slower code, such as two on
// one spot.
static bool rank_nearest(const wd_nearest_job *job, const wd_crowd *crowd, uint32_t at)
{
    const wide zero = wide_splat(0), range = wide_splat((float)crowd->range),
               unit = wide_splat((float)(crowd->range / (1 << WD_OUTLINE_BITS)));
    const wide_int in_range = wide_int_splat(WD_KEY_IN_RANGE),
                   same_spot = wide_int_splat(WD_KEY_BIAS + WD_MOST_CANDIDATES);
    static const uint32_t lanes[WD_PACK] = {0, 1, 2, 3, 4, 5, 6, 7};
    const wd_outline *outlines = crowd->survey.outlines;
    wd_rank *ranks = wd_rank_at(crowd, at, 0);
    const size_t stride = crowd->now.count;
    uint32_t chosen[WD_NEIGHBOURS][WD_PACK], fewest_missing = WD_NEIGHBOURS, fewest_far = WD_NEIGHBOURS, crowded = 0;
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        if (wide_any(wide_int_greater(same_spot, wide_int_load(job->nearest[1] + i)))) return false;
        const wide_int itself = wide_int_add(wide_int_load(lanes + i), wide_int_splat(WD_MOST_CANDIDATES));
        for (uint32_t rank = 0; rank < WD_NEIGHBOURS; rank++) {
            wide_int key = wide_int_load(job->nearest[rank + 1] + i);
            wide_int_store(chosen[rank] + i,
                           wide_int_select(wide_int_greater(in_range, key), wide_int_low_byte(key), itself));
        }
    }
    for (uint32_t rank = 0; rank < WD_NEIGHBOURS; rank++) {
        uint32_t *neighbours = ranks[rank * stride].neighbour;
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < WD_PACK; lane++) neighbours[lane] = job->places[chosen[rank][lane]];
    }
    for (uint32_t i = 0; i < WD_PACK; i += WIDE_LANES) {
        const wide_outline own = gather_outlines(outlines, job->places + WD_MOST_CANDIDATES + i);
        const wide_int limit = wide_int_select(wide_greater(own.lightness, zero), in_range, wide_int_splat(0));
        crowded |= wide_bits(wide_int_greater(limit, wide_int_load(job->nearest[1] + i))) << i;
        wide_int missing = wide_int_splat(fewest_missing), far = wide_int_splat(fewest_far); // Ranks at the end.
        for (uint32_t rank = 0; rank < WD_NEIGHBOURS; rank++) {
            wd_rank *out = ranks + rank * stride;
            wide_mask is_there = wide_int_greater(limit, wide_int_load(job->nearest[rank + 1] + i));
            wide_outline other = gather_outlines(outlines, out->neighbour + i);
            wide_vec apart = {wide_from_int(wide_int_sub(other.x, own.x)), wide_from_int(wide_int_sub(other.y, own.y))};
            apart = wide_vec_select(is_there, wide_vec_scale(apart, unit), (wide_vec){range, zero});
            wide reach = wide_select(is_there, wide_add(own.radius, other.radius), zero);
            wide both = wide_select(is_there, wide_add(own.lightness, other.lightness), wide_splat(1));
            wide_vec_store(out->apart_x + i, out->apart_y + i, apart);
            wide_store(out->reach + i, reach);
            wide_store(out->share + i, wide_select(is_there, wide_div(own.lightness, both), zero));
            if (job->filters && !share_by_priority(crowd->survey.priorities, at * WD_PACK, out, i)) return false;
            wide touching =
                wide_select(is_there, wide_add(wide_mul(reach, wide_splat(1.1f)), wide_splat(job->closing)), zero);
            wide_mask may_touch = wide_greater(wide_mul(touching, touching), wide_vec_dot(apart, apart));
            wide_int after = wide_int_splat(WD_NEIGHBOURS - 1 - rank);
            missing = wide_int_min(missing, wide_int_select(is_there, after, missing));
            far = wide_int_min(far, wide_int_select(may_touch, after, far));
        }
        fewest_missing = wide_int_least(missing);
        fewest_far = wide_int_least(far);
    }
    wd_pack *pack = &crowd->now.packs[at];
    pack->neighbours = (uint8_t)(WD_NEIGHBOURS - fewest_missing);
    pack->near = (uint8_t)(WD_NEIGHBOURS - fewest_far);
    pack->crowded = (uint8_t)crowded;
    return true;
}
