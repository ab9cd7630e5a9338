// The sender's clock, as estimated from when its samples arrive.
//
// Stamps are kept less an epoch that puts them near the set's own time, so that they lose no precision, and so that a
// sender that starts its clock again changes one number and no track.
#pragma once

#include "base/vec.h"

/// All doubles, so that its bytes can be hashed.
typedef struct wd_sender {
    double now, last_dt;
    double epoch;
    double lead; ///< The present, in stamps, less `now`. It moves smoothly towards the estimate.

    // A least-squares line through (now, stamp - now), in which old frames fade.
    double frames, weight, mean_time, mean_lead, time_square, time_lead;
    double variance;
    double outliers; ///< Frames in a row that were far off the line; negative if behind it.

    double run_lead, run; ///< Frames in a row that agree far better than the jitter would have them.

    double frame_sum, frame_count; ///< Of stamp - now, since the last update.
    double furthest;               ///< How far ahead of the line a stamp has been since time last passed.

    // Wild stamps that agree with each other may be a new clock.
    double rival_epoch, rival_since, rival_newest, rival_count;

    double interval, intervals;
    double loss; ///< The share of gaps that look like a lost sample.
} wd_sender;

wd_sender wd_sender_make(void);
void wd_sender_update(wd_sender *sender, double dt);

typedef enum wd_verdict { WD_PLAUSIBLE, WD_LONG_AGO, WD_WILD } wd_verdict;

/// Converts a sender's time to a stamp, and says whether to believe it.
wd_verdict wd_sender_judge(wd_sender *sender, double time, double *stamp);
/// Notes a plausible stamp's arrival.
void wd_sender_observe(wd_sender *sender, double stamp);
/// Whether a stamp that is on time shows that `suspect`, which was believed, lies in the future.
bool wd_sender_contradicts(const wd_sender *sender, double stamp, double suspect);
/// Notes the time between a track's newest two samples.
void wd_sender_observe_gap(wd_sender *sender, double gap);

static inline double wd_present(const wd_sender *sender) { return sender->now + sender->lead; }
double wd_sender_drift(const wd_sender *sender);
double wd_sender_lead(const wd_sender *sender);
/// How far behind the present the next sample has nearly always arrived.
double wd_sender_safe_delay(const wd_sender *sender);
