// Reading cells: one at a time, or many at any level of detail.
#include "terrain/grid.h"

double wend_grid_cost(const wend_grid *grid, int i, int j)
{
    return wd_is_inside(&grid->cells, i, j) ? wd_price_at(&grid->cells, i, j).speed : WEND_WALL;
}

const char *wend_grid_terrain_at(const wend_grid *grid, int i, int j)
{
    const wd_cells *cells = &grid->cells;
    if (!wd_is_inside(cells, i, j)) return NULL;
    return wd_rule_name(&grid->rules, WD_TERRAINS, wd_terrain_at(cells, wd_cell_index(cells, i, j)));
}

// With no view, so that a class that is only asked about takes no memory.
wend_status wend_grid_cost_for(const wend_grid *grid, int i, int j, const char *class_name, wend_cost *out)
{
    const wd_cells *cells = &grid->cells;
    uint32_t number = wd_rule_number(&grid->rules, WD_CLASSES, class_name);
    if (!out || (class_name && !number)) return out ? WEND_UNKNOWN_CLASS : WEND_BAD_ARGUMENT;
    *out = (wend_cost){WEND_WALL, WEND_WALL};
    if (!wd_is_inside(cells, i, j)) return WEND_OK;
    wd_price price = wd_price_at(cells, i, j);
    *out = (wend_cost){price.speed, price.route};
    const wd_array *list = &grid->rules.lists[WD_CLASS_COSTS];
    const wd_class_cost *own = list->items;
    for (size_t at = wd_first_class_cost(&grid->rules, number); at < list->count && own[at].owner == number; at++)
        if (own[at].terrain == 0 || own[at].terrain == wd_terrain_at(cells, wd_cell_index(cells, i, j)))
            *out = (wend_cost){own[at].cost, own[at].route_cost};
    return WEND_OK;
}

static wend_status read_squares(const wd_cells *cells, int i, int j, int side, int count, float *out)
{
    if (!out || side < 1 || side > WEND_MAX_GRID_SIDE || count < 0) return WEND_BAD_ARGUMENT;
    if (i < 0 || j < 0 || j >= cells->height || i + (int64_t)(count - 1) * side >= cells->width)
        return WEND_OUTSIDE_GRID;

    uint64_t words[WEND_MAX_GRID_SIDE / 64 + 1] = {0};
    for (int y = j; y < j + side && y < cells->height; y++)
        for (int word = 0; word <= cells->width / 64; word++) words[word] |= wd_bits_row(&cells->walls, y)[word];
    for (int at = 0, x = i; at < count; at++, x += side) {
        int last = x + side <= cells->width ? x + side - 1 : cells->width - 1;
        out[at] = wd_any_in_words(words, x, last) ? INFINITY : (float)wd_ground_cost(cells, x, j);
    }
    return WEND_OK;
}

wend_status wend_grid_read(const wend_grid *grid, int i, int j, int side, int count, float *out)
{
    return read_squares(&grid->cells, i, j, side, count, out);
}

wend_status wend_grid_read_for(wend_grid *grid, const char *class_name, int i, int j, int side, int count, float *out,
                               uint8_t *terrains)
{
    wd_cells *cells;
    WD_TRY(wd_open_class(grid, class_name, &cells));
    WD_TRY(read_squares(cells, i, j, side, count, out));
    for (int at = 0; terrains && at < count; at++)
        terrains[at] = wd_terrain_at(cells, wd_cell_index(cells, i + at * side, j));
    return WEND_OK;
}
