// Building the list of a route's turns. The calls give WEND_UNREACHABLE for a way that an edit has closed.
#pragma once

#include "nav/nav.h"

enum { WD_WALK_WORK = 8, WD_TURN_WORK = 3 }; ///< Of a way across one sector and of a turn, smoothing included.

wend_status wd_begin_turns(const wd_trip *trip);
/// Repeats, and points on a straight line, add nothing.
wend_status wd_add_turn(const wd_trip *trip, wd_turn turn);
wend_status wd_add_node(const wd_trip *trip, wd_node node);
/// In one sector: from a node to a crossing, or with `is_backwards` the other way.
wend_status wd_add_walk(wd_trip *trip, uint32_t via, wd_node node, wd_node crossing, bool is_backwards);
/// From a visit to its parent.
wend_status wd_add_leg(wd_trip *trip, const wd_visit *visit, const wd_visit *next);
/// From a seed's node.
wend_status wd_end_turns(wd_trip *trip, wd_node node);
/// smooth.c: for turns that are all nodes.
void wd_smooth_nodes(const wd_trip *trip);
/// For a part of a route. With traffic, the costs of its turns must be set.
void wd_smooth_detour(const wd_trip *trip);
