// What the kinds of steering order share while they think.
#pragma once

#include "order/steering.h"

typedef struct wd_thinker {
    wd_body body;
    wd_intent *intent;
    vec position;
    double interval; ///< Its own seconds until it thinks again.
    uint32_t slot;
} wd_thinker;

/// Where another agent is, and how fast it goes in the thinker's own time.
typedef struct wd_glimpse {
    vec position, velocity;
} wd_glimpse;

/// False if the agent that it chases or flees is gone.
bool wd_glimpse_other(const wd_store *store, const wd_thinker *thinker, wd_glimpse *out);
/// Makes the order one that holds this stick.
void wd_set_stick(wd_store *store, uint32_t slot, vec stick);

/// Serial. Between its turns, a chaser thinks only if it is close behind.
void wd_think_chase(wd_store *store, const wd_thinker *thinker, bool is_its_turn);
/// These return a stick, and write only the thinker's own intent.
vec wd_think_flee(const wd_store *store, const wd_thinker *thinker);
vec wd_think_wander(const wd_thinker *thinker);
vec wd_think_flock(const wd_store *store, const wd_steering *steering, const wd_thinker *thinker);

/// Lists all whom a flocking agent may heed or fear.
wend_status wd_take_census(wd_store *store, wd_steering *steering);

vec wd_random_direction(uint64_t *random);
/// The stick it last chose; for a new order, the way it is going, or any.
vec wd_course_of(const wd_thinker *thinker);
/// Bends a stick so that the agent stays in its range.
vec wd_keep_in_range(const wd_thinker *thinker, vec stick);
/// The stick itself if that way is open for `seconds` and the time to brake, else the best way that is.
vec wd_keep_off_walls(const wd_thinker *thinker, vec stick, double seconds);

static inline vec wd_unit_or(vec way, vec otherwise)
{
    double length = vec_length(way);
    return length > 1e-100 ? vec_div(way, length) : otherwise;
}

/// Seconds from full speed to rest. Bounded, so that distances made of it stay finite.
static inline double wd_braking_seconds(const wd_body *body) { return lesser(1 / body->drive->accel, 1e6); }
