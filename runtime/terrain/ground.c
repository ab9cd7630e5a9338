// The costs of the cells along a line.
#include "terrain/sweep.h"

typedef struct axis_walk {
    int cell, sign, count;
    double next, pace; ///< The share of the line at the next edge, and between edges.
} axis_walk;

typedef struct line_walk {
    axis_walk x, y;
} line_walk;

static axis_walk begin_axis(double from, double to, int count)
{
    int cell = (int)clamp(from, 0, count - 1), sign = to > from ? 1 : -1;
    if (from == to) return (axis_walk){cell, 0, count, INFINITY, 0};
    double pace = 1 / fabs(to - from);
    return (axis_walk){cell, sign, count, fabs(cell + (sign > 0) - from) * pace, pace};
}

static line_walk begin_walk(const wd_cells *cells, vec a, vec b)
{
    a = wd_to_cells(cells, a);
    b = wd_to_cells(cells, b);
    return (line_walk){begin_axis(a.x, b.x, cells->width), begin_axis(a.y, b.y, cells->height)};
}

// Leaves the cell, and returns the share of the line at which it does; 1 at the end or at the grid's edge.
static double walk_on(line_walk *walk)
{
    axis_walk *axis = walk->x.next < walk->y.next ? &walk->x : &walk->y;
    double share = axis->next;
    axis->cell += axis->sign;
    axis->next += axis->pace;
    return share < 1 && axis->cell >= 0 && axis->cell < axis->count ? share : 1;
}

double wd_line_cost(const wd_cells *cells, vec a, vec b)
{
    double mean = 0;
    line_walk walk = begin_walk(cells, a, b);
    for (double share = 0; share < 1;) {
        double cost = wd_ground_cost(cells, walk.x.cell, walk.y.cell), next = walk_on(&walk);
        mean += cost * (next - share);
        share = next;
    }
    return mean * vec_distance(a, b);
}

double wd_share_of_cost(const wd_cells *cells, vec a, vec b, double cost)
{
    if (cells->slow_count == 0) return cost == 1;
    line_walk walk = begin_walk(cells, a, b);
    double share = 0;
    while (share < 1 && wd_ground_cost(cells, walk.x.cell, walk.y.cell) == cost) share = walk_on(&walk);
    return share;
}
