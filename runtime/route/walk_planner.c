// The state of the planner.
#include "route/inside.h"

#define IDS WD_VALUES(wend_agent_id, agent, 0, WD_ANY)

// The flag that says whether an agent is in a list: the new requests, the waiters, or a queue.
enum { NEW_REQUESTS = -2, WAITERS = -1 };
static bool is_in(const wd_route *route, int list)
{
    return list == NEW_REQUESTS ? route->is_listed : list == WAITERS ? route->is_waiter : route->queues >> list & 1;
}

static void flip(wd_route *route, int list)
{
    route->is_listed ^= list == NEW_REQUESTS;
    route->is_waiter ^= list == WAITERS;
    route->queues ^= (uint8_t)(list >= 0 ? 1U << list : 0);
}

// Takes each agent's flag off as it is met, and puts it back in a second pass.
static wend_status flip_list(wd_store *store, const wd_array *ids, int list, bool expected)
{
    for (size_t i = 0; i < ids->count; i++) {
        wend_agent_id id = WD_ITEMS(wend_agent_id, *ids)[i];
        uint32_t slot = wd_store_find(store, id);
        WD_REQUIRE(id < store->next_id && (slot == WD_NO_SLOT || is_in(&store->route[slot], list) == expected));
        if (slot != WD_NO_SLOT) flip(&store->route[slot], list);
    }
    return WEND_OK;
}

static wend_status flip_lists(wd_store *store, const wd_planner *planner, bool expected)
{
    WD_TRY(flip_list(store, &planner->requests, NEW_REQUESTS, expected));
    WD_TRY(flip_list(store, &planner->waiters, WAITERS, expected));
    for (int kind = 0; kind < WD_QUEUES; kind++)
        WD_TRY(flip_list(store, &planner->queues[kind].agents, kind, expected));
    return WEND_OK;
}

static wend_status check_planner(wd_store *store, const wd_planner *planner)
{
    for (uint32_t slot = 0; slot < store->count; slot++) {
        const wd_route *route = &store->route[slot];
        WD_REQUIRE(route->queue < WD_QUEUES);
        WD_REQUIRE(!wd_wants_route(store, slot) || route->is_listed || is_in(route, route->queue));
    }
    WD_TRY(flip_lists(store, planner, true));
    for (uint32_t slot = 0; slot < store->count; slot++) {
        const wd_route *route = &store->route[slot];
        WD_REQUIRE(store->drive[slot].despawned || !(route->is_listed || route->is_waiter || route->queues));
    }
    for (const wd_queue *queue = planner->queues; queue < planner->queues + WD_QUEUES; queue++)
        for (size_t i = 0; i < queue->visits.count; i++)
            WD_REQUIRE(WD_ITEMS(wd_visit, queue->visits)[i].parent <= queue->visits.count);
    return flip_lists(store, planner, false);
}

static void walk_queue(wd_walk *walk, wd_queue *queue, const char *const tables[4])
{
    // One that is empty is all at its defaults.
    if (wd_is_reading(walk) ? !wd_has_table(walk, tables[0]) : queue->agents.count == 0) return;
    wd_walk_array(walk, tables[0], IDS, &queue->agents);
    wd_walk_struct(walk, tables[1], wd_queue_schema(), queue);
    wd_walk_struct(walk, tables[2], wd_query_schema(), &queue->query);
    wd_walk_array(walk, tables[3], wd_visit_schema(), &queue->visits);
}

void wd_walk_planner(wd_walk *walk, wd_planner *planner, wd_store *store)
{
#define TABLES(name)                                                                                                   \
    {                                                                                                                  \
        name ".agent", name, name ".query", name ".visit"                                                              \
    }
    static const char *const tables[WD_QUEUES][4] = {TABLES("trips.tiny"), TABLES("trips.short"),
                                                     TABLES("trips.middling"), TABLES("trips.long"),
                                                     TABLES("trips.again")};
    wd_walk_struct(walk, "planner", wd_planner_schema(), planner);
    wd_walk_array(walk, "planner.request", IDS, &planner->requests);
    wd_walk_array(walk, "planner.waiter", IDS, &planner->waiters);
    wd_walk_array(walk, "planner.account", wd_account_schema(), &planner->accounts);
    wd_walk_array(walk, "planner.paid", WD_VALUES(uint64_t, sectors, 0, WD_ANY), &planner->paid);
    for (int kind = 0; kind < WD_QUEUES; kind++) walk_queue(walk, &planner->queues[kind], tables[kind]);
    bool has_routes = store->route || wd_has_requests(planner) || planner->waiters.count > 0 || wd_has_grid(walk);
    if (wd_has_read(walk) && has_routes && wd_walk_on(walk, wd_use_routes(store, planner)))
        wd_walk_on(walk, check_planner(store, planner));
}

void wd_planner_free(wd_heap *heap, wd_planner *planner)
{
    wd_forget_flows(heap, planner);
    WD_FREE_ARRAYS(heap, &planner->requests, &planner->waiters, &planner->accounts, &planner->paid, &planner->scratch,
                   &planner->forecasts, &planner->forecast_seeds);
    for (int kind = 0; kind < WD_QUEUES; kind++)
        WD_FREE_ARRAYS(heap, &planner->queues[kind].agents, &planner->queues[kind].visits);
}
