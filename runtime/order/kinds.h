// The kinds of order: how each is given, and what it does in a tick in which its agent is free.
#pragma once

#include "motion/steer.h"
#include "order/orders.h"
#include "wend/track.h"

wend_status wd_move_to(wd_store *store, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out);
wend_status wd_follow(wd_store *store, uint32_t slot, wend_path *path, const wend_order_def *def, wend_order_id *out);
/// Finishes the agent's tick and returns true, or takes a lane of the batch.
bool wd_pursue_goal(const wd_body *body, bool shoved, wd_steer_batch *batch, wd_report *report);

wend_status wd_steer(wd_store *store, uint32_t slot, vec stick);
/// The stick of an agent with no goal, or none that it can move towards.
vec wd_stick_of(const wd_body *body);
/// After the kernel: lets an agent whose joystick has reached its stick sleep or coast.
void wd_rest_or_coast(const wd_body *body, wd_report *report);

wend_status wd_shove(wd_store *store, uint32_t slot, vec by, double seconds);
/// Takes this tick's part of a shove.
vec wd_take_shove(wd_extra *extra, double dt, wd_report *report);
void wd_drop_shove(wd_store *store, uint32_t slot);

wend_status wd_mirror(wd_store *store, uint32_t slot, const wend_tracks *tracks, wend_track_id track);
/// After a freeze or a teleport: puts a mirror where its track is, without a step. Any other agent is left alone.
void wd_rejoin_track(const wd_store *store, uint32_t slot);
void wd_follow_track(const wd_store *store, const wd_body *body, wd_report *report);

/// In a tick in which something was in the agent's way.
void wd_note_hindrance(wd_errand *errand, const wd_body *body, wd_report *report);
/// For an agent that has stalled: tries what may help, or says that nothing has.
bool wd_is_stuck(wd_store *store, uint32_t slot);

/// Whether it has somewhere to go, and can.
static inline bool wd_is_under_way(const wd_body *body)
{
    return wd_has_goal(body->order) && !wd_awaits_route(body->order) && !wd_is_immobile(body);
}

/// Starts the wait for progress afresh if it has come `enough` nearer, and returns whether it has.
bool wd_note_progress(wd_errand *errand, const wd_body *body, double enough);
/// Of the point at which its order ends; 0 for none.
uint32_t wd_goal_digest(const wd_store *store, uint32_t slot);
