#include "order/group_order.h"

#include "agents/changes.h"
#include "motion/course.h"
#include "terrain/sweep.h"

// The path, moved so that it ends on the spot. Its points move only as far as walls let them.
static wend_status move_path(wd_store *store, uint32_t slot, const wend_path *path, vec spot, vec *points,
                             wend_path **out)
{
    uint32_t last = path->count - 1;
    double radius = wd_as_set(store, slot, WEND_RADIUS, store->radius[slot]);
    for (uint32_t i = 0; i < last; i++) {
        wend_hit hit = {.hit = false};
        points[i] = vec_within_limits(vec_add(path->points[i], vec_sub(spot, path->points[last])));
        if (store->grid)
            hit = wd_cast(wd_cells_at(store, wd_class_as_set(store, slot)), path->points[i], points[i], radius);
        if (hit.hit) points[i] = hit.point;
    }
    points[last] = spot;
    return wend_path_create(points, path->count, &store->heap.allocator, out, NULL);
}

static wend_status move_paths(wd_store *store, const wend_agent_id *agents, const vec *spots, size_t count,
                              const wend_path *path, wd_array *paths)
{
    wd_array points = {0};
    wend_status status = wd_array_reserve(&store->heap, paths, sizeof(wend_path *), count);
    if (status == WEND_OK) status = wd_array_reserve(&store->heap, &points, sizeof(vec), path->count);
    for (size_t i = 0; i < count && status == WEND_OK; i++)
        status = move_path(store, wd_store_find(store, agents[i]), path, spots[i], points.items,
                           &WD_PUSH(wend_path *, *paths));
    WD_FREE_ARRAYS(&store->heap, &points);
    return status;
}

// After this, no member's order can fail. A member that is listed twice cancels one more.
static wend_status reserve(wd_store *store, const wend_agent_id *agents, size_t count, bool plans, bool queue)
{
    size_t answers = count;
    for (size_t i = 0; i < count && !queue; i++) answers += wd_answers_due(store, wd_store_find(store, agents[i]));
    if (plans && store->grid) WD_TRY(wd_store_use(store, WD_COLUMN_goal));
    return queue ? wd_reserve_queued(store, count) : wd_events_reserve(&store->events, &store->heap, answers);
}

wend_status wd_give_group(wd_orders *orders, wd_groups *groups, const wend_agent_id *agents, const vec *spots,
                          size_t count, wd_group_goal goal, const wend_group_def *def, wend_group_order_id *out)
{
    wd_store *store = orders->store;
    bool is_cluster = def->formation.formation == WEND_FORMATION_CLUSTER;
    wend_group_member *members = wd_reserve_group_order(&store->heap, groups, count);
    if (!members) return WEND_NO_MEMORY;
    WD_TRY(reserve(store, agents, count, goal.plans, def->order.queue));
    wd_array paths = {0};
    wend_status status =
        goal.path && !is_cluster ? move_paths(store, agents, spots, count, goal.path, &paths) : WEND_OK;

    for (size_t i = 0; i < count && status == WEND_OK; i++) {
        uint32_t slot = wd_store_find(store, agents[i]);
        // Such a goal may well be in a wall, as a building to attack is, and each comes at it from its own side.
        vec point = (is_cluster && def->order.within > 0) || goal.ending.touch ? goal.point : spots[i];
        members[i] = (wend_group_member){.agent = agents[i]};
        if (goal.path)
            status = wd_follow(orders, slot, paths.count > 0 ? WD_ITEMS(wend_path *, paths)[i] : goal.path, &def->order,
                               &members[i].order);
        else if (goal.plans)
            status = wd_go_to(orders, slot, point, &goal.ending, &def->order, &members[i].order);
        else
            status = wd_move_to(orders, slot, point, &def->order, &members[i].order);
    }
    if (status == WEND_OK) *out = wd_add_group_order(groups, count, def);
    while (paths.count > 0) wend_path_release(WD_ITEMS(wend_path *, paths)[--paths.count]);
    WD_FREE_ARRAYS(&store->heap, &paths);
    return status;
}

// WD_NO_SLOT unless it is on its way.
static uint32_t active_slot(const wd_store *store, const wend_group_member *member)
{
    uint32_t slot = member->status == WEND_ACTIVE ? wd_store_find(store, member->agent) : WD_NO_SLOT;
    return slot != WD_NO_SLOT && wd_order_active(store, slot, member->order) ? slot : WD_NO_SLOT;
}

wend_status wd_cancel_group(wd_orders *orders, const wd_groups *groups, wd_group_order *order)
{
    WD_TRY(wd_events_reserve(&orders->store->events, &orders->store->heap, order->unanswered));
    order->is_cancelled = true;
    for (uint32_t i = 0; i < order->count; i++) {
        const wend_group_member *member = wd_members_of(groups, order) + i;
        uint32_t slot = active_slot(orders->store, member);
        if (slot != WD_NO_SLOT) WD_TRY(wd_cancel(orders, slot, member->order));
    }
    return WEND_OK;
}

bool wd_group_order_active(const wd_store *store, const wd_groups *groups, const wd_group_order *order)
{
    for (uint32_t i = 0; i < order->count; i++)
        if (active_slot(store, wd_members_of(groups, order) + i) != WD_NO_SLOT) return true;
    return order->count == 0 && !order->is_cancelled; // Or a script that waits for one such after another would spin.
}
