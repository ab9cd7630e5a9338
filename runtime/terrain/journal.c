// What a grid was when its world last looked.
#include "base/sort.h"
#include "terrain/grid.h"

wend_status wd_remember_rules(wend_grid *grid)
{
    if (grid->has_old_rules || !wd_keeps_journal(grid)) return WEND_OK;
    WD_TRY(wd_reserve_copy(&grid->heap, &grid->old_rules, &grid->rules));
    wd_copy_rules(&grid->old_rules, &grid->rules);
    grid->has_old_rules = true;
    grid->is_tidy = false;
    return WEND_OK;
}

static bool precedes(const void *first, const void *second)
{
    const wd_edit *a = first, *b = second;
    return a->y != b->y ? a->y < b->y : a->x < b->x;
}

static void tidy(wend_grid *grid)
{
    wd_edit *edits = grid->journal.items;
    size_t kept = 0;
    grid->was_bare = true;
    for (size_t i = 0; i < grid->journal.count; i++) {
        int x = (int)edits[i].x, y = (int)edits[i].y;
        size_t at = wd_cell_index(&grid->cells, x, y);
        bool stands = grid->cells.costs[at] != edits[i].before || wd_terrain_at(&grid->cells, at) != edits[i].terrain;
        wd_bit_put(&grid->touched, x, y, stands);
        grid->was_bare &= !stands || (edits[i].before < INFINITY && !edits[i].terrain);
        if (stands) edits[kept++] = edits[i];
    }
    grid->journal.count = kept;
    wd_sort(edits, kept, kept, sizeof *edits, precedes);
    grid->has_old_rules &= grid->old_rules.digest != grid->rules.digest;
    grid->is_tidy = true;
}

bool wd_is_edited(wend_grid *grid)
{
    if (!grid->is_tidy) tidy(grid);
    return grid->is_reshaped || grid->has_old_rules || grid->journal.count > 0;
}

void wd_forget_edits(wend_grid *grid)
{
    const wd_edit *edits = grid->journal.items;
    for (size_t i = 0; i < grid->journal.count; i++)
        wd_bit_put(&grid->touched, (int)edits[i].x, (int)edits[i].y, false);
    grid->journal.count = 0;
    grid->is_reshaped = grid->has_old_rules = false;
}

void wd_recall(wd_past *past, wend_grid *grid, const wd_name class_name)
{
    wd_is_edited(grid);
    past->grid = grid;
    past->rules = grid->has_old_rules ? &grid->old_rules : &grid->rules;
    past->class_number = wd_rule_number(past->rules, WD_CLASSES, (const char *)class_name);
    wd_list_prices(past->rules, past->class_number, past->prices);
}

wd_price wd_price_before(const wd_past *past, int x, int y)
{
    const wend_grid *grid = past->grid;
    size_t at = wd_cell_index(&grid->cells, x, y);
    if (!wd_bit(&grid->touched, x, y))
        return wd_price_of(past->prices, grid->cells.costs[at], wd_terrain_at(&grid->cells, at));
    const wd_edit *edits = grid->journal.items, wanted = {.x = (uint32_t)x, .y = (uint32_t)y};
    for (size_t count = grid->journal.count; count > 1; count -= count / 2)
        if (!precedes(&wanted, edits + count / 2)) edits += count / 2;
    return wd_price_of(past->prices, edits->before, edits->terrain);
}

bool wd_was_wall(const wd_past *past, int x, int y)
{
    if (past->grid->was_bare && wd_bit(&past->grid->touched, x, y)) return past->prices[0].route == INFINITY;
    return wd_price_before(past, x, y).route == INFINITY;
}
