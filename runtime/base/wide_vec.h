// Vectors of the wide type, which must be defined first.
#pragma once

#include "base/vec.h"

typedef struct wide_vec {
    wide x, y;
} wide_vec;

static inline wide_vec wide_vec_load(const float *x, const float *y) { return (wide_vec){wide_load(x), wide_load(y)}; }

static inline void wide_vec_store(float *x, float *y, wide_vec a)
{
    wide_store(x, a.x);
    wide_store(y, a.y);
}

static inline wide_vec wide_vec_add(wide_vec a, wide_vec b)
{
    return (wide_vec){wide_add(a.x, b.x), wide_add(a.y, b.y)};
}
static inline wide_vec wide_vec_sub(wide_vec a, wide_vec b)
{
    return (wide_vec){wide_sub(a.x, b.x), wide_sub(a.y, b.y)};
}
static inline wide_vec wide_vec_scale(wide_vec a, wide k) { return (wide_vec){wide_mul(a.x, k), wide_mul(a.y, k)}; }
static inline wide wide_vec_dot(wide_vec a, wide_vec b) { return wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)); }
static inline wide wide_vec_length(wide_vec a) { return wide_sqrt(wide_vec_dot(a, a)); }

/// The largest coordinate, whatever its sign. Unlike a square it cannot underflow.
static inline wide wide_vec_extent(wide_vec a)
{
    return wide_max(wide_max(a.x, a.y), wide_sub(wide_splat(0), wide_min(a.x, a.y)));
}

static inline wide_vec wide_vec_select(wide_mask mask, wide_vec yes, wide_vec no)
{
    return (wide_vec){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y)};
}

/// By at most `most`, which is above 0, and onto the very target when that is in reach.
static inline wide_vec wide_move_towards(wide_vec from, wide_vec target, wide most)
{
    wide_vec change = wide_vec_sub(target, from);
    wide length = wide_vec_length(change);
    wide_vec partway = wide_vec_add(from, wide_vec_scale(change, wide_div(most, wide_max(length, most))));
    return wide_vec_select(wide_greater(length, most), partway, target);
}

static inline wide wide_vec_cross(wide_vec a, wide_vec b) { return wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x)); }
static inline void wide_vec_store_pairs(vec32 *to, wide_vec a) { wide_store_pairs((float *)to, a.x, a.y); }

static inline wide_vec wide_vec_load_pairs(const vec32 *from)
{
    wide_vec a;
    wide_load_pairs((const float *)from, &a.x, &a.y);
    return a;
}

static inline wide_vec wide_vec_gather(const vec32 *from, const uint32_t *at)
{
    wide_vec a;
    wide_gather_pairs((const float *)from, at, &a.x, &a.y);
    return a;
}

// Aims from the spot where braking would leave the agent. Braking does not move that spot and steering moves it only
// towards the goal, so the agent can neither overshoot while it has room, nor orbit.
static inline wide_vec stick_towards(wide_vec aim, wide_vec direction, wide accel, wide exit_braking, wide within)
{
    const wide zero = wide_splat(0), one = wide_splat(1), tiny = wide_splat(1e-18f);
    wide twice_accel = wide_add(accel, accel), speed = wide_max(wide_vec_length(direction), tiny);
    wide slide = wide_sub(wide_div(wide_sub(speed, accel), twice_accel), wide_div(exit_braking, speed));
    wide_vec way = wide_vec_sub(aim, wide_vec_scale(direction, wide_max(slide, zero)));
    wide distance = wide_max(wide_vec_length(way), tiny);
    wide room = wide_add(wide_max(wide_sub(distance, within), zero), exit_braking);
    wide pace = wide_min(wide_min(wide_sqrt(wide_mul(twice_accel, room)), room), one);
    return wide_vec_scale(way, wide_div(pace, distance));
}
