// Making a set, and adding and removing its tracks.
#include "track/set.h"

#include "base/status.h"

#include <string.h>

wend_tracks_def wend_default_tracks_def(void)
{
    return (wend_tracks_def){.dims = 2, .horizon = 0.25, .delay = WEND_DELAY_ADAPTS, .snap = 5000};
}

static wend_status check_def(const wend_tracks_def *def)
{
    if ((unsigned)def->mode > WEND_LINEAR) return WEND_BAD_ARGUMENT;
    if (def->dims < 1 || def->dims > WEND_MAX_DIMS) return WEND_BAD_DIMS;
    if (def->angles >> def->dims) return WEND_BAD_DIM;
    if (!in_range(def->horizon, 0, 60)) return WEND_BAD_HORIZON;
    if (def->delay != WEND_DELAY_ADAPTS && !in_range(def->delay, 0, 60)) return WEND_BAD_DELAY;
    if (!in_range(def->radius, 0, WEND_MAX_COORDINATE)) return WEND_BAD_RADIUS;
    if (def->grid && def->dims < 2) return WEND_TOO_FEW_DIMS;
    return def->snap > 0 ? WEND_OK : WEND_BAD_SNAP;
}

wend_status wd_tracks_create(const wend_tracks_def *def, wd_track_kernels kernels, wend_tracks **out)
{
    WD_TRY(check_def(def));
    wd_heap heap = wd_heap_make(&def->allocator);
    wend_tracks *tracks = wd_allocate_zeroed(&heap, sizeof *tracks);
    if (!tracks) return WEND_NO_MEMORY;

    static const uint32_t most_samples[] = {[WEND_PREDICT] = 6, [WEND_BUFFER] = WD_MOST_SAMPLES, [WEND_LINEAR] = 1};
    *tracks = (wend_tracks){.dims = def->dims,
                            .mode = def->mode,
                            .angles = def->angles,
                            .horizon = def->horizon,
                            .snap = def->snap,
                            .sender = wd_sender_make(),
                            .next_id = 1,
                            .most_samples = most_samples[def->mode],
                            .kernels = kernels,
                            .heap = heap};
    tracks->history_size = sizeof(wd_history) + tracks->most_samples * (size_t)(def->dims + 1) * sizeof(double);
    tracks->delay_adapts = def->mode == WEND_BUFFER && def->delay == WEND_DELAY_ADAPTS;
    if (def->mode == WEND_BUFFER)
        tracks->delay = tracks->delay_adapts ? wd_sender_safe_delay(&tracks->sender) : def->delay;
    tracks->radius = def->radius;
    wd_tracks_set_grid(tracks, def->grid);
    *out = tracks;
    return WEND_OK;
}

void wend_tracks_destroy(wend_tracks *tracks)
{
    if (!tracks) return;
    wend_grid_release(tracks->grid);
    for (int i = 0; i < wd_track_column_count(tracks); i++) wd_aligned_free(&tracks->heap, &tracks->columns[i]);
    wd_aligned_free(&tracks->heap, &tracks->ids);
    wd_aligned_free(&tracks->heap, &tracks->stretches.memory);
    wd_aligned_free(&tracks->heap, &tracks->histories);
    wd_free(&tracks->heap, tracks, sizeof *tracks);
}

void wd_tracks_advance(wend_tracks *tracks, double dt)
{
    tracks->previous = wd_moment_of(tracks);
    double step = wd_sender_update(&tracks->sender, dt, tracks->delay);
    if (!tracks->delay_adapts) return;
    // A change of delay is a change of pace, so it rises only as fast as it must, and falls slower still.
    double gap = wd_sender_safe_delay(&tracks->sender) - tracks->delay;
    double most_fall = greater(0.1, -gap - 0.3); // Seconds too many must not take a minute to go.
    double room = clamp(wd_moment_of(tracks).present - tracks->previous.present, 0, 0.2 * step);
    tracks->delay += clamp(gap * step / ((gap > 0 ? 1 : 2) + step), -most_fall * step, room);
}

wend_status wend_tracks_update(wend_tracks *tracks, double dt)
{
    if (tracks->serial) return WEND_OWNED_BY_WORLD;
    if (!(dt >= 0 && isfinite(dt))) return WEND_BAD_DT;
    wd_tracks_advance(tracks, lesser(dt, 1e6)); // A longer one shows the same, and would cost the clock its precision.
    return WEND_OK;
}

uint32_t wd_track_find(const wend_tracks *tracks, wend_track_id id)
{
    const uint64_t *ids = wd_track_ids(tracks);
    uint32_t slot = wd_seek_id(ids, tracks->count, id);
    bool found =
        slot < tracks->count && ids[slot] == id && (tracks->gaps == 0 || !wd_history_at(tracks, slot)->removed);
    return found ? slot : WD_NO_SLOT;
}

bool wd_values_are_sound(const wend_tracks *tracks, const double *values)
{
    for (int dim = 0; dim < tracks->dims; dim++)
        if (!(fabs(values[dim]) <= WEND_MAX_COORDINATE)) return false;
    return true;
}

void wd_note_angles(wend_tracks *tracks, const double *values)
{
    for (int dim = 0; dim < tracks->dims; dim++) {
        if (values[dim] > WD_PI) tracks->from_zero |= tracks->angles & 1U << dim;
        if (values[dim] < 0) tracks->from_zero &= ~(1U << dim);
    }
}

void wd_track_hold(wend_tracks *tracks, uint32_t slot, const double *values)
{
    for (int dim = 0; dim < tracks->dims; dim++) {
        wd_dim_column(tracks, dim, WD_BASE)[slot] = values[dim];
        for (int which = WD_VELOCITY; which <= WD_ERROR_RATE; which++) wd_dim_column(tracks, dim, which)[slot] = 0;
    }
    wd_history_at(tracks, slot)->held = true;
    wd_forget_stretch(tracks, slot);
}

wend_status wd_tracks_grow(wend_tracks *tracks, uint32_t capacity)
{
    WD_TRY(wd_aligned_grow(&tracks->heap, &tracks->ids, capacity * sizeof(uint64_t)));
    WD_TRY(wd_aligned_grow(&tracks->heap, &tracks->histories, capacity * tracks->history_size));
    for (int i = 0; i < wd_track_column_count(tracks); i++) {
        WD_TRY(wd_aligned_grow(&tracks->heap, &tracks->columns[i], capacity * sizeof(double)));
        tracks->column[i] = wd_aligned_start(&tracks->columns[i]);
    }
    tracks->capacity = capacity;
    return WEND_OK;
}

wend_status wend_track_add(wend_tracks *tracks, const double *values, wend_track_id *out)
{
    if (!values || !out) return WEND_BAD_ARGUMENT;
    *out = 0;
    if (!wd_values_are_sound(tracks, values)) return WEND_BAD_VALUE;
    if (tracks->count - tracks->gaps >= WEND_MAX_TRACKS) return WEND_TOO_MANY_TRACKS;
    if (tracks->count == tracks->capacity) WD_TRY(wd_tracks_grow(tracks, tracks->capacity + tracks->capacity / 4 + 16));
    uint32_t slot = tracks->count++;
    *out = ((uint64_t *)wd_aligned_start(&tracks->ids))[slot] = tracks->next_id++;
    wd_history *history = memset(wd_history_at(tracks, slot), 0, tracks->history_size);
    history->newest = history->forgotten = history->jumped_at = -INFINITY;
    for (int i = 0; i < WD_TRACK_COLUMNS; i++) tracks->column[i][slot] = 0;
    for (int dim = 0; dim < tracks->dims; dim++) {
        wd_dim_column(tracks, dim, WD_LOW)[slot] = -INFINITY;
        wd_dim_column(tracks, dim, WD_HIGH)[slot] = INFINITY;
    }
    wd_note_angles(tracks, values);
    wd_track_hold(tracks, slot, values);
    return wend_track_reinit(tracks, *out);
}

static void close_gaps(wend_tracks *tracks)
{
    uint64_t *ids = wd_aligned_start(&tracks->ids);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < tracks->count; slot++) {
        if (wd_history_at(tracks, slot)->removed) continue;
        ids[kept] = ids[slot];
        memmove(wd_history_at(tracks, kept), wd_history_at(tracks, slot), tracks->history_size);
        for (int i = 0; i < wd_track_column_count(tracks); i++) tracks->column[i][kept] = tracks->column[i][slot];
        wd_forget_stretch(tracks, kept++);
    }
    tracks->count = kept;
    tracks->gaps = 0;
}

wend_status wend_track_remove(wend_tracks *tracks, wend_track_id id)
{
    uint32_t slot = wd_track_find(tracks, id);
    if (slot == WD_NO_SLOT) return WEND_STALE_ID;
    wd_history_at(tracks, slot)->removed = true;
    if (++tracks->gaps > tracks->count / 4) close_gaps(tracks);
    return WEND_OK;
}

wend_status wend_track_bound(wend_tracks *tracks, wend_track_id id, int dim, double low, double high)
{
    uint32_t slot = wd_track_find(tracks, id);
    if (slot == WD_NO_SLOT) return WEND_STALE_ID;
    if (dim < 0 || dim >= tracks->dims) return WEND_BAD_DIM;
    if (!(low <= high && low <= WEND_MAX_COORDINATE && high >= -WEND_MAX_COORDINATE)) return WEND_BAD_BOUNDS;
    wd_dim_column(tracks, dim, WD_LOW)[slot] = low;
    wd_dim_column(tracks, dim, WD_HIGH)[slot] = high;
    tracks->bounded |= 1U << dim;
    return WEND_OK;
}

wend_tracks_stats wend_tracks_get_stats(const wend_tracks *tracks)
{
    const wd_sender *sender = &tracks->sender;
    return (wend_tracks_stats){.dims = tracks->dims,
                               .mode = tracks->mode,
                               .simd = tracks->kernels.simd,
                               .count = tracks->count - tracks->gaps,
                               .bytes = tracks->heap.bytes,
                               .next_id = tracks->next_id,
                               .accepted = tracks->accepted,
                               .rejected = tracks->rejected,
                               .time = wd_own_time(sender),
                               .offset = sender->epoch + wd_sender_lead(sender) + sender->pace.gained,
                               .drift = sender->pace.rate - 1 + sender->pace.rate * wd_sender_drift(sender),
                               .jitter = wd_jitter(sender),
                               .interval = sender->interval,
                               .delay = tracks->delay};
}
