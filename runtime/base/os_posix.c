#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include "base/os.h"

#ifndef _WIN32
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>

struct wd_crew {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    void (*work)(void *);
    void *argument;
    int count;
    pthread_t threads[WEND_MAX_THREADS];
};

static void *thread_main(void *argument)
{
    wd_crew *crew = argument;
    crew->work(crew->argument);
    return NULL;
}

void wd_crew_start(wd_heap *heap, int count, void (*work)(void *), void *argument, wd_crew **out)
{
    wd_crew *crew = wd_allocate_zeroed(heap, sizeof *crew);
    if (!crew) return;
    *crew = (wd_crew){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, work, argument, 0, {0}};
    *out = crew;
    // Threads inherit the mask, so the host's signals keep going to the host's threads.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->count < count && pthread_create(&crew->threads[crew->count], NULL, thread_main, crew) == 0)
        crew->count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void wd_crew_join(wd_heap *heap, wd_crew *crew)
{
    for (int i = 0; i < crew->count; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    wd_free(heap, crew, sizeof *crew);
}

void wd_crew_wait(wd_crew *crew, bool (*ready)(void *), void *argument)
{
    pthread_mutex_lock(&crew->lock);
    while (!ready(argument)) pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void wd_crew_wake(wd_crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

void wd_yield(void) { sched_yield(); }

double wend_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif
