#include "motion/course.h"

static vec goal_of(const wd_order *order) { return order->path->points[order->path->count - 1]; }

void wd_begin_course(wd_order *order, wend_path_mode mode)
{
    order->mode = mode != WEND_ONCE && wend_path_length(order->path) == 0 ? WD_PARKED : (uint8_t)mode;
    order->cursor = 0;
    order->last = wd_repeats(order) ? UINT32_MAX : order->path->count - 1;
    if (mode != WEND_ONCE) order->within = 0;
    if (wd_repeats(order)) return;
    vec goal = goal_of(order);
    double within = wd_aim_within(goal, order->within);
    while (order->last > 0 && vec_distance(order->path->points[order->last - 1], goal) <= within) order->last--;
}

vec wd_entry_point(vec outside, vec inside, vec centre, double radius)
{
    double length = vec_distance(outside, inside);
    vec back = vec_div(vec_sub(outside, inside), length), from_centre = vec_sub(inside, centre);
    double along = vec_dot(from_centre, back), across = vec_cross(from_centre, back);
    double retreat = sqrt(greater(0, radius * radius - across * across)) - along;
    return vec_add_scaled(inside, back, clamp(retreat, 0, length));
}

wd_vertex wd_last_vertex(const wd_order *order, uint32_t cursor)
{
    const wend_path *path = order->path;
    wd_vertex vertex = {goal_of(order), order->within, path->count - cursor, path->count, true};
    if (order->within == 0 || order->last == 0) return vertex;
    double within = wd_aim_within(vertex.point, order->within);
    vertex.point = wd_entry_point(path->points[order->last - 1], path->points[order->last], vertex.point, within);
    vertex.within = 0;
    return vertex;
}

uint32_t wd_passed_index(const wd_order *order, uint32_t ago)
{
    if (!wd_repeats(order)) return order->cursor - ago;
    uint32_t period = wd_period(order);
    return wd_index_at(order, (order->cursor + period - ago % period) % period);
}

static bool is_returning(const wd_order *order)
{
    return order->mode == WEND_PINGPONG && order->cursor >= order->path->count;
}

uint32_t wd_points_ahead(const wd_order *order)
{
    if (!wd_has_path(order)) return wd_has_goal(order);
    return is_returning(order) ? wd_index_at(order, order->cursor) + 1 : order->path->count - order->cursor;
}

vec wd_point_ahead(const wd_order *order, uint32_t ahead)
{
    return wd_has_path(order) ? order->path->points[wd_index_at(order, order->cursor + ahead)] : order->target;
}

double wd_remaining(const wd_order *order, vec position)
{
    if (wd_points_ahead(order) == 0) return 0;
    double to_next = vec_distance(position, wd_point_ahead(order, 0));
    if (!wd_has_path(order)) return to_next;
    double behind = wd_path_distances(order->path)[wd_index_at(order, order->cursor)];
    return to_next + (is_returning(order) ? behind : wend_path_length(order->path) - behind);
}
