#include "sim/clock.h"

#include "base/vec.h"

// Frame lengths such as 1/144 s add up to a hair under a whole number of ticks.
#define HAIR 1e-6

static double whole(double ticks) { return greater(0, floor(ticks + HAIR)); }

wend_status wd_clock_set_time_scale(wd_clock *clock, double time_scale)
{
    if (!in_range(time_scale, 0, WEND_MAX_TIME_SCALE)) return WEND_BAD_TIME_SCALE;
    if (clock->in_frame && clock->time_scale > 0 && clock->backlog > 0 && time_scale != clock->time_scale)
        clock->backlog = clock->backlog / clock->time_scale * time_scale;
    clock->time_scale = time_scale;
    return WEND_OK;
}

wend_status wd_clock_set_max_dt(wd_clock *clock, double max_dt)
{
    if (!(max_dt > 0)) return WEND_BAD_MAX_DT;
    clock->max_dt = max_dt;
    return WEND_OK;
}

wend_status wd_clock_begin_frame(wd_clock *clock, double dt, double budget)
{
    if (!(dt >= 0 && isfinite(dt))) return WEND_BAD_DT;
    if (!(budget >= 0)) return WEND_BAD_BUDGET;
    double kept = lesser(dt, clock->max_dt), ticks_a_second = clock->time_scale * clock->tick_rate;
    clock->backlog = lesser(clock->backlog + kept * ticks_a_second, 0x1p52);
    clock->dropped = lesser(clock->dropped + (dt - kept) * ticks_a_second, 0x1p52);
    clock->deadline = isinf(budget) ? INFINITY : wend_now() + budget;
    clock->in_frame = true;
    return WEND_OK;
}

uint64_t wd_clock_due(wd_clock *clock)
{
    double due = lesser(whole(clock->backlog), 0x1p52);
    if (due == 0) clock->in_frame = false;
    return (uint64_t)due;
}

void wd_clock_spend(wd_clock *clock, uint64_t ticks)
{
    clock->backlog -= (double)ticks;
    if (isinf(clock->deadline) || wend_now() < clock->deadline) return;
    clock->dropped += whole(clock->backlog);
    clock->backlog -= whole(clock->backlog);
}

double wd_clock_blend(const wd_clock *clock) { return clamp(clock->backlog, 0, 1); }
