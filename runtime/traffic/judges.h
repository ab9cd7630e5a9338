// Inside traffic/: what a checkup shows the judges of arrival and of stalling.
#pragma once

#include "traffic/traffic.h"

/// Times the two radii: nobody fits between two that are this near, and it is as near as avoiders like to come.
#define WD_BESIDE 1.35

/// Seconds: the most of standing still that is held against an avoider. By then it gives up on a post.
#define WD_LONGEST_STILL 6.0

/// A neighbour with no wall between. Its lane tells of it as it was at the packing.
typedef struct wd_companion {
    const wd_lane *lane;
    vec way;
    double distance, reach;
    uint32_t place;
    bool is_unyielding; ///< It gives this one no way at all.
} wd_companion;

typedef struct wd_checkup {
    const wd_crowd *crowd;
    const wd_body *body;
    wd_avoider *avoider;
    wd_progress *progress;
    wd_report *report;
    double seconds;    ///< Since the last.
    bool is_confined;  ///< As in wd_walker.
    bool is_advancing; ///< It has come nearer since the last, along the way that it now has,
    bool is_gaining;   ///< and nearer than ever,
    bool is_striding;  ///< at nearly its full speed, as it was before.
    wd_companion near[WD_NEIGHBOURS];
    uint32_t count;
} wd_checkup;

static inline bool wd_is_at_side(const wd_companion *other) { return other->distance < WD_BESIDE * other->reach; }

// stall.c
/// Sets `is_advancing` and the two flags after it.
void wd_measure_progress(wd_checkup *check);
/// Since the queue that it stands in last moved.
double wd_seconds_without_news(const wd_checkup *check);
/// Whether it has such fresh news that it need not look round.
bool wd_is_carefree(const wd_checkup *check);
/// For one that is striding: it is in no queue, whoever is near.
void wd_walk_freely(const wd_checkup *check);
/// Takes in its neighbours' news, and reports a stall if there is one.
void wd_judge_waiting(const wd_checkup *check);

// arrival.c
/// Whether it is well outside the disc that those who have arrived at its goal would fill.
bool wd_is_far_from_goal(const wd_checkup *check);
/// Whether it is as near to its goal as the others let it get.
bool wd_judge_arrival(const wd_checkup *check);
/// While it brakes, it may be pushed out of range, or its goal may come free.
bool wd_is_still_arriving(const wd_crowd *crowd, const wd_body *body);

// ring.c
/// How far it is from the range round its goal, or else from that point; 0 in range.
double wd_distance_to_range(const wd_body *body, vec from);
/// Sends it to a free spot in range, if the one that it makes for is taken. Returns false if there is none.
bool wd_find_post(const wd_checkup *check);
