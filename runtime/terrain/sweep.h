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
    if (cells->wall_count + cells->speeds.unusual + cells->routes.unusual == 0) return true;
    return !wd_is_marked(&cells->rough, box);
}

/// Whether that box is free of walls.
static inline bool wd_is_far_from_walls(const wd_cells *cells, vec a, vec b, double margin)
{
    return !wd_bits_any_in_box(&cells->walls, wd_box_around(&cells->walls, wd_to_cells(cells, a), wd_to_cells(cells, b),
                                                            wd_radius_in_cells(cells, margin)));
}

/// Of a short step from a to b, in cells: whether its box, widened by `margin`, is inside the grid and free of walls.
/// It says no to a box of more than three rows, so that it needs no loop.
static inline bool wd_is_step_free(const wd_bits *walls, vec a, vec b, double margin)
{
    const vec low = vec_sub(vec_lesser(a, b), (vec){margin, margin}),
              high = vec_add(vec_greater(a, b), (vec){margin, margin});
    if (!(lesser(low.x, low.y) >= 0 && greater(high.x, high.y) < WEND_MAX_GRID_SIDE)) return false;
    const ptrdiff_t x0 = (ptrdiff_t)low.x, y0 = (ptrdiff_t)low.y, x1 = (ptrdiff_t)high.x, y1 = (ptrdiff_t)high.y;
    if (x1 >= walls->width || y1 >= walls->height || y1 - y0 > 2 || x1 - x0 >= 64) return false;
    const uint64_t *top = walls->words + (y0 + 1) * walls->stride + 1 + (x0 >> 6);
    const uint64_t *bottom = top + (y1 - y0) * walls->stride, *middle = top + (y1 > y0) * walls->stride;
    const uint64_t bits = (top[0] | middle[0] | bottom[0]) >> (x0 & 63) | (top[1] | middle[1] | bottom[1])
                                                                              << 1 << (~x0 & 63);
    return bits << (63 - (x1 - x0)) == 0;
}

/// Whether the disc can go straight from a to b. It may touch walls.
bool wd_is_clear(const wd_cells *cells, vec a, vec b, double radius);

typedef struct wd_contact {
    double share; ///< Of the step, until it touches; above 1 if it never does.
    vec normal;
} wd_contact;

wd_contact wd_first_contact(const wd_cells *cells, vec from, vec step, double radius);
bool wd_slide_near_walls(const wd_cells *cells, vec from, vec *step, double radius, vec *direction);
/// Turns a step into the one that slides along the walls it meets, and takes out of `direction` (if not NULL) the part
/// that runs into them. Returns whether it met any.
static inline bool wd_slide(const wd_cells *cells, vec from, vec *step, double radius, vec *direction)
{
    return !wd_is_step_free(&cells->walls, wd_to_cells(cells, from), wd_to_cells(cells, vec_add(from, *step)),
                            wd_radius_in_cells(cells, radius)) &&
           wd_slide_near_walls(cells, from, step, radius, direction);
}
/// Where a disc that is cast from one point to another first touches a wall.
wend_hit wd_cast(const wd_cells *cells, vec from, vec to, double radius);

// room.c. Each moves the point to the nearest spot where the disc is in no wall, or returns false and leaves it.
bool wd_find_room(const wd_cells *cells, vec *point, double radius);
/// Looks only near that box of cells.
bool wd_find_room_near(const wd_cells *cells, vec *point, double radius, wd_box box);
/// Keeps to the point's own side of the walls that stood in the past.
bool wd_find_room_on_side(wend_grid *grid, const wd_cells *cells, const wd_past *past, vec *point, double radius,
                          vec direction);

// ground.c. In the first three, a wall counts as 1.
/// The length of the line, with each part times the route cost of its cell.
double wd_line_cost(const wd_cells *cells, vec a, vec b);
double wd_line_cost_before(const wd_past *past, vec a, vec b);
/// The same with the costs to speed: over an agent's speed, it is the time that the line takes.
double wd_line_effort(const wd_cells *cells, vec a, vec b);
/// As the first, but a wall counts as the ground before it.
double wd_blocked_line_cost(const wd_cells *cells, vec a, vec b);
/// Whether no free cell under the line has a higher route cost.
bool wd_is_line_as_cheap(const wd_cells *cells, vec a, vec b, double route_cost);
/// These three are of the costs to speed.
static inline double wd_cost_at(const wd_cells *cells, vec point)
{
    if (cells->speeds.unusual == 0) return 1;
    vec at = wd_to_cells(cells, point);
    int x = (int)clamp(at.x, 0, cells->width - 1), y = (int)clamp(at.y, 0, cells->height - 1);
    return wd_ground_cost(cells, x, y);
}
double wd_least_cost_along(const wd_cells *cells, vec a, vec b);
/// The share of the line that lies before the cost first differs from `cost`; 1 if it never does.
double wd_share_of_cost(const wd_cells *cells, vec a, vec b, double cost);
