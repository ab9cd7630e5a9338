// What a march does with one of its members, whose order is under way. See kinds/march.c.
#pragma once

#include "group/march.h"
#include "order/orders.h"

void wd_tell_marcher(wd_store *store, uint32_t slot, wd_marching news);
/// Gives it a new course with a goal.
void wd_aim_marcher(wd_orders *orders, uint32_t slot, wd_course_mode mode, vec goal, float within);
/// Sends it to its place, which it first moves out of any wall. It must be able to move.
void wd_steer_marcher(wd_orders *orders, const wd_step *step, wd_stride *one);
/// Leaves it to go to its slot by itself.
void wd_dismiss(wd_orders *orders, uint32_t slot);
