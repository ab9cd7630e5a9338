// Whom a march waits for. It halts for a member that is out of its place. If that gets no nearer, it is soon astray,
// and the march goes on slowly for a little way; and at last it is left behind. Both end once it is back in place.
#include "group/march.h"
#include "motion/body.h"
#include "motion/course.h"

#define SLACK 0.3            // Spacings out of place that do not slow the march,
#define HALT 0.9             // and that stop it.
#define CRAWL 0.25           // The share of its pace below which the march counts as waiting.
#define PATIENCE 10.0        // Seconds that it waits for one that gets no nearer,
#define PATIENCE_SPACINGS 10 // or the time that it takes to go so far.
#define HELD_UP 0.03         // The share of that after which one that can move is astray.
#define STRAYING 6.0         // Times as far, that one may then be from its place,
#define GATHERING 0.6        // and the share of its pace at which the march lets it catch up.

static double patience_of(const wd_step *step)
{
    return step->pace > 0 ? greater(PATIENCE, PATIENCE_SPACINGS * step->march->spacing / step->pace) : PATIENCE;
}

// Along its route if it has one, since that may first lead away.
static double gap_of(const wd_step *step, const wd_stride *one)
{
    const wd_course *course = &step->store->course[one->slot];
    if (!wd_has_path(course) || wd_repeats(course)) return vec_distance(one->position, one->place.point);
    return wd_remaining(course, one->position) + vec_distance(wd_end_of(course), one->place.point);
}

static double seconds_to_turn_back(const wd_step *step, const wd_stride *one)
{
    wd_body body = wd_body_at(step->store, one->slot);
    return (2 / body.drive->accel + WD_PI / wd_turn_rate(&body)) / wd_time_scale(step->store, one->slot);
}

static void lose_patience(const wd_step *step, const wd_stride *one, double gap)
{
    wd_marcher *marcher = one->marcher;
    const wd_store *store = step->store;
    if (gap < (SLACK + HALT) / 2 * step->leeway) {
        marcher->least_gap = marcher->waited = 0;
        marcher->is_astray = marcher->is_left_behind = false;
    } else if (wd_awaits_route(&store->course[one->slot]) && one->speed > 0) {
        marcher->least_gap = marcher->waited > 0 ? marcher->least_gap : 0;
    } else if (marcher->least_gap == 0 || gap < marcher->least_gap - SLACK * step->leeway) {
        marcher->least_gap = gap;
        marcher->waited = 0;
    } else if (step->march->share < CRAWL && !(one->speed > 0 && store->route && store->route[one->slot].is_waiter)) {
        marcher->waited += step->seconds;
        marcher->is_left_behind |= marcher->waited > patience_of(step);
        marcher->is_astray |= marcher->is_left_behind ||
                              (one->speed > 0 && gap - one->lag > SLACK * step->leeway &&
                               marcher->waited > HELD_UP * patience_of(step) + seconds_to_turn_back(step, one));
    }
}

static bool is_catching_up(const wd_step *step, const wd_stride *one)
{
    wd_body body = wd_body_at(step->store, one->slot);
    return one->has_begun && vec_length(wd_last_step(&body)) > GATHERING * step->pace * step->store->tick_seconds;
}

void wd_wait_for_members(const wd_step *step)
{
    double worst = 0, most = 1;
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++) {
        double gap = gap_of(step, one) + one->lag;
        lose_patience(step, one, gap);
        const wd_marcher *marcher = one->marcher;
        if (marcher->is_left_behind ? is_catching_up(step, one) : marcher->is_astray) most = GATHERING;
        if (!marcher->is_left_behind) worst = greater(worst, gap / (marcher->is_astray ? STRAYING : 1));
    }
    step->march->share = clamp((HALT - worst / step->leeway) / (HALT - SLACK), 0, most);
}
