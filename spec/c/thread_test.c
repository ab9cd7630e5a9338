// Every name here contains "thread", which is how tools/sanitize picks the tests for ThreadSanitizer.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// This one needs that first.
#include <tlhelp32.h>
#endif

// No CPU has more than three back ends, so they take turns and each has one.
static void two_to_four_threads_give_the_pinned_hash_on_every_back_end(void)
{
    scene_def def = default_scene_def();
    for (def.world.threads = 2; def.world.threads <= 4; def.world.threads++) {
        do def.world.simd = (wend_simd)(def.world.simd % WEND_SIMD_NEON + 1);
        while (!wend_simd_supported(def.world.simd));
        CHECK(ends_on_the_pinned_hash(&def));
    }
}

static void odd_tasks_then_even(void *shared_ticks, wend_task *task, void *job, uint32_t count)
{
    *(uint32_t *)shared_ticks += count > 1;
    for (uint32_t i = 1; i < count; i += 2) task(job, i);
    for (uint32_t i = 0; i < count; i += 2) task(job, i);
}

static void a_hosts_parallel_for_replaces_the_threads_in_any_order(void)
{
    uint32_t shared_ticks = 0;
    scene_def def = default_scene_def();
    def.world.threads = 3;
    def.world.parallel_for = odd_tasks_then_even;
    def.world.parallel_context = &shared_ticks;
    CHECK(ends_on_the_pinned_hash(&def));
    CHECK(shared_ticks > def.ticks / 2); // So the scene is busy enough to test wend's own workers too.
}

static void a_crowd_that_threads_sort_together_gives_one_hash(void)
{
    enum { AVOIDERS = 8203, SIDE = 91 };
    uint64_t hashes[2];
    for (int round = 0; round < 2; round++) {
        wend_world_def def = wend_default_world_def();
        def.threads = 1 + 2 * round;
        wend_world *world = new_world(&def);
        for (int i = 0; i < AVOIDERS; i++) {
            int cell = i * 4099 % AVOIDERS, row = cell / SIDE; // Out of order, so that the sort has work to do.
            wend_agent_id id = spawn_at(world, cell % SIDE, row, 2);
            OK(wend_agent_set(world, id, WEND_AVOID, 1));
            OK(wend_agent_move_to(world, id, row, cell % SIDE, NULL, NULL));
        }
        run_ticks(world, 8);
        hashes[round] = wend_world_hash(world);
        wend_world_destroy(world);
    }
    CHECK(hashes[0] == hashes[1]);
}

#ifdef _WIN32
static long threads_in_process(void)
{
    HANDLE list = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    CHECK(list != INVALID_HANDLE_VALUE);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    long threads = 0;
    for (BOOL more = Thread32First(list, &entry); more; more = Thread32Next(list, &entry))
        threads += entry.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(list);
    return threads;
}
#else
// 0 where the system does not tell.
static long threads_in_process(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    long threads = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, "Threads:", 8) == 0) threads = strtol(line + 8, NULL, 10);
    (void)fclose(status);
    return threads;
}
#endif

static void destroying_a_world_joins_its_threads(void)
{
    for (int round = 0; round < 10; round++) {
        ledger books = {0};
        wend_world_def def = wend_default_world_def();
        def.threads = 4;
        def.allocator = allocator_of(&books);
        wend_world *world = new_world(&def);
        for (int i = 0; i < 1000; i++) OK(wend_agent_shove(world, spawn_at(world, i, 0, 1), 1, 1, 10));
        run_ticks(world, 4);
        CHECK(wend_world_stats(world).threads == 4);
        long with_workers = threads_in_process();
        wend_world_destroy(world);
        CHECK(books.bytes == 0);
        // The system may list a thread for a moment after it is joined.
        for (double give_up = wend_now() + 10; with_workers > 0 && threads_in_process() > with_workers - 3;)
            CHECK(wend_now() < give_up);
    }
}

const test thread_tests[] = {
    TEST(two_to_four_threads_give_the_pinned_hash_on_every_back_end),
    TEST(a_hosts_parallel_for_replaces_the_threads_in_any_order),
    TEST(a_crowd_that_threads_sort_together_gives_one_hash),
    TEST(destroying_a_world_joins_its_threads),
    END_OF_TESTS,
};
