// Who has taken a spot that an avoider wants to stand on.
#pragma once

#include "traffic/judges.h"

#define WD_SETTLING 1.2 ///< Seconds of getting no nearer, after which it has found its place among others.
#define WD_PUSHING 2.0  ///< Seconds in which one that can be pushed off a spot has been.

typedef struct wd_claim {
    const wd_checkup *check;
    vec spot;
    bool is_shared; ///< Those who are still on their way there count too.
    double squares; ///< Of the radii of those that were seen.
} wd_claim;

static inline bool wd_has_settled(const wd_lane *lane)
{
    return lane->stance == WD_LANDED || lane->stance == WD_GATHERED;
}

/// Whether it has arrived at the same goal.
static inline bool wd_is_member(const wd_checkup *check, const wd_lane *lane)
{
    return lane->goal == check->avoider->goal && wd_has_settled(lane);
}

/// For a wd_claim: whether the avoider at that place, so far from the spot, is there to stay.
bool wd_holds_spot(void *context, uint32_t place, double distance);
/// As wd_look_at_spot, with the claim for context.
bool wd_look_round(wd_claim *one, double reach, bool (*see)(void *, uint32_t, double));

/// Whether somebody keeps it from standing on that spot, and will go on doing so.
bool wd_is_spot_taken(const wd_checkup *check, vec spot);
/// Whether another with its goal is likely to get there first.
bool wd_is_spot_contested(const wd_checkup *check, vec spot);
