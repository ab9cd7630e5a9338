// Who goes when, where walls leave no room to just steer round. Each avoider there says how it means to move, and
// keeps out of the way of those that rank higher.
#pragma once

#include "crowd/avoid.h"
#include "route/planner.h"

/// Straight after the tick's planning: brings the flows up to date, if anyone needs them.
wend_status wd_count_traffic(wd_store *store, wd_planner *planner);
/// Before the move: gives each confined avoider its stick.
wend_status wd_take_turns(const wd_crowd_run *run, wd_planner *planner);

/// Between steering and moving the crowd: pushes apart the confined that overlap, and all whom they press on.
wend_status wd_reserve_contacts(wd_store *store, wd_crowd *crowd);
void wd_resolve_contacts(const wd_crowd_run *run);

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
    bool has_company;   ///< There are neighbours, if only some that are too far to matter yet.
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

/// What a turn reads of its taker, and of each neighbour.
static inline void wd_prefetch_avoider(const wd_store *store, uint32_t slot)
{
    wd_prefetch(&store->course[slot]);
    wd_prefetch(&store->drive[slot]);
    wd_prefetch(&store->avoider[slot].priority);
    wd_prefetch(&store->avoider[slot].is_driven);
    wd_prefetch(&store->walker[slot].intent);
    wd_prefetch(&store->radius[slot]);
    wd_prefetch(&store->order_id[slot]);
    if (store->cost) wd_prefetch(&store->cost[slot]);
}

#define WD_CORNERED_PACES 2.0 // Of getting nowhere, after which one that cannot get clear counts as cornered.

// decide.c
/// What becomes of an avoider in its turn.
typedef struct wd_draft {
    wd_walker walker;
    uint32_t cursor;
    bool rouses, asks; ///< Its course needs a look; it wants another route.
} wd_draft;

/// For a driven lane on a grid. Between decisions it only works out what it wants.
void wd_take_turn(const wd_store *store, const wd_crowd *crowd, const wd_flows *flows, uint32_t place, bool decides,
                  wd_draft *draft);

// company.c
/// Fills in where they are,
void wd_list_neighbours(const wd_crowd *crowd, uint32_t place, wd_turn_taker *one);
/// and the rest.
void wd_size_up_neighbours(wd_turn_taker *one);
/// Whether it passes all its neighbours with room to spare, if all go on as they do.
bool wd_has_clear_way(const wd_crowd *crowd, uint32_t place, uint32_t period);
bool wd_is_near_walls(const wd_turn_taker *one, double distance);
/// Whether it is to be confined.
bool wd_lacks_room(const wd_turn_taker *one);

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

// carrot.c
typedef struct wd_want {
    vec stick;
    double room;  ///< How far it can go with that stick before it needs another.
    bool is_lost; ///< It has lost sight of its route.
} wd_want;

/// What its course would give it if it were alone. This may move its cursor on.
wd_want wd_wanted_stick(const wd_turn_taker *one);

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
