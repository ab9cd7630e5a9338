// idle: what an agent at rest has in place of an order.
#include "order/kind.h"

const wd_kind wd_idle_kind = {.name = "idle", .modes = WD_MODE(WD_REST)};
