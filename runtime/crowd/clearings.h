// The crowd moves agents that are not due, so it has to tell the zones of them.
#pragma once

#include "agents/store.h"
#include "crowd/crowd.h"

/// After the crowd has moved: those that it has taken out of their clearings are due.
void wd_report_crossings(wd_store *store, const wd_crowd *crowd);
