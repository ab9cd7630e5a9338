/// Marches: group orders that keep their formation on the way.
#ifndef WEND_MARCH_H
#define WEND_MARCH_H

#include "route.h"

/// These are wend_group_move_to, wend_group_go_to_goal and wend_group_follow, with the same orders and answer. The
/// group goes at the pace of its slowest member, wheels round corners, files through gaps and forms up again.
///
/// WEND_FORMATION_KEEP is the usual formation. A cluster marches as it stands, and closes up at the end. A line or box
/// with no `facing` ends facing the way that it came. wend_group_march_to searches for its route within the call.
WEND_API wend_status wend_group_march_straight(wend_world *world, const wend_agent_id *members, size_t count, double x,
                                               double y, const wend_group_def *def, wend_group_order_id *out);
WEND_API wend_status wend_group_march_to(wend_world *world, const wend_agent_id *members, size_t count, double x,
                                         double y, const wend_goal_def *goal, const wend_group_def *def,
                                         wend_group_order_id *out);
WEND_API wend_status wend_group_march_along(wend_world *world, const wend_agent_id *members, size_t count,
                                            wend_path *path, const wend_group_def *def, wend_group_order_id *out);

#endif
