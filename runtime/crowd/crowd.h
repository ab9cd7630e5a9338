// The avoiders, in packs of eight that stand next to each other. Every few ticks they are sorted into new packs, and
// each picks its nearest neighbours; in between, the kernels work on the packs alone.
//
// A pack is eight lanes on every back end, so the lane count cannot change a result. Lengths are in world units and
// times in ticks. Positions are 32-bit offsets from a base, where the avoider stood when the packs were made, so a
// crowd keeps its precision anywhere in the world.
#pragma once

#include "agents/lanes.h"
#include "spatial/index.h"

enum { WD_NEIGHBOURS = 6, WD_MOST_GIANTS = 64, WD_LONGEST_PERIOD = 6, WD_MOST_CANDIDATES = 256 };
enum { WD_CHOICE_BATCH = 16 }; ///< The most packs that choose their sticks together.
#define WD_TINY 1e-18f
#define WD_TREMOR 2.5e-4f ///< One at rest ignores a net push below this share of its radius.

typedef uint8_t wd_flags[WD_PACK];

/// The avoider in a lane. Neighbours see it as it was at the packing, so that threads cannot race on it.
#define WD_LANE(F)                                                                                                     \
    F(uint32_t, slot, 0, WD_ANY, WD_UNHASHED) /* WD_NO_SLOT in an empty lane. */                                       \
    F(float, radius, 0, WD_UP_TO(WEND_MAX_COORDINATE))                                                                 \
    F(float, lightness, 0, WD_UP_TO(1e6)) /* How readily it gives way; 0 if it never does. */                          \
    F(uint32_t, goal, 0, WD_ANY)          /* These two are as in wd_avoider. */                                        \
    F(uint32_t, progressed, 0, WD_ANY)                                                                                 \
    F(float, next_lightness, 0, WD_UP_TO(1e6)) /* The same three, for the next packing. */                             \
    F(uint32_t, next_goal, 0, WD_ANY)                                                                                  \
    F(uint32_t, next_progressed, 0, WD_ANY)                                                                            \
    F(uint8_t, stance, 0, WD_UP_TO(WD_GAVE_UP)) /* And likewise these. */                                              \
    F(uint8_t, heading, 0, WD_UP_TO(7))                                                                                \
    F(uint8_t, depth, 0, WD_ANY)                                                                                       \
    F(uint8_t, next_stance, 0, WD_UP_TO(WD_GAVE_UP))                                                                   \
    F(uint8_t, next_heading, 0, WD_UP_TO(7))                                                                           \
    F(uint8_t, next_depth, 0, WD_ANY)                                                                                  \
    F(bool, is_soft, 0, WD_FLAG)                                                                                       \
    F(uint8_t, march, 0, WD_ANY) /* As wd_march_mark. */
WD_RECORD(wd_lane, WD_LANE)

/// The last decision.
#define WD_CHOICE(F)                                                                                                   \
    F(wd_floats, x, 0, WD_WITHIN(WD_LONGEST_STICK)) /* The stick that avoids the neighbours. */                        \
    F(wd_floats, y, 0, WD_WITHIN(WD_LONGEST_STICK))                                                                    \
    F(wd_floats, blocked, 0, WD_WITHIN(2)) /* How much they hold it up, to 1; 0 if it goes as it prefers. */
WD_RECORD(wd_choice, WD_CHOICE)

/// What the courses last asked for, as in wd_steer_batch, but a point is an offset from the base.
#define WD_AIMS(F)                                                                                                     \
    F(wd_floats, aim_x, 0, WD_WITHIN(WD_FAR))                                                                          \
    F(wd_floats, aim_y, 0, WD_WITHIN(WD_FAR))                                                                          \
    F(wd_floats, exit_braking, 0, WD_FINITE_SIZE)                                                                      \
    F(wd_floats, within, -1, WD_RANGE(-1, FLT_MAX))                                                                    \
    F(wd_floats, per_unit, 0, WD_UP_TO(1e6)) /* To the units of wd_steer_batch. */
WD_RECORD(wd_aims, WD_AIMS)

#define WD_PACK_STATE(F)                                                                                               \
    F(wd_floats, accel, 1, WD_RANGE(1e-7, 4))                                                                          \
    F(wd_floats, full_step, 0, WD_UP_TO(WD_FAR)) /* 0 for a lane that the crowd does not move. */                      \
    F(wd_floats, radius, 0, WD_UP_TO(WEND_MAX_COORDINATE))                                                             \
    F(wd_flags, is_watched, 0, WD_ANY) /* As in wd_avoider. */                                                         \
    F(uint32_t, first, 0, WD_ANY)      /* Its entries in the index. */                                                 \
    F(uint32_t, count, 0, WD_RANGE(1, WD_PACK))                                                                        \
    F(uint32_t, driven, 0, WD_ANY) /* Bits: lanes that the crowd moves. The others move as if alone. */

typedef struct wd_pack {
    WD_PACK_STATE(WD_MEMBER)
    uint8_t neighbours, near; ///< How many ranks any lane has, and may touch before the next packing.
    uint8_t crowded;          ///< Bits: lanes that have someone to give way to.
    uint8_t is_inland;        ///< No lane can reach the edge of the world before the next packing.
    uint8_t was_pushed;       ///< In this tick's first pass.
    uint8_t steering;         ///< Bits: lanes that ended the tick with a direction,
    uint8_t displaced;        ///< and in another place.
    uint8_t resolved;         ///< Bits: lanes whose contacts traffic has seen to in this tick.
    uint8_t vehicles;         ///< Bits: lanes that are vehicles. It is part of the survey.
    uint8_t drafted;          ///< Bits: lanes that have had a turn in this tick,
    uint8_t touching;         ///< and those that may overlap another once all have steered.
    uint8_t lone;             ///< Bits: lanes that are nobody's neighbour.
} wd_pack;
WD_SCHEMA(wd_pack, WD_PACK_STATE)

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
    float shown; ///< That, rounded; or infinite if it gives no way.
} wd_filter;

/// What follows from a packing, and so is in no snapshot. It lives in the memory of the packing before, and the next
/// takes its place.
typedef struct wd_survey {
    wd_rank *ranks;   ///< By rank, nearest first, then by pack.
    vec32 *passes[2]; ///< The offsets between the passes of a tick.
    wd_outline *outlines;
    wd_filter *filters;
    vec32 *priorities;   ///< Theirs, as a float and what that leaves over.
    wd_floats *softness; ///< As the ranks, if any avoider is soft or marches; see soft_kernel.h.
    // By entry of the index.
    uint64_t *keys;
    uint32_t *places;
    uint32_t *spots; ///< The base, coarsely, as two 16-bit numbers that wrap.
} wd_survey;

#define WD_CROWD(F)                                                                                                    \
    F(double, range, 0, WD_UP_TO(FLT_MAX))                    /* How far an avoider looks. It follows the density. */  \
    F(double, usual_radius, 0, WD_UP_TO(WEND_MAX_COORDINATE)) /* The largest but for giants. */                        \
    F(double, longest_step, 0, WD_UP_TO(FLT_MAX))                                                                      \
    F(double, candidates, 0, WD_UP_TO(WD_MOST_CANDIDATES)) /* Each had, on average, to pick neighbours from. */        \
    F(vec, origin, 0, WD_WITHIN(WD_FURTHEST))              /* Of the rows and columns. */                              \
    F(uint32_t, period, 0, WD_UP_TO(WD_LONGEST_PERIOD))    /* Ticks between packings, */                               \
    F(uint32_t, age, 0, WD_ANY)                            /* and since the last. */                                   \
    F(uint8_t, doze_wait, 0, WD_ANY) /* Packings before it next looks for those who can be dormant. */                 \
    F(bool, has_filters, 0, WD_FLAG)                                                                                   \
    F(bool, has_soft, 0, WD_FLAG)                                                                                      \
    F(bool, is_awake, 0, WD_FLAG)                                                                                      \
    F(bool, is_hurried, 0, WD_FLAG) /* The last packing came early. */

/// Where the dormant stand. It is a cache, and may list some that have woken.
typedef struct wd_dormitory {
    wd_index index;
    wd_array points, ids;
    vec low, high;   ///< The box round them.
    size_t letdowns; ///< How often it has given one that had woken.
    bool is_made;
} wd_dormitory;

typedef struct wd_crowd {
    WD_CROWD(WD_MEMBER)
    wd_packing now, spare;
    wd_survey survey;
    uint32_t count; ///< Of the avoiders in the packs.
    wd_dormitory dormitory;
    wd_array dozers, tiles; ///< The working memory of dormant.c.
    wd_index index;
    wd_array points, sources;                     ///< The index's list, and the slot or old place of each.
    wd_array firsts;                              ///< The first entry of each new pack, and then the count.
    uint32_t giants[WD_MOST_GIANTS], giant_count; ///< The places of those too large to be found by their centres.

    wd_array drafts, discs, contacts, disc_at; ///< The working memory of traffic/.
    wd_array gatherings;                       ///< A hash table of the crowds at goals, which is part of the survey.
    bool has_giants;
    bool is_surveyed; ///< The survey is of these packs, but for its ranks,
    bool is_ranked;   ///< and those too.
} wd_crowd;
WD_SCHEMA(wd_crowd, WD_CROWD)

static inline wd_rank *wd_rank_at(const wd_crowd *crowd, uint32_t pack, uint32_t rank)
{
    return crowd->survey.ranks + (size_t)rank * crowd->now.count + pack;
}

static inline bool wd_is_lane_driven(const wd_crowd *crowd, uint32_t place)
{
    return crowd->now.packs[place / WD_PACK].driven >> place % WD_PACK & 1;
}

static inline vec wd_place_position(const wd_crowd *crowd, uint32_t place)
{
    return vec_add(crowd->now.bases[place], vec_widen(crowd->now.offsets[place]));
}

size_t wd_packing_size(size_t packs);
/// Lays out room for that many packs. What was in them is lost, unless it fails.
wend_status wd_packing_make(wd_heap *heap, wd_packing *packing, uint32_t packs);
/// Once the old packs are no longer needed.
wend_status wd_survey_make(wd_heap *heap, wd_crowd *crowd);
/// Sorts so many `points` and splits them into packs that wait to be filled. The old ones become `spare`, unless it
/// fails.
wend_status wd_crowd_pack(wd_heap *heap, wd_workers *workers, wd_crowd *crowd, uint32_t count, double range);
wd_lane_view wd_view_lanes(const wd_crowd *crowd, uint32_t tick);
void wd_free_crowd(wd_heap *heap, wd_crowd *crowd);

/// Works out a filled pack's part of the survey, but for its filters and ranks.
void wd_survey_pack(const wd_crowd *crowd, uint32_t pack);

/// After the keys come this many that are larger than any, so that a search can look ahead.
enum { WD_END_KEYS = 16 };
/// A pack is one *run* of avoiders in a row, or several short ones.
/// This bounds the candidates that a run shares, in columns of the index, and keeps its spots from wrapping round.
enum { WD_WIDEST_PACK = 32 * WD_COLUMNS_A_ROW };

/// Two on one spot are taken to be a hair apart, in a direction that both agree on.
vec wd_hair_apart(uint32_t place, uint32_t other, double reach);
