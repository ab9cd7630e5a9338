// All that the runtime asks of the operating system, wend_now included. Each platform has one file.
#pragma once

#include "base/heap.h"

/// Threads that share one lock and one condition.
typedef struct wd_crew wd_crew;

/// Starts up to `count` threads on `work`, and sets `*out` before any runs. It stays NULL on failure.
void wd_crew_start(wd_heap *heap, int count, void (*work)(void *), void *argument, wd_crew **out);
/// Waits for every thread to return, and frees the crew.
void wd_crew_join(wd_heap *heap, wd_crew *crew);
/// Sleeps until `ready`, which is asked under the lock.
void wd_crew_wait(wd_crew *crew, bool (*ready)(void *), void *argument);
void wd_crew_wake(wd_crew *crew);
void wd_yield(void);
