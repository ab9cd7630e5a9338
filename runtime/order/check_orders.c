// Whether the orders that were read are ones that a world can run.
#include "base/random.h"
#include "order/kind.h"

static bool is_sound_order(const wd_store *store, uint32_t slot, wend_order_id id, const wd_task *task,
                           const wd_course *course, const wd_goal *goal)
{
    if (task->kind >= WD_KIND_COUNT) return false;
    if (task->is_marching && task->kind != WEND_ORDER_MOVE_TO && task->kind != WEND_ORDER_FOLLOW &&
        (task->kind != WEND_ORDER_GO_TO || !store->route))
        return false;
    const wd_kind *kind = wd_kind_for(task);
    uint32_t modes = kind->modes | (goal && goal->has_facing ? WD_MODE(WD_BRAKE) | WD_MODE(WD_POINT) : 0);
    return kind->is_answered == (id != 0) && (modes & WD_MODE(course->mode)) && (!kind->has_goal || store->goal) &&
           (!kind->is_sound || kind->is_sound(store, slot, goal));
}

static bool is_sound_agent(const wd_store *store, uint32_t slot)
{
    const wd_task *task = &store->task[slot];
    if (store->drive[slot].despawned &&
        (task->kind != WEND_ORDER_IDLE || wd_is_shoved(store, slot) || wd_tags_of(store, slot)))
        return false;
    WD_EACH_QUEUED (queued, store, slot) {
        wd_order *order = &queued->order;
        if (!store->order_id[slot] || !order->id || !wd_check_course(store, &order->course) ||
            !is_sound_order(store, slot, order->id, &order->task, &order->course, &order->goal))
            return false;
    }
    return wd_check_motion(store, slot) &&
           is_sound_order(store, slot, store->order_id[slot], task, &store->course[slot],
                          store->goal ? &store->goal[slot] : NULL);
}

typedef struct id_set {
    wend_order_id *buckets;
    size_t size;
    wend_order_id next;
} id_set;

// Most ids are recent and so close together: by starting from the id itself, those never collide.
static bool add_new(const id_set *set, wend_order_id id)
{
    if (id == 0 || id >= set->next) return false;
    for (uint64_t probe = id;; probe += id * WD_GOLDEN >> 32 | 1) {
        wend_order_id *bucket = &set->buckets[probe & (set->size - 1)];
        if (*bucket == id) return false;
        if (*bucket != 0) continue;
        *bucket = id;
        return true;
    }
}

static bool are_order_ids_distinct(const wd_store *store, const id_set *set)
{
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (store->order_id[slot] && !add_new(set, store->order_id[slot])) return false;
    for (size_t i = 0; i < store->queued.count; i++)
        if (!add_new(set, ((const wd_queued *)store->queued.items)[i].order.id)) return false;
    for (size_t i = 0; i < store->events.waiting.count; i++)
        if (!add_new(set, ((const wend_event *)store->events.waiting.items)[i].order)) return false;
    return true;
}

// Or an order would get two answers.
static wend_status check_order_ids(wd_store *store)
{
    size_t most = store->busy + store->queued.count + store->events.waiting.count;
    id_set set = {.size = 2, .next = store->next_order_id};
    while (set.size <= most + most / 2) set.size *= 2;
    set.buckets = wd_allocate_zeroed(&store->heap, set.size * sizeof *set.buckets);
    if (!set.buckets) return WEND_NO_MEMORY;
    bool are_distinct = are_order_ids_distinct(store, &set);
    wd_free(&store->heap, set.buckets, set.size * sizeof *set.buckets);
    return wd_sound_if(are_distinct);
}

wend_status wd_check_orders(wd_store *store, wd_thinkers *thinkers)
{
    for (uint32_t slot = 0; slot < store->count; slot++) {
        WD_REQUIRE(is_sound_agent(store, slot));
        thinkers->count += wd_is_attended(wd_kind_of(store, slot));
    }
    return check_order_ids(store);
}
