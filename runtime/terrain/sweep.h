// Discs against walls, exactly, at any speed. All in world units.
#pragma once

#include "terrain/grid.h"

/// Whether the box of two points, widened by `margin`, is all inside the grid and of cost 1. Quick, and may say no
/// when that is so.
static inline bool wd_is_plain(const wd_cells *cells, vec a, vec b, double margin)
{
    wd_box box =
        wd_box_around(&cells->walls, wd_to_cells(cells, a), wd_to_cells(cells, b), wd_radius_in_cells(cells, margin));
    if (box.x0 < 0 || box.y0 < 0 || box.x1 >= cells->width || box.y1 >= cells->height) return false;
    if (cells->wall_count + cells->slow_count == 0) return true;
    box = (wd_box){box.x0 >> WD_TILE_SHIFT, box.y0 >> WD_TILE_SHIFT, box.x1 >> WD_TILE_SHIFT, box.y1 >> WD_TILE_SHIFT};
    return !wd_bits_any_in_box(&cells->rough_tiles, box);
}

/// Whether the disc can go straight from a to b. It may touch walls.
bool wd_is_clear(const wd_cells *cells, vec a, vec b, double radius);

typedef struct wd_contact {
    double share; ///< Of the step, until it touches; above 1 if it never does.
    vec normal;
} wd_contact;

wd_contact wd_first_contact(const wd_cells *cells, vec from, vec step, double radius);
/// Turns a step into the one that slides along the walls it meets, and takes out of `direction` (if not NULL) the part
/// that runs into them. Returns whether it met any.
bool wd_slide(const wd_cells *cells, vec from, vec *step, double radius, vec *direction);
/// The nearest spot where the disc is in no wall. False, with the point unchanged, if none is found.
bool wd_find_room(const wd_cells *cells, vec *point, double radius);

/// The length of the line, with each part times the cost of its cell.
double wd_line_cost(const wd_cells *cells, vec a, vec b);
/// The share of the line that lies before the cost first differs from `cost`; 1 if it never does.
double wd_share_of_cost(const wd_cells *cells, vec a, vec b, double cost);
