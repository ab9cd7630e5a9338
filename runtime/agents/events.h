// The event queue. Room is reserved before anything changes, so raising an event cannot fail.
#pragma once

#include "base/heap.h"
#include "wend/event.h"

typedef struct wd_events {
    wd_array waiting;   ///< Raised since the last tick.
    wd_array published; ///< The last tick's.
} wd_events;

wend_status wd_events_reserve(wd_events *events, wd_heap *heap, size_t more);
void wd_events_raise(wd_events *events, wend_event event);

/// Puts the waiting ones in the order in which they will be published.
void wd_events_sort(wd_events *events);

/// A tick publishes in three steps: make room for its own events, add them by agent id, and merge in the waiting ones.
wend_status wd_events_open(wd_events *events, wd_heap *heap, size_t count);
void wd_events_add(wd_events *events, wend_event event);
void wd_events_close(wd_events *events);
