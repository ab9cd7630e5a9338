// Agents that the crowd carries. Writing each one's columns in every tick would cost more than moving it, so its place
// and joystick are read from its lane of the crowd's packs, and the columns catch up when something needs them.
#pragma once

#include "base/simd.h"
#include "agents/records.h"

enum { WD_PACK = WD_MAX_LANES };

typedef enum wd_lane_state {
    WD_LANE_WRITTEN, ///< The agent's columns are up to date.
    WD_LANE_AHEAD,   ///< The lane is ahead of them.
    WD_LANE_RESTING, ///< Written, and asleep.
    WD_LANE_PLACED,  ///< Its order has just put it somewhere, so the columns are ahead of the lane.
} wd_lane_state;

/// How the lanes of a pack moved in the last tick.
typedef struct wd_gait {
    float direction_x[WD_PACK], direction_y[WD_PACK];
    float before_x[WD_PACK], before_y[WD_PACK]; ///< The direction one tick earlier.
    float step_x[WD_PACK], step_y[WD_PACK];
} wd_gait;

/// A view of the crowd. All but the gaits go by place: the pack times WD_PACK plus the lane.
typedef struct wd_lane_view {
    const wd_gait *gaits;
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

static inline wd_look wd_lane_look(const wd_lane_view *lanes, uint32_t place)
{
    const wd_gait *gait = &lanes->gaits[place / WD_PACK];
    uint32_t lane = place % WD_PACK;
    return (wd_look){{gait->step_x[lane], gait->step_y[lane]}, {gait->before_x[lane], gait->before_y[lane]}};
}

/// Brings a carried agent's records, or copies of them, up to date. That changes no result.
static inline void wd_write_back(const wd_lane_view *lanes, uint32_t place, wd_piece *piece, wd_drive *drive,
                                 wd_look *look)
{
    piece->origin = wd_lane_position(lanes, place);
    drive->direction = wd_lane_direction(lanes, place);
    drive->since = lanes->tick;
    drive->posed = false;
    *look = wd_lane_look(lanes, place);
}
