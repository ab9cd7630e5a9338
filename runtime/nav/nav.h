// Routes: what a grid keeps between searches, and the way from a finished search back to points.
#pragma once

#include "nav/hierarchy.h"
#include "nav/search.h"

/// A point of a route.
typedef struct wd_turn {
    vec point;
    double cost;           ///< Of the leg or hop that leads to it, in world units; 0 until that is known.
    wend_portal_id portal; ///< If that is a hop.
    bool is_needed;        ///< It cannot be passed by, between its present neighbours.
    uint32_t link;         ///< The one of a tail that it was copied from, or 0.
} wd_turn;

typedef struct wd_guest wd_guest;

/// None of it changes a result.
typedef struct wd_nav {
    wd_sweep_kernel *sweep_kernel;
    wd_lattice *lattices;
    uint64_t uses;
    wd_aligned sweep;
    wd_array seeds; ///< Of wd_seed: the last trip's.
    wd_search search, field;
    uint64_t field_key; ///< A digest of all that the field depends on.

    wd_array visits;          ///< A question's.
    const wd_array *attached; ///< The visits that the next are for.
    wd_array open, prospects, slots, used_slots;
    wd_guide guide;

    wd_array turns; ///< Of wd_turn: the route last traced.
    wd_array spare_turns;
    wd_array nodes;               ///< Of wd_node: a part of that.
    wd_array tails, links, chain; ///< See tails.c.
    uint32_t goal;                ///< The one that it leads to.

    wd_array guests; ///< Of wd_guest *; see guest.h.
    wd_guest *owner; ///< If it is a guest's.
} wd_nav;

/// Must come before any trip on that grid, and again if it has been edited since.
wend_status wd_nav_open(wend_grid *grid, wd_sweep_kernel *kernel);
/// NULL until it has been opened.
static inline wd_nav *wd_nav_of(const wend_grid *grid) { return grid->caches; }

/// Trips of up to this many cells try the exact search first, as do all where it can jump.
enum { WD_SHORT_TRIP = 48, WD_MOST_EXACT_WORK = 1024, WD_MOST_JUMP_WORK = 8192 };
/// How much work the exact search gets before the hierarchy takes over.
uint64_t wd_exact_allowance(const wd_trip *trip);

// Each of these leaves the route in the grid's turns, and adds to the trip's work.
/// For a trip with no lattice.
wend_status wd_trace_straight(wd_trip *trip);
/// These two give WEND_UNREACHABLE if the search has no route that is good for this trip, as after an edit.
wend_status wd_trace_nodes(wd_trip *trip, const wd_search *search);
wend_status wd_trace_visits(wd_trip *trip, const wd_array *visits, uint32_t first);
/// The same for a search that many share. What is charged to the purse, later routes need not do again.
wend_status wd_trace_shared(wd_trip *trip, wd_array *visits, uint32_t first, wd_purse *purse);
void wd_free_tails(wend_grid *grid);
/// A digest of all that the walls, costs and portals are to this trip.
uint64_t wd_ground_digest(const wd_trip *trip);
/// The hierarchy's detours weigh most in a short route. If the one last traced is short, this tries for an exact one.
wend_status wd_polish_route(wd_trip *trip);
/// forwards.c. It gives WEND_UNREACHABLE at a limit, and once a portal might be better.
wend_status wd_search_forwards(wd_trip *trip, wd_search_limits limits);
/// mend.c: the trip's old route, through those points and no portal, with a short way round what blocks it. That costs
/// `excess` more. It needs no wd_find_ends, gives WEND_UNREACHABLE if there is none, and sets only some turns' costs.
wend_status wd_mend_route(wd_trip *trip, const vec *points, size_t count, double *excess);
/// Does all of the search in one go. Without `is_fast`, it is exact.
wend_status wd_find_route(wd_trip *trip, bool is_fast, double max_cost);

typedef enum wd_finish_kind {
    WD_UNSMOOTHED,
    WD_SMOOTHED, ///< Without the turns that the disc can pass by at no more cost.
    WD_TO_WALK,  ///< The same, but it keeps all the room that the lattice promises.
} wd_finish_kind;

/// Ends the route where it first is in range, and smooths it.
void wd_finish_route(wd_trip *trip, wd_finish_kind kind);
double wd_route_total(const wend_grid *grid);
/// Of the turns from `first` on.
wend_status wd_make_route_path(const wend_grid *grid, size_t first, const wend_allocator *allocator, wend_path **out);
