// What one agent has in each column. Fields that are used together share a record, because a tick visits a few
// scattered agents and pays by the cache line.
#pragma once

#include "state/schema.h"
#include "wend/grid.h"

#define WD_LONGEST_STICK 2.0 ///< With a wide margin, as is the next.
#define WD_LONGEST_STEP 1e30

/// Motion in closed form: from `origin`, accelerate for `burn`, then coast. Times are the agent's own seconds,
/// counted from the tick `since`. An agent that is not on a rail has only an origin.
#define WD_PIECE(F)                                                                                                    \
    F(vec, origin, 0, WD_WITHIN(WD_FURTHEST))                                                                          \
    F(vec, velocity, 0, WD_WITHIN(WD_LONGEST_STICK *WEND_MAX_SPEED / WEND_MIN_COST))                                   \
    F(vec, acceleration, 0, WD_WITHIN(1e100))                                                                          \
    F(double, burn, 0, WD_WITHIN(1e100))                                                                               \
    F(double, span, 0, WD_WITHIN(1e100)) /* Until the next decision. */
WD_RECORD(wd_piece, WD_PIECE)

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

#define WD_DRIVE(F)                                                                                                    \
    F(double, speed, 0, WD_UP_TO(WEND_MAX_SPEED))                                                                      \
    F(double, accel, 8, WD_RANGE(DBL_TRUE_MIN, INFINITY))                                                              \
    F(vec32, direction, 0, WD_WITHIN(WD_LONGEST_STICK)) /* The joystick in the tick `since`. */                        \
    F(uint32_t, since, 0, WD_ANY)                       /* The low bits of a tick. */                                  \
    F(uint8_t, phase, WD_ASLEEP, WD_UP_TO(WD_THEN_LAND))                                                               \
    F(bool, posed, 0, WD_FLAG) /* The heading was set by hand in the tick `since`. */                                  \
    F(bool, despawned, 0, WD_FLAG)                                                                                     \
    F(bool, hindered, 0, WD_FLAG) /* Something was in its way in the tick `since`. */
WD_RECORD(wd_drive, WD_DRIVE)

/// The tick `since`, for drawing.
#define WD_LOOK(F)                                                                                                     \
    F(vec32, step, 0, WD_WITHIN(WD_LONGEST_STEP))              /* How far it moved. */                                 \
    F(vec32, direction_before, 0, WD_WITHIN(WD_LONGEST_STICK)) /* The joystick, or any nose, a tick earlier. */
WD_RECORD(wd_look, WD_LOOK)

/// What a read has noted of an agent that cruises or stands. It holds until the drive's `since` changes.
#define WD_STEADY(F)                                                                                                   \
    F(double, heading, 0, WD_FINITE)                                                                                   \
    F(double, since, INFINITY, WD_RANGE(-INFINITY, INFINITY)) /* That whole tick; infinite if nothing is noted. */
WD_RECORD(wd_steady, WD_STEADY)

/// What makes an agent a vehicle. Its heading is that of its joystick, or at rest the one that is stored.
#define WD_HELM(F)                                                                                                     \
    F(double, turn_rate, INFINITY, WD_RANGE(DBL_TRUE_MIN, INFINITY))                                                   \
    F(double, spin, 0, WD_FINITE) /* Radians a second on the spot: in the tick `since`, and on a rail from there. */   \
    F(uint32_t, since, 0, WD_ANY) /* The spin counts only while this is the drive's. */
WD_RECORD(wd_helm, WD_HELM)

/// Knockback: the part that is still to come.
#define WD_SHOVE(F) F(vec, by, 0, WD_WITHIN(WD_LONGEST_STEP)) F(double, seconds, 0, WD_FINITE_SIZE)
WD_RECORD(wd_shove, WD_SHOVE)

typedef float wd_corners[4]; ///< Of a box of cells: the first, and the one past the last. All zero for none.

/// What the planner was last asked for, and what has become of that.
#define WD_ROUTE(F)                                                                                                    \
    F(vec, goal, 0, WD_WITHIN(WD_FURTHEST))                                                                            \
    F(wd_corners, area, 0, WD_WITHIN(0x1p17))                                                                          \
    F(wd_corners, extent, 0, WD_WITHIN(0x1p17)) /* The cells round its points; empty if they are not known. */         \
    F(float, within, 0, WD_UP_TO(WD_FURTHEST))                                                                         \
    F(uint8_t, ending, 0, WD_UP_TO(2)) /* A wd_ending. */                                                              \
    F(bool, is_partial, 0, WD_FLAG)                                                                                    \
    F(bool, is_priced, 0, WD_FLAG)           /* It pays for traffic, so a straighter way may be a worse one. */        \
    F(bool, is_wanted, 0, WD_FLAG)           /* It asks for a route, and moves on meanwhile. */                        \
    F(bool, is_second_look, 0, WD_FLAG)      /* It wants that only if it is better than its own. */                    \
    F(bool, has_tried, 0, WD_FLAG)           /* The exact search has run out of work. */                               \
    F(bool, is_alone, 0, WD_FLAG)            /* It cannot share a search. */                                           \
    F(uint8_t, queue, 0, WD_ANY)             /* The one in which it is to be served. */                                \
    F(bool, is_dated, 0, WD_FLAG)            /* An edit since it was found may allow a better one. */                  \
    F(bool, is_provisional, 0, WD_FLAG)      /* It leads to an earlier goal. */                                        \
    F(bool, falls_short, 0, WD_FLAG)         /* It is partial. */                                                      \
    F(bool, is_adrift, 0, WD_FLAG)           /* It was put in a wall with no room near, and so has no side. */         \
    F(bool, is_listed, 0, WD_FLAG)           /* It is among the new requests, */                                       \
    F(uint8_t, queues, 0, WD_ANY)            /* in the queues with these bits, */                                      \
    F(bool, is_waiter, 0, WD_FLAG)           /* and among those that wait at a portal. */                              \
    F(bool, is_reconsidered, 0, WD_FLAG)     /* It comes from a second look. */                                        \
    F(uint8_t, letdowns, 0, WD_ANY)          /* How many of those have been blocked again. */                          \
    F(bool, is_mendable, 0, WD_FLAG)         /* It asks only because of new walls. */                                  \
    F(float, hope, 0, WD_FINITE_SIZE)        /* What ground that has got cheaper since may save, */                    \
    F(float, excess, 0, WD_FINITE_SIZE)      /* and what mends have added. */                                          \
    F(double, blocked_at, 0, WD_FINITE_SIZE) /* The distance that remains where it is no longer free; else 0. */       \
    F(double, waited, 0, WD_FINITE_SIZE)     /* Its own seconds, at the portal that is next. */
WD_RECORD(wd_route, WD_ROUTE)

/// How a course with a goal is getting on, in a world where something can be in the way.
#define WD_PROGRESS(F)                                                                                                 \
    F(double, mark, 0, WD_FINITE)       /* The distance that remained when it last made progress. */                   \
    F(float, waited, 0, WD_FINITE_SIZE) /* Since then, as a share of its patience. */                                  \
    F(uint32_t, cursor, 0, WD_ANY)                                                                                     \
    F(bool, has_mark, 0, WD_FLAG)                                                                                      \
    F(uint8_t, stalls, 0, WD_ANY)                                                                                      \
    F(bool, is_short, 0, WD_FLAG) /* The rest are for avoiders. It is arriving, and others keep it from its goal. */   \
    F(bool, has_best, 0, WD_FLAG)                                                                                      \
    F(float, delay, 0, WD_FINITE_SIZE)  /* Seconds since it was nearer than ever, */                                   \
    F(double, best, 0, WD_FINITE)       /* which was so near. */                                                       \
    F(float, still, 0, WD_FINITE_SIZE)  /* Seconds for which it has lately got nowhere, */                             \
    F(float, queued, 0, WD_FINITE_SIZE) /* and has stood in queues, in all. */                                         \
    F(uint64_t, leader, 0, WD_COUNTER)  /* The agent that it last saw ahead of it in a queue, or 0. */
WD_RECORD(wd_progress, WD_PROGRESS)

/// What an avoider shows its neighbours of its order.
typedef enum wd_stance {
    WD_IDLING,
    WD_WALKING,
    WD_WAITING,  ///< It is held up, or closing up on others who are.
    WD_LANDED,   ///< It has arrived on its goal,
    WD_GATHERED, ///< or in the crowd or the range round that.
    WD_GAVE_UP,
} wd_stance;

/// An agent's part in the crowd. Ticks are given by their low bits.
#define WD_AVOIDER(F)                                                                                                  \
    F(vec, aim, 0, WD_WITHIN(WD_LONGEST_STEP)) /* These three are as in wd_steer_batch, in world units. */             \
    F(float, exit_braking, 0, WD_FINITE_SIZE)                                                                          \
    F(float, within, -1, WD_RANGE(-1, FLT_MAX))                                                                        \
    F(float, best_cost, 1, WD_RANGE(WEND_MIN_COST, 1)) /* As wd_best_cost_ahead, for that aim. */                      \
    F(uint64_t, ignores, 0, WD_ANY)                                                                                    \
    F(double, priority, 0, WD_FINITE)                                                                                  \
    F(vec32, nose, 0, WD_WITHIN(WD_LONGEST_STICK)) /* As in wd_gait, while it is driven. */                            \
    F(uint32_t, place, 0, WD_ANY)                  /* In the packs. */                                                 \
    F(uint32_t, goal, 0, WD_ANY)       /* A digest of the point that it goes to or rests round; 0 for none. */         \
    F(uint32_t, checked, 0, WD_ANY)    /* The tick of its last checkup. */                                             \
    F(uint32_t, progressed, 0, WD_ANY) /* The last in which the head of its queue got on. */                           \
    F(uint8_t, stance, 0, WD_UP_TO(WD_GAVE_UP))                                                                        \
    F(uint8_t, heading, 0, WD_UP_TO(7)) /* The way that it waits to go, in eighths of a turn. */                       \
    F(bool, is_diverted, 0, WD_FLAG)    /* Its course leads to its post, and not to its goal. */                       \
    F(bool, is_pressing, 0, WD_FLAG)    /* It has come to those who have arrived, and may have to push. */             \
    F(bool, is_at_heel, 0, WD_FLAG)     /* It follows another for good, and so keeps out of the way. */                \
    F(uint8_t, depth, 0, WD_ANY) /* Its rank in a queue that begins at a wall or a dead end; 0 in no such queue. */    \
    F(bool, avoids, 0, WD_FLAG)                                                                                        \
    F(bool, is_soft, 0, WD_FLAG)     /* It may squeeze past others that are soft. */                                   \
    F(bool, is_driven, 0, WD_FLAG)   /* It has neighbours, so the crowd moves it. */                                   \
    F(bool, is_arriving, 0, WD_FLAG) /* It has reached the cluster round its goal, and is braking. */                  \
    F(bool, was_shoved, 0, WD_FLAG)  /* At some time since the last packing. */                                        \
    F(bool, is_watched, 0, WD_FLAG)  /* Its aim is new or near, so cannot wait for the next decision. */
WD_RECORD(wd_avoider, WD_AVOIDER)

/// A free spot in range of its goal, which an avoider makes for because the one at the end of its course was taken.
#define WD_POST(F)                                                                                                     \
    F(vec, spot, 0, WD_WITHIN(WD_FURTHEST))                                                                            \
    F(vec, via, 0, WD_WITHIN(WD_FURTHEST))  /* Where its course leads for now, on the way round the others. */         \
    F(vec, goal, 0, WD_WITHIN(WD_FURTHEST)) /* These four are what its course or route was for. */                     \
    F(float, within, 0, WD_UP_TO(WD_FURTHEST))                                                                         \
    F(bool, touches, 0, WD_FLAG)                                                                                       \
    F(bool, is_partial, 0, WD_FLAG)                                                                                    \
    F(bool, is_set, 0, WD_FLAG)                                                                                        \
    F(bool, is_news, 0, WD_FLAG)    /* Its course has yet to be told. */                                               \
    F(uint32_t, refused, 0, WD_ANY) /* Bits: the bearings from the goal at which it could not get to a spot. */
WD_RECORD(wd_post, WD_POST)

/// What a tick's parallel part leaves for its serial part.
typedef struct wd_report {
    uint32_t passed; ///< Path points.
    uint32_t slot : 28;
    uint32_t reached : 1, stalled : 1, shove_ended : 1;
} wd_report;

static inline wd_report wd_blank_report(uint32_t slot) { return (wd_report){.slot = slot & 0xfffffff}; }
static inline bool wd_on_rail(const wd_drive *drive) { return drive->phase > WD_FREE; }
