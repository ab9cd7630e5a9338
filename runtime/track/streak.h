// Arrivals in a row that are all ahead of the sender's estimated clock, or all behind it. A line through them tells a
// change of pace, which makes them ever further off, from a change of latency, which does not.
#pragma once

#include "state/schema.h"

#define WD_LARGEST 1e60 ///< Products of a few such numbers are still finite.
#define WD_NUMBER WD_WITHIN(WD_LARGEST)
#define WD_AMOUNT WD_UP_TO(WD_LARGEST)

#define WD_STREAK(F)                                                                                                   \
    F(double, count, 0, WD_AMOUNT)                                                                                     \
    F(double, side, 0, WD_WITHIN(1))                                                                                   \
    F(double, variance, 0, WD_AMOUNT) /* The link's, from before these arrivals made it look worse. */                 \
    F(double, first_time, 0, WD_NUMBER)                                                                                \
    F(double, last_time, 0, WD_NUMBER)                                                                                 \
    F(double, longest_wait, 0, WD_NUMBER)                                                                              \
    F(double, mean_time, 0, WD_NUMBER)                                                                                 \
    F(double, mean_stamp, 0, WD_NUMBER)                                                                                \
    F(double, time_square, 0, WD_AMOUNT)                                                                               \
    F(double, time_stamp, 0, WD_NUMBER)                                                                                \
    F(double, stamp_square, 0, WD_AMOUNT)
WD_RECORD(wd_streak, WD_STREAK)

typedef struct wd_arrival {
    double time, stamp;
    double miss;     ///< How far the stamp is ahead of the estimate.
    double variance; ///< Of such misses, as far as is known.
    double interval;
} wd_arrival;

typedef struct wd_new_pace {
    double factor, doubt; ///< Stamps pass this many times as fast as was thought, give or take that share.
    double stamp;         ///< What is on time now.
} wd_new_pace;

/// The furthest that jitter puts a stamp from where it is expected.
static inline double wd_usual_miss(double variance) { return 3 * sqrt(variance) + 0.02; }

/// Goes on with the streak, ends it or starts another. True if it now shows that the pace has changed.
bool wd_streak_add(wd_streak *streak, wd_arrival arrival, wd_new_pace *out);
