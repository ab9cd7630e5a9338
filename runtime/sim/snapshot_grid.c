// The grid of a snapshot: its costs, and the edits that the world has yet to notice.
#include "sim/snapshot_parts.h"

#include <string.h>

typedef struct grid_head {
    int32_t width, height;
    double cell;
    vec origin;
    uint32_t is_reshaped, is_touched;
    wd_box touched; ///< The rows of this box follow the costs, a bit for each cell of the grid's width.
} grid_head;

static size_t words_a_row(int width) { return ((size_t)width + 63) / 64; }

void wd_write_grid(wd_writer *writer, const wend_grid *grid)
{
    if (!grid) return;
    const wd_cells *cells = &grid->cells;
    grid_head head = {cells->width,      cells->height,    cells->cell, cells->origin,
                      grid->is_reshaped, grid->is_touched, {0}};
    if (grid->is_touched) head.touched = cells->touched_box;
    wd_begin_section(writer, "grid");
    wd_put(writer, &head, sizeof head);
    wd_put(writer, cells->costs, (size_t)cells->width * (size_t)cells->height * sizeof(float));
    for (int y = head.touched.y0; grid->is_touched && y <= head.touched.y1; y++)
        wd_put(writer, wd_bits_row(&cells->touched, y), words_a_row(cells->width) * sizeof(uint64_t));
}

static float cost_at(const char *costs, size_t at)
{
    float cost;
    memcpy(&cost, costs + at * sizeof cost, sizeof cost);
    return cost;
}

static bool has_shape(const wend_grid *grid, const grid_head *head)
{
    return grid && grid->cells.width == head->width && grid->cells.height == head->height &&
           grid->cells.cell == head->cell && vec_equal(grid->cells.origin, head->origin);
}

// A rollback finds nearly every row as it should be.
static bool has_row(const wend_grid *grid, const char *costs, int y)
{
    size_t width = (size_t)grid->cells.width, first = (size_t)y * width;
    return memcmp((const char *)(grid->cells.costs + first), costs + first * sizeof(float), width * sizeof(float)) == 0;
}

// The box of rows that may differ is narrowed to those that do.
static wend_status check_costs(const wend_grid *grid, const grid_head *head, const char *costs, int *first, int *last)
{
    bool is_alike = has_shape(grid, head);
    *first = head->height;
    *last = -1;
    for (int y = 0; y < head->height; y++) {
        if (is_alike && has_row(grid, costs, y)) continue;
        *first = y < *first ? y : *first;
        *last = y;
        for (int x = 0; x < head->width; x++) {
            float cost = cost_at(costs, (size_t)y * (size_t)head->width + (size_t)x);
            WD_REQUIRE(in_range(cost, 1, WEND_MAX_COST) || cost == INFINITY);
        }
    }
    return WEND_OK;
}

static wend_status take_shape(wd_store *store, const grid_head *head)
{
    if (has_shape(store->grid, head)) return WEND_OK;
    wend_grid_def def = {head->width, head->height, head->cell, head->origin.x, head->origin.y, store->heap.allocator};
    wend_grid *blank;
    wend_status status = wend_grid_create(&def, &blank);
    if (status != WEND_OK) return status == WEND_NO_MEMORY ? status : WEND_UNSOUND_SNAPSHOT;
    if (!store->grid) {
        store->grid = blank;
        blank->in_world = true;
        return WEND_OK;
    }
    status = wend_grid_assign(store->grid, blank);
    wend_grid_release(blank);
    return status;
}

static void take_costs(wend_grid *grid, const char *costs, int first, int last)
{
    for (int y = first; y <= last; y++) {
        if (has_row(grid, costs, y)) continue;
        for (int x = 0; x < grid->cells.width; x++) {
            size_t at = (size_t)y * (size_t)grid->cells.width + (size_t)x;
            if (grid->cells.costs[at] != cost_at(costs, at)) wend_grid_fill(grid, x, y, 1, 1, cost_at(costs, at));
        }
    }
}

static void take_edits(wend_grid *grid, const grid_head *head, const char *rows)
{
    wd_grid_untouch(grid);
    grid->is_reshaped = head->is_reshaped;
    grid->is_touched = head->is_touched;
    if (grid->nav) grid->nav->planner.is_valid = false;
    if (!grid->is_touched) return;
    wd_box box = grid->cells.touched_box = head->touched;
    for (int y = box.y0; y <= box.y1; y++, rows += words_a_row(head->width) * sizeof(uint64_t))
        for (int x = box.x0; x <= box.x1; x++) wd_bit_put(&grid->cells.touched, x, y, rows[x / 8] >> x % 8 & 1);
}

static bool is_span(int first, int last, int count) { return first >= 0 && first <= last && last < count; }

wend_status wd_read_grid(wd_reader sections, wend_world *world, bool agents_have_errands)
{
    wd_reader section = wd_find_section(sections, "grid");
    if (!section.at) {
        wd_world_drop_grid(world);
        return WEND_OK;
    }
    grid_head head;
    WD_TRY(wd_get(&section, &head, sizeof head));
    const wd_box *box = &head.touched;
    WD_REQUIRE(agents_have_errands && head.width <= WEND_MAX_GRID_SIDE && head.height <= WEND_MAX_GRID_SIDE);
    WD_REQUIRE(is_span(box->x0, box->x1, head.width) && is_span(box->y0, box->y1, head.height));
    const char *costs = wd_take(&section, (uint64_t)head.width * (uint64_t)head.height, sizeof(float));
    int touched_rows = head.is_touched ? box->y1 - box->y0 + 1 : 0, first, last;
    const char *rows = wd_take(&section, (uint64_t)touched_rows * words_a_row(head.width), sizeof(uint64_t));
    if (!costs || !rows) return WEND_UNSOUND_SNAPSHOT;
    WD_TRY(check_costs(world->store.grid, &head, costs, &first, &last));
    WD_TRY(take_shape(&world->store, &head));
    take_costs(world->store.grid, costs, first, last);
    take_edits(world->store.grid, &head, rows);
    return WEND_OK;
}
