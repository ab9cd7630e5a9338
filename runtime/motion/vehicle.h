// Vehicles: agents with a turn rate, whose joystick always lies along their heading. They follow the same courses as
// other agents, and on the same rails, but when they are free they have a kernel of their own.
#pragma once

#include "motion/steering.h"

typedef struct wd_vehicle_batch {
    wd_steer_batch steer;         ///< Its directions are headings, of length 1.
    float pace[WD_STEER_LANES];   ///< The length of the joystick. Updated by the kernel.
    float turn[WD_STEER_LANES];   ///< The tangent of half of the most that it turns in a tick.
    float leeway[WD_STEER_LANES]; ///< How far it may swing out as it turns, in its turning radii at full speed.
} wd_vehicle_batch;

/// Of its turn rate: a vehicle is never so fast that the bearing of its point changes faster. At a half it would get
/// there just as it lines up, and at 1 it would orbit.
#define WD_MOST_BEARING_RATE 0.25F

typedef void wd_vehicle_kernel(wd_vehicle_batch *batch);

/// Completes the last lane of `batch->steer`, which this vehicle has just taken.
void wd_take_helm(wd_vehicle_batch *batch, const wd_body *body);
void wd_run_vehicles(wd_vehicle_batch *batch, wd_vehicle_kernel *kernel);
/// Turns the vehicle as its lane says, and moves it along that heading and by `push`.
void wd_move_vehicle(const wd_vehicle_batch *batch, uint32_t lane, const wd_body *body, vec push);
/// Writes down a tick in which others or walls may have left it another direction than it drove in. A `nose` of zero is
/// the heading that it had.
void wd_record_pushed_vehicle(const wd_body *body, vec nose, vec direction, vec step);

/// As wd_rail_join, once it points at its vertex.
bool wd_join_as_vehicle(const wd_body *body, const wd_approach *approach, wd_report *report);
/// As wd_rail_advance. Returns false if it has been turning on the spot, and has this tick still before it.
bool wd_advance_vehicle(const wd_body *body, wd_report *report);
