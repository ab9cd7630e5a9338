// What a course does in a tick in which its agent is free, and the shoves that add to it.
#pragma once

#include "motion/steering.h"

/// Finishes the agent's tick and returns true, or takes a lane of the batch.
bool wd_drive_course(const wd_body *body, wd_steer_batch *batch, wd_report *report);
/// After the kernel, for an agent that is not under way: lets it sleep or coast once its joystick has reached its
/// stick.
void wd_rest_or_coast(const wd_body *body, wd_report *report);
/// Whether one tick can bring it to rest.
bool wd_can_rest(const wd_body *body);

wend_status wd_add_shove(wd_store *store, uint32_t slot, vec by, double seconds);
/// Takes this tick's part of a shove.
vec wd_take_shove(wd_shove *shove, double dt, wd_report *report);
void wd_drop_shove(wd_store *store, uint32_t slot);

/// For what was read from a snapshot: whether it is sound. These also work out where a path comes within its goal.
bool wd_check_course(const wd_store *store, wd_course *course);
bool wd_check_motion(const wd_store *store, uint32_t slot);
