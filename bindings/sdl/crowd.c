// Turns a world's agents into batches: culls them, and picks a level of detail for each.
#include "palette.h"
#include "reader.h"
#include "screen.h"
#include "shapes.h"

#include <math.h>
#include <stdlib.h>

// In points. Below the first radius an agent is a dot; in a small world none is drawn below the second.
static const double DOT_RADIUS = 2, LEGIBLE_RADIUS = 3.5;
enum { SMALL_WORLD = 2000 };

typedef SDL_Vertex quad[4];

typedef struct giant {
    wend_point centre;
    double radius, heading;
    SDL_Color color;
} giant;

bool crowd_init(crowd *agents, SDL_Renderer *renderer)
{
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6 * QUADS_A_BATCH; i++) agents->indices[i] = i / 6 * 4 + corners[i % 6];
    // Mid-step, so never upright: the software renderer would take such a quad for a plain copy, and not turn it.
    for (int i = 0; i < HEADINGS; i++) {
        double angle = (i + 0.5) * 2 * PI / HEADINGS;
        agents->directions[i] = (SDL_FPoint){(float)cos(angle), (float)sin(angle)};
    }
    agents->sheet = make_sprites(renderer, agents->sprites);
    return agents->sheet != NULL;
}

void crowd_free(crowd *agents)
{
    free(agents->dots.items);
    free(agents->discs.items);
    free(agents->giants.items);
    if (agents->sheet) SDL_DestroyTexture(agents->sheet);
}

static void make_room(lua_State *L, buffer *list, size_t more, size_t item_size)
{
    if (list->count + more <= list->capacity) return;
    size_t capacity = 2 * list->capacity + more;
    void *items = realloc(list->items, capacity * item_size);
    if (!items) fail(L, "not enough memory to draw the agents");
    list->items = items, list->capacity = capacity;
}

// A whole number of pixels wide, so that it does not twinkle as it moves.
static void add_dot(crowd *agents, wend_point at, double radius, SDL_Color color)
{
    float side = (float)(int)(2 * radius + 0.5), left = (float)at.x - side / 2, top = (float)at.y - side / 2;
    SDL_Vertex *corners = ((quad *)agents->dots.items)[agents->dots.count++];
    corners[0] = (SDL_Vertex){{left, top}, color, {0, 0}};
    corners[1] = (SDL_Vertex){{left + side, top}, color, {0, 0}};
    corners[2] = (SDL_Vertex){{left + side, top + side}, color, {0, 0}};
    corners[3] = (SDL_Vertex){{left, top + side}, color, {0, 0}};
}

static void add_disc(crowd *agents, wend_point at, double radius, double heading, SDL_Color color)
{
    int level = 0;
    while (level < SPRITE_LEVELS - 1 && radius > SMALLEST_SPRITE_RADIUS << level) level++;
    const sprite *image = &agents->sprites[level];
    double turns = (fabs(heading) <= 2 * PI ? heading : fmod(heading, 2 * PI)) * (0.5 / PI) + 2;
    SDL_FPoint direction = agents->directions[(unsigned)(turns * HEADINGS) % HEADINGS];
    float x = (float)at.x, y = (float)at.y, reach = (float)radius * image->reach;
    float sum = (direction.x + direction.y) * reach, difference = (direction.x - direction.y) * reach;
    SDL_Vertex *corners = ((quad *)agents->discs.items)[agents->discs.count++];
    corners[0] = (SDL_Vertex){{x - difference, y - sum}, color, {image->left, image->top}};
    corners[1] = (SDL_Vertex){{x + sum, y - difference}, color, {image->right, image->top}};
    corners[2] = (SDL_Vertex){{x + difference, y + sum}, color, {image->right, image->bottom}};
    corners[3] = (SDL_Vertex){{x - sum, y + difference}, color, {image->left, image->bottom}};
}

static void gather_rows(screen *self, const reader *rows, size_t count, palette *colors, double least_radius)
{
    crowd *agents = &self->crowd;
    double width = self->mesh.width, height = self->mesh.height, dot_radius = DOT_RADIUS * self->density;
    for (size_t i = 0; i < count; i++) {
        agent_row row = row_at(rows, i);
        wend_point position = {row.x, row.y}, at = to_pixels(self, position);
        double radius = SDL_max(row.radius * self->scale, least_radius);
        if (!(at.x > -radius && at.y > -radius && at.x < width + radius && at.y < height + radius)) continue;
        wend_agent_id id = (wend_agent_id)(int64_t)row.id;
        SDL_Color color = palette_color(colors, rows->world, id, (int)row.key);
        if (radius < dot_radius)
            add_dot(agents, at, radius, color);
        else if (radius <= LARGEST_SPRITE_RADIUS)
            add_disc(agents, at, radius, heading_of(rows, &row), color);
        else
            ((giant *)agents->giants.items)[agents->giants.count++] =
                (giant){at, radius, heading_of(rows, &row), color};
        if (agents->now.count < MOST_TRACED)
            agents->now.figures[agents->now.count++] = (figure){id, position, radius, color};
    }
}

// (world, colors, exact) -> legend, number in view
static int gather(lua_State *L)
{
    palette colors;
    palette_init(&colors, L, 3);
    screen *self = check_screen(L);
    crowd *agents = &self->crowd;
    reader rows = {.world = check_world(L, 2),
                   .key = colors.by_order ? WEND_FIELD_ORDER : WEND_FIELD_TAG,
                   .exact = lua_toboolean(L, 4)};
    wend_clock clock = wend_world_clock(rows.world);
    double least_radius = self->density * (wend_world_count(rows.world, NULL) <= SMALL_WORLD ? LEGIBLE_RADIUS : 0.5);
    agents->now.time = ((double)clock.tick + (rows.exact ? 1 : clock.blend)) / clock.tick_rate;
    agents->now.count = 0;
    agents->dots.count = agents->discs.count = agents->giants.count = 0;
    for (size_t count; (count = read_more(&rows)) > 0;) {
        make_room(L, &agents->dots, count, sizeof(quad));
        make_room(L, &agents->discs, count, sizeof(quad));
        make_room(L, &agents->giants, count, sizeof(giant));
        size_t discs_before = agents->discs.count;
        gather_rows(self, &rows, count, &colors, least_radius);
        rows.heading = !rows.exact && agents->discs.count - discs_before > count / 4; // The next are likely alike.
    }
    size_t in_view = agents->dots.count + agents->discs.count + agents->giants.count;
    push_legend(L, &colors);
    lua_pushinteger(L, (lua_Integer)in_view);
    return 2;
}

static void draw_quads(screen *self, const buffer *quads, SDL_Texture *texture)
{
    for (size_t first = 0; first < quads->count; first += QUADS_A_BATCH) {
        int count = (int)SDL_min(quads->count - first, QUADS_A_BATCH);
        SDL_RenderGeometry(self->renderer, texture, ((quad *)quads->items)[first], 4 * count, self->crowd.indices,
                           6 * count);
    }
}

static void draw_giant(mesh *batch, const giant *agent)
{
    static const wend_point arrow[4] = {{0.68, 0}, {-0.46, 0.53}, {-0.16, 0}, {-0.46, -0.53}};
    double cosine = cos(agent->heading) * agent->radius, sine = sin(agent->heading) * agent->radius;
    mesh_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (mesh_vertex){{agent->centre.x + arrow[i].x * cosine - arrow[i].y * sine,
                                    agent->centre.y + arrow[i].x * sine + arrow[i].y * cosine},
                                   1};
    draw_circle(batch, agent->color, agent->centre, agent->radius, 0);
    draw_circle(batch, (SDL_Color){0, 0, 0, 140}, agent->centre, 0.955 * agent->radius, 0.09 * agent->radius);
    mesh_quad(batch, (SDL_Color){0, 0, 0, 191}, corners[0], corners[1], corners[2], corners[3]);
}

// Draws what was last gathered.
static int draw_agents(lua_State *L)
{
    screen *self = check_screen(L);
    const crowd *agents = &self->crowd;
    for (size_t i = 0; i < agents->giants.count; i++) draw_giant(&self->mesh, (giant *)agents->giants.items + i);
    mesh_flush(&self->mesh);
    draw_quads(self, &agents->discs, agents->sheet);
    draw_quads(self, &agents->dots, NULL);
    return 0;
}

const luaL_Reg crowd_methods[] = {{"gather", gather}, {"agents", draw_agents}, {NULL, NULL}};
