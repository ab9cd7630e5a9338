#include "order/kind.h"
#include "traffic/traffic.h"

#define KIND_ENTRY(number, name) [number] = &wd_##name##_kind,
const wd_kind *const wd_kinds[WD_KIND_COUNT] = {WD_KINDS(KIND_ENTRY)};

const char *wend_order_kind_name(wend_order_kind kind)
{
    return (unsigned)kind < WD_KIND_COUNT ? wd_kinds[kind]->name : "unknown";
}

// Games give the same order every frame. Staying on the rail makes that free, and no slower than giving it once.
static bool stays_on_course(const wd_store *store, uint32_t slot, const wd_order *order)
{
    const wd_course *now = &store->course[slot], *next = &order->course;
    if (wd_kind_of(store, slot) != wd_kind_for(&order->task) || now->mode != next->mode) return false;
    if (wd_has_goal(next) && store->drive[slot].phase == WD_ASLEEP) return false; // It has just arrived.
    if (wd_has_path(next)) return next->is_routed && now->to.path == next->to.path;
    return !wd_kind_of(store, slot)->has_goal && vec_equal(now->to.point, next->to.point) &&
           now->within == next->within;
}

void wd_begin_course(wd_orders *orders, uint32_t slot)
{
    wd_forget_progress(orders->store, slot);
    wd_begin_route(orders->store, orders->planner, slot);
}

// Adds the order under way to the world's counts, or with -1 takes it off.
static void count_order(wd_orders *orders, uint32_t slot, int sign)
{
    orders->store->busy += (uint32_t)(sign * (orders->store->course[slot].mode != WD_REST));
    if (!wd_is_attended(wd_kind_of(orders->store, slot))) return;
    orders->thinkers->count += (uint32_t)sign;
    orders->thinkers->is_listed = false;
}

static void start(wd_orders *orders, uint32_t slot, const wd_order *order)
{
    wd_store *store = orders->store;
    wd_course *course = &store->course[slot];
    const wd_kind *kind = wd_kind_for(&order->task);
    if (!stays_on_course(store, slot, order)) wd_rouse(store, slot);
    if (wd_is_driven(store, slot) && course->mode == WD_REST && order->course.mode > WD_BRAKE) {
        wd_body body = wd_body_at(store, slot);
        wd_drop_nose(&body); // So that it points the way that it sets out.
    }
    if (wd_kind_of(store, slot)->end) wd_kind_of(store, slot)->end(orders, slot);
    count_order(orders, slot, -1);
    if (wd_has_path(course)) wend_path_release(course->to.path);
    uint8_t listeners = order->course.listeners | (course->listeners & WD_AGENT_LISTENS);
    *course = order->course;
    course->listeners = listeners;
    store->order_id[slot] = order->id;
    store->task[slot] = order->task;
    store->task[slot].is_fresh = kind->think != NULL;
    if (store->goal) store->goal[slot] = order->goal;
    wd_begin_course(orders, slot);
    if (kind->start) kind->start(orders, slot);
    count_order(orders, slot, 1);
    // One that has arrived remains part of its crowd.
    if (store->avoider &&
        (course->mode != WD_REST || store->avoider[slot].stance <= WD_WAITING || wd_is_diverted(store, slot)))
        wd_set_out(store, slot, wd_avoids(store, slot) ? wd_goal_digest(store, slot) : 0);
}

void wd_finish(wd_orders *orders, uint32_t slot)
{
    const wd_queued *first = wd_first_queued(orders->store, slot);
    wd_order next = first ? wd_dequeue(orders->store, slot, first)
                          : (wd_order){.task.kind = WEND_ORDER_STOP, .course.mode = WD_BRAKE};
    start(orders, slot, &next);
}

static void raise_cancel(wd_store *store, uint32_t slot, wend_order_id id)
{
    wd_events_raise(&store->events, (wend_event){store->id[slot], id, WEND_EVENT_CANCEL, 0});
}

static void cancel_queued(wd_store *store, uint32_t slot, const wd_queued *queued)
{
    wd_order order = wd_dequeue(store, slot, queued);
    raise_cancel(store, slot, order.id);
    if (wd_has_path(&order.course)) wend_path_release(order.course.to.path);
}

size_t wd_answers_due(const wd_store *store, uint32_t slot)
{
    size_t answers = store->order_id[slot] != 0;
    WD_EACH_QUEUED (queued, store, slot) answers++;
    return answers;
}

wend_status wd_give(wd_orders *orders, uint32_t slot, wd_order order, bool queue, wend_order_id *out)
{
    wd_store *store = orders->store;
    const wd_kind *kind = wd_kind_for(&order.task);
    bool waits = queue && store->order_id[slot];
    if (kind->has_goal) WD_TRY(wd_store_use(store, WD_COLUMN_goal));
    WD_TRY(waits ? wd_reserve_queued(store, 1)
                 : wd_events_reserve(&store->events, &store->heap, wd_answers_due(store, slot)));

    order.id = kind->is_answered ? store->next_order_id++ : 0;
    if (out) *out = order.id;
    if (wd_has_path(&order.course)) wd_path_retain(order.course.to.path); // Before the old order lets go of it.
    if (waits) {
        wd_enqueue(store, slot, &order);
        return WEND_OK;
    }
    if (store->order_id[slot]) raise_cancel(store, slot, store->order_id[slot]);
    while (wd_first_queued(store, slot)) cancel_queued(store, slot, wd_first_queued(store, slot));
    start(orders, slot, &order);
    return WEND_OK;
}

wend_status wd_give_again(wd_orders *orders, uint32_t slot, wd_order order, wend_order_id *out)
{
    wd_store *store = orders->store;
    wd_route route = store->route[slot];
    wd_progress progress = store->progress[slot];
    wd_avoider avoider = store->avoider ? store->avoider[slot] : store->blank.avoider;
    wd_post post = store->post ? store->post[slot] : store->blank.post;
    order.course = store->course[slot];
    WD_TRY(wd_give(orders, slot, order, false, out));
    route.is_listed = store->route[slot].is_listed;
    store->route[slot] = route;
    store->progress[slot] = progress;
    if (store->avoider) store->avoider[slot] = avoider;
    if (store->post) store->post[slot] = post;
    return WEND_OK;
}

const wd_queued *wd_find_queued(const wd_store *store, uint32_t slot, wend_order_id id)
{
    const wd_queued *last = store->last_queued ? wd_queued_at(store, store->last_queued[slot]) : NULL;
    if (last && last->order.id == id) return last; // Most questions are about the order just given.
    WD_EACH_QUEUED (queued, store, slot)
        if (queued->order.id == id) return queued;
    return NULL;
}

bool wd_order_active(const wd_store *store, uint32_t slot, wend_order_id id)
{
    return id != 0 && (store->order_id[slot] == id || wd_find_queued(store, slot, id));
}

wend_status wd_cancel(wd_orders *orders, uint32_t slot, wend_order_id id)
{
    wd_store *store = orders->store;
    if (!wd_order_active(store, slot, id)) return WEND_STALE_ID;
    WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
    if (store->order_id[slot] == id) {
        raise_cancel(store, slot, id);
        wd_finish(orders, slot);
    } else {
        cancel_queued(store, slot, wd_find_queued(store, slot, id));
    }
    return WEND_OK;
}

wd_order wd_order_at(const wd_store *store, uint32_t slot)
{
    wd_order order = {store->order_id[slot], store->task[slot], store->goal ? store->goal[slot] : store->blank.goal,
                      store->course[slot]};
    if (wd_is_diverted(store, slot) && !wd_kind_of(store, slot)->has_goal)
        order.course = (wd_course){.mode = WD_POINT, .to.point = store->post[slot].goal};
    return order;
}

bool wd_goal_point(const wd_order *order, vec *out)
{
    bool is_kept = order->task.is_marching || order->task.kind == WEND_ORDER_GO_TO ||
                   (order->id && order->course.mode == WD_BRAKE);
    if (!is_kept && (!order->id || order->course.has_moving_goal)) return false;
    *out = is_kept ? order->goal.point : wd_end_of(&order->course);
    return true;
}

void wd_go_through(const wd_order *order, vec *position)
{
    if (wd_has_path(&order->course) && !order->course.has_moving_goal)
        *position = wd_end_of(&order->course);
    else if (order->task.kind != WEND_ORDER_FACE)
        wd_goal_point(order, position);
}

double wd_distance_left(const wd_store *store, uint32_t slot)
{
    const wd_kind *kind = wd_kind_of(store, slot);
    return kind->remaining ? kind->remaining(store, slot)
                           : wd_remaining(&store->course[slot], wd_position_at(store, slot));
}
