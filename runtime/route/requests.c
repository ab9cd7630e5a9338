// Asking for routes.
#include "route/inside.h"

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

void wd_ask(wd_store *store, wd_planner *planner, uint32_t slot)
{
    wd_route *route = &store->route[slot];
    route->is_wanted = true;
    route->is_second_look = route->has_tried = route->is_alone = route->is_mendable = false;
    if (!route->is_listed) WD_PUSH(wend_agent_id, planner->requests) = store->id[slot];
    route->is_listed = true;
}

void wd_begin_route(wd_store *store, wd_planner *planner, uint32_t slot)
{
    if (!store->route) return;
    const wd_course *course = &store->course[slot];
    wd_route *route = &store->route[slot], old = *route;
    *route = store->blank.route;
    route->is_adrift = old.is_adrift;
    route->is_listed = old.is_listed;
    route->queues = old.queues;
    route->is_waiter = old.is_waiter;
    if (!wd_awaits_route(course)) return;
    route->goal = course->to.point;
    route->within = course->within;
    wd_ask(store, planner, slot);
}

void wd_redirect(wd_store *store, wd_planner *planner, uint32_t slot, vec goal)
{
    store->route[slot].goal = goal;
    store->route[slot].is_provisional = true;
    wd_ask(store, planner, slot);
}

void wd_drop_route(wd_store *store, uint32_t slot)
{
    wd_route *route = &store->route[slot];
    wd_rouse(store, slot);
    wd_set_point(&store->course[slot], WD_UNPLANNED, vec_within_limits(route->goal));
    store->course[slot].within = route->within;
    route->is_second_look = false;
    route->waited = 0;
    if (store->avoider) store->avoider[slot].is_arriving = false;
}

void wd_plan_again(wd_store *store, wd_planner *planner, uint32_t slot)
{
    if (!store->course[slot].is_routed) return;
    wd_set_corners(store->route[slot].extent, WD_EMPTY_BOX); // The grid may be another.
    store->progress[slot].has_mark = false;                  // Progress on a detour counts from its own length.
    wd_ask(store, planner, slot);
    if (wd_awaits_route(&store->course[slot])) return;
    wd_body body = wd_body_at(store, slot);
    if (body.cells)
        store->route[slot].blocked_at = wd_find_block(&body, wd_box_widened(wd_whole_box(&body.cells->walls), 1));
    else
        wd_drop_route(store, slot);
}

wd_query wd_query_of(const wd_store *store, uint32_t slot)
{
    const wd_route *route = &store->route[slot];
    wd_query query = {.goal = route->goal,
                      .class_key = wd_class_key(store, slot),
                      .radius = route->within > 0 ? store->radius[slot] : 0,
                      .within = route->within,
                      .size = (uint32_t)wd_lattice_size(&store->grid->cells, store->radius[slot]),
                      .ending = route->ending};
    memcpy(query.area, route->area, sizeof query.area);
    return query;
}
