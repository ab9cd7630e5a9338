// Changing a grid's cells.
#include "base/random.h"
#include "terrain/grid.h"

// The grid's digest is the sum of these, so that an edit can keep it current. No cost has the bits of a terrain.
static uint64_t cell_digest(size_t at, float cost, uint8_t terrain)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return cost == 1 && !terrain ? 0 : wd_mix((uint64_t)at << 32 | (terrain ? terrain : bits));
}

static bool holds(const wd_cells *cells, size_t at, float cost, uint8_t terrain)
{
    return cells->costs[at] == cost && wd_terrain_at(cells, at) == terrain;
}

void wd_put_cell(wend_grid *grid, int x, int y, float cost, uint8_t terrain)
{
    wd_cells *cells = &grid->cells;
    size_t at = wd_cell_index(cells, x, y);
    if (holds(cells, at, cost, terrain)) return;
    wd_edit old = {(uint32_t)x, (uint32_t)y, cells->costs[at], wd_terrain_at(cells, at)};
    cells->costs[at] = cost;
    if (cells->terrains) cells->terrains[at] = terrain;
    grid->terrain_counts[old.terrain]--;
    grid->terrain_counts[terrain]++;
    grid->digest += cell_digest(at, cost, terrain) - cell_digest(at, old.before, old.terrain);
    grid->is_tidy = false;
    if (wd_keeps_journal(grid) && !wd_bit(&grid->touched, x, y)) {
        wd_bit_flip(&grid->touched, x, y);
        WD_PUSH(wd_edit, grid->journal) = old;
    }
    WD_EACH_VIEW (view, grid)
        wd_note_price(view, x, y, wd_price_of(view->prices, old.before, old.terrain),
                      wd_price_of(view->prices, cost, terrain));
}

static wend_status fill(wend_grid *grid, int i, int j, int width, int height, float cost, uint8_t terrain)
{
    if (i < 0 || j < 0 || width < 0 || height < 0 || width > grid->cells.width - i || height > grid->cells.height - j)
        return WEND_OUTSIDE_GRID;
    size_t edits = 0;
    for (int y = j; wd_keeps_journal(grid) && y < j + height; y++)
        for (int x = i; x < i + width; x++)
            edits += !holds(&grid->cells, wd_cell_index(&grid->cells, x, y), cost, terrain);
    WD_TRY(wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), edits));
    wend_grid_def def = wend_grid_get_def(grid);
    WD_TRY(wd_reshape(grid, &def, terrain > 0));
    for (int y = j; y < j + height; y++)
        for (int x = i; x < i + width; x++) wd_put_cell(grid, x, y, cost, terrain);
    return WEND_OK;
}

wend_status wend_grid_fill(wend_grid *grid, int i, int j, int width, int height, double cost)
{
    return wd_is_cost(cost) ? fill(grid, i, j, width, height, (float)cost, 0) : WEND_BAD_COST;
}

wend_status wend_grid_paint(wend_grid *grid, int i, int j, int width, int height, const char *terrain)
{
    uint32_t number = wd_rule_number(&grid->rules, WD_TERRAINS, terrain);
    return number ? fill(grid, i, j, width, height, 1, (uint8_t)number) : WEND_UNKNOWN_TERRAIN;
}

// Takes on these rules and the other's cells. `numbers` has, for each terrain of the other, its number in the rules.
static wend_status assign(wend_grid *grid, const wend_grid *other, const wd_rules *rules, const uint8_t *numbers)
{
    const wd_cells *from = &other->cells;
    wend_grid_def def = wend_grid_get_def(other);
    size_t edits = 0;
    for (size_t at = 0, area = wd_keeps_journal(grid) && wd_has_shape(grid, &def) ? wd_area_of(from) : 0; at < area;
         at++)
        edits += !holds(&grid->cells, at, from->costs[at], numbers[wd_terrain_at(from, at)]);
    WD_TRY(wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), edits));
    WD_TRY(wd_remember_rules(grid));
    WD_TRY(wd_reserve_copy(&grid->heap, &grid->rules, rules));
    WD_TRY(wd_reshape(grid, &def, other->terrain_counts[0] < wd_area_of(from)));
    wd_copy_rules(&grid->rules, rules);
    wd_reprice(grid);
    size_t at = 0;
    for (int y = 0; y < from->height; y++)
        for (int x = 0; x < from->width; x++, at++)
            wd_put_cell(grid, x, y, from->costs[at], numbers[wd_terrain_at(from, at)]);
    return WEND_OK;
}

wend_status wend_grid_assign(wend_grid *grid, const wend_grid *other)
{
    uint8_t numbers[WEND_MAX_TERRAINS + 1];
    for (int terrain = 0; terrain <= WEND_MAX_TERRAINS; terrain++) numbers[terrain] = (uint8_t)terrain;
    return other ? assign(grid, other, &other->rules, numbers) : WEND_BAD_ARGUMENT;
}

static wend_status merge_rules(wend_grid *grid, const wend_grid *other, wd_rules *merged, uint8_t *numbers)
{
    WD_TRY(wd_reserve_copy(&grid->heap, merged, &grid->rules));
    wd_copy_rules(merged, &grid->rules);
    for (size_t i = 0; i < other->rules.lists[WD_TERRAINS].count; i++) {
        const wd_terrain *terrain = WD_ITEMS(wd_terrain, other->rules.lists[WD_TERRAINS]) + i;
        size_t number = wd_rule_number(merged, WD_TERRAINS, (const char *)terrain->name);
        if (!number) {
            number = merged->lists[WD_TERRAINS].count + 1;
            if (number > WEND_MAX_TERRAINS) return WEND_TOO_MANY_TERRAINS;
            WD_TRY(wd_reserve_rules(&grid->heap, merged, WD_TERRAINS, 1));
            wd_splice_rules(merged, WD_TERRAINS, number - 1, 0, terrain, 1);
        }
        numbers[i + 1] = (uint8_t)number;
    }
    for (size_t at = merged->lists[WD_PORTALS].count; at-- > 0;) {
        const wd_portal *portal = WD_ITEMS(wd_portal, merged->lists[WD_PORTALS]) + at;
        if (!wd_is_inside(&other->cells, portal->i0, portal->j0) ||
            !wd_is_inside(&other->cells, portal->i1, portal->j1))
            wd_splice_rules(merged, WD_PORTALS, at, 1, NULL, 0);
    }
    return WEND_OK;
}

wend_status wend_grid_assign_cells(wend_grid *grid, const wend_grid *other)
{
    if (!other) return WEND_BAD_ARGUMENT;
    wd_rules merged = {.digest = 0};
    uint8_t numbers[WEND_MAX_TERRAINS + 1] = {0};
    wend_status status = merge_rules(grid, other, &merged, numbers);
    if (status == WEND_OK) status = assign(grid, other, &merged, numbers);
    wd_free_rules(&grid->heap, &merged);
    return status;
}
