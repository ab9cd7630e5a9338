// Who goes when, who has arrived among others, and who is stuck.
#pragma once

#include "crowd/avoid.h"
#include "route/planner.h"

/// Whom a driven avoider has round it.
typedef struct wd_company {
    uint32_t touching, sharing; ///< Neighbours that it touches, and those of them with its goal.
    bool has_resting_one;       ///< One of those is at rest.
    bool is_in_jam;
    uint32_t news_age; ///< Ticks since the latest progress that it or any neighbour knows of.
} wd_company;

/// For a driven avoider that is due, before its course is looked at: passes points that the crowd keeps it from
/// touching, and asks the two judges below. Returns whether that has finished its tick.
bool wd_check_up(const wd_crowd *crowd, const wd_body *body, wd_report *report);

/// Whether it is as near to its goal as the others let it get.
bool wd_judge_arrival(const wd_crowd *crowd, const wd_body *body, const wd_company *near);

/// For a new course, or a new hold.
void wd_forget_progress(wd_store *store, uint32_t slot);
/// For a tick in which a wall was in its way.
void wd_note_hindrance(const wd_body *body, wd_report *report);
/// For a checkup: whether it has got on since its last progress.
bool wd_is_getting_on(const wd_body *body);
/// For a checkup that finds no progress, `seconds` after the last.
void wd_note_waiting(const wd_body *body, const wd_company *near, double seconds, wd_report *report);
/// The seconds for which a driven avoider has made no progress.
double wd_seconds_waited(const wd_body *body, const wd_company *near);
/// For a course that has stalled: plans again if that may help, or says that it is stuck.
bool wd_judge_stall(wd_store *store, wd_planner *planner, uint32_t slot);

/// Between ticks. The column of holds must be in use, unless this is the blank one.
void wd_set_hold(wd_store *store, uint32_t slot, wd_hold hold);

/// Then it neither reaches the end of its course nor stalls.
static inline bool wd_is_held(const wd_store *store, uint32_t slot)
{
    return store->hold && store->hold[slot].is_held && store->course[slot].mode >= WD_POINT;
}

/// Turns a body that is held towards its place. `detour` is room for that course.
static inline void wd_obey_hold(wd_body *body, wd_course *detour)
{
    if (!wd_is_held(body->store, body->slot)) return;
    *detour = (wd_course){.to.point = body->store->hold[body->slot].place, .mode = WD_POINT, .has_moving_goal = true};
    body->course = detour;
}
