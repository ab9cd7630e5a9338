/// Tracks: smoothing of values that arrive from a server. A set needs no world.
#ifndef WEND_TRACK_H
#define WEND_TRACK_H

#include "grid.h"

#define WEND_MAX_DIMS 4
#define WEND_MAX_TRACKS 16000000

typedef struct wend_tracks wend_tracks;
/// From a counter of the set's that starts at 1. Checked on every call.
typedef uint64_t wend_track_id;

typedef enum wend_track_mode {
    WEND_PREDICT, ///< The present: dead reckoning on sender time, with corrections blended in.
    WEND_BUFFER,  ///< The recent past, interpolated between samples.
    WEND_LINEAR,  ///< The classic extrapolator.
} wend_track_mode;

#define WEND_DELAY_ADAPTS (-1.0)

/// Start from wend_default_tracks_def(), then set what differs.
typedef struct wend_tracks_def {
    int dims;             ///< 1 to WEND_MAX_DIMS. Default 2.
    wend_track_mode mode; ///< Default WEND_PREDICT.
    unsigned angles;      ///< Bit d makes dimension d an angle in radians, which wraps.
    double horizon;       ///< WEND_PREDICT: seconds without news before it eases back, 0 to 60. Default 0.25.
    double delay;         ///< WEND_BUFFER: seconds behind the present, 0 to 60. Default WEND_DELAY_ADAPTS.
    double snap;          ///< WEND_LINEAR: the gap from which it jumps, above 0. Default 5000.
    wend_simd simd;       ///< A world's set uses the world's back end and allocator.
    wend_allocator allocator;
    wend_grid *grid; ///< Keeps the first two dimensions out of its walls; may be NULL. A world's set uses the world's.
    double radius;   ///< How far out. Default 0.
} wend_tracks_def;

WEND_API wend_tracks_def wend_default_tracks_def(void);
WEND_API wend_status wend_tracks_create(const wend_tracks_def *def, wend_tracks **out);
/// Not for a world's set. NULL is allowed.
WEND_API void wend_tracks_destroy(wend_tracks *tracks);
/// Whose walls it keeps to: a class of its grid, or NULL for anyone's. On a later grid without it, it keeps the name.
WEND_API wend_status wend_tracks_set_class(wend_tracks *tracks, const char *class_name);
WEND_API const char *wend_tracks_class(const wend_tracks *tracks); ///< NULL if it has none.
/// Once a frame. Takes the same time for any number of tracks. Not for a world's set.
WEND_API wend_status wend_tracks_update(wend_tracks *tracks, double dt);

/// A set that the world updates every tick, counts as state, and destroys with itself.
WEND_API wend_status wend_world_add_tracks(wend_world *world, const wend_tracks_def *def, wend_tracks **out);
/// Destroys it. Agents that mirror its tracks stop.
WEND_API wend_status wend_world_remove_tracks(wend_world *world, wend_tracks *tracks);
/// An order: take position from the first two dimensions of a track of this world's, and heading from the first later
/// one that is an angle. The agent stops if the track is removed.
WEND_API wend_status wend_agent_mirror(wend_world *world, wend_agent_id id, const wend_tracks *tracks,
                                       wend_track_id track);

/// Every `values` below is one number a dimension, each within WEND_MAX_COORDINATE.
WEND_API wend_status wend_track_add(wend_tracks *tracks, const double *values, wend_track_id *out);
WEND_API wend_status wend_track_remove(wend_tracks *tracks, wend_track_id id);

typedef enum wend_sample_kind {
    WEND_SAMPLE_MOVING,
    WEND_SAMPLE_JUMP, ///< A teleport: nothing in between is shown.
    WEND_SAMPLE_REST, ///< It stopped here.
} wend_sample_kind;

/// `time` is in seconds on the sender's clock, from any epoch. Samples may come late, twice or out of order. One with
/// a value that is not finite or a wild time is counted, and gives WEND_REJECTED.
WEND_API wend_status wend_track_push(wend_tracks *tracks, wend_track_id id, wend_sample_kind kind, double time,
                                     const double *values);
/// A sample without a time: it is stamped on arrival.
WEND_API wend_status wend_track_update_ref(wend_tracks *tracks, wend_track_id id, const double *values);
/// A packet of moving samples of one time, track by track. A NULL `ids` means the first `count` tracks by id. Returns
/// how many it took; the others are counted as rejected.
WEND_API size_t wend_tracks_push(wend_tracks *tracks, double time, const wend_track_id *ids, const double *values,
                                 size_t count);

/// Writes the shown value from outside. One of the next two calls says what that meant.
WEND_API wend_status wend_track_set(wend_tracks *tracks, wend_track_id id, const double *values);
/// Starts afresh at the shown value, at rest.
WEND_API wend_status wend_track_reinit(wend_tracks *tracks, wend_track_id id);
/// The written value is a new reference: the shown value goes back to what it was, and moves on from there.
WEND_API wend_status wend_track_notify_overwrite(wend_tracks *tracks, wend_track_id id);
/// `dim` counts from 0. Either end may be infinite.
WEND_API wend_status wend_track_bound(wend_tracks *tracks, wend_track_id id, int dim, double low, double high);

WEND_API wend_status wend_track_value(const wend_tracks *tracks, wend_track_id id, double *out);
/// Of the shown value, in units a second.
WEND_API wend_status wend_track_velocity(const wend_tracks *tracks, wend_track_id id, double *out);
/// Writes the shown values of up to `most` tracks with an id above `*after`, track by track, and moves `*after` on to
/// the last. `ids` may be NULL. Returns the number of tracks written.
WEND_API size_t wend_tracks_read(const wend_tracks *tracks, wend_track_id *after, double *out, wend_track_id *ids,
                                 size_t most);
/// Optional, and changes no result: makes wend_tracks_read of a WEND_BUFFER set several times as fast, until the set
/// next changes. Call it before each frame's read. The first call allocates 32 bytes a track, and 16 a dimension.
WEND_API wend_status wend_tracks_prepare(wend_tracks *tracks);

typedef struct wend_tracks_stats {
    int dims;
    wend_track_mode mode;
    wend_simd simd;
    size_t count, bytes;
    wend_track_id next_id;
    uint64_t accepted, rejected; ///< Samples.
    double time;                 ///< The sum of every dt.
    double offset;               ///< Sender time, as it is on arrival, less `time`.
    double drift;                ///< Seconds that the sender's clock gains a second, at any game speed.
    double jitter;               ///< The standard deviation of the time that samples take.
    double interval;             ///< Between one track's samples.
    double delay;                ///< How far WEND_BUFFER is behind the present; 0 in other modes.
} wend_tracks_stats;

WEND_API wend_tracks_stats wend_tracks_get_stats(const wend_tracks *tracks);

#endif
