// Routes: from points to nodes, and from a finished search back to points.
#pragma once

#include "nav/search.h"

enum { WD_MOST_LATTICES = 8 };

/// What a grid keeps between searches. None of it changes a result.
typedef struct wd_nav {
    wd_lattice lattices[WD_MOST_LATTICES];
    uint64_t uses;
    wd_search query, planner; ///< For the caller's searches, and for the world's.
    wd_array points;          ///< Of vec: the route last traced.
} wd_nav;

wend_status wd_nav_open(wend_grid *grid);
/// NULL until it has been opened.
static inline wd_nav *wd_nav_of(const wend_grid *grid) { return grid->caches; }

/// The two ends of a route.
typedef struct wd_ends {
    vec from, to;
    wd_node start, goal;
    const wd_lattice *lattice; ///< NULL if the straight line is the route.
} wd_ends;

/// Finds the nodes for a disc that goes from `from` to within `within` of `to`, or gives WEND_UNREACHABLE. With
/// `straight_is_fine`, it first tries the straight line.
wend_status wd_find_ends(wend_grid *grid, vec from, vec to, double radius, double within, bool straight_is_fine,
                         wd_ends *ends);
/// Puts the route in the grid's `points`, and adds what that took to `work`. The start must be closed.
wend_status wd_trace_route(wend_grid *grid, const wd_search *search, const wd_ends *ends, uint64_t *work);
/// Drops the points that a disc of this radius can pass by at no more cost.
void wd_smooth_route(wend_grid *grid, double radius);
