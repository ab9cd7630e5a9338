// Holds have no public call, so these reach inside.
#include "test.h"

#include "sim/world.h"
#include "traffic/traffic.h"

static void hold(wend_world *world, wend_agent_id id, wd_hold how)
{
    wd_store *store = &world->state.store;
    OK(wd_store_use(store, WD_COLUMN_hold));
    wd_set_hold(store, wd_store_find(store, id), how);
}

static void a_held_agent_waits_at_its_place_and_then_finishes_its_order(void)
{
    for (int avoids = 0; avoids <= 1; avoids++) {
        wend_world *world = new_world(NULL);
        wend_agent_id id = spawn_at(world, 0, 0, 4), bystander = spawn_at(world, 3, 3.5, 4);
        OK(wend_agent_set(world, id, WEND_AVOID, avoids));
        OK(wend_agent_set(world, bystander, WEND_AVOID, avoids));
        wend_path *path = new_path((const wend_point[]){{6, 0}, {6, -6}}, 2);
        wend_order_id order;
        OK(wend_agent_follow(world, id, path, NULL, &order));
        wend_path_release(path);
        run_ticks(world, 20);
        hold(world, id, (wd_hold){{3, 2}, INFINITY, true});
        run_ticks(world, 3600);
        CHECK(rests_at(world, id, 3, 2) && wend_order_active(world, id, order));

        hold(world, id, world->state.store.blank.hold);
        wend_event events[2];
        CHECK(run_out(world, events, 2) == 1 && events[0].kind == WEND_EVENT_ARRIVE && rests_at(world, id, 6, -6));
        wend_world_destroy(world);
    }
}

static void a_speed_cap_lasts_until_the_next_order(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    wend_point velocity;
    OK(wend_agent_move_to(world, id, 100, 0, NULL, NULL));
    hold(world, id, (wd_hold){.speed_cap = 1.5});
    run_ticks(world, 60);
    CHECK(wend_agent_velocity(world, id, &velocity) == WEND_OK && velocity.x == 1.5);
    OK(wend_agent_move_to(world, id, 100, 0, NULL, NULL));
    run_ticks(world, 60);
    CHECK(wend_agent_velocity(world, id, &velocity) == WEND_OK && velocity.x == 4);
    wend_world_destroy(world);
}

const test hold_tests[] = {
    TEST(a_held_agent_waits_at_its_place_and_then_finishes_its_order),
    TEST(a_speed_cap_lasts_until_the_next_order),
    END_OF_TESTS,
};
