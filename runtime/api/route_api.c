// The questions of wend/grid.h and wend/route.h.
#include "api/checks.h"
#include "base/within.h"
#include "sim/world.h"
#include "terrain/sweep.h"

wend_route_def wend_default_route_def(void) { return (wend_route_def){.smooth = true, .max_cost = INFINITY}; }

wend_status wd_check_cell_box(wend_cell_box box)
{
    bool is_none = !box.i && !box.j && !box.width && !box.height;
    bool is_sound = in_range(box.i, -INT16_MAX, INT16_MAX) && in_range(box.j, -INT16_MAX, INT16_MAX) &&
                    in_range(box.width, 1, INT16_MAX) && in_range(box.height, 1, INT16_MAX);
    return is_none || is_sound ? WEND_OK : WEND_BAD_CELL_BOX;
}

typedef struct question {
    wend_route_def def;
    wd_trip trip;
    wd_array covered; ///< Of wd_edit: the cells under `blocked`.
} question;

static wend_status check_def(const wend_route_def *def)
{
    if (!in_range(def->radius, 0, WEND_MAX_COORDINATE)) return WEND_BAD_RADIUS;
    if (!in_range(def->within, 0, DBL_MAX)) return WEND_BAD_WITHIN;
    if (def->touch && def->within > 0) return WEND_TOUCH_AND_WITHIN;
    if (!(def->max_cost >= 0)) return WEND_BAD_MAX_COST;
    WD_TRY(wd_check_cell_box(def->area));
    return wd_check_cell_box(def->blocked);
}

// With no world to see it, which is how it leaves no trace.
static void put_unseen(wend_grid *grid, const wd_edit *cell, float cost, uint8_t terrain)
{
    bool in_world = grid->in_world;
    grid->in_world = false;
    wd_put_cell(grid, (int)cell->x, (int)cell->y, cost, terrain);
    grid->in_world = in_world;
}

static wend_status cover(wend_grid *grid, wd_box box, wd_array *covered)
{
    box = wd_box_overlap(box, wd_whole_box(&grid->cells.walls));
    if (wd_box_is_empty(box)) return WEND_OK;
    WD_TRY(wd_array_reserve(&grid->heap, covered, sizeof(wd_edit),
                            (size_t)(box.x1 - box.x0 + 1) * (size_t)(box.y1 - box.y0 + 1)));
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            size_t at = wd_cell_index(&grid->cells, x, y);
            wd_edit cell = {(uint32_t)x, (uint32_t)y, grid->cells.costs[at], wd_terrain_at(&grid->cells, at)};
            WD_PUSH(wd_edit, *covered) = cell;
            put_unseen(grid, &cell, INFINITY, 0);
        }
    }
    return WEND_OK;
}

// Unless it fails, end_question must follow.
static wend_status begin_question(question *asked, wend_grid *grid, vec from, const vec *goals, size_t count,
                                  const wend_route_def *given)
{
    const wend_route_def *def = &asked->def;
    asked->def = given ? *given : wend_default_route_def();
    asked->covered = (wd_array){0};
    WD_TRY(check_point(from));
    double within = lesser(def->within, 4 * WEND_MAX_COORDINATE), aim = within;
    for (size_t i = 0; i < count; i++) {
        WD_TRY(check_point(goals[i]));
        aim = lesser(aim, wd_aim_within(goals[i], float_below(within)));
    }
    WD_TRY(check_def(def));
    wd_cells *cells;
    WD_TRY(wd_open_class(grid, def->class_name, &cells));
    asked->trip = (wd_trip){.grid = grid,
                            .cells = cells,
                            .from = from,
                            .radius = def->radius,
                            .goals = goals,
                            .goal_count = count,
                            .ending = def->touch ? WD_BESIDE_AREA : WD_WITHIN_GOAL,
                            .within = aim,
                            .area = wd_box_of(def->area)};
    return cover(grid, wd_box_of(def->blocked), &asked->covered);
}

static wend_status end_question(question *asked, wend_status status)
{
    wend_grid *grid = asked->trip.grid;
    for (size_t i = 0; i < asked->covered.count; i++) {
        const wd_edit *cell = WD_ITEMS(wd_edit, asked->covered) + i;
        put_unseen(grid, cell, cell->before, cell->terrain);
    }
    WD_FREE_ARRAYS(&grid->heap, &asked->covered);
    return status;
}

static wend_status find_ends(wd_trip *trip, bool straight_is_fine)
{
    const wd_cells *cells = trip->cells;
    vec at = wd_to_cells(cells, trip->from);
    bool is_free = !wd_bit(&cells->walls, wd_cell_within(at.x, cells->width), wd_cell_within(at.y, cells->height));
    if (trip->radius > 0 ? !wd_is_clear(cells, trip->from, trip->from, trip->radius) : !is_free)
        return WEND_UNREACHABLE;
    if (!wd_nav_of(trip->grid)) {
        const wd_kernels *kernels = wd_kernels_for(WEND_SIMD_AUTO);
        WD_TRY(wd_nav_open(trip->grid, (kernels ? kernels : &wd_kernels_scalar)->sweep));
    }
    return wd_find_ends(trip, straight_is_fine);
}

static wend_status find_route(question *asked, bool smooths, double max_cost)
{
    // The search counts from node to node, which the way to the first may undercut by a little.
    enum { SLACK = 4 };
    wd_trip *trip = &asked->trip;
    WD_TRY(find_ends(trip, smooths));
    double most = INFINITY;
    if (trip->lattice && max_cost < INFINITY) {
        double first = wd_node_cost(trip->lattice, wd_node_x(trip->start), wd_node_y(trip->start));
        most = 2 * max_cost * trip->cells->per_cell + SLACK * trip->lattice->size * first;
    }
    WD_TRY(wd_find_route(trip, asked->def.fast, most));
    wd_finish_route(trip, !smooths ? WD_UNSMOOTHED : asked->def.fast ? WD_TO_WALK : WD_SMOOTHED);
    return wd_route_total(trip->grid) <= max_cost ? WEND_OK : WEND_UNREACHABLE;
}

wend_status wend_grid_route(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def, wend_path **out,
                            double *cost)
{
    question asked;
    if (!out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    WD_TRY(begin_question(&asked, grid, from, &to, 1, def));
    WD_TRY(end_question(&asked, find_route(&asked, asked.def.smooth, INFINITY)));
    if (cost) *cost = wd_route_total(grid);
    return wd_make_route_path(grid, 0, &grid->heap.allocator, out);
}

wend_status wend_grid_has_route(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def, bool *out)
{
    question asked;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(begin_question(&asked, grid, from, &to, 1, def));
    wend_status status = end_question(&asked, find_ends(&asked.trip, true));
    *out = status == WEND_OK;
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}

wend_status wend_grid_nearest(wend_grid *grid, wend_point from, const wend_point *goals, size_t count,
                              const wend_route_def *def, size_t *index, double *cost)
{
    question asked;
    if (!index || (count > 0 && !goals)) return WEND_BAD_ARGUMENT;
    if (count > WEND_MAX_PATH_POINTS) return WEND_TOO_MANY_POINTS;
    WD_TRY(begin_question(&asked, grid, from, goals, count, def));
    WD_TRY(end_question(&asked, find_route(&asked, false, asked.def.max_cost)));
    *index = wd_nav_of(grid)->goal;
    if (cost) *cost = wd_route_total(grid);
    return WEND_OK;
}

// Whether the wall that it has met is one of the area's.
static bool meets(const wd_trip *trip, const wend_hit *hit, wd_box area)
{
    enum { MARGINS = 4 };
    const wd_cells *cells = trip->cells;
    double reach = wd_radius_in_cells(cells, trip->radius) + MARGINS * wd_radius_in_cells(cells, 0);
    return wd_box_distance(area, wd_to_cells(cells, hit->point)) <= reach;
}

wend_status wend_grid_cast(wend_grid *grid, wend_point from, wend_point to, const wend_route_def *def, wend_hit *out)
{
    question asked;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(begin_question(&asked, grid, from, &to, 1, def));
    const wd_trip *trip = &asked.trip;
    *out = wd_cast(trip->cells, from, to, trip->radius);
    if (trip->within > 0 && vec_distance(out->point, to) <= asked.def.within) out->hit = false;
    if (asked.def.touch && meets(trip, out, wd_area_at(trip->cells, trip->area, to))) out->hit = false;
    return end_question(&asked, WEND_OK);
}

wend_status wend_grid_reachable(wend_grid *grid, wend_point from, wend_point to, double radius, bool *out)
{
    return wend_grid_has_route(grid, from, to, &(wend_route_def){.radius = radius}, out);
}

wend_status wend_grid_find_path(wend_grid *grid, wend_point from, wend_point to, double radius, bool smooth,
                                wend_path **out)
{
    return wend_grid_route(grid, from, to, &(wend_route_def){.radius = radius, .smooth = smooth}, out, NULL);
}
