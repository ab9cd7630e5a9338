// Keeping the first two dimensions out of walls: the shown point is wherever a disc gets to by sliding towards it from
// the sample that it stems from.
#include "terrain/sweep.h"
#include "track/show.h"

void wd_tracks_set_grid(wend_tracks *tracks, wend_grid *grid)
{
    if (tracks->dims < 2) return;
    if (grid) wend_grid_retain(grid);
    wend_grid_release(tracks->grid);
    tracks->grid = grid;
    tracks->cells = grid ? wd_view_of(grid, tracks->class_name) : NULL;
}

wend_status wd_open_track_classes(const wd_track_sets *sets, wend_grid *grid)
{
    for (size_t i = 0; i < sets->list.count; i++) WD_TRY(wd_open_view(grid, wd_sets_of(sets)[i]->class_name, NULL));
    return WEND_OK;
}

wend_status wend_tracks_set_class(wend_tracks *tracks, const char *class_name)
{
    wd_cells *cells = NULL;
    if (class_name && !tracks->grid) return tracks->dims < 2 ? WEND_TOO_FEW_DIMS : WEND_UNKNOWN_CLASS;
    if (tracks->grid) WD_TRY(wd_open_class(tracks->grid, class_name, &cells));
    wd_make_name(tracks->class_name, cells ? (const char *)cells->class_name : NULL);
    tracks->cells = cells;
    return WEND_OK;
}

const char *wend_tracks_class(const wend_tracks *tracks)
{
    return tracks->class_name[0] ? (const char *)tracks->class_name : NULL;
}

static vec anchor_of(const wend_tracks *tracks, uint32_t slot)
{
    wd_history *history = wd_history_at(tracks, slot);
    if (tracks->mode == WEND_LINEAR ? history->overwritten : tracks->mode == WEND_PREDICT || history->held)
        return (vec){wd_dim_column(tracks, 0, WD_BASE)[slot], wd_dim_column(tracks, 1, WD_BASE)[slot]};
    uint32_t index = tracks->mode == WEND_BUFFER ? wd_sample_before(tracks, history, wd_moment_of(tracks).present) : 0;
    const double *sample = wd_sample_at(tracks, history, index);
    return (vec){sample[1], sample[2]};
}

void wd_track_leave_walls(const wend_tracks *tracks, uint32_t slot, const wd_cells *cells, double radius,
                          double *values)
{
    vec anchor = anchor_of(tracks, slot), shown = {values[0], values[1]};
    if (wd_is_plain(cells, anchor, shown, radius) || !wd_find_room(cells, &anchor, radius)) return;
    vec step = vec_sub(shown, anchor);
    if (!wd_slide(cells, anchor, &step, radius, NULL)) return;
    values[0] = anchor.x + step.x;
    values[1] = anchor.y + step.y;
}
