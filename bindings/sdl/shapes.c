#include "shapes.h"

#include "screen.h"

#include <math.h>

enum { MOST_STEPS = 64, THIN_LINE = 5 };

// Every shape here is a point, a segment or a rectangle, grown by a radius. Its outline is four quarter circles.
typedef struct outline {
    struct {
        wend_point centre, normal;
    } spokes[4 * (MOST_STEPS + 1)];
    int count;
} outline;

static mesh_vertex along(wend_point from, wend_point direction, double distance, double opacity)
{
    return (mesh_vertex){{from.x + direction.x * distance, from.y + direction.y * distance}, opacity};
}

static mesh_vertex tip(const outline *shape, int spoke, double radius, double opacity)
{
    spoke %= shape->count;
    return along(shape->spokes[spoke].centre, shape->spokes[spoke].normal, fmax(radius, 0), opacity);
}

static void draw_band(mesh *batch, SDL_Color color, const outline *shape, double inner, double inner_opacity,
                      double outer, double outer_opacity)
{
    if (outer <= inner) return;
    for (int i = 0; i < shape->count; i++)
        mesh_quad(batch, color, tip(shape, i, inner, inner_opacity), tip(shape, i, outer, outer_opacity),
                  tip(shape, i + 1, outer, outer_opacity), tip(shape, i + 1, inner, inner_opacity));
}

static bool is_off_screen(const mesh *batch, wend_point a, wend_point b, double reach)
{
    return fmax(a.x, b.x) < -reach || fmax(a.y, b.y) < -reach || fmin(a.x, b.x) > batch->width + reach ||
           fmin(a.y, b.y) > batch->height + reach;
}

// The first quarter starts at `angle`, round the first centre. The first and third centres are opposite.
static void draw_grown(mesh *batch, SDL_Color color, const wend_point centres[4], double angle, double radius,
                       double width)
{
    if (is_off_screen(batch, centres[0], centres[2], radius + width + 1)) return;
    outline shape;
    shape.count = 0;
    int steps = (int)fmin(2 + sqrt(fmax(radius + width, 0)), MOST_STEPS);
    for (int quarter = 0; quarter < 4; quarter++)
        for (int step = 0; step <= steps; step++, shape.count++) {
            double turn = angle + (quarter + (double)step / steps) * PI / 2;
            shape.spokes[shape.count].centre = centres[quarter];
            shape.spokes[shape.count].normal = (wend_point){cos(turn), sin(turn)};
        }
    double feather = batch->feather, inner = radius - width / 2, outer = radius + width / 2;
    if (width > 0) {
        draw_band(batch, color, &shape, inner - feather, 0, inner + feather, 1);
        draw_band(batch, color, &shape, inner + feather, 1, outer - feather, 1);
    } else {
        mesh_vertex middle = {{(centres[0].x + centres[2].x) / 2, (centres[0].y + centres[2].y) / 2}, 1};
        for (int i = 0; i < shape.count; i++)
            mesh_triangle(batch, color, middle, tip(&shape, i, outer - feather, 1),
                          tip(&shape, i + 1, outer - feather, 1));
    }
    draw_band(batch, color, &shape, outer - feather, 1, outer + feather, 0);
}

void draw_circle(mesh *batch, SDL_Color color, wend_point centre, double radius, double width)
{
    draw_grown(batch, color, (wend_point[]){centre, centre, centre, centre}, 0, radius, width);
}

void draw_line(mesh *batch, SDL_Color color, wend_point from, wend_point to, double width)
{
    if (is_off_screen(batch, from, to, width + 1)) return;
    double dx = to.x - from.x, dy = to.y - from.y, length = hypot(dx, dy);
    if (width > THIN_LINE) {
        draw_grown(batch, color, (wend_point[]){to, to, from, from}, atan2(dy, dx) - PI / 2, width / 2, 0);
        return;
    }
    if (!(length > 0)) return;
    wend_point across = {-dy / length, dx / length};
    double solid = width / 2 - batch->feather, faint = width / 2 + batch->feather;
    const double offsets[] = {-faint, -solid, solid, faint}, opacities[] = {0, 1, 1, 0};
    for (int i = 0; i < 3; i++)
        if (offsets[i] < offsets[i + 1])
            mesh_quad(batch, color, along(from, across, offsets[i], opacities[i]),
                      along(to, across, offsets[i], opacities[i]), along(to, across, offsets[i + 1], opacities[i + 1]),
                      along(from, across, offsets[i + 1], opacities[i + 1]));
}

// On whole pixels, so that neighbours meet with no seam.
static void fill_box(mesh *batch, SDL_Color color, wend_point low, wend_point high)
{
    if (is_off_screen(batch, low, high, 0)) return;
    double left = round(fmax(low.x, -1)), top = round(fmax(low.y, -1));
    double right = round(fmin(high.x, batch->width)), bottom = round(fmin(high.y, batch->height));
    mesh_quad(batch, color, (mesh_vertex){{left, top}, 1}, (mesh_vertex){{right, top}, 1},
              (mesh_vertex){{right, bottom}, 1}, (mesh_vertex){{left, bottom}, 1});
}

// No stroke is thinner than a point. Nil gives 0, which fills.
static double optional_width(lua_State *L, const screen *self, int index)
{
    return lua_isnoneornil(L, index) ? 0 : fmax(check_number(L, index, "width") * self->scale, self->density);
}

// (x0, y0, x1, y1, color, width)
static int line(lua_State *L)
{
    screen *self = check_screen(L);
    draw_line(&self->mesh, check_color(L, 6), check_place(L, self, 2), check_place(L, self, 4),
              optional_width(L, self, 7));
    return 0;
}

// (x, y, radius, color [, stroke])
static int circle(lua_State *L)
{
    screen *self = check_screen(L);
    draw_circle(&self->mesh, check_color(L, 5), check_place(L, self, 2), check_number(L, 4, "radius") * self->scale,
                optional_width(L, self, 6));
    return 0;
}

// (x, y, width, height, color [, stroke [, corner]])
static int rectangle(lua_State *L)
{
    screen *self = check_screen(L);
    wend_point low = check_place(L, self, 2);
    double width = check_number(L, 4, "width") * self->scale, height = check_number(L, 5, "height") * self->scale;
    wend_point high = {low.x + width, low.y + height};
    SDL_Color color = check_color(L, 6);
    double stroke = optional_width(L, self, 7), corner = optional_number(L, 8, "corner", 0) * self->scale;
    if (stroke == 0 && corner == 0) {
        fill_box(&self->mesh, color, low, high);
        return 0;
    }
    corner = fmin(fmax(corner, stroke / 2 + self->mesh.feather), fmin(width, height) / 2);
    double left = low.x + corner, top = low.y + corner, right = high.x - corner, bottom = high.y - corner;
    draw_grown(&self->mesh, color, (wend_point[]){{right, bottom}, {left, bottom}, {left, top}, {right, top}}, 0,
               corner, stroke);
    return 0;
}

// ({x, y, width, height, ...}, color)
static int rectangles(lua_State *L)
{
    screen *self = check_screen(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    SDL_Color color = check_color(L, 3);
    int count = (int)lua_rawlen(L, 2);
    if (count % 4 != 0) fail(L, "rectangles come as x, y, width, height, but the list has %d items", count);
    for (int first = 1; first <= count; first += 4) {
        double box[4];
        for (int i = 0; i < 4; i++) {
            lua_rawgeti(L, 2, first + i);
            box[i] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
            if (!isfinite(box[i]))
                fail(L, "item %d of the rectangles must be a finite number, got %s", first + i, describe(L, -1));
            lua_pop(L, 1);
        }
        fill_box(&self->mesh, color, to_pixels(self, (wend_point){box[0], box[1]}),
                 to_pixels(self, (wend_point){box[0] + box[2], box[1] + box[3]}));
    }
    return 0;
}

const luaL_Reg shape_methods[] = {
    {"line", line}, {"circle", circle}, {"rectangle", rectangle}, {"rectangles", rectangles}, {NULL, NULL},
};
