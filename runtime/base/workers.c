#include "base/workers.h"

// Ticks of one frame follow each other closely, and waking a sleeper takes about as long as a tick.
#define SPIN_SECONDS 100e-6

static void take_parts(wd_workers *workers)
{
    unsigned left = atomic_load(&workers->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) continue;
        // The job cannot be replaced while this part is unfinished.
        workers->task(workers->job, left - 1);
        atomic_fetch_sub(&workers->unfinished, 1);
        left = atomic_load(&workers->unclaimed);
    }
}

static bool is_wanted(void *argument)
{
    wd_workers *workers = argument;
    return atomic_load(&workers->unclaimed) > 0 || atomic_load(&workers->closing);
}

static void work(void *argument)
{
    wd_workers *workers = argument;
    while (!atomic_load(&workers->closing)) {
        take_parts(workers);
        double bedtime = wend_now() + SPIN_SECONDS;
        while (!is_wanted(workers) && wend_now() < bedtime) wd_yield();
        if (is_wanted(workers)) continue;
        atomic_fetch_add(&workers->sleepers, 1);
        wd_crew_wait(workers->crew, is_wanted, workers);
        atomic_fetch_sub(&workers->sleepers, 1);
    }
}

void wd_workers_run(wd_workers *workers, wend_task *task, void *job, uint32_t count)
{
    if (count < 2 || workers->threads < 2) {
        for (uint32_t i = 0; i < count; i++) task(job, i);
        return;
    }
    if (workers->host_for) {
        workers->host_for(workers->host_context, task, job, count);
        return;
    }
    if (!workers->crew) wd_crew_start(&workers->heap, workers->threads - 1, work, workers, &workers->crew);
    workers->task = task;
    workers->job = job;
    atomic_store(&workers->unfinished, count);
    atomic_store(&workers->unclaimed, count);
    if (atomic_load(&workers->sleepers) > 0) wd_crew_wake(workers->crew);
    take_parts(workers);
    while (atomic_load(&workers->unfinished) > 0) wd_yield();
}

void wd_workers_close(wd_workers *workers)
{
    if (!workers->crew) return;
    atomic_store(&workers->closing, true);
    wd_crew_wake(workers->crew);
    wd_crew_join(&workers->heap, workers->crew);
    workers->crew = NULL;
}
