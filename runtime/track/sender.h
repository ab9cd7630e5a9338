// The sender's clock, as estimated from when its samples arrive.
//
// Stamps are kept less an epoch that puts them near the set's own time, so that they lose no precision, and so that a
// sender that starts its clock again changes one number and no track.
//
// The set's own clock may stand, crawl or race while the sender's goes on, so it only guesses at how fast stamps pass,
// and `now` runs at the pace that they have lately kept. Whatever the two clocks do, stamps keep their order and the
// present does not run back: it hurries after stamps that are ahead, and those that are behind are moved up to it.
#pragma once

#include "base/vec.h"
#include "track/streak.h"

#define WD_BURST_SECONDS 0.25 ///< Samples this much older than others of their frame were held up, and say nothing.
#define WD_MOST_EARLY 1.5     ///< Seconds by which a stamp may miss a clock that is known.
#define WD_MOST_PACE 1e6
enum { WD_YOUNG_FRAMES = 8 };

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

/// What it takes to follow stamps that do not keep step with the set's clock.
#define WD_SENDER_PACE(F)                                                                                              \
    F(double, rate, 1, WD_RANGE(1 / WD_MOST_PACE, WD_MOST_PACE)) /* Seconds of `now` in one of the set's. */           \
    F(double, doubt, 0, WD_UP_TO(1))                             /* By what share that may be off. */                  \
    F(double, gained, 0, WD_NUMBER)                              /* `now`, less the sum of every dt. */                \
    F(double, newest, 0, WD_NUMBER) /* The latest stamp of any track, and the one that was before it. */               \
    F(double, runner_up, 0, WD_NUMBER)                                                                                 \
    F(double, latest, 0, WD_NUMBER)   /* As `newest`, but never taken back for lying in the future. */                 \
    F(double, news, 0, WD_AMOUNT)     /* How often `newest` has changed since time last passed. */                     \
    F(double, owed, 0, WD_AMOUNT)     /* What the present has yet to make up of time that the set has missed. */       \
    F(double, patience, 0, WD_AMOUNT) /* For how much longer the present waits for samples that have fallen behind. */ \
    F(double, moved_by, 0, WD_AMOUNT) /* How far stamps were last moved up, and after which time of the sender's. */   \
    F(double, moved_after, 0, WD_FINITE)
WD_RECORD(wd_sender_pace, WD_SENDER_PACE)

typedef struct wd_sender {
    WD_SENDER(WD_MEMBER)
    wd_sender_pace pace;
    wd_streak streak;
} wd_sender;
WD_SCHEMA(wd_sender, WD_SENDER)

wd_sender wd_sender_make(void);
/// `delay` is how far behind the present the set shows. Returns how much of `now` has passed.
double wd_sender_update(wd_sender *sender, double dt, double delay);

/// A straggler is from before stamps were last moved up, and keeps its place among those.
typedef enum wd_verdict { WD_PLAUSIBLE, WD_STRAGGLER, WD_LONG_AGO, WD_WILD } wd_verdict;

/// Converts a sender's time to a stamp, and says whether to believe it.
wd_verdict wd_sender_judge(wd_sender *sender, double time, double *stamp);
/// Notes a plausible stamp's arrival.
void wd_sender_observe(wd_sender *sender, double stamp);
/// Whether a stamp that is on time shows that `suspect`, which was believed, lies in the future.
bool wd_sender_contradicts(const wd_sender *sender, double stamp, double suspect);
/// Notes the time between a track's newest two samples.
void wd_sender_observe_gap(wd_sender *sender, double gap);

static inline double wd_jitter(const wd_sender *sender) { return sqrt(sender->variance); }
static inline double wd_present(const wd_sender *sender) { return sender->now + sender->lead; }
/// Whether the present lies far behind the newest stamp, or has just done so.
bool wd_is_catching_up(const wd_sender *sender);
/// The sum of every dt.
static inline double wd_own_time(const wd_sender *sender) { return sender->now - sender->pace.gained; }
/// Seconds that the sender's clock gains in one of `now`.
double wd_sender_drift(const wd_sender *sender);
/// Seconds of the present in one of the set's. Drift counts only where it mends a pace that was guessed.
double wd_shown_pace(const wd_sender *sender);
double wd_sender_lead(const wd_sender *sender);
/// How far behind the present the next sample has nearly always arrived.
double wd_sender_safe_delay(const wd_sender *sender);
