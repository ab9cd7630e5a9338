// Who goes when, where walls leave no room to just steer round. Each avoider there says how it means to move, and
// keeps out of the way of those that rank higher.
#pragma once

#include "crowd/avoid.h"
#include "route/planner.h"

/// Before the move: gives each confined avoider its stick.
wend_status wd_take_turns(wd_store *store, const wd_crowd *crowd, wd_planner *planner);

// Inside traffic/. Velocities are in world units a tick.
typedef struct wd_neighbour {
    vec way, step, intent;
    double reach;    ///< The two radii.
    double way_left; ///< It will stop after that.
    uint32_t slot;
    bool is_in_sight, goes_first;
} wd_neighbour;

typedef struct wd_turn_taker {
    wd_body body;
    wd_walker *walker;
    const wd_flows *flows;
    vec position;
    double full_step;
    wd_neighbour neighbours[WD_NEIGHBOURS];
    int count;
} wd_turn_taker;

/// carrot.c: the stick that its course would give it if it were alone. False if it has lost sight of its route.
bool wd_wanted_stick(wd_store *store, const wd_turn_taker *one, vec *stick);

/// Whether it has been pushed behind a wall, or on to slower ground than its route's.
bool wd_is_astray(const wd_turn_taker *one);

// yield.c
typedef struct wd_decision {
    vec stick;
    const wd_neighbour *gives_way_to; ///< NULL if it goes as it wants.
    bool is_cornered;                 ///< Nothing that it can do gets it clear.
} wd_decision;

wd_decision wd_give_way(const wd_turn_taker *one, vec wanted);
/// Whether that one would run into it if it stood still.
bool wd_is_driven_by(const wd_turn_taker *one, const wd_neighbour *other);
/// Takes out of a stick what would run it into a neighbour.
vec wd_keep_distance(const wd_turn_taker *one, vec stick);
