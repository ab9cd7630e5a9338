#include "base/os.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

struct wd_crew {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    void (*work)(void *);
    void *argument;
    int count;
    HANDLE threads[WEND_MAX_THREADS];
};

static unsigned __stdcall thread_main(void *argument)
{
    wd_crew *crew = argument;
    crew->work(crew->argument);
    return 0;
}

void wd_crew_start(wd_heap *heap, int count, void (*work)(void *), void *argument, wd_crew **out)
{
    wd_crew *crew = wd_allocate_zeroed(heap, sizeof *crew);
    if (!crew) return;
    *crew = (wd_crew){SRWLOCK_INIT, CONDITION_VARIABLE_INIT, work, argument, 0, {0}};
    *out = crew;
    while (crew->count < count) {
        uintptr_t thread = _beginthreadex(NULL, 0, thread_main, crew, 0, NULL);
        if (!thread) return;
        crew->threads[crew->count++] = (HANDLE)thread;
    }
}

void wd_crew_join(wd_heap *heap, wd_crew *crew)
{
    for (int i = 0; i < crew->count; i++) {
        WaitForSingleObject(crew->threads[i], INFINITE);
        CloseHandle(crew->threads[i]);
    }
    wd_free(heap, crew, sizeof *crew);
}

void wd_crew_wait(wd_crew *crew, bool (*ready)(void *), void *argument)
{
    AcquireSRWLockExclusive(&crew->lock);
    while (!ready(argument)) SleepConditionVariableSRW(&crew->changed, &crew->lock, INFINITE, 0);
    ReleaseSRWLockExclusive(&crew->lock);
}

void wd_crew_wake(wd_crew *crew)
{
    AcquireSRWLockExclusive(&crew->lock);
    WakeAllConditionVariable(&crew->changed);
    ReleaseSRWLockExclusive(&crew->lock);
}

void wd_yield(void) { SwitchToThread(); }

double wend_now(void)
{
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}
#endif
