// Who goes when, who has arrived among others, and who is stuck.
#pragma once

#include "crowd/avoid.h"
#include "route/planner.h"

/// For a driven avoider that is due, before its course is looked at: passes points that the crowd keeps it from
/// touching, and asks the judges of arrival and of stalling. Returns whether that has finished its tick.
bool wd_check_up(const wd_crowd *crowd, const wd_body *body, wd_report *report);

/// For an agent that has just arrived: by how far others kept it from its goal, or from the range round that.
float wd_miss(const wd_store *store, uint32_t slot);
/// Whether an avoider's goal is a range to come within or an area to touch, and no mere point.
bool wd_has_range(const wd_body *body);
/// Returns whether news of its course only concerns its way to a post, and has been dealt with.
bool wd_tell_post(wd_store *store, wd_planner *planner, uint32_t slot, wd_news news);

/// For a new course, or a new hold.
void wd_forget_progress(wd_store *store, uint32_t slot);
/// For a tick in which a wall was in its way.
void wd_note_hindrance(const wd_body *body, wd_report *report);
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
