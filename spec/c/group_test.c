#include "test.h"

enum { MEMBERS = 3 };
static const wend_agent_id members[MEMBERS] = {1, 2, 3};

static wend_world *new_squad(const wend_world_def *def)
{
    wend_world *world = new_world(def);
    for (int i = 0; i < MEMBERS; i++) spawn_at(world, 8 - 4 * i, 0, 4);
    return world;
}

static wend_group_order_info next_answer(wend_world *world)
{
    for (int step = 0; step < 100; step++) {
        size_t count;
        OK(wend_world_step(world, 600, NULL));
        const wend_group_order_info *answers = wend_world_group_answers(world, &count);
        if (count == 0) continue;
        CHECK(count == 1);
        return answers[0];
    }
    fail_test(__FILE__, __LINE__, "an answer", "missing");
}

static void a_group_order_is_answered_with_its_last_member_even_after_a_restore(void)
{
    wend_world *world = new_squad(NULL), *copy;
    wend_group_def def = wend_default_group_def();
    def.formation = (wend_formation_def){.formation = WEND_FORMATION_LINE, .facing = 2, .has_facing = true};
    wend_group_order_id id;
    OK(wend_group_move_to(world, members, MEMBERS, 10, 0, &def, &id));
    run_ticks(world, 60);
    static char bytes[1 << 15];
    size_t size, count;
    OK(wend_world_snapshot(world, bytes, sizeof bytes, &size));
    OK(wend_world_create_from(NULL, bytes, size, &copy));

    wend_group_member got[MEMBERS];
    CHECK(wend_world_next_group_order(copy, 0) == id && wend_world_next_group_order(copy, id) == 0);
    CHECK(wend_group_order_members(copy, id, got, MEMBERS) == MEMBERS);
    CHECK(got[0].status == WEND_ARRIVED && got[2].status == WEND_ACTIVE && got[2].agent == 3 && got[2].order == 3);
    wend_group_order_info answer = next_answer(copy);
    CHECK(answer.id == id && answer.group == id && answer.status == WEND_ARRIVED && answer.count == MEMBERS);
    CHECK(wend_world_events(copy, &count)[answer.last_event].agent == 3);
    double heading;
    CHECK(wend_agent_get(copy, 3, WEND_HEADING, &heading) == WEND_OK && heading == 2);
    CHECK_STATUS(WEND_STALE_ID, wend_group_order_get(copy, id, &answer));
    wend_world_destroy(copy);
    wend_world_destroy(world);
}

static void a_group_order_can_be_cancelled_or_have_no_members(void)
{
    wend_world *world = new_squad(NULL);
    wend_group_order_id id;
    wend_group_order_info info;
    OK(wend_group_go_to(world, members, MEMBERS, 10, 0, NULL, &id));
    run_ticks(world, 60);
    CHECK(wend_group_order_get(world, id, &info) == WEND_OK && info.status == WEND_ACTIVE);
    OK(wend_group_order_cancel(world, id));
    CHECK(wend_group_order_get(world, id, &info) == WEND_OK && info.status == WEND_CANCELLED);
    CHECK(!wend_order_active(world, 3, 3) && next_answer(world).status == WEND_CANCELLED);
    CHECK_STATUS(WEND_STALE_ID, wend_group_order_cancel(world, id));

    run_ticks(world, 60);
    wend_group_def def = wend_default_group_def();
    def.group = UINT64_MAX;
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_group_move_to(world, NULL, 0, 1, 1, &def, &id));
    def.group = 77;
    OK(wend_group_move_to(world, NULL, 0, 1, 1, &def, &id));
    CHECK(wend_world_busy(world) && wend_world_next_group_order_id(world) == id + 1);
    info = next_answer(world);
    CHECK(info.id == id && info.status == WEND_CANCELLED && info.last_event == SIZE_MAX && !wend_world_busy(world));
    CHECK(info.group == 77);
    wend_world_destroy(world);
}

static void orders_that_were_given_one_by_one_can_be_adopted(void)
{
    wend_world *world = new_squad(NULL);
    wend_group_member parts[2] = {{1, 0, WEND_ACTIVE, 0}, {2, 0, WEND_ACTIVE, 0}};
    for (int i = 0; i < 2; i++) OK(wend_agent_move_to(world, parts[i].agent, 0, 5, NULL, &parts[i].order));
    CHECK_STATUS(WEND_STALE_ID,
                 wend_group_order_adopt(world, &(wend_group_member){3, 1, WEND_ACTIVE, 0}, 1, NULL, NULL));
    OK(wend_group_order_adopt(world, parts, 2, NULL, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_group_order_adopt(world, parts, 2, NULL, NULL));
    CHECK(next_answer(world).status == WEND_ARRIVED && rests_at(world, 1, 0, 5));
    wend_world_destroy(world);
}

static void a_group_order_that_is_refused_changes_nothing(void)
{
    ledger books = {0};
    wend_world_def world_def = wend_default_world_def();
    world_def.allocator = allocator_of(&books);
    wend_world *world = new_squad(&world_def);
    wend_path *path = new_path((const wend_point[]){{4, 10}, {30, 10}}, 2);
    OK(wend_group_move_to(world, members, MEMBERS, 10, 0, NULL, NULL));
    uint64_t hash = wend_world_hash(world);
    wend_group_def def = wend_default_group_def();
    def.formation.formation = WEND_FORMATION_KEEP;
    CHECK_STATUS(WEND_STALE_ID, wend_group_follow(world, (const wend_agent_id[]){1, 9}, 2, path, &def, NULL));
    CHECK_STATUS(WEND_BAD_Y, wend_group_go_to(world, members, MEMBERS, 0, NAN, &def, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_group_follow(world, members, MEMBERS, NULL, &def, NULL));
    def.order.queue = true;
    size_t refusals = 0;
    for (wend_status status; books.refuse_at = books.requests + refusals + 1,
                             (status = wend_group_follow(world, members, MEMBERS, path, &def, NULL));
         refusals++)
        CHECK(status == WEND_NO_MEMORY && wend_world_hash(world) == hash);
    books.refuse_at = 0;
    CHECK(refusals > MEMBERS);
    run_ticks(world, 1200);
    CHECK(rests_at(world, 2, 30, 10));
    wend_path_release(path);
    wend_world_destroy(world);
    CHECK(books.bytes == 0);
}

static void a_member_that_is_kept_from_its_goal_has_a_miss_even_after_a_restore(void)
{
    wend_world *world = new_world(NULL), *copy;
    const wend_agent_id pair[] = {spawn_at(world, 0, 0, 4), spawn_at(world, -900, 0, 4)},
                        rock = spawn_at(world, 5, 0, 0);
    OK(wend_agent_set(world, rock, WEND_AVOID, 1));
    OK(wend_agent_set(world, pair[0], WEND_AVOID, WEND_AVOID_SOFT));
    OK(wend_agent_set(world, pair[0], WEND_KEEP_PLACE, 1));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_agent_set(world, rock, WEND_AVOID, 3));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_agent_set(world, rock, WEND_KEEP_PLACE, 2));
    wend_group_order_id id;
    OK(wend_group_move_to(world, pair, 2, 5, 0, NULL, &id));
    OK(wend_world_step(world, 1200, NULL));
    size_t size, count;
    const wend_event *events = wend_world_events(world, &count);
    CHECK(count == 1 && events->kind == WEND_EVENT_ARRIVE && wend_agent_waits_for(world, pair[0]) == 0);
    double miss = wend_event_miss(events);
    CHECK(miss > 0.75 && miss < 1.2);
    CHECK(wend_event_miss(&(wend_event){.kind = WEND_EVENT_FAIL, .detail = events->detail}) == 0);

    static char bytes[1 << 16];
    OK(wend_world_snapshot(world, bytes, sizeof bytes, &size));
    OK(wend_world_create_from(NULL, bytes, size, &copy));
    CHECK(wend_group_member_miss(copy, id, 0) == miss && wend_group_member_miss(copy, id, 1) == 0);
    CHECK(wend_group_member_miss(copy, id, 2) == 0 && wend_group_member_miss(copy, id + 1, 0) == 0);
    wend_world_destroy(copy);
    wend_world_destroy(world);
}

// Each call that finds no memory is made again, and must have changed nothing.
#define RETRY(call)                                                                                                    \
    do {                                                                                                               \
        if ((call) == WEND_NO_MEMORY) OK(call);                                                                        \
    } while (0)

// Through a gap that shuts on the way, and then along a path.
static uint64_t march_on_the_books(ledger *books, size_t refused)
{
    static const wend_point points[] = {{20, 5}, {26, 9}};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(books);
    wend_world *world = new_world(&def);
    for (int i = 0; i < MEMBERS; i++) spawn_at(world, 2, 2 + i, 4 + i);
    wend_grid_def shape = wend_default_grid_def();
    shape.width = shape.height = 30;
    wend_grid *grid;
    OK(wend_grid_create(&shape, &grid));
    OK(wend_grid_fill(grid, 12, 4, 1, 5, WEND_WALL));
    OK(wend_world_set_grid(world, grid));
    wend_path *path = new_path(points, COUNT_OF(points));
    wend_group_def march = wend_default_group_def();
    march.formation.formation = WEND_FORMATION_BOX;
    march.order.waypoints = true;
    books->requests = 0;
    books->refuse_at = refused;

    wend_group_order_id id;
    wend_order_goal goal, goals[2];
    RETRY(wend_group_march_to(world, members, MEMBERS, 20, 3, NULL, &march, NULL));
    march.order.queue = true;
    RETRY(wend_group_march_along(world, members, MEMBERS, path, &march, &id));
    CHECK(wend_group_order_get_goal(world, id, &goal) == WEND_OK && goal.kind == WEND_ORDER_FOLLOW &&
          goal.point.x == 26);
    CHECK(wend_agent_orders(world, 1, goals, 2) == 2 && goals[0].kind == WEND_ORDER_GO_TO);
    for (int tick = 0; tick < 900; tick++) {
        if (tick == 30) OK(wend_grid_fill(grid, 12, 0, 1, 4, WEND_WALL));
        RETRY(wend_world_step(world, 1, NULL));
    }
    CHECK(rests_at(world, 1, goals[1].point.x, goals[1].point.y));
    CHECK_STATUS(WEND_STALE_ID, wend_order_get_goal(world, 1, goals[1].id, &goal));
    uint64_t hash = wend_world_hash(world);
    wend_path_release(path);
    wend_grid_release(grid);
    wend_world_destroy(world);
    CHECK(books->bytes == 0);
    return hash;
}

static void a_march_ends_in_its_slots_whichever_allocation_fails(void)
{
    ledger clean = {0};
    uint64_t expected = march_on_the_books(&clean, 0);
    for (size_t request = 1; request <= clean.requests; request++)
        CHECK(march_on_the_books(&(ledger){0}, request) == expected);
}

const test group_tests[] = {
    TEST(a_march_ends_in_its_slots_whichever_allocation_fails),
    TEST(a_member_that_is_kept_from_its_goal_has_a_miss_even_after_a_restore),
    TEST(a_group_order_is_answered_with_its_last_member_even_after_a_restore),
    TEST(a_group_order_can_be_cancelled_or_have_no_members),
    TEST(orders_that_were_given_one_by_one_can_be_adopted),
    TEST(a_group_order_that_is_refused_changes_nothing),
    END_OF_TESTS,
};
