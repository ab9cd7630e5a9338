// mirror: an agent that takes its place from a track.
#include "base/status.h"
#include "order/kinds.h"
#include "track/show.h"

static const wend_tracks *set_by_serial(const wd_store *store, uint64_t serial)
{
    wend_tracks *const *sets = store->track_sets.items;
    for (size_t i = 0; i < store->track_sets.count; i++)
        if (sets[i]->serial == serial) return sets[i];
    return NULL;
}

static void take_place(const wd_store *store, const wd_body *body, const wend_tracks *tracks, uint32_t slot,
                       bool jumped)
{
    double values[WEND_MAX_DIMS];
    wd_track_show(tracks, slot, values);
    if (tracks->grid && *body->radius > tracks->radius) wd_track_leave_walls(tracks, slot, *body->radius, values);
    vec position = vec_within_limits((vec){values[0], values[1]});
    vec step = jumped ? (vec){0, 0} : vec_sub(position, body->piece->origin);
    // The stick that would make this move, so that the agent carries on smoothly under its next order.
    double full_step = greater(body->drive->speed * store->tick_seconds, vec_length(step));
    *body->heading = wd_heading(body);
    wd_stand_at(body, position);
    wd_record_tick(body, body->drive->direction, vec_narrow(full_step > 0 ? vec_div(step, full_step) : step), step);
    unsigned later_angles = tracks->angles & ~3U;
    if (!later_angles) return;
    *body->heading = values[wd_lowest_bit(later_angles)];
    body->drive->posed = true;
}

wend_status wd_mirror(wd_store *store, uint32_t slot, const wend_tracks *tracks, wend_track_id track)
{
    if (!tracks) return WEND_BAD_ARGUMENT;
    if (set_by_serial(store, tracks->serial) != tracks) return WEND_FOREIGN_TRACK;
    if (tracks->dims < 2) return WEND_TOO_FEW_DIMS;
    uint32_t track_slot = wd_track_find(tracks, track);
    if (track_slot == WD_NO_SLOT) return WEND_STALE_ID;
    const wd_order *current = &store->order[slot];
    if (current->kind == WEND_ORDER_MIRROR && current->track_set == tracks->serial && current->track == track)
        return WEND_OK;
    wd_order order = {.kind = WEND_ORDER_MIRROR, .track_set = tracks->serial, .track = track};
    WD_TRY(wd_order_give(store, slot, order, false, NULL));
    wd_drop_shove(store, slot);
    wd_note_jump(store);
    wd_disturb_crowd(store, slot);
    wd_body body = wd_body_at(store, slot);
    take_place(store, &body, tracks, track_slot, true);
    return WEND_OK;
}

void wd_rejoin_track(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    if (body.order->kind != WEND_ORDER_MIRROR) return;
    const wend_tracks *tracks = set_by_serial(store, body.order->track_set);
    uint32_t track_slot = tracks ? wd_track_find(tracks, body.order->track) : WD_NO_SLOT;
    if (track_slot != WD_NO_SLOT) take_place(store, &body, tracks, track_slot, true);
}

void wd_follow_track(const wd_store *store, const wd_body *body, wd_report *report)
{
    const wend_tracks *tracks = set_by_serial(store, body->order->track_set);
    uint32_t slot = tracks ? wd_track_find(tracks, body->order->track) : WD_NO_SLOT;
    if (slot != WD_NO_SLOT) {
        take_place(store, body, tracks, slot, wd_track_jumped(tracks, slot));
    } else {
        *body->heading = wd_heading(body);
        wd_record_tick(body, (vec32){0, 0}, (vec32){0, 0}, (vec){0, 0});
        report->stopped = true;
    }
}
