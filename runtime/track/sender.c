#include "track/sender.h"

#define MEMORY_SECONDS 8.0
#define USUAL_DRIFT 0.003    // Drift beyond this needs evidence that stands out from the jitter.
#define GOOD_FRAME 0.05      // In longer frames, the time of arrival is mostly the frame's doing.
#define SUSPECT_JITTER 0.1   // More than this may be the trace of one bad stamp, rather than the link's doing.
#define YOUNG_JITTER 0.04    // What a link is taken to have until it has been measured.
#define WORTH_WAITING 0.25   // Stamps that are further behind the present are moved up to it.
#define CATCH_UP_SECONDS 0.1 // In this time the present makes up most of what it has missed.
enum { OUTLIERS_TO_RESTART = 5, RUN_TO_RESTART = 6 };

wd_sender wd_sender_make(void) { return (wd_sender){.interval = 0.1, .loss = 0.02, .pace.rate = 1}; }

double wd_sender_drift(const wd_sender *sender)
{
    double usual = USUAL_DRIFT + sender->pace.doubt, most = sender->pace.doubt > 0 ? 0.7 : 0.1;
    double doubt = (sender->variance + 1e-5) / (usual * usual);
    return clamp(sender->time_lead / (sender->time_square + doubt), -most, most);
}

double wd_shown_pace(const wd_sender *sender)
{
    return sender->pace.rate * (sender->pace.doubt > 0 ? 1 + wd_sender_drift(sender) : 1);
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

// Whether a line with this lead comes after all stamps so far. Moving up those of one that does not would mix them up.
static bool follows_on(const wd_sender *sender, double lead)
{
    return sender->pace.latest < sender->now + lead + WD_BURST_SECONDS;
}

// For a line that the sender has left. The present never runs back to it: it waits a little, or the stamps move up.
static void move_line(wd_sender *sender, double lead)
{
    double behind = sender->lead - lead;
    if (behind > WORTH_WAITING && follows_on(sender, lead)) {
        sender->pace.moved_after = sender->epoch + sender->pace.latest;
        sender->pace.moved_by = behind;
        sender->epoch -= behind;
        sender->pace.newest += behind;
        sender->pace.latest += behind;
        lead = sender->lead;
    }
    sender->pace.owed = clamp(lead - sender->lead, 0, sender->pace.owed);
    restart_line(sender, lead);
}

// A young clock believes nearly anything. If what follows keeps good time, it starts again from that.
static void forget_bad_start(wd_sender *sender, double lead, double weight)
{
    bool agrees = wd_jitter(sender) > SUSPECT_JITTER && fabs(lead - sender->run_lead) < 0.5 * wd_jitter(sender);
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
    double miss = lead - wd_sender_lead(sender), usual = wd_usual_miss(sender->variance);
    if (sender->frames >= WD_YOUNG_FRAMES && fabs(miss) > usual) {
        sender->outliers = (sender->outliers * miss > 0 ? sender->outliers : 0) + copysign(weight, miss);
        if (fabs(sender->outliers) >= OUTLIERS_TO_RESTART) { // The route has changed.
            move_line(sender, lead);
            lead = sender->mean_lead;
        } else {
            lead += copysign(usual, miss) - miss;
        }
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

// How far a stamp is ahead of the line, whenever in the last frame or the next it may have come.
static double miss_of(const wd_sender *sender, double stamp, double step)
{
    double miss = stamp - sender->now - wd_sender_lead(sender);
    return miss - clamp(miss, -sender->last_dt, step);
}

static void change_pace(wd_sender *sender, wd_new_pace change)
{
    double pace = clamp(sender->pace.rate * change.factor, 1 / WD_MOST_PACE, WD_MOST_PACE);
    bool is_back_to_normal = sender->pace.rate != 1 && fabs(pace - 1) < lesser(2 * change.doubt, 0.4) * pace;
    sender->last_dt *= (is_back_to_normal ? 1 : pace) / sender->pace.rate;
    sender->pace.rate = is_back_to_normal ? 1 : pace;
    sender->pace.doubt = is_back_to_normal ? 0 : change.doubt;
    sender->pace.patience = 0;
    sender->pace.owed = greater(0, change.stamp - wd_present(sender));
    move_line(sender, change.stamp - sender->now);
}

// Looks in the newest stamps for a change of pace, or for time that the set has missed. True if that moved the line.
static bool follow_news(wd_sender *sender, double step)
{
    bool is_young = sender->frames < WD_YOUNG_FRAMES;
    double variance = is_young ? YOUNG_JITTER * YOUNG_JITTER : sender->variance, usual = wd_usual_miss(variance);
    double miss = miss_of(sender, sender->pace.newest, step);
    bool is_line_a_guess = sender->weight == 0 && sender->pace.patience > 0;
    sender->pace.patience = miss < -usual ? sender->interval - 2 * miss : 0;
    wd_new_pace change;
    if (wd_streak_add(&sender->streak, (wd_arrival){sender->now, sender->pace.newest, miss, variance, sender->interval},
                      &change)) {
        sender->variance = lesser(sender->variance, sender->streak.variance);
        sender->streak = (wd_streak){.variance = sender->streak.variance};
        change_pace(sender, change);
        return true;
    }
    // One stamp that is far ahead may be wrong, but two are a pause or a stall.
    bool has_missed_time = sender->pace.news >= 2 && miss_of(sender, sender->pace.runner_up, step) > usual;
    if (!has_missed_time && !is_line_a_guess) return false;
    double due = sender->pace.newest;
    if (miss > usual) due = lesser(due, sender->pace.runner_up + 2 * sender->interval);
    sender->pace.owed = greater(0, due - wd_present(sender));
    // The ticks that follow may yet be that very time, since a long frame's packets can come before its update.
    sender->pace.patience = has_missed_time ? sender->pace.owed + 2 * sender->interval + usual : 0;
    move_line(sender, due - sender->now);
    return true;
}

static void learn(wd_sender *sender, double step)
{
    double epoch = sender->epoch;
    bool has_moved = sender->pace.news > 0 && sender->frames > 0 && follow_news(sender, step);
    if (!has_moved && sender->frame_count > 0) {
        // Games push before or after they update, so either frame may be the one in which these arrived.
        double trust = GOOD_FRAME / clamp(greater(step, sender->last_dt), GOOD_FRAME, 100);
        fit(sender, sender->frame_sum / sender->frame_count, trust * trust * trust);
    }
    double lead = wd_sender_lead(sender); // A young line goes wherever the stamps do.
    if (sender->lead - lead > 0.5 * WD_MOST_EARLY && follows_on(sender, lead)) move_line(sender, lead);
    sender->streak.mean_stamp += sender->streak.count > 0 ? epoch - sender->epoch : 0;
    sender->frame_sum = sender->frame_count = sender->furthest = sender->pace.news = sender->pace.runner_up = 0;
}

// Time that is shown changes pace gently. It runs backwards only from a start that has proved seconds wrong.
static void ease_present(wd_sender *sender, double step)
{
    double gap = wd_sender_lead(sender) - sender->lead - sender->pace.owed;
    double seconds_to_close = sender->frames < WD_YOUNG_FRAMES ? 0.25 : 0.5;
    double change = (gap + wd_sender_drift(sender) * seconds_to_close) * step / (seconds_to_close + step);
    double made_up =
        sender->pace.owed < 1e-3 ? sender->pace.owed : sender->pace.owed * step / (CATCH_UP_SECONDS + step);
    sender->pace.owed -= made_up;
    sender->lead += made_up + (gap < -WD_MOST_EARLY ? gap : greater(change, -0.75 * step));
}

double wd_sender_update(wd_sender *sender, double dt, double delay)
{
    if (dt == 0) return 0;
    learn(sender, dt * sender->pace.rate);
    double step = lesser(dt * sender->pace.rate, 1e6), kept = MEMORY_SECONDS / (MEMORY_SECONDS + step);
    if (sender->weight > 0.5) {
        sender->weight *= kept;
        sender->time_square *= kept;
        sender->time_lead *= kept;
    }
    double before = wd_present(sender);
    sender->now += step;
    sender->pace.gained += step - dt;
    sender->last_dt = step;
    ease_present(sender, step);

    // Slow motion may end at any moment, and samples that are late may be the start of a fast-forward. Either would
    // take the present far past the newest sample, and a prediction would have to come back from there.
    if (sender->pace.rate > 1 || sender->pace.patience > 0) {
        double dry = sender->pace.newest + delay;
        double most = sender->pace.patience > 0 ? greater(dry, before) : greater(dry + sender->interval, before + dt);
        sender->lead = lesser(sender->lead, most - sender->now);
    }
    sender->pace.patience = greater(0, sender->pace.patience - step);
    // A wrong stamp must not hide the news until its time has come.
    sender->pace.newest =
        lesser(sender->pace.newest, sender->now + wd_sender_lead(sender) + wd_usual_miss(sender->variance));
    return step;
}

void wd_sender_observe(wd_sender *sender, double stamp)
{
    double lead = stamp - sender->now;
    double above_frame = sender->frame_count > 0 ? lead - sender->frame_sum / sender->frame_count : 0;
    if (above_frame < -WD_BURST_SECONDS) return;
    if (above_frame > WD_BURST_SECONDS) sender->frame_sum = sender->frame_count = 0;
    sender->frame_sum += lead;
    sender->frame_count++;
    if (sender->frames > 0) return;
    sender->mean_lead = sender->frame_sum / sender->frame_count;
    sender->lead = greater(sender->lead, sender->mean_lead);
}

bool wd_is_catching_up(const wd_sender *sender)
{
    return sender->pace.owed > 0 || sender->pace.newest > wd_present(sender) + WD_BURST_SECONDS;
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
    double caution = lesser(1, greater(4 * wd_jitter(sender) / sender->interval, 50 * sender->loss));
    return lesser(sender->interval * (1 + caution) + 2 * wd_jitter(sender) + 0.01, 5);
}
