#include "test.h"

// 40 x 20, with a wall down column 20 that is open in the last two rows.
static wend_status make_divided(ledger *books, wend_grid **out)
{
    wend_grid_def def = wend_default_grid_def();
    def.width = 40;
    def.height = 20;
    def.allocator = allocator_of(books);
    wend_status status = wend_grid_create(&def, out);
    return status == WEND_OK ? wend_grid_fill(*out, 20, 0, 1, 18, WEND_WALL) : status;
}

static const wend_point LEFT = {2.5, 2.5}, RIGHT = {37.5, 2.5};

static void a_grid_refuses_bad_arguments(void)
{
    wend_grid_def def = wend_default_grid_def();
    wend_grid *grid;
    CHECK_STATUS(WEND_BAD_GRID_SIZE, wend_grid_create(&def, &grid));
    CHECK(!grid);
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_grid_create(NULL, &grid));
    ledger books = {0};
    OK(make_divided(&books, &grid));
    CHECK_STATUS(WEND_OUTSIDE_GRID, wend_grid_fill(grid, INT32_MAX, 0, INT32_MAX, 1, 2));
    CHECK_STATUS(WEND_BAD_COST, wend_grid_fill(grid, 0, 0, 1, 1, NAN));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_grid_assign(grid, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_grid_raycast(grid, LEFT, RIGHT, 0, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_grid_find_path(grid, LEFT, RIGHT, 0, true, NULL));
    CHECK_STATUS(WEND_BAD_RADIUS, wend_grid_reachable(grid, LEFT, RIGHT, -1, &(bool){false}));
    wend_path *path;
    CHECK_STATUS(WEND_UNREACHABLE, wend_grid_find_path(grid, LEFT, RIGHT, 1.1, true, &path));
    CHECK(!path && wend_grid_cost(grid, 0, 0) == 1 && wend_grid_cost(grid, -1, 0) == WEND_WALL);
    CHECK(wend_grid_bytes(grid) == books.bytes);
    wend_grid_release(grid);
    wend_grid_release(NULL);
}

static void a_coarse_read_of_a_grid_misses_no_wall(void)
{
    ledger books = {0};
    wend_grid *grid;
    OK(make_divided(&books, &grid));
    OK(wend_grid_fill(grid, 9, 16, 1, 1, 2.5));
    float row[5];
    OK(wend_grid_read(grid, 0, 16, 9, 5, row));
    CHECK(row[0] == 1 && row[1] == 2.5 && row[2] == WEND_WALL && row[3] == 1 && row[4] == 1);
    CHECK_STATUS(WEND_OUTSIDE_GRID, wend_grid_read(grid, 0, 0, 10, 5, row));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_grid_read(grid, 0, 0, 0, 5, row));
    wend_grid_release(grid);
}

static void a_grid_lives_as_long_as_its_one_world_needs_it(void)
{
    ledger books = {0};
    wend_grid *grid;
    OK(make_divided(&books, &grid));
    wend_world *world = new_world(NULL), *other = new_world(NULL);
    OK(wend_world_set_grid(world, grid));
    CHECK_STATUS(WEND_GRID_IN_USE, wend_world_set_grid(other, grid));
    wend_grid_release(grid);
    CHECK(wend_world_grid(world) == grid && !wend_world_grid(other));
    wend_agent_id id = spawn_at(world, LEFT.x, LEFT.y, 20);
    OK(wend_agent_go_to(world, id, RIGHT.x, RIGHT.y, NULL, NULL));
    wend_event event;
    CHECK(run_out(world, &event, 1) == 1 && event.kind == WEND_EVENT_ARRIVE && rests_at(world, id, RIGHT.x, RIGHT.y));
    wend_world_destroy(world);
    wend_world_destroy(other);
    CHECK(books.bytes == 0);
}

static bool failed_once(wend_status status, size_t *failures)
{
    if (status != WEND_NO_MEMORY) OK(status);
    *failures += status == WEND_NO_MEMORY;
    CHECK(*failures <= 1);
    return status == WEND_NO_MEMORY;
}

// Returns the summed lengths of some routes.
static double copy_and_search(ledger *books)
{
    size_t failures = 0;
    wend_grid *grid, *copy;
    while (failed_once(make_divided(books, &grid), &failures)) CHECK(!grid);
    wend_grid_def def = {.width = 1, .height = 1, .cell = 1, .allocator = allocator_of(books)};
    while (failed_once(wend_grid_create(&def, &copy), &failures)) CHECK(!copy);
    while (failed_once(wend_grid_assign(copy, grid), &failures)) CHECK(wend_grid_get_def(copy).width == 1);
    wend_grid_release(grid);
    double total = 0;
    for (int round = 0; round < 4; round++) {
        OK(wend_grid_fill(copy, 10, 5, 3, 9, 1 + round));
        double radius = round % 2 ? 0.9 : 0;
        wend_path *path;
        while (failed_once(wend_grid_find_path(copy, LEFT, RIGHT, radius, true, &path), &failures)) CHECK(!path);
        total += wend_path_length(path);
        wend_path_release(path);
    }
    wend_grid_release(copy);
    CHECK(books->bytes == 0 && failures == (books->refuse_at > 0));
    return total;
}

static void any_allocation_of_a_grid_may_fail_and_be_retried(void)
{
    ledger clean = {0};
    double expected = copy_and_search(&clean);
    CHECK(clean.requests > 30);
    for (size_t request = 1; request <= clean.requests; request++)
        CHECK(copy_and_search(&(ledger){.refuse_at = request}) == expected);
}

const test grid_tests[] = {
    TEST(a_grid_refuses_bad_arguments),
    TEST(a_coarse_read_of_a_grid_misses_no_wall),
    TEST(a_grid_lives_as_long_as_its_one_world_needs_it),
    TEST(any_allocation_of_a_grid_may_fail_and_be_retried),
    END_OF_TESTS,
};
