/// Who is where: finding agents, and zones that report who comes and goes.
#ifndef WEND_QUERY_H
#define WEND_QUERY_H

#include "agent.h"

typedef enum wend_shape { WEND_CIRCLE, WEND_BOX } wend_shape;

/// An agent is in an area if its centre is, the edge included.
typedef struct wend_area {
    wend_shape shape;
    double x, y;          ///< A circle's centre; a box's least corner.
    double radius;        ///< Of a circle, >= 0. INFINITY takes in everything.
    double width, height; ///< Of a box, finite and >= 0.
} wend_area;

/// Ties go by id.
typedef enum wend_sort {
    WEND_BY_ID,
    WEND_BY_DISTANCE,  ///< From the area's centre.
    WEND_BY_REMAINING, ///< As in wend_order_info.
} wend_sort;

/// Start from wend_default_query(), which finds every agent.
typedef struct wend_query {
    wend_area area;
    const char *tag;        ///< Only agents with this tag. Default NULL.
    const char *except_tag; ///< Only agents without this tag. Default NULL.
    wend_agent_id except;   ///< Not this agent. Default 0.
    wend_sort sort;         ///< Least first. Default WEND_BY_ID.
    size_t limit;           ///< Only the first so many. Default SIZE_MAX.
} wend_query;

WEND_API wend_query wend_default_query(void);
/// Changes no state. The list belongs to the world, and is good until the next wend_world_find.
WEND_API wend_status wend_world_find(wend_world *world, const wend_query *query, const wend_agent_id **ids,
                                     size_t *count);

/// More conditions for a query. All zero means none.
typedef struct wend_query_filter {
    const char *const *all_tags; ///< Only agents with every one of these.
    size_t tag_count;
    bool touching; ///< An agent is in the area if its disc meets that, the edge included.
} wend_query_filter;

/// As wend_world_find. `filter` may be NULL.
WEND_API wend_status wend_world_find_filtered(wend_world *world, const wend_query *query,
                                              const wend_query_filter *filter, const wend_agent_id **ids,
                                              size_t *count);

/// From a counter that starts at 1, so never reused.
typedef uint32_t wend_zone_id;

/// After every tick, a zone raises WEND_EVENT_ENTER and WEND_EVENT_LEAVE for the difference between who is in it and
/// who was, whatever the cause: motion, a teleport, a spawn, a despawn or a tag. `tag` and `out` may be NULL.
WEND_API wend_status wend_zone_create(wend_world *world, const wend_area *area, const char *tag, wend_zone_id *out);
/// Raises no events.
WEND_API wend_status wend_zone_remove(wend_world *world, wend_zone_id zone);
/// Writes up to `most` of the agents that were in it after the last tick, by id, and returns how many there were.
WEND_API size_t wend_zone_agents(const wend_world *world, wend_zone_id zone, wend_agent_id *out, size_t most);
/// The id that the next zone will get.
WEND_API wend_zone_id wend_world_next_zone_id(const wend_world *world);

#endif
