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

/// For a new course.
void wd_forget_progress(wd_store *store, uint32_t slot);
/// For a tick in which a wall was in its way.
void wd_note_hindrance(const wd_body *body, wd_report *report);
/// For a course that has stalled: plans again if that may help, or says that it is stuck.
bool wd_judge_stall(wd_store *store, wd_planner *planner, uint32_t slot);
