// Getting a disc out of the walls.
#include "terrain/sweep.h"

// A disc that fits nowhere must not cost a look at every cell of a large grid.
enum { MOST_WORK = 2000000, MOST_PUSHES = 6 };

// The way out of the nearest wall that the disc overlaps. In cells.
static bool way_out(const wd_cells *cells, vec at, double radius, vec *push)
{
    wd_box box = wd_box_around(&cells->walls, at, at, radius);
    double nearest = radius - cells->tolerance;
    bool overlaps = false;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            if (!wd_bit(&cells->walls, x, y)) continue;
            vec away = vec_sub(at, (vec){clamp(at.x, x, x + 1), clamp(at.y, y, y + 1)});
            double distance = vec_length(away);
            if (distance >= nearest) continue;
            nearest = distance;
            overlaps = true;
            *push = distance > 0 ? vec_scale(away, (radius + wd_wall_gap(cells)) / distance - 1) : away;
        }
    }
    return overlaps;
}

// Starts from the point of a free cell that is nearest to `from`, and pushes the disc out of what it overlaps.
static bool room_near_cell(const wd_cells *cells, vec from, int x, int y, double radius, vec *spot)
{
    double inset = 1e-7 + cells->tolerance; // Off the edge, so that a wall beside it has a direction.
    *spot = (vec){clamp(from.x, x + inset, x + 1 - inset), clamp(from.y, y + inset, y + 1 - inset)};
    vec push;
    for (int i = 0; i < MOST_PUSHES; i++) {
        if (!in_range(spot->x, 0, cells->width) || !in_range(spot->y, 0, cells->height)) break;
        if (!way_out(cells, *spot, radius, &push)) return true;
        *spot = vec_add(*spot, push);
    }
    *spot = (vec){x + 0.5, y + 0.5};
    return !way_out(cells, *spot, radius, &push);
}

bool wd_find_room(const wd_cells *cells, vec *point, double radius)
{
    if (wd_is_clear(cells, *point, *point, radius)) return true;
    radius = wd_radius_in_cells(cells, radius);
    bool is_solid = cells->wall_count == (size_t)cells->width * (size_t)cells->height;
    if (is_solid || 2 * radius > lesser(cells->width, cells->height) + 2 * cells->tolerance) return false;

    vec from = wd_to_cells(cells, *point), best = from;
    from = (vec){clamp(from.x, 0, cells->width), clamp(from.y, 0, cells->height)};
    int home_x = (int)lesser(from.x, cells->width - 1), home_y = (int)lesser(from.y, cells->height - 1);
    int rings = cells->width > cells->height ? cells->width : cells->height;
    double least = INFINITY, work = 0;
    for (int ring = 0; ring < rings && ring - 1 < least && work < MOST_WORK; ring++) {
        for (int y = home_y - ring; y <= home_y + ring; y++) {
            int stride = y == home_y - ring || y == home_y + ring ? 1 : 2 * ring;
            for (int x = home_x - ring; y >= 0 && y < cells->height && x <= home_x + ring; x += stride) {
                vec spot;
                if (x < 0 || x >= cells->width || wd_bit(&cells->walls, x, y)) continue;
                work += (1 + radius) * (1 + radius);
                if (!room_near_cell(cells, from, x, y, radius, &spot) || vec_distance(spot, from) >= least) continue;
                least = vec_distance(spot, from);
                best = spot;
            }
        }
    }
    if (least < INFINITY) *point = wd_from_cells(cells, best);
    return least < INFINITY;
}
