// The avoiders, in packs of eight that stand next to each other. Every few ticks they are sorted into new packs, and
// each picks its nearest neighbours; in between, the kernels work on the packs alone.
//
// A pack is eight lanes on every back end, so the lane count cannot change a result. Lengths are in world units and
// times in ticks. Positions are 32-bit offsets from a base, where the avoider stood when the packs were made, so a
// crowd keeps its precision anywhere in the world.
#pragma once

#include "spatial/index.h"
#include "agents/lanes.h"

enum { WD_NEIGHBOURS = 6, WD_MOST_GIANTS = 64, WD_GOAL_BINS = 509, WD_LONGEST_PERIOD = 6 };
enum { WD_CHOICE_BATCH = 16 }; ///< The most packs that choose their sticks together.
#define WD_TINY 1e-18f
#define WD_TREMOR 2.5e-4f ///< One at rest ignores a net push below this share of its radius.

typedef struct wd_standing {
    float lightness;     ///< How readily it gives way; 0 if it never does.
    uint32_t goal;       ///< As in wd_avoider.
    uint32_t progressed; ///< Likewise.
} wd_standing;

typedef struct wd_lane {
    uint32_t slot; ///< WD_NO_SLOT in an empty lane.
    float radius;
    wd_standing seen;   ///< By its neighbours. It holds from packing to packing, so that threads cannot race on it.
    wd_standing latest; ///< For the next packing.
} wd_lane;

/// The last decision.
typedef struct wd_choice {
    float x[WD_PACK], y[WD_PACK]; ///< The stick that avoids the neighbours.
    float blocked[WD_PACK];       ///< How much they hold it up, to 1; 0 if its preferred needed no change.
} wd_choice;

/// What the orders last asked for.
typedef struct wd_aims {
    float aim_x[WD_PACK], aim_y[WD_PACK]; ///< As in wd_steer_batch, but a point is an offset from the base.
    float exit_braking[WD_PACK], within[WD_PACK];
    float per_unit[WD_PACK]; ///< To the units of wd_steer_batch.
} wd_aims;

typedef struct wd_pack {
    float accel[WD_PACK];
    float full_step[WD_PACK]; ///< 0 for a lane that the crowd does not move.
    float radius[WD_PACK];
    uint8_t is_watched[WD_PACK]; ///< As in wd_avoider.
    uint32_t first, count;       ///< Its entries in the index.
    uint32_t driven;             ///< Bits: lanes that the crowd moves. The others move by themselves, as if alone.

    // These follow from the rest.
    uint8_t neighbours, near; ///< How many ranks any lane has, and may touch before the next packing.
    uint8_t crowded;          ///< Bits: lanes that have someone to give way to.
    uint8_t is_inland;        ///< No lane can reach the edge of the world before the next packing.
    uint8_t was_pushed;       ///< In this tick's first pass.
    uint8_t steering;         ///< Bits: lanes that ended the tick with a direction,
    uint8_t displaced;        ///< and in another place.
    uint8_t unused[5];
} wd_pack;

/// The state of the packs: arrays by pack, then by place, end to end in one block.
typedef struct wd_packing {
    wd_aligned memory;
    uint32_t count;
    wd_gait *gaits;
    wd_pack *packs;
    vec *bases;
    vec32 *offsets;
    vec32 *steps; ///< How far each means to go in a tick.
    wd_lane *lanes;
    wd_choice *choices;
    wd_aims *aims;
    uint8_t *states; ///< Of wd_lane_state.
} wd_packing;

/// One neighbour of each lane. A missing one is the lane itself, with no share.
typedef struct wd_rank {
    uint32_t neighbour[WD_PACK];
    float apart_x[WD_PACK], apart_y[WD_PACK]; ///< From base to base.
    float reach[WD_PACK];                     ///< The two radii.
    float share[WD_PACK];                     ///< Of giving way.
} wd_rank;

/// What picking a neighbour needs of it. The base is in fixed point and wraps, which spares near pairs any rounding.
typedef struct wd_outline {
    uint32_t x, y;
    float radius, lightness;
} wd_outline;

/// What only worlds with priorities or ignores look at.
typedef struct wd_filter {
    uint64_t tags, ignores;
    double priority;
} wd_filter;

/// What follows from a packing, and so is in no snapshot. It lives in the memory of the packing before, and the next
/// takes its place.
typedef struct wd_survey {
    wd_rank *ranks;   ///< By rank, nearest first, then by pack.
    vec32 *passes[2]; ///< The offsets between the passes of a tick.
    wd_outline *outlines;
    wd_filter *filters;
    // By entry of the index.
    uint64_t *keys;
    uint32_t *places;
    uint32_t *spots; ///< The base, coarsely, as two 16-bit numbers that wrap.
} wd_survey;

typedef struct wd_crowd {
    wd_packing now, spare;
    wd_survey survey;
    uint32_t count; ///< Of avoiders.
    wd_index index;
    wd_array points, sources;                     ///< The index's list, and the slot or old place of each.
    wd_array firsts;                              ///< The first entry of each new pack, and then the count.
    uint32_t giants[WD_MOST_GIANTS], giant_count; ///< The places of those too large to be found by their centres.

    vec origin;          ///< Of the rows and columns.
    double range;        ///< How far an avoider looks. It follows the density.
    double usual_radius; ///< The largest but for giants.
    double longest_step;
    double candidates;             ///< An avoider had, on average, when neighbours were last picked.
    uint32_t period, age;          ///< Ticks between packings, and since the last.
    double gathered[WD_GOAL_BINS]; ///< The squared radii of those at rest round each goal, by its digest.
    bool has_filters, has_giants, is_awake;
    bool is_hurried;  ///< The last packing came early.
    bool is_surveyed; ///< The survey is of these packs, but for its ranks,
    bool is_ranked;   ///< and those too.
} wd_crowd;

static inline wd_rank *wd_rank_at(const wd_crowd *crowd, uint32_t pack, uint32_t rank)
{
    return crowd->survey.ranks + (size_t)rank * crowd->now.count + pack;
}

size_t wd_packing_size(size_t packs);
/// Lays out room for that many packs. What was in them is lost, unless it fails.
wend_status wd_packing_make(wd_heap *heap, wd_packing *packing, uint32_t packs);
/// Once the old packs are no longer needed.
wend_status wd_survey_make(wd_heap *heap, wd_crowd *crowd);
/// Sorts `points` and splits them into packs that wait to be filled. The old ones become `spare`, unless it fails.
wend_status wd_crowd_pack(wd_heap *heap, wd_workers *workers, wd_crowd *crowd, double range);
wd_lane_view wd_view_lanes(const wd_crowd *crowd, uint32_t tick);
void wd_crowd_free(wd_heap *heap, wd_crowd *crowd);

/// Works out a filled pack's part of the survey, but for its filters and ranks.
void wd_survey_pack(const wd_crowd *crowd, uint32_t pack);
/// Once all packs are surveyed. Returns the sum of their avoiders' candidates.
uint64_t wd_crowd_find_neighbours(const wd_crowd *crowd, const wd_kernels *kernels, uint32_t begin, uint32_t end);

/// After the keys come this many that are larger than any, so that a search can look ahead.
enum { WD_END_KEYS = 16 };
/// Bounds the candidates that a pack shares, in columns of the index, and keeps its spots from wrapping round.
enum { WD_WIDEST_PACK = 32 * WD_COLUMNS_A_ROW };
