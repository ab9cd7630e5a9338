// Lines and circles with soft edges, in pixels.
#pragma once

#include "mesh.h"

#define PI 3.14159265358979323846

/// A wide line has round ends.
void draw_line(mesh *batch, SDL_Color color, wend_point from, wend_point to, double width);
/// A `width` of 0 fills it.
void draw_circle(mesh *batch, SDL_Color color, wend_point centre, double radius, double width);
