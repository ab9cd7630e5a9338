#include "group/groups.h"

#include "base/sort.h"
#include "motion/body.h"

#include <string.h>

#define MEMBER(F)                                                                                                      \
    F(wend_agent_id, agent, 0, WD_COUNTER)                                                                             \
    F(wend_order_id, order, 0, WD_COUNTER)                                                                             \
    F(wend_order_status, status, WEND_ACTIVE, WD_UP_TO(WEND_CANCELLED))                                                \
    F(wend_fail_reason, reason, 0, WD_UP_TO(WEND_FAIL_LOST))
WD_SCHEMA(wend_group_member, MEMBER)

wend_group_member *wd_reserve_group_order(wd_heap *heap, wd_groups *groups, size_t count)
{
    bool has_room = wd_array_reserve(heap, &groups->orders, sizeof(wd_group_order), 1) == WEND_OK &&
                    wd_array_reserve(heap, &groups->members, sizeof(wend_group_member), count + 1) == WEND_OK &&
                    wd_array_reserve(heap, &groups->misses, sizeof(float), count + 1) == WEND_OK;
    return has_room ? WD_ITEMS(wend_group_member, groups->members) + groups->members.count : NULL;
}

static void count_unanswered(wd_groups *groups, wd_group_order *order, size_t first)
{
    order->first = first;
    order->last_event = SIZE_MAX;
    for (uint32_t i = 0; i < order->count; i++)
        order->unanswered += wd_members_of(groups, order)[i].status == WEND_ACTIVE;
    groups->has_empty_order |= order->unanswered == 0;
}

wend_group_order_id wd_add_group_order(wd_groups *groups, size_t count, const wend_group_def *def)
{
    wend_group_order_id id = groups->next_id++;
    bool faces = def->formation.has_facing;
    wd_group_order *order = &WD_PUSH(wd_group_order, groups->orders);
    *order = (wd_group_order){id, def->group ? def->group : id, faces ? def->formation.facing : 0, (uint32_t)count,
                              .has_facing = faces};
    count_unanswered(groups, order, groups->members.count);
    groups->members.count += count;
    while (groups->misses.count < groups->members.count) WD_PUSH(float, groups->misses) = 0;
    return id;
}

wd_group_order *wd_seek_group_order(const wd_groups *groups, wend_group_order_id id)
{
    size_t at = wd_seek_key(groups->orders.items, groups->orders.count, sizeof(wd_group_order),
                            offsetof(wd_group_order, id), id);
    return at < groups->orders.count ? WD_ITEMS(wd_group_order, groups->orders) + at : NULL;
}

wend_group_order_info wd_group_outcome(const wd_groups *groups, const wd_group_order *order)
{
    wend_group_order_info info = {order->id, order->group, order->count, WEND_CANCELLED, 0, order->last_event};
    wend_agent_id failed = UINT64_MAX;
    for (uint32_t i = 0; i < order->count && !order->is_cancelled; i++) {
        const wend_group_member *member = wd_members_of(groups, order) + i;
        if (member->status == WEND_ARRIVED && info.status != WEND_FAILED) info.status = WEND_ARRIVED;
        if (member->status != WEND_FAILED || member->agent > failed) continue;
        failed = member->agent;
        info.status = WEND_FAILED;
        info.reason = member->reason;
    }
    return info;
}

static void turn(wd_store *store, wend_agent_id agent, double facing)
{
    uint32_t slot = wd_store_find(store, agent);
    if (slot == WD_NO_SLOT || store->course[slot].mode != WD_REST || wd_is_vehicle(store, slot)) return;
    wd_body body = wd_body_at(store, slot);
    wd_catch_up(&body);
    wd_pose(&body, facing);
    wd_reschedule(store, slot);
}

// Returns whether that was the last answer that a group order waited for.
static bool note_answer(wd_store *store, wd_groups *groups, const wend_event *event, size_t index)
{
    size_t at = wd_seek_key(groups->members.items, groups->members.count, sizeof(wend_group_member),
                            offsetof(wend_group_member, order), event->order);
    if (at == groups->members.count || event->kind == WEND_EVENT_WAYPOINT) return false;
    wend_group_member *member = WD_ITEMS(wend_group_member, groups->members) + at;
    if (member->order != event->order || member->status != WEND_ACTIVE) return false;
    member->status = event->kind == WEND_EVENT_ARRIVE ? WEND_ARRIVED
                     : event->kind == WEND_EVENT_FAIL ? WEND_FAILED
                                                      : WEND_CANCELLED;
    if (member->status == WEND_FAILED) member->reason = (wend_fail_reason)event->detail;
    WD_ITEMS(float, groups->misses)[at] = (float)wend_event_miss(event);
    wd_group_order *order = WD_ITEMS(wd_group_order, groups->orders);
    for (size_t count = groups->orders.count, half; (half = count / 2) > 0; count -= half)
        order += order[half].first <= at ? half : 0;
    if (member->status == WEND_ARRIVED && order->has_facing) turn(store, member->agent, order->facing);
    order->last_event = index;
    return --order->unanswered == 0;
}

wend_status wd_answer_groups(wd_store *store, wd_groups *groups)
{
    WD_TRY(wd_array_reserve(&store->heap, &groups->answers, sizeof(wend_group_order_info), groups->orders.count));
    bool any_is_done = groups->has_empty_order;
    for (size_t i = 0; i < store->events.published.count; i++)
        any_is_done |= note_answer(store, groups, WD_ITEMS(wend_event, store->events.published) + i, i);
    if (!any_is_done) return WEND_OK;

    wd_group_order *orders = groups->orders.items;
    float *misses = groups->misses.items;
    size_t kept = 0, members = 0;
    for (size_t i = 0; i < groups->orders.count; i++) {
        wd_group_order order = orders[i];
        if (order.unanswered == 0) {
            WD_PUSH(wend_group_order_info, groups->answers) = wd_group_outcome(groups, &order);
            continue;
        }
        orders[kept] = order;
        orders[kept].first = members;
        if (members < order.first) {
            memmove(wd_members_of(groups, &orders[kept]), wd_members_of(groups, &order),
                    order.count * sizeof(wend_group_member));
            memmove(misses + members, misses + order.first, order.count * sizeof *misses);
        }
        members += orders[kept++].count;
    }
    groups->orders.count = kept;
    groups->members.count = groups->misses.count = members;
    groups->has_empty_order = false;
    return WEND_OK;
}

static wend_status check_groups(wd_groups *groups, const wd_store *store)
{
    wd_group_order *orders = groups->orders.items;
    const wend_group_member *members = groups->members.items;
    size_t first = 0;
    for (size_t i = 0; i < groups->orders.count; first += orders[i++].count) {
        WD_REQUIRE(orders[i].id > (i > 0 ? orders[i - 1].id : 0) && orders[i].id < groups->next_id);
        WD_REQUIRE(orders[i].count <= groups->members.count - first);
        count_unanswered(groups, &orders[i], first);
    }
    for (size_t i = 0; i < groups->members.count; i++) {
        WD_REQUIRE(members[i].order > (i > 0 ? members[i - 1].order : 0) && members[i].order < store->next_order_id);
        WD_REQUIRE(members[i].agent > 0 && members[i].agent < store->next_id);
    }
    return wd_sound_if(first == groups->members.count);
}

void wd_walk_groups(wd_walk *walk, wd_groups *groups, const wd_store *store)
{
    wd_walk_struct(walk, "groups", wd_groups_schema(), groups);
    wd_walk_array(walk, "group.order", wd_group_order_schema(), &groups->orders);
    wd_walk_array(walk, "group.member", wend_group_member_schema(), &groups->members);
    if (wd_has_read(walk) &&
        wd_walk_on(walk, wd_array_reserve(walk->heap, &groups->misses, sizeof(float), groups->members.count)))
        groups->misses.count = groups->members.count;
    wd_walk_table(walk, "group.miss", WD_VALUES(float, miss, 0, WD_FINITE_SIZE), groups->misses.items,
                  groups->misses.count);
    wd_walk_marches(walk, &groups->marches);
    if (wd_has_read(walk)) wd_walk_on(walk, check_groups(groups, store));
}

void wd_groups_free(wd_heap *heap, wd_groups *groups)
{
    WD_FREE_ARRAYS(heap, &groups->orders, &groups->members, &groups->misses, &groups->answers, &groups->scratch);
    wd_free_marches(heap, &groups->marches);
}
