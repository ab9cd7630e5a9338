#include "test.h"

enum { MEMBERS = 40 };

// A room of 30 x 30, with a wall from top to bottom at x = 20 to 21.
static wend_world *walled_world(ledger *books, wend_agent_id members[MEMBERS])
{
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(books);
    wend_world *world = new_world(&def);
    wend_grid_def grid_def = wend_default_grid_def();
    grid_def.width = grid_def.height = 30;
    grid_def.allocator = def.allocator;
    wend_grid *grid;
    OK(wend_grid_create(&grid_def, &grid));
    OK(wend_grid_fill(grid, 20, 0, 1, 30, WEND_WALL));
    OK(wend_world_set_grid(world, grid));
    wend_grid_release(grid);
    for (int i = 0; i < MEMBERS; i++) {
        int rank = i / 8;
        members[i] = spawn_at(world, 1 + 1.5 * (i % 8), 1 + 1.5 * rank, 10);
    }
    return world;
}

static void members_reach_slots_that_are_apart_and_on_the_goals_side(void)
{
    for (int formation = WEND_FORMATION_LINE; formation <= WEND_FORMATION_KEEP; formation++) {
        ledger books = {0};
        wend_agent_id members[MEMBERS];
        wend_point slots[MEMBERS];
        wend_world *world = walled_world(&books, members);
        wend_formation_def def = wend_default_formation_def();
        def.formation = (wend_formation)formation;
        uint64_t hash = wend_world_hash(world);
        OK(wend_formation_slots(world, members, MEMBERS, (wend_point){19, 28}, &def, slots));
        CHECK(wend_world_hash(world) == hash);
        for (int i = 0; i < MEMBERS; i++) {
            CHECK(slots[i].x < 19.601);
            for (int j = 0; j < i; j++) CHECK(hypot(slots[i].x - slots[j].x, slots[i].y - slots[j].y) > 1.19);
            OK(wend_agent_go_to(world, members[i], slots[i].x, slots[i].y, NULL, NULL));
        }
        run_ticks(world, 600);
        for (int i = 0; i < MEMBERS; i++) CHECK(rests_at(world, members[i], slots[i].x, slots[i].y));
        wend_world_destroy(world);
    }
}

static void a_formation_survives_each_refusal_of_memory(void)
{
    wend_formation_def def = wend_default_formation_def();
    def.formation = WEND_FORMATION_KEEP;
    wend_status status = WEND_NO_MEMORY;
    size_t refused = 0;
    while (status == WEND_NO_MEMORY) {
        ledger books = {0};
        wend_agent_id members[MEMBERS];
        wend_point slots[MEMBERS];
        wend_world *world = walled_world(&books, members);
        books.refuse_at = books.requests + ++refused;
        status = wend_formation_slots(world, members, MEMBERS, (wend_point){19, 28}, &def, slots);
        CHECK((status == WEND_NO_MEMORY) == (books.requests >= books.refuse_at));
        wend_world_destroy(world);
        CHECK(books.bytes == 0);
    }
    OK(status);
    CHECK(refused > 5);
}

static void a_formation_names_what_is_wrong_with_its_arguments(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id members[] = {spawn_at(world, 0, 0, 1), 99};
    wend_point goal = {3, 4}, slots[2];
    CHECK_STATUS(WEND_STALE_ID, wend_formation_slots(world, members, 2, goal, NULL, slots));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_formation_slots(world, members, 1, goal, NULL, NULL));
    CHECK_STATUS(WEND_BAD_Y, wend_formation_slots(world, members, 1, (wend_point){0, NAN}, NULL, slots));
    wend_formation_def def = {.spacing = -1};
    CHECK_STATUS(WEND_BAD_SPACING, wend_formation_slots(world, members, 1, goal, &def, slots));
    def = (wend_formation_def){.facing = INFINITY, .has_facing = true};
    CHECK_STATUS(WEND_BAD_FACING, wend_formation_slots(world, members, 1, goal, &def, slots));
    OK(wend_formation_slots(world, members, 1, goal, NULL, slots));
    CHECK(slots[0].x == 3 && slots[0].y == 4);
    wend_world_destroy(world);
}

const test formation_tests[] = {
    TEST(members_reach_slots_that_are_apart_and_on_the_goals_side),
    TEST(a_formation_survives_each_refusal_of_memory),
    TEST(a_formation_names_what_is_wrong_with_its_arguments),
    END_OF_TESTS,
};
