// How each mode takes a sample.
#pragma once

#include "track/show.h"

void wd_linear_take(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, const double *values);
/// Moves the shown value, and leaves the slope.
void wd_linear_set(wend_tracks *tracks, uint32_t slot, const double *values);
void wd_linear_reinit(wend_tracks *tracks, uint32_t slot, const double *values);

/// For WEND_PREDICT and WEND_BUFFER.
void wd_blended_take(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, double stamp, const double *values);
