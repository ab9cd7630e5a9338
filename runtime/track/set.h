// A set of tracks in columns. What a track shows is a closed form of the set's time, so an update only moves the clock,
// and values are worked out when they are read:
//
//     shown = base + velocity * reach(present - stamp) + (error + error_rate * t) * (1 - t * blend_rate)^2
//
// with t the time since `blend_start`. Slots are in id order, with gaps where tracks were removed.
#pragma once

#include "base/heap.h"
#include "base/ids.h"
#include "state/walk.h"
#include "terrain/grid.h"
#include "track/sender.h"
#include "track/stretch.h"
#include "wend/track.h"

/// Columns of doubles. WEND_LINEAR keeps in `blend_rate` how long its slope lasts.
enum { WD_STAMP, WD_BLEND_START, WD_BLEND_RATE, WD_TRACK_COLUMNS };
enum { WD_BASE, WD_VELOCITY, WD_ERROR, WD_ERROR_RATE, WD_LOW, WD_HIGH, WD_DIM_COLUMNS };

enum { WD_MOST_SAMPLES = 16 };

typedef double wd_values[WEND_MAX_DIMS];
typedef uint8_t wd_sample_kinds[WD_MOST_SAMPLES];

/// What only samples touch. It is followed by its samples: a stamp and values each, oldest first.
#define WD_HISTORY(F)                                                                                                  \
    F(double, newest, 0, WD_RANGE(-INFINITY, WD_LARGEST))    /* The latest stamp ever taken. */                        \
    F(double, forgotten, 0, WD_RANGE(-INFINITY, WD_LARGEST)) /* Samples up to this stamp are of no more use. */        \
    F(double, jumped_at, 0, WD_RANGE(-INFINITY, WD_LARGEST)) /* The set's time when it last snapped. */                \
    F(wd_values, before, 0, WD_NUMBER)                       /* What it showed before it was overwritten. */           \
    F(double, fit, 0, WD_NUMBER) /* These two are evidence on how far the last change of velocity goes on. */          \
    F(double, fit_scale, 0, WD_NUMBER)                                                                                 \
    F(wd_sample_kinds, kinds, 0, WD_ANY)                                                                               \
    F(uint8_t, count, 0, WD_ANY)                                                                                       \
    F(bool, overwritten, 0, WD_FLAG)                                                                                   \
    F(bool, held, 0, WD_FLAG)                                                                                          \
    F(bool, removed, 0, WD_FLAG)                                                                                       \
    F(uint8_t, doubts, 0, WD_ANY)  /* Samples in a row that say that `newest` is in the future. */                     \
    F(uint8_t, repeats, 0, WD_ANY) /* Samples without a time that have replaced the newest, and the one before it. */  \
    F(uint8_t, repeats_before, 0, WD_ANY)
WD_RECORD(wd_history, WD_HISTORY)

/// The moments that tracks are worked out for.
typedef struct wd_moment {
    double now, present;
} wd_moment;

/// A run of slots, and their values dimension by dimension.
typedef struct wd_show_job {
    const wend_tracks *tracks;
    wd_moment moment;
    uint32_t first;
    unsigned bounded;              ///< The dimensions whose bounds apply.
    double *values[WEND_MAX_DIMS]; ///< For WEND_BUFFER without `stretches`, these come in interpolated.
    const wd_stretches *stretches; ///< NULL unless they are ready.
    double *pairs;                 ///< If not NULL, a set of two dimensions is written here instead, track by track.
} wd_show_job;

typedef uint32_t wd_show_kernel(const wd_show_job *job, uint32_t begin, uint32_t end);
typedef struct wd_track_kernels {
    wend_simd simd;
    wd_show_kernel *show, *show_scalar;
} wd_track_kernels;

#define WD_TRACK_SET(F)                                                                                                \
    F(uint64_t, serial, 0, WD_COUNTER) /* In its world; 0 without one. */                                              \
    F(int, dims, 0, WD_RANGE(1, WEND_MAX_DIMS))                                                                        \
    F(wend_track_mode, mode, 0, WD_UP_TO(WEND_LINEAR))                                                                 \
    F(uint32_t, angles, 0, WD_ANY)                                                                                     \
    F(uint32_t, from_zero, 0, WD_ANY) /* Angles that the sender gives from 0 to 2 pi, not from -pi to pi. */           \
    F(uint32_t, bounded, 0, WD_ANY)   /* Dimensions in which any track has had a bound. */                             \
    F(bool, delay_adapts, 0, WD_FLAG)                                                                                  \
    F(double, horizon, 0, WD_UP_TO(60))                                                                                \
    F(double, snap, 0, WD_RANGE(DBL_TRUE_MIN, INFINITY))                                                               \
    F(double, delay, 0, WD_NUMBER)                                                                                     \
    F(double, radius, 0, WD_UP_TO(WEND_MAX_COORDINATE))                                                                \
    F(wd_moment, previous, 0, WD_NUMBER) /* As of the update before the last. */                                       \
    F(wend_track_id, next_id, 1, WD_COUNTER)                                                                           \
    F(uint64_t, accepted, 0, WD_ANY, WD_UNHASHED)                                                                      \
    F(uint64_t, rejected, 0, WD_ANY, WD_UNHASHED)                                                                      \
    F(uint32_t, count, 0, WD_UP_TO(2 * WEND_MAX_TRACKS), WD_UNHASHED) /* Slots, gaps included. */                      \
    F(wd_name, class_name, 0, WD_ANY)

struct wend_tracks {
    WD_TRACK_SET(WD_MEMBER)
    wd_sender sender;
    uint32_t capacity, gaps;
    wd_aligned ids, histories, columns[WD_TRACK_COLUMNS + WD_DIM_COLUMNS * WEND_MAX_DIMS];
    double *column[WD_TRACK_COLUMNS + WD_DIM_COLUMNS * WEND_MAX_DIMS];
    uint32_t most_samples;
    size_t history_size;
    wd_stretches stretches;

    wend_grid *grid;       ///< It holds a share.
    const wd_cells *cells; ///< Of that, as its class sees them.
    wd_track_kernels kernels;
    wd_heap heap;
};
WD_SCHEMA(wend_tracks, WD_TRACK_SET)

/// The sets that a world owns.
#define WD_TRACK_SETS(F) F(uint64_t, last_serial, 0, WD_COUNTER)
typedef struct wd_track_sets {
    WD_TRACK_SETS(WD_MEMBER)
    wd_array list; ///< Of wend_tracks *, by serial.
} wd_track_sets;
WD_SCHEMA(wd_track_sets, WD_TRACK_SETS)

static inline wend_tracks **wd_sets_of(const wd_track_sets *sets) { return sets->list.items; }
static inline int wd_track_column_count(const wend_tracks *tracks)
{
    return WD_TRACK_COLUMNS + WD_DIM_COLUMNS * tracks->dims;
}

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
    return (double *)(history + 1) + (size_t)index * (size_t)(tracks->dims + 1);
}

static inline bool wd_is_angle(const wend_tracks *tracks, int dim) { return tracks->angles >> dim & 1; }

/// to - from, the short way round for an angle.
static inline double wd_difference(const wend_tracks *tracks, int dim, double from, double to)
{
    return wd_is_angle(tracks, dim) ? wrap_angle(to - from) : to - from;
}

/// The classic extrapolator knows no clock but the set's.
static inline double wd_tracks_now(const wend_tracks *tracks)
{
    return tracks->mode == WEND_LINEAR ? wd_own_time(&tracks->sender) : tracks->sender.now;
}

static inline wd_moment wd_moment_of(const wend_tracks *tracks)
{
    return (wd_moment){wd_tracks_now(tracks), wd_present(&tracks->sender) - tracks->delay};
}

wend_status wd_tracks_create(const wend_tracks_def *def, wd_track_kernels kernels, wend_tracks **out);
wend_status wd_tracks_grow(wend_tracks *tracks, uint32_t capacity);
uint32_t wd_track_find(const wend_tracks *tracks, wend_track_id id);
bool wd_values_are_sound(const wend_tracks *tracks, const double *values);
/// Notes which range the sender's angles are in.
void wd_note_angles(wend_tracks *tracks, const double *values);
/// Makes it show these values, at rest.
void wd_track_hold(wend_tracks *tracks, uint32_t slot, const double *values);
/// Must come before the next, for all sets of a world.
wend_status wd_open_track_classes(const wd_track_sets *sets, wend_grid *grid);
void wd_tracks_set_grid(wend_tracks *tracks, wend_grid *grid);
void wd_tracks_advance(wend_tracks *tracks, double dt);
void wd_walk_tracks(wd_walk *walk, wd_track_sets *sets, wd_track_kernels kernels);
