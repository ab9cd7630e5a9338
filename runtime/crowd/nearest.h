// One pack's search for neighbours, as its kernels see it.
#pragma once

#include "crowd/crowd.h"

enum {
    WD_MOST_CANDIDATES = 256,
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
    float closing;                                 ///< How much nearer two may come before the next packing.
} wd_nearest_job;
