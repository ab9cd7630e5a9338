// Telling an agent that is held up from one that is stuck. Waiting without progress uses up its patience; then it has
// stalled, and after a few stalls it is stuck. Times are the agent's own.
#include "traffic/traffic.h"

#define WALL_PATIENCE 1.0     // Seconds: against a wall,
#define CROWD_PATIENCE 1.25   // among a few avoiders,
#define JAM_PATIENCE 10.0     // and in a jam, which may be moving somewhere else.
#define SLOWEST_PROGRESS 0.1  // As a share of its speed.
#define SMALLEST_PROGRESS 0.2 // Radii, among avoiders, where a queue moves in small steps.
#define STARTING_PACE 0.25    // Times its accel: less is asked of one that is slow to start.
#define SLOW_STICK 0.5        // With less than this, it is waiting and not going round.
#define DETOUR_WEIGHT 0.2     // Turning round, or going round someone, counts as this share of waiting.
enum { STALLS_TO_FAIL = 3 };

static wd_progress *progress_of(const wd_body *body) { return &body->store->progress[body->slot]; }
static double patience_in(const wd_company *near) { return near->is_in_jam ? JAM_PATIENCE : CROWD_PATIENCE; }

void wd_forget_progress(wd_store *store, uint32_t slot)
{
    if (store->progress) store->progress[slot] = store->blank.progress;
}

// Starts the wait afresh if it has come `enough` nearer, and returns whether it has.
static bool note_progress(const wd_body *body, double enough)
{
    wd_progress *progress = progress_of(body);
    double remaining = wd_remaining(body->course, body->piece->origin);
    bool began_again = wd_repeats(body->course) && progress->cursor != body->course->cursor;
    if (!began_again && progress->has_mark && remaining >= progress->mark - enough) return false;
    if (progress->has_mark) progress->stalls = 0;
    progress->has_mark = true;
    progress->mark = remaining;
    progress->waited = 0;
    progress->cursor = body->course->cursor;
    return true;
}

static void lose_patience(const wd_body *body, double share, wd_report *report)
{
    progress_of(body)->waited += (float)share;
    report->stalled = progress_of(body)->waited >= 1;
}

void wd_note_hindrance(const wd_body *body, wd_report *report)
{
    if (!wd_is_under_way(body)) return;
    note_progress(body, body->speed * WALL_PATIENCE * lesser(SLOWEST_PROGRESS, STARTING_PACE * body->drive->accel));
    lose_patience(body, body->dt / WALL_PATIENCE, report);
}

bool wd_is_getting_on(const wd_body *body)
{
    return note_progress(body, lesser(SMALLEST_PROGRESS * *body->radius,
                                      SLOWEST_PROGRESS * body->speed * lesser(1, body->drive->accel)));
}

// Word of progress spreads from neighbour to neighbour, so that the back of a long queue knows that it is no deadlock.
void wd_note_waiting(const wd_body *body, const wd_company *near, double seconds, wd_report *report)
{
    bool is_slow = vec_length(vec_widen(body->drive->direction)) < SLOW_STICK || near->touching > near->sharing;
    double weight = (is_slow ? 1 : DETOUR_WEIGHT) * lesser(1, body->drive->accel);
    lose_patience(body, seconds * weight / patience_in(near), report);
    if (report->stalled && near->is_in_jam && near->news_age * body->dt < JAM_PATIENCE) progress_of(body)->stalls = 0;
}

double wd_seconds_waited(const wd_body *body, const wd_company *near)
{
    return (progress_of(body)->stalls + (double)progress_of(body)->waited) * patience_in(near);
}

bool wd_judge_stall(wd_store *store, wd_planner *planner, uint32_t slot)
{
    wd_progress *progress = &store->progress[slot];
    progress->waited = 0;
    if (++progress->stalls >= STALLS_TO_FAIL) return true;
    wd_plan_again(store, planner, slot);
    progress->has_mark = true; // The same way again does not excuse it.
    return false;
}
