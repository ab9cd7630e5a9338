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
/// Between ticks: moves the agent to the nearest free spot, if it is in a wall. Returns whether it did.
bool wd_leave_walls(wd_store *store, uint32_t slot);
