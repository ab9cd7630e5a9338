// The avoiders, in packs of eight that stand next to each other. Every few ticks the packs are made afresh from the
// agents' columns, and each avoider picks its nearest neighbours; in between, the kernels work on the packs alone.
//
// A pack is eight lanes on every back end, so the lane count cannot change a result. Lengths are in world units and
// times in ticks. Positions are 32-bit offsets from where each avoider stood when the packs were made, so a crowd keeps
// its precision anywhere in the world.
#pragma once

#include "base/simd.h"
#include "crowd/index.h"

enum { WD_PACK = WD_MAX_LANES, WD_NEIGHBOURS = 6, WD_MOST_GIANTS = 64, WD_MOST_CANDIDATES = 256, WD_GOAL_BINS = 509 };

/// An avoider as its neighbours see it, at its place: its pack times WD_PACK plus its lane.
typedef struct wd_avoider {
    vec base;
    uint32_t slot; ///< WD_NO_SLOT in an empty lane.
    float radius;
    float lightness;     ///< How readily it gives way; 0 if it never does.
    uint32_t goal;       ///< A digest of the point that it goes to or has settled round; 0 for none.
    uint32_t progressed; ///< As in wd_avoidance.
    uint32_t unused;
} wd_avoider;

/// What only worlds with priorities or ignores look at.
typedef struct wd_manners {
    uint64_t tags, ignores;
    double priority;
} wd_manners;

/// The last decision, which outlives the packs.
typedef struct wd_choice {
    float x[WD_PACK], y[WD_PACK]; ///< The stick that avoids the neighbours.
    float held[WD_PACK];          ///< How much they hold it up, to 1; 0 if its wish needed no change.
} wd_choice;

typedef struct wd_pack {
    float direction_x[WD_PACK], direction_y[WD_PACK];
    float aim_x[WD_PACK], aim_y[WD_PACK]; ///< As in wd_steer_batch, but a point is an offset from the base.
    float accel[WD_PACK], carry[WD_PACK], within[WD_PACK];
    float per_unit[WD_PACK];  ///< To the units of wd_steer_batch.
    float full_step[WD_PACK]; ///< 0 for a lane that the crowd does not move.
    float radius[WD_PACK];

    // Nearest first. A missing one is the lane itself, with no share.
    uint32_t neighbour[WD_NEIGHBOURS][WD_PACK];
    float apart_x[WD_NEIGHBOURS][WD_PACK], apart_y[WD_NEIGHBOURS][WD_PACK]; ///< From base to base.
    float reach[WD_NEIGHBOURS][WD_PACK];                                    ///< The two radii.
    float share[WD_NEIGHBOURS][WD_PACK];                                    ///< Of giving way.
    uint32_t neighbours, near; ///< How many of those rows any lane has, and may touch before the next packing.

    uint32_t first, count;       ///< Its entries in the index.
    uint8_t driven;              ///< Bits: lanes that the crowd moves. The others move by themselves, as if alone.
    uint8_t crowded;             ///< Bits: lanes that have someone to give way to.
    uint8_t is_watched[WD_PACK]; ///< As in wd_avoidance.
    uint8_t was_pushed;          ///< In this tick's first pass.
    uint8_t unused[5];
} wd_pack;

typedef struct wd_crowd {
    wd_index index;
    wd_array points, slots; ///< The index's list.
    wd_array packs, choices, old_choices;
    wd_array avoiders, manners;
    wd_array places;     ///< Of uint32_t, by entry of the index.
    wd_array offsets[3]; ///< Of vec32: as of the last tick, and two for the passes of this one.
    wd_array steps;      ///< Of vec32: how far each means to go in a tick.
    uint32_t giants[WD_MOST_GIANTS], giant_count; ///< The places of those too large to be found by their centres.

    double range;        ///< How far an avoider looks. It follows the density.
    double usual_radius; ///< The largest but for giants.
    double longest_step;
    double candidates;            ///< An avoider had, on average, at the last packing.
    uint32_t period, age;         ///< Ticks between packings, and since the last.
    double settled[WD_GOAL_BINS]; ///< The squared radii of those at rest round each goal, by its digest.
    bool has_manners, is_awake;
    bool is_hurried; ///< The last packing came early.
} wd_crowd;

static inline wd_pack *wd_pack_at(const wd_crowd *crowd, uint32_t pack) { return (wd_pack *)crowd->packs.items + pack; }
static inline wd_avoider *wd_avoider_at(const wd_crowd *crowd, uint32_t place)
{
    return (wd_avoider *)crowd->avoiders.items + place;
}

/// Sorts `points` and splits them into packs, with room for all that goes with them.
wend_status wd_crowd_pack(wd_heap *heap, wd_crowd *crowd);
/// For packs whose avoiders are all filled in. Returns the sum of their avoiders' candidates.
uint64_t wd_crowd_find_neighbours(const wd_crowd *crowd, const wd_kernels *kernels, uint32_t begin, uint32_t end);
void wd_crowd_free(wd_heap *heap, wd_crowd *crowd);

/// One pack's search. Distances are squared, and in ranges.
typedef struct wd_nearest_job {
    float own_x[WD_PACK], own_y[WD_PACK];
    float own_lightness[WD_PACK], range;
    vec32 points[WD_MOST_CANDIDATES + 1];     ///< The last stands for nobody.
    vec32 builds[WD_MOST_CANDIDATES + 1];     ///< Radius and lightness.
    float given[WD_MOST_CANDIDATES][WD_PACK]; ///< For those from `plain` on, the distances themselves.
    uint32_t plain, count;
    uint32_t nearest[WD_NEIGHBOURS + 1][WD_PACK]; ///< The bits of 1 + distance, with the candidate in the last 8.
} wd_nearest_job;

/// One pack's share of a pass over all avoiders.
typedef struct wd_pack_job {
    wd_pack *pack;
    wd_choice *choice;
    uint32_t place; ///< Of its first lane.
    const vec32 *from, *steps;
    vec32 *to;
    bool decides;
} wd_pack_job;
