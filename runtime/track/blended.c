// Predict and buffer. A sample goes into the history, the curve is worked out anew, and the difference from what was
// shown becomes an error that is blended away.
#include "track/modes.h"

#include <string.h>

#define BLEND_INTERVALS 1.1 // A correction takes this many of the sender's intervals.
#define SHARE_OF_GAP 0.3    // After a silence there is more to make up, so it takes longer.
#define SHORTEST_BLEND 0.06
#define LONGEST_BLEND 0.6
#define VELOCITY_KEPT 0.3      // Of the old velocity, at the start of a correction.
#define SHORTEST_BASELINE 0.03 // Over less, rounding in the sender's stamps would dominate a velocity.
#define TREND_MEMORY 0.9       // Kept from one sample to the next.
#define TREND_TRUST 0.6

static void drop_sample(const wend_tracks *tracks, wd_history *history, uint32_t index)
{
    size_t later = --history->count - index;
    memmove(wd_sample_at(tracks, history, index), wd_sample_at(tracks, history, index + 1),
            later * (size_t)(tracks->dims + 1) * sizeof(double));
    memmove(history->kinds + index, history->kinds + index + 1, later);
}

// The oldest, unless that is still needed; then the one whose neighbours are closest, so that any rate fits.
static uint32_t least_needed(const wend_tracks *tracks, wd_history *history)
{
    double needed_from =
        tracks->mode == WEND_BUFFER ? wd_moment_of(tracks).present : history->newest - 2 * SHORTEST_BASELINE;
    if (wd_sample_at(tracks, history, 1)[0] <= needed_from) return 0;
    uint32_t least = 0;
    double narrowest = INFINITY;
    for (uint32_t index = 2; index + 1 < history->count; index++) {
        double width = wd_sample_at(tracks, history, index + 1)[0] - wd_sample_at(tracks, history, index - 1)[0];
        if (history->kinds[index] != WEND_SAMPLE_MOVING) width += 1e3;
        if (width >= narrowest) continue;
        narrowest = width;
        least = index;
    }
    return least;
}

// Where the sample belongs, or WD_NO_SLOT if it is a repeat.
static uint32_t place_for(const wend_tracks *tracks, wd_history *history, wend_sample_kind kind, double stamp,
                          const double *values)
{
    uint32_t index = history->count;
    while (index > 0 && wd_sample_at(tracks, history, index - 1)[0] >= stamp) index--;
    if (index == history->count || wd_sample_at(tracks, history, index)[0] != stamp) return index;
    bool same = kind == history->kinds[index] || kind == WEND_SAMPLE_MOVING;
    for (int dim = 0; dim < tracks->dims; dim++) same &= wd_sample_at(tracks, history, index)[dim + 1] == values[dim];
    return same ? WD_NO_SLOT : index;
}

static void insert(const wend_tracks *tracks, wd_history *history, uint32_t index, wend_sample_kind kind, double stamp,
                   const double *values)
{
    size_t width = (size_t)(tracks->dims + 1) * sizeof(double);
    if (index < history->count && wd_sample_at(tracks, history, index)[0] == stamp) {
        if (history->kinds[index] == WEND_SAMPLE_JUMP) kind = WEND_SAMPLE_JUMP;
        drop_sample(tracks, history, index);
    } else if (history->count == tracks->most_samples) {
        uint32_t spare = least_needed(tracks, history);
        if (spare == 0) history->forgotten = wd_sample_at(tracks, history, 0)[0];
        drop_sample(tracks, history, spare);
        if (spare < index) index--;
    }
    double *sample = wd_sample_at(tracks, history, index);
    memmove((char *)sample + width, sample, (history->count - index) * width);
    memmove(history->kinds + index + 1, history->kinds + index, history->count - index);
    history->count++;
    history->kinds[index] = (uint8_t)kind;
    sample[0] = stamp;
    memcpy(sample + 1, values, width - sizeof(double));
}

typedef struct chord {
    uint32_t from; ///< The sample it starts at.
    double velocity[WEND_MAX_DIMS];
} chord;

// The mean velocity up to a sample. False if nothing leads up to it.
static bool chord_to(const wend_tracks *tracks, wd_history *history, uint32_t index, chord *out)
{
    if (index == 0 || history->kinds[index] != WEND_SAMPLE_MOVING) return false;
    const double *to = wd_sample_at(tracks, history, index);
    double baseline = greater(SHORTEST_BASELINE, 0.5 * tracks->sender.interval);
    uint32_t from = index - 1;
    while (from > 0 && history->kinds[from] == WEND_SAMPLE_MOVING &&
           to[0] - wd_sample_at(tracks, history, from)[0] < baseline)
        from--;
    double span = greater(to[0] - wd_departure(tracks, history, from), 0.5 * lesser(baseline, tracks->sender.interval));
    span = greater(span, 1e-4);
    *out = (chord){from, {0}};
    for (int dim = 0; dim < tracks->dims; dim++)
        out->velocity[dim] =
            wd_difference(tracks, dim, wd_sample_at(tracks, history, from)[dim + 1], to[dim + 1]) / span;
    return true;
}

// The last change of velocity tends to carry on in smooth motion, and to reverse in noisy motion. Each track learns
// which from its own past, by least squares, and returns the share of that change to expect.
static double learn_trend(const wend_tracks *tracks, wd_history *history, const chord *last, const chord *earlier,
                          bool is_news)
{
    chord earliest;
    if (is_news && chord_to(tracks, history, earlier->from, &earliest)) {
        history->fit *= TREND_MEMORY;
        history->fit_scale *= TREND_MEMORY;
        for (int dim = 0; dim < tracks->dims; dim++) {
            double old_change = earlier->velocity[dim] - earliest.velocity[dim];
            history->fit += old_change * (last->velocity[dim] - earlier->velocity[dim]);
            history->fit_scale += old_change * old_change;
        }
    }
    return history->fit_scale > 0 ? TREND_TRUST * clamp(history->fit / history->fit_scale, -0.5, 1) : 0;
}

static void aim(wend_tracks *tracks, uint32_t slot, bool is_news)
{
    wd_history *history = wd_history_at(tracks, slot);
    uint32_t newest = history->count - 1U;
    const double *sample = wd_sample_at(tracks, history, newest);
    wd_track_hold(tracks, slot, sample + 1);
    history->held = false;
    tracks->column[WD_STAMP][slot] = sample[0];
    chord last, earlier;
    if (tracks->mode != WEND_PREDICT || !chord_to(tracks, history, newest, &last)) return;
    bool has_trend = chord_to(tracks, history, last.from, &earlier);
    double trend = has_trend ? learn_trend(tracks, history, &last, &earlier, is_news) : 0;
    for (int dim = 0; dim < tracks->dims; dim++) {
        double velocity = last.velocity[dim], change = has_trend ? trend * (velocity - earlier.velocity[dim]) : 0;
        // A trend never turns the motion round, or starts something that has stopped.
        wd_dim_column(tracks, dim, WD_VELOCITY)[slot] = velocity + clamp(change, -fabs(velocity), fabs(velocity));
    }
}

static void blend_from(wend_tracks *tracks, uint32_t slot, const double *shown, const double *shown_velocity,
                       double gap)
{
    double values[WEND_MAX_DIMS], velocity[WEND_MAX_DIMS];
    double seconds =
        clamp(BLEND_INTERVALS * greater(tracks->sender.interval, SHARE_OF_GAP * gap), SHORTEST_BLEND, LONGEST_BLEND);
    // What is left of a long correction keeps its time, or the next sample would make it pop.
    double *start = &tracks->column[WD_BLEND_START][slot], *rate = &tracks->column[WD_BLEND_RATE][slot];
    if (*rate > 0) seconds = greater(seconds, *start + 1 / *rate - tracks->sender.now);
    *start = tracks->sender.now;
    *rate = 1 / seconds;
    // It can overshoot, which a buffer never may, and would by far from the speed of catching up.
    double kept = tracks->mode == WEND_PREDICT && !wd_is_catching_up(&tracks->sender) ? VELOCITY_KEPT : 0;
    wd_track_motion(tracks, slot, false, values, velocity);
    for (int dim = 0; dim < tracks->dims; dim++) {
        double error = wd_difference(tracks, dim, values[dim], shown[dim]);
        wd_dim_column(tracks, dim, WD_ERROR)[slot] = error;
        wd_dim_column(tracks, dim, WD_ERROR_RATE)[slot] = kept * (shown_velocity[dim] - velocity[dim]);
    }
}

void wd_blended_take(wend_tracks *tracks, uint32_t slot, wend_sample_kind kind, double stamp, const double *values)
{
    wd_history *history = wd_history_at(tracks, slot);
    if (stamp <= history->forgotten) return;
    uint32_t index = place_for(tracks, history, kind, stamp, values);
    if (index == WD_NO_SLOT) return;
    bool is_news = index == history->count;
    // A buffer waits on its first sample. Once that has been shown, an earlier one would only pull it backwards.
    bool precedes_all = !is_news && stamp < wd_sample_at(tracks, history, 0)[0];
    if (tracks->mode == WEND_BUFFER && precedes_all && tracks->sender.now > tracks->column[WD_BLEND_START][slot])
        return;
    double gap = is_news && index > 0 ? stamp - wd_sample_at(tracks, history, index - 1)[0] : 0;
    double shown_time = tracks->mode == WEND_BUFFER ? wd_moment_of(tracks).present : INFINITY;
    // A buffer's sample beyond the stretch that is being shown changes nothing yet.
    bool changes_nothing = !history->held && index > 0 && wd_sample_at(tracks, history, index - 1)[0] > shown_time;

    double shown[WEND_MAX_DIMS], velocity[WEND_MAX_DIMS];
    if (!changes_nothing) wd_track_motion(tracks, slot, true, shown, velocity);
    bool snaps = kind == WEND_SAMPLE_JUMP && (stamp <= shown_time || history->count == 0);
    insert(tracks, history, index, kind, stamp, values);
    if (changes_nothing) return;
    aim(tracks, slot, is_news);
    if (snaps) {
        history->jumped_at = tracks->sender.now;
        history->forgotten = nextafter(stamp, -INFINITY); // A straggler from before it would be blended back to.
    } else {
        blend_from(tracks, slot, shown, velocity, gap);
    }
}
