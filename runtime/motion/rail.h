// Rails: an agent that is lined up with its next point follows a planned curve, one closed-form piece at a time, and
// costs nothing between pieces. The curve keeps to the agent's speed and acceleration in continuous time, so its
// samples, at any tick rate, are moves that the joystick can make.
#pragma once

#include "motion/corner.h"

/// The way from a free agent to its next vertex.
typedef struct wd_approach {
    wd_vertex vertex;
    vec bearing; ///< A unit vector.
    double distance;
    wd_corner corner;
} wd_approach;

/// Puts a free agent on a rail and runs this tick, if one tick's steering lines it up with room to brake.
bool wd_rail_join(const wd_body *body, const wd_approach *approach, wd_report *report);
/// Runs the tick in which the piece's span ends.
void wd_rail_advance(const wd_body *body, wd_report *report);
/// Lets an agent whose joystick is steady coast until it is disturbed.
void wd_rail_coast(const wd_body *body);
