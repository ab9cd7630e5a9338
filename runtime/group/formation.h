// Formations: laying out slots, fitting them to the walls, and matching members to them.
#pragma once

#include "base/heap.h"
#include "base/vec.h"
#include "wend/formation.h"
#include "terrain/grid.h"

typedef struct wd_disc {
    vec position;
    double radius;
    const wd_cells *cells; ///< As its class sees them.
} wd_disc;

/// `grid` may be NULL, and else its caches must be open. The goal and `def` have been checked.
wend_status wd_form_up(wd_heap *heap, wend_grid *grid, const wd_disc *members, size_t count, vec goal,
                       const wend_formation_def *def, vec *slots);

/// A goal in a wall moves to the nearest free spot, or if the member cannot get there, to the nearest that it can.
wend_status wd_fit_goal(wend_grid *grid, const wd_disc *member, double radius, vec *point);
static inline bool wd_has_ranks(const wend_formation_def *def)
{
    return def->formation == WEND_FORMATION_LINE || def->formation == WEND_FORMATION_BOX;
}
/// For members of which the largest has that radius.
double wd_spacing_of(const wend_formation_def *def, double radius);
/// Negative if the first has less room than the second: more walls, or else a larger radius.
int wd_compare_room(const wd_disc *a, const wd_disc *b);

/// Points that can be looked up by place.
typedef struct wd_spots {
    wd_array points;  ///< Of vec, in the order added.
    wd_array links;   ///< Of uint32_t: for each point, the one before it in its bucket, from 1.
    wd_array buckets; ///< Of uint32_t: the last point of each, from 1. A power of two of them.
    vec origin;
    double cell;
} wd_spots;

/// The ground round a goal, and the slots taken on it so far.
typedef struct wd_site {
    wd_heap *heap;
    wend_grid *grid;
    const wd_cells *cells;
    vec goal;
    double spacing;
    wd_spots slots;
    wend_status status; ///< The first failure. After one, nothing more is taken.
} wd_site;

wd_site wd_site_make(wd_heap *heap, wend_grid *grid, const wd_cells *cells, vec goal, double spacing);
void wd_site_free(wd_site *site);
/// Takes the slot if the disc can walk straight there from the goal, or from a slot next to it.
bool wd_site_take(wd_site *site, vec slot, double radius);
/// Takes the free spots that are the shortest walk from the goal, and then the goal, until it has `count` slots.
void wd_site_fill(wd_site *site, size_t count, double radius);

/// A point and whose it is, for sorting.
typedef struct wd_mark {
    vec point;
    double key;
    size_t index;
} wd_mark;

/// By key and then index, so that any C library gives the same order.
void wd_sort_marks(wd_mark *marks, size_t count);
/// Moves the mark of each member that has walls between it and the goal to where it would stand, were its way straight.
wend_status wd_unfold_approaches(wd_heap *heap, wend_grid *grid, const wd_disc *members, vec goal, wd_mark *marks,
                                 size_t count);
/// Reorders both lists so that members[i] goes to slots[i], with a low sum of squared distances.
void wd_match_marks(wd_mark *members, wd_mark *slots, size_t count, vec forward);
