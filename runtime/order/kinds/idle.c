// idle: what an agent has in place of an order. It rests, or walks back to the place that it keeps.
#include "order/kind.h"
#include "order/stations.h"

static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    if (orders->store->course[slot].mode != WD_REST) wd_see_walk_back_through(orders, slot, news);
    return WD_GOES_ON;
}

const wd_kind wd_idle_kind = {
    .name = "idle",
    .modes = WD_MODE(WD_REST) | WD_MODE(WD_BRAKE) | WD_MODE(WD_POINT) | WD_MODE(WD_UNPLANNED) | WD_MODE(WD_ONCE),
    .react = react,
};
