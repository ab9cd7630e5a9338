// A set of tracks in columns. What a track shows is a closed form of the set's time, so an update only moves the clock,
// and values are worked out when they are read:
//
//     shown = base + velocity * reach(present - stamp) + (error + error_rate * t) * (1 - t * blend_rate)^2
//
// with t the time since `blend_start`. Slots are in id order, with gaps where tracks were removed.
#pragma once

#include "base/heap.h"
#include "base/ids.h"
#include "base/simd.h"
#include "track/sender.h"
#include "track/stretch.h"
#include "wend/track.h"

/// Columns of doubles. WEND_LINEAR keeps in `blend_rate` how long its slope lasts.
enum { WD_STAMP, WD_BLEND_START, WD_BLEND_RATE, WD_TRACK_COLUMNS };
enum { WD_BASE, WD_VELOCITY, WD_ERROR, WD_ERROR_RATE, WD_LOW, WD_HIGH, WD_DIM_COLUMNS };

enum { WD_MOST_SAMPLES = 16 };

/// What only samples touch. It has no padding, and is followed by its samples: a stamp and values each, oldest first.
typedef struct wd_history {
    double newest;                ///< The latest stamp ever taken.
    double forgotten;             ///< Samples up to this stamp are of no more use.
    double jumped_at;             ///< The set's time when it last snapped.
    double before[WEND_MAX_DIMS]; ///< What it showed before it was overwritten.
    double fit, fit_scale;        ///< Evidence on how far the last change of velocity carries on.
    uint8_t kinds[WD_MOST_SAMPLES];
    uint8_t count, overwritten, held, removed;
    uint8_t doubts; ///< Samples in a row that say that `newest` is in the future.
    uint8_t unused[3];
    double samples[];
} wd_history;

/// The moments that tracks are worked out for.
typedef struct wd_moment {
    double now, present;
} wd_moment;

struct wend_tracks {
    int dims;
    wend_track_mode mode;
    unsigned angles;
    unsigned from_zero; ///< Angles that the sender gives from 0 to 2 pi, rather than from -pi to pi.
    unsigned bounded;   ///< Dimensions in which any track has had a bound.
    double horizon, snap;
    double delay;
    bool delay_adapts;
    wd_sender sender;
    wd_moment previous; ///< As of the update before the last.
    uint64_t accepted, rejected;

    uint32_t count, capacity, gaps;
    wend_track_id next_id;
    wd_aligned ids, histories, columns[WD_TRACK_COLUMNS + WD_DIM_COLUMNS * WEND_MAX_DIMS];
    double *column[WD_TRACK_COLUMNS + WD_DIM_COLUMNS * WEND_MAX_DIMS];
    uint32_t most_samples;
    size_t history_size;
    wd_stretches stretches;

    wend_grid *grid; ///< It holds a share.
    double radius;
    uint64_t serial; ///< In its world; 0 without one.
    const wd_kernels *kernels;
    wd_heap heap;
};

static inline double *wd_dim_column(const wend_tracks *tracks, int dim, int which)
{
    return tracks->column[WD_TRACK_COLUMNS + dim * WD_DIM_COLUMNS + which];
}

static inline wd_history *wd_history_at(const wend_tracks *tracks, uint32_t slot)
{
    return (wd_history *)((char *)wd_aligned_start(&tracks->histories) + slot * tracks->history_size);
}

static inline const uint64_t *wd_track_ids(const wend_tracks *tracks) { return wd_aligned_start(&tracks->ids); }

/// The stamp, followed by the values.
static inline double *wd_sample_at(const wend_tracks *tracks, wd_history *history, uint32_t index)
{
    return history->samples + (size_t)index * (size_t)(tracks->dims + 1);
}

static inline bool wd_is_angle(const wend_tracks *tracks, int dim) { return tracks->angles >> dim & 1; }

/// to - from, the short way round for an angle.
static inline double wd_change(const wend_tracks *tracks, int dim, double from, double to)
{
    return wd_is_angle(tracks, dim) ? wrap_angle(to - from) : to - from;
}

static inline wd_moment wd_moment_of(const wend_tracks *tracks)
{
    return (wd_moment){tracks->sender.now, wd_present(&tracks->sender) - tracks->delay};
}

uint32_t wd_track_find(const wend_tracks *tracks, wend_track_id id);
bool wd_values_are_sound(const wend_tracks *tracks, const double *values);
/// Notes which range the sender's angles are in.
void wd_note_angles(wend_tracks *tracks, const double *values);
/// Makes it show these values, at rest.
void wd_track_hold(wend_tracks *tracks, uint32_t slot, const double *values);
void wd_tracks_set_grid(wend_tracks *tracks, wend_grid *grid);
void wd_tracks_advance(wend_tracks *tracks, double dt);
uint64_t wd_tracks_digest(const wend_tracks *tracks, uint64_t digest);
