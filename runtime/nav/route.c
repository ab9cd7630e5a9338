#include "base/status.h"
#include "terrain/sweep.h"
#include "nav/nav.h"

#include <stdlib.h>

// The nearest node that the disc can go straight to. One in a nook that is too small for its square looks further.
static wd_node node_near(const wd_lattice *lattice, vec point, double radius)
{
    const wd_cells *cells = lattice->cells;
    vec at = vec_sub(wd_to_cells(cells, point), (vec){0.5 * (lattice->size - 1), 0.5 * (lattice->size - 1)});
    int home_x = wd_cell_within(at.x, cells->width), home_y = wd_cell_within(at.y, cells->height);
    if (lattice->size == 1) return wd_is_open(lattice, home_x, home_y) ? wd_node_at(home_x, home_y) : WD_NO_NODE;
    wd_box box = wd_box_around(&lattice->blocked, at, at, 1 + 0.25 * lattice->size);
    wd_node best = WD_NO_NODE;
    double least = INFINITY;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            if (!wd_is_open(lattice, x, y)) continue;
            vec there = wd_node_point(lattice, wd_node_at(x, y));
            if (vec_distance(there, point) >= least || !wd_is_clear(cells, point, there, radius)) continue;
            least = vec_distance(there, point);
            best = wd_node_at(x, y);
        }
    }
    return best;
}

static bool is_connected(const wd_ends *ends, wd_node node)
{
    return node != WD_NO_NODE && wd_region_of(ends->lattice, node) == wd_region_of(ends->lattice, ends->start);
}

// For a goal that cannot be stood on: the connected node within reach of it that is nearest, ties going to the near
// side.
static wd_node node_within(const wd_ends *ends, double within)
{
    const wd_lattice *lattice = ends->lattice;
    vec at = wd_to_cells(lattice->cells, ends->to);
    wd_box box = wd_box_around(&lattice->blocked, at, at, within * lattice->cells->per_cell + lattice->size);
    wd_node best = WD_NO_NODE;
    double least = INFINITY;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            if (!wd_is_open(lattice, x, y) || !is_connected(ends, wd_node_at(x, y))) continue;
            vec there = wd_node_point(lattice, wd_node_at(x, y));
            double distance = vec_distance(there, ends->to), score = distance + 0.5 * vec_distance(there, ends->from);
            if (distance > within || score >= least) continue;
            least = score;
            best = wd_node_at(x, y);
        }
    }
    return best;
}

static bool is_straight_best(const wd_cells *cells, vec from, vec to, double radius)
{
    return wd_is_plain(cells, from, to, radius) ||
           (wd_is_clear(cells, from, to, radius) && wd_share_of_cost(cells, from, to, 1) == 1);
}

static wend_status find_nodes(wend_grid *grid, double radius, double within, wd_ends *ends)
{
    const wd_cells *cells = &grid->cells;
    vec from = ends->from, to = ends->to;
    int size = wd_lattice_size(cells, radius);
    if (size == 0) return WEND_UNREACHABLE;
    wd_lattice *lattice;
    WD_TRY(wd_lattice_get(grid, size, &lattice));
    ends->lattice = lattice;
    ends->start = node_near(lattice, from, radius);
    if (ends->start == WD_NO_NODE) return WEND_UNREACHABLE;

    // A point on the edge of a free cell is in that cell, and fits there.
    if (radius == 0 || wd_is_clear(cells, to, to, radius)) ends->goal = node_near(lattice, to, radius);
    if (is_connected(ends, ends->goal)) return WEND_OK;
    if (within == 0) return WEND_UNREACHABLE;
    ends->goal = node_within(ends, within);
    if (ends->goal != WD_NO_NODE) {
        ends->to = wd_node_point(lattice, ends->goal);
        return WEND_OK;
    }
    if (!wd_find_room(cells, &ends->to, radius) || vec_distance(ends->to, to) > within) return WEND_UNREACHABLE;
    ends->goal = node_near(lattice, ends->to, radius);
    return is_connected(ends, ends->goal) ? WEND_OK : WEND_UNREACHABLE;
}

wend_status wd_find_ends(wend_grid *grid, vec from, vec to, double radius, double within, bool straight_is_fine,
                         wd_ends *ends)
{
    const wd_ends straight = {from, to, WD_NO_NODE, WD_NO_NODE, NULL};
    *ends = straight;
    WD_TRY(wd_nav_open(grid));
    if (straight_is_fine && is_straight_best(&grid->cells, from, to, radius)) return WEND_OK;
    wend_status status = find_nodes(grid, radius, within, ends);
    if (status != WEND_UNREACHABLE || !wd_is_clear(&grid->cells, from, to, radius)) return status;
    *ends = straight; // A disc gets through some gaps that its square does not.
    return WEND_OK;
}

// Repeats, and points on a straight line, add nothing.
static wend_status add_point(wend_grid *grid, vec point)
{
    wd_array *list = &wd_nav_of(grid)->points;
    WD_TRY(wd_array_reserve(&grid->heap, list, sizeof(vec), 1));
    vec *points = list->items;
    double tiny = 4 * grid->cells.tolerance * grid->cells.cell;
    if (list->count > 0 && vec_equal(points[list->count - 1], point)) return WEND_OK;
    if (list->count > 1) {
        vec in = vec_sub(points[list->count - 1], points[list->count - 2]),
            out = vec_sub(point, points[list->count - 1]);
        if (fabs(vec_cross(in, out)) <= tiny * (fabs(in.x + out.x) + fabs(in.y + out.y)) && vec_dot(in, out) > 0)
            list->count--;
    }
    points[list->count++] = point;
    return WEND_OK;
}

// From a jump point back to its parent, the way runs straight and then diagonally.
static wd_node elbow_between(wd_node node, wd_node parent)
{
    int dx = wd_node_x(node) - wd_node_x(parent), dy = wd_node_y(node) - wd_node_y(parent);
    int diagonal = abs(dx) < abs(dy) ? abs(dx) : abs(dy);
    return wd_node_at(wd_node_x(parent) + wd_sign(dx) * diagonal, wd_node_y(parent) + wd_sign(dy) * diagonal);
}

wend_status wd_trace_route(wend_grid *grid, const wd_search *search, const wd_ends *ends, uint64_t *work)
{
    wd_nav_of(grid)->points.count = 0;
    WD_TRY(add_point(grid, ends->from));
    uint64_t steps = 0;
    for (wd_node node = ends->start; ends->lattice;) {
        WD_TRY(add_point(grid, wd_node_point(ends->lattice, node)));
        if (node == ends->goal) break;
        wd_node next = wd_search_next_turn(search, node, &steps);
        WD_TRY(add_point(grid, wd_node_point(ends->lattice, elbow_between(node, next))));
        node = next;
    }
    *work += steps / 16 + 3 * wd_nav_of(grid)->points.count;
    return add_point(grid, ends->to);
}

void wd_smooth_route(wend_grid *grid, double radius)
{
    const wd_cells *cells = &grid->cells;
    wd_array *list = &wd_nav_of(grid)->points;
    vec *points = list->items;
    bool weighs = cells->slow_count > 0;
    size_t kept = 1;
    double cost_so_far = weighs && list->count > 1 ? wd_line_cost(cells, points[0], points[1]) : 0;
    for (size_t at = 1; at + 1 < list->count; at++) {
        vec anchor = points[kept - 1], next = points[at + 1];
        double onwards = weighs ? wd_line_cost(cells, points[at], next) : 0;
        bool can_skip = wd_is_clear(cells, anchor, next, radius);
        double direct = weighs && can_skip ? wd_line_cost(cells, anchor, next) : 0;
        can_skip = can_skip && direct <= (cost_so_far + onwards) * (1 + 1e-12);
        if (!can_skip) points[kept++] = points[at];
        cost_so_far = can_skip ? direct : onwards;
    }
    if (list->count > 1) points[kept++] = points[list->count - 1];
    list->count = kept;
}

static wend_status check_query(vec from, vec to, double radius, const void *out)
{
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(check_point(from));
    WD_TRY(check_point(to));
    return in_range(radius, 0, WEND_MAX_COORDINATE) ? WEND_OK : WEND_BAD_RADIUS;
}

static wend_status ends_of_query(wend_grid *grid, vec from, vec to, double radius, bool straight_is_fine, wd_ends *ends)
{
    if (radius > 0 && !wd_is_clear(&grid->cells, from, from, radius)) return WEND_UNREACHABLE;
    return wd_find_ends(grid, from, to, radius, 0, straight_is_fine, ends);
}

wend_status wend_grid_reachable(wend_grid *grid, wend_point from, wend_point to, double radius, bool *out)
{
    WD_TRY(check_query(from, to, radius, out));
    wd_ends ends;
    wend_status status = ends_of_query(grid, from, to, radius, true, &ends);
    *out = status == WEND_OK;
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}

wend_status wend_grid_find_path(wend_grid *grid, wend_point from, wend_point to, double radius, bool smooth,
                                wend_path **out)
{
    WD_TRY(check_query(from, to, radius, out));
    *out = NULL;
    wd_ends ends;
    WD_TRY(ends_of_query(grid, from, to, radius, smooth, &ends));
    wd_search *search = &wd_nav_of(grid)->query;
    if (ends.lattice) {
        WD_TRY(wd_search_begin(search, grid, ends.lattice, (wd_question){ends.goal, ends.start, ends.lattice->size}));
        WD_TRY(wd_search_run(search, ends.lattice, ends.start, UINT64_MAX));
    }
    uint64_t work = 0;
    WD_TRY(wd_trace_route(grid, search, &ends, &work));
    wd_search_trim(search);
    if (smooth) wd_smooth_route(grid, radius);
    return wend_path_create(wd_nav_of(grid)->points.items, wd_nav_of(grid)->points.count, &grid->heap.allocator, out,
                            NULL);
}
