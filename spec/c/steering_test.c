// Steering orders, wend_world_find and zones.
#include "test.h"

typedef struct outcome {
    uint64_t hash, event_digest;
    size_t events[WEND_EVENT_LEAVE + 1];
} outcome;

// A refused allocation changes nothing, so the call can simply be made again.
#define RETRY(call)                                                                                                    \
    do {                                                                                                               \
        wend_status status = (call);                                                                                   \
        OK(status == WEND_NO_MEMORY ? (call) : status);                                                                \
    } while (0)

static void populate(wend_world *world, wend_agent_id count)
{
    static const char *const tags[] = {"bird", "hawk"};
    uint64_t dice = 5;
    wend_flock_def flock = wend_default_flock_def();
    flock.tag = "bird";
    flock.fear = "hawk";
    for (wend_agent_id id = 1; id <= count; id++) {
        wend_agent_def def = wend_default_agent_def();
        def.x = roll_between(&dice, 1, 39);
        def.y = roll_between(&dice, 1, 39);
        def.speed = roll_between(&dice, 3, 9);
        def.tags = &tags[id % 10 == 0];
        def.tag_count = 1;
        RETRY(wend_agent_spawn(world, &def, NULL));
        wend_pursuit_def pursuit = {id % 10 == 0 ? 1 : 25, false};
        if (id % 10 == 0)
            RETRY(wend_agent_chase(world, id, id - 9, &pursuit, NULL));
        else if (id % 10 == 2)
            RETRY(wend_agent_flee(world, id, id - 1, &pursuit, NULL));
        else if (id % 10 == 3)
            RETRY(wend_agent_wander(world, id, &(wend_range){{def.x, def.y}, 6}));
        else
            RETRY(wend_agent_flock(world, id, &flock));
    }
    for (int i = 0; i < 6; i++)
        RETRY(wend_zone_create(world, &(wend_area){WEND_CIRCLE, 6 * i, 20, 5, 0, 0}, i % 2 ? "bird" : NULL, NULL));
}

static outcome play(const wend_world_def *def, wend_agent_id agents, uint64_t ticks)
{
    wend_world *world;
    RETRY(wend_world_create(def, &world));
    wend_grid_def shape = wend_default_grid_def();
    shape.width = shape.height = 40;
    wend_grid *grid;
    OK(wend_grid_create(&shape, &grid));
    OK(wend_grid_fill(grid, 20, 5, 1, 30, WEND_WALL));
    RETRY(wend_world_set_grid(world, grid));
    wend_grid_release(grid);
    populate(world, agents);

    outcome result = {0};
    for (uint64_t tick = 0; tick < ticks; tick++) {
        if (tick == 20) RETRY(wend_agent_despawn(world, 1));
        RETRY(wend_world_step(world, 1, NULL));
        size_t count;
        const wend_event *events = wend_world_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            CHECK(i == 0 || events[i - 1].agent <= events[i].agent);
            result.events[events[i].kind]++;
            result.event_digest = result.event_digest * 31 + tick + events[i].agent * events[i].kind + events[i].detail;
        }
    }
    result.hash = wend_world_hash(world);
    wend_world_destroy(world);
    return result;
}

static bool are_alike(outcome a, outcome b) { return a.hash == b.hash && a.event_digest == b.event_digest; }

static void steering_and_zones_give_one_hash_on_any_threads_and_back_end(void)
{
    wend_world_def def = wend_default_world_def();
    outcome first = play(&def, 1000, 90);
    CHECK(first.events[WEND_EVENT_ARRIVE] > 0 && first.events[WEND_EVENT_FAIL] >= 2);
    CHECK(first.events[WEND_EVENT_ENTER] > first.events[WEND_EVENT_LEAVE] && first.events[WEND_EVENT_LEAVE] > 0);
    for (def.simd = WEND_SIMD_SCALAR; def.simd <= WEND_SIMD_NEON; def.simd++) {
        def.threads++;
        CHECK(!wend_simd_supported(def.simd) || are_alike(first, play(&def, 1000, 90)));
    }
}

static void steering_and_zones_lose_nothing_to_a_refused_allocation(void)
{
    ledger clean = {0};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&clean);
    outcome expected = play(&def, 40, 60);
    CHECK(clean.requests > 30);
    for (size_t request = 1; request <= clean.requests; request++) {
        ledger books = {.refuse_at = request};
        def.allocator = allocator_of(&books);
        CHECK(are_alike(expected, play(&def, 40, 60)) && books.bytes == 0);
    }
}

static void find_sorts_and_limits_and_a_zone_lists_its_agents(void)
{
    wend_world *world = new_world(NULL);
    for (int x = 0; x < 10; x++) spawn_at(world, x, 0, 1);
    wend_query query = wend_default_query();
    query.area = (wend_area){.shape = WEND_CIRCLE, .x = 5, .radius = 2};
    query.sort = WEND_BY_DISTANCE;
    query.except = 6;
    query.limit = 3;
    const wend_agent_id *ids;
    size_t count;
    OK(wend_world_find(world, &query, &ids, &count));
    CHECK(count == 3 && ids[0] == 5 && ids[1] == 7 && ids[2] == 4);

    wend_zone_id zone;
    wend_agent_id inside[2];
    OK(wend_zone_create(world, &query.area, NULL, &zone));
    run_ticks(world, 1);
    CHECK(wend_zone_agents(world, zone, inside, 2) == 5 && inside[0] == 4 && inside[1] == 5);
    OK(wend_zone_remove(world, zone));
    CHECK(wend_zone_agents(world, zone, NULL, 0) == 0);
    CHECK_STATUS(WEND_STALE_ID, wend_zone_remove(world, zone));
    wend_world_destroy(world);
}

static void refused_steering_calls_change_nothing(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 1), other = spawn_at(world, 1, 0, 1);
    uint64_t hash = wend_world_hash(world);
    wend_flock_def flock = wend_default_flock_def();
    flock.tag = "bird";
    flock.fear = "";
    CHECK_STATUS(WEND_BAD_TAG, wend_agent_flock(world, id, &flock));
    CHECK_STATUS(WEND_OWN_QUARRY, wend_agent_chase(world, id, id, NULL, NULL));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_flee(world, id, 9, NULL, NULL));
    CHECK_STATUS(WEND_BAD_WITHIN, wend_agent_chase(world, id, other, &(wend_pursuit_def){NAN, false}, NULL));
    CHECK_STATUS(WEND_BAD_RANGE, wend_agent_wander(world, id, &(wend_range){.radius = 0}));
    CHECK_STATUS(WEND_BAD_AREA, wend_zone_create(world, &(wend_area){.radius = NAN}, "bird", NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_zone_create(world, NULL, NULL, NULL));
    CHECK(wend_world_hash(world) == hash);
    wend_world_destroy(world);
}

const test steering_tests[] = {
    TEST(steering_and_zones_give_one_hash_on_any_threads_and_back_end),
    TEST(steering_and_zones_lose_nothing_to_a_refused_allocation),
    TEST(find_sorts_and_limits_and_a_zone_lists_its_agents),
    TEST(refused_steering_calls_change_nothing),
    END_OF_TESTS,
};
