// What a tick's edits come to for one class.
#pragma once

#include "base/bounds.h"
#include "route/planner.h"

/// Cells of one tile that have got better.
typedef struct wd_opening {
    wd_box box;
    wd_bounds bounds; ///< A little more than that, in world units.
    size_t tile;
    double saving;     ///< The most that its cheaper ground saves any route, in cells.
    bool has_new_room; ///< A wall has gone.
    bool is_unbounded; ///< It may save any amount, as a portal may.
} wd_opening;

enum { WD_MOST_OPENINGS = 32 }; ///< Any more are added to the last.
enum { WD_USUAL_SIZES = 4 };

typedef struct wd_effects {
    wd_past past;
    const wd_cells *cells;
    wd_box all, new_walls, dearer; ///< Round the cells that have changed, and round two kinds of those.
    wd_bounds bounds;              ///< A little more than the first, in world units.
    bool has_closed_portal, has_faster_ground;
    wd_opening openings[WD_MOST_OPENINGS];
    size_t opening_count;
    /// By a disc's whole cells of width: one with a plain route that is further from all openings gains nothing.
    double lures[WD_USUAL_SIZES];

    int size; ///< The last for which the next were worked out.
    double shortcuts[WD_MOST_OPENINGS];
} wd_effects;

static inline bool wd_has_no_effect(const wd_effects *effects)
{
    return wd_box_is_empty(effects->all) && effects->opening_count == 0 && !effects->has_closed_portal;
}

/// Also voids the payments for the tables that they spoil.
void wd_survey_edits(wd_effects *effects, wd_store *store, wd_planner *planner, uint32_t class_index);
/// The most that the new room of an opening saves a route that passes it, in cells; infinite if it may join two ways.
double wd_shortcut(wd_effects *effects, size_t opening, int size);
/// What openings must be able to save a route of that cost, for its agent to look at them.
double wd_worth_a_look(const wd_cells *cells, double cost);

/// concern.c: writes a bit for each slot, which is set if the effects on its class may concern it. It marks routes as
/// dated, and returns how many it has looked at.
uint32_t wd_find_concerned(const wd_store *store, const wd_effects *effects, wd_workers *workers, uint64_t *concerned);
