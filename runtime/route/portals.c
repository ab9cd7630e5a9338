// Agents that wait at a portal, and come out of it.
#include "route/inside.h"

#define FURTHEST_WAIT 3.0 // Radii from the entrance.

wend_status wd_reserve_waiters(wd_store *store, wd_planner *planner, size_t more)
{
    return store->route ? wd_array_reserve(&store->heap, &planner->waiters, sizeof(wend_agent_id), more) : WEND_OK;
}

bool wd_wait_at_portal(wd_store *store, wd_planner *planner, uint32_t slot)
{
    const wd_course *course = &store->course[slot];
    if (!wd_heads_for_portal(course)) return false;
    if (!store->route[slot].is_waiter) WD_PUSH(wend_agent_id, planner->waiters) = store->id[slot];
    store->route[slot].is_waiter = true;
    if (store->avoider) store->avoider[slot].is_arriving = false;
    if (!wd_hop_ahead(course, 0)) wd_rouse(store, slot); // A crowd has brought it to rest on the way there.
    return true;
}

static void come_out(wd_store *store, uint32_t slot)
{
    wd_course *course = &store->course[slot];
    course->cursor = course->to.last + 1;
    wd_events_raise(&store->events, (wend_event){store->id[slot], 0, WEND_EVENT_PORTAL, wd_hop_ahead(course, 0)});
    wd_jump_to(store, slot, wd_point_ahead(course, 0));
    course->cursor++;
    wd_find_last(course);
    store->route[slot].waited = 0;
    if (store->avoider) store->avoider[slot].is_arriving = false;
    store->progress[slot] = store->blank.progress;
}

static bool goes_on_waiting(wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    wd_route *route = &store->route[slot];
    // Others may never let an avoider come to rest there again, so it does not have to.
    bool is_resuming = route->waited > 0 && wd_avoids(store, slot);
    wend_portal_id id = is_resuming ? wd_next_portal(body.course) : wd_hop_ahead(body.course, 0);
    const wd_portal *portal = id && store->grid ? wd_find_portal(&store->grid->rules, id) : NULL;
    if (!portal) return false;
    if (wd_is_frozen(&body) || wd_is_immobile(&body) || wd_is_shoved(store, slot) ||
        (body.drive->phase != WD_ASLEEP && !is_resuming))
        return true;
    route->waited += body.dt;
    if (route->waited < portal->seconds - WD_TICK_TOLERANCE * body.dt) return true;
    // One that others have pushed away goes back first.
    vec entrance = body.course->to.path->points[body.course->to.last];
    if (vec_distance(wd_position(&body), entrance) > FURTHEST_WAIT * *body.radius) {
        wd_rouse(store, slot);
        return true;
    }
    come_out(store, slot);
    return false;
}

wend_status wd_pass_portals(wd_store *store, wd_planner *planner)
{
    WD_TRY(wd_events_reserve(&store->events, &store->heap, planner->waiters.count));
    wend_agent_id *ids = planner->waiters.items;
    size_t kept = 0;
    for (size_t at = 0; at < planner->waiters.count; at++) {
        uint32_t slot = wd_store_find(store, ids[at]);
        if (slot == WD_NO_SLOT) continue;
        store->route[slot].is_waiter = goes_on_waiting(store, slot);
        if (store->route[slot].is_waiter) ids[kept++] = ids[at];
    }
    planner->waiters.count = kept;
    return WEND_OK;
}
