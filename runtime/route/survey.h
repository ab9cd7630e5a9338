// What a tick's edits come to for one class.
#pragma once

#include "route/planner.h"

/// Cells of one tile that have got better.
typedef struct wd_opening {
    wd_box box;
    size_t tile;
    double saving;     ///< The most that its cheaper ground saves any route, in cells.
    bool has_new_room; ///< A wall has gone.
    bool is_unbounded; ///< It may save any amount, as a portal may.
} wd_opening;

enum { WD_MOST_OPENINGS = 32 }; ///< Any more are added to the last.

typedef struct wd_effects {
    wd_past past;
    const wd_cells *cells;
    wd_box all, new_walls, dearer; ///< Round the cells that have changed, and round two kinds of those.
    bool has_closed_portal, has_faster_ground;
    wd_opening openings[WD_MOST_OPENINGS];
    size_t opening_count;

    int size; ///< The last for which the next were worked out.
    double shortcuts[WD_MOST_OPENINGS];
} wd_effects;

/// Also voids the payments for the tables that they spoil.
void wd_survey_edits(wd_effects *effects, wd_store *store, wd_planner *planner, uint32_t class_index);
/// The most that the new room of an opening saves a route that passes it, in cells; infinite if it may join two ways.
double wd_shortcut(wd_effects *effects, size_t opening, int size);
