#include "track/show.h"

// Velocities are differences over this time, which makes them agree with bounds and easing for free.
#define INSTANT 0x1p-13

double wd_departure(const wend_tracks *tracks, wd_history *history, uint32_t index)
{
    double stamp = wd_sample_at(tracks, history, index)[0];
    if (history->kinds[index] != WEND_SAMPLE_REST) return stamp;
    return greater(stamp, wd_sample_at(tracks, history, index + 1)[0] - greater(tracks->sender.interval, 1e-3));
}

uint32_t wd_sample_before(const wend_tracks *tracks, wd_history *history, double time)
{
    uint32_t index = history->count - 1U;
    while (index > 0 && wd_sample_at(tracks, history, index)[0] > time) index--;
    return index;
}

static void show_run(const wd_show_job *job, uint32_t count, double ahead)
{
    for (uint32_t i = 0; job->tracks->mode == WEND_BUFFER && !job->stretches && i < count; i++) {
        double values[WEND_MAX_DIMS];
        wd_interpolate(job->tracks, job->first + i, job->moment.present, ahead, values);
        for (int dim = 0; dim < job->tracks->dims; dim++) job->values[dim][i] = values[dim];
    }
    uint32_t done = count > 1 ? job->tracks->kernels.show(job, 0, count) : 0;
    if (done < count) job->tracks->kernels.show_scalar(job, done, count);
}

static void show_one(const wend_tracks *tracks, uint32_t slot, double ahead, bool confined, const wd_cells *cells,
                     double *values)
{
    wd_show_job job = {
        .tracks = tracks, .moment = wd_moment_of(tracks), .first = slot, .bounded = confined ? tracks->bounded : 0};
    job.moment.now += ahead;
    job.moment.present += ahead;
    for (int dim = 0; dim < tracks->dims; dim++) job.values[dim] = values + dim;
    show_run(&job, 1, ahead);
    if (confined && cells) wd_track_leave_walls(tracks, slot, cells, tracks->radius, values);
}

// Into the range that the sender uses, so that a track at rest shows the very number it was sent. A bound comes first.
static double wrapped(const wend_tracks *tracks, uint32_t slot, int dim, double angle)
{
    bool from_zero = tracks->from_zero >> dim & 1;
    if (from_zero && in_range(angle, 0, 2 * WD_PI)) return angle;
    double within_turn = wrap_angle(angle);
    if (from_zero && within_turn < 0) within_turn += 2 * WD_PI;
    double low = wd_dim_column(tracks, dim, WD_LOW)[slot], high = wd_dim_column(tracks, dim, WD_HIGH)[slot];
    return in_range(within_turn, low, high) ? within_turn : angle;
}

static void finish(const wend_tracks *tracks, uint32_t slot, double *values)
{
    for (int dim = 0; tracks->angles >> dim; dim++)
        if (wd_is_angle(tracks, dim)) values[dim] = wrapped(tracks, slot, dim, values[dim]);
}

void wd_track_show_in(const wend_tracks *tracks, uint32_t slot, const wd_cells *cells, double *values)
{
    show_one(tracks, slot, 0, true, cells, values);
    finish(tracks, slot, values);
}

void wd_track_show(const wend_tracks *tracks, uint32_t slot, double *values)
{
    wd_track_show_in(tracks, slot, tracks->cells, values);
}

void wd_track_motion(const wend_tracks *tracks, uint32_t slot, bool confined, double *values, double *velocity)
{
    show_one(tracks, slot, 0, confined, tracks->cells, values);
    show_one(tracks, slot, INSTANT, confined, tracks->cells, velocity);
    for (int dim = 0; dim < tracks->dims; dim++) velocity[dim] = (velocity[dim] - values[dim]) / INSTANT;
}

bool wd_track_jumped(const wend_tracks *tracks, uint32_t slot)
{
    wd_history *history = wd_history_at(tracks, slot);
    if (history->jumped_at >= tracks->previous.now) return true;
    if (tracks->mode != WEND_BUFFER) return false;
    for (uint32_t index = 0; index < history->count; index++) {
        double stamp = wd_sample_at(tracks, history, index)[0];
        bool just_passed = stamp > tracks->previous.present && stamp <= wd_moment_of(tracks).present;
        if (just_passed && history->kinds[index] == WEND_SAMPLE_JUMP) return true;
    }
    return false;
}

wend_status wend_track_value(const wend_tracks *tracks, wend_track_id id, double *out)
{
    uint32_t slot = wd_track_find(tracks, id);
    if (slot == WD_NO_SLOT) return WEND_STALE_ID;
    if (!out) return WEND_BAD_ARGUMENT;
    wd_track_show(tracks, slot, out);
    return WEND_OK;
}

wend_status wend_track_velocity(const wend_tracks *tracks, wend_track_id id, double *out)
{
    uint32_t slot = wd_track_find(tracks, id);
    if (slot == WD_NO_SLOT) return WEND_STALE_ID;
    if (!out) return WEND_BAD_ARGUMENT;
    double values[WEND_MAX_DIMS] = {0};
    wd_track_motion(tracks, slot, true, values, out);
    for (int dim = 0; dim < tracks->dims && tracks->mode != WEND_LINEAR; dim++)
        out[dim] *= wd_shown_pace(&tracks->sender);
    for (int dim = 0; dim < tracks->dims && tracks->mode == WEND_LINEAR; dim++) {
        double slope = wd_dim_column(tracks, dim, WD_VELOCITY)[slot];
        if (fabs(out[dim] - slope) < 1e-3 * fabs(slope))
            out[dim] = slope; // Unhindered, it is the classic's very slope.
    }
    return WEND_OK;
}

size_t wend_tracks_read(const wend_tracks *tracks, wend_track_id *after, double *out, wend_track_id *ids, size_t most)
{
    double values[WEND_MAX_DIMS][WD_SHOW_CHUNK];
    wd_show_job job = {.tracks = tracks,
                       .moment = wd_moment_of(tracks),
                       .bounded = tracks->bounded,
                       .values = {values[0], values[1], values[2], values[3]},
                       .stretches = wd_stretches_are_ready(tracks) ? &tracks->stretches : NULL};
    const uint64_t *all_ids = wd_track_ids(tracks);
    job.first = *after < tracks->next_id ? wd_seek_id(all_ids, tracks->count, *after + 1) : tracks->count;
    size_t written = 0, dims = (size_t)tracks->dims;
    while (written < most && job.first < tracks->count) {
        size_t wanted = most - written < WD_SHOW_CHUNK ? most - written : WD_SHOW_CHUNK;
        uint32_t count = tracks->count - job.first < wanted ? tracks->count - job.first : (uint32_t)wanted;
        double *rows = out + written * dims;
        job.pairs = dims == 2 ? rows : NULL;
        show_run(&job, count, 0);
        for (size_t dim = 0; dim < dims && dims != 2; dim++)
            for (size_t i = 0; i < count; i++) rows[i * dims + dim] = values[dim][i];

        size_t kept = tracks->gaps || tracks->angles || tracks->grid || ids ? 0 : count;
        for (uint32_t i = (uint32_t)kept; i < count; i++) {
            if (tracks->gaps && wd_history_at(tracks, job.first + i)->removed) continue;
            for (size_t dim = 0; dim < dims; dim++) rows[kept * dims + dim] = rows[i * dims + dim];
            if (tracks->grid)
                wd_track_leave_walls(tracks, job.first + i, tracks->cells, tracks->radius, rows + kept * dims);
            finish(tracks, job.first + i, rows + kept * dims);
            if (ids) ids[written + kept] = all_ids[job.first + i];
            kept++;
        }
        written += kept;
        job.first += count;
        *after = all_ids[job.first - 1];
    }
    return written;
}
