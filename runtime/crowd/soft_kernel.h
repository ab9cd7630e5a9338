// How soft avoiders squeeze past each other. Only a crowd that has some comes here. Needs a wide type.
//
// Both of its effects on a mover are bounded by shares of that one's own pace. So others of its kind can slow it and
// put it aside, but no number of them can stop it, in any units.
#pragma once

#include "base/wide_vec.h"
#include "crowd/crowd.h"

#define MOST_SWERVE 0.3f  // By which steering round them may change its velocity,
#define MOST_SQUEEZE 0.2f // and by which their overlaps may push it.

static inline wide pair_mark(const wd_survey *survey, const wd_rank *rank, size_t lane)
{
    return wide_load(survey->softness[rank - survey->ranks] + lane);
}

/// 1 for the lanes that are soft and have a soft neighbour in this rank, else 0.
static inline wide softness_of(const wd_survey *survey, const wd_rank *rank, size_t lane)
{
    return wide_max(pair_mark(survey, rank, lane), wide_splat(0));
}

/// Also 1 for two that are in step in a march, which are marked -1. They swerve as little, but take up their room.
static inline wide ease_of(const wd_survey *survey, const wd_rank *rank, size_t lane)
{
    wide mark = pair_mark(survey, rank, lane);
    return wide_mul(mark, mark);
}

static inline wide_vec cut_to(wide_vec way, wide most)
{
    wide length = wide_max(wide_vec_length(way), wide_splat(WD_TINY));
    return wide_vec_select(wide_greater(length, most), wide_vec_scale(way, wide_div(most, length)), way);
}

static inline wide_vec limit_swerve(wide_vec wanted, wide_vec chosen)
{
    wide most = wide_mul(wide_vec_length(wanted), wide_splat(MOST_SWERVE));
    return wide_vec_add(wanted, cut_to(wide_vec_sub(chosen, wanted), most));
}

/// The pushes on some lanes, sorted into those that act in full and those that are only a squeeze.
typedef struct pressure {
    wide_vec push, squeeze;
    wide own_pace, others_pace; ///< Squared. The second is of the fastest that squeezes it.
} pressure;

// Two soft ones that are both at rest take up room as any others do.
static inline void add_pressure(pressure *on, wide_vec push, wide softness, wide_vec others_step)
{
    const wide zero = wide_splat(0), pace = wide_vec_dot(others_step, others_step);
    wide_mask squeezes = wide_greater(wide_mul(softness, wide_max(on->own_pace, pace)), zero);
    on->push = wide_vec_select(squeezes, on->push, wide_vec_add(on->push, push));
    on->squeeze = wide_vec_select(squeezes, wide_vec_add(on->squeeze, push), on->squeeze);
    wide_mask touches = wide_greater(wide_mul(softness, wide_vec_extent(push)), zero);
    on->others_pace = wide_select(touches, wide_max(on->others_pace, pace), on->others_pace);
}

// One at rest is nudged aside by the pace of those who pass it, too slowly for them to sweep it along.
static inline wide_vec squeeze_of(const pressure *on)
{
    wide pace = wide_sqrt(wide_select(wide_greater(on->own_pace, wide_splat(0)), on->own_pace, on->others_pace));
    return cut_to(on->squeeze, wide_mul(pace, wide_splat(MOST_SQUEEZE)));
}
