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

// These two hold a run's columns, from its first slot on. As locals they stay in registers, whereas the job's own
// pointers would be loaded again after every store.
typedef struct time_columns {
    const double *blend_start, *blend_rate, *start;
    const double *length; ///< NULL without stretches.
    wd_moment moment;
    double horizon;
} time_columns;

typedef struct dim_columns {
    const double *base;
    const double *slope; ///< NULL if `base` is interpolated already.
    const double *error, *error_rate;
    const double *low, *high; ///< NULL if they do not apply.
} dim_columns;

static inline time_columns time_columns_of(const wd_show_job *job)
{
    double *const *own = job->tracks->column, *const *stretch = job->stretches ? job->stretches->column : NULL;
    return (time_columns){.blend_start = own[WD_BLEND_START] + job->first,
                          .blend_rate = own[WD_BLEND_RATE] + job->first,
                          .start = (stretch ? stretch[WD_START] : own[WD_STAMP]) + job->first,
                          .length = stretch ? stretch[WD_LENGTH] + job->first : NULL,
                          .moment = job->moment,
                          .horizon = job->tracks->horizon};
}

static inline dim_columns dim_columns_of(const wd_show_job *job, wend_track_mode mode, int dim)
{
    double *const *own = job->tracks->column + WD_TRACK_COLUMNS + dim * WD_DIM_COLUMNS;
    dim_columns columns = {
        .base = job->values[dim], .error = own[WD_ERROR] + job->first, .error_rate = own[WD_ERROR_RATE] + job->first};
    if (mode != WEND_BUFFER) {
        columns.base = own[WD_BASE] + job->first;
        columns.slope = own[WD_VELOCITY] + job->first;
    } else if (job->stretches) {
        double *const *stretch = job->stretches->column + WD_STRETCH_COLUMNS + dim * WD_STRETCH_DIM_COLUMNS;
        columns.base = stretch[WD_ORIGIN] + job->first;
        columns.slope = stretch[WD_CHANGE] + job->first;
    }
    if (job->bounded >> dim & 1) {
        columns.low = own[WD_LOW] + job->first;
        columns.high = own[WD_HIGH] + job->first;
    }
    return columns;
}

/// What the dimensions of a vector of tracks share.
typedef struct track_progress {
    wide_real since, left; ///< Of the blend.
    wide_real reach;       ///< How far along the slope.
} track_progress;

static inline track_progress progress_at(const time_columns *times, wend_track_mode mode, size_t i)
{
    const wide_real present = real_splat(times->moment.present);
    wide_real since = real_sub(real_splat(times->moment.now), real_load(times->blend_start + i));
    wide_real rate = real_load(times->blend_rate + i), reach = real_min(since, rate);
    if (mode == WEND_PREDICT) reach = reach_for(real_sub(present, real_load(times->start + i)), times->horizon);
    if (mode == WEND_BUFFER && times->length)
        reach = real_div(real_sub(present, real_load(times->start + i)), real_load(times->length + i));
    wide_real left = real_max(real_sub(real_splat(1), real_mul(since, rate)), real_splat(0));
    return (track_progress){since, real_mul(left, left), reach};
}

static inline wide_real value_at(const dim_columns *dim, wend_track_mode mode, size_t i, track_progress progress)
{
    wide_real value = real_load(dim->base + i);
    if (mode != WEND_BUFFER || dim->slope) value = real_add(value, real_mul(real_load(dim->slope + i), progress.reach));
    if (mode != WEND_LINEAR) {
        wide_real drifted = real_mul(real_load(dim->error_rate + i), progress.since);
        value = real_add(value, real_mul(real_add(real_load(dim->error + i), drifted), progress.left));
    }
    return dim->low ? real_min(real_max(value, real_load(dim->low + i)), real_load(dim->high + i)) : value;
}

static inline void show_pairs(const wd_show_job *job, wend_track_mode mode, size_t begin, size_t end)
{
    const time_columns times = time_columns_of(job);
    const dim_columns x = dim_columns_of(job, mode, 0), y = dim_columns_of(job, mode, 1);
    double *pairs = job->pairs;
    for (size_t i = begin; i < end; i += REAL_LANES) {
        track_progress progress = progress_at(&times, mode, i);
        real_store_pairs(pairs + 2 * i, value_at(&x, mode, i, progress), value_at(&y, mode, i, progress));
    }
}

static inline void show_dims(const wd_show_job *job, wend_track_mode mode, size_t begin, size_t end)
{
    const time_columns times = time_columns_of(job);
    for (size_t i = begin; i < end; i += REAL_LANES) {
        track_progress progress = progress_at(&times, mode, i);
        for (int dim = 0; dim < job->tracks->dims; dim++) {
            const dim_columns columns = dim_columns_of(job, mode, dim);
            real_store(job->values[dim] + i, value_at(&columns, mode, i, progress));
        }
    }
}

// Works out `begin` to `end` of the run, or as much as makes whole vectors, and returns where it stopped.
static uint32_t show_tracks(const wd_show_job *job, uint32_t begin, uint32_t end)
{
    end -= (end - begin) % REAL_LANES;
    if (!job->pairs)
        show_dims(job, job->tracks->mode, begin, end);
    else if (job->tracks->mode == WEND_PREDICT) // A loop for each mode.
        show_pairs(job, WEND_PREDICT, begin, end);
    else if (job->tracks->mode == WEND_BUFFER)
        show_pairs(job, WEND_BUFFER, begin, end);
    else
        show_pairs(job, WEND_LINEAR, begin, end);
    return end;
}
