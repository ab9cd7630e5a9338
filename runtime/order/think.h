// What the kinds that think share. Each looks at the last tick's state, about ten times a second, and leaves a stick,
// a point or a request for a route in its course.
#pragma once

#include "order/kind.h"

wd_thinker wd_thinker_at(const wd_orders *orders, uint32_t slot);
bool wd_has_turn(const wd_store *store, uint32_t slot);
bool wd_can_move(const wd_store *store, uint32_t slot);

/// As a kind's `start`: the stick stays where it is until the task has thought.
void wd_keep_stick(wd_orders *orders, uint32_t slot);
void wd_set_stick(wd_store *store, uint32_t slot, vec stick);

/// As a kind's `think`: sets the stick that its `choose` gives, for those whose turn it is and that have no route.
wend_status wd_choose_sticks(wd_orders *orders, const uint32_t *slots, size_t count);
/// After this, that cannot fail for so many.
wend_status wd_reserve_turns(wd_orders *orders, size_t count);

// pursuit.c: for the kinds whose goal is another agent, and a distance that is negative if it never arrives.

/// Where another agent is, and how fast it goes in the thinker's own time.
typedef struct wd_glimpse {
    vec position, velocity;
} wd_glimpse;

/// False if the other is gone.
bool wd_glimpse_other(const wd_thinker *thinker, wd_glimpse *out);
/// Negative if the other is gone.
double wd_distance_to_other(const wd_store *store, uint32_t slot);
/// It succeeds once it is that near, or without `closes_in` that far.
wd_outcome wd_judge_pursuit(const wd_store *store, uint32_t slot, bool closes_in);

// roam.c: for the kinds that have no route. The goal of wander and flock is their home and its range.

/// Does all of wd_start_roaming that can fail.
wend_status wd_prepare_to_roam(wd_store *store, uint32_t slot);
/// Giving the same kind again only changes its options, so that a game may give it every frame.
wend_status wd_start_roaming(wd_orders *orders, uint32_t slot, wend_order_kind kind, wend_range range);
void wd_end_roaming(wd_orders *orders, uint32_t slot);
bool wd_is_sound_roam(const wd_store *store, uint32_t slot, const wd_goal *goal);
static inline wd_roam *wd_roam_of(const wd_thinker *thinker) { return &thinker->body.store->roam[thinker->body.slot]; }
vec wd_random_direction(uint64_t *random);
/// The stick it last chose; for a new order, the way it is going, or any.
vec wd_last_stick(const wd_thinker *thinker);
/// Bends a stick so that the agent keeps to its range and off the walls, and remembers it.
vec wd_roam_with(const wd_thinker *thinker, vec stick, double foresight);
/// The stick itself if that way is open for `seconds` and the time to brake, else the best way that is.
vec wd_keep_off_walls(const wd_thinker *thinker, vec stick, double seconds);

static inline vec wd_unit_or(vec way, vec otherwise)
{
    double length = vec_length(way);
    return length > 1e-100 ? vec_div(way, length) : otherwise;
}

/// Seconds from full speed to rest, and for a vehicle to turn by a radian. Bounded, so that distances made of it stay
/// finite.
static inline double wd_braking_seconds(const wd_body *body)
{
    return lesser(1 / body->drive->accel + 1 / wd_turn_rate(body), 1e6);
}
