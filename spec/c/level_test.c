// A level with terrains, classes and portals, large enough for the hierarchy, and busy with building work.
#include "snapshot_trial.h"
#include "test.h"

#include <math.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Changes only when the simulation or this level does. A failure prints the new value.
#define PINNED_HASH UINT64_C(0x4f7181b03aa42e03)

enum { WIDTH = 100, HEIGHT = 70, AGENTS = 48, SHARERS = 20, TICKS = 150, ROOM = 1 << 18 };
static const char *const CLASSES[] = {NULL, "boar", "bird"};

typedef struct level {
    wend_world *world;
    wend_grid *grid;
    uint64_t dice;
    size_t failures, hops, arrivals;
} level;

static bool must_retry(level *play, wend_status status)
{
    if (status != WEND_NO_MEMORY) OK(status);
    play->failures += status == WEND_NO_MEMORY;
    CHECK(play->failures <= 1);
    return status == WEND_NO_MEMORY;
}

#define INSIST(call)                                                                                                   \
    while (must_retry(play, call)) continue

static wend_point any_point(level *play)
{
    double x = roll_between(&play->dice, 1, WIDTH - 1);
    return (wend_point){x, roll_between(&play->dice, 1, HEIGHT - 1)};
}

static void build(level *play)
{
    static const char *const terrains[] = {"road", "mud", "door"};
    wend_point at = any_point(play);
    uint32_t luck = roll(&play->dice, 6);
    int i = (int)at.x * 9 / 10, j = (int)at.y * 9 / 10, width = 1 + (int)roll(&play->dice, 6);
    if (luck < COUNT_OF(terrains))
        INSIST(wend_grid_paint(play->grid, i, j, width, 7 - width, terrains[luck]));
    else
        INSIST(wend_grid_fill(play->grid, i, j, width, 7 - width, luck == 3 ? 1 : WEND_WALL));
}

static void add_portal(level *play, wend_point from, wend_point to)
{
    wend_portal_def def = {(int)from.x, (int)from.y, (int)to.x, (int)to.y, 0.05, WEND_ONE_CELL, .one_way = from.x > 70};
    INSIST(wend_grid_add_portal(play->grid, &def, NULL));
}

static void lay_out(level *play, wend_allocator allocator)
{
    INSIST(wend_grid_create(&(wend_grid_def){WIDTH, HEIGHT, 1, 0, 0, allocator}, &play->grid));
    INSIST(wend_grid_define_terrain(play->grid, "road", (wend_cost){0.5, 0.5}));
    INSIST(wend_grid_define_terrain(play->grid, "mud", (wend_cost){3, 2}));
    INSIST(wend_grid_define_terrain(play->grid, "door", (wend_cost){1, 1}));
    INSIST(wend_grid_define_class(play->grid, "boar", &(wend_class_cost){"door", {WEND_WALL, WEND_WALL}}, 1));
    INSIST(wend_grid_define_class(play->grid, "bird", &(wend_class_cost){"default", {1, 1}}, 1));
    for (int i = 0; i < 120; i++) build(play);
    INSIST(wend_grid_fill(play->grid, 60, 0, 1, HEIGHT, WEND_WALL));
    add_portal(play, (wend_point){20, 20}, (wend_point){80, 50});
    INSIST(wend_world_set_grid(play->world, play->grid));
    wend_grid_release(play->grid);
}

static void send(level *play, wend_agent_id id, wend_point goal, uint32_t luck)
{
    wend_order_def def = wend_default_order_def();
    def.within = luck == 1 ? 3 : 0;
    INSIST(wend_agent_go_to_goal(play->world, id, goal.x, goal.y,
                                 &(wend_goal_def){.touch = luck == 2, .partial = luck > 2}, &def, NULL));
}

static void begin(level *play, wend_world_def def)
{
    *play = (level){.dice = 7};
    def.search_budget = 1500;
    INSIST(wend_world_create(&def, &play->world));
    lay_out(play, def.allocator);
    for (int i = 0; i < AGENTS; i++) {
        wend_agent_def agent = wend_default_agent_def();
        wend_point at = any_point(play);
        agent.x = at.x;
        agent.y = at.y;
        agent.speed = 60;
        agent.accel = 20;
        agent.radius = i >= SHARERS && i % 7 == 0 ? 0.7 : 0.3;
        agent.avoid = i % 4 == 0;
        INSIST(wend_agent_spawn_as(play->world, &agent, i < SHARERS ? NULL : CLASSES[i % 3], NULL));
    }
}

static void act(level *play, uint32_t tick)
{
    wend_agent_id id = SHARERS + 1 + roll(&play->dice, AGENTS - SHARERS);
    wend_point at = any_point(play);
    uint32_t luck = roll(&play->dice, 12);
    for (wend_agent_id sharer = 1; tick % 75 == 0 && sharer <= SHARERS; sharer++)
        send(play, sharer, (wend_point){20.5, 20.5 + floor(tick / 2.0)}, 1);
    if (luck < 5) send(play, id, at, luck);
    if (luck == 5) build(play);
    if (luck == 6) INSIST(wend_agent_set_class(play->world, id, CLASSES[tick % 3]));
    if (luck == 7) INSIST(wend_agent_chase(play->world, id, 1, NULL, NULL));
    if (luck == 8) INSIST(wend_agent_flee(play->world, id, 2, NULL, NULL));
    if (luck == 9) INSIST(wend_grid_define_terrain(play->grid, "mud", (wend_cost){2, 1 + tick % 4}));
    if (tick % 40 == 10) add_portal(play, at, (wend_point){WIDTH - at.x, 0});
    if (tick == 100) INSIST(wend_grid_remove_portal(play->grid, 2));
}

static void step(level *play)
{
    size_t count;
    INSIST(wend_world_step(play->world, 1, NULL));
    const wend_event *events = wend_world_events(play->world, &count);
    for (size_t i = 0; i < count; i++) {
        play->hops += events[i].kind == WEND_EVENT_PORTAL;
        play->arrivals += events[i].kind == WEND_EVENT_ARRIVE;
    }
}

// `between` may be NULL.
static uint64_t play_level(wend_world_def def, void (*between)(level *play, uint32_t tick))
{
    level play;
    begin(&play, def);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        act(&play, tick);
        if (between) between(&play, tick);
        step(&play);
    }
    CHECK(play.hops > 5 && play.arrivals > 10);
    uint64_t hash = wend_world_hash(play.world);
    wend_world_destroy(play.world);
    return hash;
}

static bool is_pinned(uint64_t hash)
{
    if (hash != PINNED_HASH) printf("the level's hash is 0x%016" PRIx64 "\n", hash);
    return hash == PINNED_HASH;
}

static void a_level_has_the_pinned_hash_on_every_back_end(void)
{
    wend_world_def def = wend_default_world_def();
    for (def.simd = WEND_SIMD_SCALAR; def.simd <= WEND_SIMD_NEON; def.simd++)
        if (wend_simd_supported(def.simd)) CHECK(is_pinned(play_level(def, NULL)));
}

static unsigned char bytes[ROOM];

// By turns it rolls back from a wrong guess, and moves to a new world whose caches are cold.
static void restore(level *play, uint32_t tick)
{
    size_t size;
    OK(wend_world_snapshot(play->world, bytes, ROOM, &size));
    if (tick % 8 == 3) {
        wend_world_destroy(play->world);
        OK(wend_world_create_from(NULL, bytes, size, &play->world));
        play->grid = wend_world_grid(play->world);
        return;
    }
    level guess = *play;
    build(&guess);
    step(&guess);
    OK(wend_world_restore(play->world, bytes, size, NULL));
}

static void ask(level *play, uint32_t tick)
{
    level asker = *play;
    wend_point points[3];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = any_point(&asker);
    wend_route_def def = wend_default_route_def();
    def.class_name = CLASSES[tick % 3];
    def.fast = true;
    def.blocked = (wend_cell_box){(int)points[1].y, (int)points[2].y, 9, 2};
    wend_status status = wend_grid_nearest(play->grid, points[0], points + 1, 2, &def, &(size_t){0}, NULL);
    CHECK(status == WEND_OK || status == WEND_UNREACHABLE);
}

static void a_level_goes_on_alike_after_restores_and_questions(void)
{
    CHECK(play_level(wend_default_world_def(), restore) == PINNED_HASH);
    CHECK(play_level(wend_default_world_def(), ask) == PINNED_HASH);
}

static void any_allocation_may_fail_in_a_level(void)
{
    ledger clean = {0};
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(&clean);
    play_level(def, NULL);
    for (size_t request = 1; request <= clean.requests; request += getenv("WEND_THOROUGH") ? 1 : 13) {
        ledger books = {.refuse_at = request};
        def.allocator = allocator_of(&books);
        CHECK(play_level(def, NULL) == PINNED_HASH && books.bytes == 0);
    }
}

// Among the agents' routes, the planner's tables or the grid's rules.
static size_t place_to_damage(uint64_t *dice, size_t size)
{
    static const char *const names[] = {"agent.route", "agent.progress", "path", "crowd", "grid.terrain"};
    size_t places[COUNT_OF(names) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t at = i > 0 ? places[i - 1] : 0; !places[i] && at + 24 < size; at += 8)
            if (memcmp(bytes + at, names[i], strlen(names[i]) + 1) == 0) places[i] = at;
    places[COUNT_OF(names) - 1] += WIDTH * HEIGHT;
    places[COUNT_OF(names)] = size;
    size_t part = 2 * (size_t)roll(dice, 3);
    CHECK(places[part] > 0 && places[part] < places[part + 1]);
    return places[part] + roll(dice, (uint32_t)(places[part + 1] - places[part]));
}

static void a_damaged_level_is_refused_or_sound(void)
{
    level play;
    size_t size;
    int loaded = 0, rounds = getenv("WEND_THOROUGH") ? 400 : 3;
    uint64_t dice = 1;
    begin(&play, wend_default_world_def());
    for (uint32_t tick = 0; tick < TICKS / 3; tick++) {
        act(&play, tick);
        for (int round = 0; tick > 20 && round < rounds; round++) {
            wend_status status;
            OK(wend_world_snapshot(play.world, bytes, ROOM, &size));
            size_t first = place_to_damage(&dice, size), second = place_to_damage(&dice, size);
            bytes[first] = (unsigned char)roll(&dice, 12);
            bytes[second] ^= (unsigned char)(1U << roll(&dice, 8));
            seal_snapshot(bytes, size);
            CHECK(!try_snapshot(bytes, size, &status));
            loaded += status == WEND_OK;
        }
        step(&play);
    }
    CHECK(loaded > 5);
    wend_world_destroy(play.world);
}

static void bad_terrains_classes_and_portals_change_nothing(void)
{
    level play;
    begin(&play, wend_default_world_def());
    wend_grid *grid = play.grid;
    uint64_t hash = wend_world_hash(play.world);
    CHECK_STATUS(WEND_BAD_NAME, wend_grid_define_terrain(grid, "default", (wend_cost){1, 1}));
    CHECK_STATUS(WEND_BAD_NAME, wend_grid_define_class(grid, NULL, NULL, 0));
    CHECK_STATUS(WEND_BAD_COST, wend_grid_define_terrain(grid, "ice", (wend_cost){0.04, 1}));
    CHECK_STATUS(WEND_BAD_COST, wend_grid_define_terrain(grid, "ice", (wend_cost){WEND_WALL, 1}));
    CHECK_STATUS(WEND_UNKNOWN_TERRAIN, wend_grid_paint(grid, 0, 0, 1, 1, "ice"));
    CHECK_STATUS(WEND_UNKNOWN_TERRAIN, wend_grid_define_class(grid, "boar", &(wend_class_cost){"ice", {1, 1}}, 1));
    CHECK_STATUS(WEND_UNKNOWN_CLASS, wend_agent_set_class(play.world, 1, "fish"));
    CHECK_STATUS(WEND_OUTSIDE_GRID, wend_grid_add_portal(grid, &(wend_portal_def){.i1 = WIDTH}, NULL));
    CHECK_STATUS(WEND_BAD_PORTAL, wend_grid_add_portal(grid, &(wend_portal_def){.i1 = 0}, NULL));
    CHECK_STATUS(WEND_BAD_PORTAL_COST,
                 wend_grid_add_portal(grid, &(wend_portal_def){.i1 = 1, .route_cost = NAN}, NULL));
    CHECK_STATUS(WEND_STALE_ID, wend_grid_remove_portal(grid, 2));
    wend_goal_def goal = {.touch = true, .area = {1, 1, 0, 1}};
    CHECK_STATUS(WEND_BAD_CELL_BOX, wend_agent_go_to_goal(play.world, 1, 0, 0, &goal, NULL, NULL));
    CHECK(wend_world_hash(play.world) == hash);
    wend_world_destroy(play.world);
}

static void a_route_through_a_portal_names_it_and_cannot_be_followed(void)
{
    wend_grid *grid;
    OK(wend_grid_create(&(wend_grid_def){9, 1, 2, 0, 0, {0}}, &grid));
    OK(wend_grid_fill(grid, 4, 0, 1, 1, WEND_WALL));
    wend_portal_id id;
    OK(wend_grid_add_portal(grid, &(wend_portal_def){2, 0, 6, 0, .route_cost = WEND_ONE_CELL, .one_way = true}, &id));
    wend_path *path;
    double cost;
    CHECK_STATUS(WEND_UNREACHABLE, wend_grid_route(grid, (wend_point){17, 1}, (wend_point){1, 1}, NULL, &path, &cost));
    OK(wend_grid_route(grid, (wend_point){1, 1}, (wend_point){17, 1}, NULL, &path, &cost));
    CHECK(wend_path_count(path) == 4 && wend_path_length(path) == 8 && cost == 10);
    CHECK(wend_path_portal(path, 2) == id && !wend_path_portal(path, 1) && !wend_path_portal(path, 4));
    wend_world *world = new_world(NULL);
    CHECK_STATUS(WEND_PATH_HAS_PORTAL, wend_agent_follow(world, spawn_at(world, 0, 0, 1), path, NULL, NULL));
    wend_world_destroy(world);
    wend_path_release(path);
    wend_grid_release(grid);
}

const test level_tests[] = {
    TEST(a_level_has_the_pinned_hash_on_every_back_end),
    TEST(a_level_goes_on_alike_after_restores_and_questions),
    TEST(any_allocation_may_fail_in_a_level),
    TEST(a_damaged_level_is_refused_or_sound),
    TEST(bad_terrains_classes_and_portals_change_nothing),
    TEST(a_route_through_a_portal_names_it_and_cannot_be_followed),
    END_OF_TESTS,
};
