#include "route/survey.h"

#include "route/inside.h"

#define WORTH_A_LOOK 0.125     // The share of its route's cost that openings must be able to save,
#define LONG_WAY 24.0          // or these cells.
enum { MOST_NOTED = 1 << 14 }; // Cells whose price has changed that are looked at one by one.

typedef struct surveyor {
    wd_effects *effects;
    wd_planner *planner;
    uint64_t class_key;
} surveyor;

static wd_opening *opening_at(wd_effects *effects, int x, int y)
{
    size_t tile = wd_tile_of(effects->cells, x, y), at = effects->opening_count;
    while (at > 0 && effects->openings[at - 1].tile != tile) at--;
    if (at == 0 && effects->opening_count < WD_MOST_OPENINGS)
        effects->openings[effects->opening_count++] = (wd_opening){.box = WD_EMPTY_BOX, .tile = tile};
    wd_opening *opening = &effects->openings[(at ? at : effects->opening_count) - 1];
    opening->box = wd_box_union(opening->box, (wd_box){x, y, x, y});
    return opening;
}

static void note_cell(const surveyor *one, int x, int y, wd_price old)
{
    wd_effects *effects = one->effects;
    wd_price now = wd_price_at(effects->cells, x, y);
    wd_box box = {x, y, x, y};
    if (wd_same_price(old, now)) return;
    if (old.route < INFINITY) effects->all = wd_box_union(effects->all, box); // No rail leads through a wall.
    effects->has_faster_ground |= now.speed < 1;
    if (old.route == now.route) return;
    wd_void_payments(one->planner, effects->cells, one->class_key, box);
    if (now.route == INFINITY)
        effects->new_walls = wd_box_union(effects->new_walls, box);
    else if (now.route > old.route)
        effects->dearer = wd_box_union(effects->dearer, box);
    else if (old.route == INFINITY)
        opening_at(effects, x, y)->has_new_room = true;
    else
        opening_at(effects, x, y)->saving += WD_DIAGONAL * (old.route - now.route);
}

// As if each of these terrains were everywhere.
static void note_all(const surveyor *one, const bool *differs)
{
    wd_effects *effects = one->effects;
    wd_box whole = effects->all = wd_whole_box(&effects->cells->walls);
    wd_void_payments(one->planner, effects->cells, one->class_key, whole);
    for (int terrain = 0; terrain <= WEND_MAX_TERRAINS; terrain++) {
        wd_price old = effects->past.prices[terrain], now = effects->cells->prices[terrain];
        bool is_unknown = old.route == 0 || now.route == 0;
        if (!differs[terrain] || effects->past.grid->terrain_counts[terrain] == 0) continue;
        effects->has_faster_ground |= now.speed < 1;
        if (now.route == INFINITY || now.route == 0) effects->new_walls = whole;
        if (is_unknown || now.route > old.route) effects->dearer = whole;
        if (!is_unknown && now.route >= old.route) continue;
        wd_opening *opening = opening_at(effects, 0, 0);
        opening->box = whole;
        opening->is_unbounded = true;
        opening->has_new_room |= old.route == INFINITY || old.route == 0;
    }
}

// The cells that have kept their terrain, whose price has changed.
static void note_prices(const surveyor *one, const wend_grid *grid)
{
    const wd_cells *cells = one->effects->cells;
    bool differs[WEND_MAX_TERRAINS + 1];
    size_t left = 0, width = (size_t)cells->width;
    for (int terrain = 0; terrain <= WEND_MAX_TERRAINS; terrain++) {
        differs[terrain] = !wd_same_price(one->effects->past.prices[terrain], cells->prices[terrain]);
        left += differs[terrain] ? grid->terrain_counts[terrain] : 0;
    }
    if (left > MOST_NOTED) note_all(one, differs);
    for (size_t at = 0; left > 0 && left <= MOST_NOTED; at++, left--) {
        at = wd_next_of_terrains(cells, differs, at);
        int x = (int)(at % width), y = (int)(at / width);
        if (!wd_bit(&grid->touched, x, y)) note_cell(one, x, y, wd_price_before(&one->effects->past, x, y));
    }
}

static void note_portals(const surveyor *one, const wd_rules *rules, uint32_t class_number, const wd_rules *other,
                         uint32_t other_number, bool are_new)
{
    for (size_t i = 0; i < rules->lists[WD_PORTALS].count; i++) {
        const wd_portal *portal = WD_ITEMS(wd_portal, rules->lists[WD_PORTALS]) + i,
                        *twin = wd_find_portal(other, portal->id);
        bool is_same = twin && wd_admits(twin, other_number) && twin->route_cost == portal->route_cost &&
                       !memcmp(&twin->i0, &portal->i0, offsetof(wd_portal, barred) - offsetof(wd_portal, i0));
        if (is_same || !wd_admits(portal, class_number)) continue;
        one->effects->has_closed_portal |= !are_new;
        for (int side = 0; side < 2; side++) {
            int x = side ? portal->i1 : portal->i0, y = side ? portal->j1 : portal->j0;
            wd_void_payments(one->planner, one->effects->cells, one->class_key, (wd_box){x, y, x, y});
            if (are_new) opening_at(one->effects, x, y)->is_unbounded = true;
        }
    }
}

double wd_worth_a_look(const wd_cells *cells, double cost)
{
    return lesser(WORTH_A_LOOK * cost, LONG_WAY * cells->cell) + cells->cell * cells->routes.least;
}

// To gain by an opening it has to walk there, and the longer its route is, the more that has to save.
static double lure_of(wd_effects *effects, int size)
{
    const wd_cells *cells = effects->cells;
    double at_best = 0;
    for (size_t at = 0; at < effects->opening_count; at++)
        at_best += effects->openings[at].saving > 0 ? INFINITY : wd_shortcut(effects, at, size) * cells->cell;
    if (at_best <= wd_worth_a_look(cells, 0)) return 0;
    if (at_best > wd_worth_a_look(cells, INFINITY) || effects->past.grid->rules.lists[WD_PORTALS].count > 0)
        return INFINITY;
    return (at_best - wd_worth_a_look(cells, 0)) / (WORTH_A_LOOK * cells->routes.least) + cells->cell;
}

static wd_bounds bounds_round(const wd_cells *cells, wd_box box)
{
    const double slack = 0.01 + 8 * cells->tolerance;
    return (wd_bounds){wd_from_cells(cells, (vec){box.x0 - slack, box.y0 - slack}),
                       wd_from_cells(cells, (vec){box.x1 + 1 + slack, box.y1 + 1 + slack})};
}

static void note_reach(wd_effects *effects)
{
    effects->bounds = bounds_round(effects->cells, effects->all);
    for (wd_opening *one = effects->openings; one < effects->openings + effects->opening_count; one++)
        one->bounds = bounds_round(effects->cells, one->box);
    // A disc of a whole width may just fit the smaller lattice.
    double smaller = 0;
    for (int width = 0; width < WD_USUAL_SIZES; width++) {
        double larger = lure_of(effects, width + 1);
        effects->lures[width] = greater(smaller, larger);
        smaller = larger;
    }
}

void wd_survey_edits(wd_effects *effects, wd_store *store, wd_planner *planner, uint32_t class_index)
{
    wend_grid *grid = store->grid;
    const wd_cells *cells = effects->cells = wd_cells_at(store, class_index);
    const wd_past *past = &effects->past;
    surveyor one = {effects, planner, wd_key_of(cells->class_name)};
    wd_recall(&effects->past, grid, cells->class_name);
    effects->all = effects->new_walls = effects->dearer = WD_EMPTY_BOX;
    effects->has_closed_portal = effects->has_faster_ground = false;
    effects->opening_count = 0;
    effects->size = 0;
    for (size_t i = 0; i < grid->journal.count; i++) {
        const wd_edit *edit = WD_ITEMS(wd_edit, grid->journal) + i;
        note_cell(&one, (int)edit->x, (int)edit->y, wd_price_of(past->prices, edit->before, edit->terrain));
    }
    if (grid->has_old_rules) {
        note_prices(&one, grid);
        note_portals(&one, past->rules, past->class_number, &grid->rules, cells->class_number, false);
        note_portals(&one, &grid->rules, cells->class_number, past->rules, past->class_number, true);
    }
    note_reach(effects);
}

// A route through new room could go round it instead, unless walls cut the ring round it in two.
static double way_round(const wd_cells *cells, wd_box ring, int size)
{
    int across = ring.x1 - ring.x0, down = ring.y1 - ring.y0, x = ring.x0, y = ring.y0, changes = 0;
    double cost = 0;
    bool was_open = false;
    for (int step = 0; step <= 2 * (across + down); step++) {
        bool is_open = wd_is_inside(cells, x, y) && wd_is_inside(cells, x + size - 1, y + size - 1) &&
                       !wd_bits_any_in_box(&cells->walls, (wd_box){x, y, x + size - 1, y + size - 1});
        changes += step > 0 && is_open != was_open;
        cost += step > 0 && is_open ? wd_route_cost(cells, wd_cell_index(cells, x + size / 2, y + size / 2)) : 0;
        was_open = is_open;
        x += (step < across) - (step >= across + down && step < 2 * across + down);
        y += (step >= across && step < across + down) - (step >= 2 * across + down);
    }
    // The way through takes a step off the ring, and one back on.
    return changes > 2 ? INFINITY : greater(0, (changes == 0 ? cost / 2 : cost) - 2 * cells->routes.least);
}

static double work_out_shortcut(const wd_effects *effects, size_t at, int size)
{
    const wd_opening *opening = &effects->openings[at];
    const wd_array *portals = &effects->past.grid->rules.lists[WD_PORTALS];
    if (opening->is_unbounded || (opening->has_new_room && at + 1 == WD_MOST_OPENINGS)) return INFINITY;
    if (!opening->has_new_room) return 0;
    wd_box near = wd_box_widened(opening->box, size);
    for (size_t i = 0; i < portals->count; i++) {
        const wd_portal *portal = WD_ITEMS(wd_portal, *portals) + i;
        if (wd_box_has(near, portal->i0, portal->j0) || wd_box_has(near, portal->i1, portal->j1)) return INFINITY;
    }
    return way_round(effects->cells, (wd_box){near.x0, near.y0, opening->box.x1 + 1, opening->box.y1 + 1}, size);
}

double wd_shortcut(wd_effects *effects, size_t opening, int size)
{
    for (size_t at = 0; effects->size != size && at < effects->opening_count; at++)
        effects->shortcuts[at] = work_out_shortcut(effects, at, size);
    effects->size = size;
    return effects->shortcuts[opening];
}
