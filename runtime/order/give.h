// Giving each kind of order. The arguments have been checked, and `out` may be NULL.
#pragma once

#include "order/orders.h"
#include "wend/steering.h"

/// Cancels all its orders, and leaves it braking or idle.
wend_status wd_stop(wd_orders *orders, uint32_t slot);
wend_status wd_steer(wd_orders *orders, uint32_t slot, vec stick);
wend_status wd_move_to(wd_orders *orders, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out);
wend_status wd_go_to(wd_orders *orders, uint32_t slot, vec goal, const wend_goal_def *ending, const wend_order_def *def,
                     wend_order_id *out);
/// move_to, go_to or follow, for a member of a march, which must then be told of it.
wend_status wd_give_march(wd_orders *orders, uint32_t slot, wend_order_kind kind, vec goal, const wend_goal_def *ending,
                          const wend_order_def *def, wend_order_id *out);
wend_status wd_follow(wd_orders *orders, uint32_t slot, wend_path *path, const wend_order_def *def, wend_order_id *out);
wend_status wd_face(wd_orders *orders, uint32_t slot, vec point, bool queue, wend_order_id *out);
wend_status wd_mirror(wd_orders *orders, uint32_t slot, const wend_tracks *tracks, wend_track_id track);
/// chase, or with `flees`, flee.
wend_status wd_pursue(wd_orders *orders, uint32_t slot, bool flees, wend_agent_id other, const wend_pursuit_def *def,
                      wend_order_id *out);
wend_status wd_wander(wd_orders *orders, uint32_t slot, wend_range range);
wend_status wd_flock(wd_orders *orders, uint32_t slot, const wend_flock_def *def);

wd_goal wd_goal_to(vec point, const wend_goal_def *ending, const wend_order_def *def);
/// A length as a course keeps it.
static inline float wd_course_length(double length) { return float_below(lesser(length, 4 * WEND_MAX_COORDINATE)); }
