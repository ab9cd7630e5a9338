// The calls of wend/group.h.
#include "api/checks.h"
#include "motion/course.h"
#include "sim/world.h"

#define LARGEST_GROUP (UINT64_C(1) << 52) // As WD_COUNTER.

wend_group_def wend_default_group_def(void)
{
    return (wend_group_def){wend_default_formation_def(), wend_default_order_def(), 0};
}

static wend_status give(wend_world *world, const wend_agent_id *members, size_t count, wd_group_goal goal,
                        const wend_group_def *given, wend_group_order_id *out)
{
    wend_group_def def = given ? *given : wend_default_group_def();
    wend_group_order_id id = 0;
    wd_heap *heap = &world->state.store.heap;
    wd_array discs = {0};
    def.formation.queue = def.order.queue;
    if (out) *out = 0;
    if (count > WEND_MAX_AGENTS) return WEND_TOO_MANY_AGENTS;
    if (def.group > LARGEST_GROUP) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_check_order_def(&def.order, goal.path != NULL));
    WD_TRY(wd_check_goal_def(&goal.ending, &def.order));
    WD_TRY(wd_finish_tick(world));
    wend_status status = wd_list_members(world, members, count, goal.point, &def.formation, &discs);
    if (status == WEND_OK)
        status = wd_give_group(&world->orders, &world->state.groups, members, discs.items, count, goal, &def, &id);
    WD_FREE_ARRAYS(heap, &discs);
    if (out) *out = id;
    return status;
}

wend_status wend_group_move_to(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                               const wend_group_def *def, wend_group_order_id *out)
{
    return give(world, members, count, (wd_group_goal){.point = {x, y}}, def, out);
}

wend_status wend_group_go_to(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                             const wend_group_def *def, wend_group_order_id *out)
{
    return wend_group_go_to_goal(world, members, count, x, y, NULL, def, out);
}

static wd_group_goal routed_to(double x, double y, const wend_goal_def *goal, bool marches)
{
    return (wd_group_goal){{x, y}, NULL, true, goal ? *goal : (wend_goal_def){.touch = false}, marches};
}

wend_status wend_group_go_to_goal(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                                  const wend_goal_def *goal, const wend_group_def *def, wend_group_order_id *out)
{
    return give(world, members, count, routed_to(x, y, goal, false), def, out);
}

static wend_status follow(wend_world *world, const wend_agent_id *members, size_t count, wend_path *path, bool marches,
                          const wend_group_def *def, wend_group_order_id *out)
{
    if (out) *out = 0;
    if (!path || path->has_hops) return path ? WEND_PATH_HAS_PORTAL : WEND_BAD_ARGUMENT;
    return give(world, members, count, (wd_group_goal){path->points[path->count - 1], path, .marches = marches}, def,
                out);
}

wend_status wend_group_follow(wend_world *world, const wend_agent_id *members, size_t count, wend_path *path,
                              const wend_group_def *def, wend_group_order_id *out)
{
    return follow(world, members, count, path, false, def, out);
}

wend_status wend_group_march_straight(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                                      const wend_group_def *def, wend_group_order_id *out)
{
    return give(world, members, count, (wd_group_goal){.point = {x, y}, .marches = true}, def, out);
}

wend_status wend_group_march_to(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                                const wend_goal_def *goal, const wend_group_def *def, wend_group_order_id *out)
{
    return give(world, members, count, routed_to(x, y, goal, true), def, out);
}

wend_status wend_group_march_along(wend_world *world, const wend_agent_id *members, size_t count, wend_path *path,
                                   const wend_group_def *def, wend_group_order_id *out)
{
    return follow(world, members, count, path, true, def, out);
}

static wd_group_order *find(const wend_world *world, wend_group_order_id id)
{
    wd_group_order *order = wd_seek_group_order(&world->state.groups, id);
    return order && order->id == id ? order : NULL;
}

wend_status wend_group_order_cancel(wend_world *world, wend_group_order_id id)
{
    WD_TRY(wd_finish_tick(world));
    return find(world, id) ? wd_cancel_group(&world->orders, &world->state.groups, find(world, id)) : WEND_STALE_ID;
}

wend_status wend_group_order_get(const wend_world *world, wend_group_order_id id, wend_group_order_info *out)
{
    const wd_group_order *order = find(world, id);
    if (!out || !order) return out ? WEND_STALE_ID : WEND_BAD_ARGUMENT;
    if (wd_group_order_active(&world->state.store, &world->state.groups, order))
        *out = (wend_group_order_info){.id = id, .group = order->group, .count = order->count, .status = WEND_ACTIVE};
    else
        *out = wd_group_outcome(&world->state.groups, order);
    out->last_event = SIZE_MAX;
    return WEND_OK;
}

wend_status wend_group_order_get_goal(const wend_world *world, wend_group_order_id id, wend_order_goal *out)
{
    const wd_group_order *order = find(world, id);
    if (!out || !order) return out ? WEND_STALE_ID : WEND_BAD_ARGUMENT;
    *out = (wend_order_goal){id, (wend_order_kind)order->kind, order->goal, 0};
    return WEND_OK;
}

const wend_group_order_info *wend_world_group_answers(const wend_world *world, size_t *count)
{
    *count = world->state.phase > 0 ? 0 : world->state.groups.answers.count;
    return world->state.groups.answers.items;
}

size_t wend_group_order_members(const wend_world *world, wend_group_order_id id, wend_group_member *out, size_t most)
{
    const wd_group_order *order = find(world, id);
    for (size_t i = 0; order && i < order->count && i < most; i++)
        out[i] = wd_members_of(&world->state.groups, order)[i];
    return order ? order->count : 0;
}

static bool awaits_answer(const wend_world *world, const wend_group_member *member)
{
    size_t count;
    const wend_event *waiting = wend_world_waiting_events(world, &count);
    if (wend_order_active(world, member->agent, member->order)) return true;
    while (count > 0 && waiting[count - 1].order != member->order) count--;
    return count > 0;
}

wend_status wend_group_order_adopt(wend_world *world, const wend_group_member *members, size_t count,
                                   const wend_group_def *given, wend_group_order_id *out)
{
    wd_store *store = &world->state.store;
    wd_groups *groups = &world->state.groups;
    wend_group_def def = given ? *given : wend_default_group_def();
    if (out) *out = 0;
    if (count > WEND_MAX_AGENTS || (count > 0 && !members)) return members ? WEND_TOO_MANY_AGENTS : WEND_BAD_ARGUMENT;
    if (def.formation.has_facing && !isfinite(def.formation.facing)) return WEND_BAD_FACING;
    if (def.group > LARGEST_GROUP) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_finish_tick(world));
    wend_group_member *room = wd_reserve_group_order(&store->heap, groups, count);
    if (!room) return WEND_NO_MEMORY;
    wend_order_id last = groups->members.count > 0 ? room[-1].order : 0;
    for (size_t i = 0; i < count; last = members[i++].order) {
        const wend_group_member *member = &members[i];
        if (member->order <= last || (unsigned)member->status > WEND_CANCELLED ||
            (unsigned)member->reason > WEND_FAIL_LOST)
            return WEND_BAD_ARGUMENT;
        if (member->order >= store->next_order_id || member->agent == 0 || member->agent >= store->next_id ||
            (member->status == WEND_ACTIVE && !awaits_answer(world, member)))
            return WEND_STALE_ID;
        room[i] = *member;
    }
    wend_group_order_id id = wd_add_group_order(groups, count, &def);
    if (out) *out = id;
    return WEND_OK;
}

wend_group_order_id wend_world_next_group_order(const wend_world *world, wend_group_order_id after)
{
    const wd_group_order *order = after < UINT64_MAX ? wd_seek_group_order(&world->state.groups, after + 1) : NULL;
    return order ? order->id : 0;
}

wend_group_order_id wend_world_next_group_order_id(const wend_world *world) { return world->state.groups.next_id; }

double wend_group_member_miss(const wend_world *world, wend_group_order_id id, size_t index)
{
    const wd_groups *groups = &world->state.groups;
    const wd_group_order *order = wd_seek_group_order(groups, id);
    return order && order->id == id && index < order->count ? WD_ITEMS(float, groups->misses)[order->first + index] : 0;
}
