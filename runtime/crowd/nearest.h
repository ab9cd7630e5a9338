// The crowd's kernels, and one pack's search for neighbours as they see it.
#pragma once

#include "crowd/crowd.h"

enum {
    WD_CANDIDATE_BATCH = 4,
    WD_OUTLINE_BITS = 22, ///< Of a range, in a wd_outline,
    WD_SPOT_BITS = 9,     ///< and in a spot.
    WD_SQUARE_RANGE = 1 << 2 * WD_SPOT_BITS,
    // A key is this, plus the squared distance in spots times WD_MOST_CANDIDATES, plus the candidate. It is also the
    // bits of an ordinary float, for back ends that compare those faster.
    WD_KEY_BIAS = 1 << 29,
    WD_KEY_IN_RANGE = WD_KEY_BIAS + WD_SQUARE_RANGE * WD_MOST_CANDIDATES,
};

typedef struct wd_nearest_job {
    uint32_t own_spots[WD_PACK];
    uint32_t spots[WD_MOST_CANDIDATES];
    uint32_t places[WD_MOST_CANDIDATES + WD_PACK]; ///< After the candidates' come the lanes' own.
    uint32_t given[WD_MOST_CANDIDATES][WD_PACK];   ///< For those from `plain` on, the squared distances themselves.
    uint32_t plain, count;                         ///< The first is whole batches.
    uint32_t nearest[WD_NEIGHBOURS + 1][WD_PACK];  ///< Keys.
    const wd_filter *filters; ///< By place, if they matter among the plain. Then the lanes' own are below,
    uint32_t own_tags[2][WD_PACK], own_ignores[2][WD_PACK]; ///< in halves.
    float own_priorities[WD_PACK];
    float closing; ///< How much nearer two may come before the next packing.
} wd_nearest_job;

typedef struct wd_crowd_kernels {
    void (*move_lanes)(const wd_crowd *crowd, uint32_t pack, const uint32_t *from);
    void (*find_nearest)(wd_nearest_job *job);
    bool (*rank_nearest)(const wd_nearest_job *job, const wd_crowd *crowd, uint32_t pack);
    void (*choose_sticks)(const wd_crowd *crowd, const uint32_t *packs, uint32_t count, bool decides);
    void (*steer_packs)(const wd_crowd *crowd, uint32_t begin, uint32_t end, float nose_gain);
    void (*find_overlaps)(const wd_crowd *crowd, uint32_t begin, uint32_t end);
    uint32_t (*separate_packs)(const wd_crowd *crowd, uint32_t begin, uint32_t end);
    void (*finish_packs)(const wd_crowd *crowd, uint32_t begin, uint32_t end);
} wd_crowd_kernels;

/// Once all packs are surveyed. Returns the sum of their avoiders' candidates.
uint64_t wd_crowd_find_neighbours(const wd_crowd *crowd, const wd_crowd_kernels *kernels, uint32_t begin, uint32_t end);
