// An order has two halves. Its task is what is wanted, and only order/ acts on that. Its course is how the agent
// moves now: the task sets it and may set it again, and all that moves agents reads the course alone.
#pragma once

#include "agents/records.h"
#include "wend/order.h"

#define WD_TASK(F)                                                                                                     \
    F(uint8_t, kind, 0, WD_ANY)                                                                                        \
    F(bool, is_fresh, 0, WD_FLAG)    /* It thinks, and has not yet. */                                                 \
    F(bool, is_marching, 0, WD_FLAG) /* Its group leads it for now. */
WD_RECORD(wd_task, WD_TASK)

/// The goal and options of a task. One whose course says it all, such as move_to, needs none.
#define WD_GOAL(F)                                                                                                     \
    F(vec, point, 0, WD_WITHIN(WEND_MAX_COORDINATE))                                                                   \
    F(double, distance, 0, WD_RANGE(-1, INFINITY))                                                                     \
    F(uint64_t, other, 0, WD_ANY)             /* An agent, or a track */                                               \
    F(uint64_t, track_set, 0, WD_ANY)         /* of this set. */                                                       \
    F(wd_corners, area, 0, WD_WITHIN(0x1p17)) /* These are as in wend_goal_def. */                                     \
    F(bool, touches, 0, WD_FLAG)                                                                                       \
    F(bool, is_partial, 0, WD_FLAG)                                                                                    \
    F(bool, has_facing, 0, WD_FLAG) /* See order/facing.h. */                                                          \
    F(float, miss, 0, WD_FINITE_SIZE)                                                                                  \
    F(double, facing, 0, WD_FINITE)
WD_RECORD(wd_goal, WD_GOAL)

/// What wander and flock keep beside their goal.
#define WD_ROAM(F)                                                                                                     \
    F(uint64_t, random, 0, WD_ANY)                                                                                     \
    F(vec32, stick, 0, WD_WITHIN(2))  /* The one that it last chose. */                                                \
    F(float, turn, 0, WD_WITHIN(1e3)) /* Radians a second. */                                                          \
    F(float, sight, 0, WD_UP_TO(2 * WEND_MAX_SPEED))                                                                   \
    F(uint64_t, mates, 0, WD_ANY) /* Tags, as is the next. */                                                          \
    F(uint64_t, feared, 0, WD_ANY)                                                                                     \
    F(float, separation, 0, WD_UP_TO(WD_MOST_WEIGHT))                                                                  \
    F(float, alignment, 0, WD_UP_TO(WD_MOST_WEIGHT))                                                                   \
    F(float, cohesion, 0, WD_UP_TO(WD_MOST_WEIGHT))                                                                    \
    F(float, attention, 0, WD_UP_TO(1)) /* The share of its sight that holds about as many mates as it heeds. */
#define WD_MOST_WEIGHT 1000.0
WD_RECORD(wd_roam, WD_ROAM)

typedef enum wd_course_mode {
    WD_REST,
    WD_BRAKE, ///< Reaches its end at rest.
    WD_STICK,
    WD_PLACED,    ///< Its task puts it somewhere in every tick.
    WD_UNPLANNED, ///< It has a point, and brakes while it waits for the route there.
    WD_POINT,
    // The rest are paths. The first three are in the order of wend_path_mode.
    WD_ONCE,
    WD_LOOP,
    WD_PINGPONG,
    WD_PARKED, ///< A repeating path of no length, where the agent stays for good.
} wd_course_mode;

/// A snapshot has the number of the path in place of the pointer.
typedef union wd_target {
    vec point; ///< Or a stick.
    struct {
        wend_path *path;
        uint32_t last; ///< The point at which it comes `within` the goal, or before that to a portal.
    };
} wd_target;

enum { WD_ORDER_LISTENS = 1, WD_AGENT_LISTENS = 2 };

#define WD_COURSE(F)                                                                                                   \
    F(wd_target, to, 0, WD_UNCHECKED, WD_UNHASHED) /* agents/walk_paths.c sees to it. */                               \
    F(uint32_t, cursor, 0, WD_ANY) /* The next point to pass. On the way back of a pingpong it goes on up. */          \
    F(float, within, 0, WD_UP_TO(WD_FURTHEST))                                                                         \
    F(float, corner, 0, WD_UP_TO(WD_FURTHEST))                                                                         \
    F(uint8_t, mode, WD_REST, WD_UP_TO(WD_PARKED))                                                                     \
    F(bool, is_routed, 0, WD_FLAG)       /* It is the planner's, or waits for it. */                                   \
    F(bool, has_moving_goal, 0, WD_FLAG) /* Its end is only for now, so nobody gathers there. */                       \
    F(uint8_t, listeners, 0, WD_UP_TO(WD_ORDER_LISTENS), WD_UNHASHED) /* Who wants its waypoints. */
WD_RECORD(wd_course, WD_COURSE)

/// What a march last told a member.
#define WD_MARCHING(F)                                                                                                 \
    F(double, way_left, 0, WD_FINITE_SIZE)                                                                             \
    F(double, pace, 0, WD_FINITE_SIZE)                                                                                 \
    F(uint64_t, in_step, 0, WD_COUNTER) /* The same for all who steer for their places in one march; else 0. */
WD_RECORD(wd_marching, WD_MARCHING)

/// An order as it is given, or waits in a queue. Its course is the one that it will start with.
typedef struct wd_order {
    wend_order_id id; ///< 0 if it gets no answer.
    wd_task task;
    wd_goal goal;
    wd_course course;
} wd_order;

typedef struct wd_queued {
    wd_order order;
    uint32_t next;
} wd_queued;

/// What can become of a course. The task decides what follows.
typedef enum wd_news { WD_ROUTED, WD_NO_ROUTE, WD_REACHED, WD_STALLED, WD_DISPLACED } wd_news;

static inline bool wd_has_path(const wd_course *course) { return course->mode >= WD_ONCE; }
static inline bool wd_has_goal(const wd_course *course) { return course->mode >= WD_UNPLANNED; }
static inline bool wd_awaits_route(const wd_course *course) { return course->mode == WD_UNPLANNED; }

/// Makes it one with no path, and lets go of any that it had.
static inline void wd_set_point(wd_course *course, wd_course_mode mode, vec point)
{
    if (wd_has_path(course)) wend_path_release(course->to.path);
    course->to.point = point;
    course->cursor = 0;
    course->mode = (uint8_t)mode;
    course->is_routed = mode == WD_UNPLANNED;
}
