// The helm, for a batch of free vehicles; see vehicle.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "motion/vehicle.h"

#define LAST_STEP_SHARE 0.9f // Of the way to its point. So the point stays ahead, until a rail lands it there.

static inline wide wide_size(wide a) { return wide_max(a, wide_sub(wide_splat(0), a)); }

// By at most twice the angle whose tangent is `turn`, and onto the very bearing when that is in reach.
static inline wide_vec turn_towards(wide_vec nose, wide_vec bearing, wide turn)
{
    const wide zero = wide_splat(0), one = wide_splat(1);
    wide square = wide_mul(turn, turn), scale = wide_div(one, wide_add(one, square));
    wide cosine = wide_mul(wide_sub(one, square), scale), sine = wide_mul(wide_add(turn, turn), scale);
    sine = wide_select(wide_greater(zero, wide_vec_cross(nose, bearing)), wide_sub(zero, sine), sine);
    wide_vec turned = {wide_sub(wide_mul(nose.x, cosine), wide_mul(nose.y, sine)),
                       wide_add(wide_mul(nose.y, cosine), wide_mul(nose.x, sine))};
    wide_vec apart = wide_vec_sub(bearing, nose), between = wide_vec_add(bearing, nose);
    wide_mask is_beyond = wide_greater(wide_vec_dot(apart, apart), wide_mul(square, wide_vec_dot(between, between)));
    return wide_vec_select(is_beyond, turned, bearing);
}

// The pace from which it can still brake for its point.
static inline wide pace_for_point(wide distance, wide accel, wide exit_braking, wide within)
{
    wide room = wide_add(wide_max(wide_sub(distance, within), wide_splat(0)), exit_braking);
    wide twice = wide_mul(wide_add(accel, accel), room);
    // Up to a tick's braking below the root of that, as this tick's step comes first. So a rail can always take over.
    return wide_min(wide_div(twice, wide_add(wide_sqrt(twice), accel)), wide_mul(room, wide_splat(LAST_STEP_SHARE)));
}

// While its aim is an angle a off, it turns on a circle of at most leeway * cot(a). So it swings out by no more than
// the leeway in all, and stands while the aim is behind it. Near its point, WD_MOST_BEARING_RATE slows it further.
static void drive_vehicles(wd_vehicle_batch *batch)
{
    const wide zero = wide_splat(0), one = wide_splat(1), tiny = wide_splat(1e-18f);
    wd_steer_batch *lanes = &batch->steer;
    for (uint32_t i = 0; i < lanes->count; i += WIDE_LANES) {
        wide_vec aim = wide_vec_load(lanes->aim_x + i, lanes->aim_y + i);
        wide_vec nose = wide_vec_load(lanes->direction_x + i, lanes->direction_y + i);
        wide accel = wide_load(lanes->accel + i), within = wide_load(lanes->within + i);
        wide turn = wide_load(batch->turn + i), leeway = wide_load(batch->leeway + i);
        wide distance = wide_vec_length(aim);
        wide_mask is_stick = wide_greater(zero, within);
        wide_vec bearing = wide_vec_select(wide_greater(distance, tiny),
                                           wide_vec_scale(aim, wide_div(one, wide_max(distance, tiny))), nose);
        nose = turn_towards(nose, bearing, turn);

        wide wanted = pace_for_point(distance, accel, wide_load(lanes->exit_braking + i), wide_max(within, zero));
        wanted = wide_min(wide_min(wide_select(is_stick, one, wanted), distance), one);
        wide ahead = wide_max(wide_vec_dot(nose, bearing), zero);
        wide aside = wide_max(wide_size(wide_vec_cross(nose, bearing)), tiny),
             swing = wide_mul(wide_min(turn, one), wide_splat(2 * WD_MOST_BEARING_RATE));
        wide closing = wide_div(wide_mul(distance, swing), wide_add(aside, swing));
        wide turning =
            wide_mul(ahead, wide_min(wide_div(leeway, aside), wide_select(is_stick, wide_splat(1e18f), closing)));
        wide_mask is_off = wide_greater(wide_vec_extent(wide_vec_sub(nose, bearing)), zero);
        wanted = wide_select(is_off, wide_min(wanted, turning), wanted);

        wide pace = wide_load(batch->pace + i);
        wide_store(batch->pace + i, wide_min(wide_max(wanted, wide_sub(pace, accel)), wide_add(pace, accel)));
        wide_vec_store(lanes->direction_x + i, lanes->direction_y + i, nose);
    }
}
