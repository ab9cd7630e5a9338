// The track sets of a snapshot.
#include "track/set.h"
#include "sim/snapshot_parts.h"

#include <string.h>

#define LARGEST 1e60 // Products of a few such numbers are still finite.

typedef struct set_head {
    uint64_t serial, next_id, accepted, rejected;
    uint32_t dims, mode, angles, from_zero, bounded, delay_adapts;
    uint64_t count;
    double horizon, snap, delay, radius;
    wd_moment previous;
    wd_sender sender;
} set_head;

static int column_count(const wend_tracks *tracks) { return WD_TRACK_COLUMNS + WD_DIM_COLUMNS * tracks->dims; }

void wd_write_tracks(wd_writer *writer, const wd_store *store)
{
    if (store->track_sets.count > 0) wd_begin_section(writer, "tracks");
    for (size_t i = 0; i < store->track_sets.count; i++) {
        const wend_tracks *set = ((wend_tracks *const *)store->track_sets.items)[i];
        set_head head = {set->serial,   set->next_id, set->accepted,  set->rejected, (uint32_t)set->dims,
                         set->mode,     set->angles,  set->from_zero, set->bounded,  set->delay_adapts,
                         set->count,    set->horizon, set->snap,      set->delay,    set->radius,
                         set->previous, set->sender};
        wd_put(writer, &head, sizeof head);
        wd_put(writer, wd_track_ids(set), set->count * sizeof(uint64_t));
        wd_put(writer, wd_aligned_start(&set->histories), set->count * set->history_size);
        for (int column = 0; column < column_count(set); column++)
            wd_put(writer, set->column[column], set->count * sizeof(double));
    }
}

static bool is_number(double value) { return fabs(value) <= LARGEST; }
static bool is_time_or_never(double time) { return is_number(time) || time == -INFINITY; }

static bool is_sound_sender(const wd_sender *sender)
{
    wd_sender rest = *sender;
    if (!isfinite(rest.epoch) || !isfinite(rest.rival_epoch) || !isfinite(rest.rival_newest)) return false;
    rest.epoch = rest.rival_epoch = rest.rival_newest = 0; // A sender's clock may show anything.
    double values[sizeof rest / sizeof(double)];
    memcpy(values, &rest, sizeof rest);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (!is_number(values[i])) return false;
    return rest.now >= 0 && rest.last_dt >= 0 && rest.frames >= 0 && rest.weight >= 0 && rest.variance >= 0 &&
           rest.frame_count >= 0 && rest.interval >= 0 && rest.intervals >= 0 && rest.run >= 0 && rest.loss >= 0;
}

static bool is_sound_history(const wend_tracks *tracks, wd_history *history)
{
    if (tracks->mode == WEND_BUFFER && history->count == 0 && !history->held) return false;
    if (history->count > tracks->most_samples || !is_time_or_never(history->newest) ||
        !is_time_or_never(history->forgotten) || !is_time_or_never(history->jumped_at) || !is_number(history->fit) ||
        !is_number(history->fit_scale))
        return false;
    for (int dim = 0; dim < tracks->dims; dim++)
        if (!is_number(history->before[dim])) return false;
    for (uint32_t i = 0; i < tracks->most_samples; i++)
        for (int at = 0; at <= tracks->dims; at++)
            if (!is_number(wd_sample_at(tracks, history, i)[at])) return false;
    return true;
}

static bool is_sound_track(const wend_tracks *tracks, uint32_t slot)
{
    if (!is_number(tracks->column[WD_STAMP][slot]) || !is_number(tracks->column[WD_BLEND_START][slot]) ||
        !(tracks->column[WD_BLEND_RATE][slot] >= 0))
        return false;
    for (int dim = 0; dim < tracks->dims; dim++) {
        for (int which = WD_BASE; which <= WD_ERROR_RATE; which++)
            if (!is_number(wd_dim_column(tracks, dim, which)[slot])) return false;
        double low = wd_dim_column(tracks, dim, WD_LOW)[slot], high = wd_dim_column(tracks, dim, WD_HIGH)[slot];
        if (!(low <= high && low <= WEND_MAX_COORDINATE && high >= -WEND_MAX_COORDINATE)) return false;
    }
    return is_sound_history(tracks, wd_history_at(tracks, slot));
}

static wend_status read_columns(wd_reader *section, wend_tracks *set, uint32_t count)
{
    WD_TRY(wd_get_aligned(section, &set->heap, &set->ids, count, sizeof(uint64_t)));
    WD_TRY(wd_get_aligned(section, &set->heap, &set->histories, count, set->history_size));
    for (int column = 0; column < column_count(set); column++) {
        WD_TRY(wd_get_aligned(section, &set->heap, &set->columns[column], count, sizeof(double)));
        set->column[column] = wd_aligned_start(&set->columns[column]);
    }
    set->count = set->capacity = count;
    wend_track_id last = 0;
    for (uint32_t slot = 0; slot < count; last = wd_track_ids(set)[slot++]) {
        WD_REQUIRE(wd_track_ids(set)[slot] > last && is_sound_track(set, slot));
        set->gaps += wd_history_at(set, slot)->removed != 0;
    }
    return wd_sound_if(last < set->next_id && set->next_id < WD_MOST_COUNTED / 2);
}

static wend_status read_set(wd_reader *section, wend_world *world)
{
    set_head head;
    WD_TRY(wd_get(section, &head, sizeof head));
    WD_REQUIRE(head.serial > world->store.last_track_set && head.serial < WD_MOST_COUNTED);
    WD_REQUIRE(head.dims <= WEND_MAX_DIMS && head.mode <= WEND_LINEAR && head.count <= 2 * (uint64_t)WEND_MAX_TRACKS);
    WD_REQUIRE((head.from_zero & ~head.angles) == 0 && head.bounded >> head.dims == 0);
    WD_REQUIRE(is_sound_sender(&head.sender) && is_number(head.previous.now) && is_number(head.previous.present));
    WD_REQUIRE(head.mode == WEND_BUFFER ? is_number(head.delay) : head.delay == 0 && !head.delay_adapts);
    wend_tracks_def def = {.dims = (int)head.dims,
                           .mode = (wend_track_mode)head.mode,
                           .angles = head.angles,
                           .horizon = head.horizon,
                           .snap = head.snap,
                           .radius = head.radius};
    wend_tracks *set;
    wend_status status = wend_world_add_tracks(world, &def, &set);
    if (status != WEND_OK) return status == WEND_NO_MEMORY ? status : WEND_UNSOUND_SNAPSHOT;
    set->serial = world->store.last_track_set = head.serial;
    set->next_id = head.next_id;
    set->accepted = head.accepted;
    set->rejected = head.rejected;
    set->from_zero = head.from_zero;
    set->bounded = head.bounded;
    set->delay_adapts = head.delay_adapts;
    set->delay = head.delay;
    set->previous = head.previous;
    set->sender = head.sender;
    return read_columns(section, set, (uint32_t)head.count);
}

wend_status wd_read_tracks(wd_reader sections, wend_world *world)
{
    wd_store *store = &world->store;
    uint64_t last_ever = store->last_track_set;
    store->last_track_set = 0;
    for (wd_reader section = wd_find_section(sections, "tracks"); section.left > 0;) WD_TRY(read_set(&section, world));
    WD_REQUIRE(store->last_track_set <= last_ever);
    store->last_track_set = last_ever;
    return WEND_OK;
}
