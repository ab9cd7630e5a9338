#include "track/sender.h"

#define MEMORY_SECONDS 8.0
#define USUAL_DRIFT 0.003  // Drift beyond this needs evidence that stands out from the jitter.
#define BURST_SECONDS 0.25 // Samples this much older than others of their frame were held up, and say nothing.
#define GOOD_FRAME 0.05    // In longer frames, the time of arrival is mostly the frame's doing.
#define LATEST_TIME 1e13
#define MOST_EARLY 1.5 // Seconds by which a stamp may miss a clock that is known,
#define MOST_LATE 3.5
#define MOST_WHILE_YOUNG 20.0 // and one that is not.
#define SUSPECT_JITTER 0.1    // More than this may be the trace of one bad stamp, rather than the link's doing.
enum { YOUNG_FRAMES = 8, OUTLIERS_TO_RESTART = 5, RUN_TO_RESTART = 6 };

wd_sender wd_sender_make(void) { return (wd_sender){.interval = 0.1, .loss = 0.02}; }

static double jitter(const wd_sender *sender) { return sqrt(sender->variance); }

double wd_sender_drift(const wd_sender *sender)
{
    double doubt = (sender->variance + 1e-5) / (USUAL_DRIFT * USUAL_DRIFT);
    return clamp(sender->time_lead / (sender->time_square + doubt), -0.1, 0.1);
}

double wd_sender_lead(const wd_sender *sender)
{
    double since = lesser(sender->now - sender->mean_time, 4 * MEMORY_SECONDS);
    return sender->mean_lead + wd_sender_drift(sender) * since;
}

static void restart_line(wd_sender *sender, double lead)
{
    sender->weight = sender->time_square = sender->time_lead = sender->outliers = 0;
    sender->mean_time = sender->now;
    sender->mean_lead = lead;
}

// A young clock believes nearly anything. If what follows keeps good time, it starts again from that.
static void forget_bad_start(wd_sender *sender, double lead, double weight)
{
    bool agrees = jitter(sender) > SUSPECT_JITTER && fabs(lead - sender->run_lead) < 0.5 * jitter(sender);
    sender->run = agrees ? sender->run + weight : 0;
    if (!agrees) sender->run_lead = lead;
    if (sender->run < RUN_TO_RESTART) return;
    restart_line(sender, lead);
    sender->variance = sender->run = 0;
    sender->frames = RUN_TO_RESTART;
}

static void fit(wd_sender *sender, double lead, double weight)
{
    if (sender->frames == 0) restart_line(sender, lead);
    forget_bad_start(sender, lead, weight);
    double miss = lead - wd_sender_lead(sender), usual = 3 * jitter(sender) + 0.02;
    if (sender->frames >= YOUNG_FRAMES && fabs(miss) > usual) {
        sender->outliers = (sender->outliers * miss > 0 ? sender->outliers : 0) + copysign(weight, miss);
        if (fabs(sender->outliers) >= OUTLIERS_TO_RESTART) // The route has changed.
            restart_line(sender, lead);
        else
            lead += copysign(usual, miss) - miss;
        miss = copysign(usual, miss);
    } else {
        sender->outliers = 0;
    }
    sender->frames = lesser(sender->frames + weight, 50);
    sender->variance += (miss * miss - sender->variance) * lesser(1, weight / sender->frames);

    sender->weight += weight;
    double time_off = sender->now - sender->mean_time, lead_off = lead - sender->mean_lead;
    sender->mean_time += time_off * weight / sender->weight;
    sender->mean_lead += lead_off * weight / sender->weight;
    sender->time_square += weight * time_off * (sender->now - sender->mean_time);
    sender->time_lead += weight * time_off * (lead - sender->mean_lead);
}

void wd_sender_update(wd_sender *sender, double dt)
{
    if (sender->frame_count > 0) {
        // Games push before or after they update, so either frame may be the one in which these arrived.
        double trust = GOOD_FRAME / clamp(greater(dt, sender->last_dt), GOOD_FRAME, 100);
        fit(sender, sender->frame_sum / sender->frame_count, trust * trust * trust);
        sender->frame_sum = sender->frame_count = 0;
    }
    double kept = MEMORY_SECONDS / (MEMORY_SECONDS + dt);
    if (sender->weight > 0.5) {
        sender->weight *= kept;
        sender->time_square *= kept;
        sender->time_lead *= kept;
    }
    sender->now += dt;
    if (dt > 0) {
        sender->last_dt = dt;
        sender->furthest = 0;
    }

    // Time that is shown changes pace gently, and runs backwards only if waiting for the sender would take seconds.
    double gap = wd_sender_lead(sender) - sender->lead;
    double seconds_to_close = sender->frames < YOUNG_FRAMES ? 0.25 : 0.5;
    double change = (gap + wd_sender_drift(sender) * seconds_to_close) * dt / (seconds_to_close + dt);
    sender->lead += gap < -MOST_EARLY ? gap : greater(change, -0.75 * dt);
}

// Whether this wild time is the latest of several that keep time with each other while nothing else arrives.
static bool rival_wins(wd_sender *sender, double time, double epoch)
{
    if (sender->rival_count == 0 || fabs(epoch - sender->rival_epoch) > 1 + 2 * sender->last_dt) {
        sender->rival_epoch = epoch;
        sender->rival_since = sender->now;
        sender->rival_newest = time;
        sender->rival_count = 1;
    } else if (time > sender->rival_newest) {
        sender->rival_newest = time;
        sender->rival_count++;
    }
    return sender->rival_count >= 4 && sender->now - sender->rival_since >= 0.25;
}

wd_verdict wd_sender_judge(wd_sender *sender, double time, double *stamp)
{
    if (!(fabs(time) <= LATEST_TIME)) return WD_WILD;
    double expected = sender->now + wd_sender_lead(sender);
    if (sender->frames == 0 && sender->frame_count == 0) sender->epoch = time - expected;
    double ahead = time - sender->epoch - expected;
    double slack = (sender->frames < YOUNG_FRAMES ? MOST_WHILE_YOUNG : 0) + 8 * jitter(sender) + 2 * sender->last_dt;
    // After a stall, the backlog may come before the update that tells of it: each stamp vouches for the next.
    bool is_plausible = in_range(ahead, -MOST_LATE - slack, sender->furthest + MOST_EARLY + slack);
    if (is_plausible) sender->furthest = greater(sender->furthest, ahead);
    if (!is_plausible && rival_wins(sender, time, time - expected)) {
        sender->epoch = time - expected;
        is_plausible = true;
    }
    *stamp = time - sender->epoch;
    if (is_plausible) sender->rival_count = 0;
    return is_plausible ? WD_PLAUSIBLE : ahead < 0 ? WD_LONG_AGO : WD_WILD;
}

void wd_sender_observe(wd_sender *sender, double stamp)
{
    double lead = stamp - sender->now;
    double above_frame = sender->frame_count > 0 ? lead - sender->frame_sum / sender->frame_count : 0;
    if (above_frame < -BURST_SECONDS) return;
    if (above_frame > BURST_SECONDS) sender->frame_sum = sender->frame_count = 0;
    sender->frame_sum += lead;
    sender->frame_count++;
    if (sender->frames == 0) sender->lead = sender->mean_lead = sender->frame_sum / sender->frame_count;
}

bool wd_sender_contradicts(const wd_sender *sender, double stamp, double suspect)
{
    double expected = sender->now + wd_sender_lead(sender);
    double margin = BURST_SECONDS + 4 * jitter(sender) + 2 * sender->last_dt;
    return sender->frames >= YOUNG_FRAMES && fabs(stamp - expected) < margin &&
           suspect > greater(stamp, expected) + margin;
}

void wd_sender_observe_gap(wd_sender *sender, double gap)
{
    if (gap > 5) return; // A silence, not a rate.
    sender->intervals = lesser(sender->intervals + 1, 200);
    bool looks_lost = sender->intervals > 1 && gap > 1.6 * sender->interval;
    sender->loss += (looks_lost - sender->loss) / greater(sender->intervals, 40);
    double capped = sender->intervals > 1 ? lesser(gap, greater(2 * sender->interval, GOOD_FRAME)) : gap;
    sender->interval += (capped - sender->interval) / lesser(sender->intervals, 30);
}

double wd_sender_safe_delay(const wd_sender *sender)
{
    // One interval to have a sample ahead at all, and on a link that is not clean, another to ride out a loss.
    double caution = lesser(1, greater(4 * jitter(sender) / sender->interval, 50 * sender->loss));
    return lesser(sender->interval * (1 + caution) + 2 * jitter(sender) + 0.01, 5);
}
