// The line that a march follows. A place on it is a distance from its start, and it runs straight on past both ends.
#pragma once

#include "base/heap.h"
#include "state/schema.h"
#include "wend/maths.h"
#include "nav/trip.h"

#define WD_BEND(F)                                                                                                     \
    F(vec, point, 0, WD_WITHIN(WD_FURTHEST))                                                                           \
    F(wend_portal_id, portal, 0, WD_ANY) /* If that leads here. A hop has no length. */
typedef struct wd_trail_bend {
    WD_BEND(WD_MEMBER)
    uint32_t hops; ///< Up to here, as is the next.
    double distance;
} wd_trail_bend;
WD_SCHEMA(wd_trail_bend, WD_BEND)

typedef struct wd_trail {
    wd_array bends;
    double length;
    double lap;              ///< The length of the part at its end that repeats, or 0.
    vec first_way, last_way; ///< The directions in which it starts and ends.
} wd_trail;

typedef struct wd_trail_spot {
    vec point, way;
    uint32_t hops;
} wd_trail_spot;

/// There must be room.
static inline void wd_add_bend(wd_trail *trail, vec point, wend_portal_id portal)
{
    WD_PUSH(wd_trail_bend, trail->bends) = (wd_trail_bend){.point = point, .portal = portal};
}
static inline const wd_trail_bend *wd_last_bend(const wd_trail *trail)
{
    return WD_ITEMS(wd_trail_bend, trail->bends) + trail->bends.count - 1;
}

static inline double wd_last_heading(const wd_trail *trail) { return wend_atan2(trail->last_way.y, trail->last_way.x); }

/// Works out all that follows from its bends, of which there is at least one. With `repeats`, it leads from its last
/// bend on as from its second. The directions at its ends are taken over `stride`, so that no tiny leg decides them.
void wd_measure_trail(wd_trail *trail, bool repeats, double stride);
wd_trail_spot wd_trail_at(const wd_trail *trail, double distance);
/// Whether a disc can still walk all of it from that distance on.
bool wd_is_trail_free(const wd_trail *trail, double from, const wend_grid *grid, const wd_cells *cells, double radius);
/// Shortens a route where the planner has left it slack. It must then be measured.
void wd_tighten_trail(wd_trail *trail, const wd_cells *cells, double radius);
/// Fills it with the route that go_to would take. WEND_UNREACHABLE if there is none. The grid's caches must be open.
wend_status wd_find_trail(wd_heap *heap, wd_trip trip, wd_trail *trail);

static inline vec wd_left_of(vec way) { return (vec){-way.y, way.x}; }
/// A vector as its parts along a unit direction and across it, and back again.
static inline vec wd_into_frame(vec a, vec way) { return (vec){vec_dot(way, a), vec_cross(way, a)}; }
static inline vec wd_out_of_frame(vec a, vec way) { return vec_add_scaled(vec_scale(way, a.x), wd_left_of(way), a.y); }
