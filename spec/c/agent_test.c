#include "test.h"

static void check_stale(wend_world *world, wend_agent_id id)
{
    wend_point point = {1, 1};
    wend_path *path = new_path(&point, 1);
    wend_pose pose;
    wend_order_info info;
    double value;
    const char *tags[WEND_MAX_TAGS];
    uint64_t hash = wend_world_hash(world);
    CHECK_STATUS(WEND_STALE_ID, wend_agent_despawn(world, id));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_get(world, id, WEND_SPEED, &value));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_set(world, id, WEND_SPEED, 2));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_position(world, id, &point));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_velocity(world, id, &point));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_render_pose(world, id, &pose));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_teleport(world, id, point, point, false));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_shove(world, id, 1, 1, 0));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_tag(world, id, "red", true));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_move_to(world, id, 1, 1, NULL, NULL));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_follow(world, id, path, NULL, NULL));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_steer(world, id, 1, 0));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_stop(world, id));
    CHECK_STATUS(WEND_STALE_ID, wend_order_cancel(world, id, 1));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_order(world, id, &info));
    CHECK_STATUS(WEND_STALE_ID, wend_agent_report_waypoints(world, id, true));
    CHECK(!wend_agent_alive(world, id) && !wend_agent_is(world, id, "red") && !wend_order_active(world, id, 1));
    CHECK(wend_agent_tags(world, id, tags) == 0 && wend_agent_points_ahead(world, id, 0, &point, 1) == 0);
    CHECK(wend_world_hash(world) == hash);
    wend_path_release(path);
}

static void every_call_refuses_a_stale_id(void)
{
    wend_world *world = new_world(NULL);
    check_stale(world, 1);
    wend_agent_id gone = spawn_at(world, 0, 0, 1);
    OK(wend_agent_tag(world, gone, "red", true));
    OK(wend_agent_move_to(world, gone, 1, 1, NULL, NULL));
    OK(wend_agent_despawn(world, gone));
    CHECK(spawn_at(world, 0, 0, 1) == gone + 1);
    const wend_agent_id stale[] = {0, gone, gone + 2, (UINT64_C(1) << 32) + gone + 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(stale); i++) check_stale(world, stale[i]);
    wend_world_destroy(world);
}

static void survivors_keep_their_ids_and_orders(void)
{
    wend_world *world = new_world(NULL);
    for (int i = 1; i <= 500; i++) OK(wend_agent_move_to(world, spawn_at(world, i, 0, 5), i, 3, NULL, NULL));
    run_ticks(world, 15);
    for (wend_agent_id id = 0; (id = wend_world_next_agent(world, id, NULL)) != 0;)
        if (id % 10 != 0) OK(wend_agent_despawn(world, id));
    run_ticks(world, 60);
    CHECK(wend_world_count(world, NULL) == 50);
    for (wend_agent_id id = 10; id <= 500; id += 10) CHECK(rests_at(world, id, (double)id, 3));
    check_stale(world, 11);
    wend_world_destroy(world);
}

static void a_bulk_read_goes_by_id_and_tag_in_pages(void)
{
    static const wend_field fields[] = {WEND_FIELD_ID, WEND_FIELD_X, WEND_FIELD_SPEED, WEND_FIELD_TAG};
    wend_world *world = new_world(NULL);
    for (int i = 1; i <= 6; i++) OK(wend_agent_tag(world, spawn_at(world, i * 10, 0, i), i % 2 ? "odd" : "even", true));
    CHECK(wend_world_count(world, "even") == 3 && wend_world_count(world, "blue") == 0);
    wend_agent_id after = 0;
    double out[8];
    CHECK(wend_world_read(world, fields, 4, "even", &after, out, 2) == 2 && after == 4);
    CHECK(out[0] == 2 && out[1] == 20 && out[2] == 2 && out[3] == 2 && out[4] == 4 && out[5] == 40);
    CHECK(wend_world_read(world, fields, 4, "even", &after, out, 2) == 1 && out[0] == 6);
    CHECK(wend_world_read(world, fields, 4, "even", &after, out, 2) == 0);
    wend_world_destroy(world);
}

static void a_shove_is_spread_over_its_time(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 1);
    OK(wend_agent_shove(world, id, 6, 0, 1));
    wend_point position;
    for (int half = 1; half <= 2; half++) {
        CHECK(wend_world_busy(world));
        run_ticks(world, 30);
        OK(wend_agent_position(world, id, &position));
        CHECK(fabs(position.x - 3 * half) < 1e-5);
    }
    CHECK(!wend_world_busy(world));
    wend_world_destroy(world);
}

static void the_name_of_a_tag_outlives_its_use(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 1);
    const char *names[WEND_MAX_TAGS];
    OK(wend_agent_tag(world, id, "picked", true));
    CHECK(wend_agent_tags(world, id, names) == 1);
    OK(wend_agent_tag(world, id, names[0], false));
    OK(wend_agent_tag(world, id, "other", true));
    OK(wend_agent_tag(world, id, names[0], true));
    CHECK(wend_agent_is(world, id, "picked") && wend_world_count(world, "other") == 1);
    wend_world_destroy(world);
}

const test agent_tests[] = {
    TEST(the_name_of_a_tag_outlives_its_use),  TEST(every_call_refuses_a_stale_id),
    TEST(survivors_keep_their_ids_and_orders), TEST(a_bulk_read_goes_by_id_and_tag_in_pages),
    TEST(a_shove_is_spread_over_its_time),     END_OF_TESTS,
};
