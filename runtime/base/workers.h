// A parallel-for over the host's threads or a small pool of our own.
#pragma once

#include "base/os.h"
#include "wend/world.h"

#include <stdatomic.h>

typedef struct wd_workers {
    int threads;
    wend_parallel_for *host_for;
    void *host_context;
    wd_crew *crew; ///< Started by the first job that is worth sharing.
    wd_heap heap;
    wend_task *task;
    void *job;
    atomic_uint unclaimed, unfinished, sleepers;
    atomic_bool closing;
} wd_workers;

/// Cannot fail: without threads, the caller does all the work.
void wd_workers_run(wd_workers *workers, wend_task *task, void *job, uint32_t count);
void wd_workers_close(wd_workers *workers);
