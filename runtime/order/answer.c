// From news of a course to the answer of its order.
#include "order/facing.h"
#include "traffic/traffic.h"

wd_outcome wd_see_course_through(wd_orders *orders, uint32_t slot, wd_news news)
{
    switch (news) {
    case WD_REACHED: return WD_SUCCEEDS;
    case WD_NO_ROUTE: return WD_FAILS + WEND_FAIL_UNREACHABLE;
    case WD_STALLED:
        return wd_judge_stall(orders->store, orders->planner, slot) ? WD_FAILS + WEND_FAIL_STUCK : WD_GOES_ON;
    case WD_DISPLACED:
        if (orders->store->route) orders->store->route[slot].waited = 0;
        wd_plan_again(orders->store, orders->planner, slot);
        return WD_GOES_ON;
    default: return WD_GOES_ON;
    }
}

static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    const wd_kind *kind = wd_kind_of(orders->store, slot);
    if (wd_is_only_turning(orders->store, slot)) return wd_react_while_turning(orders, slot, news);
    if (wd_tell_post(orders->store, orders->planner, slot, news)) return WD_GOES_ON;
    return kind->react ? kind->react(orders, slot, news) : WD_GOES_ON;
}

static wd_stance stance_after(const wd_store *store, uint32_t slot, const wd_avoider *avoider, wd_outcome outcome)
{
    if (store->course[slot].mode <= WD_BRAKE) return avoider->stance;
    if (outcome != WD_SUCCEEDS) return outcome == WD_FAILS + WEND_FAIL_STUCK ? WD_GAVE_UP : WD_IDLING;
    if (!avoider->goal) return WD_IDLING;
    wd_body body = wd_body_at(store, slot);
    return avoider->is_arriving || wd_has_range(&body) ? WD_GATHERED : WD_LANDED;
}

// Until its next order, an avoider's neighbours see how the last one ended.
static void finish(wd_orders *orders, uint32_t slot, wd_outcome outcome, void (*end_course)(wd_orders *, uint32_t))
{
    wd_store *store = orders->store;
    if (!wd_avoids(store, slot)) {
        end_course(orders, slot);
        return;
    }
    wd_avoider *avoider = &store->avoider[slot], ended = *avoider;
    wd_stance stance = stance_after(store, slot, avoider, outcome);
    end_course(orders, slot);
    if (store->course[slot].mode > WD_BRAKE) return;
    avoider->stance = (uint8_t)stance;
    avoider->goal = stance == WD_LANDED || stance == WD_GATHERED ? ended.goal : 0;
    avoider->depth = stance == WD_GAVE_UP ? ended.depth : 0;
    avoider->progressed = ended.progressed;
}

static void answer(wd_orders *orders, uint32_t slot, wd_outcome outcome, float miss,
                   void (*send)(wd_events *, wend_event))
{
    wd_store *store = orders->store;
    wend_event event = {store->id[slot], store->order_id[slot], WEND_EVENT_ARRIVE, 0};
    memcpy(&event.detail, &miss, sizeof miss);
    if (outcome >= WD_FAILS)
        event = (wend_event){event.agent, event.order, WEND_EVENT_FAIL, (uint32_t)(outcome - WD_FAILS)};
    if (event.order) send(&store->events, event);
    orders->arrivals += event.order && outcome == WD_SUCCEEDS;
    finish(orders, slot, outcome, wd_finish);
}

wend_status wd_end_order(wd_orders *orders, uint32_t slot, wd_outcome outcome)
{
    WD_TRY(wd_events_reserve(&orders->store->events, &orders->store->heap, 1));
    answer(orders, slot, outcome, 0, wd_events_raise);
    return WEND_OK;
}

wend_status wd_tell(void *orders, uint32_t slot, wd_news news)
{
    wd_outcome outcome = react(orders, slot, news);
    return outcome == WD_GOES_ON ? WEND_OK : wd_end_order(orders, slot, outcome);
}

static void conclude(wd_orders *orders, uint32_t slot, wd_outcome outcome)
{
    wd_store *store = orders->store;
    if (wd_is_only_turning(store, slot)) {
        answer(orders, slot, outcome, store->goal[slot].miss, wd_events_add);
        return;
    }
    float miss = wd_miss(store, slot);
    if (outcome != WD_SUCCEEDS || !wd_has_facing(store, slot) || wd_turn_to(store, slot, store->goal[slot].facing)) {
        answer(orders, slot, outcome, miss, wd_events_add);
        return;
    }
    store->goal[slot].miss = miss;
    finish(orders, slot, outcome, wd_stay_to_turn);
}

void wd_take_report(wd_orders *orders, wd_report report)
{
    wd_store *store = orders->store;
    uint32_t slot = report.slot;
    for (uint32_t ago = report.passed; ago > 0; ago--)
        wd_events_add(&store->events, (wend_event){store->id[slot], store->order_id[slot], WEND_EVENT_WAYPOINT,
                                                   wd_passed_index(&store->course[slot], ago)});
    // It may have gone through a portal since it came to rest.
    if (store->course[slot].is_routed && store->drive[slot].phase != WD_ASLEEP) report.reached = false;
    if (report.reached && wd_wait_at_portal(store, orders->planner, slot)) report.reached = report.stalled = false;
    wd_outcome outcome =
        report.reached || report.stalled ? react(orders, slot, report.reached ? WD_REACHED : WD_STALLED) : WD_GOES_ON;
    if (outcome != WD_GOES_ON) conclude(orders, slot, outcome);
    if (!report.shove_ended) return;
    store->busy--;
    react(orders, slot, WD_DISPLACED);
}

void wd_place(const wd_orders *orders, uint32_t slot, wd_report *report)
{
    report->reached = !wd_kind_of(orders->store, slot)->place(orders, slot);
}
