// What tracks show.
#pragma once

#include "track/set.h"

enum { WD_SHOW_CHUNK = 128 };

void wd_track_show(const wend_tracks *tracks, uint32_t slot, double *values);
/// The same among other walls than its set's, or with NULL none.
void wd_track_show_in(const wend_tracks *tracks, uint32_t slot, const wd_cells *cells, double *values);
/// The value and its rate of change, within its bounds if `confined`. Angles are left unwrapped.
void wd_track_motion(const wend_tracks *tracks, uint32_t slot, bool confined, double *values, double *velocity);
/// Whether it snapped to its value in the last update, or just before it.
bool wd_track_jumped(const wend_tracks *tracks, uint32_t slot);
/// When the movement from sample `index` to the next began: after a rest, not until shortly before that next one.
double wd_departure(const wend_tracks *tracks, wd_history *history, uint32_t index);
/// The newest sample that is not after `time`, else the oldest.
uint32_t wd_sample_before(const wend_tracks *tracks, wd_history *history, double time);
/// Corrects shown values for those walls.
void wd_track_leave_walls(const wend_tracks *tracks, uint32_t slot, const wd_cells *cells, double radius,
                          double *values);
