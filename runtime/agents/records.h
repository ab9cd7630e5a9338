// What one agent has in each column. Fields that are used together share a record, because a tick visits a few
// scattered agents and pays by the cache line. No record has padding, so its bytes can be hashed.
#pragma once

#include "base/vec.h"
#include "wend/order.h"

/// Motion in closed form: from `origin`, accelerate for `burn`, then coast. Times are the agent's own seconds,
/// counted from the tick `since`. An agent that is not on a rail has only an origin.
typedef struct wd_piece {
    vec origin, velocity, acceleration;
    double burn;
    double span; ///< Until the next decision.
} wd_piece;

typedef enum wd_phase {
    WD_ASLEEP, ///< Nothing to do until it is changed from outside.
    WD_FREE,   ///< Steered tick by tick.
    // The rest are on a rail, and say what comes when the piece's span ends.
    WD_THEN_FREE,
    WD_THEN_LEG,
    WD_THEN_BRAKE,
    WD_THEN_TURN,
    WD_THEN_APEX,
    WD_THEN_LAND,
} wd_phase;

typedef struct wd_drive {
    double speed, accel;
    vec32 direction; ///< The joystick in the tick `since`.
    uint32_t since;  ///< The low bits of a tick.
    uint8_t phase;
    uint8_t posed; ///< The heading was set by hand in the tick `since`.
    uint8_t despawned;
    uint8_t hindered; ///< Something was in its way in the tick `since`.
} wd_drive;

enum { WD_PARKED = WEND_PINGPONG + 1 }; ///< A mode: a repeating path of no length, where the agent stays for good.
enum { WD_UNPLANNED = WD_PARKED + 1 };  ///< A mode: a go_to that has a target and no path yet.
enum { WD_BY_STICK = WD_UNPLANNED + 1, WD_BY_POINT }; ///< Modes of a steering order: what its target is.
enum { WD_HEARD_BY_ORDER = 1, WD_HEARD_BY_AGENT = 2 };

typedef struct wd_order {
    union {
        vec target; ///< The goal of move_to; the stick of steer.
        struct {
            uint64_t other; ///< Whom it is to chase or flee, until the order starts,
            double gap;     ///< and its `within`.
        };
        struct {
            uint64_t track_set, track; ///< What it mirrors.
        };
        struct {
            union {
                wend_path *path;      ///< Shared and immutable, so its identity is its content:
                uint64_t path_digest; ///< this stands in its place when the order is hashed.
            };
            uint32_t cursor; ///< The next point to pass. On the way back of a pingpong it goes on counting up.
            uint32_t last;   ///< The point at which it comes `within` the goal.
        };
    };
    float within, corner;
    uint32_t extra; ///< Its wd_extra, if any.
    uint8_t kind, mode;
    uint8_t heard; ///< Who wants its waypoints. Not state.
    uint8_t unused;
} wd_order;

/// For drawing the tick `since`.
typedef struct wd_look {
    vec32 step;             ///< How far it moved.
    vec32 direction_before; ///< The joystick one tick earlier.
} wd_look;

/// How an order with a goal is getting on, in a world where something can be in the way.
typedef struct wd_errand {
    vec goal;     ///< Of a go_to, whose order holds the route instead.
    double mark;  ///< The distance that remained when it last made progress.
    float within; ///< Of a go_to.
    float waited; ///< Seconds of hindrance since then.
    uint32_t cursor;
    uint8_t has_mark, stalls;
    uint8_t is_listed;        ///< It is among the requests for a route.
    uint8_t is_searching : 4; ///< The search for its route has begun.
    uint8_t is_dated : 4;     ///< The grid has been edited since its route was found, so there may be a better one.
} wd_errand;

/// An agent's part in the crowd.
typedef struct wd_avoider {
    vec aim; ///< Its wish, as in wd_steer_batch, but a point is in the world.
    float exit_braking, within;
    uint64_t ignores;
    double priority;
    uint32_t place;      ///< In the packs.
    uint32_t goal;       ///< A digest of the point that it goes to or has settled round; 0 for none.
    uint32_t checked;    ///< The low bits of the tick in which its order last chose.
    uint32_t progressed; ///< Likewise, the last in which it, or any that it has heard of from its neighbours, got on.
    uint32_t unused;
    uint8_t avoids;
    uint8_t is_driven;   ///< It has neighbours, so the crowd moves it.
    uint8_t is_arriving; ///< It has reached the cluster round its goal, and is braking.
    uint8_t is_watched;  ///< Its wish is new or may change from tick to tick, so cannot wait for the next decision.
} wd_avoider;

/// What few agents have at a time.
typedef struct wd_extra {
    vec shove; ///< The part still to come.
    double shove_seconds;
    uint32_t first_queued, last_queued;
} wd_extra;

typedef struct wd_queued {
    wd_order order;
    wend_order_id id;
    uint32_t next;
} wd_queued;

/// What a tick's parallel part leaves for its serial part.
typedef struct wd_report {
    uint32_t passed; ///< Path points.
    uint32_t slot : 28;
    uint32_t arrived : 1, stopped : 1, shove_ended : 1, stalled : 1;
} wd_report;

static inline wd_report wd_blank_report(uint32_t slot) { return (wd_report){.slot = slot & 0xfffffff}; }
static inline bool wd_on_rail(const wd_drive *drive) { return drive->phase > WD_FREE; }

static inline bool wd_is_pursuit(const wd_order *order)
{
    return order->kind == WEND_ORDER_CHASE || order->kind == WEND_ORDER_FLEE;
}

static inline bool wd_is_steering(const wd_order *order)
{
    return order->kind >= WEND_ORDER_CHASE && order->kind <= WEND_ORDER_FLOCK;
}

/// Whether it has a route from the planner, or waits for one.
static inline bool wd_is_routed(const wd_order *order)
{
    return order->kind == WEND_ORDER_GO_TO || (order->kind == WEND_ORDER_CHASE && order->mode <= WD_UNPLANNED);
}

static inline bool wd_awaits_route(const wd_order *order) { return order->mode == WD_UNPLANNED; }

static inline bool wd_has_path(const wd_order *order)
{
    return order->kind == WEND_ORDER_FOLLOW || (wd_is_routed(order) && order->mode != WD_UNPLANNED);
}

static inline bool wd_has_goal(const wd_order *order)
{
    return order->kind == WEND_ORDER_MOVE_TO || order->kind == WEND_ORDER_FOLLOW || wd_is_routed(order) ||
           order->mode == WD_BY_POINT;
}
