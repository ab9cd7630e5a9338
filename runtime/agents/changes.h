// What has been set on an agent since the last tick. Reads give the new values at once, but motion goes by the old ones
// until the next tick starts. So a change that is undone before then leaves no trace.
#pragma once

#include "agents/store.h"

enum { WD_SETTINGS = WEND_TURN_RATE + 1 };
typedef double wd_settings[WD_SETTINGS];

#define WD_CHANGE(F)                                                                                                   \
    F(wend_agent_id, agent, 0, WD_ANY)                                                                                 \
    F(wd_settings, values, 0, WD_ANY)                         /* By wend_setting, */                                   \
    F(uint64_t, changed, 0, WD_UP_TO((1 << WD_SETTINGS) - 1)) /* where this has its bit. */                            \
    F(uint64_t, tag_flips, 0, WD_ANY) /* Tags and ignores are changed at once. These bits differ from before. */       \
    F(uint64_t, ignore_flips, 0, WD_ANY)                                                                               \
    F(uint64_t, class_flips, 0, WD_ANY) /* The bits in which the key of its new class differs. */
WD_RECORD(wd_change, WD_CHANGE)

/// NULL if it has none.
static inline wd_change *wd_change_of(const wd_store *store, uint32_t slot)
{
    return store->changes.count > 0 && store->change[slot]
               ? WD_ITEMS(wd_change, store->changes) + store->change[slot] - 1
               : NULL;
}

/// The value that was last set, if that is not yet the one in force.
static inline double wd_as_set(const wd_store *store, uint32_t slot, wend_setting setting, double in_force)
{
    const wd_change *change = wd_change_of(store, slot);
    return change && change->changed >> setting & 1 ? change->values[setting] : in_force;
}

/// After this, one wd_open_change cannot fail.
wend_status wd_reserve_change(wd_store *store);
/// The agent's record, made if need be.
wd_change *wd_open_change(wd_store *store, uint32_t slot);
/// Drops the agent's record if it changes nothing.
void wd_close_change(wd_store *store, uint32_t slot);
/// Removes the agent's record, and returns it.
wd_change wd_take_change(wd_store *store, uint32_t slot);
/// By agent.
void wd_sort_changes(wd_store *store);
