// mirror: an agent that takes its place from a track.
#include "agents/changes.h"
#include "order/kind.h"
#include "track/show.h"

static const wend_tracks *set_by_serial(const wd_track_sets *sets, uint64_t serial)
{
    for (size_t i = 0; i < sets->list.count; i++)
        if (wd_sets_of(sets)[i]->serial == serial) return wd_sets_of(sets)[i];
    return NULL;
}

static void take_place(const wd_body *body, const wend_tracks *tracks, uint32_t slot, bool jumped)
{
    double values[WEND_MAX_DIMS];
    // A class of its own counts before its set's.
    uint32_t class_index = wd_class_as_set(body->store, body->slot);
    const wd_cells *cells = class_index ? wd_cells_at(body->store, class_index) : tracks->cells;
    wd_track_show_in(tracks, slot, cells, values);
    double radius = wd_as_set(body->store, body->slot, WEND_RADIUS, *body->radius);
    if (tracks->grid && radius > tracks->radius) wd_track_leave_walls(tracks, slot, cells, radius, values);
    vec position = vec_within_limits((vec){values[0], values[1]});
    vec step = jumped ? (vec){0, 0} : vec_sub(position, body->piece->origin);
    // The stick that would make this move, so that the agent carries on smoothly under its next order.
    double full_step = greater(body->drive->speed * body->store->tick_seconds, vec_length(step));
    wd_store_heading(body, wd_heading(body));
    wd_stand_at(body, position);
    wd_record_tick(body, body->drive->direction, vec_narrow(full_step > 0 ? vec_div(step, full_step) : step), step);
    unsigned later_angles = tracks->angles & ~3U;
    if (later_angles) wd_pose(body, values[wd_lowest_bit(later_angles)]);
}

// Returns false if the track is gone.
static bool join_track(const wd_orders *orders, uint32_t slot, bool jumps)
{
    wd_body body = wd_body_at(orders->store, slot);
    const wd_goal *goal = &orders->store->goal[slot];
    const wend_tracks *tracks = set_by_serial(orders->tracks, goal->track_set);
    uint32_t track = tracks && tracks->dims > 1 ? wd_track_find(tracks, goal->other) : WD_NO_SLOT;
    if (track != WD_NO_SLOT) take_place(&body, tracks, track, jumps || wd_track_jumped(tracks, track));
    return track != WD_NO_SLOT;
}

wend_status wd_mirror(wd_orders *orders, uint32_t slot, const wend_tracks *tracks, wend_track_id track)
{
    const wd_store *store = orders->store;
    if (set_by_serial(orders->tracks, tracks->serial) != tracks) return WEND_FOREIGN_TRACK;
    if (tracks->dims < 2) return WEND_TOO_FEW_DIMS;
    if (wd_track_find(tracks, track) == WD_NO_SLOT) return WEND_STALE_ID;
    if (store->task[slot].kind == WEND_ORDER_MIRROR && store->goal[slot].track_set == tracks->serial &&
        store->goal[slot].other == track)
        return WEND_OK;
    wd_order order = {
        0, {.kind = WEND_ORDER_MIRROR}, {.track_set = tracks->serial, .other = track}, {.mode = WD_PLACED}};
    return wd_give(orders, slot, order, false, NULL);
}

static void start(wd_orders *orders, uint32_t slot)
{
    wd_drop_shove(orders->store, slot);
    wd_note_jump(orders->store, slot);
    wd_disturb_crowd(orders->store, slot);
    join_track(orders, slot, true);
}

static bool place(const wd_orders *orders, uint32_t slot)
{
    if (join_track(orders, slot, false)) return true;
    wd_body body = wd_body_at(orders->store, slot);
    *body.heading = wd_heading(&body);
    wd_record_tick(&body, (vec32){0, 0}, (vec32){0, 0}, (vec){0, 0});
    return false;
}

// After a teleport or a freeze it jumps back to its track, or it would streak there in the next tick.
static wd_outcome react(wd_orders *orders, uint32_t slot, wd_news news)
{
    wd_body body = wd_body_at(orders->store, slot);
    if (news == WD_DISPLACED && !wd_is_frozen(&body)) join_track(orders, slot, true);
    return news == WD_REACHED ? WD_SUCCEEDS : WD_GOES_ON;
}

const wd_kind wd_mirror_kind = {
    .name = "mirror", .has_goal = true, .modes = WD_MODE(WD_PLACED), .start = start, .place = place, .react = react};
