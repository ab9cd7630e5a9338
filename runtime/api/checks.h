// Checks that several files of calls share.
#pragma once

#include "wend/route.h"

/// With `follows`, also of the options that only a path has.
wend_status wd_check_order_def(const wend_order_def *def, bool follows);
wend_status wd_check_cell_box(wend_cell_box box);
wend_status wd_check_goal_def(const wend_goal_def *goal, const wend_order_def *def);
