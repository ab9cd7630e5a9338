// Telling an agent that is held up from one that is stuck. Times are the agent's own.
//
// A queue moves if its head does. So one that gets nearer than ever with no queue ahead of it has news, and everyone
// else has that of those it waits for. Closing up on a door or a dead end is no news, and so all of a jam run out of
// patience together.
#include "terrain/sweep.h"
#include "traffic/judges.h"

#define WALL_PATIENCE 1.0     // Seconds to a stall, where nothing that holds it up can move,
#define CROWD_PATIENCE 5.0    // and among those who can.
#define QUEUE_PATIENCE 20.0   // Seconds without news, after which a queue is a deadlock,
#define LAST_CHANCE 2.0       // and for which one that has only just joined it must itself have stood still.
#define FRESH_NEWS 2.0        // Seconds for which one that is getting on need not ask for more.
#define SLOWEST_PROGRESS 0.1  // As a share of its speed.
#define SMALLEST_PROGRESS 0.5 // Radii, among avoiders, where a queue moves in small steps.
#define STARTING_PACE 0.25    // Times its accel: less is asked of one that is slow to start.
#define AHEAD 0.35            // The cosine of the angle within which a neighbour is ahead.
#define STRIDING 0.7          // Of its speed: so fast, it is not waiting for anyone.
#define SWEPT 0.3             // Of its speed: so fast, it follows a neighbour whether it means to or not.
enum { STALLS_TO_FAIL = 3 };
enum { DEEPEST = 120 }; // Ranks of a queue. One that no longer begins at a dead end counts up to this, and forgets it.

static wd_progress *progress_of(const wd_body *body) { return &body->store->progress[body->slot]; }

void wd_forget_progress(wd_store *store, uint32_t slot)
{
    if (store->progress) store->progress[slot] = store->blank.progress;
}

static double slowest_pace(const wd_body *body)
{
    return body->speed * lesser(SLOWEST_PROGRESS, STARTING_PACE * body->drive->accel);
}

// One that is slow to start, or to turn about, loses its patience so much more slowly.
static double agility(const wd_body *body) { return lesser(1, lesser(body->drive->accel, wd_turn_rate(body) / WD_PI)); }

static bool has_begun_again(const wd_body *body)
{
    return wd_repeats(body->course) && progress_of(body)->cursor != body->course->cursor;
}

static void set_mark(const wd_body *body, double remaining)
{
    wd_progress *progress = progress_of(body);
    progress->has_mark = true;
    progress->mark = remaining;
    progress->cursor = body->course->cursor;
}

static void lose_patience(const wd_body *body, double share, wd_report *report)
{
    progress_of(body)->waited += (float)share;
    report->stalled |= progress_of(body)->waited >= 1;
}

void wd_note_hindrance(const wd_body *body, wd_report *report)
{
    if (!wd_is_under_way(body)) return;
    wd_progress *progress = progress_of(body);
    double remaining = wd_remaining(body->course, body->piece->origin);
    if (has_begun_again(body) || !progress->has_mark ||
        remaining < progress->mark - slowest_pace(body) * WALL_PATIENCE) {
        if (progress->has_mark) progress->stalls = 0;
        progress->waited = 0;
        set_mark(body, remaining);
    }
    lose_patience(body, body->dt * lesser(1, wd_turn_rate(body) / WD_PI) / WALL_PATIENCE, report);
}

void wd_measure_progress(wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_progress *progress = check->progress;
    double remaining = wd_remaining(body->course, body->piece->origin), pace = slowest_pace(body);
    bool is_new = !progress->has_best || has_begun_again(body);
    check->is_advancing = is_new || (progress->has_mark && remaining < progress->mark - pace * check->seconds);
    check->is_striding =
        !is_new && progress->has_mark && remaining < progress->mark - STRIDING * body->speed * check->seconds;
    set_mark(body, remaining);
    // No new route and no post changes what it has to beat, so going to and fro gains nothing.
    if (check->avoider->is_diverted)
        remaining += vec_distance(wd_end_of(body->course), body->store->post[body->slot].spot);
    check->is_gaining = is_new || remaining < progress->best - lesser(SMALLEST_PROGRESS * *body->radius, pace);
    check->is_striding &= check->is_gaining && progress->delay == 0 && check->avoider->stance == WD_WALKING;
    if (is_new) check->avoider->progressed = body->now;
    progress->delay += (float)check->seconds;
    progress->still = (float)lesser(progress->still + check->seconds, WD_LONGEST_STILL);
    if (!check->is_gaining) return;
    progress->still = is_new ? 0 : (float)greater(0, progress->still - (progress->best - remaining) / pace);
    progress->best = remaining;
    progress->has_best = true;
    progress->delay = progress->waited = 0;
    progress->stalls = 0;
}

double wd_seconds_without_news(const wd_checkup *check)
{
    return (check->body->now - check->avoider->progressed) * check->body->dt;
}

bool wd_is_carefree(const wd_checkup *check)
{
    return (check->is_gaining || check->avoider->depth == 0) && wd_seconds_without_news(check) < FRESH_NEWS;
}

void wd_walk_freely(const wd_checkup *check)
{
    check->avoider->progressed = check->body->now;
    check->avoider->stance = WD_WALKING;
    check->avoider->is_pressing = check->progress->is_short = false;
    check->progress->still = 0;
    check->progress->leader = 0;
}

/// Whom it has in its way.
typedef struct outlook {
    uint32_t news_age;   ///< Ticks: the least of theirs, or UINT32_MAX.
    uint32_t rumour_age; ///< The same of those who can only add to what it knows.
    uint32_t depth;      ///< The least of those that have one, or DEEPEST.
    bool is_queued;      ///< One of them waits to go the same way, or has given up.
    bool is_flanked;     ///< Such a one is at its side, or it touches any that waits. It may only be skirting a jam.
    bool may_clear;      ///< Someone near it can move.
} outlook;

static bool goes_same_way(const wd_checkup *check, const wd_lane *lane)
{
    int turn = (lane->heading - check->avoider->heading) & 7;
    return turn <= 2 || turn >= 6;
}

// One that gave up long ago is only an idler. That is once the last of its jam has given up too, or that one would
// take pushing through the rest for progress.
static bool has_just_given_up(const wd_checkup *check, const wd_lane *lane)
{
    return lane->stance == WD_GAVE_UP && (check->body->now - lane->progressed) * check->body->dt < 3 * QUEUE_PATIENCE;
}

static bool is_in_queue(const wd_checkup *check, const wd_lane *lane)
{
    return lane->lightness > 0 &&
           (lane->stance == WD_WAITING ? goes_same_way(check, lane) : has_just_given_up(check, lane));
}

static void take_news(const wd_checkup *check, const wd_lane *lane, uint32_t *least_age)
{
    uint32_t age = check->body->now - lane->progressed;
    *least_age = age < *least_age ? age : *least_age;
}

static void hear(const wd_checkup *check, const wd_lane *lane, outlook *ahead)
{
    bool is_under_way = lane->stance == WD_WALKING || lane->stance == WD_WAITING;
    bool has_arrived = lane->stance == WD_GATHERED && lane->goal == check->avoider->goal;
    if (has_arrived) take_news(check, lane, &ahead->rumour_age);
    if (lane->lightness == 0 || !(is_under_way || has_just_given_up(check, lane))) return;
    take_news(check, lane, &ahead->news_age);
    // One that waits at a portal is sure to go, however long that takes.
    if (check->body->course->is_routed && check->body->store->route[lane->slot].is_waiter) ahead->rumour_age = 0;
    if (!is_in_queue(check, lane)) return;
    ahead->is_queued = true;
    if (lane->depth > 0 && lane->depth < ahead->depth) ahead->depth = lane->depth;
}

static const wd_lane *lane_of(const wd_checkup *check, wend_agent_id id)
{
    const wd_store *store = check->body->store;
    uint32_t slot = id ? wd_store_find(store, id) : WD_NO_SLOT;
    if (slot == WD_NO_SLOT || !wd_avoids(store, slot) || store->avoider[slot].place >= store->lanes.places) return NULL;
    return &check->crowd->now.lanes[store->avoider[slot].place];
}

// One that gets through a door alone is out of sight before it has news, so whoever stood behind it watches it go.
static void watch_leader(const wd_checkup *check, const wd_lane *next, outlook *ahead)
{
    const wd_lane *leader = lane_of(check, check->progress->leader);
    if (leader && leader->stance == WD_WALKING) {
        take_news(check, leader, &ahead->rumour_age);
        if (ahead->rumour_age * check->body->dt > FRESH_NEWS) return;
    }
    check->progress->leader = next ? check->body->store->id[next->slot] : 0;
}

static outlook look_ahead(const wd_checkup *check, vec way)
{
    const wd_store *store = check->body->store;
    outlook ahead = {.news_age = UINT32_MAX, .rumour_age = UINT32_MAX, .depth = DEEPEST};
    double length = vec_length(way);
    vec stick = check->is_confined && !check->is_advancing ? vec_widen(check->body->drive->direction) : (vec){0, 0};
    const wd_lane *awaited = store->walker ? lane_of(check, store->walker[check->body->slot].waits_for) : NULL,
                  *next = NULL;
    for (const wd_companion *other = check->near; other < check->near + check->count; other++) {
        const wd_lane *lane = other->lane;
        double along = vec_dot(other->way, way), bound = AHEAD * other->distance * length;
        ahead.may_clear |= lane->lightness > 0 && (along > bound || wd_is_at_side(other) || check->is_confined);
        ahead.is_flanked |=
            along > -bound && (is_in_queue(check, lane) || (lane->stance == WD_WAITING && wd_is_at_side(other)));
        // Streams that cross have no front or back, and one may sweep it along, away from its route.
        bool is_in_stream = check->avoider->depth == 0 || vec_dot(other->way, stick) > SWEPT * other->distance;
        if (is_in_stream && lane->stance == WD_WAITING) take_news(check, lane, &ahead.rumour_age);
        if (along <= (lane == awaited ? -bound : bound)) continue;
        hear(check, lane, &ahead);
        if (lane->stance == WD_WALKING ? !next || next->stance != WD_WALKING : !next && lane->stance == WD_WAITING)
            next = lane;
    }
    if (awaited && !goes_same_way(check, awaited)) hear(check, awaited, &ahead);
    // It costs a search by id, so only those watch who have begun to doubt.
    if (check->avoider->depth > 0 && wd_seconds_without_news(check) > FRESH_NEWS)
        watch_leader(check, next, &ahead);
    else
        check->progress->leader = 0;
    return ahead;
}

// Whether it is about to run into what will not move.
static bool is_at_dead_end(const wd_checkup *check, vec way)
{
    const wd_body *body = check->body;
    double length = vec_length(way), room = lesser(length, 4 * *body->radius);
    if (length == 0) return false;
    vec unit = vec_div(way, length);
    for (const wd_companion *other = check->near; other < check->near + check->count; other++) {
        double along = vec_dot(other->way, unit);
        if (other->is_unyielding && along > 0 && along < room + other->reach &&
            fabs(vec_cross(other->way, unit)) < other->reach)
            return true;
    }
    return body->cells && !body->course->is_routed &&
           !wd_is_clear(body->cells, body->piece->origin, vec_add_scaled(body->piece->origin, unit, room), 0);
}

// Returns the age of its news, in ticks.
static uint32_t weigh_news(const wd_checkup *check, const outlook *ahead, bool is_free)
{
    const wd_body *body = check->body;
    // Streams that cross in the open have no head, and work loose by small gains.
    if (check->is_gaining && (check->avoider->depth == 0 || (is_free && !ahead->is_flanked))) return 0;
    uint32_t age = body->now - check->avoider->progressed, ticks = (uint32_t)(check->seconds / body->dt + 0.5);
    // A detour, or the way back after making room, is no news, but neither does it use up any patience.
    if (is_free) age = age < ticks ? 0 : age - ticks;
    if (ahead->news_age < (is_free || check->avoider->depth == 0 ? age : UINT32_MAX)) age = ahead->news_age;
    return ahead->rumour_age < age ? ahead->rumour_age : age;
}

// A bend of its route that it has been pushed past says nothing of the way that it goes.
static vec way_ahead(const wd_body *body)
{
    wd_vertex vertex = wd_current_vertex(body->course);
    bool is_at_bend = body->course->is_routed && !vertex.is_end &&
                      vec_distance(vertex.point, body->piece->origin) < 2 * *body->radius;
    return vec_sub((is_at_bend ? wd_vertex_at(body->course, vertex.next) : vertex).point, body->piece->origin);
}

void wd_judge_waiting(const wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_avoider *avoider = check->avoider;
    wd_progress *progress = check->progress;
    vec way = way_ahead(body);
    avoider->heading = (uint8_t)wd_flow_way(way);
    outlook ahead = look_ahead(check, way);
    bool is_barred = is_at_dead_end(check, way), is_free = check->is_advancing && !ahead.is_queued && !is_barred;
    if (is_barred || check->is_confined)
        avoider->depth = 1;
    else if (ahead.is_queued || !ahead.is_flanked)
        avoider->depth = ahead.depth < DEEPEST ? (uint8_t)(ahead.depth + 1) : 0;
    if (ahead.is_queued) progress->queued += (float)check->seconds;
    uint32_t age = weigh_news(check, &ahead, is_free);
    avoider->progressed = body->now - age;
    avoider->stance = is_free ? WD_WALKING : WD_WAITING;
    if (is_free) progress->still = progress->waited = 0;
    if (is_free) return;

    double seconds = check->seconds * agility(body);
    ahead.may_clear |= progress->queued > 0; // The last of a queue is as patient as the rest were.
    if (ahead.may_clear) progress->stalls = 0;
    if (!check->is_advancing && !check->is_gaining)
        lose_patience(body, seconds / (ahead.may_clear ? CROWD_PATIENCE : WALL_PATIENCE), check->report);
    bool has_had_its_chance = progress->still >= LAST_CHANCE || progress->queued >= QUEUE_PATIENCE;
    // One that is driven to and fro never stands still.
    if (age * body->dt * agility(body) < (has_had_its_chance ? 1 : 2) * QUEUE_PATIENCE) return;
    progress->stalls = STALLS_TO_FAIL;
    check->report->stalled = true;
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
