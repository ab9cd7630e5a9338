#include "track/streak.h"

#include "base/vec.h"

#define SURE 4.5            // Standard errors; jitter alone all but never tilts a streak so far.
#define LEAST_VARIANCE 1e-5 // Even on a perfect link, arrivals are rounded to frames.
#define VERY_SLOW 0.05
enum { FEWEST_ARRIVALS = 3 }; // Any two lie on a line.

static void include(wd_streak *streak, wd_arrival arrival)
{
    double time_off = arrival.time - streak->mean_time, stamp_off = arrival.stamp - streak->mean_stamp;
    double kept = streak->count / (streak->count + 1);
    streak->count++;
    streak->longest_wait = greater(streak->longest_wait, arrival.time - streak->last_time);
    streak->last_time = arrival.time;
    streak->mean_time += time_off / streak->count;
    streak->mean_stamp += stamp_off / streak->count;
    streak->time_square += kept * time_off * time_off;
    streak->time_stamp += kept * time_off * stamp_off;
    streak->stamp_square += kept * stamp_off * stamp_off;
}

static void start(wd_streak *streak, wd_arrival arrival, double variance)
{
    *streak = (wd_streak){.count = 1,
                          .side = copysign(1, arrival.miss),
                          .variance = variance,
                          .first_time = arrival.time,
                          .last_time = arrival.time,
                          .mean_time = arrival.time,
                          .mean_stamp = arrival.stamp};
}

bool wd_streak_add(wd_streak *streak, wd_arrival arrival, wd_new_pace *out)
{
    if (arrival.miss * streak->side <= 0.25 * sqrt(streak->variance)) {
        // The first misses of a new pace pass for jitter, so more of that is believed only little by little.
        double variance = streak->variance > 0 ? lesser(arrival.variance, 1.05 * streak->variance + LEAST_VARIANCE)
                                               : arrival.variance;
        *streak = (wd_streak){.variance = variance};
        if (arrival.miss != 0) start(streak, arrival, variance);
        return false;
    }
    include(streak, arrival);
    if (streak->count < FEWEST_ARRIVALS || streak->time_square < 1e-30) return false;

    double slope = streak->time_stamp / streak->time_square, usual = wd_usual_miss(streak->variance);
    double scatter = greater(0, streak->stamp_square - slope * streak->time_stamp);
    if (sqrt(scatter / (streak->count - 2)) > usual + 0.5 * arrival.interval) { // It has a step or a bend in it.
        start(streak, arrival, streak->variance);
        return false;
    }
    // One stall is no pace. Nor are two for a very slow one, which if wrong would draw out the next silence.
    double most_of_one = slope < VERY_SLOW ? 0.45 : 0.75;
    if (streak->longest_wait > most_of_one * (streak->last_time - streak->first_time)) return false;
    double noise = (scatter + 2 * streak->variance) / streak->count + LEAST_VARIANCE;
    double error = sqrt(noise / streak->time_square);
    if (fabs(arrival.miss) <= usual || (slope - 1) * streak->side <= SURE * error || slope <= 0) return false;
    *out =
        (wd_new_pace){slope, lesser(error / slope, 1), streak->mean_stamp + slope * (arrival.time - streak->mean_time)};
    return true;
}
