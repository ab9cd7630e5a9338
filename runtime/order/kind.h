// A kind of order is one file of kinds/, which defines one of these tables and is listed below.
#pragma once

#include "motion/drive.h"
#include "order/give.h"

#define WD_KINDS(X)                                                                                                    \
    X(WEND_ORDER_IDLE, idle)                                                                                           \
    X(WEND_ORDER_STOP, stop)                                                                                           \
    X(WEND_ORDER_STEER, steer)                                                                                         \
    X(WEND_ORDER_MOVE_TO, move_to)                                                                                     \
    X(WEND_ORDER_FOLLOW, follow)                                                                                       \
    X(WEND_ORDER_MIRROR, mirror)                                                                                       \
    X(WEND_ORDER_GO_TO, go_to)                                                                                         \
    X(WEND_ORDER_CHASE, chase)                                                                                         \
    X(WEND_ORDER_FLEE, flee)                                                                                           \
    X(WEND_ORDER_WANDER, wander)                                                                                       \
    X(WEND_ORDER_FLOCK, flock)                                                                                         \
    X(WEND_ORDER_FACE, face)

/// A failure is WD_FAILS plus a wend_fail_reason.
typedef enum wd_outcome { WD_GOES_ON, WD_SUCCEEDS, WD_FAILS } wd_outcome;

/// An agent whose turn it is, as it stood after the last tick.
typedef struct wd_thinker {
    wd_body body;
    const wd_thinkers *all;
    const wd_goal *goal;
    vec position;
    double interval; ///< Its own seconds until its next turn.
} wd_thinker;

/// Any of the functions may be NULL.
typedef struct wd_kind {
    const char *name;
    bool is_answered; ///< It has an id, gets one answer, and may wait in a queue.
    bool has_goal;    ///< It uses the column of goals.
    uint32_t modes;   ///< Bits: the modes that its course may have.

    /// Once its task, goal and first course are in the agent's columns, and before they are replaced.
    void (*start)(wd_orders *orders, uint32_t slot);
    void (*end)(wd_orders *orders, uint32_t slot);
    /// Before each move, for all agents with this kind, in order. It may set their courses. All or nothing.
    wend_status (*think)(wd_orders *orders, const uint32_t *slots, size_t count);
    /// For wd_choose_sticks. It runs in parallel, and may write only its own agent's wd_roam.
    vec (*choose)(const wd_thinker *thinker);
    /// In each move, if its course is WD_PLACED. Writes only this agent. Returns false at its end.
    bool (*place)(const wd_orders *orders, uint32_t slot);
    /// After each move.
    wd_outcome (*judge)(const wd_store *store, uint32_t slot);
    /// It must go on after WD_ROUTED and WD_DISPLACED. Without this, it always goes on.
    wd_outcome (*react)(wd_orders *orders, uint32_t slot, wd_news news);
    /// Without this, it is what remains of the course.
    double (*remaining)(const wd_store *store, uint32_t slot);
    /// For one that was read from a snapshot, whose fields are within their ranges.
    bool (*is_sound)(const wd_store *store, uint32_t slot, const wd_goal *goal);
} wd_kind;

#define WD_MODE(mode) (1U << (mode))
#define WD_DECLARE_KIND(number, name) extern const wd_kind wd_##name##_kind;
#define WD_COUNT_KIND(number, name) WD_KIND_##name,
WD_KINDS(WD_DECLARE_KIND)
enum { WD_KINDS(WD_COUNT_KIND) WD_KIND_COUNT };
extern const wd_kind *const wd_kinds[WD_KIND_COUNT];

/// Stands in for the kind of an order while its group marches.
extern const wd_kind wd_marching_kind;

static inline const wd_kind *wd_kind_for(const wd_task *task)
{
    return task->is_marching ? &wd_marching_kind : wd_kinds[task->kind];
}
static inline const wd_kind *wd_kind_of(const wd_store *store, uint32_t slot)
{
    return wd_kind_for(&store->task[slot]);
}
static inline bool wd_is_attended(const wd_kind *kind) { return kind->think || kind->judge; }

/// The reactions of a task that is done when its course is.
wd_outcome wd_see_course_through(wd_orders *orders, uint32_t slot, wd_news news);
/// After a task has set a new course with a goal: starts afresh on its progress and its route.
void wd_begin_course(wd_orders *orders, uint32_t slot);
/// Answers the order with the next tick's events, and starts the next.
wend_status wd_end_order(wd_orders *orders, uint32_t slot, wd_outcome outcome);
