#include "order/settle.h"

#include "motion/course.h"
#include "order/kinds.h"
#include "route/planner.h"

void wd_settle(wd_store *store, wd_report report)
{
    uint32_t slot = report.slot;
    wend_event event = {store->id[slot], store->order_id[slot], WEND_EVENT_WAYPOINT, 0};
    for (uint32_t ago = report.passed; ago > 0; ago--) {
        event.detail = wd_passed_index(&store->order[slot], ago);
        wd_events_add(&store->events, event);
    }
    if (report.arrived) wd_events_add(&store->events, (wend_event){event.agent, event.order, WEND_EVENT_ARRIVE, 0});
    bool is_stuck = report.stalled && wd_is_stuck(store, slot);
    if (is_stuck)
        wd_events_add(&store->events, (wend_event){event.agent, event.order, WEND_EVENT_FAIL, WEND_FAIL_STUCK});
    if (report.arrived || report.stopped || is_stuck) wd_order_finish(store, slot);
    if (!report.shove_ended) return;
    wd_extra_tidy(store, slot);
    wd_plan_again(store, slot);
}
