// The sender's clock, as estimated from when its samples arrive.
//
// Stamps are kept less an epoch that puts them near the set's own time, so that they lose no precision, and so that a
// sender that starts its clock again changes one number and no track.
#pragma once

#include "state/schema.h"

#define WD_LARGEST 1e60 ///< Products of a few such numbers are still finite.
#define WD_NUMBER WD_WITHIN(WD_LARGEST)
#define WD_AMOUNT WD_UP_TO(WD_LARGEST)

#define WD_SENDER(F)                                                                                                   \
    F(double, now, 0, WD_AMOUNT)                                                                                       \
    F(double, last_dt, 0, WD_AMOUNT)                                                                                   \
    F(double, epoch, 0, WD_FINITE)                                                                                     \
    F(double, lead, 0, WD_NUMBER)   /* The present, in stamps, less `now`. It eases towards the estimate. */           \
    F(double, frames, 0, WD_AMOUNT) /* These seven fit a line to (now, stamp - now), in which old frames fade. */      \
    F(double, weight, 0, WD_AMOUNT)                                                                                    \
    F(double, mean_time, 0, WD_NUMBER)                                                                                 \
    F(double, mean_lead, 0, WD_NUMBER)                                                                                 \
    F(double, time_square, 0, WD_NUMBER)                                                                               \
    F(double, time_lead, 0, WD_NUMBER)                                                                                 \
    F(double, variance, 0, WD_AMOUNT)                                                                                  \
    F(double, outliers, 0, WD_NUMBER) /* Frames in a row that were far off the line; negative if behind it. */         \
    F(double, run_lead, 0, WD_NUMBER)                                                                                  \
    F(double, run, 0, WD_AMOUNT)       /* Frames in a row that agree far better than the jitter would have them. */    \
    F(double, frame_sum, 0, WD_NUMBER) /* Of stamp - now, since the last update. */                                    \
    F(double, frame_count, 0, WD_AMOUNT)                                                                               \
    F(double, furthest, 0, WD_NUMBER)    /* How far ahead of the line a stamp has been since time last passed. */      \
    F(double, rival_epoch, 0, WD_FINITE) /* Wild stamps that agree with each other may be a new clock. */              \
    F(double, rival_since, 0, WD_NUMBER)                                                                               \
    F(double, rival_newest, 0, WD_FINITE)                                                                              \
    F(double, rival_count, 0, WD_NUMBER)                                                                               \
    F(double, interval, 0, WD_AMOUNT)                                                                                  \
    F(double, intervals, 0, WD_AMOUNT)                                                                                 \
    F(double, loss, 0, WD_AMOUNT) /* The share of gaps that look like a lost sample. */
WD_RECORD(wd_sender, WD_SENDER)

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
