#include "scene.h"

// Changes only when the simulation or this scene does. `c-tests --hash` prints the new value.
#define PINNED_HASH UINT64_C(0x36712d8924414728)

enum { PATHS = 6, MOST_POINTS = 9, TICKS_AN_ACT = 5, MODES = WEND_LINEAR + 1, TRACKS = 19 };

typedef struct scene {
    wend_world *world;
    wend_path *paths[PATHS];
    wend_tracks *tracks[MODES];
    uint64_t dice, tick;
    scene_result result;
} scene;

static bool must_retry(scene *play, wend_status status)
{
    if (status != WEND_NO_MEMORY) OK(status);
    play->result.retries += status == WEND_NO_MEMORY;
    CHECK(play->result.retries < 100);
    return status == WEND_NO_MEMORY;
}

#define INSIST(call)                                                                                                   \
    while (must_retry(play, call)) continue

static void note(scene *play, uint64_t value)
{
    uint64_t mixed = (play->result.hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    play->result.hash = mixed ^ mixed >> 29;
}

static wend_point any_point(scene *play, double reach)
{
    double x = roll_between(&play->dice, -reach, reach);
    return (wend_point){x, roll_between(&play->dice, -reach, reach)};
}

static void give_goal(scene *play, wend_agent_id id, bool queue)
{
    wend_order_def def = wend_default_order_def();
    def.queue = queue;
    def.waypoints = roll(&play->dice, 2);
    if (roll(&play->dice, 4) == 0) def.within = 0.5;
    if (wend_world_grid(play->world) && roll(&play->dice, 2)) {
        wend_point goal = roll(&play->dice, 2) ? any_point(play, 6) : (wend_point){5, 5};
        INSIST(wend_agent_go_to(play->world, id, goal.x, goal.y, &def, NULL));
        return;
    }
    if (roll(&play->dice, 2)) {
        wend_point goal = any_point(play, 6);
        INSIST(wend_agent_move_to(play->world, id, goal.x, goal.y, &def, NULL));
        return;
    }
    def.mode = (wend_path_mode)roll(&play->dice, 3);
    if (roll(&play->dice, 2)) def.corner = roll(&play->dice, 3) * 0.75;
    wend_path *path = play->paths[roll(&play->dice, PATHS)];
    INSIST(wend_agent_follow(play->world, id, path, &def, NULL));
}

static void add_agent(scene *play)
{
    static const char *const tags[] = {"red", "scout"};
    wend_agent_def def = wend_default_agent_def();
    wend_point start = any_point(play, 6);
    def.x = start.x;
    def.y = start.y;
    def.speed = roll_between(&play->dice, 1, 25);
    def.accel = roll(&play->dice, 10) ? roll_between(&play->dice, 1, 20) : INFINITY;
    if (roll(&play->dice, 10) == 0) def.time_scale = 1.5;
    def.avoid = roll(&play->dice, 5) < 2;
    if (def.avoid) def.radius = roll_between(&play->dice, 0.1, 0.2);
    def.tags = tags;
    def.tag_count = roll(&play->dice, 3);
    wend_agent_id id;
    INSIST(wend_agent_spawn(play->world, &def, &id));
    give_goal(play, id, false);
}

static void add_tracks(scene *play, wend_track_mode mode)
{
    wend_tracks_def def = wend_default_tracks_def();
    def.mode = mode;
    def.dims = 3;
    def.angles = 1U << 2;
    INSIST(wend_world_add_tracks(play->world, &def, &play->tracks[mode]));
    for (int i = 0; i < TRACKS; i++) {
        wend_track_id id;
        INSIST(wend_track_add(play->tracks[mode], (double[]){i, 0, 0}, &id));
        if (i % 3 == 0) OK(wend_track_bound(play->tracks[mode], id, 1, -2, 2));
    }
}

// Samples of every kind, with stamps that are uneven enough to come out of order.
static void feed_tracks(scene *play, wend_tracks *tracks)
{
    for (wend_track_id id = 1; id <= TRACKS; id++) {
        double time = 1.8e9 + (double)play->tick / 60 + roll_between(&play->dice, -0.06, 0.06);
        wend_point at = any_point(play, 3);
        uint32_t luck = roll(&play->dice, 12);
        wend_sample_kind kind = luck <= WEND_SAMPLE_REST ? (wend_sample_kind)luck : WEND_SAMPLE_MOVING;
        if (luck < 10) OK(wend_track_push(tracks, id, kind, time, (double[]){at.x, at.y, at.x + at.y}));
    }
    double shown[TRACKS * 3];
    CHECK(wend_tracks_read(tracks, &(wend_track_id){0}, shown, NULL, TRACKS) == TRACKS);
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        uint64_t bits;
        memcpy(&bits, &shown[i], sizeof bits);
        note(play, bits);
    }
}

static void mirror_any(scene *play, wend_agent_id id)
{
    const wend_tracks *tracks = play->tracks[roll(&play->dice, MODES)];
    wend_track_id track = 1 + roll(&play->dice, TRACKS);
    INSIST(wend_agent_mirror(play->world, id, tracks, track));
}

// Late in the scene, because the first priority or ignore moves the whole crowd onto its general code.
static void change_manners(scene *play, wend_agent_id id)
{
    uint32_t luck = play->tick < 180 ? roll(&play->dice, 2) : roll(&play->dice, 4);
    if (luck < 2) INSIST(wend_agent_set(play->world, id, WEND_AVOID, luck));
    if (luck == 2) INSIST(wend_agent_set(play->world, id, WEND_PRIORITY, 1));
    if (luck == 3) INSIST(wend_agent_ignore(play->world, id, (const char *[]){"scout"}, 1));
}

static void steer_by_others(scene *play, wend_agent_id id)
{
    wend_agent_id other = wend_world_next_agent(play->world, id, NULL);
    uint32_t luck = roll(&play->dice, other ? 4 : 2);
    if (luck == 0) INSIST(wend_agent_wander(play->world, id, NULL));
    if (luck == 1) INSIST(wend_agent_flock(play->world, id, NULL));
    if (luck == 2) INSIST(wend_agent_chase(play->world, id, other, NULL, NULL));
    if (luck == 3) INSIST(wend_agent_flee(play->world, id, other, NULL, NULL));
}

static void disturb(scene *play, wend_agent_id id)
{
    wend_world *world = play->world;
    wend_point by = any_point(play, 1.5);
    double amount = roll(&play->dice, 8) * 0.3;
    wend_order_info order;
    OK(wend_agent_order(world, id, &order));
    switch (roll(&play->dice, 17)) {
    case 0: INSIST(wend_agent_steer(world, id, by.x, by.y)); break;
    case 1: INSIST(wend_agent_stop(world, id)); break;
    case 2: INSIST(wend_agent_shove(world, id, by.x, by.y, amount)); break;
    case 3: INSIST(wend_agent_teleport(world, id, by, (wend_point){amount, -1}, amount > 1)); break;
    case 4: INSIST(wend_agent_set(world, id, WEND_SPEED, amount * 9)); break;
    case 5: INSIST(wend_agent_set(world, id, WEND_ACCEL, amount * 9 + 1)); break;
    case 6: INSIST(wend_agent_set(world, id, WEND_TIME_SCALE, amount)); break;
    case 7: INSIST(wend_agent_set(world, id, by.x > 0 ? WEND_RADIUS : WEND_HEADING, amount)); break;
    case 8: INSIST(wend_agent_tag(world, id, "marked", by.x > 0)); break;
    case 9:
        if (order.id) INSIST(wend_order_cancel(world, id, order.id));
        break;
    case 10:
    case 11:
        INSIST(wend_agent_despawn(world, id));
        add_agent(play);
        break;
    case 12: mirror_any(play, id); break;
    case 13: change_manners(play, id); break;
    case 14: steer_by_others(play, id); break;
    default: give_goal(play, id, by.x < 0.75); break;
    }
}

static void act(scene *play, uint32_t changes)
{
    while (changes-- > 0) {
        wend_agent_id after = wend_world_random_up_to(play->world, wend_world_next_agent_id(play->world));
        wend_agent_id id = wend_world_next_agent(play->world, after, NULL);
        if (id) disturb(play, id);
    }
}

// The first call gives the world a grid.
static void edit_grid(scene *play, wend_allocator allocator)
{
    static const double costs[] = {WEND_WALL, WEND_WALL, 2.5, 1};
    wend_grid *grid = wend_world_grid(play->world);
    if (!grid) {
        INSIST(wend_grid_create(&(wend_grid_def){24, 24, 0.9, -10.8, -10.8, allocator}, &grid));
        INSIST(wend_world_set_grid(play->world, grid));
        wend_grid_release(grid);
    }
    int i = 4 + (int)roll(&play->dice, 14);
    int j = 4 + (int)roll(&play->dice, 14);
    int width = 1 + (int)roll(&play->dice, 3);
    OK(wend_grid_fill(grid, i, j, width, 4 - width, costs[roll(&play->dice, COUNT_OF(costs))]));
}

static void hear_events(scene *play)
{
    size_t count;
    const wend_event *events = wend_world_events(play->world, &count);
    for (size_t i = 0; i < count; i++) {
        wend_event event = events[i];
        const uint64_t parts[] = {play->tick, event.agent, event.order, (uint64_t)event.kind, event.detail};
        for (size_t part = 0; part < COUNT_OF(parts); part++) note(play, parts[part]);
        CHECK(i == 0 || events[i - 1].agent <= event.agent);
        play->result.events[event.kind]++;
        if (event.kind == WEND_EVENT_ARRIVE) give_goal(play, event.agent, true);
    }
}

static void run_until(scene *play, uint64_t tick, double frame_rate)
{
    while (play->tick < tick) {
        uint64_t ran;
        wend_status status = frame_rate > 0 ? wend_world_advance(play->world, tick - play->tick, &ran)
                                            : wend_world_step(play->world, tick - play->tick, &ran);
        play->tick += ran;
        if (must_retry(play, status)) continue;
        hear_events(play);
        if (ran == 0) OK(wend_world_begin_frame(play->world, 1 / frame_rate, INFINITY));
    }
}

scene_def default_scene_def(void) { return (scene_def){wend_default_world_def(), 1501, 240, 0}; }

scene_result play_scene(const scene_def *def)
{
    scene *play = &(scene){.dice = 1};
    INSIST(wend_world_create(&def->world, &play->world));
    for (size_t path = 0; path < PATHS; path++) {
        wend_point points[MOST_POINTS];
        for (size_t i = 0; i < MOST_POINTS; i++) points[i] = any_point(play, 5);
        INSIST(wend_path_create(points, 1 + path * 3 / 2, &def->world.allocator, &play->paths[path], NULL));
    }
    for (int mode = 0; mode < MODES; mode++) add_tracks(play, (wend_track_mode)mode);
    for (uint32_t i = 0; i < def->agents; i++) add_agent(play);
    while (play->tick < def->ticks) {
        run_until(play, play->tick + TICKS_AN_ACT, def->frame_rate);
        for (int mode = 0; mode < MODES; mode++) feed_tracks(play, play->tracks[mode]);
        if (2 * play->tick >= def->ticks) edit_grid(play, def->world.allocator);
        act(play, def->agents / 10);
        if (play->tick % 60 == 0) note(play, wend_world_hash(play->world));
    }
    note(play, wend_world_hash(play->world));
    play->result.stats = wend_world_stats(play->world);
    for (size_t path = 0; path < PATHS; path++) wend_path_release(play->paths[path]);
    wend_world_destroy(play->world);
    return play->result;
}

bool ends_on_the_pinned_hash(const scene_def *def) { return play_scene(def).hash == PINNED_HASH; }
