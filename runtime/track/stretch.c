#include "base/simd.h"
#include "base/status.h"
#include "track/show.h"

#include <string.h>

#define AGES 1e100 // The start and length of a stretch on which nothing moves, so that its share is a number.

/// The samples on either side of a time.
typedef struct bracket {
    const double *from, *to; ///< The same, if it stays on that one.
    double start;            ///< When it leaves `from`.
    uint32_t index;          ///< Of `from`.
} bracket;

static inline bracket bracket_of(const wend_tracks *tracks, wd_history *history, double time)
{
    uint32_t index = wd_sample_before(tracks, history, time);
    const double *from = wd_sample_at(tracks, history, index);
    if (index + 1 >= history->count || history->kinds[index + 1] == WEND_SAMPLE_JUMP)
        return (bracket){from, from, INFINITY, index};
    return (bracket){from, wd_sample_at(tracks, history, index + 1), wd_departure(tracks, history, index), index};
}

void wd_interpolate(const wend_tracks *tracks, uint32_t slot, double time, double ahead, double *values)
{
    wd_history *history = wd_history_at(tracks, slot);
    if (history->held) {
        for (int dim = 0; dim < tracks->dims; dim++) values[dim] = wd_dim_column(tracks, dim, WD_BASE)[slot];
        return;
    }
    bracket at = bracket_of(tracks, history, time - ahead);
    double share = time > at.start ? lesser((time - at.start) / (at.to[0] - at.start), 1) : 0;
    for (int dim = 0; dim < tracks->dims; dim++)
        values[dim] = at.from[dim + 1] + wd_difference(tracks, dim, at.from[dim + 1], at.to[dim + 1]) * share;
}

static void put_times(wd_stretches *stretches, uint32_t slot, double from, double until, double start, double length)
{
    stretches->column[WD_HOLDS_FROM][slot] = from;
    stretches->column[WD_HOLDS_UNTIL][slot] = until;
    stretches->column[WD_START][slot] = start;
    stretches->column[WD_LENGTH][slot] = length;
}

static void put_values(wd_stretches *stretches, uint32_t slot, int dim, double origin, double change)
{
    double **columns = stretches->column + WD_STRETCH_COLUMNS + dim * WD_STRETCH_DIM_COLUMNS;
    columns[WD_ORIGIN][slot] = origin;
    columns[WD_CHANGE][slot] = change;
}

// The signs of the zeros are those that leave the very bits of wd_interpolate.
static void find_stretch(wend_tracks *tracks, uint32_t slot, double present)
{
    wd_stretches *stretches = &tracks->stretches;
    wd_history *history = wd_history_at(tracks, slot);
    if (history->held) {
        put_times(stretches, slot, -INFINITY, INFINITY, -AGES, AGES);
        for (int dim = 0; dim < tracks->dims; dim++)
            put_values(stretches, slot, dim, wd_dim_column(tracks, dim, WD_BASE)[slot], -0.0);
        return;
    }
    bracket at = bracket_of(tracks, history, present);
    bool is_moving = present >= at.start, is_early = present < at.from[0];
    double next = at.index + 1 < history->count ? wd_sample_at(tracks, history, at.index + 1)[0] : INFINITY;
    put_times(stretches, slot, is_early ? -INFINITY : at.from[0], is_early ? at.from[0] : next,
              is_moving ? at.start : -AGES, is_moving ? at.to[0] - at.start : AGES);
    // The end of a rest depends on the sender's interval, so it is found anew each time.
    if (at.to != at.from && history->kinds[at.index] == WEND_SAMPLE_REST)
        stretches->column[WD_HOLDS_UNTIL][slot] = -INFINITY;
    for (int dim = 0; dim < tracks->dims; dim++) {
        double change = wd_difference(tracks, dim, at.from[dim + 1], at.to[dim + 1]);
        put_values(stretches, slot, dim, at.from[dim + 1], is_moving ? change : change * 0);
    }
}

void wd_note_stretch(wend_tracks *tracks, uint32_t slot)
{
    tracks->stretches.is_ready = false;
    if (slot < tracks->stretches.capacity) find_stretch(tracks, slot, wd_moment_of(tracks).present);
}

void wd_forget_stretch(wend_tracks *tracks, uint32_t slot)
{
    tracks->stretches.is_ready = false;
    if (slot < tracks->stretches.capacity) tracks->stretches.column[WD_HOLDS_UNTIL][slot] = -INFINITY;
}

bool wd_stretches_are_ready(const wend_tracks *tracks)
{
    const wd_stretches *stretches = &tracks->stretches;
    return stretches->is_ready && stretches->present == wd_moment_of(tracks).present &&
           stretches->interval == tracks->sender.interval;
}

static wend_status make_room(wend_tracks *tracks)
{
    wd_stretches *stretches = &tracks->stretches;
    if (stretches->capacity >= tracks->count) return WEND_OK;
    size_t columns = WD_STRETCH_COLUMNS + WD_STRETCH_DIM_COLUMNS * (size_t)tracks->dims;
    uint32_t capacity = (tracks->capacity + WD_MAX_LANES - 1) / WD_MAX_LANES * WD_MAX_LANES;
    WD_TRY(wd_aligned_grow(&tracks->heap, &stretches->memory, columns * capacity * sizeof(double)));
    double *start = memset(wd_aligned_start(&stretches->memory), 0, stretches->memory.size); // None of those holds.
    for (size_t i = 0; i < columns; i++) stretches->column[i] = start + i * capacity;
    stretches->capacity = capacity;
    return WEND_OK;
}

// The present is seldom further behind than these.
static void prefetch_last_samples(const wend_tracks *tracks, wd_history *history)
{
    for (uint32_t back = 1; back <= 3 && back <= history->count; back += 2)
        wd_prefetch(wd_sample_at(tracks, history, history->count - back));
}

// A history's count tells where its samples end, so it is fetched in two stages.
static void find_stretches(wend_tracks *tracks, const uint32_t *slots, uint32_t count, double present)
{
    enum { STAGE = 6 };
    for (uint32_t i = 0; i < count + 2 * STAGE; i++) {
        if (i < count) wd_prefetch(&wd_history_at(tracks, slots[i])->count);
        if (i >= STAGE && i - STAGE < count) prefetch_last_samples(tracks, wd_history_at(tracks, slots[i - STAGE]));
        if (i >= 2 * STAGE) find_stretch(tracks, slots[i - 2 * STAGE], present);
    }
}

wend_status wend_tracks_prepare(wend_tracks *tracks)
{
    enum { BATCH = 256 };
    if (tracks->mode != WEND_BUFFER || wd_stretches_are_ready(tracks)) return WEND_OK;
    WD_TRY(make_room(tracks));
    wd_stretches *stretches = &tracks->stretches;
    const double present = wd_moment_of(tracks).present;
    const double *from = stretches->column[WD_HOLDS_FROM], *until = stretches->column[WD_HOLDS_UNTIL];
    uint32_t stale[BATCH], count = 0;
    for (uint32_t slot = 0, end = tracks->count; slot < end; slot++) {
        if (present >= from[slot] && present < until[slot]) continue;
        stale[count++] = slot;
        if (count < BATCH) continue;
        find_stretches(tracks, stale, count, present);
        count = 0;
    }
    find_stretches(tracks, stale, count, present);
    stretches->is_ready = true;
    stretches->present = present;
    stretches->interval = tracks->sender.interval;
    return WEND_OK;
}
