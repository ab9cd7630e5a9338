#include "test.h"

static void random_paths_end_on_the_spot_with_each_waypoint_in_order(void)
{
    uint64_t dice = 3;
    for (int round = 0; round < 300; round++) {
        wend_point points[8] = {{0, 0}};
        size_t count = 1 + roll(&dice, 8);
        for (size_t i = 0; i < count; i++) {
            points[i].x = roll_between(&dice, -10, 10);
            points[i].y = roll_between(&dice, -10, 10);
        }
        wend_world *world = new_world(NULL);
        wend_agent_id id = spawn_at(world, 0, 0, roll_between(&dice, 0.5, round % 2 ? 10 : 1000));
        OK(wend_agent_set(world, id, WEND_ACCEL, roll_between(&dice, 0.5, 50)));
        wend_world_report_waypoints(world, true);
        wend_path *path = new_path(points, count);
        wend_order_id order;
        OK(wend_agent_follow(world, id, path, NULL, &order));
        wend_path_release(path);

        wend_event events[9];
        CHECK(run_out(world, events, COUNT_OF(events)) == count + 1);
        for (size_t i = 0; i < count; i++) CHECK(events[i].kind == WEND_EVENT_WAYPOINT && events[i].detail == i);
        CHECK(events[count].kind == WEND_EVENT_ARRIVE && events[count].order == order);
        CHECK(rests_at(world, id, points[count - 1].x, points[count - 1].y));
        wend_world_destroy(world);
    }
}

static void a_vehicle_ends_each_order_on_the_spot_and_the_heading(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    CHECK_STATUS(WEND_BAD_TURN_RATE, wend_agent_set(world, id, WEND_TURN_RATE, 0));
    OK(wend_agent_set(world, id, WEND_TURN_RATE, 2));
    CHECK_STATUS(WEND_BAD_FACING, wend_agent_move_to_facing(world, id, 1, 1, NAN, NULL, NULL));
    wend_path *path = new_path((wend_point[]){{4, 4}, {0, 0.1}}, 2);
    const wend_pose ends[] = {{-1, 0.3, 1}, {0, 0.1, -2}, {2, 2, 3}, {2, 2, wend_atan2(-1, 0)}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        wend_pose end = ends[i];
        wend_order_id order;
        OK(i == 0   ? wend_agent_move_to_facing(world, id, end.x, end.y, end.heading, NULL, &order)
           : i == 1 ? wend_agent_follow_facing(world, id, path, end.heading, NULL, &order)
           : i == 2 ? wend_agent_go_to_facing(world, id, end.x, end.y, end.heading, NULL, NULL, &order)
                    : wend_agent_face(world, id, 2, 1, NULL, &order));
        wend_event event;
        CHECK(run_out(world, &event, 1) == 1 && event.kind == WEND_EVENT_ARRIVE && event.order == order);
        double heading;
        OK(wend_agent_get(world, id, WEND_HEADING, &heading));
        CHECK(rests_at(world, id, end.x, end.y) && heading == end.heading);
    }
    wend_path_release(path);
    wend_world_destroy(world);
}

static void queued_orders_run_in_turn_and_cancel_singly(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    wend_order_def def = wend_default_order_def();
    def.queue = true;
    wend_order_id orders[3];
    for (int i = 0; i < 3; i++) OK(wend_agent_move_to(world, id, i + 1, 0.1, &def, &orders[i]));
    OK(wend_order_cancel(world, id, orders[1]));
    CHECK_STATUS(WEND_STALE_ID, wend_order_cancel(world, id, orders[1]));
    CHECK(wend_order_active(world, id, orders[0]) && wend_order_active(world, id, orders[2]));

    wend_event events[3];
    CHECK(run_out(world, events, 3) == 3 && rests_at(world, id, 3, 0.1));
    CHECK(events[0].kind == WEND_EVENT_CANCEL && events[0].order == orders[1]);
    CHECK(events[1].kind == WEND_EVENT_ARRIVE && events[1].order == orders[0]);
    CHECK(events[2].kind == WEND_EVENT_ARRIVE && events[2].order == orders[2]);
    wend_world_destroy(world);
}

static void an_order_tells_what_is_left_of_it(void)
{
    static const wend_point points[] = {{3, 0}, {3, 4}, {0, 0}};
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    wend_path *path = new_path(points, 3);
    CHECK(wend_path_count(path) == 3 && wend_path_length(path) == 9 && wend_path_points(path)[1].y == 4);
    OK(wend_agent_follow(world, id, path, NULL, NULL));
    wend_order_info info;
    OK(wend_agent_order(world, id, &info));
    CHECK(strcmp(wend_order_kind_name(info.kind), "follow") == 0 && info.remaining == 12 && info.points_ahead == 3);
    wend_point ahead[3];
    CHECK(wend_agent_points_ahead(world, id, 1, ahead, 3) == 2 && ahead[0].y == 4 && ahead[1].x == 0);
    wend_path_release(path);
    wend_world_destroy(world);
}

static void the_event_array_outlives_other_calls(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    OK(wend_agent_move_to(world, id, 1, 0, NULL, NULL));
    uint64_t ran;
    OK(wend_world_step(world, 1000, &ran));
    size_t count;
    const wend_event *events = wend_world_events(world, &count);
    CHECK(ran < 1000 && count == 1);
    for (int i = 0; i < 500; i++) OK(wend_agent_move_to(world, id, i, 0, NULL, NULL));
    OK(wend_agent_despawn(world, id));
    CHECK(wend_world_events(world, &count) == events && count == 1 && events->kind == WEND_EVENT_ARRIVE);
    OK(wend_world_step(world, 1000, &ran));
    wend_world_events(world, &count);
    CHECK(ran == 1 && count == 500);
    wend_world_destroy(world);
}

const test order_tests[] = {
    TEST(random_paths_end_on_the_spot_with_each_waypoint_in_order),
    TEST(a_vehicle_ends_each_order_on_the_spot_and_the_heading),
    TEST(queued_orders_run_in_turn_and_cancel_singly),
    TEST(an_order_tells_what_is_left_of_it),
    TEST(the_event_array_outlives_other_calls),
    END_OF_TESTS,
};
