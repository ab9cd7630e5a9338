// Checks that several files of calls share.
#pragma once

#include "wend/order.h"

/// With `follows`, also of the options that only a path has.
wend_status wd_check_order_def(const wend_order_def *def, bool follows);
