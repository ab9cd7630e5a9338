// A march: a formation whose middle moves along a trail, and the place in it that each member is to be in.
#pragma once

#include "agents/store.h"
#include "group/formation.h"
#include "group/frontage.h"
#include "state/walk.h"

/// Distances along a trail that repeats grow for as long as the march lasts.
#define WD_LONGEST_MARCH 1e30

#define WD_MARCHER(F)                                                                                                  \
    F(wend_agent_id, agent, 0, WD_COUNTER)                                                                             \
    F(wend_order_id, order, 0, WD_COUNTER)                                                                             \
    F(vec, offset, 0, WD_WITHIN(WD_FURTHEST))           /* From the middle: ahead, and to the left. */                 \
    F(double, distance, 0, WD_WITHIN(WD_LONGEST_MARCH)) /* Of its place, along the trail. */                           \
    F(double, least_gap, 0, WD_FINITE_SIZE)             /* To its place, since it fell out of that; else 0. */         \
    F(double, waited, 0, WD_FINITE_SIZE)                /* Seconds for which the march has stood for it since. */      \
    F(uint64_t, passed, 0, WD_COUNTER)                  /* Points of a path. */                                        \
    F(bool, is_astray, 0, WD_FLAG)      /* Something is in its way, so its place has gone on ahead of it. */           \
    F(bool, is_left_behind, 0, WD_FLAG) /* It follows, but is not waited for until it is in place. */
WD_RECORD(wd_marcher, WD_MARCHER)

#define WD_MARCH(F)                                                                                                    \
    F(double, distance, 0, WD_WITHIN(WD_LONGEST_MARCH)) /* Of its middle. */                                           \
    F(double, share, 0, WD_UP_TO(1))                    /* Of its pace, that those out of place leave it. */           \
    F(double, spacing, 1, WD_RANGE(WEND_MIN_SPACING, WD_FURTHEST))                                                     \
    F(double, short_of_end, 0, WD_FINITE_SIZE) /* Where its members go on by themselves. */                            \
    F(uint64_t, due, 0, WD_ANY)                /* The tick of its next step. */                                        \
    F(wend_agent_id, scout, 0, WD_COUNTER)     /* Who has asked for a new route, if the trail is blocked. */           \
    F(uint32_t, path_points, 0, WD_UP_TO(WEND_MAX_PATH_POINTS)) /* Of the path that it follows, if any. */             \
    F(bool, repeats, 0, WD_FLAG)                                                                                       \
    F(bool, plans, 0, WD_FLAG)                                                                                         \
    F(bool, has_slots, 0, WD_FLAG) /* It ends in a formation, and not round one point. */                              \
    F(bool, is_dated, 0, WD_FLAG)  /* The grid has been edited since its trail was checked. */                         \
    F(bool, is_blocked, 0, WD_FLAG)                                                                                    \
    F(bool, is_over, 0, WD_FLAG) /* It only waits to dismiss those whose order is still in their queue. */
typedef struct wd_march {
    WD_MARCH(WD_MEMBER)
    wd_array marchers;
    wd_trail trail;
} wd_march;
WD_SCHEMA(wd_march, WD_MARCH)

// marches.c
/// Once its bends are set.
void wd_measure_march(wd_march *march);
void wd_free_march(wd_heap *heap, wd_march *march);
void wd_free_marches(wd_heap *heap, wd_array *marches);
void wd_walk_marches(wd_walk *walk, wd_array *marches);

// muster.c
/// What a group is to march to: along a path if there is one, else to a point.
typedef struct wd_march_def {
    vec point;
    const wend_path *path;
    bool plans;
    wend_goal_def ending;
    wend_formation_def formation;
    wend_order_def order;
} wd_march_def;

/// Writes the members' slots, and adds a march to `marches` for each set of them that can go together. A marcher's
/// `agent` is its index among the members, and it has no order yet. There is a member, and the grid's caches
/// are open.
wend_status wd_muster(wd_store *store, const wd_disc *members, size_t count, const wd_march_def *def, vec *slots,
                      wd_array *marches);
/// Puts a march with a new trail at the start of that.
void wd_start_march(wd_march *march, const wd_cells *cells, double radius);

// places.c
/// A marcher in one step of its march.
typedef struct wd_stride {
    wd_marcher *marcher;
    uint32_t slot;
    vec position;
    double radius;
    double speed;   ///< On its ground, in the world's time.
    bool has_begun; ///< Its order is under way, and not in its queue.

    wd_file_place place, next; ///< Where it should be now, and at the next step.
    double lag;                ///< How far that is behind where it could be.
} wd_stride;

/// One step of a march.
typedef struct wd_step {
    wd_march *march;
    const wd_store *store;
    wd_stride *strides;
    wd_mark *marks; ///< Working memory, one for each stride.
    size_t count;
    const wd_cells *cells; ///< These two are of the members that have the least room.
    double radius;

    double pace, seconds; ///< These are what wd_move_places finds.
    double leeway;        ///< The spacing, or more for those that are fast for their size. Gaps count in these.
    uint32_t ticks;
    double way_left;
} wd_step;

/// Moves the march and the places on by one step. False if it has come to its end instead.
bool wd_move_places(wd_step *step);

/// patience.c: sets how fast the next step may be, from how far each member has to go to its place.
void wd_wait_for_members(const wd_step *step);
