// Ending within some distance of a goal, whatever the rounding.
#pragma once

#include "base/vec.h"

/// More than the rounding in a position worked out from `scale`-sized numbers.
static inline double wd_hair(vec point, double scale)
{
    return (greater(fabs(point.x), fabs(point.y)) + scale) * 0x1p-50;
}

/// How near to aim so as to end inside `within` for sure.
static inline double wd_aim_within(vec goal, double within)
{
    return within > 0 ? greater(0, within * (1 - 0x1p-20) - 4 * wd_hair(goal, within)) : 0;
}

/// Where the leg from `outside` to `inside` enters the circle.
static inline vec wd_entry_point(vec outside, vec inside, vec centre, double radius)
{
    double length = vec_distance(outside, inside);
    vec back = vec_div(vec_sub(outside, inside), length), from_centre = vec_sub(inside, centre);
    double along = vec_dot(from_centre, back), across = vec_cross(from_centre, back);
    double retreat = sqrt(greater(0, radius * radius - across * across)) - along;
    return vec_add_scaled(inside, back, clamp(retreat, 0, length));
}
