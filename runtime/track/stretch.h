// What the tracks of a WEND_BUFFER set are passing through, between two samples. To find that in a history takes
// several cache misses, so a set that is read in bulk keeps it in columns:
//
//     interpolated = origin + change * ((present - start) / length)
//
// They are a cache, and give the same bits as the histories.
#pragma once

#include "base/heap.h"
#include "wend/track.h"

/// A stretch holds while the present is at least WD_HOLDS_FROM and below WD_HOLDS_UNTIL.
enum { WD_HOLDS_FROM, WD_HOLDS_UNTIL, WD_START, WD_LENGTH, WD_STRETCH_COLUMNS };
enum { WD_ORIGIN, WD_CHANGE, WD_STRETCH_DIM_COLUMNS };

typedef struct wd_stretches {
    wd_aligned memory;
    double *column[WD_STRETCH_COLUMNS + WD_STRETCH_DIM_COLUMNS * WEND_MAX_DIMS];
    uint32_t capacity;
    bool is_ready;            ///< All of them hold,
    double present, interval; ///< for this present and this interval of the sender's.
} wd_stretches;

/// Whether a read may use them.
bool wd_stretches_are_ready(const wend_tracks *tracks);
/// After a change to a track's samples, while those are still in the processor's cache.
void wd_note_stretch(wend_tracks *tracks, uint32_t slot);
void wd_forget_stretch(wend_tracks *tracks, uint32_t slot);
/// Works out one track from its history instead. It keeps to the stretch of `time - ahead`, so that a velocity never
/// spans a jump.
void wd_interpolate(const wend_tracks *tracks, uint32_t slot, double time, double ahead, double *values);
