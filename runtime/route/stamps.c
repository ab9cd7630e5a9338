// Keeping the flows true to the avoiders. They are a pure function of those, so each has a stamp that says what it
// has added, and only the difference is worked in.
#include "base/sort.h"
#include "route/inside.h"

// In cells of walking: to pass one that cannot be moved, one that is held up, and one that would have to step aside.
enum { FIXED_TOLL = 200, JAM_TOLL = 1, IDLE_TOLL = 1 };
// One that keeps its place has to walk back as well. The more often it has had to, the further others go round it.
enum { KEEPER_TOLL = 13 };
#define JAMMED 1.0 // Seconds without getting on.

typedef struct stamp {
    wend_agent_id agent;
    wend_path *path; ///< It holds a share. From this point and this step of the leg to that on, it is counted.
    uint32_t cursor, step;
    wd_box box;
    int toll;
} stamp;

static int toll_of(const wd_body *body)
{
    if (wd_is_frozen(body) || wd_is_immobile(body)) return FIXED_TOLL;
    if (body->avoider->is_soft) return 0;
    if (body->course->mode == WD_REST && wd_keeps_place(body->store, body->slot))
        return KEEPER_TOLL * (1 + body->store->station[body->slot].evictions);
    if (body->course->mode == WD_REST) return IDLE_TOLL * body->store->walker[body->slot].is_confined;
    return body->store->walker[body->slot].delay > JAMMED ? JAM_TOLL : 0;
}

static stamp stamp_for(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    const wd_course *course = body.course;
    const wd_cells *cells = body.cells;
    if (!cells || !body.avoider) return (stamp){.agent = store->id[slot]};
    vec position = wd_position(&body), at = wd_to_cells(cells, position);
    stamp one = {.agent = store->id[slot], .toll = toll_of(&body)};
    if (one.toll)
        one.box =
            wd_box_around(&cells->walls, at, at, one.toll == FIXED_TOLL ? 0.999 * *body.radius * cells->per_cell : 0);
    if (one.toll == FIXED_TOLL || body.avoider->is_soft || course->mode != WD_ONCE || !course->is_routed ||
        course->cursor == 0 || course->cursor >= course->to.path->count)
        return one;
    const vec *points = course->to.path->points + course->cursor;
    uint32_t steps = wd_flow_steps(cells, points[-1], points[0]), left = wd_flow_steps(cells, position, points[0]);
    one.path = course->to.path;
    one.cursor = course->cursor;
    one.step = steps > left ? steps - left : 0;
    return one;
}

// From where one stamp starts to where another does, or without that to the end.
static void add_part(wd_flows *flows, const wd_cells *cells, const stamp *from, const stamp *to, int sign)
{
    const wend_path *path = from->path;
    for (uint32_t at = from->cursor; path && at < path->count && (!to || at <= to->cursor); at++)
        if (!wd_hop_to(path, at))
            wd_add_flow(flows, cells, path->points[at - 1], path->points[at], at == from->cursor ? from->step : 0,
                        to && at == to->cursor ? to->step : UINT32_MAX, sign);
}

static wend_status restamp(wd_store *store, wd_flows *flows, stamp *old, stamp now)
{
    const wd_cells *cells = &store->grid->cells;
    const wend_path *path = now.path;
    for (uint32_t at = 1; path && path != old->path && at < path->count; at++)
        if (!wd_hop_to(path, at))
            WD_TRY(wd_reserve_flow_line(&store->heap, flows, cells, path->points[at - 1], path->points[at]));
    if (now.toll != old->toll || memcmp(&now.box, &old->box, sizeof now.box) != 0) {
        if (now.toll) WD_TRY(wd_reserve_flows(&store->heap, flows, cells, now.box));
        if (old->toll) wd_add_toll(flows, cells, old->box, -old->toll);
        if (now.toll) wd_add_toll(flows, cells, now.box, now.toll);
    }
    if (path != old->path) {
        add_part(flows, cells, old, NULL, -1);
        add_part(flows, cells, &now, NULL, 1);
        if (path) wd_path_retain(now.path);
        wend_path_release(old->path);
    } else if (now.cursor != old->cursor ? now.cursor > old->cursor : now.step > old->step) {
        add_part(flows, cells, old, &now, -1);
    } else if (now.cursor != old->cursor || now.step != old->step) {
        add_part(flows, cells, &now, old, 1);
    }
    *old = now;
    return WEND_OK;
}

// Gives each avoider a stamp, in the order of their ids, and drops the others.
static wend_status list_stamps(wd_store *store, wd_planner *planner)
{
    wd_array *list = &planner->stamps, *fresh = &planner->spare_stamps;
    fresh->count = 0;
    WD_TRY(wd_array_reserve(&store->heap, fresh, sizeof(stamp), store->count));
    stamp *old = list->items;
    size_t at = 0;
    for (uint32_t slot = 0; slot <= store->count; slot++) {
        if (slot < store->count && (!store->avoider[slot].avoids || store->drive[slot].despawned)) continue;
        wend_agent_id id = slot < store->count ? store->id[slot] : UINT64_MAX;
        for (; at < list->count && old[at].agent < id; at++) restamp(store, &planner->flows, &old[at], (stamp){0});
        if (slot < store->count)
            WD_PUSH(stamp, *fresh) = at < list->count && old[at].agent == id ? old[at++] : (stamp){.agent = id};
    }
    wd_swap_bytes((char *)list, (char *)fresh, sizeof *list);
    return WEND_OK;
}

wend_status wd_update_flows(wd_store *store, wd_planner *planner)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_walker));
    WD_TRY(list_stamps(store, planner));
    stamp *one = planner->stamps.items;
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (store->avoider[slot].avoids && !store->drive[slot].despawned)
            WD_TRY(restamp(store, &planner->flows, one++, stamp_for(store, slot)));
    return WEND_OK;
}

wend_status wd_update_flow_of(wd_store *store, wd_planner *planner, uint32_t slot, bool counts)
{
    size_t at = wd_seek_key(planner->stamps.items, planner->stamps.count, sizeof(stamp), offsetof(stamp, agent),
                            store->id[slot]);
    return restamp(store, &planner->flows, WD_ITEMS(stamp, planner->stamps) + at,
                   counts ? stamp_for(store, slot) : (stamp){.agent = store->id[slot]});
}

void wd_forget_flows(wd_heap *heap, wd_planner *planner)
{
    for (size_t at = 0; at < planner->stamps.count; at++) wend_path_release(WD_ITEMS(stamp, planner->stamps)[at].path);
    WD_FREE_ARRAYS(heap, &planner->stamps, &planner->spare_stamps);
    wd_free_flows(heap, &planner->flows);
}
