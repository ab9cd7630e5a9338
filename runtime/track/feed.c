// Samples coming in, and values written from outside.
#include "base/status.h"
#include "track/modes.h"

enum { DOUBTS_TO_RETRACT = 3 };

static wend_status find(const wend_tracks *tracks, wend_track_id id, uint32_t *slot)
{
    *slot = wd_track_find(tracks, id);
    return *slot == WD_NO_SLOT ? WEND_STALE_ID : WEND_OK;
}

static wend_status reject(wend_tracks *tracks)
{
    tracks->rejected++;
    return WEND_REJECTED;
}

static void take(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, double stamp, const double *values)
{
    wd_history *history = wd_history_at(tracks, slot);
    bool was_moving = history->count == 0 || history->kinds[history->count - 1] != WEND_SAMPLE_REST;
    if (stamp > history->newest && was_moving) wd_sender_observe_gap(&tracks->sender, stamp - history->newest);
    history->newest = greater(history->newest, stamp);
    history->overwritten = false;
    tracks->accepted++;
    if (tracks->mode == WEND_LINEAR)
        wd_linear_take(tracks, slot, kind, values);
    else
        wd_blended_take(tracks, slot, kind, stamp, values);
    wd_note_angles(tracks, values);
    wd_note_stretch(tracks, slot);
}

// A stamp can be wrong by too little to be refused. It would make every sample look stale until its time came.
static void retract_future(wend_tracks *tracks, uint32_t slot, double stamp)
{
    wd_history *history = wd_history_at(tracks, slot);
    bool in_doubt = stamp < history->newest && wd_sender_contradicts(&tracks->sender, stamp, history->newest);
    history->doubts = in_doubt ? (uint8_t)(history->doubts + 1) : 0;
    if (history->doubts < DOUBTS_TO_RETRACT) return;
    if (tracks->mode != WEND_LINEAR) {
        double shown[WEND_MAX_DIMS];
        wd_track_show(tracks, slot, shown);
        wd_track_hold(tracks, slot, shown);
    }
    while (history->count > 0 && wd_sample_at(tracks, history, history->count - 1U)[0] >= stamp) history->count--;
    history->newest = history->count > 0 ? wd_sample_at(tracks, history, history->count - 1U)[0] : -INFINITY;
    history->forgotten = lesser(history->forgotten, history->newest);
    history->fit = history->fit_scale = 0;
    history->doubts = 0;
    tracks->rejected++;
}

static wend_status push(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, double time, const double *values)
{
    if (!wd_values_are_sound(tracks, values)) return reject(tracks);
    double stamp = 0, newest = wd_history_at(tracks, slot)->newest;
    wd_verdict verdict = wd_sender_judge(&tracks->sender, time, &stamp);
    // However late, a sample that follows on from the track's last is the best there is.
    if (verdict == WD_WILD || (verdict == WD_LONG_AGO && !(stamp > newest && isfinite(newest)))) return reject(tracks);
    if (verdict == WD_PLAUSIBLE && stamp != newest) wd_sender_observe(&tracks->sender, stamp);
    retract_future(tracks, slot, stamp);
    newest = wd_history_at(tracks, slot)->newest;
    bool is_stale = stamp < newest || (stamp == newest && kind == WEND_SAMPLE_MOVING);
    if (tracks->mode == WEND_LINEAR && is_stale)
        tracks->accepted++;
    else
        take(tracks, slot, kind, stamp, values);
    return WEND_OK;
}

wend_status wend_track_push(wend_tracks *tracks, wend_track_id id, wend_sample_kind kind, double time,
                            const double *values)
{
    uint32_t slot;
    WD_TRY(find(tracks, id, &slot));
    if (!values || (unsigned)kind > WEND_SAMPLE_REST) return WEND_BAD_ARGUMENT;
    return push(tracks, slot, kind, time, values);
}

size_t wend_tracks_push(wend_tracks *tracks, double time, const wend_track_id *ids, const double *values, size_t count)
{
    size_t taken = 0;
    uint32_t next = 0;
    for (size_t i = 0; i < count; i++, values += tracks->dims) {
        while (!ids && next < tracks->count && wd_history_at(tracks, next)->removed) next++;
        uint32_t slot = ids ? wd_track_find(tracks, ids[i]) : next++;
        taken +=
            (slot < tracks->count ? push(tracks, slot, WEND_SAMPLE_MOVING, time, values) : reject(tracks)) == WEND_OK;
    }
    return taken;
}

// More samples than usual at one moment were sent over a time that the set has missed, and so tell no speed.
static void count_repeats(wd_history *history, double stamp)
{
    if (stamp > history->newest) {
        history->repeats_before = history->repeats;
        history->repeats = 0;
        return;
    }
    if (history->repeats < UINT8_MAX) history->repeats++;
    if (history->repeats > history->repeats_before + 1 || history->repeats == UINT8_MAX) history->count = 0;
}

wend_status wend_track_update_ref(wend_tracks *tracks, wend_track_id id, const double *values)
{
    uint32_t slot;
    WD_TRY(find(tracks, id, &slot));
    if (!values) return WEND_BAD_ARGUMENT;
    if (!wd_values_are_sound(tracks, values)) return reject(tracks);
    wd_history *history = wd_history_at(tracks, slot);
    double stamp = greater(wd_present(&tracks->sender), history->newest);
    if (stamp <= history->forgotten) history->forgotten = stamp - 1e-9 * (1 + fabs(stamp));
    if (tracks->mode == WEND_PREDICT) count_repeats(history, stamp);
    take(tracks, slot, WEND_SAMPLE_MOVING, stamp, values);
    return WEND_OK;
}

static void show_instead(wend_tracks *tracks, uint32_t slot, const double *values)
{
    if (tracks->mode == WEND_LINEAR)
        wd_linear_set(tracks, slot, values);
    else
        wd_track_hold(tracks, slot, values);
}

wend_status wend_track_set(wend_tracks *tracks, wend_track_id id, const double *values)
{
    uint32_t slot;
    WD_TRY(find(tracks, id, &slot));
    if (!values) return WEND_BAD_ARGUMENT;
    if (!wd_values_are_sound(tracks, values)) return WEND_BAD_VALUE;
    wd_history *history = wd_history_at(tracks, slot);
    if (!history->overwritten) wd_track_show(tracks, slot, history->before);
    history->overwritten = true;
    wd_note_angles(tracks, values);
    show_instead(tracks, slot, values);
    return WEND_OK;
}

wend_status wend_track_reinit(wend_tracks *tracks, wend_track_id id)
{
    uint32_t slot;
    WD_TRY(find(tracks, id, &slot));
    double shown[WEND_MAX_DIMS];
    wd_track_show(tracks, slot, shown);
    wd_history *history = wd_history_at(tracks, slot);
    history->count = history->overwritten = 0;
    history->fit = history->fit_scale = 0;
    history->forgotten = history->newest;
    history->jumped_at = wd_tracks_now(tracks);
    if (tracks->mode == WEND_LINEAR)
        wd_linear_reinit(tracks, slot, shown);
    else
        wd_track_hold(tracks, slot, shown);
    return WEND_OK;
}

wend_status wend_track_notify_overwrite(wend_tracks *tracks, wend_track_id id)
{
    uint32_t slot;
    WD_TRY(find(tracks, id, &slot));
    wd_history *history = wd_history_at(tracks, slot);
    if (!history->overwritten) return WEND_NOT_OVERWRITTEN;
    double written[WEND_MAX_DIMS];
    for (int dim = 0; dim < tracks->dims; dim++) written[dim] = wd_dim_column(tracks, dim, WD_BASE)[slot];
    show_instead(tracks, slot, history->before);
    return wend_track_update_ref(tracks, id, written);
}
