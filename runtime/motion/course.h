// The points that a course with a goal leads through.
#pragma once

#include "agents/path.h"
#include "agents/records.h"
#include "agents/task.h"
#include "base/within.h"

/// One vertex of the course. Repeats of a point are one vertex.
typedef struct wd_vertex {
    vec point;
    double within;   ///< Above 0 only at an end that need not be touched.
    uint32_t points; ///< How many of the path's points it stands for.
    uint32_t next;   ///< The cursor after it.
    bool is_end;
} wd_vertex;

static inline bool wd_repeats(const wd_course *course)
{
    return course->mode == WD_LOOP || course->mode == WD_PINGPONG;
}

/// The cursor values in one round of a repeating path.
static inline uint32_t wd_period(const wd_course *course)
{
    return course->mode == WD_PINGPONG ? 2 * (course->to.path->count - 1) : course->to.path->count;
}

static inline uint32_t wd_index_at(const wd_course *course, uint32_t cursor)
{
    return cursor < course->to.path->count ? cursor : wd_period(course) - cursor;
}

wd_vertex wd_last_vertex(const wd_course *course, uint32_t cursor);

static inline wd_vertex wd_vertex_at(const wd_course *course, uint32_t cursor)
{
    if (!wd_has_path(course)) return (wd_vertex){course->to.point, course->within, 0, 0, true};
    if (cursor >= course->to.last) return wd_last_vertex(course, cursor);
    const wend_point *points = course->to.path->points;
    uint32_t period = wd_period(course);
    wd_vertex vertex = {points[wd_index_at(course, cursor)], 0, 0, cursor, false};
    do {
        vertex.points++;
        vertex.next = vertex.next + 1 == period ? 0 : vertex.next + 1;
    } while (vec_equal(points[wd_index_at(course, vertex.next)], vertex.point));
    return vertex;
}

static inline wd_vertex wd_current_vertex(const wd_course *course) { return wd_vertex_at(course, course->cursor); }

static inline void wd_pass(wd_course *course, const wd_vertex *vertex, wd_report *report)
{
    if (!wd_has_path(course)) return;
    course->cursor = vertex->next;
    report->passed += vertex->points;
}

/// Bounds the work on a loop so small that it could be lapped without end in one tick.
static inline bool wd_passed_enough(const wd_course *course, const wd_report *report)
{
    return report->passed > 1024 && report->passed > 2 * course->to.path->count;
}

/// The portal that leads to one of the points ahead, or 0.
static inline wend_portal_id wd_hop_ahead(const wd_course *course, uint32_t ahead)
{
    return course->mode == WD_ONCE ? wd_hop_to(course->to.path, (size_t)course->cursor + ahead) : 0;
}
/// Whether it next comes to rest at a portal.
static inline bool wd_heads_for_portal(const wd_course *course)
{
    return course->mode == WD_ONCE && wd_hop_to(course->to.path, (size_t)course->to.last + 1);
}

/// That portal, or 0.
static inline wend_portal_id wd_next_portal(const wd_course *course)
{
    return wd_heads_for_portal(course) ? wd_hop_to(course->to.path, (size_t)course->to.last + 1) : 0;
}

/// Whether it is between two points of a route, on foot.
static inline bool wd_is_on_a_leg(const wd_course *course)
{
    return course->is_routed && course->cursor > 0 && course->cursor <= course->to.last && course->within == 0 &&
           !wd_hop_ahead(course, 0);
}

/// These two start the cache misses of a route's present leg. The second reads what the first has fetched.
static inline void wd_prefetch_leg(const wd_course *course)
{
    if (course->mode != WD_ONCE) return;
    wd_prefetch(&course->to.path->count);
    wd_prefetch(course->to.path->points + course->cursor);
}

static inline void wd_prefetch_distances(const wd_course *course)
{
    if (course->mode != WD_ONCE) return;
    const double *distances = wd_path_distances(course->to.path);
    wd_prefetch(distances + course->cursor);
    wd_prefetch(distances + course->to.path->count - 1);
}

/// Sets `last` by the cursor.
void wd_find_last(wd_course *course);
/// Sets the cursor, `last` and mode of a course whose path and `within` are set.
void wd_begin_path(wd_course *course, wend_path_mode mode);
/// The index of the point that was passed `ago` points before the cursor.
uint32_t wd_passed_index(const wd_course *course, uint32_t ago);
/// Of a course with a goal.
vec wd_end_of(const wd_course *course);
uint32_t wd_points_ahead(const wd_course *course);
vec wd_point_ahead(const wd_course *course, uint32_t ahead);
double wd_remaining_of_any(const wd_course *course, vec position);
static inline double wd_remaining(const wd_course *course, vec position)
{
    if (course->mode != WD_ONCE || course->to.path->has_hops || course->cursor >= course->to.path->count)
        return wd_remaining_of_any(course, position);
    const wend_path *path = course->to.path;
    const double *distances = wd_path_distances(path);
    return vec_distance(position, path->points[course->cursor]) +
           (distances[path->count - 1] - distances[course->cursor]);
}
