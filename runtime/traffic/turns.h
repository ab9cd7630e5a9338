// Who goes when, where walls leave no room to just steer round. Each avoider there says how it means to move, and
// keeps out of the way of those that rank higher.
#pragma once

#include "crowd/avoid.h"
#include "route/planner.h"

/// Before the move: gives each confined avoider its stick.
wend_status wd_take_turns(wd_store *store, const wd_crowd *crowd, wd_planner *planner);

/// Between steering and moving the crowd: pushes apart the confined that overlap, and all whom they press on.
wend_status wd_reserve_contacts(wd_store *store, wd_crowd *crowd);
void wd_resolve_contacts(const wd_store *store, const wd_crowd *crowd);

// Inside traffic/. Velocities are in world units a tick.
typedef struct wd_neighbour {
    vec way, step, intent;
    double reach;    ///< The two radii.
    double way_left; ///< It will stop after that.
    uint32_t slot;
    bool is_firm; ///< It cannot be pushed.
    bool is_in_sight, goes_first;
} wd_neighbour;

typedef struct wd_turn_taker {
    wd_body body;
    wd_walker *walker;
    const wd_flows *flows;
    vec position;
    double full_step;
    bool is_getting_on; ///< Known when it decides.
    wd_neighbour neighbours[WD_NEIGHBOURS];
    int count;
} wd_turn_taker;

/// As long as it takes to walk its own width, and a vehicle to turn by a radian.
static inline double wd_pace_of(const wd_body *body)
{
    return 2 * greater(*body->radius, 0.1 * body->cells->cell) / body->drive->speed + 1 / wd_turn_rate(body);
}

static inline bool wd_is_fixed(const wd_body *body)
{
    return wd_is_frozen(body) || wd_is_immobile(body) || body->course->mode == WD_PLACED ||
           wd_is_shoved(body->store, body->slot);
}

#define WD_CORNERED_PACES 2.0 // Of getting nowhere, after which one that cannot get clear counts as cornered.

// right_of_way.c
/// The lower goes first.
uint64_t wd_turn_rank(const wd_store *store, uint32_t slot);
/// Whether the avoider in one slot gives way to that in another, if both can move and have the same priority.
bool wd_must_yield(const wd_store *store, uint32_t own, uint32_t other);
/// Whether walls leave it no room to step off that line.
bool wd_is_in_file(const wd_turn_taker *one, vec way);
/// After a decision.
void wd_borrow_rank(const wd_turn_taker *one);

// throng.c
/// Before a decision.
void wd_feel_throng(const wd_turn_taker *one);
/// Whether neither gives way to the other.
bool wd_flow_together(const wd_walker *own, const wd_walker *its);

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
/// What the walls leave of a stick.
vec wd_along_walls(const wd_turn_taker *one, vec stick);
