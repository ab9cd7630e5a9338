// The phases of the steering orders: thinking before a tick, and answering after it.
#include "base/status.h"
#include "motion/course.h"
#include "order/orders.h"
#include "order/thought.h"

#define THINK_SECONDS 0.1
enum { LONGEST_PERIOD = 8, THINKERS_A_TASK = 128 };

static bool is_listed(const wd_store *store, const wd_steering *steering)
{
    return !store->steerers_changed && steering->removed == store->next_id - store->count;
}

static wend_status list_steerers(wd_store *store, wd_steering *steering)
{
    if (is_listed(store, steering)) return WEND_OK;
    steering->slots.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &steering->slots, sizeof(uint32_t), store->steerers));
    uint32_t *slots = steering->slots.items, front = 0, back = store->steerers;
    for (uint32_t slot = 0; front < back; slot++)
        if (wd_is_steering(&store->order[slot])) slots[wd_is_pursuit(&store->order[slot]) ? front++ : --back] = slot;
    steering->slots.count = store->steerers;
    steering->pursuers = front;
    steering->removed = store->next_id - store->count;
    store->steerers_changed = false;
    return WEND_OK;
}

static uint32_t period_of(const wd_store *store, uint32_t slot)
{
    double dt = store->tick_seconds * wd_time_scale(store, slot);
    return dt * LONGEST_PERIOD <= THINK_SECONDS ? LONGEST_PERIOD : (uint32_t)greater(THINK_SECONDS / dt + 0.5, 1);
}

static bool has_turn(const wd_store *store, uint32_t slot)
{
    return store->intent[slot].is_fresh || (store->tick + store->id[slot]) % period_of(store, slot) == 0;
}

static bool can_move(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    return !wd_is_frozen(&body) && !wd_is_immobile(&body);
}

static wd_thinker thinker_at(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    return (wd_thinker){body, &store->intent[slot], wd_position(&body), period_of(store, slot) * body.dt, slot};
}

bool wd_glimpse_other(const wd_store *store, const wd_thinker *thinker, wd_glimpse *out)
{
    uint32_t slot = wd_store_find(store, thinker->intent->other);
    if (slot == WD_NO_SLOT) return false;
    wd_body other = wd_body_at(store, slot);
    *out = (wd_glimpse){wd_position(&other), vec_scale(wd_velocity(&other), other.dt / thinker->body.dt)};
    return true;
}

void wd_set_stick(wd_store *store, uint32_t slot, vec stick)
{
    wd_order *order = &store->order[slot];
    stick = vec_widen(vec_narrow(vec_cut_to_unit(stick)));
    if (order->mode == WD_BY_STICK && vec_equal(order->target, stick)) return;
    wd_rouse(store, slot);
    if (wd_has_path(order)) wend_path_release(order->path);
    order->mode = WD_BY_STICK;
    order->target = stick;
}

typedef struct job {
    const wd_store *store;
    const wd_steering *steering;
} job;

static vec choose_stick(const job *work, const wd_thinker *thinker)
{
    switch (thinker->body.order->kind) {
    case WEND_ORDER_FLEE: return wd_think_flee(work->store, thinker);
    case WEND_ORDER_WANDER: return wd_think_wander(thinker);
    default: return wd_think_flock(work->store, work->steering, thinker);
    }
}

static void think_task(void *context, uint32_t task)
{
    const job *work = context;
    const wd_array *thinkers = &work->steering->thinkers;
    size_t begin = (size_t)task * THINKERS_A_TASK;
    for (size_t i = begin; i < begin + THINKERS_A_TASK && i < thinkers->count; i++) {
        wd_thinker thinker = thinker_at(work->store, ((const uint32_t *)thinkers->items)[i]);
        thinker.intent->course = vec_narrow(choose_stick(work, &thinker));
        thinker.intent->is_fresh = false;
    }
}

static wend_status list_thinkers(wd_store *store, wd_steering *steering)
{
    steering->thinkers.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &steering->thinkers, sizeof(uint32_t), steering->slots.count));
    const uint32_t *slots = steering->slots.items;
    bool any_flocks = false;
    for (size_t i = 0; i < steering->slots.count; i++) {
        uint32_t slot = slots[i];
        if (store->order[slot].kind == WEND_ORDER_CHASE || !has_turn(store, slot) || !can_move(store, slot)) continue;
        ((uint32_t *)steering->thinkers.items)[steering->thinkers.count++] = slot;
        any_flocks |= store->order[slot].kind == WEND_ORDER_FLOCK;
    }
    return any_flocks ? wd_take_census(store, steering) : WEND_OK;
}

wend_status wd_think(wd_store *store, wd_steering *steering, wd_workers *workers)
{
    if (store->steerers == 0 || steering->has_thought) return WEND_OK;
    WD_TRY(wd_reserve_requests(store, 0));
    WD_TRY(list_steerers(store, steering));
    WD_TRY(list_thinkers(store, steering));
    job work = {store, steering};
    size_t count = steering->thinkers.count;
    wd_workers_run(workers, &store->heap, think_task, &work,
                   (uint32_t)((count + THINKERS_A_TASK - 1) / THINKERS_A_TASK));

    // A new order changes neither where an agent is nor how it moves, so those that come later see the same.
    const uint32_t *thinkers = steering->thinkers.items, *slots = steering->slots.items;
    for (size_t i = 0; i < count; i++) wd_set_stick(store, thinkers[i], vec_widen(store->intent[thinkers[i]].course));
    for (size_t i = 0; i < steering->pursuers; i++) {
        if (store->order[slots[i]].kind != WEND_ORDER_CHASE || !can_move(store, slots[i])) continue;
        wd_thinker thinker = thinker_at(store, slots[i]);
        wd_think_chase(store, &thinker, has_turn(store, slots[i]));
        thinker.intent->is_fresh = false;
    }
    steering->has_thought = true;
    return WEND_OK;
}

static bool has_arrived(const wd_store *store, uint32_t slot, uint32_t other_slot)
{
    double within = store->intent[slot].within;
    if (within < 0) return false;
    wd_body body = wd_body_at(store, slot), other = wd_body_at(store, other_slot);
    if (wd_is_frozen(&body)) return false;
    double distance = vec_distance(wd_position(&body), wd_position(&other));
    return body.order->kind == WEND_ORDER_CHASE ? distance <= within : distance >= within;
}

// Goes on with a pursuit that was next in the queue, so that a second call finds nothing to do.
static wend_status end_pursuit(wd_store *store, uint32_t slot, uint64_t *arrivals)
{
    while (wd_is_pursuit(&store->order[slot])) {
        uint32_t other = wd_store_find(store, store->intent[slot].other);
        if (other == WD_NO_SLOT) {
            WD_TRY(wd_order_fail(store, slot, WEND_FAIL_LOST));
            continue;
        }
        if (!has_arrived(store, slot, other)) break;
        WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
        wd_events_raise(&store->events, (wend_event){store->id[slot], store->order_id[slot], WEND_EVENT_ARRIVE, 0});
        wd_order_finish(store, slot);
        ++*arrivals;
    }
    return WEND_OK;
}

wend_status wd_end_pursuits(wd_store *store, wd_steering *steering, uint64_t *arrivals)
{
    steering->has_thought = false;
    if (store->steerers == 0) return WEND_OK;
    WD_TRY(list_steerers(store, steering));
    for (size_t i = 0; i < steering->pursuers; i++)
        WD_TRY(end_pursuit(store, ((const uint32_t *)steering->slots.items)[i], arrivals));
    return WEND_OK;
}

static void free_census(wd_heap *heap, wd_census *census)
{
    wd_array_free(heap, &census->points, sizeof(vec));
    wd_array_free(heap, &census->details, sizeof(wd_sighting));
    wd_index_free(heap, &census->index);
}

void wd_steering_free(wd_heap *heap, wd_steering *steering)
{
    wd_array_free(heap, &steering->slots, sizeof(uint32_t));
    wd_array_free(heap, &steering->thinkers, sizeof(uint32_t));
    free_census(heap, &steering->mates);
    free_census(heap, &steering->threats);
}
