// Free steering, a tick at a time: for agents that are turning towards a rail, shoved, or driven by a stick.
// They are packed into full vectors for the kernel.
#pragma once

#include "motion/rail.h"

enum { WD_STEER_LANES = 128 };

/// Lengths are in full-speed ticks, so that 32 bits serve at any scale.
typedef struct wd_steer_batch {
    float aim_x[WD_STEER_LANES], aim_y[WD_STEER_LANES];             ///< The way to a point, or a stick position.
    float direction_x[WD_STEER_LANES], direction_y[WD_STEER_LANES]; ///< Updated by the kernel.
    float accel[WD_STEER_LANES];
    float exit_braking[WD_STEER_LANES]; ///< The braking distance that may be left at the point.
    float within[WD_STEER_LANES];       ///< Negative where the aim is a stick position.
    float best_cost[WD_STEER_LANES];    ///< For a point: the ground on which those ticks are.
    uint32_t count;
} wd_steer_batch;

typedef void wd_steer_kernel(wd_steer_batch *batch);

/// Each of these takes the next lane.
void wd_steer_to_stick(wd_steer_batch *batch, const wd_body *body, vec stick);
void wd_steer_to_point(wd_steer_batch *batch, const wd_body *body, const wd_approach *approach);

/// To whole vectors.
void wd_pad_steer_batch(wd_steer_batch *batch);
void wd_steer_run(wd_steer_batch *batch, wd_steer_kernel *kernel);
/// Moves the agent by its lane's new direction, and by `push`.
void wd_steer_apply(const wd_steer_batch *batch, uint32_t lane, const wd_body *body, vec push);
/// Moves it by a direction and a push, and returns how far. A wall hinders it, and takes its part out of the direction.
vec wd_take_step(const wd_body *body, vec push, vec *direction);
