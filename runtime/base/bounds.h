// Boxes with their edges along the axes.
#pragma once

#include "base/vec.h"

typedef struct wd_bounds {
    vec low, high;
} wd_bounds;

#define WD_NOWHERE ((wd_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define WD_EVERYWHERE ((wd_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline wd_bounds wd_bounds_union(wd_bounds a, wd_bounds b)
{
    return (wd_bounds){vec_lesser(a.low, b.low), vec_greater(a.high, b.high)};
}

/// Edges count.
static inline bool wd_bounds_meet(wd_bounds a, wd_bounds b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y);
}

/// Whether `inner` keeps off the edges of `outer`.
static inline bool wd_bounds_enclose(wd_bounds outer, wd_bounds inner)
{
    return (outer.low.x < inner.low.x) & (inner.high.x < outer.high.x) & (outer.low.y < inner.low.y) &
           (inner.high.y < outer.high.y);
}

/// Of the distance between them. Rounding never makes it more than that of any two of their points.
static inline double wd_bounds_square(wd_bounds a, wd_bounds b)
{
    vec gap = vec_greater(vec_greater(vec_sub(a.low, b.high), vec_sub(b.low, a.high)), (vec){0, 0});
    return vec_dot(gap, gap);
}
