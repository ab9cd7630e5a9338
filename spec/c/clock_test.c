#include "test.h"

static uint64_t finish_frame(wend_world *world)
{
    uint64_t total = 0, ran;
    do {
        OK(wend_world_advance(world, UINT64_MAX, &ran));
        total += ran;
    } while (ran > 0);
    return total;
}

static uint64_t frame(wend_world *world, double dt)
{
    OK(wend_world_begin_frame(world, dt, INFINITY));
    return finish_frame(world);
}

static void a_second_is_60_ticks_at_any_frame_rate(void)
{
    wend_world *world = new_world(NULL);
    for (int rate = 4; rate <= 240; rate++) {
        uint64_t ticks = 0;
        for (int i = 0; i < rate; i++) ticks += frame(world, 1.0 / rate);
        CHECK(ticks == 60);
    }
    wend_world_destroy(world);
}

static void stalls_and_spent_budgets_drop_ticks(void)
{
    wend_world *world = new_world(NULL);
    CHECK(frame(world, 1) == 15 && wend_world_clock(world).dropped_ticks == 45);
    OK(wend_agent_shove(world, spawn_at(world, 0, 0, 1), 1, 0, 10));
    OK(wend_world_begin_frame(world, 0.1, 0));
    CHECK(finish_frame(world) == 1 && wend_world_clock(world).dropped_ticks == 50);
    wend_world_destroy(world);
}

static void a_new_time_scale_applies_to_the_rest_of_the_frame(void)
{
    wend_world *world = new_world(NULL);
    OK(wend_world_begin_frame(world, 0.1, INFINITY));
    OK(wend_world_advance(world, 2, NULL));
    OK(wend_world_set_time_scale(world, 10));
    CHECK(finish_frame(world) == 40);
    OK(wend_world_set_time_scale(world, 0));
    CHECK(frame(world, 0.1) == 0);
    wend_world_destroy(world);
}

static void drawing_blends_the_last_two_ticks(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 60);
    OK(wend_agent_steer(world, id, 1, 0));
    run_ticks(world, 30);
    CHECK(frame(world, 1.25 / 60) == 1);
    wend_point position;
    wend_pose pose;
    OK(wend_agent_position(world, id, &position));
    OK(wend_agent_render_pose(world, id, &pose));
    CHECK(fabs(pose.x - (position.x - 0.75)) < 1e-5 && pose.y == 0);
    wend_world_destroy(world);
}

static void the_phases_of_the_tick_are_named_and_timed(void)
{
    wend_world *world = new_world(NULL);
    OK(wend_agent_move_to(world, spawn_at(world, 0, 0, 1), 9, 0, NULL, NULL));
    run_ticks(world, 600);
    double seconds, moving = 0;
    const char *name;
    for (size_t i = 0; (name = wend_world_phase(world, i, &seconds)); i++) {
        if (strcmp(name, "move") == 0) moving = seconds;
        CHECK(strcmp(name, "crowd") != 0 || seconds == 0);
    }
    CHECK(moving > 0 && moving == wend_world_stats(world).move_seconds);
    wend_world_destroy(world);
}

const test clock_tests[] = {
    TEST(the_phases_of_the_tick_are_named_and_timed), TEST(a_second_is_60_ticks_at_any_frame_rate),
    TEST(stalls_and_spent_budgets_drop_ticks),        TEST(a_new_time_scale_applies_to_the_rest_of_the_frame),
    TEST(drawing_blends_the_last_two_ticks),          END_OF_TESTS,
};
