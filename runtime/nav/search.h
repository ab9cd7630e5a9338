// The exact search: best first, node by node, from the seeds backwards. It uses jump points where all ground costs the
// same, and A* elsewhere. It runs in one go, to its end or to a limit on its work.
#pragma once

#include "nav/trip.h"

/// The records of one tile's nodes, made when the search first gets there.
typedef struct wd_page {
    uint64_t closed[4], hopped[4]; ///< The second: its parent lies through a portal.
    uint64_t seen[4]; ///< Jumps reach few of the nodes, so only those have a cost. Else the others' is infinite.
    double cost[WD_TILE * WD_TILE];
    wd_node parent[WD_TILE * WD_TILE]; ///< A seed is its own.
    float ground[WD_TILE * WD_TILE];   ///< Half its cost, or 0 if it is blocked. Jumps do without.
    size_t tile;
} wd_page;

typedef struct wd_open {
    uint64_t key;
    wd_node node;
} wd_open;

enum { WD_NEAR_GOALS = 4 };

/// The guide of a search that runs forwards, from one start to any of many goals.
typedef struct wd_lookout {
    wd_box start, goals[WD_NEAR_GOALS]; ///< The seeds of the nearest.
    double distances[WD_NEAR_GOALS];
    double others; ///< How far off the rest are, at least.
} wd_lookout;

static inline double wd_distance_to_goals(const wd_lookout *lookout, int x, int y)
{
    double least = greater(0, lookout->others - wd_octile_to_box(lookout->start, x, y));
    for (int i = 0; i < WD_NEAR_GOALS; i++) least = lesser(least, wd_octile_to_box(lookout->goals[i], x, y));
    return least;
}

typedef struct wd_search {
    const wd_lattice *lattice;
    wd_guide guide;
    const wd_lookout *lookout; ///< NULL unless it runs forwards.
    wd_node start;             ///< WD_NO_NODE for a field, which any number of agents share.
    double radius;
    uint64_t work;
    bool jumps, hops, failed;
    wd_heap *heap;
    wd_array page_of_tile; ///< Of uint32_t, from 1.
    wd_array pages, open;
} wd_search;

typedef struct wd_search_limits {
    uint64_t work;
    double cost; ///< In cells.
} wd_search_limits;

static inline bool wd_can_jump(const wd_trip *trip)
{
    return trip->cells->routes.unusual == 0 && !wd_uses_portals(trip);
}

/// Goes on until the trip's start is closed. With `field`, it goes on beyond that, towards that box of starts.
wend_status wd_search_nodes(wd_search *search, const wd_trip *trip, const wd_box *field, wd_search_limits limits);
/// The steps of that: begins with nothing to do, and closes one node at a time, or gives WD_NO_NODE at a limit.
wend_status wd_search_begin(wd_search *search, const wd_trip *trip, const wd_box *field);
wd_node wd_search_close_next(wd_search *search, wd_search_limits limits, double *cost);
bool wd_search_has_closed(const wd_search *search, wd_node node);
/// From a closed node: the next at which the way to a seed turns, or itself if it is one. Adds up the steps to that.
wd_node wd_search_next_turn(const wd_search *search, wd_node node, bool *is_hop, uint64_t *steps);
/// Gives back its memory if that is a lot.
void wd_search_trim(wd_search *search);
void wd_search_free(wd_heap *heap, wd_search *search);

/// Offers a way to a node.
void wd_search_reach(wd_search *search, int x, int y, double cost, wd_node parent);
/// Reaches the jump points that follow from a node, and returns the work that took.
unsigned wd_jump_from(wd_search *search, wd_node node, wd_node parent, double cost);

static inline int wd_sign(int value) { return (value > 0) - (value < 0); }

static inline bool wd_can_step(const wd_lattice *lattice, int x, int y, int dx, int dy)
{
    return wd_is_open(lattice, x + dx, y + dy) && wd_is_open(lattice, x + dx, y) && wd_is_open(lattice, x, y + dy);
}
