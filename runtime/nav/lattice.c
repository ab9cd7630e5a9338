#include "base/status.h"
#include "nav/nav.h"

#include <string.h>

int wd_lattice_size(const wd_cells *cells, double radius)
{
    double size = greater(1, ceil(2 * (radius * cells->per_cell - cells->tolerance)));
    return size <= lesser(cells->width, cells->height) ? (int)size : 0;
}

static void free_lattice(wd_heap *heap, wd_lattice *lattice)
{
    if (!lattice->size) return;
    size_t tiles = wd_tile_count(lattice->cells);
    wd_bits_free(heap, &lattice->blocked);
    wd_bits_free(heap, &lattice->blocked_by_column);
    wd_free(heap, lattice->components, tiles * WD_TILE * WD_TILE);
    wd_free(heap, lattice->component_counts, tiles);
    wd_free(heap, lattice->first_component, tiles * sizeof(uint32_t));
    WD_FREE_ARRAYS(heap, &lattice->regions);
    *lattice = (wd_lattice){0};
}

static void free_nav(wend_grid *grid)
{
    for (int i = 0; i < WD_MOST_LATTICES; i++) free_lattice(&grid->heap, &wd_nav_of(grid)->lattices[i]);
    wd_search_free(&grid->heap, &wd_nav_of(grid)->query);
    wd_search_free(&grid->heap, &wd_nav_of(grid)->planner);
    WD_FREE_ARRAYS(&grid->heap, &wd_nav_of(grid)->points);
    wd_free(&grid->heap, grid->caches, sizeof(wd_nav));
    grid->caches = NULL;
}

wend_status wd_nav_open(wend_grid *grid)
{
    if (!grid->caches) grid->caches = wd_allocate_zeroed(&grid->heap, sizeof(wd_nav));
    grid->free_caches = free_nav;
    return grid->caches ? WEND_OK : WEND_NO_MEMORY;
}

// A node is blocked if any cell of its square is a wall: or together `size` rows, then `size` columns.
static void work_out_row(wd_lattice *lattice, int y)
{
    const wd_bits *walls = &lattice->cells->walls;
    int words = walls->stride - 1, size = lattice->size;
    uint64_t row[WEND_MAX_GRID_SIDE / 64 + 3] = {0};
    row[words] = ~UINT64_C(0);
    for (int below = y; below < y + size && below <= walls->height; below++)
        for (int i = 0; i < words; i++) row[i] |= wd_bits_row(walls, below)[i];
    for (int covered = 1; covered < size;) {
        int shift = (int)lesser(lesser(covered, size - covered), 63);
        for (int i = 0; i < words; i++) row[i] |= row[i] >> shift | row[i + 1] << (64 - shift);
        covered += shift;
    }
    uint64_t *kept = wd_bits_row(&lattice->blocked, y);
    for (int i = 0; i < words; i++) {
        for (uint64_t changed = kept[i] ^ row[i]; changed; changed &= changed - 1)
            wd_bit_flip(&lattice->blocked_by_column, y, i * 64 + (int)wd_lowest_bit(changed));
        kept[i] = row[i];
    }
}

static void catch_up(wd_lattice *lattice, bool is_new)
{
    const wd_cells *cells = lattice->cells;
    int reach = (lattice->size - 1 + WD_TILE - 1) / WD_TILE; // Tiles before an edited one that it may affect.
    int rows_left = 0, stale_for[WEND_MAX_GRID_SIDE / WD_TILE] = {0};
    for (int tile_y = cells->tiles_down - 1; tile_y >= 0; tile_y--) {
        const uint64_t *edits = cells->tile_edits + tile_y * cells->tiles_across;
        for (int tile_x = 0; tile_x < cells->tiles_across; tile_x++) {
            if (!is_new && edits[tile_x] <= lattice->edits) continue;
            rows_left = reach + 1;
            for (int x = tile_x; x >= 0 && x >= tile_x - reach; x--) stale_for[x] = rows_left;
        }
        if (rows_left == 0) continue;
        rows_left--;
        for (int y = tile_y * WD_TILE; y < (tile_y + 1) * WD_TILE && y < cells->height; y++) work_out_row(lattice, y);
        for (int tile_x = 0; tile_x < cells->tiles_across; tile_x++) {
            if (stale_for[tile_x] == 0) continue;
            stale_for[tile_x]--;
            wd_number_components(lattice, tile_x, tile_y);
        }
    }
    lattice->is_joined = false;
}

static wend_status make_lattice(wd_heap *heap, wd_lattice *lattice)
{
    const wd_cells *cells = lattice->cells;
    lattice->components = wd_resize(heap, NULL, 0, wd_tile_count(cells) * WD_TILE * WD_TILE);
    lattice->component_counts = wd_resize(heap, NULL, 0, wd_tile_count(cells));
    lattice->first_component = wd_resize(heap, NULL, 0, wd_tile_count(cells) * sizeof(uint32_t));
    if (!lattice->components || !lattice->component_counts || !lattice->first_component) return WEND_NO_MEMORY;
    WD_TRY(wd_bits_make(heap, &lattice->blocked, cells->width, cells->height, true));
    WD_TRY(wd_bits_make(heap, &lattice->blocked_by_column, cells->height, cells->width, true));
    catch_up(lattice, true);
    return WEND_OK;
}

wend_status wd_lattice_get(wend_grid *grid, int size, wd_lattice **out)
{
    WD_TRY(wd_nav_open(grid));
    wd_lattice *lattice = wd_nav_of(grid)->lattices;
    for (wd_lattice *other = lattice; other < wd_nav_of(grid)->lattices + WD_MOST_LATTICES && lattice->size != size;
         other++)
        if (other->size == size || other->last_use < lattice->last_use) lattice = other;
    if (lattice->size != size) {
        free_lattice(&grid->heap, lattice);
        *lattice = (wd_lattice){.cells = &grid->cells, .size = size};
        if (make_lattice(&grid->heap, lattice) != WEND_OK) {
            free_lattice(&grid->heap, lattice);
            return WEND_NO_MEMORY;
        }
    } else if (lattice->edits < grid->wall_edits) {
        catch_up(lattice, false);
    }
    lattice->edits = grid->edits;
    lattice->last_use = ++wd_nav_of(grid)->uses;
    *out = lattice;
    return lattice->is_joined ? WEND_OK : wd_join_components(&grid->heap, lattice);
}
