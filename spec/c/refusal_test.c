// Bad values and limits.
#include "test.h"

#include <stdio.h>

static const double not_finite[] = {NAN, INFINITY, -INFINITY};
static const double not_sizes[] = {NAN, INFINITY, -INFINITY, -0.5};
static const double not_coordinates[] = {NAN, INFINITY, WEND_MAX_COORDINATE + 1, -WEND_MAX_COORDINATE - 1};
static const double not_positive[] = {NAN, 0, -1};

// Makes `call` with each of `values` as `bad`.
#define REFUSES(values, status, call)                                                                                  \
    for (size_t each = 0; each < COUNT_OF(values); each++) {                                                           \
        double bad = (values)[each];                                                                                   \
        CHECK_STATUS(status, call);                                                                                    \
    }

static void bad_values_are_named_and_change_nothing(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 4);
    wend_point zero = {0, 0};
    wend_path *path = new_path(&zero, 1);
    OK(wend_agent_move_to(world, id, 5, 5, NULL, NULL));
    run_ticks(world, 20);
    uint64_t hash = wend_world_hash(world);

    REFUSES(not_coordinates, WEND_BAD_X, wend_agent_spawn(world, &(wend_agent_def){.x = bad, .accel = 1}, NULL))
    REFUSES(not_sizes, WEND_BAD_SPEED, wend_agent_spawn(world, &(wend_agent_def){.speed = bad, .accel = 1}, NULL))
    REFUSES(not_coordinates, WEND_BAD_X, wend_agent_move_to(world, id, bad, 0, NULL, NULL))
    REFUSES(not_coordinates, WEND_BAD_Y, wend_agent_move_to(world, id, 0, bad, NULL, NULL))
    REFUSES(not_sizes, WEND_BAD_WITHIN, wend_agent_move_to(world, id, 0, 0, &(wend_order_def){.within = bad}, NULL))
    REFUSES(not_sizes, WEND_BAD_CORNER, wend_agent_follow(world, id, path, &(wend_order_def){.corner = bad}, NULL))
    REFUSES(not_finite, WEND_BAD_DX, wend_agent_steer(world, id, bad, 0))
    REFUSES(not_coordinates, WEND_BAD_DY, wend_agent_shove(world, id, 0, bad, 0))
    REFUSES(not_sizes, WEND_BAD_SECONDS, wend_agent_shove(world, id, 1, 1, bad))
    REFUSES(not_coordinates, WEND_BAD_Y, wend_agent_teleport(world, id, (wend_point){0, bad}, zero, false))
    REFUSES(not_finite, WEND_BAD_VELOCITY, wend_agent_teleport(world, id, zero, (wend_point){bad, 0}, false))
    REFUSES(not_sizes, WEND_BAD_SPEED, wend_agent_set(world, id, WEND_SPEED, bad))
    REFUSES(not_positive, WEND_BAD_ACCEL, wend_agent_set(world, id, WEND_ACCEL, bad))
    REFUSES(not_sizes, WEND_BAD_RADIUS, wend_agent_set(world, id, WEND_RADIUS, bad))
    REFUSES(not_sizes, WEND_BAD_TIME_SCALE, wend_agent_set(world, id, WEND_TIME_SCALE, bad))
    REFUSES(not_finite, WEND_BAD_HEADING, wend_agent_set(world, id, WEND_HEADING, bad))
    REFUSES(not_sizes, WEND_BAD_TIME_SCALE, wend_world_set_time_scale(world, bad))
    REFUSES(not_positive, WEND_BAD_MAX_DT, wend_world_set_max_dt(world, bad))
    REFUSES(not_sizes, WEND_BAD_DT, wend_world_begin_frame(world, bad, 1))
    CHECK_STATUS(WEND_BAD_BUDGET, wend_world_begin_frame(world, 1, NAN));
    CHECK_STATUS(WEND_BAD_TAG, wend_agent_tag(world, id, "", true));
    CHECK_STATUS(WEND_BAD_TAG, wend_agent_tag(world, id, NULL, true));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_agent_spawn(world, NULL, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_agent_follow(world, id, NULL, NULL, NULL));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_agent_position(world, id, NULL));

    CHECK(wend_world_hash(world) == hash);
    wend_event event;
    CHECK(run_out(world, &event, 1) == 1 && event.kind == WEND_EVENT_ARRIVE && rests_at(world, id, 5, 5));
    wend_path_release(path);
    wend_world_destroy(world);
}

static wend_status create_with(double tick_rate, int threads, wend_simd simd)
{
    wend_world_def def = wend_default_world_def();
    def.tick_rate = tick_rate;
    def.threads = threads;
    def.simd = simd;
    wend_world *world;
    wend_status status = wend_world_create(&def, &world);
    CHECK((world != NULL) == (status == WEND_OK));
    if (world) CHECK(wend_world_stats(world).simd == simd);
    wend_world_destroy(world);
    return status;
}

static void a_world_refuses_what_it_cannot_run(void)
{
    REFUSES(not_positive, WEND_BAD_TICK_RATE, create_with(bad, 1, WEND_SIMD_SCALAR))
    CHECK_STATUS(WEND_BAD_TICK_RATE, create_with(1e6 + 1, 1, WEND_SIMD_SCALAR));
    CHECK_STATUS(WEND_BAD_THREADS, create_with(60, 0, WEND_SIMD_SCALAR));
    CHECK_STATUS(WEND_BAD_THREADS, create_with(60, WEND_MAX_THREADS + 1, WEND_SIMD_SCALAR));
    OK(create_with(1e6, WEND_MAX_THREADS, WEND_SIMD_SCALAR));
    for (int simd = WEND_SIMD_SCALAR; simd <= WEND_SIMD_NEON; simd++)
        CHECK_STATUS(wend_simd_supported((wend_simd)simd) ? WEND_OK : WEND_BAD_SIMD,
                     create_with(60, 1, (wend_simd)simd));
}

static void a_path_takes_one_to_a_million_good_points(void)
{
    static wend_point points[WEND_MAX_PATH_POINTS + 1];
    wend_path *path;
    size_t culprit = 0;
    CHECK_STATUS(WEND_EMPTY_PATH, wend_path_create(points, 0, NULL, &path, NULL));
    CHECK_STATUS(WEND_TOO_MANY_POINTS, wend_path_create(points, WEND_MAX_PATH_POINTS + 1, NULL, &path, NULL));
    wend_path_release(new_path(points, WEND_MAX_PATH_POINTS));
    CHECK_STATUS(WEND_BAD_Y, wend_path_create((wend_point[]){{0, 0}, {1, NAN}}, 2, NULL, &path, &culprit));
    CHECK(culprit == 1);
}

static void the_65th_tag_is_refused(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, 0, 0, 1);
    for (int i = 1; i < WEND_MAX_TAGS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "tag%d", i);
        OK(wend_agent_tag(world, id, name, true));
    }
    wend_agent_def def = wend_default_agent_def();
    def.tags = (const char *const[]){"fits", "does not"};
    def.tag_count = 2;
    CHECK_STATUS(WEND_TOO_MANY_TAGS, wend_agent_spawn(world, &def, NULL));
    OK(wend_agent_tag(world, id, "last", true));
    CHECK_STATUS(WEND_TOO_MANY_TAGS, wend_agent_tag(world, id, "extra", true));
    const char *names[WEND_MAX_TAGS];
    CHECK(wend_agent_tags(world, id, names) == WEND_MAX_TAGS && strcmp(names[WEND_MAX_TAGS - 1], "last") == 0);
    wend_world_destroy(world);
}

static void the_limits_themselves_are_allowed(void)
{
    const double edge = WEND_MAX_COORDINATE;
    wend_world *world = new_world(NULL);
    wend_agent_id id = spawn_at(world, -edge, edge, WEND_MAX_SPEED);
    CHECK_STATUS(WEND_BAD_SPEED, wend_agent_set(world, id, WEND_SPEED, WEND_MAX_SPEED + 1));
    CHECK_STATUS(WEND_BAD_TIME_SCALE, wend_world_set_time_scale(world, WEND_MAX_TIME_SCALE + 1));
    OK(wend_world_set_time_scale(world, WEND_MAX_TIME_SCALE));
    OK(wend_agent_move_to(world, id, edge, -edge, NULL, NULL));
    wend_event event;
    CHECK(run_out(world, &event, 1) == 1 && rests_at(world, id, edge, -edge));
    wend_world_destroy(world);
}

static void every_status_has_a_text_of_its_own(void)
{
    for (int a = WEND_OK; a <= WEND_BAD_SIMD; a++)
        for (int b = WEND_OK; b < a; b++)
            CHECK(strcmp(wend_status_text((wend_status)a), wend_status_text((wend_status)b)) != 0);
}

const test refusal_tests[] = {
    TEST(bad_values_are_named_and_change_nothing),
    TEST(a_world_refuses_what_it_cannot_run),
    TEST(a_path_takes_one_to_a_million_good_points),
    TEST(the_65th_tag_is_refused),
    TEST(the_limits_themselves_are_allowed),
    TEST(every_status_has_a_text_of_its_own),
    END_OF_TESTS,
};
