#include "terrain/grid.h"

#include "base/random.h"
#include "base/status.h"

enum { USUAL_EDITS = 256 }; // In a tick. So many need no more memory.

static size_t area_of(const wd_cells *cells) { return (size_t)cells->width * (size_t)cells->height; }

static void free_cells(wd_heap *heap, wd_cells *cells)
{
    wd_free(heap, cells->costs, area_of(cells) * sizeof(float));
    wd_free(heap, cells->rough_counts, wd_tile_count(cells) * sizeof(uint16_t));
    wd_free(heap, cells->tile_edits, wd_tile_count(cells) * sizeof(uint64_t));
    wd_bits_free(heap, &cells->walls);
    wd_bits_free(heap, &cells->walls_by_column);
    wd_bits_free(heap, &cells->rough_tiles);
    wd_bits_free(heap, &cells->touched);
}

static wend_status allocate_cells(wd_heap *heap, wd_cells *cells)
{
    cells->costs = wd_resize(heap, NULL, 0, area_of(cells) * sizeof(float));
    cells->rough_counts = wd_allocate_zeroed(heap, wd_tile_count(cells) * sizeof(uint16_t));
    cells->tile_edits = wd_allocate_zeroed(heap, wd_tile_count(cells) * sizeof(uint64_t));
    if (!cells->costs || !cells->rough_counts || !cells->tile_edits) return WEND_NO_MEMORY;
    for (size_t at = 0; at < area_of(cells); at++) cells->costs[at] = 1;
    WD_TRY(wd_bits_make(heap, &cells->walls, cells->width, cells->height, true));
    WD_TRY(wd_bits_make(heap, &cells->walls_by_column, cells->height, cells->width, true));
    WD_TRY(wd_bits_make(heap, &cells->rough_tiles, cells->tiles_across, cells->tiles_down, false));
    return wd_bits_make(heap, &cells->touched, cells->width, cells->height, false);
}

static wend_status make_cells(wd_heap *heap, const wend_grid_def *def, wd_cells *cells)
{
    if (!in_range(def->width, 1, WEND_MAX_GRID_SIDE) || !in_range(def->height, 1, WEND_MAX_GRID_SIDE))
        return WEND_BAD_GRID_SIZE;
    vec origin = {def->x, def->y};
    WD_TRY(check_point(origin));
    if (!in_range(def->cell, 1e-6, WEND_MAX_COORDINATE)) return WEND_BAD_CELL;
    vec end = vec_add_scaled(origin, (vec){def->width, def->height}, def->cell);
    double furthest = greater(greater(fabs(origin.x), fabs(origin.y)), greater(fabs(end.x), fabs(end.y))) / def->cell;
    if (check_point(end) != WEND_OK || furthest > 1e11) return WEND_BAD_CELL;

    *cells = (wd_cells){.width = def->width,
                        .height = def->height,
                        .tiles_across = (def->width + WD_TILE - 1) / WD_TILE,
                        .tiles_down = (def->height + WD_TILE - 1) / WD_TILE,
                        .cell = def->cell,
                        .per_cell = 1 / def->cell,
                        .origin = origin,
                        .tolerance = 1e-11 + furthest * 0x1p-48};
    wend_status status = allocate_cells(heap, cells);
    if (status != WEND_OK) free_cells(heap, cells);
    return status;
}

wend_grid_def wend_default_grid_def(void) { return (wend_grid_def){.cell = 1}; }

wend_status wend_grid_create(const wend_grid_def *def, wend_grid **out)
{
    if (!def || !out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    wd_heap heap = wd_heap_make(&def->allocator);
    wd_cells cells;
    WD_TRY(make_cells(&heap, def, &cells));
    wend_grid *grid = wd_allocate_zeroed(&heap, sizeof *grid);
    if (!grid) {
        free_cells(&heap, &cells);
        return WEND_NO_MEMORY;
    }
    *grid = (wend_grid){.cells = cells, .shares = 1, .heap = heap};
    wend_status status = wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), USUAL_EDITS);
    if (status != WEND_OK) wend_grid_release(grid);
    *out = status == WEND_OK ? grid : NULL;
    return status;
}

void wend_grid_retain(wend_grid *grid) { grid->shares++; }

void wend_grid_release(wend_grid *grid)
{
    if (!grid || --grid->shares > 0) return;
    if (grid->caches) grid->free_caches(grid);
    free_cells(&grid->heap, &grid->cells);
    WD_FREE_ARRAYS(&grid->heap, &grid->journal);
    wd_free(&grid->heap, grid, sizeof *grid);
}

wend_grid_def wend_grid_get_def(const wend_grid *grid)
{
    const wd_cells *cells = &grid->cells;
    return (wend_grid_def){cells->width,    cells->height,   cells->cell,
                           cells->origin.x, cells->origin.y, grid->heap.allocator};
}

size_t wend_grid_bytes(const wend_grid *grid) { return grid->heap.bytes; }

// The grid's digest is the sum of these, so that an edit can keep it current.
static uint64_t cell_digest(size_t at, float cost)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return cost == 1 ? 0 : wd_mix((uint64_t)at << 32 | bits);
}

static float cost_of(const wd_cells *cells, int x, int y)
{
    return cells->costs[(size_t)y * (size_t)cells->width + (size_t)x];
}
static bool keeps_journal(const wend_grid *grid) { return grid->in_world && !grid->is_reshaped; }

void wd_put_cost(wend_grid *grid, int x, int y, float cost)
{
    wd_cells *cells = &grid->cells;
    size_t at = (size_t)y * (size_t)cells->width + (size_t)x;
    float old = cells->costs[at];
    if (old == cost) return;
    cells->costs[at] = cost;
    cells->digest += cell_digest(at, cost) - cell_digest(at, old);
    grid->edits++;
    grid->is_tidy = false;
    if (keeps_journal(grid) && !wd_bit(&cells->touched, x, y)) {
        wd_bit_flip(&cells->touched, x, y);
        WD_PUSH(wd_edit, grid->journal) = (wd_edit){(uint32_t)x, (uint32_t)y, old};
    }

    bool is_wall = cost == INFINITY, was_wall = old == INFINITY;
    int tile = (y >> WD_TILE_SHIFT) * cells->tiles_across + (x >> WD_TILE_SHIFT);
    cells->slow_count += (size_t)((cost > 1 && !is_wall) - (old > 1 && !was_wall));
    cells->rough_counts[tile] = (uint16_t)(cells->rough_counts[tile] + (cost > 1) - (old > 1));
    wd_bit_put(&cells->rough_tiles, x >> WD_TILE_SHIFT, y >> WD_TILE_SHIFT, cells->rough_counts[tile] > 0);
    if (is_wall == was_wall) return;
    cells->wall_count += (size_t)(is_wall - was_wall);
    cells->tile_edits[tile] = grid->wall_edits = grid->edits;
    wd_bit_flip(&cells->walls, x, y);
    wd_bit_flip(&cells->walls_by_column, y, x);
}

wend_status wend_grid_fill(wend_grid *grid, int i, int j, int width, int height, double cost)
{
    if (!in_range(cost, 1, WEND_MAX_COST) && cost != WEND_WALL) return WEND_BAD_COST;
    if (i < 0 || j < 0 || width < 0 || height < 0 || width > grid->cells.width - i || height > grid->cells.height - j)
        return WEND_OUTSIDE_GRID;
    size_t edits = 0;
    for (int y = j; keeps_journal(grid) && y < j + height; y++)
        for (int x = i; x < i + width; x++) edits += cost_of(&grid->cells, x, y) != (float)cost;
    WD_TRY(wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), edits));
    for (int y = j; y < j + height; y++)
        for (int x = i; x < i + width; x++) wd_put_cost(grid, x, y, (float)cost);
    return WEND_OK;
}

double wend_grid_cost(const wend_grid *grid, int i, int j)
{
    const wd_cells *cells = &grid->cells;
    bool inside = i >= 0 && j >= 0 && i < cells->width && j < cells->height;
    return inside ? cost_of(cells, i, j) : WEND_WALL;
}

wend_status wend_grid_assign(wend_grid *grid, const wend_grid *other)
{
    if (!other) return WEND_BAD_ARGUMENT;
    const wd_cells *from = &other->cells;
    wd_cells *cells = &grid->cells;
    if (from->width != cells->width || from->height != cells->height || from->cell != cells->cell ||
        !vec_equal(from->origin, cells->origin)) {
        wend_grid_def def = wend_grid_get_def(other);
        wd_cells fresh;
        WD_TRY(make_cells(&grid->heap, &def, &fresh));
        if (grid->caches) grid->free_caches(grid);
        free_cells(&grid->heap, cells);
        *cells = fresh;
        grid->edits++;
        grid->journal.count = 0;
        grid->is_reshaped = grid->in_world;
    }
    size_t edits = 0;
    for (size_t at = 0; keeps_journal(grid) && at < area_of(cells); at++) edits += cells->costs[at] != from->costs[at];
    WD_TRY(wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), edits));
    const float *cost = from->costs;
    for (int y = 0; y < cells->height; y++)
        for (int x = 0; x < cells->width; x++) wd_put_cost(grid, x, y, *cost++);
    return WEND_OK;
}

double wd_cost_at(const wd_cells *cells, vec point)
{
    if (cells->slow_count == 0) return 1;
    vec at = wd_to_cells(cells, point);
    return wd_ground_cost(cells, (int)clamp(at.x, 0, cells->width - 1), (int)clamp(at.y, 0, cells->height - 1));
}

bool wd_is_edited(wend_grid *grid)
{
    if (grid->is_tidy) return grid->is_reshaped || grid->journal.count > 0;
    wd_edit *edits = grid->journal.items;
    wd_box box = {grid->cells.width, grid->cells.height, 0, 0};
    size_t kept = 0;
    for (size_t i = 0; i < grid->journal.count; i++) {
        int x = (int)edits[i].x, y = (int)edits[i].y;
        bool stands = cost_of(&grid->cells, x, y) != edits[i].before;
        wd_bit_put(&grid->cells.touched, x, y, stands);
        if (!stands) continue;
        edits[kept++] = edits[i];
        box = (wd_box){x < box.x0 ? x : box.x0, y < box.y0 ? y : box.y0, x > box.x1 ? x : box.x1,
                       y > box.y1 ? y : box.y1};
    }
    grid->cells.touched_box = box;
    grid->journal.count = kept;
    grid->is_tidy = true;
    return grid->is_reshaped || kept > 0;
}

void wd_forget_edits(wend_grid *grid)
{
    const wd_edit *edits = grid->journal.items;
    for (size_t i = 0; i < grid->journal.count; i++)
        wd_bit_put(&grid->cells.touched, (int)edits[i].x, (int)edits[i].y, false);
    grid->journal.count = 0;
    grid->is_reshaped = false;
}

void wd_leave_world(wend_grid **grid)
{
    if (!*grid) return;
    wd_forget_edits(*grid);
    (*grid)->in_world = false;
    wend_grid_release(*grid);
    *grid = NULL;
}
