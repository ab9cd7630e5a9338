#include "agents/events.h"

#include "base/sort.h"

#include <string.h>

wend_status wd_events_reserve(wd_events *events, wd_heap *heap, size_t more)
{
    return wd_array_reserve(heap, &events->waiting, sizeof(wend_event), more);
}

double wend_event_miss(const wend_event *event)
{
    float miss = 0;
    if (event && event->kind == WEND_EVENT_ARRIVE) memcpy(&miss, &event->detail, sizeof miss);
    return miss;
}

void wd_events_raise(wd_events *events, wend_event event) { WD_PUSH(wend_event, events->waiting) = event; }
void wd_events_add(wd_events *events, wend_event event) { WD_PUSH(wend_event, events->published) = event; }

wend_status wd_events_open(wd_events *events, wd_heap *heap, size_t count)
{
    return wd_array_reserve(heap, &events->published, sizeof(wend_event), count + events->waiting.count);
}

static bool precedes(const void *first, const void *second)
{
    const wend_event *a = first, *b = second;
    if (a->agent != b->agent) return a->agent < b->agent;
    if (a->order != b->order) return a->order < b->order;
    return a->kind != b->kind ? a->kind > b->kind : a->detail < b->detail; // A portal, then leaving, then entering.
}

void wd_events_sort(wd_events *events)
{
    wd_sort(events->waiting.items, events->waiting.count, events->waiting.count, sizeof(wend_event), precedes);
}

void wd_events_close(wd_events *events)
{
    wend_event *waiting = events->waiting.items, *merged = events->published.items;
    size_t old = events->waiting.count, fresh = events->published.count;
    wd_events_sort(events);
    events->published.count += old;
    events->waiting.count = 0;
    while (old > 0) {
        size_t place = old + fresh - 1;
        bool fresh_is_later = fresh > 0 && merged[fresh - 1].agent >= waiting[old - 1].agent;
        merged[place] = fresh_is_later ? merged[--fresh] : waiting[--old];
    }
}
