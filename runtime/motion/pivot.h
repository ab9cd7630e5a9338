// A vehicle that turns on the spot. A long turn is a rail with no motion, on which its heading is worked out when read.
#pragma once

#include "motion/body.h"

/// The unit vector of its heading, for an agent that is off its rail and out of its lane.
vec wd_nose(const wd_body *body);
/// Sets the heading by hand, for an agent that has caught up. A vehicle keeps its speed, along the new heading.
void wd_set_heading(const wd_body *body, double heading);

/// For a vehicle whose tick has been recorded, at rest: turns it towards `heading` by one tick's worth. Returns the
/// angle that is left, with its sign; with 0 it has that very heading.
double wd_pivot(const wd_body *body, double heading);
/// After that, lets it sleep while it goes on by so many radians, if nothing else moves it.
void wd_pivot_on(const wd_body *body, double angle);
/// For the tick in which such a rail ends, which is then a free one.
void wd_leave_pivot(const wd_body *body);
