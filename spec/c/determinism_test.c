#include "scene.h"

static void the_scene_is_eventful_and_follows_its_seed(void)
{
    scene_def def = default_scene_def();
    scene_result first = play_scene(&def);
    CHECK(first.events[WEND_EVENT_ARRIVE] > 500 && first.events[WEND_EVENT_WAYPOINT] > 500);
    CHECK(first.events[WEND_EVENT_CANCEL] > 500);
    CHECK(first.events[WEND_EVENT_FAIL] > 10 && first.stats.searches > 500);
    CHECK(first.stats.arrivals == first.events[WEND_EVENT_ARRIVE]);
    def.world.seed++;
    CHECK(play_scene(&def).hash != first.hash);
}

static void every_back_end_gives_the_pinned_hash(void)
{
    CHECK(wend_simd_supported(WEND_SIMD_SCALAR));
    scene_def def = default_scene_def();
    for (int simd = WEND_SIMD_SCALAR; simd <= WEND_SIMD_NEON; simd++) {
        def.world.simd = (wend_simd)simd;
        if (wend_simd_supported(def.world.simd)) CHECK(ends_on_the_pinned_hash(&def));
    }
}

static void every_time_scale_and_frame_rate_gives_the_pinned_hash(void)
{
    static const double scales_and_rates[][2] = {{1, 60}, {1, 144}, {0.1, 50}, {16, 165}, {1000, 30}, {1e6, 2}};
    scene_def def = default_scene_def();
    for (size_t i = 0; i < COUNT_OF(scales_and_rates); i++) {
        def.world.time_scale = scales_and_rates[i][0];
        def.frame_rate = scales_and_rates[i][1];
        CHECK(ends_on_the_pinned_hash(&def));
    }
}

static void the_hash_sees_the_smallest_move_but_no_listener(void)
{
    wend_world *a = new_world(NULL), *b = new_world(NULL);
    wend_agent_id id = spawn_at(a, 1, 2, 3);
    spawn_at(b, 1, 2, 3);
    wend_world_report_waypoints(a, true);
    OK(wend_agent_report_waypoints(a, id, true));
    CHECK(wend_world_hash(a) == wend_world_hash(b));
    OK(wend_agent_teleport(a, id, (wend_point){5, 5}, (wend_point){0, 0}, false));
    OK(wend_agent_teleport(b, id, (wend_point){5, nextafter(5, 6)}, (wend_point){0, 0}, false));
    CHECK(wend_world_hash(a) != wend_world_hash(b));
    wend_world_destroy(a);
    wend_world_destroy(b);
}

const test determinism_tests[] = {
    TEST(the_scene_is_eventful_and_follows_its_seed),
    TEST(every_back_end_gives_the_pinned_hash),
    TEST(every_time_scale_and_frame_rate_gives_the_pinned_hash),
    TEST(the_hash_sees_the_smallest_move_but_no_listener),
    END_OF_TESTS,
};
