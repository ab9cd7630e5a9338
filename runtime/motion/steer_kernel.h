// The joystick, for a batch of free agents; see steer.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "motion/steer.h"

// Aims from the spot where braking would leave the agent. Braking does not move that spot and steering moves it only
// towards the goal, so the agent can neither overshoot while it has room, nor orbit.
static inline wide_vec stick_towards(wide_vec aim, wide_vec direction, wide accel, wide carry, wide within)
{
    const wide zero = wide_splat(0), one = wide_splat(1), tiny = wide_splat(1e-18f);
    wide twice_accel = wide_add(accel, accel), speed = wide_max(wide_vec_length(direction), tiny);
    wide slide = wide_sub(wide_div(wide_sub(speed, accel), twice_accel), wide_div(carry, speed));
    wide_vec way = wide_vec_sub(aim, wide_vec_scale(direction, wide_max(slide, zero)));
    wide distance = wide_max(wide_vec_length(way), tiny);
    wide room = wide_add(wide_max(wide_sub(distance, within), zero), carry);
    wide pace = wide_min(wide_min(wide_sqrt(wide_mul(twice_accel, room)), room), one);
    return wide_vec_scale(way, wide_div(pace, distance));
}

static void steer(wd_steer_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i += WIDE_LANES) {
        wide_vec aim = wide_vec_load(batch->aim_x + i, batch->aim_y + i);
        wide_vec direction = wide_vec_load(batch->direction_x + i, batch->direction_y + i);
        wide accel = wide_load(batch->accel + i), within = wide_load(batch->within + i);
        wide_vec target = stick_towards(aim, direction, accel, wide_load(batch->carry + i), within);
        target = wide_vec_select(wide_greater(wide_splat(0), within), aim, target);
        wide_vec_store(batch->direction_x + i, batch->direction_y + i, wide_move_towards(direction, target, accel));
    }
}
