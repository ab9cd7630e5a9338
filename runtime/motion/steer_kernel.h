// The joystick, for a batch of free agents; see steering.h. Needs a wide type.
#pragma once

#include "base/wide_vec.h"
#include "motion/steering.h"

static void steer(wd_steer_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i += WIDE_LANES) {
        wide_vec aim = wide_vec_load(batch->aim_x + i, batch->aim_y + i);
        wide_vec direction = wide_vec_load(batch->direction_x + i, batch->direction_y + i);
        wide accel = wide_load(batch->accel + i), within = wide_load(batch->within + i);
        wide_vec target = stick_towards(aim, direction, accel, wide_load(batch->exit_braking + i), within);
        target = wide_vec_select(wide_greater(wide_splat(0), within), aim, target);
        wide_vec_store(batch->direction_x + i, batch->direction_y + i, wide_move_towards(direction, target, accel));
    }
}
