// The costs of the cells along a line.
#include "terrain/sweep.h"

typedef struct axis_walk {
    int cell, sign, count;
    double next, pace; ///< The share of the line at the next edge, and between edges.
} axis_walk;

typedef struct line_walk {
    axis_walk x, y;
} line_walk;

static inline axis_walk begin_axis(double from, double to, int count)
{
    int cell = (int)clamp(from, 0, count - 1), sign = to > from ? 1 : -1;
    if (from == to) return (axis_walk){cell, 0, count, INFINITY, 0};
    double pace = 1 / fabs(to - from);
    return (axis_walk){cell, sign, count, fabs(cell + (sign > 0) - from) * pace, pace};
}

static inline line_walk begin_walk(const wd_cells *cells, vec a, vec b)
{
    a = wd_to_cells(cells, a);
    b = wd_to_cells(cells, b);
    return (line_walk){begin_axis(a.x, b.x, cells->width), begin_axis(a.y, b.y, cells->height)};
}

static inline double pass_edge(axis_walk *axis)
{
    double share = axis->next;
    axis->cell += axis->sign;
    axis->next += axis->pace;
    return share < 1 && (unsigned)axis->cell < (unsigned)axis->count ? share : 1;
}

// Leaves the cell, and returns the share of the line at which it does; 1 at the end or at the grid's edge.
static inline double walk_on(line_walk *walk)
{
    return walk->x.next < walk->y.next ? pass_edge(&walk->x) : pass_edge(&walk->y);
}

// Whether every free cell near the line costs 1. Quick, and may say no when that is so.
static bool is_even(const wd_cells *cells, vec a, vec b)
{
    wd_box box = wd_box_around(&cells->walls, wd_to_cells(cells, a), wd_to_cells(cells, b), 0);
    return !wd_is_marked(&cells->uneven, wd_box_overlap(wd_box_widened(box, 1), wd_whole_box(&cells->walls)));
}

// The length of the line, with each part times `cost`, in which x and y are its cell.
#define RETURN_SUM_ALONG(cost)                                                                                         \
    double mean = 0;                                                                                                   \
    line_walk walk = begin_walk(cells, a, b);                                                                          \
    for (double share = 0; share < 1;) {                                                                               \
        int x = walk.x.cell, y = walk.y.cell;                                                                          \
        double here = (cost), next = walk_on(&walk);                                                                   \
        mean += (here < INFINITY ? here : 1) * (next - share);                                                         \
        share = next;                                                                                                  \
    }                                                                                                                  \
    return mean * vec_distance(a, b)

double wd_line_cost(const wd_cells *cells, vec a, vec b)
{
    if (cells->routes.unusual == 0 || is_even(cells, a, b)) return vec_distance(a, b);
    if (!cells->terrains && cells->prices[0].route == 0) {
        RETURN_SUM_ALONG(cells->costs[wd_cell_index(cells, x, y)]);
    }
    RETURN_SUM_ALONG(wd_route_cost(cells, wd_cell_index(cells, x, y)));
}

double wd_line_cost_before(const wd_past *past, vec a, vec b)
{
    const wd_cells *cells = &past->grid->cells;
    RETURN_SUM_ALONG(wd_price_before(past, x, y).route);
}

double wd_blocked_line_cost(const wd_cells *cells, vec a, vec b)
{
    double last = cells->routes.least;
    RETURN_SUM_ALONG(last = wd_bit(&cells->walls, x, y) ? last : wd_route_cost(cells, wd_cell_index(cells, x, y)));
}

double wd_line_effort(const wd_cells *cells, vec a, vec b)
{
    if (cells->speeds.unusual == 0 || is_even(cells, a, b)) return vec_distance(a, b);
    RETURN_SUM_ALONG(wd_price_at(cells, x, y).speed);
}

double wd_share_of_cost(const wd_cells *cells, vec a, vec b, double cost)
{
    if (cells->speeds.unusual == 0 || is_even(cells, a, b)) return cost == 1;
    line_walk walk = begin_walk(cells, a, b);
    double share = 0;
    while (share < 1 && wd_ground_cost(cells, walk.x.cell, walk.y.cell) == cost) share = walk_on(&walk);
    return share;
}

double wd_least_cost_along(const wd_cells *cells, vec a, vec b)
{
    double least = INFINITY;
    line_walk walk = begin_walk(cells, a, b);
    do least = lesser(least, wd_ground_cost(cells, walk.x.cell, walk.y.cell));
    while (walk_on(&walk) < 1);
    return least;
}

bool wd_is_line_as_cheap(const wd_cells *cells, vec a, vec b, double route_cost)
{
    if (cells->routes.unusual == 0 || is_even(cells, a, b)) return route_cost >= 1;
    line_walk walk = begin_walk(cells, a, b);
    double share = 0;
    while (share < 1) {
        double cost = wd_route_cost(cells, wd_cell_index(cells, walk.x.cell, walk.y.cell)), next = walk_on(&walk);
        if (cost > route_cost && cost < INFINITY && next > share) return false;
        share = next;
    }
    return true;
}
