#include "agents/events.h"

wend_status wd_events_reserve(wd_events *events, wd_heap *heap, size_t more)
{
    return wd_array_reserve(heap, &events->waiting, sizeof(wend_event), more);
}

static void append(wd_array *array, wend_event event) { ((wend_event *)array->items)[array->count++] = event; }

void wd_events_raise(wd_events *events, wend_event event) { append(&events->waiting, event); }
void wd_events_add(wd_events *events, wend_event event) { append(&events->published, event); }

wend_status wd_events_open(wd_events *events, wd_heap *heap, size_t count)
{
    return wd_array_reserve(heap, &events->published, sizeof(wend_event), count + events->waiting.count);
}

static bool precedes(const wend_event *a, const wend_event *b)
{
    if (a->agent != b->agent) return a->agent < b->agent;
    if (a->order != b->order) return a->order < b->order;
    return a->kind != b->kind ? a->kind == WEND_EVENT_LEAVE : a->detail < b->detail; // Only zones' events get here.
}

static void sift_down(wend_event *heap, size_t root, size_t count)
{
    wend_event sinking = heap[root];
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        if (child + 1 < count && precedes(&heap[child], &heap[child + 1])) child++;
        if (!precedes(&sinking, &heap[child])) break;
        heap[root] = heap[child];
    }
    heap[root] = sinking;
}

// A heap sort, because qsort may allocate.
static void sort(wend_event *list, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && precedes(&list[sorted - 1], &list[sorted])) sorted++;
    if (sorted >= count) return;
    for (size_t root = count / 2; root-- > 0;) sift_down(list, root, count);
    while (--count > 0) {
        wend_event largest = list[0];
        list[0] = list[count];
        list[count] = largest;
        sift_down(list, 0, count);
    }
}

void wd_events_close(wd_events *events)
{
    wend_event *waiting = events->waiting.items, *merged = events->published.items;
    size_t old = events->waiting.count, fresh = events->published.count;
    sort(waiting, old);
    events->published.count += old;
    events->waiting.count = 0;
    while (old > 0) {
        size_t place = old + fresh - 1;
        bool fresh_is_later = fresh > 0 && merged[fresh - 1].agent >= waiting[old - 1].agent;
        merged[place] = fresh_is_later ? merged[--fresh] : waiting[--old];
    }
}

void wd_events_free(wd_events *events, wd_heap *heap)
{
    wd_array_free(heap, &events->waiting, sizeof(wend_event));
    wd_array_free(heap, &events->published, sizeof(wend_event));
}
