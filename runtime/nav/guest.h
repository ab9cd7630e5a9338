// Working memory in which another thread can search a grid. To the searches it is a grid of its own. While it is locked
// it changes nothing that is the host's: what would need memory or a new table fails with WEND_NO_MEMORY.
#pragma once

#include "nav/nav.h"

struct wd_guest {
    wend_grid grid;
    wd_nav nav;
    wend_grid *host;
    bool is_locked;
    wd_array routes; ///< Of wd_turn: those that it has found, end to end.
    wd_array paid;   ///< For the purse of its search.
};

/// Gives `count` guests, unlocked. They are good until the grid is edited.
wend_status wd_invite_guests(wend_grid *grid, size_t count, wd_guest *const **out);
