// Which of a sender's times to believe.
#include "track/sender.h"

#define LATEST_TIME 1e13
#define MOST_LATE 3.5         // As WD_MOST_EARLY.
#define MOST_WHILE_YOUNG 20.0 // More, either way, for a clock that is not known yet.

// Whether this wild time is the latest of several that keep time with each other while nothing else arrives.
static bool rival_wins(wd_sender *sender, double time, double epoch, bool is_late_news)
{
    double waited = (sender->now - sender->rival_since) / lesser(sender->pace.rate, 1);
    bool keeps_pace = fabs(epoch - sender->rival_epoch) <= 1 + 2 * sender->last_dt;
    // The pace may have changed unseen. Late news is not refused, and so shows that by itself.
    bool follows_on =
        !is_late_news && in_range(time - sender->rival_newest, -1, WD_MOST_EARLY + 2 * sender->interval + waited);
    if (sender->rival_count == 0 || !(keeps_pace || follows_on)) {
        sender->rival_epoch = epoch;
        sender->rival_since = sender->now;
        sender->rival_newest = time;
        sender->rival_count = 1;
    } else if (time > sender->rival_newest) {
        sender->rival_newest = time;
        sender->rival_count++;
    }
    return sender->rival_count >= 4 && waited >= 0.25;
}

static void note_news(wd_sender_pace *pace, double stamp)
{
    pace->latest = greater(pace->latest, stamp);
    if (stamp <= pace->newest) return;
    pace->runner_up = pace->newest;
    pace->newest = stamp;
    pace->news++;
}

wd_verdict wd_sender_judge(wd_sender *sender, double time, double *stamp)
{
    if (!(fabs(time) <= LATEST_TIME)) return WD_WILD;
    double expected = sender->now + wd_sender_lead(sender);
    if (sender->frames == 0 && sender->frame_count == 0) sender->epoch = time - expected;
    bool is_straggler = sender->pace.moved_by > 0 && time <= sender->pace.moved_after;
    double ahead = time - sender->epoch - expected;
    double slack =
        (sender->frames < WD_YOUNG_FRAMES ? MOST_WHILE_YOUNG : 0) + 8 * wd_jitter(sender) + 2 * sender->last_dt;
    // After a stall, the backlog may come before the update that tells of it: each stamp vouches for the next.
    bool is_plausible = in_range(ahead, -MOST_LATE - slack, sender->furthest + WD_MOST_EARLY + slack);
    if (is_plausible) sender->furthest = greater(sender->furthest, ahead);
    bool is_late_news = ahead < 0 && time - sender->epoch > sender->pace.newest;
    if (!is_plausible && rival_wins(sender, time, time - expected, is_late_news)) {
        sender->epoch = time - expected;
        sender->pace.moved_by = sender->pace.moved_after = sender->pace.news = sender->pace.patience = 0;
        is_plausible = true;
        is_straggler = false;
    }
    *stamp = time - sender->epoch - (is_straggler ? sender->pace.moved_by : 0);
    if (is_plausible) sender->rival_count = 0;
    if (is_straggler && is_plausible) return WD_STRAGGLER;
    if (is_plausible || ahead < 0) note_news(&sender->pace, *stamp);
    return is_plausible ? WD_PLAUSIBLE : ahead < 0 ? WD_LONG_AGO : WD_WILD;
}

bool wd_sender_contradicts(const wd_sender *sender, double stamp, double suspect)
{
    double expected = sender->now + wd_sender_lead(sender);
    double margin = WD_BURST_SECONDS + 4 * wd_jitter(sender) + 2 * sender->last_dt;
    return sender->frames >= WD_YOUNG_FRAMES && fabs(stamp - expected) < margin &&
           suspect > greater(stamp, expected) + margin;
}
