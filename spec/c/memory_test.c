#include "scene.h"

static scene_result play_on_the_books(ledger *books, int threads, double frame_rate)
{
    scene_def def = {wend_default_world_def(), 300, 60, frame_rate};
    def.world.threads = threads;
    def.world.time_scale = 4;
    def.world.allocator = allocator_of(books);
    scene_result result = play_scene(&def);
    CHECK(books->bytes == 0);
    return result;
}

static void refuse_each_allocation(int threads, double frame_rate)
{
    ledger clean = {0};
    uint64_t expected = play_on_the_books(&clean, threads, frame_rate).hash;
    size_t reported = 0;
    CHECK(clean.requests > 20);
    for (size_t request = 1; request <= clean.requests; request++) {
        ledger books = {.refuse_at = request};
        scene_result result = play_on_the_books(&books, threads, frame_rate);
        CHECK(result.hash == expected && result.retries <= 1);
        reported += result.retries;
    }
    // With no memory for its workers, a tick runs without them.
    CHECK(reported == clean.requests - (threads > 1));
}

static void any_allocation_may_fail_and_be_retried(void) { refuse_each_allocation(1, 0); }
static void any_allocation_may_fail_in_frames_with_threads(void) { refuse_each_allocation(2, 50); }

static void calls_made_after_a_failed_tick_lose_no_event(void)
{
    enum { AGENTS = 50 };
    ledger books = {0};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&books);
    wend_world *world = new_world(&def);
    for (int i = 0; i < AGENTS; i++) OK(wend_agent_move_to(world, spawn_at(world, 0, i, 4), 1, i, NULL, NULL));
    run_ticks(world, 1);
    books.refuse_at = books.requests + 1;
    CHECK_STATUS(WEND_NO_MEMORY, wend_world_step(world, 1000, NULL));
    OK(wend_agent_despawn(world, 1));
    OK(wend_agent_stop(world, 2));
    spawn_at(world, 0, 0, 1);

    wend_event events[AGENTS];
    CHECK(run_out(world, events, AGENTS) == AGENTS);
    for (size_t i = 0; i < AGENTS; i++) CHECK(events[i].kind == WEND_EVENT_ARRIVE && events[i].agent == i + 1);
    wend_world_destroy(world);
    CHECK(books.bytes == 0);
}

static void a_steady_tick_allocates_nothing(void)
{
    static const wend_point square[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    ledger books = {0};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&books);
    wend_world *world = new_world(&def);
    wend_path *path = new_path(square, COUNT_OF(square));
    wend_order_def patrol = wend_default_order_def();
    patrol.mode = WEND_LOOP;
    patrol.waypoints = true;
    for (int i = 0; i < 200; i++) {
        OK(wend_agent_follow(world, spawn_at(world, 0, 0, 2 + i % 7), path, &patrol, NULL));
        OK(wend_agent_steer(world, spawn_at(world, 0, 0, 1), 1, i));
    }
    run_ticks(world, 300);
    size_t requests = books.requests;
    uint64_t decisions = wend_world_stats(world).decisions;
    run_ticks(world, 600);
    CHECK(books.requests == requests && wend_world_stats(world).decisions > decisions);
    wend_path_release(path);
    wend_world_destroy(world);
}

static void stats_count_every_byte_and_an_agent_takes_under_200(void)
{
    const size_t agents = 50000;
    ledger books = {0};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&books);
    wend_world *world = new_world(&def);
    for (size_t i = 0; i < agents; i++) OK(wend_agent_move_to(world, spawn_at(world, 0, 0, 1), 9, 9, NULL, NULL));
    run_ticks(world, 1);
    CHECK(wend_world_stats(world).bytes == books.bytes);
    CHECK(books.bytes <= 200 * agents);
    wend_world_destroy(world);
}

static void a_path_lives_until_its_last_order_ends(void)
{
    static const wend_point points[] = {{0, 0}, {3, 4}};
    ledger books = {0};
    wend_allocator allocator = allocator_of(&books);
    wend_path *path;
    OK(wend_path_create(points, 2, &allocator, &path, NULL));
    wend_world *a = new_world(NULL), *b = new_world(NULL);
    OK(wend_agent_follow(a, spawn_at(a, 0, 0, 5), path, NULL, NULL));
    OK(wend_agent_follow(b, spawn_at(b, 0, 0, 5), path, NULL, NULL));
    wend_path_release(path);
    wend_world_destroy(a);
    CHECK(books.bytes > 0);
    run_ticks(b, 120);
    CHECK(rests_at(b, 1, 3, 4) && books.bytes == 0);
    wend_world_destroy(b);
}

const test memory_tests[] = {
    TEST(any_allocation_may_fail_and_be_retried),
    TEST(any_allocation_may_fail_in_frames_with_threads),
    TEST(calls_made_after_a_failed_tick_lose_no_event),
    TEST(a_steady_tick_allocates_nothing),
    TEST(stats_count_every_byte_and_an_agent_takes_under_200),
    TEST(a_path_lives_until_its_last_order_ends),
    END_OF_TESTS,
};
