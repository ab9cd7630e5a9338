#include "mesh.h"

// Each of the four cuts adds at most one corner; rounding is allowed for generously.
enum { SIDES = 4, MOST_CORNERS = 3 << SIDES, MARGIN = 16 };

void mesh_flush(mesh *batch)
{
    if (batch->count > 0) SDL_RenderGeometry(batch->renderer, NULL, batch->vertices, batch->count, NULL, 0);
    batch->count = 0;
}

static void push(mesh *batch, SDL_Color color, mesh_vertex vertex)
{
    color.a = (Uint8)(color.a * vertex.opacity);
    batch->vertices[batch->count++] = (SDL_Vertex){{(float)vertex.at.x, (float)vertex.at.y}, color, {0, 0}};
}

// Negative beyond that side of the screen.
static double depth(const mesh *batch, int side, wend_point at)
{
    const double depths[SIDES] = {at.x, at.y, batch->width - at.x, batch->height - at.y};
    return depths[side] + MARGIN;
}

static int cut(const mesh *batch, int side, mesh_vertex *corners, int count)
{
    mesh_vertex kept[MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        mesh_vertex from = corners[i], to = corners[(i + 1) % count];
        double from_depth = depth(batch, side, from.at), to_depth = depth(batch, side, to.at);
        if (from_depth >= 0) kept[kept_count++] = from;
        if ((from_depth >= 0) == (to_depth >= 0)) continue;
        double part = from_depth / (from_depth - to_depth);
        wend_point at = {from.at.x + (to.at.x - from.at.x) * part, from.at.y + (to.at.y - from.at.y) * part};
        kept[kept_count++] = (mesh_vertex){at, from.opacity + (to.opacity - from.opacity) * part};
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static bool is_near_screen(const mesh *batch, wend_point at, double margin)
{
    return at.x >= -margin && at.y >= -margin && at.x <= batch->width + margin && at.y <= batch->height + margin;
}

// Far corners would lose their precision as floats, and overflow the software renderer's integers.
void mesh_triangle(mesh *batch, SDL_Color color, mesh_vertex a, mesh_vertex b, mesh_vertex c)
{
    mesh_vertex corners[MOST_CORNERS];
    corners[0] = a, corners[1] = b, corners[2] = c;
    int count = 3;
    if (!is_near_screen(batch, a.at, MARGIN) || !is_near_screen(batch, b.at, MARGIN) ||
        !is_near_screen(batch, c.at, MARGIN)) {
        for (int side = 0; side < SIDES; side++) count = cut(batch, side, corners, count);
        for (int i = 0; i < count; i++)
            if (!is_near_screen(batch, corners[i].at, 4 * MARGIN)) return; // Too large even for doubles, or NaN.
    }
    for (int i = 2; i < count; i++) {
        if (batch->count == MESH_VERTICES) mesh_flush(batch);
        push(batch, color, corners[0]);
        push(batch, color, corners[i - 1]);
        push(batch, color, corners[i]);
    }
}

void mesh_quad(mesh *batch, SDL_Color color, mesh_vertex a, mesh_vertex b, mesh_vertex c, mesh_vertex d)
{
    mesh_triangle(batch, color, a, b, c);
    mesh_triangle(batch, color, a, c, d);
}
