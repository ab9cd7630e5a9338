// Seeded storms of calls, good and bad, on an allocator that fails now and then.
#include "test.h"

enum { CALLS = 1500, SEEDS = 40 };

typedef struct storm {
    wend_world *world;
    ledger books;
    uint64_t dice;
    bool answered[CALLS + 1]; ///< By order id.
} storm;

static double any_number(storm *run)
{
    static const double odd[] = {0,    -0.0,  1,    -1,     1e-320, 1e-30,    1e-6,      1e6, 1e9,
                                 -1e9, 1.1e9, 1e12, -1e300, 1e300,  INFINITY, -INFINITY, NAN};
    return roll(&run->dice, 5) ? roll_between(&run->dice, -1, 8) : odd[roll(&run->dice, COUNT_OF(odd))];
}

static wend_status follow_any_path(storm *run, wend_agent_id id, const wend_order_def *def)
{
    wend_point points[4];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i].x = any_number(run);
        points[i].y = any_number(run);
        if (i > 0 && roll(&run->dice, 5) == 0) points[i] = points[i - 1];
    }
    wend_allocator allocator = allocator_of(&run->books);
    wend_path *path;
    wend_status status = wend_path_create(points, roll(&run->dice, 5), &allocator, &path, NULL);
    if (status != WEND_OK) return status;
    status = wend_agent_follow(run->world, id, path, def, NULL);
    wend_path_release(path);
    return status;
}

static wend_status any_call(storm *run)
{
    static const char *const tags[] = {"red", "blue", "green", ""};
    wend_world *world = run->world;
    wend_agent_id id = roll(&run->dice, (uint32_t)wend_world_next_agent_id(world) + 1);
    if (roll(&run->dice, 8)) id = wend_world_next_agent(world, id, NULL);
    double a = any_number(run), b = any_number(run), c = any_number(run); // Declarators are evaluated in order.
    bool flag = roll(&run->dice, 2);
    uint32_t pick = roll(&run->dice, 60);
    wend_order_def order = {flag ? 0 : c, any_number(run), (wend_path_mode)(pick % 3), pick % 2, pick % 5 == 0};
    wend_agent_def agent = {a,           b, c, flag ? 8 : any_number(run), 0.4, 1, 0, tags, pick % 5, pick % 3 == 0,
                            flag ? 0 : a};
    switch (roll(&run->dice, 15)) {
    case 0:
    case 1: return wend_agent_spawn(world, &agent, NULL);
    case 2: return flag ? wend_agent_despawn(world, id) : wend_agent_stop(world, id);
    case 3:
    case 4: return wend_agent_move_to(world, id, a, b, &order, NULL);
    case 5:
    case 6:
    case 7: return follow_any_path(run, id, &order);
    case 8: return wend_agent_steer(world, id, a, b);
    case 9: return wend_agent_shove(world, id, a, b, c);
    case 10: return wend_agent_teleport(world, id, (wend_point){a, b}, (wend_point){c, a}, flag);
    case 11: return wend_agent_tag(world, id, tags[pick % 4], flag);
    case 12: return wend_order_cancel(world, id, wend_world_next_order_id(world) - pick % 10);
    default: return wend_agent_set(world, id, (wend_setting)(pick % 5), a);
    }
}

static void step_and_listen(storm *run, uint64_t ticks)
{
    wend_status status = wend_world_step(run->world, ticks, NULL);
    OK(status == WEND_NO_MEMORY ? wend_world_step(run->world, ticks, NULL) : status);
    size_t count;
    const wend_event *events = wend_world_events(run->world, &count);
    for (size_t i = 0; i < count; i++) {
        CHECK(events[i].order > 0 && events[i].order <= CALLS && !run->answered[events[i].order]);
        CHECK(i == 0 || events[i - 1].agent <= events[i].agent);
        run->answered[events[i].order] = events[i].kind != WEND_EVENT_WAYPOINT;
    }
}

static void check_agents_are_sane(const wend_world *world)
{
    for (wend_agent_id id = 0; (id = wend_world_next_agent(world, id, NULL)) != 0;) {
        wend_point position, velocity;
        wend_pose pose;
        wend_order_info order;
        double speed;
        OK(wend_agent_position(world, id, &position));
        OK(wend_agent_velocity(world, id, &velocity));
        OK(wend_agent_render_pose(world, id, &pose));
        OK(wend_agent_order(world, id, &order));
        OK(wend_agent_get(world, id, WEND_SPEED, &speed));
        CHECK(fabs(position.x) <= WEND_MAX_COORDINATE && fabs(position.y) <= WEND_MAX_COORDINATE);
        CHECK(hypot(velocity.x, velocity.y) <= speed * (1 + 1e-5) + 1e-300);
        CHECK(isfinite(pose.x) && isfinite(pose.y) && isfinite(pose.heading));
        CHECK(isfinite(order.remaining) && order.remaining >= 0);
    }
}

static void weather(uint64_t seed)
{
    storm run = {.dice = seed};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&run.books);
    run.world = new_world(&def);
    for (int call = 0; call < CALLS; call++) {
        if (roll(&run.dice, 8) == 0) run.books.refuse_at = run.books.requests + 1;
        uint64_t hash = wend_world_hash(run.world);
        if (any_call(&run) != WEND_OK) CHECK(wend_world_hash(run.world) == hash);
        if (roll(&run.dice, 6) != 0) continue;
        step_and_listen(&run, 1 + roll(&run.dice, 30));
        check_agents_are_sane(run.world);
    }
    run.books.refuse_at = 0;
    for (wend_agent_id id = 0; (id = wend_world_next_agent(run.world, id, NULL)) != 0;)
        OK(wend_agent_despawn(run.world, id));
    step_and_listen(&run, 1);
    CHECK(!wend_world_busy(run.world) && wend_world_next_order_id(run.world) > 50);
    for (wend_order_id order = 1; order < wend_world_next_order_id(run.world); order++) CHECK(run.answered[order]);
    wend_world_destroy(run.world);
    CHECK(run.books.bytes == 0);
}

static void a_storm_of_calls_answers_each_order_once_and_leaks_nothing(void)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) weather(seed);
}

const test storm_tests[] = {
    TEST(a_storm_of_calls_answers_each_order_once_and_leaks_nothing),
    END_OF_TESTS,
};
