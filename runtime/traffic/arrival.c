// When an avoider has arrived although others keep it from its goal.
#include "terrain/sweep.h"
#include "traffic/traffic.h"

#define TAKEN_SPOT 2.5 // Radii: one that has stalled this near to its goal stands beside whoever has taken it.
#define GIVING_UP 0.1  // Radii a second squared: walls may leave no room for a disc, so it asks less as it waits.

// Others may keep it from the very centre.
static bool is_at_portal(const wd_body *body)
{
    wd_vertex vertex = wd_current_vertex(body->course);
    vec from = body->piece->origin;
    return vertex.is_end && body->cells && vec_distance(from, vertex.point) <= TAKEN_SPOT * *body->radius &&
           wd_is_clear(body->cells, from, vertex.point, 0);
}

// A route ends on one spot beside an area, which others may be standing on. Any other will do.
static bool is_beside_area(const wd_body *body)
{
    const wd_route *route = &body->store->route[body->slot];
    return route->ending == WD_BESIDE_AREA && body->cells && wd_stands_beside(body, body->piece->origin);
}

bool wd_judge_arrival(const wd_crowd *crowd, const wd_body *body, const wd_company *near)
{
    const wd_course *course = body->course;
    if (wd_heads_for_portal(course)) return near->touching > 0 && is_at_portal(body);
    if (!body->avoider->goal || course->has_moving_goal) return false;
    // A route ends at the one point where it comes within reach, which others may be standing on. Any other will do.
    double distance = vec_distance(body->piece->origin, wd_destination(body)), radius = *body->radius;
    double within = course->is_routed ? body->store->route[body->slot].within : 0;
    if (within > 0 && distance <= within) return true;
    if (near->touching > 0 && course->is_routed && is_beside_area(body)) return true;
    if (near->touching == 0 || (!course->is_routed && !wd_current_vertex(course).is_end)) return false;
    uint8_t stalls = body->store->progress[body->slot].stalls;
    if (near->sharing == 0) return stalls > 0 && distance <= TAKEN_SPOT * radius;
    double seconds = wd_seconds_waited(body, near), excess = wd_outside_cluster(crowd, body);
    return excess <= 0 || (near->has_resting_one && (excess <= GIVING_UP * radius * seconds * seconds || stalls > 1));
}
