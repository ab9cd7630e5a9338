// Routes that other threads find ahead of their turn, in a town that is being built on.
#include "test.h"

#include <stdlib.h>

// So few that no other part of a tick is shared.
enum { SIDE = 150, AGENTS = 60, TICKS = 45, BUDGET = 6000 };

typedef enum town_kind { EVEN, MUDDY, WITH_PORTALS, TOWN_KINDS } town_kind;

#define INSIST(call)                                                                                                   \
    for (wend_status status; (status = (call)) != WEND_OK;) CHECK_STATUS(WEND_NO_MEMORY, status)

static void build(wend_grid *grid, town_kind kind, uint64_t *dice, int side)
{
    int i = (int)roll(dice, SIDE - 8), j = (int)roll(dice, SIDE - 8);
    uint32_t luck = roll(dice, 4);
    INSIST(wend_grid_fill(grid, i, j, side, side, luck == 0 ? 1 : luck == 1 && kind != EVEN ? 3 : WEND_WALL));
}

static void send(wend_world *world, wend_agent_id id, uint64_t *dice)
{
    double x = roll_between(dice, 1, SIDE - 1), y = roll_between(dice, 1, SIDE - 1);
    wend_order_def def = wend_default_order_def();
    def.within = id % 5 == 0 ? 4 : 0;
    INSIST(wend_agent_go_to_goal(world, id, x, y, &(wend_goal_def){.partial = id % 2}, &def, NULL));
}

// Returns a digest of every tick's hash and searches.
static uint64_t play_town(wend_world_def def, town_kind kind)
{
    uint64_t dice = 3 + (uint64_t)kind, digest = 0;
    wend_world *world;
    wend_grid *grid;
    def.search_budget = BUDGET;
    INSIST(wend_world_create(&def, &world));
    INSIST(wend_grid_create(&(wend_grid_def){SIDE, SIDE, 1, 0, 0, def.allocator}, &grid));
    for (int i = 0; i < 200; i++) build(grid, kind, &dice, 1 + i % 7);
    for (int i = 1; kind == WITH_PORTALS && i < 5; i++)
        INSIST(wend_grid_add_portal(
            grid, &(wend_portal_def){30 * i, 9, 140 - 20 * i, 120, 0, WEND_ONE_CELL, .one_way = i % 2}, NULL));
    INSIST(wend_world_set_grid(world, grid));
    wend_grid_release(grid);
    for (int i = 0; i < AGENTS; i++) {
        wend_agent_def agent = wend_default_agent_def();
        agent.x = roll_between(&dice, 1, SIDE - 1);
        agent.y = roll_between(&dice, 1, SIDE - 1);
        agent.radius = i % 6 == 0 ? 0.8 : 0.4;
        agent.avoid = i % 4 == 0;
        INSIST(wend_agent_spawn(world, &agent, NULL));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < (tick == 0 ? AGENTS : 6); i++) send(world, 1 + roll(&dice, AGENTS), &dice);
        if (tick % 4 == 3) build(grid, kind, &dice, 2);
        INSIST(wend_world_step(world, 1, NULL));
        digest = 31 * digest + wend_world_hash(world) + wend_world_stats(world).searches;
    }
    wend_world_destroy(world);
    return digest;
}

static void threads_find_the_routes_that_one_would_in_the_same_ticks(void)
{
    for (town_kind kind = EVEN; kind < TOWN_KINDS; kind++) {
        ledger books = {0};
        wend_world_def def = wend_default_world_def();
        uint64_t alone = play_town(def, kind);
        def.threads = 2 + (int)kind;
        def.allocator = allocator_of(&books);
        CHECK(play_town(def, kind) == alone && books.bytes == 0);
    }
}

typedef struct host {
    ledger books;
    size_t batches;
} host;

static void last_task_first(void *context, wend_task *task, void *job, uint32_t count)
{
    host *one = context;
    const ledger before = one->books;
    one->batches++;
    while (count > 0) task(job, --count);
    CHECK(one->books.requests == before.requests && one->books.bytes == before.bytes);
}

static uint64_t play_on_host(host *one, town_kind kind)
{
    wend_world_def def = wend_default_world_def();
    def.threads = 2;
    def.parallel_for = last_task_first;
    def.parallel_context = one;
    def.allocator = allocator_of(&one->books);
    return play_town(def, kind);
}

static void shared_searches_take_no_memory_of_their_own(void)
{
    for (town_kind kind = EVEN; kind < TOWN_KINDS; kind++) {
        host one = {{0}, 0};
        CHECK(play_on_host(&one, kind) == play_town(wend_default_world_def(), kind));
        CHECK(one.batches > (kind == EVEN ? 0 : TICKS / 2));
    }
}

static void any_allocation_may_fail_in_shared_searches(void)
{
    host clean = {{0}, 0};
    uint64_t expected = play_on_host(&clean, MUDDY);
    for (size_t request = 1; request <= clean.books.requests; request += getenv("WEND_THOROUGH") ? 1 : 37) {
        host one = {{.refuse_at = request}, 0};
        CHECK(play_on_host(&one, MUDDY) == expected && one.books.bytes == 0);
    }
}

const test forecast_tests[] = {
    TEST(threads_find_the_routes_that_one_would_in_the_same_ticks),
    TEST(shared_searches_take_no_memory_of_their_own),
    TEST(any_allocation_may_fail_in_shared_searches),
    END_OF_TESTS,
};
