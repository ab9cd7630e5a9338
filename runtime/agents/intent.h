// What an agent with a steering order has in mind. It means nothing under any other order.
#pragma once

#include "base/vec.h"

typedef struct wd_intent {
    // chase and flee
    uint64_t other;
    double within; ///< Negative if it never arrives.
    // wander and flock
    uint64_t random;
    vec home;
    double range;
    vec32 course; ///< The stick that it last chose. Also of flee.
    float turn;   ///< Radians a second.
    // flock
    float sight;
    uint64_t mates, feared; ///< Tags.
    float separation, alignment, cohesion;
    float attention; ///< The share of its sight that holds about as many mates as it heeds.

    uint8_t is_fresh; ///< It has not thought about this order yet.
    uint8_t unused[7];
} wd_intent;
