// The place that an agent keeps; see order/stations.c.
#pragma once

#include "agents/records.h"

#define WD_STATION(F)                                                                                                  \
    F(vec, spot, 0, WD_WITHIN(WD_FURTHEST)) /* Where it last came to rest, other than on its way back. */              \
    F(uint32_t, goal, 0, WD_ANY) /* These two are as in wd_avoider, which has them again after the walk back. */       \
    F(uint8_t, stance, 0, WD_UP_TO(WD_GAVE_UP))                                                                        \
    F(bool, is_kept, 0, WD_FLAG)                                                                                       \
    F(bool, is_barred, 0, WD_FLAG) /* At the last look it could not go back, and time alone would not change that. */  \
    F(uint8_t, tries, 0, WD_ANY)   /* The walks back since something other than such walks disturbed it, */            \
    F(uint8_t, evictions, 0, WD_ANY) /* and those of them from further than its radius. */
WD_RECORD(wd_station, WD_STATION)

static inline void wd_forget_tries(wd_station *station) { station->tries = station->evictions = 0; }
