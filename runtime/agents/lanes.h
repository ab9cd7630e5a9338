// Writing the columns of each agent that the crowd moves in every tick would cost more than moving it. So its lane of
// the crowd's packs runs ahead, readers look there, and it is written back when something needs the columns.
#pragma once

#include "agents/records.h"
#include "base/simd.h"

enum { WD_PACK = WD_MAX_LANES };
typedef float wd_floats[WD_PACK];
#define WD_FAR 1e15 ///< Squares of it are finite in 32 bits.

typedef enum wd_lane_state {
    WD_LANE_WRITTEN, ///< The agent's columns are up to date.
    WD_LANE_AHEAD,   ///< The lane is ahead of them.
    WD_LANE_RESTING, ///< Written, and asleep.
    WD_LANE_PLACED,  ///< Its course has just put it somewhere, so the columns are ahead of the lane.
} wd_lane_state;

/// How the lanes of a pack moved in the last tick. A nose is a heading, which trails the direction so that no nudge
/// flicks it round. It is zero until the crowd first steers the agent. For a vehicle it is the heading of this tick
/// alone.
#define WD_GAIT(F)                                                                                                     \
    F(wd_floats, direction_x, 0, WD_WITHIN(WD_LONGEST_STICK))                                                          \
    F(wd_floats, direction_y, 0, WD_WITHIN(WD_LONGEST_STICK))                                                          \
    F(wd_floats, before_x, 0, WD_WITHIN(WD_LONGEST_STICK)) /* The nose one tick earlier. */                            \
    F(wd_floats, before_y, 0, WD_WITHIN(WD_LONGEST_STICK))                                                             \
    F(wd_floats, step_x, 0, WD_WITHIN(WD_FAR))                                                                         \
    F(wd_floats, step_y, 0, WD_WITHIN(WD_FAR))                                                                         \
    F(wd_floats, nose_x, 0, WD_WITHIN(WD_LONGEST_STICK))                                                               \
    F(wd_floats, nose_y, 0, WD_WITHIN(WD_LONGEST_STICK))
WD_RECORD(wd_gait, WD_GAIT)

/// The most that a nose turns in a tick, at a full stick and a right angle or more, in radians. It turns about in a
/// third of a second, and by no more than 35 degrees in a tick.
static inline float wd_nose_gain(double tick_seconds) { return (float)lesser(12 * tick_seconds, 0.6); }

/// A view of the crowd. All but the gaits go by place: the pack times WD_PACK plus the lane.
typedef struct wd_lane_view {
    wd_gait *gaits;
    const vec *bases;
    const vec32 *offsets; ///< From the bases.
    uint8_t *states;
    uint32_t places;
    uint32_t tick; ///< The low bits of the last tick that moved them.
} wd_lane_view;

static inline bool wd_lane_is_ahead(const wd_lane_view *lanes, const wd_avoider *avoider)
{
    return avoider->is_driven && avoider->place < lanes->places && lanes->states[avoider->place] == WD_LANE_AHEAD;
}

static inline vec wd_lane_position(const wd_lane_view *lanes, uint32_t place)
{
    return vec_add(lanes->bases[place], vec_widen(lanes->offsets[place]));
}

static inline vec32 wd_lane_direction(const wd_lane_view *lanes, uint32_t place)
{
    const wd_gait *gait = &lanes->gaits[place / WD_PACK];
    return (vec32){gait->direction_x[place % WD_PACK], gait->direction_y[place % WD_PACK]};
}

static inline vec32 wd_lane_nose(const wd_lane_view *lanes, uint32_t place)
{
    const wd_gait *gait = &lanes->gaits[place / WD_PACK];
    return (vec32){gait->nose_x[place % WD_PACK], gait->nose_y[place % WD_PACK]};
}

static inline bool wd_has_nose(const wd_lane_view *lanes, uint32_t place)
{
    vec32 nose = wd_lane_nose(lanes, place);
    return nose.x != 0 || nose.y != 0;
}

static inline void wd_set_lane_nose(const wd_lane_view *lanes, uint32_t place, vec32 nose)
{
    lanes->gaits[place / WD_PACK].nose_x[place % WD_PACK] = nose.x;
    lanes->gaits[place / WD_PACK].nose_y[place % WD_PACK] = nose.y;
}

static inline wd_look wd_lane_look(const wd_lane_view *lanes, uint32_t place)
{
    const wd_gait *gait = &lanes->gaits[place / WD_PACK];
    uint32_t lane = place % WD_PACK;
    return (wd_look){.step = {gait->step_x[lane], gait->step_y[lane]},
                     .direction_before = {gait->before_x[lane], gait->before_y[lane]}};
}

/// Brings an agent's records up to date. That changes no result.
static inline void wd_write_back(const wd_lane_view *lanes, wd_avoider *avoider, wd_piece *piece, wd_drive *drive,
                                 wd_look *look)
{
    uint32_t place = avoider->place;
    avoider->nose = wd_lane_nose(lanes, place);
    piece->origin = wd_lane_position(lanes, place);
    drive->direction = wd_lane_direction(lanes, place);
    drive->since = lanes->tick;
    drive->posed = false;
    *look = wd_lane_look(lanes, place);
}
