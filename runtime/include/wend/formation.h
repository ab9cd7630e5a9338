/// Formations: a place round one goal for each member of a group. group.h gives orders with them.
#ifndef WEND_FORMATION_H
#define WEND_FORMATION_H

#include "agent.h"

#define WEND_MIN_SPACING 1e-6

typedef enum wend_formation {
    WEND_FORMATION_CLUSTER, ///< All get the goal itself. Avoiders that share a goal settle round it.
    WEND_FORMATION_LINE,    ///< Abreast, centred on the goal.
    WEND_FORMATION_BOX,     ///< Ranks and files, as square as can be, centred on the goal.
    WEND_FORMATION_KEEP,    ///< Each keeps its offset from the members' mean position.
} wend_formation;

/// Start from wend_default_formation_def(), then set what differs.
typedef struct wend_formation_def {
    wend_formation formation; ///< Default WEND_FORMATION_CLUSTER.
    double spacing;  ///< Between centres, WEND_MIN_SPACING to WEND_MAX_COORDINATE. Default 0: 3 of the largest radius.
    double facing;   ///< Radians, for a line or a box. Read only with `has_facing`.
    bool has_facing; ///< Default false: it faces from the members' mean position to the goal.
    bool queue;      ///< Take each member to be where its present orders end. Default false.
} wend_formation_def;

WEND_API wend_formation_def wend_default_formation_def(void);

/// Writes the slot of `members[i]` to `slots[i]`, chosen so that members on their way seldom cross. `def` may be NULL.
///
/// On a grid, a goal in a wall moves to the nearest free spot that they can reach, and every slot is free and a short
/// walk from the goal: a line or box that meets walls grows more ranks, and then spreads wherever there is room.
/// Members for whom no room is left get the goal. It changes no state of the simulation.
WEND_API wend_status wend_formation_slots(wend_world *world, const wend_agent_id *members, size_t count,
                                          wend_point goal, const wend_formation_def *def, wend_point *slots);

#endif
