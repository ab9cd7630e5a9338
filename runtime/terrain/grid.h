// A grid: its cells, its rules, a view for each class in use, and what has been edited since its world last looked.
#pragma once

#include "terrain/cells.h"

/// A cell of the journal, as it was.
#define WD_EDIT(F)                                                                                                     \
    F(uint32_t, x, 0, WD_ANY)                                                                                          \
    F(uint32_t, y, 0, WD_ANY)                                                                                          \
    F(float, before, 0, WD_UP_TO(INFINITY)) /* Its cost; 0 if that is not known. */                                    \
    F(uint8_t, terrain, 0, WD_ANY)
WD_RECORD(wd_edit, WD_EDIT)

struct wend_grid {
    wd_cells cells; ///< As anyone sees them. The other views follow it, and keep their addresses.
    wd_rules rules;
    size_t terrain_counts[WEND_MAX_TERRAINS + 1];
    uint64_t digest; ///< Of the cells.

    wd_array journal;   ///< Of wd_edit.
    wd_bits touched;    ///< Its cells.
    wd_rules old_rules; ///< What they were, if `has_old_rules`.
    bool has_old_rules;
    bool is_tidy;     ///< None of those edits has been undone, and they are in order.
    bool was_bare;    ///< Then: none of its cells was a wall or had a terrain.
    bool is_reshaped; ///< All its cells are new to the world, so it needs no journal.
    bool in_world;

    wd_bits visited; ///< Working memory for a flood, which leaves it clear.
    uint32_t shares;
    void *caches; ///< Of searches, made on first use.
    void (*free_caches)(wend_grid *grid);
    wd_heap heap;
};

#define WD_EACH_VIEW(view, grid) for (wd_cells *view = &(grid)->cells; view; view = view->next)

/// Makes the view of a class, whether or not the grid has it yet. `out` may be NULL.
wend_status wd_open_view(wend_grid *grid, const wd_name class_name, wd_cells **out);
/// One that has been opened.
wd_cells *wd_view_of(wend_grid *grid, const wd_name class_name);
/// For a name from outside, which must be NULL or a class of the grid.
wend_status wd_open_class(wend_grid *grid, const char *class_name, wd_cells **out);
/// After a change to the rules.
void wd_reprice(wend_grid *grid);

/// Gives it that shape, if it has another, and then blank cells. With `has_terrains`, also makes room for those.
wend_status wd_reshape(wend_grid *grid, const wend_grid_def *def, bool has_terrains);
bool wd_has_shape(const wend_grid *grid, const wend_grid_def *def);
/// The journal must have room, and so must the terrains unless this is 0.
void wd_put_cell(wend_grid *grid, int x, int y, float cost, uint8_t terrain);
/// Gives up a world's share.
void wd_leave_world(wend_grid **grid);

/// Before a grid is read in place: opens the views that the world will need.
typedef struct wd_view_opener {
    wend_status (*open)(void *context, wend_grid *grid);
    void *context;
} wd_view_opener;

/// Whether the snapshot that is being read has a grid.
static inline bool wd_has_grid(const wd_walk *walk)
{
    return wd_has_table(walk, walk->keeps_cells_apart ? "grid.digest" : "grid.cost");
}

/// Reads into the world's own grid, which it may make or drop. All or nothing.
void wd_walk_grid(wd_walk *walk, wend_grid **grid, wd_view_opener opener);

// journal.c
static inline bool wd_keeps_journal(const wend_grid *grid) { return grid->in_world && !grid->is_reshaped; }
/// Must come before any change to the rules.
wend_status wd_remember_rules(wend_grid *grid);
/// Whether its world has something new to look at. Drops the edits that were undone, and sorts the others.
bool wd_is_edited(wend_grid *grid);
void wd_forget_edits(wend_grid *grid);

/// The cells as one class saw them when the world last looked. Good until the next edit.
typedef struct wd_past {
    const wend_grid *grid;
    const wd_rules *rules;
    uint32_t class_number;
    wd_prices prices;
} wd_past;

void wd_recall(wd_past *past, wend_grid *grid, const wd_name class_name);
wd_price wd_price_before(const wd_past *past, int x, int y);
bool wd_was_wall(const wd_past *past, int x, int y);
