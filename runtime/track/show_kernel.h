// The closed form of set.h, for a run of tracks. Needs a wide type.
#pragma once

#include "track/show.h"

// Follows the age up to the horizon, then eases back to nothing.
static inline wide_real reach_for(wide_real age, double horizon)
{
    const wide_real zero = real_splat(0), one = real_splat(1), most = real_splat(horizon);
    wide_real gone =
        real_min(real_max(real_mul(real_sub(age, most), real_splat(1 / greater(horizon, 0.05))), zero), one);
    wide_real eased = real_mul(real_mul(gone, gone), real_sub(real_splat(3), real_add(gone, gone)));
    return real_mul(real_min(real_max(age, real_splat(-0.1)), most), real_sub(one, eased));
}

// Works out `begin` to `end` of the run, or as much as makes whole vectors, and returns where it stopped.
static uint32_t show_tracks(const wd_show_job *job, uint32_t begin, uint32_t end)
{
    const wend_tracks *tracks = job->tracks;
    const wide_real now = real_splat(job->moment.now), present = real_splat(job->moment.present);
    const wide_real zero = real_splat(0), one = real_splat(1);
    const wend_track_mode mode = tracks->mode;
    uint32_t i = begin;
    for (; i + REAL_LANES <= end; i += REAL_LANES) {
        uint32_t slot = job->first + i;
        wide_real since = real_sub(now, real_load(tracks->column[WD_BLEND_START] + slot));
        wide_real rate = real_load(tracks->column[WD_BLEND_RATE] + slot), reach = real_min(since, rate), left = zero;
        if (mode == WEND_PREDICT)
            reach = reach_for(real_sub(present, real_load(tracks->column[WD_STAMP] + slot)), tracks->horizon);
        if (mode != WEND_LINEAR) {
            left = real_max(real_sub(one, real_mul(since, rate)), zero);
            left = real_mul(left, left);
        }
        for (int dim = 0; dim < tracks->dims; dim++) {
            double *const *columns = tracks->column + WD_TRACK_COLUMNS + dim * WD_DIM_COLUMNS;
            wide_real value = mode == WEND_BUFFER ? real_load(job->values[dim] + i)
                                                  : real_add(real_load(columns[WD_BASE] + slot),
                                                             real_mul(real_load(columns[WD_VELOCITY] + slot), reach));
            if (mode != WEND_LINEAR) {
                wide_real drifted = real_mul(real_load(columns[WD_ERROR_RATE] + slot), since);
                value = real_add(value, real_mul(real_add(real_load(columns[WD_ERROR] + slot), drifted), left));
            }
            if (job->bounded >> dim & 1)
                value =
                    real_min(real_max(value, real_load(columns[WD_LOW] + slot)), real_load(columns[WD_HIGH] + slot));
            real_store(job->values[dim] + i, value);
        }
    }
    return i;
}
