/// Orders. Each replaces the one before, or waits its turn, and takes effect in the next tick.
#ifndef WEND_ORDER_H
#define WEND_ORDER_H

#include "agent.h"
#include "path.h"

/// From a counter that starts at 1. Only orders with a goal have one, and each gets exactly one answering event.
typedef uint64_t wend_order_id;

typedef enum wend_order_kind {
    WEND_ORDER_IDLE,
    WEND_ORDER_STOP, ///< Braking; it becomes WEND_ORDER_IDLE at rest.
    WEND_ORDER_STEER,
    WEND_ORDER_MOVE_TO,
    WEND_ORDER_FOLLOW,
    WEND_ORDER_MIRROR,
    WEND_ORDER_GO_TO,
    WEND_ORDER_CHASE,
    WEND_ORDER_FLEE,
    WEND_ORDER_WANDER,
    WEND_ORDER_FLOCK,
    WEND_ORDER_FACE,
} wend_order_kind;

typedef enum wend_path_mode { WEND_ONCE, WEND_LOOP, WEND_PINGPONG } wend_path_mode;

/// Start from wend_default_order_def(). Calls take NULL for the defaults.
typedef struct wend_order_def {
    double within;       ///< Arrive at this distance from the goal, >= 0. Default 0, the exact point.
    double corner;       ///< The most it strays from a path, >= 0. Default WEND_CORNER_RADIUS.
    wend_path_mode mode; ///< Default WEND_ONCE.
    bool queue;          ///< Wait for the agent's other orders with a goal. Default false.
    bool waypoints;      ///< Raise WEND_EVENT_WAYPOINT for this order. Default false.
} wend_order_def;

#define WEND_CORNER_RADIUS (-1.0) ///< As `corner`: the agent's radius when the order is given.

WEND_API wend_order_def wend_default_order_def(void);

/// `out` may be NULL.
WEND_API wend_status wend_agent_move_to(wend_world *world, wend_agent_id id, double x, double y,
                                        const wend_order_def *def, wend_order_id *out);
WEND_API wend_status wend_agent_follow(wend_world *world, wend_agent_id id, wend_path *path, const wend_order_def *def,
                                       wend_order_id *out);
/// As the two above, but it arrives once it has also turned to `facing`, in radians.
WEND_API wend_status wend_agent_move_to_facing(wend_world *world, wend_agent_id id, double x, double y, double facing,
                                               const wend_order_def *def, wend_order_id *out);
WEND_API wend_status wend_agent_follow_facing(wend_world *world, wend_agent_id id, wend_path *path, double facing,
                                              const wend_order_def *def, wend_order_id *out);
/// Brakes, and turns to a point. Of `def` it takes only `queue`.
WEND_API wend_status wend_agent_face(wend_world *world, wend_agent_id id, double x, double y, const wend_order_def *def,
                                     wend_order_id *out);
/// Joystick input, cut to length 1.
WEND_API wend_status wend_agent_steer(wend_world *world, wend_agent_id id, double dx, double dy);
WEND_API wend_status wend_agent_stop(wend_world *world, wend_agent_id id);

/// Cancels one order, under way or waiting; the next in the queue starts, else the agent stops. WEND_STALE_ID if the
/// order has ended.
WEND_API wend_status wend_order_cancel(wend_world *world, wend_agent_id id, wend_order_id order);
/// Whether it is under way or waiting.
WEND_API bool wend_order_active(const wend_world *world, wend_agent_id id, wend_order_id order);

typedef struct wend_order_info {
    wend_order_kind kind;
    wend_order_id id;    ///< 0 unless it has a goal.
    double remaining;    ///< Distance along the path to its end, or to the end of this pass if it repeats.
    size_t points_ahead; ///< The points in that distance.
} wend_order_info;

WEND_API wend_status wend_agent_order(const wend_world *world, wend_agent_id id, wend_order_info *out);
/// Writes up to `most` of the points ahead, after skipping `skip`, and returns how many it wrote.
WEND_API size_t wend_agent_points_ahead(const wend_world *world, wend_agent_id id, size_t skip, wend_point *out,
                                        size_t most);

/// What an order with a goal is, and where it leads.
typedef struct wend_order_goal {
    wend_order_id id;
    wend_order_kind kind;
    wend_point point;    ///< As it was given. For a path, its last point, and in a formation the member's slot.
    wend_agent_id other; ///< Whom it chases or flees, and then it has no point. Else 0.
} wend_order_goal;

/// For an order that is under way or waiting, and else WEND_STALE_ID.
WEND_API wend_status wend_order_get_goal(const wend_world *world, wend_agent_id id, wend_order_id order,
                                         wend_order_goal *out);
/// Writes up to `most` of its orders with a goal, from the one under way on, and returns how many there are.
WEND_API size_t wend_agent_orders(const wend_world *world, wend_agent_id id, wend_order_goal *out, size_t most);

WEND_API const char *wend_order_kind_name(wend_order_kind kind); ///< "idle", "move_to", ...; static text.

/// The id that the next order with a goal will get.
WEND_API wend_order_id wend_world_next_order_id(const wend_world *world);

#endif
