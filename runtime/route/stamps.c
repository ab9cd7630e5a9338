// Keeping the flows true to the avoiders. They are a pure function of those, so each has a stamp that says what it
// has added, and only the difference is worked in.
#include "route/inside.h"

// In cells of walking: to pass one that cannot be moved, one that is held up, and one that would have to step aside.
enum { FIXED_TOLL = 200, JAM_TOLL = 1, IDLE_TOLL = 1 };
// One that keeps its place has to walk back as well. The more often it has had to, the further others go round it.
enum { KEEPER_TOLL = 13 };

typedef struct stamp {
    wend_agent_id agent;
    wend_path *path; ///< It holds a share. From this point and this step of the leg to that on, it is counted.
    uint32_t cursor, step;
    double mark; ///< What that step was worked out from, if that was the last checkup; else 0.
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
    return wd_is_jammed(&body->store->walker[body->slot]) ? JAM_TOLL : 0;
}

// In a crowd a route counts from its last checkup, so that most ticks change nothing.
static double mark_of(const wd_store *store, uint32_t slot)
{
    return store->avoider[slot].is_driven && store->progress[slot].has_mark ? store->progress[slot].mark : 0;
}

// A quick way to tell, for one that is getting on in a crowd. It may say no when that is so.
static inline bool is_current(const wd_store *store, uint32_t slot, const stamp *one)
{
    const wd_course *course = &store->course[slot];
    return one->mark > 0 && one->toll == 0 && course->mode == WD_ONCE && course->is_routed &&
           course->to.path == one->path && course->cursor == one->cursor && mark_of(store, slot) == one->mark &&
           !wd_is_jammed(&store->walker[slot]) && !store->avoider[slot].is_soft &&
           lesser(store->drive[slot].speed, store->tick_seconds * wd_time_scale(store, slot)) >= WD_STANDSTILL;
}

static stamp stamp_for(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    const wd_course *course = body.course;
    const wd_cells *cells = body.cells;
    if (!cells || !wd_avoids(store, slot) || body.drive->despawned) return (stamp){.agent = store->id[slot]};
    stamp one = {.agent = store->id[slot], .toll = toll_of(&body)};
    if (one.toll) {
        vec at = wd_to_cells(cells, wd_position(&body));
        one.box =
            wd_box_around(&cells->walls, at, at, one.toll == FIXED_TOLL ? 0.999 * *body.radius * cells->per_cell : 0);
    }
    if (one.toll == FIXED_TOLL || body.avoider->is_soft || course->mode != WD_ONCE || !course->is_routed ||
        course->cursor == 0 || course->cursor >= course->to.path->count)
        return one;
    const vec *points = course->to.path->points + course->cursor;
    one.path = course->to.path;
    one.cursor = course->cursor;
    one.mark = mark_of(store, slot);
    const double *distances = wd_path_distances(one.path) + course->cursor, leg = distances[0] - distances[-1];
    double left = one.mark > 0 ? one.mark - (wend_path_length(one.path) - distances[0])
                               : vec_distance(wd_position(&body), points[0]);
    if (left < leg) one.step = (uint32_t)(wd_flow_steps(cells, points[-1], points[0]) * (1 - greater(left, 0) / leg));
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
        flows->routes += (uint32_t)((path != NULL) - (old->path != NULL));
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

// Gives each slot its agent's stamp, and drops the others.
static wend_status list_stamps(wd_store *store, wd_planner *planner)
{
    wd_array *list = &planner->stamps;
    stamp *stamps = list->items;
    size_t kept = 0;
    // Slots only ever close up, and new agents come last.
    for (size_t at = 0; at < list->count; at++) {
        if (kept < store->count && stamps[at].agent == store->id[kept])
            stamps[kept++] = stamps[at];
        else
            restamp(store, &planner->flows, &stamps[at], (stamp){0});
    }
    list->count = kept;
    WD_TRY(wd_array_reserve(&store->heap, list, sizeof(stamp), store->count - kept));
    for (; kept < store->count; kept++) WD_PUSH(stamp, *list) = (stamp){.agent = store->id[kept]};
    return WEND_OK;
}

static bool are_stamps_listed(const wd_store *store, const wd_array *list)
{
    return list->count == store->count &&
           (list->count == 0 || WD_ITEMS(stamp, *list)[list->count - 1].agent == store->id[list->count - 1]);
}

// Their paths lie anywhere, so the cache misses of many are started together.
static wend_status restamp_all(wd_store *store, wd_planner *planner, const uint32_t *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        wd_prefetch(&store->radius[slots[i]]);
        wd_prefetch_leg(&store->course[slots[i]]);
    }
    for (uint32_t i = 0; i < count; i++) wd_prefetch_distances(&store->course[slots[i]]);
    for (uint32_t i = 0; i < count; i++)
        WD_TRY(
            restamp(store, &planner->flows, WD_ITEMS(stamp, planner->stamps) + slots[i], stamp_for(store, slots[i])));
    return WEND_OK;
}

wend_status wd_update_flows(wd_store *store, wd_planner *planner)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_walker));
    // The dormant do not change, so they need one look.
    const bool skips_dormant = planner->stamps.count > 0 && planner->dozings_seen == store->dozings + 1;
    planner->dozings_seen = 0;
    if (!are_stamps_listed(store, &planner->stamps)) WD_TRY(list_stamps(store, planner));
    enum { STRETCH = 32 };
    const stamp *stamps = planner->stamps.items;
    uint32_t dated[STRETCH] = {0}, count = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (skips_dormant && (slot = wd_skip_dormant(store, slot)) == store->count) break;
        const stamp *one = &stamps[slot];
        dated[count] = slot;
        count += store->avoider[slot].avoids ? !is_current(store, slot, one) : one->path || one->toll;
        if (count < STRETCH) continue;
        WD_TRY(restamp_all(store, planner, dated, count));
        count = 0;
    }
    WD_TRY(restamp_all(store, planner, dated, count));
    planner->dozings_seen = store->dozings + 1;
    return WEND_OK;
}

wend_status wd_finish_flows(wd_store *store, wd_planner *planner)
{
    bool has_flows = planner->has_flows && planner->flows_tick == store->tick;
    planner->has_flows = false;
    return has_flows ? wd_update_flow_of(store, planner, planner->last_served, true) : wd_update_flows(store, planner);
}

wend_status wd_update_flow_of(wd_store *store, wd_planner *planner, uint32_t slot, bool counts)
{
    return restamp(store, &planner->flows, WD_ITEMS(stamp, planner->stamps) + slot,
                   counts ? stamp_for(store, slot) : (stamp){.agent = store->id[slot]});
}

void wd_forget_flows(wd_heap *heap, wd_planner *planner)
{
    for (size_t at = 0; at < planner->stamps.count; at++) wend_path_release(WD_ITEMS(stamp, planner->stamps)[at].path);
    WD_FREE_ARRAYS(heap, &planner->stamps);
    wd_free_flows(heap, &planner->flows);
}
