#include "order/orders.h"

#include "base/status.h"
#include "motion/body.h"
#include "order/kinds.h"
#include "agents/path.h"

wd_extra *wd_extra_get(wd_store *store, uint32_t slot)
{
    if (!store->order[slot].extra) {
        if (wd_pool_reserve(&store->heap, &store->extras, sizeof(wd_extra)) != WEND_OK) return NULL;
        store->order[slot].extra = wd_pool_take(&store->extras, sizeof(wd_extra));
        store->busy++;
    }
    return wd_extra_of(store, slot);
}

void wd_extra_tidy(wd_store *store, uint32_t slot)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    if (!extra || extra->first_queued || wd_is_shoved(store, slot)) return;
    wd_pool_give(&store->extras, sizeof(wd_extra), store->order[slot].extra);
    store->order[slot].extra = 0;
    store->busy--;
}

wend_status wd_order_options(const wend_order_def *def, wd_order *order)
{
    if (!(def->within >= 0 && isfinite(def->within))) return WEND_BAD_WITHIN;
    order->within = float_below(lesser(def->within, 4 * WEND_MAX_COORDINATE));
    order->heard = def->waypoints ? WD_HEARD_BY_ORDER : 0;
    return WEND_OK;
}

// Games give the same order every frame. Staying on the rail makes that free, and no slower than giving it once.
static bool steers_alike(const wd_order *a, const wd_order *b)
{
    if (a->kind == WEND_ORDER_GO_TO && b->kind == a->kind && wd_has_path(a) && wd_has_path(b))
        return a->path == b->path;
    bool has_target = a->kind <= WEND_ORDER_MOVE_TO;
    return a->kind == b->kind && has_target && vec_equal(a->target, b->target) && a->within == b->within;
}

wend_status wd_reserve_requests(wd_store *store, size_t more)
{
    if (!store->errand && more == 0) return WEND_OK;
    return wd_array_reserve(&store->heap, &store->requests, sizeof(wend_agent_id), store->capacity + more);
}

wend_status wd_use_errands(wd_store *store)
{
    WD_TRY(wd_store_reserve(store)); // A column needs a capacity.
    WD_TRY(wd_reserve_requests(store, 1));
    return wd_store_use(store, WD_COLUMN_errand);
}

void wd_ask_for_route(wd_store *store, uint32_t slot)
{
    if (store->errand[slot].is_listed) return;
    store->errand[slot].is_listed = true;
    ((wend_agent_id *)store->requests.items)[store->requests.count++] = store->id[slot];
}

void wd_begin_errand(wd_store *store, uint32_t slot)
{
    const wd_order *order = &store->order[slot];
    wd_errand *errand = &store->errand[slot];
    *errand = (wd_errand){.is_listed = errand->is_listed};
    if (!wd_awaits_route(order)) return;
    errand->goal = order->target;
    errand->within = order->within;
    wd_ask_for_route(store, slot);
}

// It holds the stick where it is until it has thought.
static void begin_steering(wd_store *store, uint32_t slot, wd_order *order)
{
    store->intent[slot] = (wd_intent){.other = order->other, .within = order->gap, .is_fresh = true};
    order->target = vec_widen(store->drive[slot].direction);
    store->steerers++;
}

static bool is_at_rest(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    return vec_is_zero(wd_direction_at(&body, 0));
}

static void start(wd_store *store, uint32_t slot, wd_order order, wend_order_id id)
{
    wd_order *current = &store->order[slot];
    bool has_just_arrived = wd_has_goal(&order) && store->drive[slot].phase == WD_ASLEEP;
    if (has_just_arrived || !steers_alike(current, &order)) wd_rouse(store, slot);
    if (order.kind == WEND_ORDER_STOP && is_at_rest(store, slot)) order.kind = WEND_ORDER_IDLE;
    if (wd_has_path(current)) wend_path_release(current->path);
    if (current->kind != WEND_ORDER_IDLE) store->busy--;
    if (order.kind != WEND_ORDER_IDLE) store->busy++;
    if (wd_is_steering(current)) store->steerers--;
    if (wd_is_steering(&order)) begin_steering(store, slot, &order);
    if (wd_is_steering(current) || wd_is_steering(&order)) store->steerers_changed = true;
    order.extra = current->extra;
    order.heard |= current->heard & WD_HEARD_BY_AGENT;
    *current = order;
    store->order_id[slot] = id;
    if (store->errand) wd_begin_errand(store, slot);
    if (store->avoider && order.kind != WEND_ORDER_IDLE) { // One that has arrived remains part of its cluster.
        store->avoider[slot].goal = wd_goal_digest(store, slot);
        store->avoider[slot].is_arriving = false;
    }
}

// Takes the order after `before`, or the first for 0, out of the queue.
static wd_queued dequeue(wd_store *store, uint32_t slot, uint32_t before)
{
    wd_extra *extra = wd_extra_of(store, slot);
    uint32_t *link = before ? &wd_queued_at(store, before)->next : &extra->first_queued, index = *link;
    wd_queued queued = *wd_queued_at(store, index);
    *link = queued.next;
    if (extra->last_queued == index) extra->last_queued = before;
    wd_pool_give(&store->queued, sizeof queued, index);
    wd_extra_tidy(store, slot);
    return queued;
}

static wend_status enqueue(wd_store *store, uint32_t slot, wd_order order, wend_order_id id)
{
    WD_TRY(wd_pool_reserve(&store->heap, &store->queued, sizeof(wd_queued)));
    wd_extra *extra = wd_extra_get(store, slot);
    if (!extra) return WEND_NO_MEMORY;
    uint32_t index = wd_pool_take(&store->queued, sizeof(wd_queued));
    *wd_queued_at(store, index) = (wd_queued){order, id, 0};
    *(extra->last_queued ? &wd_queued_at(store, extra->last_queued)->next : &extra->first_queued) = index;
    extra->last_queued = index;
    return WEND_OK;
}

static void raise_cancel(wd_store *store, uint32_t slot, wend_order_id id)
{
    wd_events_raise(&store->events, (wend_event){store->id[slot], id, WEND_EVENT_CANCEL, 0});
}

static void cancel_queued(wd_store *store, uint32_t slot, uint32_t before)
{
    wd_queued queued = dequeue(store, slot, before);
    raise_cancel(store, slot, queued.id);
    if (wd_has_path(&queued.order)) wend_path_release(queued.order.path);
}

static wend_status replace(wd_store *store, uint32_t slot, wd_order order, wend_order_id id)
{
    size_t answers = store->order_id[slot] != 0;
    for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q)) answers++;
    WD_TRY(wd_events_reserve(&store->events, &store->heap, answers));
    if (store->order_id[slot]) raise_cancel(store, slot, store->order_id[slot]);
    while (wd_first_queued(store, slot)) cancel_queued(store, slot, 0);
    if (wd_has_path(&order)) wd_path_retain(order.path); // Before the old order lets go of what may be the same path.
    start(store, slot, order, id);
    return WEND_OK;
}

wend_status wd_order_give(wd_store *store, uint32_t slot, wd_order order, bool queue, wend_order_id *out)
{
    wend_order_id id = wd_has_goal(&order) || wd_is_pursuit(&order) ? store->next_order_id : 0;
    if (queue && store->order_id[slot]) {
        WD_TRY(enqueue(store, slot, order, id));
        if (wd_has_path(&order)) wd_path_retain(order.path);
    } else {
        WD_TRY(replace(store, slot, order, id));
    }
    if (id) store->next_order_id++;
    if (out) *out = id;
    return WEND_OK;
}

wend_status wd_order_clear(wd_store *store, uint32_t slot)
{
    return replace(store, slot, (wd_order){.kind = WEND_ORDER_STOP}, 0);
}

void wd_order_finish(wd_store *store, uint32_t slot)
{
    wd_queued next = {.order.kind = WEND_ORDER_STOP};
    if (wd_first_queued(store, slot)) next = dequeue(store, slot, 0);
    start(store, slot, next.order, next.id);
}

wend_status wd_order_fail(wd_store *store, uint32_t slot, wend_fail_reason reason)
{
    WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
    wd_events_raise(&store->events, (wend_event){store->id[slot], store->order_id[slot], WEND_EVENT_FAIL, reason});
    wd_order_finish(store, slot);
    return WEND_OK;
}

// Finds a waiting order, and the one before it.
static bool find_queued(const wd_store *store, uint32_t slot, wend_order_id id, uint32_t *before)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    *before = 0;
    for (uint32_t index = extra ? extra->first_queued : 0; index; index = wd_queued_at(store, index)->next) {
        if (wd_queued_at(store, index)->id == id) return true;
        *before = index;
    }
    return false;
}

bool wd_order_active(const wd_store *store, uint32_t slot, wend_order_id id)
{
    uint32_t before;
    return id != 0 && (store->order_id[slot] == id || find_queued(store, slot, id, &before));
}

wend_status wd_order_cancel(wd_store *store, uint32_t slot, wend_order_id id)
{
    if (!wd_order_active(store, slot, id)) return WEND_STALE_ID;
    WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
    uint32_t before;
    if (store->order_id[slot] != id && find_queued(store, slot, id, &before)) {
        cancel_queued(store, slot, before);
    } else {
        raise_cancel(store, slot, id);
        wd_order_finish(store, slot);
    }
    return WEND_OK;
}
