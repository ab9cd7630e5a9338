// A trip: who goes, from where, and the nodes at which a route may start and end.
#pragma once

#include "nav/lattice.h"
#include "terrain/sweep.h"
#include "wend/route.h"

/// Snapshots store these values.
typedef enum wd_ending {
    WD_WITHIN_GOAL, ///< On the goal, or within a distance of it.
    WD_BESIDE_AREA,
    WD_BEYOND_GOAL, ///< That far from it, or as far as can be. Such a trip uses no portal.
} wd_ending;

/// A node at which a route may end. Searches run backwards, and so start from these.
typedef struct wd_seed {
    wd_node node;
    uint32_t goal;
    double cost; ///< In cells, from the node to the point at which the route ends.
    vec end;
} wd_seed;

typedef struct wd_flows wd_flows;

typedef struct wd_trip {
    wend_grid *grid;
    const wd_cells *cells;
    vec from;
    double radius;
    const vec *goals; ///< Any of them will do.
    size_t goal_count;
    wd_ending ending;
    double within;
    wd_box area;     ///< Of cells. If it is empty, each goal's own cell.
    bool is_partial; ///< With no route, the nearest spot that can be reached will do.

    const wd_flows *flows; ///< Set while a route is being fitted to traffic.

    // What wd_find_ends finds.
    wd_lattice *lattice; ///< NULL if the route is a straight line,
    wd_seed straight;    ///< to this end.
    wd_node start;
    wd_reach reach;
    bool has_own_seeds; ///< They depend on where it starts, so that no other trip could share its search.
    bool falls_short;   ///< The route is partial.
    uint64_t work;      ///< What all that has been done for it took, in search nodes.
} wd_trip;

/// Lists the seeds in the grid's caches, of which some may be out of reach, or gives WEND_UNREACHABLE. With
/// `straight_is_fine`, it first tries the straight line.
wend_status wd_find_ends(wd_trip *trip, bool straight_is_fine);
void wd_drop_far_seeds(const wd_trip *trip);
/// The 8-way distance from the start to the nearest seed, in cells.
double wd_distance_to_seeds(const wd_trip *trip);
/// Whether a disc that stands there is beside the area, with no wall between.
bool wd_is_beside(const wd_cells *cells, wd_box area, wd_box square);
/// Whether a route that can be walked joins two points.
wend_status wd_has_route(wend_grid *grid, const wd_cells *cells, vec from, vec to, double radius, bool *out);
/// Moves a point to the nearest spot that a disc can get to from another, if it can stand on that.
wend_status wd_move_into_reach(wend_grid *grid, const wd_cells *cells, vec from, vec *point, double radius);

static inline wd_box wd_box_of(wend_cell_box box)
{
    return box.width > 0 ? (wd_box){box.i, box.j, box.i + box.width - 1, box.j + box.height - 1} : WD_EMPTY_BOX;
}
/// The cells that a goal is touched at.
static inline wd_box wd_area_at(const wd_cells *cells, wd_box area, vec goal)
{
    vec at = wd_to_cells(cells, goal);
    int x = (int)floor(clamp(at.x, -INT16_MAX, INT16_MAX)), y = (int)floor(clamp(at.y, -INT16_MAX, INT16_MAX));
    return wd_box_is_empty(area) ? (wd_box){x, y, x, y} : area;
}

/// A lower bound on the cost, in cells, from a box of starts to any node. It keeps to the triangle inequality.
typedef struct wd_guide {
    wd_box starts, exits;
    double least;      ///< Of a cell.
    double to_an_exit; ///< Infinite without portals.
} wd_guide;

wd_guide wd_make_guide(const wd_trip *trip, wd_box starts);
static inline double wd_estimate(const wd_guide *guide, int x, int y)
{
    double direct = guide->least * wd_octile_to_box(guide->starts, x, y);
    if (direct <= guide->to_an_exit) return direct;
    return lesser(direct, guide->to_an_exit + guide->least * wd_octile_to_box(guide->exits, x, y));
}
static inline bool wd_uses_portals(const wd_trip *trip)
{
    return trip->ending != WD_BEYOND_GOAL && trip->lattice->arcs.count > 0;
}

/// flow.c: what the trip's flows add to the cost of a line. It stops counting above `most`.
double wd_line_surcharge(const wd_trip *trip, vec a, vec b, double most);

/// What the search counts for a line between nodes, in world units. Those of an even size lie on the corners of cells,
/// and each stands for the cell that starts there.
static inline double wd_leg_cost(const wd_trip *trip, vec a, vec b)
{
    double shift = trip->lattice && trip->lattice->size % 2 == 0 ? 0.5 * trip->cells->cell : 0;
    return wd_line_cost(trip->cells, vec_add(a, (vec){shift, shift}), vec_add(b, (vec){shift, shift}));
}

/// A lower bound on the distance walked between two points, in world units, for a class that may use portals.
double wd_least_walk(const wend_grid *grid, const wd_cells *cells, vec from, vec to);
