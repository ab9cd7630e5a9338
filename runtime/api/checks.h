// Checks that several files of calls share.
#pragma once

#include "base/heap.h"
#include "base/vec.h"
#include "wend/route.h"

/// With `follows`, also of the options that only a path has.
wend_status wd_check_order_def(const wend_order_def *def, bool follows);
wend_status wd_check_cell_box(wend_cell_box box);
wend_status wd_check_goal_def(const wend_goal_def *goal, const wend_order_def *def);
/// Checks the members, goal and def of a formation, and lists a wd_disc for each member. The caller frees the list.
wend_status wd_list_members(wend_world *world, const wend_agent_id *members, size_t count, vec goal,
                            const wend_formation_def *def, wd_array *discs);
