#include "motion/course.h"

vec wd_end_of(const wd_course *course)
{
    return wd_has_path(course) ? course->to.path->points[course->to.path->count - 1] : course->to.point;
}

void wd_begin_path(wd_course *course, wend_path_mode mode)
{
    course->mode = mode != WEND_ONCE && wend_path_length(course->to.path) == 0 ? WD_PARKED : (uint8_t)(WD_ONCE + mode);
    course->cursor = 0;
    if (mode != WEND_ONCE) course->within = 0;
    wd_find_last(course);
}

void wd_find_last(wd_course *course)
{
    const wend_path *path = course->to.path;
    course->to.last = wd_repeats(course) ? UINT32_MAX : path->count - 1;
    if (wd_repeats(course)) return;
    for (uint32_t at = course->cursor; path->has_hops && at < path->count; at++) {
        if (!wd_hop_to(path, at)) continue;
        course->to.last = at - 1;
        return;
    }
    vec goal = wd_end_of(course);
    double within = wd_aim_within(goal, course->within);
    while (course->to.last > 0 && !path->has_hops && vec_distance(path->points[course->to.last - 1], goal) <= within)
        course->to.last--;
}

wd_vertex wd_last_vertex(const wd_course *course, uint32_t cursor)
{
    const wend_path *path = course->to.path;
    uint32_t last = course->to.last;
    if (wd_heads_for_portal(course)) return (wd_vertex){path->points[last], 0, last + 1 - cursor, last + 1, true};
    wd_vertex vertex = {wd_end_of(course), course->within, path->count - cursor, path->count, true};
    if (course->within == 0 || course->to.last == 0) return vertex;
    double within = wd_aim_within(vertex.point, course->within);
    vertex.point =
        wd_entry_point(path->points[course->to.last - 1], path->points[course->to.last], vertex.point, within);
    vertex.within = 0;
    return vertex;
}

uint32_t wd_passed_index(const wd_course *course, uint32_t ago)
{
    if (!wd_repeats(course)) return course->cursor - ago;
    uint32_t period = wd_period(course);
    return wd_index_at(course, (course->cursor + period - ago % period) % period);
}

static bool is_returning(const wd_course *course)
{
    return course->mode == WD_PINGPONG && course->cursor >= course->to.path->count;
}

uint32_t wd_points_ahead(const wd_course *course)
{
    if (!wd_has_path(course)) return wd_has_goal(course);
    return is_returning(course) ? wd_index_at(course, course->cursor) + 1 : course->to.path->count - course->cursor;
}

vec wd_point_ahead(const wd_course *course, uint32_t ahead)
{
    return wd_has_path(course) ? course->to.path->points[wd_index_at(course, course->cursor + ahead)]
                               : course->to.point;
}

double wd_remaining_of_any(const wd_course *course, vec position)
{
    if (wd_points_ahead(course) == 0) return 0;
    double to_next = vec_distance(position, wd_hop_ahead(course, 0) ? course->to.path->points[course->cursor - 1]
                                                                    : wd_point_ahead(course, 0));
    if (!wd_has_path(course)) return to_next;
    double behind = wd_path_distances(course->to.path)[wd_index_at(course, course->cursor)];
    return to_next + (is_returning(course) ? behind : wend_path_length(course->to.path) - behind);
}
