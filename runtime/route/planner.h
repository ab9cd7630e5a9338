// The agents that wait for a route or at a portal, and what edits of the grid mean for those that have a route.
#pragma once

#include "base/workers.h"
#include "motion/body.h"
#include "nav/flow.h"
#include "nav/nav.h"

/// Requests wait by how long they are likely to take, and the queues share the budget.
typedef enum wd_queue_kind {
    WD_TINY_TRIPS,
    WD_SHORT_TRIPS,
    WD_MIDDLING_TRIPS,
    WD_LONG_TRIPS,
    WD_SECOND_LOOKS,
    WD_QUEUES
} wd_queue_kind;

/// What a route is asked for. Those with equal ones may share a search.
#define WD_QUERY(F)                                                                                                    \
    F(vec, goal, 0, WD_WITHIN(WD_FURTHEST))                                                                            \
    F(wd_corners, area, 0, WD_WITHIN(0x1p17))                                                                          \
    F(uint64_t, class_key, 0, WD_ANY)                                                                                  \
    F(double, radius, 0, WD_FINITE_SIZE) /* Only with `within`, where it decides the seeds. */                         \
    F(float, within, 0, WD_UP_TO(WD_FURTHEST))                                                                         \
    F(uint32_t, size, 0, WD_ANY)                                                                                       \
    F(uint64_t, ending, 0, WD_ANY)
WD_RECORD(wd_query, WD_QUERY)

#define WD_QUEUE(F)                                                                                                    \
    F(uint64_t, debt, 0, WD_COUNTER)   /* Work beyond its share, which later ticks make up for. */                     \
    F(wend_agent_id, asker, 0, WD_ANY) /* Whose search is under way; 0 if it is shared, or there is none. */           \
    F(wd_corners, starts, 0, WD_UP_TO(WEND_MAX_GRID_SIDE)) /* The nodes of those who share it. */                      \
    F(bool, is_shared, 0, WD_FLAG)                                                                                     \
    F(bool, has_field, 0, WD_FLAG)    /* The exact search round their goal has been paid for. */                       \
    F(bool, is_disturbed, 0, WD_FLAG) /* The grid has been edited since it began. */                                   \
    F(bool, has_restarted, 0, WD_FLAG)

typedef struct wd_queue {
    WD_QUEUE(WD_MEMBER)
    wd_query query;
    wd_array visits;
    wd_array agents; ///< Their ids, from `first` on.
    size_t first;
} wd_queue;
WD_SCHEMA(wd_queue, WD_QUEUE)

/// The sectors of one class and size whose tables have been paid for. It is state, so that the budget is charged the
/// same whether they are at hand or not.
#define WD_ACCOUNT(F)                                                                                                  \
    F(uint64_t, class_key, 0, WD_ANY)                                                                                  \
    F(int, size, 1, WD_RANGE(1, WEND_MAX_GRID_SIDE))                                                                   \
    F(uint32_t, due, 0, WD_ANY) /* Work: for making the lattice, or mending it. */
WD_RECORD(wd_account, WD_ACCOUNT)

#define WD_PLANNER(F) F(uint64_t, budget, 20000, WD_RANGE(1, UINT32_MAX)) /* Work a tick, in search nodes. */

typedef struct wd_planner {
    WD_PLANNER(WD_MEMBER)
    wd_array requests; ///< The ids of the agents that have asked since the queues were last filled.
    wd_queue queues[WD_QUEUES];
    wd_array waiters;        ///< The ids of those that wait at a portal.
    wd_array accounts, paid; ///< Each account has as many words of `paid`.

    // The tick under way.
    uint32_t turn;
    bool is_in_turn, is_serving;
    uint64_t spent;
    size_t put_off; ///< How many of the requests wait for a later tick.
    wd_purse purse;
    wd_workers *workers;

    wd_array forecasts, forecast_seeds; ///< See forecast.c.
    size_t forecast_ends[WD_QUEUES];    ///< The places in the queues that they have got to.
    double usual_work[WD_QUEUES];       ///< Of the last few searches for one agent.

    wd_flows flows;
    wd_array stamps;       ///< See stamps.c.
    uint32_t dozings_seen; ///< One more than the store's count, once the dormant have their stamps.
    bool has_flows;        ///< They are up to date
    uint64_t flows_tick;   ///< in this tick, but for the agent that was
    uint32_t last_served;  ///< served last, in this slot.
    bool is_counting;      ///< Those who take turns in this tick may read them.
    wd_array scratch;
    uint64_t searches; ///< For the statistics.
} wd_planner;
WD_SCHEMA(wd_planner, WD_PLANNER)

/// Passes news of its course to an agent's task.
typedef struct wd_messenger {
    wend_status (*tell)(void *context, uint32_t slot, wd_news news);
    void *context;
} wd_messenger;

static inline wd_box wd_box_of_corners(const wd_corners corners)
{
    return (wd_box){(int)corners[0], (int)corners[1], (int)corners[2] - 1, (int)corners[3] - 1};
}
static inline void wd_set_corners(wd_corners corners, wd_box box)
{
    if (wd_box_is_empty(box)) box = (wd_box){0, 0, -1, -1};
    memcpy(corners, (const float[]){(float)box.x0, (float)box.y0, (float)(box.x1 + 1), (float)(box.y1 + 1)},
           sizeof(wd_corners));
}
static inline bool wd_same_corners(const wd_corners a, const wd_corners b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

// requests.c
/// From now on, agents may ask for routes.
wend_status wd_use_routes(wd_store *store, wd_planner *planner);
/// Makes room for a request from every agent, and `more`.
wend_status wd_reserve_requests(wd_store *store, wd_planner *planner, size_t more);
/// For a new course: forgets the old route, and asks for one if the course awaits it.
void wd_begin_route(wd_store *store, wd_planner *planner, uint32_t slot);
/// Asks for the route that its record describes, and leaves its course as it is until that comes.
void wd_ask(wd_store *store, wd_planner *planner, uint32_t slot);
/// Whether it has asked for a whole new route. One that has only asked for a mend may get its old one back.
static inline bool wd_wants_search(const wd_route *route) { return route->is_wanted && !route->is_mendable; }
/// For an agent with a route: asks for one to another goal.
void wd_redirect(wd_store *store, wd_planner *planner, uint32_t slot, vec goal);
/// Makes an agent that has a route ask for a new one, and keep to the old as far as that is free. Harmless for others.
void wd_plan_again(wd_store *store, wd_planner *planner, uint32_t slot);
/// Makes it brake while it waits for the route that it has asked for.
void wd_drop_route(wd_store *store, uint32_t slot);
/// Whether a goal has moved so little that a route of that length to the old one is a good start.
static inline bool wd_is_nudge(vec old, vec goal, double length) { return 4 * vec_distance(old, goal) <= length; }

/// ahead.c: whether an agent that is to touch an area would do so from that point.
bool wd_stands_beside(const wd_body *body, vec point);

// queues.c
static inline bool wd_has_requests(const wd_planner *planner)
{
    size_t count = planner->requests.count + planner->turn + planner->is_in_turn;
    for (int kind = 0; kind < WD_QUEUES; kind++) count |= planner->queues[kind].agents.count;
    return count > 0;
}
/// Serves requests until the budget is spent. After a failure it goes on where it was.
wend_status wd_plan_routes(wd_store *store, wd_planner *planner, wd_sweep_kernel *kernel, wd_workers *workers,
                           wd_messenger messenger);

/// replan.c: moves agents out of new walls, and wakes or reroutes those that the grid's edits affect.
wend_status wd_notice_edits(wd_store *store, wd_planner *planner, wd_workers *workers, wd_messenger messenger);
/// For another grid, or none.
void wd_forget_searches(wd_heap *heap, wd_planner *planner);

/// stamps.c: brings the planner's flows up to date. The world must have a grid and avoiders.
wend_status wd_update_flows(wd_store *store, wd_planner *planner);
/// The same straight after the tick's planning, which may have done nearly all of it.
wend_status wd_finish_flows(wd_store *store, wd_planner *planner);

// portals.c
/// After this, that many wd_wait_at_portal cannot fail.
wend_status wd_reserve_waiters(wd_store *store, wd_planner *planner, size_t more);
/// For an agent that has come to rest. False if that is not at a portal.
bool wd_wait_at_portal(wd_store *store, wd_planner *planner, uint32_t slot);
/// After the move: lets those through whose wait is over.
wend_status wd_pass_portals(wd_store *store, wd_planner *planner);

// walk_planner.c
void wd_walk_planner(wd_walk *walk, wd_planner *planner, wd_store *store);
void wd_planner_free(wd_heap *heap, wd_planner *planner);
/// accounts.c: after a restore, makes the tables that have been paid for, so that no tick has to.
void wd_honour_accounts(wd_store *store, const wd_planner *planner, wd_sweep_kernel *kernel);
