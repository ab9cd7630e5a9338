// What lies ahead on an agent's route.
#include "route/inside.h"

static bool is_hop_open(const wd_body *body, wend_portal_id id, vec from, vec to)
{
    const wd_cells *cells = body->cells;
    const wd_portal *portal = wd_find_portal(&body->store->grid->rules, id);
    if (!portal || !wd_admits(portal, cells->class_number) || !wd_is_clear(cells, to, to, *body->radius)) return false;
    vec first = wd_cell_centre(cells, portal->i0, portal->j0), second = wd_cell_centre(cells, portal->i1, portal->j1);
    return (vec_equal(from, first) && vec_equal(to, second)) ||
           (!portal->one_way && vec_equal(from, second) && vec_equal(to, first));
}

// A route that is some way off a box cannot get there in less than that.
static uint32_t skip_far_legs(const wend_path *path, uint32_t at, vec low, vec high)
{
    enum { STRIDE = 8 };
    const double *distances = wd_path_distances(path);
    vec from = path->points[at - 1], gap = vec_greater(vec_sub(low, from), vec_sub(from, high));
    double safe = distances[at - 1] + greater(gap.x, gap.y);
    while (at + STRIDE < path->count && distances[at + STRIDE - 1] < safe) at += STRIDE;
    return at;
}

double wd_find_block(const wd_body *body, wd_box box)
{
    const wd_course *course = body->course;
    const wd_cells *cells = body->cells;
    const wend_path *path = course->to.path;
    double margin = *body->radius + cells->cell;
    vec from = wd_position(body);
    vec low = vec_sub(wd_from_cells(cells, (vec){box.x0, box.y0}), (vec){margin, margin});
    vec high = vec_add(wd_from_cells(cells, (vec){box.x1 + 1, box.y1 + 1}), (vec){margin, margin});
    for (uint32_t at = course->cursor - (wd_hop_ahead(course, 0) != 0); at < path->count; from = path->points[at++]) {
        if (at > course->cursor && !path->has_hops) from = path->points[(at = skip_far_legs(path, at, low, high)) - 1];
        vec to = path->points[at], least = vec_lesser(from, to), most = vec_greater(from, to);
        double share = 0;
        if (at >= course->cursor && wd_hop_to(path, at)) {
            if (is_hop_open(body, wd_hop_to(path, at), from, to)) continue;
        } else {
            if ((most.x < low.x) | (most.y < low.y) | (least.x > high.x) | (least.y > high.y) ||
                wd_is_clear(cells, from, to, *body->radius))
                continue;
            share = 1 - lesser(wd_first_contact(cells, from, vec_sub(to, from), *body->radius).share, 1);
        }
        return wend_path_length(path) - wd_path_distances(path)[at] + share * vec_distance(from, to) + DBL_MIN;
    }
    return 0;
}

double wd_cost_left(const wd_body *body)
{
    double cost = 0;
    vec from = wd_position(body);
    for (uint32_t ahead = 0; ahead < wd_points_ahead(body->course); ahead++) {
        vec to = wd_point_ahead(body->course, ahead);
        wend_portal_id hop = wd_hop_ahead(body->course, ahead);
        const wd_portal *portal = hop ? wd_find_portal(&body->store->grid->rules, hop) : NULL;
        cost += !hop ? wd_line_cost(body->cells, from, to) : portal ? portal->route_cost : INFINITY;
        from = to;
    }
    return cost;
}

bool wd_stands_beside(const wd_body *body, vec point)
{
    const wd_cells *cells = body->cells;
    const wd_route *route = &body->store->route[body->slot];
    int size = wd_lattice_size(cells, *body->radius);
    vec at = wd_to_cells(cells, point);
    int x = (int)clamp(at.x - 0.5 * (size - 1), 0, cells->width - size),
        y = (int)clamp(at.y - 0.5 * (size - 1), 0, cells->height - size);
    wd_box area = wd_area_at(cells, wd_box_of_corners(route->area), route->goal);
    return size > 0 && wd_box_distance(area, at) >= *body->radius * cells->per_cell - cells->tolerance &&
           wd_is_beside(cells, area, (wd_box){x, y, x + size - 1, y + size - 1});
}
