// Making a grid and its views, and giving it a shape.
#include "terrain/grid.h"

enum { USUAL_EDITS = 256 }; // In a tick. So many need no more memory.

static wend_status check_shape(const wend_grid_def *def, wd_cells *cells)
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
    return WEND_OK;
}

// Gives a zeroed view the shape and the shared arrays of another, and maps of its own.
static wend_status make_view(wd_heap *heap, wd_cells *view, const wd_cells *like)
{
    memcpy(view, like, offsetof(wd_cells, walls));
    return wd_make_maps(heap, view);
}

// For a view with new maps.
static void survey(const wend_grid *grid, wd_cells *view)
{
    view->class_number = wd_rule_number(&grid->rules, WD_CLASSES, (const char *)view->class_name);
    wd_list_prices(&grid->rules, view->class_number, view->prices);
    if (grid->digest == 0 && view->prices[0].speed == 0) return;
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++) wd_note_price(view, x, y, (wd_price){1, 1}, wd_price_at(view, x, y));
}

/// All that a grid has of one shape.
typedef struct shaped {
    wd_cells *views;
    size_t count;
    wd_bits touched, visited;
} shaped;

static wend_status make_shaped(wd_heap *heap, shaped *fresh, wd_cells *shape, bool has_terrains)
{
    size_t area = wd_area_of(shape);
    shape->costs = wd_resize(heap, NULL, 0, area * sizeof(float));
    if (shape->costs && has_terrains) shape->terrains = wd_allocate_zeroed(heap, area);
    if (!shape->costs || (has_terrains && !shape->terrains)) return WEND_NO_MEMORY;
    for (size_t at = 0; at < area; at++) shape->costs[at] = 1;
    for (size_t i = 0; i < fresh->count; i++) WD_TRY(make_view(heap, &fresh->views[i], shape));
    WD_TRY(wd_bits_make(heap, &fresh->touched, shape->width, shape->height, false));
    return wd_bits_make(heap, &fresh->visited, shape->width, shape->height, false);
}

static void free_shared(wd_heap *heap, const wd_cells *cells, wd_bits *touched, wd_bits *visited)
{
    wd_free(heap, cells->costs, wd_area_of(cells) * sizeof(float));
    wd_free(heap, cells->terrains, wd_area_of(cells));
    wd_bits_free(heap, touched);
    wd_bits_free(heap, visited);
}

static void take_shaped(wend_grid *grid, shaped *fresh)
{
    if (grid->caches) grid->free_caches(grid);
    free_shared(&grid->heap, &grid->cells, &grid->touched, &grid->visited);
    grid->touched = fresh->touched;
    grid->visited = fresh->visited;
    grid->digest = grid->journal.count = 0;
    grid->has_old_rules = false;
    grid->is_reshaped = grid->in_world;
    memset(grid->terrain_counts, 0, sizeof grid->terrain_counts);
    grid->terrain_counts[0] = wd_area_of(fresh->views);
    const wd_cells *made = fresh->views;
    WD_EACH_VIEW (view, grid) {
        wd_free_maps(&grid->heap, view);
        memcpy(view, made++, offsetof(wd_cells, prices));
        survey(grid, view);
    }
}

bool wd_has_shape(const wend_grid *grid, const wend_grid_def *def)
{
    const wd_cells *cells = &grid->cells;
    return cells->costs && cells->width == def->width && cells->height == def->height && cells->cell == def->cell &&
           vec_equal(cells->origin, (vec){def->x, def->y});
}

static wend_status use_terrains(wend_grid *grid)
{
    if (grid->cells.terrains) return WEND_OK;
    uint8_t *terrains = wd_allocate_zeroed(&grid->heap, wd_area_of(&grid->cells));
    WD_EACH_VIEW (view, grid) view->terrains = terrains;
    return terrains ? WEND_OK : WEND_NO_MEMORY;
}

wend_status wd_reshape(wend_grid *grid, const wend_grid_def *def, bool has_terrains)
{
    if (wd_has_shape(grid, def)) return has_terrains ? use_terrains(grid) : WEND_OK;
    wd_cells shape;
    WD_TRY(check_shape(def, &shape));
    shaped fresh = {.count = 0};
    WD_EACH_VIEW (view, grid) fresh.count++;
    fresh.views = wd_allocate_zeroed(&grid->heap, fresh.count * sizeof(wd_cells));
    if (!fresh.views) return WEND_NO_MEMORY;
    wend_status status = make_shaped(&grid->heap, &fresh, &shape, has_terrains);
    if (status == WEND_OK) {
        take_shaped(grid, &fresh);
    } else {
        for (size_t i = 0; i < fresh.count; i++) wd_free_maps(&grid->heap, &fresh.views[i]);
        free_shared(&grid->heap, &shape, &fresh.touched, &fresh.visited);
    }
    wd_free(&grid->heap, fresh.views, fresh.count * sizeof(wd_cells));
    return status;
}

wend_grid_def wend_default_grid_def(void) { return (wend_grid_def){.cell = 1}; }

wend_status wend_grid_create(const wend_grid_def *def, wend_grid **out)
{
    if (!def || !out) return WEND_BAD_ARGUMENT;
    *out = NULL;
    wd_heap heap = wd_heap_make(&def->allocator);
    wend_grid *grid = wd_allocate_zeroed(&heap, sizeof *grid);
    if (!grid) return WEND_NO_MEMORY;
    grid->heap = heap;
    grid->shares = 1;
    wend_status status = wd_reshape(grid, def, false);
    if (status == WEND_OK) status = wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), USUAL_EDITS);
    if (status != WEND_OK) wend_grid_release(grid);
    *out = status == WEND_OK ? grid : NULL;
    return status;
}

void wend_grid_retain(wend_grid *grid) { grid->shares++; }

void wend_grid_release(wend_grid *grid)
{
    if (!grid || --grid->shares > 0) return;
    wd_heap *heap = &grid->heap;
    if (grid->caches) grid->free_caches(grid);
    for (wd_cells *view = &grid->cells, *next; view; view = next) {
        next = view->next;
        wd_free_maps(heap, view);
        if (view != &grid->cells) wd_free(heap, view, sizeof *view);
    }
    free_shared(heap, &grid->cells, &grid->touched, &grid->visited);
    wd_free_rules(heap, &grid->rules);
    wd_free_rules(heap, &grid->old_rules);
    WD_FREE_ARRAYS(heap, &grid->journal);
    wd_free(heap, grid, sizeof *grid);
}

void wd_leave_world(wend_grid **grid)
{
    if (!*grid) return;
    wd_forget_edits(*grid);
    (*grid)->in_world = false;
    wend_grid_release(*grid);
    *grid = NULL;
}

wend_grid_def wend_grid_get_def(const wend_grid *grid)
{
    const wd_cells *cells = &grid->cells;
    return (wend_grid_def){cells->width,    cells->height,   cells->cell,
                           cells->origin.x, cells->origin.y, grid->heap.allocator};
}

size_t wend_grid_bytes(const wend_grid *grid) { return grid->heap.bytes; }

wd_cells *wd_view_of(wend_grid *grid, const wd_name class_name)
{
    WD_EACH_VIEW (view, grid)
        if (strcmp((const char *)view->class_name, (const char *)class_name) == 0) return view;
    return NULL;
}

wend_status wd_open_view(wend_grid *grid, const wd_name class_name, wd_cells **out)
{
    wd_cells *view = wd_view_of(grid, class_name);
    if (!view) {
        view = wd_allocate_zeroed(&grid->heap, sizeof *view);
        if (!view) return WEND_NO_MEMORY;
        if (make_view(&grid->heap, view, &grid->cells) != WEND_OK) {
            wd_free_maps(&grid->heap, view);
            wd_free(&grid->heap, view, sizeof *view);
            return WEND_NO_MEMORY;
        }
        memcpy(view->class_name, class_name, sizeof(wd_name));
        survey(grid, view);
        view->next = grid->cells.next;
        grid->cells.next = view;
    }
    if (out) *out = view;
    return WEND_OK;
}

wend_status wd_open_class(wend_grid *grid, const char *class_name, wd_cells **out)
{
    wd_name name;
    if (class_name && !wd_rule_number(&grid->rules, WD_CLASSES, class_name)) return WEND_UNKNOWN_CLASS;
    wd_make_name(name, class_name);
    return wd_open_view(grid, name, out);
}

static void reprice_view(const wend_grid *grid, wd_cells *view)
{
    wd_prices old;
    memcpy(old, view->prices, sizeof old);
    view->class_number = wd_rule_number(&grid->rules, WD_CLASSES, (const char *)view->class_name);
    wd_list_prices(&grid->rules, view->class_number, view->prices);
    bool differs[WEND_MAX_TERRAINS + 1];
    size_t left = 0;
    for (int terrain = 0; terrain <= WEND_MAX_TERRAINS; terrain++) {
        differs[terrain] = !wd_same_price(old[terrain], view->prices[terrain]);
        left += differs[terrain] ? grid->terrain_counts[terrain] : 0;
    }
    for (size_t at = 0, width = (size_t)view->width; left > 0; at++, left--) {
        at = wd_next_of_terrains(view, differs, at);
        uint8_t terrain = wd_terrain_at(view, at);
        wd_note_price(view, (int)(at % width), (int)(at / width), wd_price_of(old, view->costs[at], terrain),
                      wd_price_of(view->prices, view->costs[at], terrain));
    }
}

void wd_reprice(wend_grid *grid)
{
    grid->is_tidy = false;
    WD_EACH_VIEW (view, grid) reprice_view(grid, view);
}
