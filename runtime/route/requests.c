// Joining and leaving the planner's queue.
#include "motion/body.h"
#include "route/planner.h"

#include <string.h>

wend_status wd_reserve_requests(wd_store *store, wd_planner *planner, size_t more)
{
    if (!store->route && more == 0) return WEND_OK;
    return wd_array_reserve(&store->heap, &planner->requests, sizeof(wend_agent_id), store->capacity + more);
}

wend_status wd_use_routes(wd_store *store, wd_planner *planner)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_progress));
    WD_TRY(wd_reserve_requests(store, planner, 1));
    return wd_store_use(store, WD_COLUMN_route);
}

static void ask(wd_store *store, wd_planner *planner, uint32_t slot)
{
    if (!store->route[slot].is_listed) WD_PUSH(wend_agent_id, planner->requests) = store->id[slot];
    store->route[slot].is_listed = true;
}

void wd_begin_route(wd_store *store, wd_planner *planner, uint32_t slot)
{
    if (!store->route) return;
    const wd_course *course = &store->course[slot];
    wd_route *route = &store->route[slot];
    bool is_listed = route->is_listed;
    *route = store->blank.route;
    route->is_listed = is_listed;
    if (!wd_awaits_route(course)) return;
    route->goal = course->to.point;
    route->within = course->within;
    ask(store, planner, slot);
}

void wd_plan_again(wd_store *store, wd_planner *planner, uint32_t slot)
{
    wd_course *course = &store->course[slot];
    if (!course->is_routed) return;
    store->route[slot].is_searching = false;
    store->progress[slot].has_mark = false; // Progress on a detour counts from its own length.
    if (wd_awaits_route(course)) return;
    wd_rouse(store, slot);
    wd_set_point(course, WD_UNPLANNED, store->route[slot].goal);
    course->within = store->route[slot].within;
    ask(store, planner, slot);
}

void wd_drop_request(wd_store *store, wd_planner *planner)
{
    uint32_t slot = wd_store_find(store, WD_ITEMS(wend_agent_id, planner->requests)[planner->first_request++]);
    if (slot != WD_NO_SLOT) store->route[slot].is_listed = store->route[slot].is_searching = false;
    if (planner->sharers > 0) planner->sharers--;
    if (planner->sharers == 0) {
        planner->headway = (wd_headway){.work = 0};
        planner->question = (wd_question){0};
    }
    // An order that failed may have made way for another that needs a route.
    if (slot != WD_NO_SLOT && wd_awaits_route(&store->course[slot])) ask(store, planner, slot);
}

void wd_pack_requests(wd_planner *planner)
{
    if (planner->first_request == 0) return;
    wend_agent_id *ids = planner->requests.items;
    planner->requests.count -= planner->first_request;
    memmove(ids, ids + planner->first_request, planner->requests.count * sizeof *ids);
    planner->first_request = 0;
}

static wend_status check_requests(wd_planner *planner, wd_store *store)
{
    WD_REQUIRE(planner->sharers <= planner->requests.count);
    size_t listed = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        WD_REQUIRE(store->route[slot].is_listed || !wd_awaits_route(&store->course[slot]));
        listed += store->route[slot].is_listed && !store->drive[slot].despawned;
    }
    for (size_t i = 0; i < planner->requests.count; i++) {
        wend_agent_id id = WD_ITEMS(wend_agent_id, planner->requests)[i];
        uint32_t slot = wd_store_find(store, id);
        WD_REQUIRE(id < store->next_id && (slot == WD_NO_SLOT || store->route[slot].is_listed));
        listed -= slot != WD_NO_SLOT;
    }
    WD_REQUIRE(listed == 0);
    return WEND_OK;
}

void wd_walk_planner(wd_walk *walk, wd_planner *planner, wd_store *store)
{
    wd_pack_requests(planner);
    wd_walk_struct(walk, "planner", wd_planner_schema(), planner);
    wd_walk_array(walk, "planner.request", WD_VALUES(wend_agent_id, agent, 0, WD_ANY), &planner->requests);
    wd_walk_struct(walk, "search.question", wd_question_schema(), &planner->question);
    wd_walk_struct(walk, "search.headway", wd_headway_schema(), &planner->headway);
    bool has_routes = store->route || planner->requests.count > 0 || wd_has_table(walk, "grid.cost");
    if (wd_has_read(walk) && has_routes && wd_walk_on(walk, wd_use_routes(store, planner)))
        wd_walk_on(walk, check_requests(planner, store));
}
