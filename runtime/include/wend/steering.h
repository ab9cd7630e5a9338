/// Steering orders: those that look at other agents, or roam.
#ifndef WEND_STEERING_H
#define WEND_STEERING_H

#include "order.h"

#define WEND_ENDLESS (-1.0) ///< As `within`: the order never arrives.

/// Start from wend_default_pursuit_def(). Calls take NULL for the defaults.
typedef struct wend_pursuit_def {
    double within; ///< Arrive once the centres are this near (chase) or this far apart (flee). Default WEND_ENDLESS.
    bool queue;    ///< Wait for the agent's other orders with a goal. Default false.
} wend_pursuit_def;

WEND_API wend_pursuit_def wend_default_pursuit_def(void);

/// Both fail with WEND_FAIL_LOST when `other` is despawned. `out` may be NULL.
WEND_API wend_status wend_agent_chase(wend_world *world, wend_agent_id id, wend_agent_id other,
                                      const wend_pursuit_def *def, wend_order_id *out);
WEND_API wend_status wend_agent_flee(wend_world *world, wend_agent_id id, wend_agent_id other,
                                     const wend_pursuit_def *def, wend_order_id *out);

/// The circle that a roaming agent keeps to.
typedef struct wend_range {
    wend_point home;
    double radius; ///< Above 0. INFINITY for anywhere.
} wend_range;

/// `range` may be NULL, for anywhere.
WEND_API wend_status wend_agent_wander(wend_world *world, wend_agent_id id, const wend_range *range);

/// Start from wend_default_flock_def(). The call takes NULL for the defaults.
typedef struct wend_flock_def {
    const char *tag;  ///< Whom it flocks with. Default NULL: all that flock.
    const char *fear; ///< Whom it runs from. Default NULL: nobody.
    double sight;     ///< How far it looks. Default 0: 12 radii, or without a radius, a second's travel.
    double separation, alignment, cohesion; ///< Weights, 0 to 1000. Default 1.
    wend_range range;                       ///< Default: anywhere.
} wend_flock_def;

WEND_API wend_flock_def wend_default_flock_def(void);
WEND_API wend_status wend_agent_flock(wend_world *world, wend_agent_id id, const wend_flock_def *def);

#endif
