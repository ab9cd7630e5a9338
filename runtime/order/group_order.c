#include "order/group_order.h"

#include "agents/changes.h"
#include "order/facing.h"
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

/// All that giving a group's order takes.
typedef struct issue {
    wd_orders *orders;
    const wend_agent_id *agents;
    size_t count;
    wd_group_goal goal;
    const wend_group_def *def;
    wd_array spots, paths;
    wd_array marches;
    wd_array is_marcher; ///< Of bool, by member.
} issue;

static wend_status find_spots(issue *one, wd_groups *groups, const wd_disc *discs)
{
    wd_store *store = one->orders->store;
    wd_heap *heap = &store->heap;
    const wd_group_goal *goal = &one->goal;
    WD_TRY(wd_array_reserve(heap, &one->spots, sizeof(vec), one->count));
    if (!goal->marches || one->count == 0)
        return wd_form_up(heap, store->grid, discs, one->count, goal->point, &one->def->formation, one->spots.items);
    wd_march_def def = {goal->point, goal->path, goal->plans, goal->ending, one->def->formation, one->def->order};
    WD_TRY(wd_muster(store, discs, one->count, &def, one->spots.items, &one->marches));
    WD_TRY(wd_array_reserve(heap, &one->is_marcher, sizeof(bool), one->count));
    memset(one->is_marcher.items, 0, one->count * sizeof(bool));
    for (const wd_march *march = one->marches.items; march < WD_ITEMS(wd_march, one->marches) + one->marches.count;
         march++)
        for (size_t i = 0; i < march->marchers.count; i++)
            WD_ITEMS(bool, one->is_marcher)[WD_ITEMS(wd_marcher, march->marchers)[i].agent] = true;
    WD_TRY(wd_array_reserve(heap, &groups->marches, sizeof(wd_march), one->marches.count));
    WD_TRY(wd_store_use(store, WD_COLUMN_goal));
    return wd_store_use(store, WD_COLUMN_marching);
}

static wend_order_kind kind_of(const wd_store *store, const wd_group_goal *goal)
{
    return goal->path ? WEND_ORDER_FOLLOW : goal->plans && store->grid ? WEND_ORDER_GO_TO : WEND_ORDER_MOVE_TO;
}

static wend_status give_member(const issue *one, size_t index, wend_order_id *out)
{
    wd_orders *orders = one->orders;
    const wd_group_goal *goal = &one->goal;
    const wend_order_def *def = &one->def->order;
    uint32_t slot = wd_store_find(orders->store, one->agents[index]);
    // Such a goal may well be in a wall, as a building to attack is, and each comes at it from its own side.
    bool keeps_goal =
        (one->def->formation.formation == WEND_FORMATION_CLUSTER && def->within > 0) || goal->ending.touch;
    vec point = keeps_goal ? goal->point : WD_ITEMS(vec, one->spots)[index];
    if (goal->marches && WD_ITEMS(bool, one->is_marcher)[index])
        return wd_give_march(orders, slot, kind_of(orders->store, goal), point, &goal->ending, def, out);
    if (goal->path)
        return wd_follow(orders, slot, one->paths.count > 0 ? WD_ITEMS(wend_path *, one->paths)[index] : goal->path,
                         def, out);
    return goal->plans ? wd_go_to(orders, slot, point, &goal->ending, def, out)
                       : wd_move_to(orders, slot, point, def, out);
}

// Tells a march of its members' orders. Those of a line or box end facing as that does.
static void enlist(const issue *one, wd_groups *groups, wd_march *march, const wend_group_member *members)
{
    wd_store *store = one->orders->store;
    const wend_formation_def *def = &one->def->formation;
    bool faces = march->has_slots && wd_has_ranks(def) && !def->has_facing && !march->repeats;
    for (size_t i = 0; i < march->marchers.count; i++) {
        wd_marcher *marcher = WD_ITEMS(wd_marcher, march->marchers) + i;
        marcher->order = members[marcher->agent].order;
        marcher->agent = members[marcher->agent].agent;
        if (faces)
            wd_add_facing(store, wd_store_find(store, marcher->agent), marcher->order, wd_last_heading(&march->trail));
    }
    WD_PUSH(wd_march, groups->marches) = *march;
}

static wend_status give_all(issue *one, wd_groups *groups, const wd_disc *discs, wend_group_order_id *out)
{
    wd_store *store = one->orders->store;
    wend_group_member *members = wd_reserve_group_order(&store->heap, groups, one->count);
    if (!members) return WEND_NO_MEMORY;
    WD_TRY(find_spots(one, groups, discs));
    // A vehicle's own order has it turn. The others are turned as they answer.
    bool faces = one->def->formation.has_facing && !(one->goal.path && one->def->order.mode != WEND_ONCE);
    if (faces) WD_TRY(wd_store_use(store, WD_COLUMN_goal));
    WD_TRY(reserve(store, one->agents, one->count, one->goal.plans, one->def->order.queue));
    if (one->goal.path && one->def->formation.formation != WEND_FORMATION_CLUSTER)
        WD_TRY(move_paths(store, one->agents, one->spots.items, one->count, one->goal.path, &one->paths));
    for (size_t i = 0; i < one->count; i++) {
        members[i] = (wend_group_member){.agent = one->agents[i]};
        WD_TRY(give_member(one, i, &members[i].order));
        uint32_t slot = wd_store_find(store, one->agents[i]);
        wd_body body = wd_body_at(store, slot);
        if (faces && wd_as_set(store, slot, WEND_TURN_RATE, wd_turn_rate(&body)) < INFINITY)
            wd_add_facing(store, slot, members[i].order, wrap_angle(one->def->formation.facing));
    }
    for (size_t i = 0; i < one->marches.count; i++) enlist(one, groups, WD_ITEMS(wd_march, one->marches) + i, members);
    one->marches.count = 0;
    *out = wd_add_group_order(groups, one->count, one->def);
    wd_group_order *order = wd_seek_group_order(groups, *out);
    order->kind = (uint8_t)kind_of(store, &one->goal);
    order->goal = one->goal.point;
    return WEND_OK;
}

wend_status wd_give_group(wd_orders *orders, wd_groups *groups, const wend_agent_id *agents, const wd_disc *discs,
                          size_t count, wd_group_goal goal, const wend_group_def *def, wend_group_order_id *out)
{
    wd_heap *heap = &orders->store->heap;
    issue one = {orders, agents, count, goal, .def = def};
    wend_status status = give_all(&one, groups, discs, out);
    while (one.paths.count > 0) wend_path_release(WD_ITEMS(wend_path *, one.paths)[--one.paths.count]);
    WD_FREE_ARRAYS(heap, &one.spots, &one.paths, &one.is_marcher);
    wd_free_marches(heap, &one.marches);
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
