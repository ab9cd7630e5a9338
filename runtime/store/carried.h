// Agents that the crowd carries. Writing each one's columns in every tick would cost more than moving it, so its place
// and joystick are read from its lane of the crowd's packs, and the columns catch up when something needs them.
#pragma once

#include "base/simd.h"
#include "store/records.h"

enum { WD_PACK = WD_MAX_LANES };

typedef enum wd_lane_state {
    WD_LANE_WRITTEN, ///< The agent's columns are up to date.
    WD_LANE_CARRIED, ///< The lane is ahead of them.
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
typedef struct wd_carrier {
    const wd_gait *gaits;
    const vec *bases;
    const vec32 *offsets; ///< From the bases.
    uint8_t *states;
    uint32_t places;
    uint32_t tick; ///< The low bits of the last tick that moved them.
} wd_carrier;

static inline bool wd_carries(const wd_carrier *carrier, const wd_avoidance *member)
{
    return member->is_driven && member->place < carrier->places && carrier->states[member->place] == WD_LANE_CARRIED;
}

static inline vec wd_carried_position(const wd_carrier *carrier, uint32_t place)
{
    return vec_add(carrier->bases[place], vec_widen(carrier->offsets[place]));
}

static inline vec32 wd_carried_direction(const wd_carrier *carrier, uint32_t place)
{
    const wd_gait *gait = &carrier->gaits[place / WD_PACK];
    return (vec32){gait->direction_x[place % WD_PACK], gait->direction_y[place % WD_PACK]};
}

static inline wd_look wd_carried_look(const wd_carrier *carrier, uint32_t place)
{
    const wd_gait *gait = &carrier->gaits[place / WD_PACK];
    uint32_t lane = place % WD_PACK;
    return (wd_look){{gait->step_x[lane], gait->step_y[lane]}, {gait->before_x[lane], gait->before_y[lane]}};
}

/// Brings a carried agent's records, or copies of them, up to date. That changes no result.
static inline void wd_write_carried(const wd_carrier *carrier, uint32_t place, wd_piece *piece, wd_drive *drive,
                                    wd_look *look)
{
    piece->origin = wd_carried_position(carrier, place);
    drive->direction = wd_carried_direction(carrier, place);
    drive->since = carrier->tick;
    drive->posed = false;
    *look = wd_carried_look(carrier, place);
}
