// An avoider's part in traffic: how it takes turns where walls leave no room to just steer round.
#pragma once

#include "agents/records.h"

/// Times are the agent's own seconds.
#define WD_WALKER(F)                                                                                                   \
    F(vec, anchor, 0, WD_WITHIN(WD_FURTHEST))         /* Where it was when it last got anywhere. */                    \
    F(vec32, intent, 0, WD_WITHIN(WD_LONGEST_STICK))  /* The stick of its last decision. */                            \
    F(vec32, wanted, 0, WD_WITHIN(WD_LONGEST_STICK))  /* The one that it would have if it were alone. */               \
    F(vec32, way_out, 0, WD_WITHIN(WD_LONGEST_STICK)) /* For an idler that has been cornered. */                       \
    F(uint64_t, waits_for, 0, WD_COUNTER)             /* The agent that it gives way to, or 0. */                      \
    F(uint64_t, lent_rank, 0, WD_ANY)                 /* That of whoever drives it on, */                              \
    F(uint32_t, lenders, 0, WD_ANY)                   /* through so many others. 0 if nobody does. */                  \
    F(uint64_t, cornered, 0, WD_COUNTER)              /* The tick at which it last was. */                             \
    F(float, still, 0, WD_FINITE_SIZE)                /* Since it was at its anchor. */                                \
    F(float, urgency, 0, WD_FINITE_SIZE)              /* For this long yet, it goes first. */                          \
    F(float, best, 0, WD_FINITE_SIZE)                 /* The least that has remained of its route; 0 if not known. */  \
    F(float, delay, 0, WD_FINITE_SIZE)                /* Since it got that far. */                                     \
    F(uint8_t, opposition, 0, WD_ANY)                 /* How near it is to oncoming traffic; 0 if far. */              \
    F(uint8_t, period, 0, WD_ANY)                     /* Ticks between its decisions, */                               \
    F(uint8_t, lull, 0, WD_ANY)                       /* before the next, */                                           \
    F(uint8_t, elapsed, 0, WD_ANY)                    /* since the last that it did not skip, */                       \
    F(uint8_t, holds, 0, WD_ANY)                      /* and for which what it wants still holds. */                   \
    F(bool, is_cruising, 0, WD_FLAG)  /* It is getting on, with nothing to decide until someone is in its way. */      \
    F(bool, is_in_throng, 0, WD_FLAG) /* It presses on with others that go its way. */                                 \
    F(bool, is_confined, 0, WD_FLAG)  /* It takes turns, and the crowd follows its stick. */                           \
    F(bool, is_in_file, 0, WD_FLAG)   /* Nobody of its size could pass it. */                                          \
    F(bool, is_impatient, 0, WD_FLAG) /* It has been held up for long. */                                              \
    F(bool, is_yielding, 0, WD_FLAG)  /* Its intent is not what it wants. */
WD_RECORD(wd_walker, WD_WALKER)

/// Whether it has not got on for a second.
static inline bool wd_is_jammed(const wd_walker *walker) { return walker->delay > 1; }

static inline vec32 wd_stick_of(const wd_walker *walker)
{
    return walker->is_yielding ? walker->intent : walker->wanted;
}
