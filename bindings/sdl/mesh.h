// Batches plain triangles for SDL_RenderGeometry, cut to the screen.
#pragma once

#include "wend/wend.h"

#include <SDL.h>

enum { MESH_VERTICES = 3 * 2048 };

typedef struct mesh {
    SDL_Renderer *renderer;
    int width, height;
    double feather; ///< Half the width of a soft edge; 0 for hard ones.
    int count;
    SDL_Vertex vertices[MESH_VERTICES];
} mesh;

typedef struct mesh_vertex {
    wend_point at;
    double opacity; ///< Multiplies the colour's own.
} mesh_vertex;

void mesh_triangle(mesh *batch, SDL_Color color, mesh_vertex a, mesh_vertex b, mesh_vertex c);
/// The corners go round it.
void mesh_quad(mesh *batch, SDL_Color color, mesh_vertex a, mesh_vertex b, mesh_vertex c, mesh_vertex d);
/// Call it before drawing in any other way, to keep the order.
void mesh_flush(mesh *batch);
