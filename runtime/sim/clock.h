// Turns frames of real time into whole ticks.
#pragma once

#include "wend/base.h"

typedef struct wd_clock {
    double tick_rate, time_scale, max_dt;
    double backlog;  ///< Ticks bought and not yet run.
    double deadline; ///< On the scale of wend_now; infinite without a budget.
    double dropped;
    bool in_frame;
} wd_clock;

wend_status wd_clock_set_time_scale(wd_clock *clock, double time_scale);
wend_status wd_clock_set_max_dt(wd_clock *clock, double max_dt);
wend_status wd_clock_begin_frame(wd_clock *clock, double dt, double budget);
/// The ticks that may run now. When there are none, the frame is over.
uint64_t wd_clock_due(wd_clock *clock);
/// Takes ticks off the backlog, and drops the rest if the budget is spent.
void wd_clock_spend(wd_clock *clock, uint64_t ticks);
double wd_clock_blend(const wd_clock *clock);
