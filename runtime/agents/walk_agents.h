// The state of the agents.
#pragma once

#include "agents/store.h"
#include "state/walk.h"

/// A store that is read takes over the spare columns of `present`, and shares its equal paths. Whatever happens, it
/// can be freed. In other walks, `present` is the store itself.
void wd_walk_agents(wd_walk *walk, wd_store *store, wd_store *present);
/// Leaves `past` fit only to be freed.
void wd_keep_spare_columns(wd_store *store, wd_store *past);

/// Walks what the courses lead to. `written` has their copies in a snapshot: those of the slots, and those that wait.
void wd_walk_targets(wd_walk *walk, wd_store *store, const wd_store *present, char *written[2]);
