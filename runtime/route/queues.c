// Sorting requests into queues, and sharing the budget between those.
#include "route/inside.h"

enum { TINY_TRIP = 16, MIDDLING_TRIP = 4 * WD_SHORT_TRIP }; // Cells.
enum { REQUEST_WORK = 8 };                                  // What a request costs besides its search.
// Those that can walk on meanwhile are let into the queues a share at a time, so that an edit makes no tick stand out.
enum { FEWEST_LET_IN = 2, TICKS_TO_LET_IN = 8 };
#define LEISURE 1.0 // Seconds of walking that its old route must have free, beyond braking.
enum { LOOKS_A_TICK = 256, LONGEST_GLANCE = 32 }; // At what blocks the routes of those in a queue; ticks.
#define NONE UINT32_MAX

size_t wd_least_sharers(const wd_cells *cells) { return cells->routes.unusual > 0 ? WD_FEW_SHARERS : WD_MANY_SHARERS; }

uint32_t wd_asker(const wd_store *store, const wd_planner *planner, wd_queue_kind kind, size_t place)
{
    uint32_t slot = wd_store_find(store, WD_ITEMS(wend_agent_id, planner->queues[kind].agents)[place]);
    return slot != WD_NO_SLOT && wd_wants_route(store, slot) && store->route[slot].queue == kind ? slot : WD_NO_SLOT;
}

// One that is already in that queue keeps its place. There must be room.
static void join(wd_store *store, wd_planner *planner, wd_queue_kind kind, uint32_t slot)
{
    wd_route *route = &store->route[slot];
    if (!(route->queues >> kind & 1)) WD_PUSH(wend_agent_id, planner->queues[kind].agents) = store->id[slot];
    route->queues |= (uint8_t)(1U << kind);
    route->queue = (uint8_t)kind;
}

static wd_queue_kind queue_for(const wd_store *store, uint32_t slot)
{
    const wd_route *route = &store->route[slot];
    if (route->is_second_look) return WD_SECOND_LOOKS;
    if (!store->grid) return WD_TINY_TRIPS;
    const wd_cells *cells = &store->grid->cells;
    vec position = wd_position_at(store, slot);
    wd_box area = wd_box_of_corners(route->area);
    double distance = wd_box_is_empty(area)
                          ? fabs(vec_distance(position, route->goal) - route->within) * cells->per_cell
                          : wd_box_distance(area, wd_to_cells(cells, position));
    return (wd_queue_kind)((distance > TINY_TRIP) + (distance > WD_SHORT_TRIP) + (distance > MIDDLING_TRIP));
}

/// A new request, in a chain of those with one query.
typedef struct newcomer {
    uint64_t digest;
    uint32_t slot, next;
    uint32_t last, count; ///< Of the chain that it is the first of, as is the next.
    wd_queue_kind own, furthest;
} newcomer;

static void chain_equals(const wd_store *store, newcomer *all, uint32_t count, uint32_t *buckets, size_t size)
{
    memset(buckets, 0xff, size * sizeof *buckets);
    for (uint32_t at = 0; at < count; at++) {
        wd_query query = wd_query_of(store, all[at].slot);
        uint64_t probe = all[at].digest = wd_query_digest(&query) + (all[at].own == WD_SECOND_LOOKS);
        while (buckets[probe & (size - 1)] != NONE && all[buckets[probe & (size - 1)]].digest != all[at].digest)
            probe++;
        uint32_t *bucket = &buckets[probe & (size - 1)];
        if (*bucket == NONE) *bucket = at;
        newcomer *first = &all[*bucket];
        if (*bucket != at) first->last = all[first->last].next = at;
        first->count++;
        first->furthest = all[at].own > first->furthest ? all[at].own : first->furthest;
    }
}

// The distance to where it has to brake for what blocks its route.
static double room_to_block(const wd_body *body)
{
    double remaining = wd_remaining(body->course, wd_position(body));
    return remaining - body->store->route[body->slot].blocked_at -
           body->speed * (0.5 / body->drive->accel + 2 * body->dt);
}

static bool can_wait(const wd_store *store, uint32_t slot)
{
    const wd_route *route = &store->route[slot];
    if (store->course[slot].mode != WD_ONCE || route->is_provisional || route->queues) return false;
    wd_body body = wd_body_at(store, slot);
    return route->blocked_at > 0 ? room_to_block(&body) > LEISURE * body.speed : route->is_second_look;
}

// Those that can share a search go into one queue together.
static wend_status sort_requests(wd_store *store, wd_planner *planner)
{
    size_t size = 2, most = planner->requests.count;
    if (most == 0 || (planner->turn > 0 && most == planner->put_off)) return WEND_OK;
    while (size < 2 * most) size *= 2;
    WD_TRY(wd_array_reserve(&store->heap, &planner->scratch, 1, most * sizeof(newcomer) + size * sizeof(uint32_t)));
    for (wd_queue *queue = planner->queues; queue < planner->queues + WD_QUEUES; queue++)
        WD_TRY(wd_array_reserve(&store->heap, &queue->agents, sizeof(wend_agent_id), most));
    newcomer *all = planner->scratch.items;
    uint32_t count = 0;
    for (size_t i = 0; i < most; i++) {
        uint32_t slot = wd_store_find(store, WD_ITEMS(wend_agent_id, planner->requests)[i]);
        if (slot == WD_NO_SLOT) continue;
        store->route[slot].is_listed = false;
        if (!wd_wants_route(store, slot)) continue;
        all[count] = (newcomer){.slot = slot, .next = NONE, .last = count, .own = queue_for(store, slot)};
        count++;
    }
    planner->requests.count = 0;
    if (store->grid && count >= WD_FEW_SHARERS) chain_equals(store, all, count, (uint32_t *)(all + most), size);
    uint32_t let_in = planner->turn > 0 ? 0 : FEWEST_LET_IN + count / TICKS_TO_LET_IN;
    for (uint32_t at = 0; at < count; at++) {
        const newcomer *first = &all[at];
        if (first->slot == WD_NO_SLOT) continue;
        if (first->count < WD_FEW_SHARERS || first->count < wd_least_sharers(wd_cells_of(store, first->slot))) {
            bool may_wait = can_wait(store, first->slot);
            store->route[first->slot].is_listed = may_wait && let_in == 0;
            if (store->route[first->slot].is_listed)
                WD_PUSH(wend_agent_id, planner->requests) = store->id[first->slot];
            else
                join(store, planner, first->own, first->slot);
            let_in -= may_wait && let_in > 0;
            continue;
        }
        for (uint32_t link = at; link != NONE; link = all[link].next) {
            join(store, planner, first->furthest, all[link].slot);
            all[link].slot = WD_NO_SLOT;
        }
    }
    planner->put_off = planner->requests.count;
    return WEND_OK;
}

static void drop_first(wd_store *store, wd_planner *planner, wd_queue_kind kind)
{
    wd_queue *queue = &planner->queues[kind];
    uint32_t slot = wd_store_find(store, WD_ITEMS(wend_agent_id, queue->agents)[queue->first++]);
    if (slot != WD_NO_SLOT) store->route[slot].queues &= (uint8_t) ~(1U << kind);
    if (queue->first == queue->agents.count) queue->first = queue->agents.count = planner->forecast_ends[kind] = 0;
    if (queue->agents.count == 0 || !queue->is_shared) wd_end_search(queue);
}

static wend_status serve_first(wd_store *store, wd_planner *planner, wd_queue_kind kind, wd_messenger messenger)
{
    uint32_t slot = wd_asker(store, planner, kind, planner->queues[kind].first);
    int outcome = WD_HAS_ROUTE;
    if (slot != WD_NO_SLOT) {
        for (wd_queue *queue = planner->queues; queue < planner->queues + WD_QUEUES; queue++)
            WD_TRY(wd_array_reserve(&store->heap, &queue->agents, sizeof(wend_agent_id), 1));
        WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
        wd_make_forecasts(store, planner, kind);
        WD_TRY(wd_serve(store, planner, kind, slot, &outcome));
        if (outcome == WD_OUT_OF_BUDGET) return WEND_OK;
        planner->purse.spent += REQUEST_WORK;
    }
    drop_first(store, planner, kind);
    if (outcome < WD_QUEUES) join(store, planner, (wd_queue_kind)outcome, slot);
    if (slot == WD_NO_SLOT || outcome < WD_QUEUES) return WEND_OK;
    planner->has_flows &= outcome == WD_HAS_ROUTE;
    return messenger.tell(messenger.context, slot, outcome == WD_HAS_ROUTE ? WD_ROUTED : WD_NO_ROUTE);
}

// Each queue may spend its share of what is left. In a second round, they get what the later ones did not need.
static wend_status take_turn(wd_store *store, wd_planner *planner, wd_messenger messenger)
{
    wd_queue_kind kind = (wd_queue_kind)(planner->turn % WD_QUEUES);
    wd_queue *queue = &planner->queues[kind];
    wd_purse *purse = &planner->purse;
    if (!planner->is_in_turn) {
        WD_TRY(sort_requests(store, planner));
        uint64_t sharers = 1, left = planner->budget > planner->spent ? planner->budget - planner->spent : 0;
        if (queue->agents.count == 0 || (left == 0 && planner->turn >= WD_QUEUES)) return WEND_OK;
        for (int later = (int)kind + 1; later < WD_QUEUES; later++) sharers += planner->queues[later].agents.count > 0;
        *purse = (wd_purse){.spent = queue->debt, .most = left > sharers ? left / sharers : 1};
        planner->is_in_turn = true;
    }
    while (queue->agents.count > 0 && (planner->is_serving || purse->spent < purse->most)) {
        planner->is_serving = true;
        WD_TRY(serve_first(store, planner, kind, messenger));
        planner->is_serving = false;
    }
    uint64_t used = purse->spent < purse->most ? purse->spent : purse->most;
    queue->debt = queue->agents.count > 0 ? purse->spent - used : 0;
    planner->spent += used;
    planner->is_in_turn = false;
    return WEND_OK;
}

// Those that still wait keep to their old routes until they would have to brake for what blocks those.
static void watch_blocked(wd_store *store, wd_planner *planner, wd_queue_kind kind)
{
    const wd_queue *queue = &planner->queues[kind];
    uint64_t every = 1; // Ticks. In a long queue they take turns to look, and brake that much earlier.
    while (every < LONGEST_GLANCE && every * LOOKS_A_TICK < queue->agents.count) every *= 2;
    for (size_t place = queue->first; place < queue->agents.count; place++) {
        if ((WD_ITEMS(wend_agent_id, queue->agents)[place] + store->tick) & (every - 1)) continue;
        uint32_t slot = wd_asker(store, planner, kind, place);
        if (slot == WD_NO_SLOT || store->route[slot].blocked_at == 0 || store->course[slot].mode != WD_ONCE) continue;
        wd_body body = wd_body_at(store, slot);
        if (room_to_block(&body) > (double)(every - 1) * body.speed * body.dt) continue;
        store->route[slot].blocked_at = wd_remaining(body.course, wd_position(&body)) + DBL_MIN;
        wd_drop_route(store, slot);
        planner->has_flows = false;
    }
}

static void pack(wd_queue *queue)
{
    queue->agents.count -= queue->first;
    memmove(queue->agents.items, WD_ITEMS(wend_agent_id, queue->agents) + queue->first,
            queue->agents.count * sizeof(wend_agent_id));
    queue->first = 0;
}

wend_status wd_plan_routes(wd_store *store, wd_planner *planner, wd_sweep_kernel *kernel, wd_workers *workers,
                           wd_messenger messenger)
{
    if (store->grid) WD_TRY(wd_nav_open(store->grid, kernel));
    planner->has_flows = false;
    planner->workers = workers;
    wd_drop_forecasts(store, planner);
    for (; planner->turn < 2 * WD_QUEUES; planner->turn++)
        if (planner->requests.count + planner->queues[planner->turn % WD_QUEUES].agents.count > 0)
            WD_TRY(take_turn(store, planner, messenger));
    for (int kind = 0; kind < WD_QUEUES; kind++) {
        if (planner->queues[kind].first > 0) pack(&planner->queues[kind]);
        watch_blocked(store, planner, (wd_queue_kind)kind);
    }
    planner->spent = planner->turn = 0;
    if (store->grid && !wd_has_requests(planner)) wd_free_tails(store->grid);
    return WEND_OK;
}
