// An order that ends with a heading. When its course is done, an agent turns to the `facing` of its goal. A vehicle
// needs time for that: its course becomes one that brakes, and each time that this ends, it turns further.
#pragma once

#include "order/kind.h"

/// For an order that is under way or waiting. The column of goals must be in use.
void wd_add_facing(wd_store *store, uint32_t slot, wend_order_id order, double facing);

/// The heading with which its order is to end, if there is one.
bool wd_final_heading(const wd_store *store, uint32_t slot, double *heading);
/// For an agent whose course has just ended at rest: returns whether it has that heading, or else sets it turning.
bool wd_turn_to(wd_store *store, uint32_t slot, double heading);

static inline bool wd_has_facing(const wd_store *store, uint32_t slot)
{
    return store->goal && store->goal[slot].has_facing;
}

/// Whether it has been at its goal, and has only to turn. The goal's `point` and `distance` then say where that was,
/// and its `miss` is that of the answer.
static inline bool wd_is_only_turning(const wd_store *store, uint32_t slot)
{
    return wd_has_facing(store, slot) && store->course[slot].mode == WD_BRAKE;
}

/// Makes it so.
void wd_stay_to_turn(wd_orders *orders, uint32_t slot);
/// The reactions of any task meanwhile.
wd_outcome wd_react_while_turning(wd_orders *orders, uint32_t slot, wd_news news);
