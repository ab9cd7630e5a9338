// The C API alone: a courier finds its way round a wall, with the game at 16 times its speed.
//   cc courier.c $(pkg-config --cflags --libs wend) -o courier && ./courier
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/wend.h>

static void must(wend_status status)
{
    if (status == WEND_OK) return;
    (void)fprintf(stderr, "%s\n", wend_status_text(status));
    exit(EXIT_FAILURE);
}

static void build_wall(wend_world *world)
{
    wend_grid_def def = wend_default_grid_def();
    def.width = 20;
    def.height = 12;
    wend_grid *grid;
    must(wend_grid_create(&def, &grid));
    must(wend_grid_fill(grid, 10, 0, 1, 9, WEND_WALL));
    must(wend_world_set_grid(world, grid));
    wend_grid_release(grid); // The world keeps it alive.
}

static void report_events(const wend_world *world)
{
    size_t count;
    const wend_event *events = wend_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        wend_point at;
        must(wend_agent_position(world, events[i].agent, &at));
        printf("%s at %g, %g\n", events[i].kind == WEND_EVENT_ARRIVE ? "arrived" : "gave up", at.x, at.y);
    }
}

static void update(wend_world *world, double dt)
{
    must(wend_world_begin_frame(world, dt, INFINITY));
    uint64_t ran;
    do { // Each call returns after a tick that has events, so the game can react before the next.
        must(wend_world_advance(world, UINT64_MAX, &ran));
        report_events(world);
    } while (ran > 0);
}

int main(void)
{
    wend_world_def world_def = wend_default_world_def();
    world_def.time_scale = 16;
    wend_world *world;
    must(wend_world_create(&world_def, &world));
    build_wall(world);

    wend_agent_def agent_def = wend_default_agent_def();
    agent_def.x = agent_def.y = 2.5;
    agent_def.speed = 4;
    wend_agent_id courier;
    must(wend_agent_spawn(world, &agent_def, &courier));

    wend_order_def afterwards = wend_default_order_def();
    afterwards.queue = true;
    must(wend_agent_go_to(world, courier, 17.25, 2.5, NULL, NULL));
    must(wend_agent_go_to(world, courier, 2.5, 2.5, &afterwards, NULL));

    while (wend_world_busy(world)) update(world, 1.0 / 60);
    wend_world_destroy(world);
}
