// Moving a march on. A member's place keeps its offset from the middle, unless another's is in the way, as where files
// close up: then it stays behind that one. The middle slows for whoever could be further on than it is. So those that
// are held back in a file delay nobody, and as they come out the front waits for them to form up.
#include "group/march.h"
#include "motion/body.h"
#include "wend/maths.h"

#define STEP_SECONDS 0.1   // Between steps, unless in that time the march would go further than
#define STEP_SPACINGS 0.3  // this.
#define FILE_REACH 1.25    // Times their two radii: between the centres of those in file,
#define FILE_SPACINGS 0.3  // and at least this.
#define WHEELING 0.9       // The share of that to which places may close in a wheel.
#define LEASH 1.2          // Spacings from its member, at which a place waits.
#define LEAST_SHARE 0.05   // Of its step that a place makes however far that moves it, so that no jump stops it.
#define HURRY 2.0          // Times its member's speed along the trail, for a place on the inside of a wheel.
enum { LEEWAY_TICKS = 3 }; // Nobody can keep nearer to its place than it goes in these, or in a step.
enum { LONGEST_STEP = 8 }; // Ticks.
enum { MOST_AHEAD = 64 };  // Places that one keeps clear of.

static void find_pace(wd_step *step)
{
    const wd_march *march = step->march;
    double slowest = INFINITY, of_all = 0, tick = step->store->tick_seconds;
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++) {
        if (one->speed > 0 && !one->marcher->is_left_behind) slowest = lesser(slowest, one->speed);
        of_all = greater(of_all, one->speed);
    }
    step->pace = lesser(slowest, of_all);
    step->leeway = greater(march->spacing, step->pace * greater(STEP_SECONDS, LEEWAY_TICKS * tick));
    double seconds = step->pace > 0 ? lesser(STEP_SECONDS, STEP_SPACINGS * step->leeway / step->pace) : STEP_SECONDS;
    step->ticks = (uint32_t)clamp(seconds / tick + 0.5, 1, LONGEST_STEP);
    step->seconds = step->ticks * tick;
}

/// The formation as a whole.
typedef struct extent {
    double front, back, reach;
    double braking; ///< The longest way that a member needs to stop from the march's pace.
    double turn;    ///< From how it comes to the trail's end to how its slots lie.
} extent;

static extent measure(const wd_step *step, wd_frontage *frontage)
{
    const wd_store *store = step->store;
    const wd_trail *trail = &step->march->trail;
    extent all = {0};
    vec alignment = {0, 0};
    frontage->low = frontage->from = INFINITY;
    frontage->high = frontage->to = -INFINITY;
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++) {
        vec offset = one->marcher->offset;
        all.front = greater(all.front, offset.x);
        all.back = greater(all.back, -offset.x);
        all.reach = greater(all.reach, vec_length(offset));
        frontage->low = lesser(frontage->low, offset.y);
        frontage->high = greater(frontage->high, offset.y);
        frontage->from = lesser(frontage->from, one->marcher->distance);
        frontage->to = greater(frontage->to, one->marcher->distance);
        if (!one->has_begun || one->speed == 0 || one->marcher->is_left_behind) continue;
        double seconds = step->pace / one->speed / (store->drive[one->slot].accel * wd_time_scale(store, one->slot));
        all.braking = greater(all.braking, 0.5 * step->pace * seconds);
        vec slot = wd_into_frame(vec_sub(store->goal[one->slot].point, wd_last_bend(trail)->point), trail->last_way);
        alignment = vec_add(alignment, wd_into_frame(slot, offset));
    }
    vec end = wd_last_bend(trail)->point;
    bool may_turn = step->march->has_slots && step->march->short_of_end == 0 && !vec_is_zero(alignment) &&
                    (!step->cells || wd_is_clear(step->cells, end, end, all.reach + step->radius));
    all.turn = may_turn ? wend_atan2(alignment.y, alignment.x) : 0;
    if (fabs(all.turn) * all.reach < step->march->spacing) all.turn = 0;
    return all;
}

// Between the centres of two that are in file.
static double file_gap(const wd_step *step, const wd_stride *a, const wd_stride *b)
{
    double spacing = step->march->spacing;
    return clamp(FILE_REACH * (a->radius + b->radius), FILE_SPACINGS * spacing, spacing);
}

static double room_between(const wd_step *step, const wd_stride *a, const wd_stride *b)
{
    return lesser(file_gap(step, a, b), vec_distance(a->marcher->offset, b->marcher->offset));
}

// How far behind another's place it has to stay, or a negative number if it may pass. No rank passes the one before it.
static double headway(const wd_step *step, const wd_stride *one, const wd_stride *ahead)
{
    double room = room_between(step, one, ahead), across = fabs(ahead->place.across - one->place.across);
    double further = ahead->marcher->offset.x - one->marcher->offset.x;
    if (ahead->marcher->is_astray) return -1;
    if (across >= room) return further > file_gap(step, one, ahead) / 2 ? 0 : -1;
    return further > 0 || one->place.is_squeezed || ahead->place.is_squeezed ? sqrt(room * room - across * across) : -1;
}

static wd_stride *nth(const wd_step *step, size_t rank) { return &step->strides[step->marks[rank].index]; }

static void find_place(wd_stride *one, const wd_frontage *frontage)
{
    one->place = wd_place_at(frontage, one->marcher->distance, one->marcher->offset);
}

// In a file they could not pass each other.
static bool are_in_wrong_order(const wd_step *step, const wd_stride *ahead, const wd_stride *one)
{
    if (!ahead->place.is_squeezed || !one->place.is_squeezed || ahead->place.hops != one->place.hops ||
        headway(step, one, ahead) <= 0 || vec_dot(vec_sub(one->position, ahead->position), one->place.way) <= 0)
        return false;
    double as_they_are =
        vec_distance(ahead->position, ahead->place.point) + vec_distance(one->position, one->place.point);
    double changed = vec_distance(ahead->position, one->place.point) + vec_distance(one->position, ahead->place.point);
    return changed + one->radius < as_they_are;
}

// Lists the places front first.
static void put_in_order(wd_step *step, const wd_frontage *frontage)
{
    for (size_t i = 0; i < step->count; i++) {
        find_place(&step->strides[i], frontage);
        step->marks[i] = (wd_mark){.key = -step->strides[i].marcher->distance, .index = i};
    }
    wd_sort_marks(step->marks, step->count);
    for (size_t rank = 1; rank < step->count; rank++) {
        wd_stride *ahead = nth(step, rank - 1), *one = nth(step, rank);
        if (!are_in_wrong_order(step, ahead, one)) continue;
        double distance = one->marcher->distance;
        one->marcher->distance = ahead->marcher->distance;
        ahead->marcher->distance = distance;
        find_place(one, frontage);
        find_place(ahead, frontage);
        step->marks[rank].index = (size_t)(ahead - step->strides);
        step->marks[rank - 1].index = (size_t)(one - step->strides);
    }
}

// How far along the trail it may come, for the places that are ahead of it. Those have moved already.
static double furthest_allowed(const wd_step *step, size_t rank, double middle)
{
    const wd_stride *one = nth(step, rank);
    double allowed = middle + one->marcher->offset.x;
    for (size_t before = 1; before <= rank && before <= MOST_AHEAD; before++) {
        const wd_stride *ahead = nth(step, rank - before);
        double behind = headway(step, one, ahead);
        if (behind >= 0) allowed = lesser(allowed, ahead->marcher->distance - behind);
    }
    return allowed;
}

// The share of its move that it can make before it comes too near one of those. On the inside of a wheel, places are
// nearer to each other than their distances along the trail say.
static double free_share(const wd_step *step, size_t rank)
{
    const wd_stride *one = nth(step, rank);
    vec move = vec_sub(one->next.point, one->place.point);
    double length = vec_length(move), share = 1;
    for (size_t before = 1; length > 0 && before <= rank && before <= MOST_AHEAD; before++) {
        const wd_stride *ahead = nth(step, rank - before);
        vec way = wd_into_frame(vec_sub(ahead->next.point, one->place.point), vec_div(move, length));
        double room = WHEELING * room_between(step, one, ahead);
        if (way.x > 0 && fabs(way.y) < room && !ahead->marcher->is_astray)
            share = lesser(share, (way.x - sqrt(room * room - way.y * way.y)) / length);
    }
    return greater(share, 0);
}

static void move_place(const wd_step *step, const wd_frontage *frontage, size_t rank, double middle)
{
    wd_stride *one = nth(step, rank);
    wd_marcher *marcher = one->marcher;
    double allowed = furthest_allowed(step, rank, middle), now = marcher->distance;
    double most = greater(one->speed, step->pace) * step->seconds;
    // It stays with a member that is held up, or those behind would close up and leave no way to it.
    double leash = LEASH * step->leeway - vec_distance(one->position, one->place.point);
    most = marcher->is_astray ? HURRY * most : clamp(leash, 0, most);
    double ahead = clamp(allowed - now, 0, HURRY * most);
    one->next = wd_place_at(frontage, now + ahead, marcher->offset);
    if (one->next.hops == one->place.hops && ahead > 0) {
        double walk = vec_distance(one->next.point, one->place.point), free = free_share(step, rank);
        double share = walk > most ? lesser(free, greater(most / walk, LEAST_SHARE)) : free;
        if (free < 1) allowed = now + free * ahead;
        if (share < 1) one->next = wd_place_at(frontage, now + (ahead *= share), marcher->offset);
    }
    marcher->distance = now + ahead;
    one->lag = greater(0, allowed - marcher->distance);
}

static vec turned_about(vec point, vec centre, double angle)
{
    return vec_add(centre, wd_out_of_frame(vec_sub(point, centre), (vec){wend_cos(angle), wend_sin(angle)}));
}

// Past the trail's end, the march's distance is how far its outermost member has come round.
static void turn_to_slots(const wd_step *step, double before, double after)
{
    vec centre = wd_last_bend(&step->march->trail)->point;
    for (wd_stride *one = step->strides; one < step->strides + step->count; one++) {
        one->place.point = turned_about(one->place.point, centre, before);
        one->next.point = turned_about(one->next.point, centre, after);
        one->place.way = (vec){0, 0};
    }
}

bool wd_move_places(wd_step *step)
{
    wd_march *march = step->march;
    const wd_trail *trail = &march->trail;
    wd_frontage frontage; // Its cuts are not cleared.
    frontage.trail = trail;
    frontage.cells = step->cells;
    frontage.radius = step->radius;
    frontage.spacing = march->spacing;
    find_pace(step);
    extent all = measure(step, &frontage);
    frontage.reach = all.reach;
    vec first = WD_ITEMS(wd_trail_bend, trail->bends)->point, last = wd_last_bend(trail)->point;
    double beyond = march->has_slots ? wd_room_towards(step->cells, last, trail->last_way, all.front, step->radius) : 0;
    frontage.start = -wd_room_towards(step->cells, first, vec_scale(trail->first_way, -1), all.back, step->radius);
    frontage.end = march->repeats ? INFINITY : trail->length + beyond;

    double end = frontage.end - all.front - march->short_of_end, round = fabs(all.turn) * all.reach;
    double before = march->distance, after = before + march->share * step->pace * step->seconds;
    if (after + all.braking >= end + round) return false;
    march->distance = after;
    step->way_left = (march->repeats ? trail->lap - fmod(greater(0, after - trail->length + trail->lap), trail->lap)
                                     : trail->length + round - after);
    wd_survey_frontage(&frontage);
    put_in_order(step, &frontage);
    for (size_t rank = 0; rank < step->count; rank++) move_place(step, &frontage, rank, lesser(after, end));
    if (after > end) turn_to_slots(step, all.turn * greater(0, before - end) / round, all.turn * (after - end) / round);
    return true;
}
