/// Events: an array to read after a tick. wend never calls back into the game.
#ifndef WEND_EVENT_H
#define WEND_EVENT_H

#include "order.h"

typedef enum wend_event_kind {
    WEND_EVENT_ARRIVE,
    WEND_EVENT_WAYPOINT, ///< Only raised when asked for: by the order, the agent or the world.
    WEND_EVENT_FAIL,
    WEND_EVENT_CANCEL,
    WEND_EVENT_ENTER, ///< These two come from zones, and have no order.
    WEND_EVENT_LEAVE,
    WEND_EVENT_PORTAL, ///< The agent has come out of one. It has no order.
} wend_event_kind;

typedef enum wend_fail_reason {
    WEND_FAIL_UNREACHABLE,
    WEND_FAIL_STUCK, ///< No progress, and planning again did not help.
    WEND_FAIL_LOST,  ///< The agent that it chased or fled is gone.
} wend_fail_reason;

typedef struct wend_event {
    wend_agent_id agent;
    wend_order_id order;
    wend_event_kind kind;
    uint32_t detail; ///< A waypoint's index, from 0; a wend_fail_reason; a zone's or portal's id; or a miss.
} wend_event;

/// For WEND_EVENT_ARRIVE: by how far others kept the agent from its goal, or from `within` it. Else 0.
WEND_API double wend_event_miss(const wend_event *event);

/// The events of the last wend_world_step or wend_world_advance, by agent id. Those raised between ticks come with the
/// next tick's. The array stays good, whatever else is called, until one of those two is called again.
WEND_API const wend_event *wend_world_events(const wend_world *world, size_t *count);

WEND_API void wend_world_report_waypoints(wend_world *world, bool on);
WEND_API wend_status wend_agent_report_waypoints(wend_world *world, wend_agent_id id, bool on);

#endif
