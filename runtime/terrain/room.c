// Getting a disc out of the walls.
#include "terrain/sweep.h"

// A disc that fits nowhere must not cost a look at every cell of a large grid.
enum { MOST_WORK = 2000000, MOST_PUSHES = 6 };
enum { LONGEST_FRONT = 8192 }; // Cells: more than the edge of a flood of that much work.
enum { NEARBY = 12 };          // Steps.
#define SQUARE_IN_DISC 0.7071  // Its half side, as a share of the radius.
#define STEPS_A_CELL 1.4143    // The most that a flood takes for a straight way.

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

typedef struct hunt {
    const wd_cells *cells;
    vec from, best; ///< In cells, as are the next.
    double radius, least, work;
} hunt;

static bool begin_hunt(hunt *one, const wd_cells *cells, vec point, double radius)
{
    vec from = wd_to_cells(cells, point);
    from = (vec){clamp(from.x, 0, cells->width), clamp(from.y, 0, cells->height)};
    *one = (hunt){cells, from, from, wd_radius_in_cells(cells, radius), INFINITY, 0};
    return cells->wall_count < wd_area_of(cells) &&
           2 * one->radius <= lesser(cells->width, cells->height) + 2 * cells->tolerance;
}

static bool end_hunt(const hunt *one, vec *point)
{
    if (one->least < INFINITY) *point = wd_from_cells(one->cells, one->best);
    return one->least < INFINITY;
}

// The distance to a spot near that cell, or infinity.
static double try_cell(hunt *one, int x, int y, vec *spot)
{
    const wd_cells *cells = one->cells;
    // Any disc whose centre is in the cell covers this much of those round it.
    wd_box covered = wd_box_widened((wd_box){x, y, x, y}, (int)(SQUARE_IN_DISC * one->radius));
    one->work++;
    if (wd_bits_any_in_box(&cells->walls, wd_box_overlap(covered, wd_box_widened(wd_whole_box(&cells->walls), 1))))
        return INFINITY;
    one->work += (1 + one->radius) * (1 + one->radius);
    return room_near_cell(cells, one->from, x, y, one->radius, spot) ? vec_distance(*spot, one->from) : INFINITY;
}

static void keep_nearest(hunt *one, double distance, vec spot)
{
    if (distance >= one->least) return;
    one->least = distance;
    one->best = spot;
}

bool wd_find_room_near(const wd_cells *cells, vec *point, double radius, wd_box box)
{
    hunt one;
    if (wd_is_clear(cells, *point, *point, radius)) return true;
    if (!begin_hunt(&one, cells, *point, radius)) return false;
    box = wd_box_overlap(wd_box_widened(box, (int)one.radius + 1), wd_whole_box(&cells->walls));
    int home_x = (int)lesser(one.from.x, cells->width - 1), home_y = (int)lesser(one.from.y, cells->height - 1);
    int rings = wd_max(wd_max(home_x - box.x0, box.x1 - home_x), wd_max(home_y - box.y0, box.y1 - home_y));
    for (int ring = 0; ring <= rings && ring - 1 < one.least && one.work < MOST_WORK; ring++) {
        for (int y = wd_max(home_y - ring, box.y0); y <= wd_min(home_y + ring, box.y1); y++) {
            int stride = y == home_y - ring || y == home_y + ring ? 1 : 2 * ring;
            for (int x = home_x - ring; x <= home_x + ring; x += stride) {
                vec spot = one.from;
                if (x < box.x0 || x > box.x1 || wd_bit(&cells->walls, x, y)) continue;
                double distance = try_cell(&one, x, y, &spot);
                keep_nearest(&one, distance, spot);
            }
        }
    }
    return end_hunt(&one, point);
}

bool wd_find_room(const wd_cells *cells, vec *point, double radius)
{
    return wd_find_room_near(cells, point, radius, wd_whole_box(&cells->walls));
}

typedef struct flood {
    hunt hunt;
    const wd_past *past;
    const wd_bits *visited;
    wd_box box;
    vec direction;
    uint32_t first, end;
    struct {
        uint16_t x, y;
    } front[LONGEST_FRONT];
} flood;

// The terrain of a cell that is wall by that; else 0.
static uint8_t lock_at(const wd_cells *cells, int x, int y)
{
    return wd_bit(&cells->walls, x, y) ? wd_terrain_at(cells, wd_cell_index(cells, x, y)) : 0;
}

// It passes what has just been built, but a door that has just been locked only from inside that.
static bool can_pass(const flood *all, int x, int y, uint8_t from_lock)
{
    const wd_cells *cells = all->hunt.cells;
    if (!wd_is_inside(cells, x, y) || !wd_bit(&cells->walls, x, y)) return wd_is_inside(cells, x, y);
    return !wd_was_wall(all->past, x, y) && (!lock_at(cells, x, y) || lock_at(cells, x, y) == from_lock);
}

static void flow(flood *all, int x, int y, uint8_t from_lock)
{
    if (wd_bit(all->visited, x, y) || all->end - all->first == LONGEST_FRONT || !can_pass(all, x, y, from_lock)) return;
    wd_bit_flip(all->visited, x, y);
    all->box = wd_box_union(all->box, (wd_box){x, y, x, y});
    all->front[all->end % LONGEST_FRONT].x = (uint16_t)x;
    all->front[all->end++ % LONGEST_FRONT].y = (uint16_t)y;
}

static void consider(flood *all, int x, int y, int steps)
{
    hunt *one = &all->hunt;
    const wd_cells *cells = one->cells;
    vec spot = one->from;
    one->work++;
    double distance = wd_bit(&cells->walls, x, y) ? INFINITY : try_cell(one, x, y, &spot);
    // A push may have put it through a thin wall, and a spot that is near may be a long way round.
    if (distance < one->least && wd_is_clear(cells, wd_cell_centre(cells, x, y), wd_from_cells(cells, spot), 0)) {
        // One that is caught on its way through a door has yet to pass it.
        double ahead = greater(0, vec_dot(vec_sub(spot, one->from), all->direction));
        keep_nearest(one, greater(distance, (steps - 2) / STEPS_A_CELL) + ahead + (ahead > 0) * 2 * (1 + one->radius),
                     spot);
    }
}

// From deep inside a new lake, straight out will do, which takes far less than to flood it.
static bool look_along_axes(flood *all, int from_x, int from_y)
{
    const wd_cells *cells = all->hunt.cells;
    for (int way = 0; way < 4; way++) {
        int dx = way < 2 ? 2 * way - 1 : 0, dy = way < 2 ? 0 : 2 * way - 5, x = from_x, y = from_y;
        for (int steps = 1; steps - 1 < all->hunt.least && can_pass(all, x + dx, y + dy, lock_at(cells, x, y)); steps++)
            consider(all, x += dx, y += dy, steps);
    }
    return all->hunt.least < INFINITY;
}

static void visit(flood *all, int x, int y, int steps)
{
    consider(all, x, y, steps);
    uint8_t lock = lock_at(all->hunt.cells, x, y);
    flow(all, x - 1, y, lock);
    flow(all, x + 1, y, lock);
    flow(all, x, y - 1, lock);
    flow(all, x, y + 1, lock);
}

bool wd_find_room_on_side(wend_grid *grid, const wd_cells *cells, const wd_past *past, vec *point, double radius,
                          vec direction)
{
    flood all;
    if (!begin_hunt(&all.hunt, cells, *point, radius)) return false;
    int x = (int)lesser(all.hunt.from.x, cells->width - 1), y = (int)lesser(all.hunt.from.y, cells->height - 1);
    all.past = past;
    all.visited = &grid->visited;
    all.box = (wd_box){x, y, x, y};
    all.direction = lock_at(cells, x, y) ? direction : (vec){0, 0};
    all.first = all.end = 0;
    wd_bit_flip(all.visited, x, y);
    visit(&all, x, y, 0);
    for (int steps = 1; all.first < all.end && (steps - 2) / STEPS_A_CELL < all.hunt.least; steps++) {
        if (steps == NEARBY && all.hunt.least == INFINITY && look_along_axes(&all, x, y)) break;
        for (uint32_t end = all.end; all.first < end; all.first++)
            if (all.hunt.work < MOST_WORK)
                visit(&all, all.front[all.first % LONGEST_FRONT].x, all.front[all.first % LONGEST_FRONT].y, steps);
    }
    for (y = all.box.y0; y <= all.box.y1; y++)
        for (int word = all.box.x0 >> 6; word <= all.box.x1 >> 6; word++) wd_bits_row(all.visited, y)[word] = 0;
    return end_hunt(&all.hunt, point);
}
