// The books of group orders: whose orders belong together, and how each has ended.
#pragma once

#include "agents/store.h"
#include "group/march.h"
#include "state/walk.h"
#include "wend/group.h"

#define WD_GROUP_ORDER(F)                                                                                              \
    F(wend_group_order_id, id, 0, WD_COUNTER)                                                                          \
    F(uint64_t, group, 0, WD_COUNTER, WD_UNHASHED)                                                                     \
    F(double, facing, 0, WD_FINITE)                                                                                    \
    F(uint32_t, count, 0, WD_ANY) /* Of members. */                                                                    \
    F(bool, has_facing, 0, WD_FLAG)                                                                                    \
    F(bool, is_cancelled, 0, WD_FLAG)                                                                                  \
    F(uint8_t, kind, 0, WD_ANY, WD_UNHASHED) /* 0 if it is made of orders given one by one. */                         \
    F(vec, goal, 0, WD_WITHIN(WEND_MAX_COORDINATE), WD_UNHASHED)

typedef struct wd_group_order {
    WD_GROUP_ORDER(WD_MEMBER)
    size_t first;        ///< Of its members.
    uint32_t unanswered; ///< Of those.
    size_t last_event;
} wd_group_order;
WD_SCHEMA(wd_group_order, WD_GROUP_ORDER)

#define WD_GROUPS(F) F(wend_group_order_id, next_id, 1, WD_RANGE(1, 0x1p52))
typedef struct wd_groups {
    WD_GROUPS(WD_MEMBER)
    wd_array orders;  ///< Of wd_group_order, by id.
    wd_array members; ///< Of wend_group_member: those of each order in turn, which is also by their orders' ids.
    wd_array misses;  ///< Of float, one for each member.
    wd_array answers; ///< Of wend_group_order_info: the last tick's.
    wd_array marches; ///< Of wd_march, oldest first.
    wd_array scratch;
    bool has_empty_order;
} wd_groups;
WD_SCHEMA(wd_groups, WD_GROUPS)

/// After this, wd_add_group_order cannot fail. Returns where its members are to be written, or NULL.
wend_group_member *wd_reserve_group_order(wd_heap *heap, wd_groups *groups, size_t count);
wend_group_order_id wd_add_group_order(wd_groups *groups, size_t count, const wend_group_def *def);
/// The first whose id is at least this, or NULL.
wd_group_order *wd_seek_group_order(const wd_groups *groups, wend_group_order_id id);
/// Its outcome, if no member is on its way.
wend_group_order_info wd_group_outcome(const wd_groups *groups, const wd_group_order *order);
/// Once a tick's events are published: turns those that have arrived, and answers the orders that are done.
wend_status wd_answer_groups(wd_store *store, wd_groups *groups);
void wd_walk_groups(wd_walk *walk, wd_groups *groups, const wd_store *store);
void wd_groups_free(wd_heap *heap, wd_groups *groups);

static inline wend_group_member *wd_members_of(const wd_groups *groups, const wd_group_order *order)
{
    return WD_ITEMS(wend_group_member, groups->members) + order->first;
}
