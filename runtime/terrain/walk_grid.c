// The state of a world's grid. It is read in place, which keeps its address and what it knows for searches.
#include "base/sort.h"
#include "terrain/grid.h"

#define SHAPE(F)                                                                                                       \
    F(int, width, 0, WD_UP_TO(WEND_MAX_GRID_SIDE)) /* 0 if there is no grid. */                                        \
    F(int, height, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                    \
    F(double, cell, 0, WD_UNCHECKED)                                                                                   \
    F(vec, origin, 0, WD_UNCHECKED)                                                                                    \
    F(bool, is_reshaped, 0, WD_FLAG)
WD_RECORD(grid_shape, SHAPE)

#define COSTS WD_VALUES(float, cost, 1, WD_UNCHECKED)

static bool has_shape(const wend_grid *grid, const grid_shape *shape)
{
    return grid && grid->cells.width == shape->width && grid->cells.height == shape->height &&
           grid->cells.cell == shape->cell && vec_equal(grid->cells.origin, shape->origin);
}

static float cost_at(const char *costs, const grid_shape *shape, int x, int y)
{
    float cost;
    memcpy(&cost, costs + ((size_t)y * (size_t)shape->width + (size_t)x) * sizeof cost, sizeof cost);
    return cost;
}

// A rollback finds nearly every row as it should be.
static bool has_row(const wend_grid *grid, const char *costs, int y)
{
    size_t width = (size_t)grid->cells.width, first = (size_t)y * width;
    return memcmp((const char *)(grid->cells.costs + first), costs + first * sizeof(float), width * sizeof(float)) == 0;
}

// Also finds the first and last rows that differ.
static wend_status check_costs(const wend_grid *grid, const grid_shape *shape, const char *costs, int *first, int *last)
{
    for (int y = 0; y < shape->height; y++) {
        if (has_shape(grid, shape) && has_row(grid, costs, y)) continue;
        *first = y < *first ? y : *first;
        *last = y;
        for (int x = 0; x < shape->width; x++) {
            float cost = cost_at(costs, shape, x, y);
            WD_REQUIRE(in_range(cost, 1, WEND_MAX_COST) || cost == INFINITY);
        }
    }
    return WEND_OK;
}

static wend_status take_shape(wend_grid **grid, const grid_shape *shape, size_t edits, wend_allocator allocator)
{
    wend_grid_def def = {shape->width, shape->height, shape->cell, shape->origin.x, shape->origin.y, allocator};
    wend_grid *blank = NULL;
    wend_status status = has_shape(*grid, shape) ? WEND_OK : wend_grid_create(&def, &blank);
    wend_grid *kept = *grid ? *grid : blank;
    if (status != WEND_OK || !kept) return status == WEND_NO_MEMORY ? status : WEND_UNSOUND_SNAPSHOT;
    status = wd_array_reserve(&kept->heap, &kept->journal, sizeof(wd_edit), edits);
    if (status == WEND_OK && blank && kept != blank) status = wend_grid_assign(kept, blank);
    if (status == WEND_OK) *grid = kept;
    if (*grid != blank) wend_grid_release(blank);
    return status;
}

static wend_status read_grid(wd_walk *walk, wend_grid **out, const grid_shape *shape, const wd_array *journal)
{
    const wd_edit *edits = journal->items;
    for (size_t i = 0; i < journal->count; i++)
        WD_REQUIRE(edits[i].x < (uint32_t)shape->width && edits[i].y < (uint32_t)shape->height);
    wd_open_table(walk, "grid.cost", COSTS);
    const char *costs = wd_take_rows(walk, (size_t)shape->width * (size_t)shape->height);
    int first = shape->height, last = -1;
    if (!costs) return WEND_UNSOUND_SNAPSHOT;
    WD_TRY(check_costs(*out, shape, costs, &first, &last));
    WD_TRY(take_shape(out, shape, journal->count, walk->heap->allocator));

    wend_grid *grid = *out;
    wd_forget_edits(grid);
    grid->in_world = false;
    for (int y = first; y <= last; y++)
        for (int x = has_row(grid, costs, y) ? shape->width : 0; x < shape->width; x++)
            wd_put_cost(grid, x, y, cost_at(costs, shape, x, y));
    for (size_t i = 0; i < journal->count; i++) {
        if (wd_bit(&grid->cells.touched, (int)edits[i].x, (int)edits[i].y)) continue;
        wd_bit_flip(&grid->cells.touched, (int)edits[i].x, (int)edits[i].y);
        WD_PUSH(wd_edit, grid->journal) = edits[i];
    }
    grid->is_tidy = false;
    grid->in_world = true;
    grid->is_reshaped = shape->is_reshaped;
    return WEND_OK;
}

static bool precedes(const void *first, const void *second)
{
    const wd_edit *a = first, *b = second;
    return a->y != b->y ? a->y < b->y : a->x < b->x;
}

void wd_walk_grid(wd_walk *walk, wend_grid **grid)
{
    grid_shape shape = {0};
    wd_array read = {0}, *journal = &read;
    wd_cells *cells = *grid && !wd_is_reading(walk) ? &(*grid)->cells : NULL;
    if (cells) {
        wd_is_edited(*grid);
        journal = &(*grid)->journal;
        wd_sort(journal->items, journal->count, journal->count, sizeof(wd_edit), precedes);
        shape = (grid_shape){cells->width, cells->height, cells->cell, cells->origin, (*grid)->is_reshaped};
    }
    wd_walk_struct(walk, "grid", grid_shape_schema(), &shape);
    if (cells && walk->mode == WD_HASHING)
        wd_walk_table(walk, "grid", WD_VALUES(uint64_t, digest, 0, WD_ANY), &cells->digest, 1);
    else if (cells)
        wd_walk_table(walk, "grid.cost", COSTS, cells->costs, (size_t)cells->width * (size_t)cells->height);
    wd_walk_array(walk, "grid.edit", wd_edit_schema(), journal);
    if (wd_has_read(walk) && shape.width == 0) wd_leave_world(grid);
    if (wd_has_read(walk) && shape.width > 0) wd_walk_on(walk, read_grid(walk, grid, &shape, journal));
    WD_FREE_ARRAYS(walk->heap, &read);
}
