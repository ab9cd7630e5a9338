// Sorting the points of an index. A long list is split into parts for the workers, which changes no result.
#include "base/status.h"
#include "spatial/index.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 11, GROUP = 4, MOST_PARTS = 4, WORTH_SHARING = 8192 };

typedef struct digit {
    bool of_row;
    uint32_t shift, mask;
} digit;

typedef struct build {
    wd_index *index;
    const vec *points;
    size_t count;
    uint32_t parts;
    size_t edges[MOST_PARTS + 1]; ///< Where each part begins and ends, in whole groups.
    vec lows[MOST_PARTS], highs[MOST_PARTS];
    wd_index_entry last; ///< Fills up the last group, and stays at the end.
    digit by;
    uint32_t starts[MOST_PARTS][1 << MOST_DIGIT_BITS];
} build;

static void find_bounds(void *context, uint32_t part)
{
    build *job = context;
    const vec *points = job->points;
    size_t begin = job->edges[part], end = part + 1 == job->parts ? job->count : job->edges[part + 1];
    vec lows[2] = {points[begin], points[end - 1]}, highs[2] = {lows[0], lows[1]}; // Two, so that neither waits.
    for (size_t at = begin; at + 1 < end; at += 2) {
        for (size_t i = 0; i < 2; i++) {
            lows[i] = vec_lesser(lows[i], points[at + i]);
            highs[i] = vec_greater(highs[i], points[at + i]);
        }
    }
    job->lows[part] = vec_lesser(lows[0], lows[1]);
    job->highs[part] = vec_greater(highs[0], highs[1]);
}

static void make_entries(void *context, uint32_t part)
{
    const build *job = context;
    const wd_index index = *job->index;
    const vec *points = job->points;
    wd_index_entry *entries = index.entries.items;
    size_t at = job->edges[part], end = job->edges[part + 1], real = end < job->count ? end : job->count;
    // Few lists are so wide that they need the clamps, which would take most of the time.
    for (; at < real && job->last.column < INT32_MAX && job->last.row < INT32_MAX; at++) {
        vec cell = vec_scale(vec_sub(points[at], index.origin), index.per_row);
        entries[at] =
            (wd_index_entry){(uint32_t)(int32_t)(cell.x * WD_COLUMNS_A_ROW), (uint32_t)(int32_t)cell.y, (uint32_t)at};
    }
    for (; at < real; at++)
        entries[at] =
            (wd_index_entry){wd_index_column(&index, points[at].x), wd_index_row(&index, points[at].y), (uint32_t)at};
    for (; at < end; at++) entries[at] = job->last;
}

// Both loops read the digits of a group before they write any of it, since a processor may hold back reads until it
// knows where the writes before them go.
static inline void read_digits(const wd_index_entry *from, digit by, uint32_t *digits)
{
    for (size_t i = 0; i < GROUP; i++) digits[i] = (by.of_row ? from[i].row : from[i].column) >> by.shift & by.mask;
}

static void count_digits(void *context, uint32_t part)
{
    build *job = context;
    const wd_index_entry *from = job->index->entries.items;
    const digit by = job->by;
    uint32_t *counts = memset(job->starts[part], 0, (by.mask + 1) * sizeof *counts), digits[GROUP];
    for (size_t at = job->edges[part], end = job->edges[part + 1]; at < end; at += GROUP) {
        read_digits(from + at, by, digits);
        for (size_t i = 0; i < GROUP; i++) counts[digits[i]]++;
    }
}

static void scatter(void *context, uint32_t part)
{
    build *job = context;
    const wd_index_entry *from = job->index->entries.items;
    wd_index_entry *to = job->index->spare.items;
    const digit by = job->by;
    uint32_t *starts = job->starts[part], digits[GROUP], places[GROUP];
    for (size_t at = job->edges[part], end = job->edges[part + 1]; at < end; at += GROUP) {
        // Not through a local copy of the group, which GCC 12 miscompiles at -O2 for AVX-512.
        read_digits(from + at, by, digits);
        for (size_t i = 0; i < GROUP; i++) places[i] = starts[digits[i]]++;
        for (size_t i = 0; i < GROUP; i++) to[places[i]] = from[at + i];
    }
}

static void run(wd_workers *workers, wend_task *task, build *job)
{
    if (job->parts > 1)
        wd_workers_run(workers, task, job, job->parts);
    else
        task(job, 0);
}

// A stable radix sort by the row or the column, in as few passes as its largest value needs.
static void sort_by(wd_workers *workers, build *job, bool by_row)
{
    uint32_t largest = by_row ? job->last.row : job->last.column;
    uint32_t bits = largest ? wd_highest_bit(largest) + 1 : 0, passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    for (uint32_t pass = 0; pass < passes; pass++) {
        uint32_t width = (bits + passes - 1) / passes;
        job->by = (digit){by_row, pass * width, (1U << width) - 1};
        run(workers, count_digits, job);
        for (uint32_t value = 0, sum = 0; value <= job->by.mask; value++) {
            for (uint32_t part = 0; part < job->parts; part++) {
                sum += job->starts[part][value];
                job->starts[part][value] = sum - job->starts[part][value];
            }
        }
        run(workers, scatter, job);
        wd_array sorted = job->index->spare;
        job->index->spare = job->index->entries;
        job->index->entries = sorted;
    }
}

wend_status wd_index_build(wd_heap *heap, wd_workers *workers, wd_index *index, const vec *points, uint32_t count,
                           double row_height)
{
    const uint32_t parts = workers && count >= WORTH_SHARING ? (uint32_t)clamp(workers->threads, 1, MOST_PARTS) : 1;
    const size_t groups = ((size_t)count + GROUP - 1) / GROUP;
    build job;
    job.index = index;
    job.points = points;
    job.count = count;
    job.parts = parts;
    for (uint32_t part = 0; part <= parts; part++) job.edges[part] = groups * part / parts * GROUP;
    index->entries.count = 0;
    WD_TRY(wd_array_reserve(heap, &index->entries, sizeof(wd_index_entry), groups * GROUP));
    WD_TRY(wd_array_reserve(heap, &index->spare, sizeof(wd_index_entry), groups * GROUP));
    index->origin = (vec){0, 0};
    index->per_row = 1 / row_height;
    if (count == 0) return WEND_OK;

    run(workers, find_bounds, &job);
    vec low = points[0], high = low;
    for (uint32_t part = 0; part < parts; part++) {
        low = vec_lesser(low, job.lows[part]);
        high = vec_greater(high, job.highs[part]);
    }
    index->origin = vec_add(low, (vec){0, 0}); // Which zero is the lesser would depend on the parts.
    job.last = (wd_index_entry){wd_index_column(index, high.x), wd_index_row(index, high.y), 0};
    run(workers, make_entries, &job);
    sort_by(workers, &job, false);
    sort_by(workers, &job, true);
    index->entries.count = count;
    return WEND_OK;
}
