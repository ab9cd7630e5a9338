// Finding where a trip may end.
#include "base/within.h"
#include "nav/nav.h"

#define RIM 1.5        // Nodes: a circle's edge cannot be crossed without one this near to it on either side.
#define LEAST_FLIGHT 2 // Cells: to get less further away is not worth a route.

static wend_status add_seed(wd_trip *trip, wd_node node, size_t goal, vec end)
{
    wd_array *seeds = &wd_nav_of(trip->grid)->seeds;
    WD_TRY(wd_array_reserve(&trip->grid->heap, seeds, sizeof(wd_seed), 1));
    vec point = wd_node_point(trip->lattice, node);
    double cost = vec_equal(point, end) ? 0 : wd_leg_cost(trip, point, end) * trip->cells->per_cell;
    WD_PUSH(wd_seed, *seeds) = (wd_seed){node, (uint32_t)goal, cost, end};
    trip->work++;
    return WEND_OK;
}

// Where a disc that heads from a point for the goal has come near enough.
static vec end_towards(vec from, vec goal, double within)
{
    if (within == 0) return goal;
    return vec_distance(from, goal) <= within ? from : wd_entry_point(from, goal, goal, within);
}

static wend_status add_point(wd_trip *trip, size_t goal, vec point, double within)
{
    // A point on the edge of a free cell is in that cell, and fits there.
    if (trip->radius > 0 && !wd_is_clear(trip->cells, point, point, trip->radius)) return WEND_OK;
    wd_node node = wd_node_near(trip->lattice, point, trip->radius);
    if (node == WD_NO_NODE) return WEND_OK;
    return add_seed(trip, node, goal, end_towards(wd_node_point(trip->lattice, node), point, within));
}

static wend_status add_on_rim(wd_trip *trip, size_t goal, wd_node node, double within)
{
    vec point = wd_node_point(trip->lattice, node), centre = trip->goals[goal];
    if (trip->ending == WD_BEYOND_GOAL)
        return vec_distance(point, centre) > within ? add_seed(trip, node, goal, point) : WEND_OK;
    vec end = end_towards(point, centre, within);
    return vec_equal(point, end) || wd_is_clear(trip->cells, point, end, trip->radius) ? add_seed(trip, node, goal, end)
                                                                                       : WEND_OK;
}

static wend_status add_circle(wd_trip *trip, size_t goal, double within)
{
    const wd_lattice *lattice = trip->lattice;
    const wd_cells *cells = trip->cells;
    vec at = vec_sub(wd_to_cells(cells, trip->goals[goal]), (vec){0.5 * lattice->size, 0.5 * lattice->size});
    double outer = within * cells->per_cell + RIM, inner = greater(outer - 2 * RIM, 0);
    wd_box box = wd_box_overlap(wd_box_around(&lattice->blocked, at, at, outer), wd_whole_box(&lattice->blocked));
    for (int y = box.y0; y <= box.y1; y++) {
        double rise = (y - at.y) * (y - at.y);
        if (rise > outer * outer) continue;
        double wide = sqrt(outer * outer - rise), hollow = sqrt(greater(0, inner * inner - rise));
        int last = (int)floor(clamp(at.x + wide, -1, box.x1)), resume = (int)ceil(clamp(at.x + hollow, 0, box.x1 + 1));
        for (int x = (int)ceil(clamp(at.x - wide, box.x0, box.x1 + 1)); x <= last; x++) {
            if (x > at.x - hollow && x < resume) x = resume;
            if (x <= last && wd_is_open(lattice, x, y)) WD_TRY(add_on_rim(trip, goal, wd_node_at(x, y), within));
        }
    }
    for (size_t i = 0; wd_uses_portals(trip) && i < lattice->ends.count; i++) {
        wd_node node = WD_ITEMS(wd_node, lattice->ends)[i];
        if (vec_distance((vec){wd_node_x(node), wd_node_y(node)}, at) < inner)
            WD_TRY(add_on_rim(trip, goal, node, within));
    }
    return WEND_OK;
}

bool wd_is_beside(const wd_cells *cells, wd_box area, wd_box square)
{
    if (wd_box_is_empty(wd_box_overlap(wd_box_widened(area, 1), square))) return false;
    int side_x = (square.x1 < area.x0) - (square.x0 > area.x1), side_y = (square.y1 < area.y0) - (square.y0 > area.y1);
    if (!side_x || !side_y) return side_x || side_y;
    int x = side_x > 0 ? square.x1 : square.x0, y = side_y > 0 ? square.y1 : square.y0;
    return !wd_bit(&cells->walls, x + side_x, y) || !wd_bit(&cells->walls, x, y + side_y);
}

static wend_status add_sides(wd_trip *trip, size_t goal)
{
    const wd_lattice *lattice = trip->lattice;
    wd_box area = wd_area_at(trip->cells, trip->area, trip->goals[goal]);
    wd_box ring = {area.x0 - lattice->size, area.y0 - lattice->size, area.x1 + 1, area.y1 + 1};
    wd_box box = wd_box_overlap(ring, wd_whole_box(&lattice->blocked));
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            if (y != ring.y0 && y != ring.y1 && x != ring.x0) x = ring.x1;
            wd_box square = {x, y, x + lattice->size - 1, y + lattice->size - 1};
            if (x <= box.x1 && wd_is_open(lattice, x, y) && wd_is_beside(trip->cells, area, square))
                WD_TRY(add_seed(trip, wd_node_at(x, y), goal, wd_node_point(lattice, wd_node_at(x, y))));
        }
    }
    return WEND_OK;
}

static bool reaches_any(const wd_trip *trip, size_t first)
{
    const wd_array *seeds = &wd_nav_of(trip->grid)->seeds;
    for (size_t at = first; at < seeds->count; at++)
        if (wd_reaches(&trip->reach, WD_ITEMS(wd_seed, *seeds)[at].node)) return true;
    return false;
}

static wend_status add_flight(wd_trip *trip, size_t goal)
{
    double now = vec_distance(trip->from, trip->goals[goal]), gain = trip->within - now;
    trip->has_own_seeds = true;
    do {
        WD_TRY(add_circle(trip, goal, now + gain));
        gain /= 2;
    } while (gain >= LEAST_FLIGHT * trip->cells->cell && !reaches_any(trip, 0));
    return WEND_OK;
}

static wend_status add_goal(wd_trip *trip, size_t goal)
{
    if (trip->ending == WD_BESIDE_AREA) return add_sides(trip, goal);
    if (trip->ending == WD_BEYOND_GOAL) return add_flight(trip, goal);
    vec point = trip->goals[goal];
    size_t first = wd_nav_of(trip->grid)->seeds.count;
    WD_TRY(add_point(trip, goal, point, trip->within));
    if (trip->within == 0) return WEND_OK;
    WD_TRY(add_circle(trip, goal, trip->within));
    if (reaches_any(trip, first) || trip->within > (trip->lattice->size + 2 * RIM) * trip->cells->cell) return WEND_OK;
    // What is in range of a goal in a wall may be only a sliver, which no node heads straight for.
    vec at = wd_to_cells(trip->cells, point);
    wd_box box = wd_box_around(&trip->cells->walls, at, at, trip->within * trip->cells->per_cell);
    trip->has_own_seeds = true;
    bool has_room = wd_find_room_near(trip->cells, &point, trip->radius, box);
    return has_room && vec_distance(point, trip->goals[goal]) <= trip->within ? add_point(trip, goal, point, 0)
                                                                              : WEND_OK;
}

// The node in reach that is nearest to the goal, and from there as far towards that as the disc gets.
static wend_status add_nearest_spot(wd_trip *trip)
{
    const wd_cells *cells = trip->cells;
    vec goal = trip->goals[0];
    if (trip->ending == WD_BESIDE_AREA && !wd_box_is_empty(trip->area))
        goal = wd_from_cells(
            cells, (vec){0.5 * (trip->area.x0 + trip->area.x1 + 1), 0.5 * (trip->area.y0 + trip->area.y1 + 1)});
    wd_node node = wd_nearest_in_reach(&trip->reach, goal, &trip->work);
    vec point = wd_node_point(trip->lattice, node), step = vec_sub(goal, point);
    if (vec_length(step) > cells->cell) step = vec_scale(step, cells->cell / vec_length(step));
    vec end = vec_add_scaled(point, step, lesser(wd_first_contact(cells, point, step, trip->radius).share, 1));
    wd_nav_of(trip->grid)->seeds.count = 0;
    trip->has_own_seeds = trip->falls_short = true;
    return add_seed(trip, node, 0, end);
}

static wend_status find_nodes(wd_trip *trip)
{
    int size = wd_lattice_size(trip->cells, trip->radius);
    if (size == 0) return WEND_UNREACHABLE;
    WD_TRY(wd_lattice_get(trip->grid, trip->cells, size, &trip->lattice));
    trip->start = wd_node_near(trip->lattice, trip->from, trip->radius);
    if (trip->start == WD_NO_NODE) return WEND_UNREACHABLE;
    trip->reach = wd_reach_from(trip->lattice, trip->start, trip->radius, wd_uses_portals(trip));
    wd_nav_of(trip->grid)->seeds.count = 0;
    for (size_t goal = 0; goal < trip->goal_count; goal++) WD_TRY(add_goal(trip, goal));
    return reaches_any(trip, 0) ? WEND_OK : WEND_UNREACHABLE;
}

double wd_least_walk(const wend_grid *grid, const wd_cells *cells, vec from, vec to)
{
    const wd_array *portals = &grid->rules.lists[WD_PORTALS];
    double near_from = INFINITY, near_to = INFINITY;
    for (size_t i = 0; i < portals->count; i++) {
        const wd_portal *portal = WD_ITEMS(wd_portal, *portals) + i;
        if (!wd_admits(portal, cells->class_number)) continue;
        vec ends[2] = {wd_cell_centre(cells, portal->i0, portal->j0), wd_cell_centre(cells, portal->i1, portal->j1)};
        for (int side = 0; side < (portal->one_way ? 1 : 2); side++) {
            near_from = lesser(near_from, vec_dot(vec_sub(ends[side], from), vec_sub(ends[side], from)));
            near_to = lesser(near_to, vec_dot(vec_sub(ends[!side], to), vec_sub(ends[!side], to)));
        }
    }
    return lesser(vec_distance(from, to), sqrt(near_from) + sqrt(near_to));
}

static bool is_straight_best(const wd_trip *trip, vec end)
{
    const wd_cells *cells = trip->cells;
    bool is_cheapest = cells->routes.least == 1 && wd_is_plain(cells, trip->from, end, trip->radius);
    is_cheapest = is_cheapest || (wd_is_clear(cells, trip->from, end, trip->radius) &&
                                  wd_is_line_as_cheap(cells, trip->from, end, cells->routes.least));
    return is_cheapest &&
           wd_least_walk(trip->grid, cells, trip->from, trip->goals[0]) >= vec_distance(trip->from, trip->goals[0]);
}

// Of the goals that the disc can go straight to, or with `must_be_there` is in range of, takes the cheapest.
static bool go_straight(wd_trip *trip, bool must_be_there)
{
    trip->straight.cost = INFINITY;
    for (size_t goal = 0; trip->ending == WD_WITHIN_GOAL && goal < trip->goal_count; goal++) {
        vec end = end_towards(trip->from, trip->goals[goal], trip->within);
        if (must_be_there ? trip->within == 0 || !vec_equal(end, trip->from)
                          : !wd_is_clear(trip->cells, trip->from, end, trip->radius))
            continue;
        double cost = wd_line_cost(trip->cells, trip->from, end);
        if (cost < trip->straight.cost) trip->straight = (wd_seed){WD_NO_NODE, (uint32_t)goal, cost, end};
    }
    if (trip->straight.cost == INFINITY) return false;
    trip->lattice = NULL;
    return true;
}

wend_status wd_find_ends(wd_trip *trip, bool straight_is_fine)
{
    trip->lattice = NULL;
    trip->start = WD_NO_NODE;
    if (trip->within > 0 && go_straight(trip, true)) return WEND_OK;
    if (straight_is_fine && trip->ending == WD_WITHIN_GOAL && trip->goal_count == 1) {
        trip->straight = (wd_seed){WD_NO_NODE, 0, 0, end_towards(trip->from, trip->goals[0], trip->within)};
        if (is_straight_best(trip, trip->straight.end)) return WEND_OK;
    }
    wend_status status = find_nodes(trip);
    if (status != WEND_UNREACHABLE) return status;
    if (go_straight(trip, false)) return WEND_OK; // A disc gets through some gaps that its square does not.
    return trip->is_partial && trip->lattice && trip->start != WD_NO_NODE ? add_nearest_spot(trip) : status;
}

void wd_drop_far_seeds(const wd_trip *trip)
{
    wd_array *list = &wd_nav_of(trip->grid)->seeds;
    wd_seed *seeds = list->items;
    size_t kept = 0;
    for (size_t at = 0; at < list->count; at++)
        if (wd_reaches(&trip->reach, seeds[at].node)) seeds[kept++] = seeds[at];
    list->count = kept;
}

double wd_distance_to_seeds(const wd_trip *trip)
{
    const wd_array *seeds = &wd_nav_of(trip->grid)->seeds;
    double least = INFINITY;
    for (size_t at = 0; at < seeds->count; at++) {
        wd_node node = WD_ITEMS(wd_seed, *seeds)[at].node;
        least = lesser(least, wd_octile_to_box(wd_node_box(trip->start), wd_node_x(node), wd_node_y(node)));
    }
    return least;
}

wd_guide wd_make_guide(const wd_trip *trip, wd_box starts)
{
    const wd_lattice *lattice = trip->lattice;
    wd_guide guide = {starts, lattice->exits, trip->cells->routes.least, INFINITY};
    for (size_t i = 0; wd_uses_portals(trip) && i < lattice->arcs.count; i++) {
        wd_node from = WD_ITEMS(wd_arc, lattice->arcs)[i].from;
        double walk = guide.least * wd_octile_to_box(starts, wd_node_x(from), wd_node_y(from));
        guide.to_an_exit = lesser(guide.to_an_exit, walk + lattice->least_arc);
    }
    return guide;
}

wend_status wd_has_route(wend_grid *grid, const wd_cells *cells, vec from, vec to, double radius, bool *out)
{
    wd_trip trip = {.grid = grid, .cells = cells, .from = from, .radius = radius, .goals = &to, .goal_count = 1};
    wend_status status = wd_find_ends(&trip, false);
    *out = status == WEND_OK;
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}

wend_status wd_move_into_reach(wend_grid *grid, const wd_cells *cells, vec from, vec *point, double radius)
{
    wd_trip trip = {.grid = grid,
                    .cells = cells,
                    .from = from,
                    .radius = radius,
                    .goals = point,
                    .goal_count = 1,
                    .is_partial = true};
    wend_status status = wd_find_ends(&trip, false);
    if (status == WEND_OK && trip.falls_short) *point = WD_ITEMS(wd_seed, wd_nav_of(grid)->seeds)->end;
    return status == WEND_UNREACHABLE ? WEND_OK : status;
}
