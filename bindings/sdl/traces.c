// Where the gathered agents have been, and where they are going.
#include "screen.h"
#include "shapes.h"

#include <math.h>

static const double SAMPLE_SECONDS = 0.06;
enum { POINTS_AHEAD = 64 };

static SDL_Color faded(SDL_Color color, double opacity)
{
    color.a = (Uint8)(color.a * opacity);
    return color;
}

// Further than it could have walked: a teleport.
static bool jumped(const wend_world *world, const figure *from, const figure *to, double seconds)
{
    double speed, time_scale;
    if (wend_agent_get(world, to->id, WEND_SPEED, &speed) != WEND_OK) return true;
    wend_agent_get(world, to->id, WEND_TIME_SCALE, &time_scale);
    return hypot(to->position.x - from->position.x, to->position.y - from->position.y) >
           3 * speed * time_scale * seconds;
}

static void join_samples(screen *self, const wend_world *world, const traced *older, const traced *newer,
                         double opacity)
{
    for (int i = 0, j = 0; i < newer->count; i++) {
        const figure *to = &newer->figures[i];
        while (j < older->count && older->figures[j].id < to->id) j++;
        if (j == older->count) return;
        const figure *from = &older->figures[j];
        if (from->id != to->id || jumped(world, from, to, newer->time - older->time)) continue;
        draw_line(&self->mesh, faded(to->color, opacity), to_pixels(self, from->position),
                  to_pixels(self, to->position), 1.6 * self->density);
    }
}

// (world): draws the trails, and extends them.
static int draw_trails(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_world *world = check_world(L, 2);
    crowd *agents = &self->crowd;
    const traced *newer = &agents->now;
    for (int age = 0; age < agents->samples; age++) {
        const traced *older = &agents->past[(agents->newest + TRAIL_SAMPLES - age) % TRAIL_SAMPLES];
        join_samples(self, world, older, newer, 0.7 * (TRAIL_SAMPLES - age) / TRAIL_SAMPLES);
        newer = older;
    }
    if (agents->samples > 0 && agents->now.time < agents->past[agents->newest].time + SAMPLE_SECONDS) return 0;
    agents->newest = (agents->newest + 1) % TRAIL_SAMPLES;
    agents->past[agents->newest] = agents->now;
    agents->samples = SDL_min(agents->samples + 1, TRAIL_SAMPLES);
    return 0;
}

static int forget_trails(lua_State *L)
{
    check_screen(L)->crowd.samples = 0;
    return 0;
}

// (world)
static int draw_paths(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_world *world = check_world(L, 2);
    for (int i = 0; i < self->crowd.now.count; i++) {
        const figure *agent = &self->crowd.now.figures[i];
        wend_point ahead[POINTS_AHEAD], from = to_pixels(self, agent->position);
        size_t count = wend_agent_points_ahead(world, agent->id, 0, ahead, POINTS_AHEAD);
        for (size_t point = 0; point < count; point++) {
            wend_point to = to_pixels(self, ahead[point]);
            draw_line(&self->mesh, faded(agent->color, 0.22), from, to, self->density);
            from = to;
        }
    }
    return 0;
}

// (world)
static int draw_goals(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_world *world = check_world(L, 2);
    for (int i = 0; i < self->crowd.now.count; i++) {
        const figure *agent = &self->crowd.now.figures[i];
        wend_order_info order;
        wend_point goal;
        if (wend_agent_order(world, agent->id, &order) != WEND_OK || order.points_ahead == 0) continue;
        if (wend_agent_points_ahead(world, agent->id, order.points_ahead - 1, &goal, 1) == 1)
            draw_circle(&self->mesh, faded(agent->color, 0.7), to_pixels(self, goal), 3 * self->density,
                        1.2 * self->density);
    }
    return 0;
}

const luaL_Reg trace_methods[] = {
    {"trails", draw_trails},
    {"forget_trails", forget_trails},
    {"paths", draw_paths},
    {"goals", draw_goals},
    {NULL, NULL},
};
