/// Group orders: one order for each member, and one answer for them all.
#ifndef WEND_GROUP_H
#define WEND_GROUP_H

#include "event.h"
#include "formation.h"

/// From a counter of its own that starts at 1. It goes stale once its answer has come.
typedef uint64_t wend_group_order_id;

/// Start from wend_default_group_def(). Calls take NULL for the defaults.
typedef struct wend_group_def {
    wend_formation_def formation; ///< With `has_facing`, members also turn to it as they arrive. Its `queue` is unused.
    wend_order_def order;         ///< Of each member's own order.
    /// Your own number for the group, up to 2^52, which its answer and a restored world tell again. Default 0, for the
    /// order's id. It changes no result.
    uint64_t group;
} wend_group_def;

WEND_API wend_group_def wend_default_group_def(void);

/// Each member gets that order to its slot, as from wend_formation_slots. Their ids follow each other, from
/// wend_world_next_order_id. A cluster with `within` keeps its goal even in a wall. `out` may be NULL.
WEND_API wend_status wend_group_move_to(wend_world *world, const wend_agent_id *members, size_t count, double x,
                                        double y, const wend_group_def *def, wend_group_order_id *out);
WEND_API wend_status wend_group_go_to(wend_world *world, const wend_agent_id *members, size_t count, double x, double y,
                                      const wend_group_def *def, wend_group_order_id *out);
/// A cluster follows the path itself. Otherwise each follows a copy that is moved to end on its slot, as far as walls
/// let each point move.
WEND_API wend_status wend_group_follow(wend_world *world, const wend_agent_id *members, size_t count, wend_path *path,
                                       const wend_group_def *def, wend_group_order_id *out);
/// Cancels the members' orders, and makes the answer WEND_CANCELLED whatever they have done. To replace a group's
/// order, give the new one first, so that nobody brakes.
WEND_API wend_status wend_group_order_cancel(wend_world *world, wend_group_order_id id);

typedef enum wend_order_status { WEND_ACTIVE, WEND_ARRIVED, WEND_FAILED, WEND_CANCELLED } wend_order_status;

/// A group's order is active while any member's is. Then it has failed if any has, else arrived if any has.
typedef struct wend_group_order_info {
    wend_group_order_id id;
    uint64_t group;
    size_t count; ///< Of members.
    wend_order_status status;
    wend_fail_reason reason; ///< Of the member with the lowest id that failed.
    size_t last_event;       ///< In an answer: the index of its last member's in wend_world_events, or SIZE_MAX.
} wend_group_order_info;

WEND_API wend_status wend_group_order_get(const wend_world *world, wend_group_order_id id, wend_group_order_info *out);
/// What its members were given, and the point that the group was. One that was adopted has the kind WEND_ORDER_IDLE.
WEND_API wend_status wend_group_order_get_goal(const wend_world *world, wend_group_order_id id, wend_order_goal *out);
/// The answers of the last step or advance, by id, which stops for them as for events and keeps them as long. An order
/// is answered in the tick of its last member's answer, or without members in the next.
WEND_API const wend_group_order_info *wend_world_group_answers(const wend_world *world, size_t *count);

typedef struct wend_group_member {
    wend_agent_id agent;
    wend_order_id order;
    wend_order_status status; ///< WEND_ACTIVE until the event that answers it.
    wend_fail_reason reason;
} wend_group_member;

/// Writes up to `most` of its members, in the order given, and returns how many there are.
WEND_API size_t wend_group_order_members(const wend_world *world, wend_group_order_id id, wend_group_member *out,
                                         size_t most);
/// As wend_event_miss, for the member at `index` in that list once it has arrived. Else 0.
WEND_API double wend_group_member_miss(const wend_world *world, wend_group_order_id id, size_t index);
/// Makes a group's order of orders that were given one by one. Their ids must rise, from above those of any other
/// group order. Of `def` it takes the facing and `group`.
WEND_API wend_status wend_group_order_adopt(wend_world *world, const wend_group_member *members, size_t count,
                                            const wend_group_def *def, wend_group_order_id *out);

/// The first order that awaits its answer and whose id is above `after`, or 0.
WEND_API wend_group_order_id wend_world_next_group_order(const wend_world *world, wend_group_order_id after);
/// The id that the next group order will get.
WEND_API wend_group_order_id wend_world_next_group_order_id(const wend_world *world);

#endif
