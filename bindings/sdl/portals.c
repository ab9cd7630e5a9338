// Portals, and the hops of a route through them.
#include "screen.h"
#include "shapes.h"
#include "viewpoint.h"

#include <math.h>

// So that a grid full of portals does not slow the frame.
enum { MOST_MARKED = 1000, MOST_LINKED = 100, MOST_DASHES = 64 };

// In points.
static const double DASH = 11, LEAST_MARK = 3, ARROW = 9;
// How far an arc strays from the straight line, as a part of its length.
static const double BOW = 0.12;

// It bows to the same side from either end, so that a route's hop lies on its portal's link.
static wend_point on_arc(wend_point from, wend_point to, double part)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    double aside = (dx > 0 || (dx == 0 && dy > 0) ? 4 : -4) * BOW * part * (1 - part);
    return (wend_point){from.x + dx * part + dy * aside, from.y + dy * part - dx * aside};
}

static void draw_arc(screen *self, SDL_Color color, wend_point from, wend_point to, double width)
{
    int dashes = (int)fmin(2 + hypot(to.x - from.x, to.y - from.y) / (DASH * self->density), MOST_DASHES);
    for (int dash = 0; dash < dashes; dash++)
        draw_line(&self->mesh, color, on_arc(from, to, (dash + 0.22) / dashes),
                  on_arc(from, to, (dash + 0.78) / dashes), width * self->density);
}

// On the arc, with its tip `gap` pixels short of the end.
static void draw_arrowhead(screen *self, SDL_Color color, wend_point from, wend_point to, double gap)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    if (!(length > 0)) return;
    double end = 1 - fmin(gap / length, 0.2), start = end - fmin(ARROW * self->density / length, 0.3);
    wend_point tip = on_arc(from, to, end), base = on_arc(from, to, start);
    wend_point wing = {(tip.y - base.y) / 2, (base.x - tip.x) / 2};
    mesh_triangle(&self->mesh, color, (mesh_vertex){tip, 1}, (mesh_vertex){{base.x + wing.x, base.y + wing.y}, 1},
                  (mesh_vertex){{base.x - wing.x, base.y - wing.y}, 1});
}

static void draw_diamond(screen *self, SDL_Color color, wend_point at, double radius)
{
    mesh_quad(&self->mesh, color, (mesh_vertex){{at.x - radius, at.y}, 1}, (mesh_vertex){{at.x, at.y - radius}, 1},
              (mesh_vertex){{at.x + radius, at.y}, 1}, (mesh_vertex){{at.x, at.y + radius}, 1});
}

static bool is_in_view(const screen *self, wend_point at, double reach)
{
    return at.x > -reach && at.y > -reach && at.x < self->mesh.width + reach && at.y < self->mesh.height + reach;
}

static bool is_open_to(const wend_portal_def *portal, const char *class_name)
{
    for (size_t i = 0; class_name && i < portal->class_count; i++)
        if (strcmp(portal->classes[i], class_name) == 0) return true;
    return portal->class_count == 0;
}

static wend_point centre_of(const screen *self, const wend_grid_def *grid, int i, int j)
{
    return to_pixels(self, (wend_point){grid->x + (i + 0.5) * grid->cell, grid->y + (j + 0.5) * grid->cell});
}

// (grid, colour, viewpoint)
static int draw_portals(lua_State *L)
{
    screen *self = check_screen(L);
    const wend_grid *grid = check_grid(L, 2);
    SDL_Color color = check_color(L, 3);
    viewpoint seen = check_viewpoint(L, 4, grid);
    wend_grid_def def = wend_grid_get_def(grid);
    double radius = fmax(def.cell * self->scale / 2, LEAST_MARK * self->density);
    int drawn = 0;
    for (wend_portal_id id = 0; drawn < MOST_MARKED && (id = wend_grid_next_portal(grid, id)) != 0;) {
        const char *classes[WEND_MAX_CLASSES];
        wend_portal_def portal;
        wend_grid_portal(grid, id, &portal, classes);
        wend_point from = centre_of(self, &def, portal.i0, portal.j0), to = centre_of(self, &def, portal.i1, portal.j1);
        if (!is_in_view(self, from, radius) && !is_in_view(self, to, radius)) continue;
        if (seen.of_agent && !is_open_to(&portal, seen.class_name)) continue;
        draw_diamond(self, color, from, radius);
        draw_diamond(self, portal.one_way ? faded(color, 0.4) : color, to, radius);
        if (drawn++ >= MOST_LINKED) continue;
        draw_arc(self, faded(color, 0.55), from, to, 1.3);
        draw_arrowhead(self, color, from, to, 1.2 * radius);
        if (!portal.one_way) draw_arrowhead(self, color, to, from, 1.2 * radius);
    }
    return 0;
}

// (x0, y0, x1, y1, colour)
static int draw_hop(lua_State *L)
{
    screen *self = check_screen(L);
    draw_arc(self, check_color(L, 6), check_place(L, self, 2), check_place(L, self, 4), 2);
    return 0;
}

const luaL_Reg portal_methods[] = {{"portals", draw_portals}, {"hop", draw_hop}, {NULL, NULL}};
