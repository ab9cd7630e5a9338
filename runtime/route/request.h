// One request while it is served.
#pragma once

#include "route/inside.h"

typedef struct wd_request {
    wd_store *store;
    wd_planner *planner;
    wd_queue_kind kind;
    uint32_t slot;
    // A search for it alone changes nothing but these, and its grid's caches.
    wd_queue *queue;
    wd_route *route;
    wd_purse *purse;
    wd_heap *heap; ///< Of the queue's visits.
    wd_query query;
    wd_trip trip;
    bool is_for_old_goal;
    int outcome;
} wd_request;

// search_for.c
/// For its query, on a grid.
void wd_begin_trip(wd_request *one, vec position);
/// These two leave a route that is fit to walk in the grid's turns, if the outcome is still that it has one.
wend_status wd_search_alone(wd_request *one);
wend_status wd_search_together(wd_request *one);
/// For a trip with no lattice.
wend_status wd_go_straight(wd_request *one);

/// forecast.c: if other threads can help, does just what wd_search_alone would, and returns true.
bool wd_take_forecast(wd_request *one);
