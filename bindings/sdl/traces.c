// Where the gathered agents have been, where they are going, and whom they wait for.
#include "screen.h"
#include "shapes.h"

#include <math.h>
#include <stdlib.h>

static const double SAMPLE_SECONDS = 0.06;
enum { POINTS_AHEAD = 64 };

// The cheapest of the cells at the two ends and in the middle, or 1 if none is fast.
static double least_cost(const wend_world *world, const figure *from, const figure *to)
{
    const wend_grid *grid = wend_world_grid(world);
    if (!grid) return 1;
    wend_grid_def def = wend_grid_get_def(grid);
    double least = 1;
    for (int half = 0; half <= 2; half++) {
        double i = (from->position.x + (to->position.x - from->position.x) * half / 2 - def.x) / def.cell;
        double j = (from->position.y + (to->position.y - from->position.y) * half / 2 - def.y) / def.cell;
        if (!(i >= 0 && j >= 0 && i < def.width && j < def.height)) continue;
        wend_cost cost;
        if (wend_grid_cost_for(grid, (int)i, (int)j, wend_agent_class(world, to->id), &cost) != WEND_OK)
            cost.cost = wend_grid_cost(grid, (int)i, (int)j);
        least = fmin(least, cost.cost);
    }
    return least;
}

// Further than it could have walked: a teleport or a portal.
static bool jumped(const wend_world *world, const figure *from, const figure *to, double seconds)
{
    double speed, time_scale;
    if (wend_agent_get(world, to->id, WEND_SPEED, &speed) != WEND_OK) return true;
    wend_agent_get(world, to->id, WEND_TIME_SCALE, &time_scale);
    double distance = hypot(to->position.x - from->position.x, to->position.y - from->position.y);
    double reach = 3 * speed * time_scale * seconds;
    return distance > reach && distance * least_cost(world, from, to) > reach;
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

// (world). Hops are left out, because their portals' links show them.
static int draw_paths(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_world *world = check_world(L, 2);
    const wend_grid *grid = wend_world_grid(world);
    bool has_portals = grid && wend_grid_next_portal(grid, 0) != 0;
    for (int i = 0; i < self->crowd.now.count; i++) {
        const figure *agent = &self->crowd.now.figures[i];
        wend_point ahead[POINTS_AHEAD], from = to_pixels(self, agent->position);
        size_t count = wend_agent_points_ahead(world, agent->id, 0, ahead, POINTS_AHEAD);
        for (size_t point = 0; point < count; point++) {
            wend_point to = to_pixels(self, ahead[point]);
            if (!has_portals || !wend_agent_portal_ahead(world, agent->id, point))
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

static int compare_ids(const void *id, const void *other)
{
    wend_agent_id wanted = *(const wend_agent_id *)id, found = ((const figure *)other)->id;
    return (wanted > found) - (wanted < found);
}

// One that is not traced is taken where it was at the last tick.
static bool place_of(const screen *self, const wend_world *world, wend_agent_id id, wend_point *out)
{
    const traced *now = &self->crowd.now;
    const figure *found = bsearch(&id, now->figures, (size_t)now->count, sizeof(figure), compare_ids);
    if (!found) return wend_agent_position(world, id, out) == WEND_OK;
    *out = found->position;
    return true;
}

// (world, color): a ring round each agent that waits, and a line from it to a dot on the one that it waits for.
static int draw_waits(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_world *world = check_world(L, 2);
    SDL_Color color = check_color(L, 3);
    double width = 2 * self->density;
    for (int i = 0; i < self->crowd.now.count; i++) {
        const figure *agent = &self->crowd.now.figures[i];
        if (agent->radius < 1.5 * width) continue; // The mark would hide it.
        wend_agent_id other = wend_agent_waits_for(world, agent->id);
        wend_point place;
        if (!other || !place_of(self, world, other, &place)) continue;
        wend_point from = to_pixels(self, agent->position), to = to_pixels(self, place);
        double distance = hypot(to.x - from.x, to.y - from.y);
        draw_circle(&self->mesh, color, from, agent->radius, width);
        if (distance <= agent->radius) continue;
        double inside = agent->radius / distance;
        wend_point rim = {from.x + (to.x - from.x) * inside, from.y + (to.y - from.y) * inside};
        draw_line(&self->mesh, color, rim, to, width);
        draw_circle(&self->mesh, color, to, 1.5 * width, 0);
    }
    return 0;
}

const luaL_Reg trace_methods[] = {
    {"trails", draw_trails}, {"forget_trails", forget_trails},
    {"paths", draw_paths},   {"goals", draw_goals},
    {"waits", draw_waits},   {NULL, NULL},
};
