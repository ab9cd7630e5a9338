// The serial part of a tick: reports become events, and orders end.
#pragma once

#include "agents/store.h"

static inline size_t wd_events_in(wd_report report) { return (size_t)report.passed + report.arrived + report.stalled; }

/// There must be room for its events.
void wd_settle(wd_store *store, wd_report report);
