// The classic extrapolator. Its one sample holds the last reference and the time at which that came.
#include "track/modes.h"

#include <string.h>

static double *last_reference(const wend_tracks *tracks, uint32_t slot)
{
    return wd_sample_at(tracks, wd_history_at(tracks, slot), 0);
}

static void note_reference(wend_tracks *tracks, uint32_t slot, const double *values)
{
    double *reference = last_reference(tracks, slot);
    reference[0] = wd_tracks_now(tracks);
    memcpy(reference + 1, values, (size_t)tracks->dims * sizeof *values);
}

void wd_linear_set(wend_tracks *tracks, uint32_t slot, const double *values)
{
    double *start = &tracks->column[WD_BLEND_START][slot], *lasts = &tracks->column[WD_BLEND_RATE][slot];
    *lasts = greater(0, *lasts - (wd_tracks_now(tracks) - *start));
    *start = wd_tracks_now(tracks);
    for (int dim = 0; dim < tracks->dims; dim++) wd_dim_column(tracks, dim, WD_BASE)[slot] = values[dim];
}

void wd_linear_reinit(wend_tracks *tracks, uint32_t slot, const double *values)
{
    wd_track_hold(tracks, slot, values);
    note_reference(tracks, slot, values);
}

void wd_linear_take(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, const double *values)
{
    const double *reference = last_reference(tracks, slot);
    double shown[WEND_MAX_DIMS], gap[WEND_MAX_DIMS], square = 0, elapsed = wd_tracks_now(tracks) - reference[0];
    wd_track_show(tracks, slot, shown);
    for (int dim = 0; dim < tracks->dims; dim++) {
        double onwards = kind == WEND_SAMPLE_REST ? 0 : wd_difference(tracks, dim, reference[dim + 1], values[dim]);
        gap[dim] = wd_difference(tracks, dim, shown[dim], values[dim]) + onwards;
        square += gap[dim] * gap[dim];
    }
    if (kind == WEND_SAMPLE_JUMP || elapsed < 0.0001 || sqrt(square) >= tracks->snap) {
        wd_linear_reinit(tracks, slot, values);
        wd_history_at(tracks, slot)->jumped_at = wd_tracks_now(tracks);
        return;
    }
    wd_linear_set(tracks, slot, shown);
    tracks->column[WD_BLEND_RATE][slot] = kind == WEND_SAMPLE_REST ? elapsed : INFINITY;
    for (int dim = 0; dim < tracks->dims; dim++) wd_dim_column(tracks, dim, WD_VELOCITY)[slot] = gap[dim] / elapsed;
    note_reference(tracks, slot, values);
}
