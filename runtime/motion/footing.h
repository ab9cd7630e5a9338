// Rails on a grid. A rail is planned as if the ground were open, and its agent is woken before it meets a wall or
// another cost; in a tick in which it is awake, each move is swept.
#pragma once

#include "terrain/sweep.h"
#include "motion/rail.h"

/// Takes the cost of the cell that a free agent is in, for this tick.
static inline void wd_feel_ground(wd_body *body)
{
    if (!body->cost) return;
    *body->cost = body->cells ? (float)wd_cost_at(body->cells, body->piece->origin) : 1;
    body->speed = wd_pace(body->store, body->slot, body->drive->speed);
}

/// How long the rest of the piece is sure to meet nothing.
double wd_safe_seconds(const wd_body *body);
/// Whether braking may be planned for the present cost. Not if better ground just ahead would leave no room for it.
bool wd_ground_holds(const wd_body *body, vec vertex);
/// The least cost, up to 1, of the ground that it stands on and that it may brake on for a point.
double wd_best_cost_ahead(const wd_body *body, vec point);
/// Whether a wall that has just been built is in the square round its disc.
bool wd_is_newly_walled(const wd_body *body, const wd_past *past);
/// Seconds of its own time that the rest of its course takes with nobody in the way. It must have an end.
/// `facing` is the heading to which it then turns, or NULL.
double wd_seconds_left(const wd_body *body, double speed, double accel, double turn_rate, const double *facing);

// leave.c. Between ticks, these move an agent that is in a wall, and return whether they did.
/// To the nearest free spot, for one that has been put there.
bool wd_leave_walls(wd_store *store, uint32_t slot);
/// To the nearest on its own side of the walls that stood for that class when the world last looked.
bool wd_leave_to_side(wd_store *store, uint32_t slot, const wd_past *past);
/// For one that has had no room: to any that the opening of these cells has made.
bool wd_leave_by_opening(wd_store *store, uint32_t slot, const wd_past *past, wd_box cells);
/// Puts it there with no streak.
void wd_jump_to(wd_store *store, uint32_t slot, vec spot);
